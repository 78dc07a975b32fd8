"""One large number."""

from dataclasses import dataclass, field
from html import escape

import numpy as np

from glass.block import Text
from glass.block.chart import Scales
from glass.block.section import Section
from glass.charts.channels import columns
from glass.charts.chart import Written
from glass.charts.context import Context, NoData
from glass.charts.layout.canvas import EDGE, Canvas
from glass.charts.layout.labels import Label
from glass.charts.output import markup
from glass.charts.text import SIZE, width
from glass.errors import BlockError


@dataclass(frozen=True, kw_only=True)
class Settings(Section):
    y: list[Text]
    scales: Scales = field(default_factory=Scales)


def make(context: Context, settings: Settings) -> Written:
    rows, scale, line = len(context.table), settings.scales.y, settings.line_of("y")
    y = columns.measure(context, [columns.only(context, settings.y, line)], scale)
    if rows > 1:
        advice = "total them with an `aggregate` step, or pick one with `sort` and `limit`"
        raise BlockError(f"a value shows one number, but there are {rows:,} rows; {advice}", line)
    if np.isnan(y.values[0]):
        raise NoData
    [number] = y.format.cells(y.values)
    name = y.name if scale.label or (y.is_titled and not context.block.title) else ""
    if context.in_page:
        text = f'<p class="glass-value">{escape(number)}</p>'
        text += f'<p class="glass-subheading">{escape(name)}</p>' if name else ""
    else:
        text = f"**{markup.markdown_text(number)}** {markup.markdown_text(name)}".rstrip()
    return Written(text, f"{y.name}: {number}.", lambda: _picture(context, number, name))


def _picture(context: Context, number: str, name: str) -> Canvas:
    canvas = Canvas(context)
    canvas.add_axis_titles(name)
    size = min(52, round(0.85 * canvas.width * SIZE / width(number)))
    ink = context.theme.light.paints["series"][0].ink
    canvas.labels.append(Label([number], EDGE, canvas.top + 32, ink, role="title", size=size, weight=700))
    canvas.height = round(canvas.top + 64)
    return canvas
