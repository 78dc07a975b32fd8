"""A table that is ready to be written, as HTML, as Markdown or as a picture."""

from dataclasses import dataclass
from heapq import nlargest
from html import escape

import numpy as np

from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.layout.canvas import EDGE, Canvas, Stroke
from glass.charts.layout.labels import Label
from glass.charts.output.markup import markdown_text
from glass.charts.report.totals import Total
from glass.charts.text import BOLD, LINE, SIZE, longest_word, widest, width, wrap
from glass.color import mix
from glass.picture import VaultLink

_ROW = LINE + 11
_GAP = 20
_PICTURED_ROWS = 200
_MOST_ALIGNED = 8
_MEASURED = 20
_SENTENCE_WORDS = 8
_ROOM_FOR_BARS = 0.65
_PADDING_EMS, _WIDEST_EMS = 1.2, 22
_COLUMN_EMS = 46
"""The width of a page's text. A wider table may reach past it."""


@dataclass(frozen=True)
class SheetColumn:
    label: str
    texts: list[str]
    role: str = ""
    """`number` or `day`."""
    decimals: list[int] | None = None
    """How many digits follow each number's decimal mark."""
    ranks: Floats | None = None
    """Each row's place when a reader sorts by it. NaN for an empty cell."""
    bars: Floats | None = None
    """For each row, where its bar starts and ends, as shares of the cell's width."""
    shades: Floats | None = None
    """The strength of each row's tint, from -1 to 1."""
    notes: list[str] | None = None
    """The note that each cell may link to."""

    def ems(self) -> tuple[float, float]:
        """The column's least width, and its width when nothing wraps."""
        longest = nlargest(_MEASURED, set(self.texts), key=lambda text: (len(text), text))
        words = {word for text in self.texts for word in text.split()}
        unbroken = longest if self.role else nlargest(_MEASURED, words, key=lambda word: (len(word), word))
        least = max(widest(unbroken), longest_word(self.label) * BOLD)
        unwrapped = max(widest(longest), width(self.label) * BOLD)
        return _cell_ems(least), _cell_ems(unwrapped)

    def linked(self, markups: list[str]) -> list[str]:
        if self.notes is None:
            return markups
        pairs = zip(self.notes, markups, strict=True)
        return [VaultLink(note, "cell").around(markup) if note else markup for note, markup in pairs]


@dataclass(frozen=True)
class Sheet:
    columns: list[SheetColumn]
    is_total: Mask
    """The source's own rows of totals."""
    footer: list[Total]

    def html(self) -> str:
        head = "".join(map(_header_cell, self.columns))
        openings = np.where(self.is_total, '<tr class="glass-total">', "<tr>").tolist()
        rows = zip(openings, *map(_body_cells, self.columns), strict=True)
        body = "".join([f"{''.join(row)}</tr>" for row in rows])
        foot = "".join(map(_footer_cell, self.columns, self.footer, strict=False))
        foot = foot and f'<tfoot><tr class="glass-total">{foot}</tr></tfoot>'
        table = (
            f'<table class="glass-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody>{foot}</table>'
        )
        least, unwrapped = np.sum([column.ems() for column in self.columns], axis=0)
        classes = ["rows", "wide" if unwrapped > _COLUMN_EMS else ""]
        style = f"--glass-ems:{least:.1f}"
        if (bars := sum(column.bars is not None for column in self.columns)) > 2:
            style += f";--glass-bar-width:{_ROOM_FOR_BARS / bars:.1%}"
        return f'<div{_attributes(classes, style)} tabindex="0">{table}</div>'

    def markdown(self) -> str:
        head = [markdown_text(column.label) for column in self.columns]
        rule = ["--:" if column.role == "number" else "---" for column in self.columns]
        cells = [column.linked(list(map(markdown_text, column.texts))) for column in self.columns]
        foot = [text and f"**{markdown_text(text)}**" for text in self._footer_texts()]
        rows = [head, rule, *zip(*cells, strict=True), foot]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows if row)

    def canvas(self, context: ChartContext) -> Canvas:
        count = min(len(self.is_total), _PICTURED_ROWS)
        if count < len(self.is_total):
            problem = f"the picture shows the first {count} rows; export CSV for all"
            context.warn(problem, context.block.line_of("type"))
        foot = self._footer_texts()
        cells = [
            [
                wrap(text, 400, 1)[0]
                for text in (column.label, *column.texts[:count], *foot[place : place + 1])
            ]
            for place, column in enumerate(self.columns)
        ]
        is_bold = [True, *self.is_total[:count].tolist(), *([True] if foot else [])]
        widths = np.array([widest(texts) * 1.1 + _GAP for texts in cells])
        canvas = Canvas(context)
        canvas.width = max(canvas.width, round(widths.sum()))
        rights = np.cumsum(widths * (canvas.width + _GAP - 2 * EDGE) / widths.sum()).tolist()
        middles = (canvas.top + (np.arange(len(is_bold)) + 0.5) * _ROW).tolist()
        for column, texts, left, right in zip(self.columns, cells, [EDGE, *rights], rights, strict=False):
            canvas.strokes += _tints(context, column, left, right - _GAP, middles[1 : count + 1])
            x, align = (right - _GAP, "right") if column.role == "number" else (left, "left")
            canvas.labels += [
                Label([text], x, y, context.color("text"), align, weight=700 if bold else 400)
                for text, y, bold in zip(texts, middles, is_bold, strict=True)
            ]
        for row, y in enumerate(middles):
            color = context.color("muted" if row == 0 or (foot and row == count) else "border")
            canvas.strokes.append(Stroke(0, y + _ROW / 2, canvas.width, y + _ROW / 2, color))
        canvas.height = round(canvas.top + len(middles) * _ROW + 1)
        return canvas

    def _footer_texts(self) -> list[str]:
        return [f"{label}: {text}" if label else text for text, label in self.footer]


def _cell_ems(text_width: float) -> float:
    return min(text_width / SIZE, _WIDEST_EMS) + _PADDING_EMS


def _attributes(classes: list[str], style: str = "") -> str:
    names = " ".join(f"glass-{name}" for name in classes if name)
    return (f' class="{names}"' if names else "") + (f' style="{style}"' if style else "")


def _header_cell(column: SheetColumn) -> str:
    has_sentences = any(text.count(" ") >= _SENTENCE_WORDS for text in column.texts)
    attributes = _attributes([column.role, "prose" if has_sentences else ""])
    if column.ranks is not None:
        order = " ".join(["-" if np.isnan(rank) else str(int(rank)) for rank in column.ranks.tolist()])
        attributes += f' data-order="{order}"'
    return f'<th scope="col"{attributes}>{escape(column.label)}</th>'


def _body_cells(column: SheetColumn) -> list[str]:
    most = max(column.decimals or [0])
    cells = []
    for row, html in enumerate(column.linked([escape(text, quote=False) for text in column.texts])):
        classes, styles = [column.role], []
        if html and column.decimals and column.decimals[row] < most <= _MOST_ALIGNED:
            # A decimal mark is about half as wide as a digit.
            missing = most - column.decimals[row] + (0 if column.decimals[row] else 0.5)
            styles.append(f"--glass-pad:{missing:g}ch")
        if column.bars is not None and not np.isnan(column.bars[row]).any():
            start, end = column.bars[row].tolist()
            classes += ["bar", "below" if end < start else ""]
            styles.append(f"--glass-bar:{min(start, end):.1%};--glass-bar-end:{max(start, end):.1%}")
        if column.shades is not None and not np.isnan(shade := column.shades[row]):
            classes += ["shade", "below" if shade < 0 and "below" not in classes else ""]
            styles.append(f"--glass-shade:{abs(shade):.0%}")
        cells.append(f"<td{_attributes(classes, ';'.join(styles))}>{html}</td>")
    return cells


def _footer_cell(column: SheetColumn, total: Total) -> str:
    label = f"<small>{escape(total.label)}</small> " if total.label else ""
    return f"<td{_attributes([column.role])}>{label}{escape(total.text)}</td>"


def _tints(
    context: ChartContext, column: SheetColumn, left: float, right: float, ys: list[float]
) -> list[Stroke]:
    """A picture's shades and bars, as broad strokes."""
    colors, strokes = context.theme.light, []
    above, below = colors.paints["series"][0].fill, colors.error
    for row, y in enumerate(ys):
        if column.shades is not None and not np.isnan(shade := column.shades[row]):
            color = mix(colors.background, below if shade < 0 else above, 0.35 * abs(shade))
            strokes.append(Stroke(left, y, right, y, color, _ROW))
        if column.bars is not None and not np.isnan(column.bars[row]).any():
            start, end = (left + column.bars[row] * (right - left)).tolist()
            color = mix(colors.background, below if end < start else above, 0.3)
            strokes.append(Stroke(start, y, end, y, color, _ROW - 8))
    return strokes
