"""The HTML and Markdown around a chart."""

from html import escape

from glass.block import Block
from glass.charts.context import ChartContext
from glass.labels import clean
from glass.markdown_text import escape_markdown

_WIDEST = 760


def frame(context: ChartContext, svg: str) -> str:
    """A chart fills the column unless it has a `width`. One too wide to read on a phone scrolls there."""
    style = f"max-width:{context.block.width or _WIDEST}px;font-size:{context.width / 40:g}px"
    scrolling = ""
    if context.scrolls:
        style, scrolling = f"{style};--glass-least:{context.width * 0.56:.0f}px", ' tabindex="0"'
    return f'<div class="glass-frame" style="{style}"{scrolling}><div>{svg}</div></div>'


def with_heading(block: Block, html: str, description: str) -> str:
    """A table or a row of numbers, with the block's title and size."""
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
