"""The HTML and Markdown around a chart."""

import re
from html import escape

from glass.block import Block
from glass.charts.readings import Field, Readings
from glass.charts.request import Request
from glass.charts.text import clean

_DAY = re.compile(r"\d{4}-\d\d(-\d\d)?")
_FOLDED_ROWS = 100
_WIDEST = 760
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$#{}!=%^]|^[-+](?= )|(?<=^\d)[.)](?= )")


def frame(request: Request, svg: str) -> str:
    """A chart fills the column unless it has a `width`. One too wide to read on a phone scrolls there."""
    style = f"max-width:{request.block.width or _WIDEST}px;font-size:{request.width / 40:g}px"
    scrolling = ""
    if request.scrolls:
        style, scrolling = f"{style};--glass-least:{request.width * 0.56:.0f}px", ' tabindex="0"'
    return f'<div class="glass-frame" style="{style}"{scrolling}><div>{svg}</div></div>'


def folded_table(readings: Readings) -> str:
    fields = [field._replace(texts=field.texts[:_FOLDED_ROWS]) for field in readings.fields]
    shown = len(fields[0].texts)
    note = f'<p class="glass-note">{shown} of {readings.total:,} values</p>' if shown < readings.total else ""
    summary = "<summary>Show the values</summary>"
    return f'<details class="glass-values">{summary}{html_table(fields)}{note}</details>'


def html_table(fields: list[Field]) -> str:
    head, columns = "", []
    for name, texts, is_number in fields:
        attributes = ' class="glass-number"' if is_number else ""
        if texts and _DAY.fullmatch(texts[0]):
            attributes = ' class="glass-day"'
        head += f'<th scope="col"{attributes}>{escape(name)}</th>'
        columns.append([f"<td{attributes}>{escape(text, quote=False)}</td>" for text in texts])
    rows = "".join([f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True)])
    table = f'<table class="glass-table"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    return f'<div class="glass-rows" tabindex="0">{table}</div>'


def pipe_table(fields: list[Field]) -> str:
    columns = [
        [markdown_text(name), "--:" if is_number else "---", *map(markdown_text, texts)]
        for name, texts, is_number in fields
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True))


def headed(block: Block, html: str, description: str) -> str:
    """A kind that is text, under its title and within its size."""
    parts = {"heading": block.title, "subheading": block.subtitle}
    heading = "".join(
        f'<p class="glass-{role}">{escape(clean(text))}</p>' for role, text in parts.items() if text
    )
    sizes = {"max-width": block.width, "--glass-height": block.height}
    style = ";".join(f"{name}:{size}px" for name, size in sizes.items() if size)
    return f'<div role="group" aria-label="{escape(description)}" style="{style}">{heading}{html}</div>'


def markdown_heading(block: Block) -> list[str]:
    parts = {"**{}**": block.title, "{}": block.subtitle}
    return [style.format(markdown_text(text)) for style, text in parts.items() if text]


def markdown_text(text: str) -> str:
    """Text that stays text. Entities work where backslashes do not, as for Liquid's and Hugo's braces."""
    return _MARKDOWN_SPECIAL.sub(lambda found: _escaped(found[0]), clean(text))


def _escaped(character: str) -> str:
    return f"&#{ord(character)};" if character in "<>&{}$%=~^" else f"\\{character}"
