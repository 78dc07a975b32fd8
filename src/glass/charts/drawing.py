"""A block and its final rows to a picture, for a page or as a file."""

import json
from html import escape
from typing import Literal

from glass.block import Block
from glass.charts import advice, engine, markup, svg
from glass.charts.canvas import Canvas, Note
from glass.charts.drawn import Chart, Written
from glass.charts.keys import kind_of
from glass.charts.request import NoData, Request, Warn
from glass.charts.text import clean
from glass.errors import BlockError
from glass.limits import Limits
from glass.picture import Medium, Picture
from glass.table import Table
from glass.table.table import UnknownColumn
from glass.theme import Theme

Format = Literal["svg", "png", "pdf", "vega-lite"]

_PNG_PIXELS = 40_000_000


def draw(block: Block, table: Table, theme: Theme, limits: Limits, warn: Warn, medium: Medium) -> Picture:
    request = Request(block, table, theme, limits, warn, in_page=medium == "html")
    drawn = _drawn(request)
    alt = _description(block, drawn)
    if medium == "markdown":
        caption = [f"*{markup.markdown_text(block.caption)}*"] if block.caption else []
        if isinstance(drawn, Chart):
            return Picture(alt, svg=_svg(drawn.canvas, alt), markdown="".join(caption))
        return Picture(alt, markdown="\n\n".join([*markup.markdown_heading(block), drawn.text, *caption]))
    html = f"<figcaption>{escape(clean(block.caption))}</figcaption>" if block.caption else ""
    if isinstance(drawn, Written):
        return Picture(alt, markup.headed(block, drawn.text, alt) + html)
    values = markup.folded_table(drawn.readings) if drawn.readings else ""
    return Picture(alt, markup.frame(request, _svg(drawn.canvas, alt)) + html + values)


def export(block: Block, table: Table, theme: Theme, limits: Limits, warn: Warn, format: Format) -> bytes:
    """A file that stands alone, in the theme's light colours and with the caption in the picture."""
    drawn = _drawn(Request(block, table, theme, limits, warn, in_page=False))
    canvas = drawn.canvas if isinstance(drawn, Chart) else drawn.canvas()
    canvas.add_caption()
    alt = _description(block, drawn)
    if format == "vega-lite":
        return json.dumps(canvas.spec(alt), indent=1, ensure_ascii=False).encode() + b"\n"
    picture = _svg(canvas, alt)
    if format == "png":
        return engine.to_png(picture, min(2, (_PNG_PIXELS / canvas.width / canvas.height) ** 0.5))
    return engine.to_pdf(picture) if format == "pdf" else picture.encode()


def _drawn(request: Request) -> Chart | Written:
    kind = kind_of(request)
    try:
        if len(request.table):
            return kind.draw(request)
        problem = "no rows are left to draw; check the data and any `filter` step"
    except NoData:
        problem = advice.no_values(request)
    except UnknownColumn as error:
        raise BlockError(advice.unknown_column(error, request.block), error.line) from None
    request.warn(problem, request.block.line_of("data"))
    canvas = Canvas(request)
    canvas.height = round(canvas.top + 120)
    middle = canvas.top + 60
    canvas.notes.append(Note(["No data"], canvas.width / 2, middle, request.color("muted"), "center"))
    for y in (canvas.top + 4, canvas.height - 4):
        canvas.stroke((0, y), (canvas.width, y), request.color("border"), 1, (4, 4), "no data")
    return Chart(canvas, "A chart with no data.")


def _description(block: Block, drawn: Chart | Written) -> str:
    title = clean(block.title or "")
    return clean(block.alt or f"{title}{'.' * title[-1:].isalnum()} {drawn.summary}")


def _svg(canvas: Canvas, description: str) -> str:
    return svg.finish(engine.to_svg(canvas.spec(description)), canvas, description)
