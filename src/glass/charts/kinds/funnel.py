"""How many are left at each stage, as centred bars in the order of the rows."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Faceted
from glass.charts.channels import Quantity, Readout, columns
from glass.charts.channels.gathering import gather
from glass.charts.channels.lengths import lengths
from glass.charts.channels.points import groups, refuse_stacked_rates, stack_starts, summed, totals
from glass.charts.channels.roles import AxisRoles
from glass.charts.channels.runs import run_ends, runs
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, Floats
from glass.charts.marks.funnel import Funnel
from glass.charts.marks.interval import spanning
from glass.steps.groups import Groups
from glass.table import Table


@dataclass(frozen=True, kw_only=True)
class Settings(Faceted):
    x: Text
    y: Annotated[list[Text], "One column or several"]
    labels: bool = True


def make(context: ChartContext, settings: Settings) -> Chart:
    roles, words = AxisRoles.of(context, settings, settings.x, settings.y), context.words
    context = replace(context, table=_stages(context.table, roles.names))
    x = columns.categories(context, roles.names, roles.names_scale, may_rank=True)
    y = lengths(context, roles.amounts, roles.amounts_scale)
    parts = summed(context, gather(context, settings, x, y, roles.amounts))
    context.warn_of_missing(parts.y.values, y.name, settings.line_of("y"))
    parts = replace(parts, step=1).present()
    context.limit_marks(len(parts))
    refuse_stacked_rates(context, parts)
    stage, stages, amounts = runs(parts.facet.values, parts.x.values), totals(parts), parts.y.values
    starts = stack_starts(amounts, stage) - stages.y.values[stage] / 2

    # A series is compared with itself, unless `color` only sorts the stages.
    is_split = len(stages) < len(parts)
    series = groups(parts.facet.values, *([parts.color.values] if is_split else []))[0].over(amounts)
    of_first = _shares(context, words.share_of_first, amounts, series.transform("first").to_numpy())
    of_previous = _shares(context, words.share_of_previous, amounts, series.shift().to_numpy())

    first = stages.y.values[np.searchsorted(stages.facet.values, stages.facet.values)]
    shares = _shares(context, "", stages.y.values, first).short_texts()
    texts = np.full(len(parts), "", object)
    texts[run_ends(stage)] = [
        f"{amount} ({share})" if share and y.unit != "%" and not is_first else amount
        for amount, share, is_first in zip(
            stages.y.short_texts(), shares, np.diff(stages.facet.values, prepend=-1), strict=True
        )
    ]
    funnel = Funnel(
        points=spanning(parts, starts, starts + amounts),
        readout=Readout(parts.keys, [parts.y, of_first, of_previous]),
        texts=texts if settings.labels else None,
        labels_inside=not is_split,
        has_seams=is_split,
    )
    return Chart(words.funnel_chart, [funnel], horizontal=True)


def _stages(table: Table, names: Text) -> Table:
    """Without totals, but for the first stage: `Total visits` may equal the sum of the others by chance."""
    if table.is_total is None:
        return table
    stage = Groups.by(table, [names]).codes
    return table.take(np.flatnonzero(table.counted_mask() | (stage == 0)))


def _shares(context: ChartContext, name: str, amounts: Floats, wholes: Floats) -> Quantity:
    return columns.percentages(context, name, amounts / np.where(wholes > 0, wholes, np.nan))
