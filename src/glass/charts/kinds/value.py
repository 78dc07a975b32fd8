"""One large number."""

from html import escape

import numpy as np

from glass.charts import markup
from glass.charts.axes import columns
from glass.charts.canvas import EDGE, Canvas, Note
from glass.charts.drawn import Written
from glass.charts.request import NoData, Request
from glass.charts.text import SIZE, width
from glass.errors import BlockError


def draw(request: Request) -> Written:
    block, rows = request.block, len(request.table)
    y = columns.measure(request, [request.only_y()], block.scales.y)
    if rows > 1:
        advice = "total them with an `aggregate` step, or pick one with `sort` and `limit`"
        raise BlockError(
            f"a value shows one number, but there are {rows:,} rows; {advice}", block.line_of("y")
        )
    if np.isnan(y.values[0]):
        raise NoData
    [number] = y.texts()
    name = y.name if block.scales.y.label or (y.is_titled and not block.title) else ""
    if request.in_page:
        text = f'<p class="glass-value">{escape(number)}</p>'
        text += f'<p class="glass-subheading">{escape(name)}</p>' * bool(name)
    else:
        text = f"**{markup.markdown_text(number)}** {markup.markdown_text(name)}".rstrip()
    return Written(text, f"{y.name}: {number}.", lambda: _picture(request, number, name))


def _picture(request: Request, number: str, name: str) -> Canvas:
    canvas = Canvas(request, axis_title=name)
    size = min(52, round(0.85 * canvas.width * SIZE / width(number)))
    ink = request.theme.light.paints["series"][0].ink
    canvas.notes.append(Note([number], EDGE, canvas.top + 32, ink, role="title", size=size, weight=700))
    canvas.height = round(canvas.top + 64)
    return canvas
