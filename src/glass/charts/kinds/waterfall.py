"""Changes that build on each other, from one total to the next."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Layered
from glass.charts.channels import Categories, Points, Readout, columns
from glass.charts.channels.gathering import facets
from glass.charts.channels.ranges import directions
from glass.charts.channels.roles import AxisRoles
from glass.charts.channels.running import running_totals
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.interval import spanning
from glass.charts.marks.span import Connector, Span
from glass.errors import BlockError, quoted


@dataclass(frozen=True, kw_only=True)
class Settings(Layered):
    x: Text
    y: list[Text]
    subtotals: Annotated[list[Text] | None, "The steps that are totals so far, not changes"] = None
    horizontal: bool | None = None
    labels: bool = True


def make(context: ChartContext, settings: Settings) -> Chart:
    roles, words = AxisRoles.of(context, settings, settings.x, settings.y), context.words
    amounts = columns.only(context, roles.amounts, settings.line_of("y"))
    y = columns.measure(context, [amounts], roles.amounts_scale)
    if y.is_log:
        problem = f"changes in {quoted(y.name)} add up from zero, which a log scale has no place for"
        raise BlockError(f"{problem}; remove `type`", y.scale.line_of("type"))
    x = columns.categories(context, roles.names, roles.names_scale, may_rank=True).showable(context)
    rows = Points(x, y, Categories.unused(len(x.values)), facets(context, settings), step=1)
    steps, levels, is_total = running_totals(context, rows.where(~np.isnan(x.values)), settings.subtotals)
    context.limit_marks(len(steps))
    y, ends = steps.y, steps.y.with_values(levels)
    ends.outside(context, "cut short at its edge")

    color = directions(context, settings, y.values)
    codes = np.where(is_total, 2, color.codes)
    color = replace(Categories.of(color.name, codes, [*color.labels, words.total]), other=words.total)
    steps = replace(steps, color=color)
    signs = np.where(~is_total & (y.values > 0), "+", "").tolist()
    texts = [sign + text.removeprefix("+") for sign, text in zip(signs, y.short_texts(), strict=True)]
    bars = Span(
        points=spanning(steps, np.where(is_total, 0, levels - y.values), levels),
        readout=Readout([steps.facet, steps.x], [y, ends.named(words.running_total)]),
        texts=np.array(texts, object) if settings.labels else None,
        zero=True,
        is_stacked=True,
    )
    before = np.flatnonzero(np.diff(steps.facet.values) == 0)
    joins = replace(steps.with_y(levels).take(before), x2=steps.x.take(before + 1))
    marks = [bars, Connector(points=joins, color="muted", width=0.75)] if len(before) else [bars]
    return Chart(words.waterfall_chart, [*marks], roles.horizontal(settings.horizontal))
