"""The HTML and Markdown around a chart."""

from html import escape

from glass.block import Block
from glass.charts.channels.readout import Field, Readout
from glass.charts.context import Context
from glass.charts.text import clean
from glass.formats import NumberFormat
from glass.markdown_text import escape_markdown
from glass.words import fill

_FOLDED_ROWS = 100
_WIDEST = 760


def frame(context: Context, svg: str) -> str:
    """A chart fills the column unless it has a `width`. One too wide to read on a phone scrolls there."""
    style = f"max-width:{context.block.width or _WIDEST}px;font-size:{context.width / 40:g}px"
    scrolling = ""
    if context.scrolls:
        style, scrolling = f"{style};--glass-least:{context.width * 0.56:.0f}px", ' tabindex="0"'
    return f'<div class="glass-frame" style="{style}"{scrolling}><div>{svg}</div></div>'


def folded_tables(context: Context, readouts: list[Readout]) -> str:
    """A table for each read-out, in the order that the SVG's `data-readout` counts them."""
    tables, integer = [], NumberFormat(context.locale).integer
    for readout in readouts:
        tables.append(
            html_table([field._replace(texts=field.texts[:_FOLDED_ROWS]) for field in readout.fields])
        )
        shown, total = min(len(readout), _FOLDED_ROWS), readout.total or len(readout)
        if shown < total:
            note = fill(context.words.some_values, shown=integer(shown), total=integer(total))
            tables.append(f'<p class="glass-note">{escape(note)}</p>')
    summary = f"<summary>{escape(context.words.show_values)}</summary>"
    return f'<details class="glass-values">{summary}{"".join(tables)}</details>' if tables else ""


def html_table(fields: list[Field]) -> str:
    head, columns = "", []
    for name, texts, is_number, is_date in fields:
        attributes = ' class="glass-number"' if is_number else ' class="glass-day"' if is_date else ""
        head += f'<th scope="col"{attributes}>{escape(name)}</th>'
        columns.append([f"<td{attributes}>{escape(text, quote=False)}</td>" for text in texts])
    rows = "".join([f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True)])
    table = f'<table class="glass-table"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    return f'<div class="glass-rows" tabindex="0">{table}</div>'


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
    return escape_markdown(clean(text))
