"""Groups of values and their quartiles, as box plots, violins, ridgelines and beeswarms show them."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

import numpy as np

from glass.block import Text
from glass.block.chart import Named
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import Points, groups
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.channels.roles import AxisRoles
from glass.charts.context import ChartContext, Floats
from glass.steps.groups import Groups
from glass.words import fill


@dataclass(frozen=True, kw_only=True)
class Settings(Named):
    x: Text | None = None
    y: Annotated[list[Text], "One column or several"]
    horizontal: bool | None = None


def read(context: ChartContext, settings: Settings) -> tuple[Points[Quantity], bool | None]:
    """The rows, with the categories that they are grouped by as x, and whether the chart is horizontal."""
    amounts, scale, horizontal = settings.y, settings.scales.y, settings.horizontal
    x = replace(Categories.unused(len(context.table)), scale=settings.scales.x)
    if settings.x:
        roles = AxisRoles.of(context, settings, settings.x, settings.y)
        amounts, scale, horizontal = roles.amounts, roles.amounts_scale, roles.horizontal(horizontal)
        x = columns.categories(context, roles.names, roles.names_scale, may_rank=True)
    y = columns.measure(context, amounts, scale).positive(context)
    return replace(gather(context, settings, x, y, amounts).present(), step=1), horizontal


class Distribution(NamedTuple):
    """A group for each facet, x and colour."""

    rows: Points[Quantity]
    grouped: Groups
    medians: Points[Quantity]
    lower: Floats
    upper: Floats

    @classmethod
    def of(cls, context: ChartContext, rows: Points[Quantity], may_dodge: bool = True) -> Distribution:
        grouped, firsts = groups(rows.facet.values, rows.x.values, rows.color.values)
        context.limit_marks(grouped.total)
        quartiles = grouped.over(rows.y.values).quantile(np.array([0.25, 0.5, 0.75]))
        lower, median, upper = np.asarray(quartiles, np.float64).reshape(-1, 3).T
        medians = replace(rows.take(firsts), name=None).with_y(median)
        medians = medians.dodged() if may_dodge else medians
        rows = replace(rows, dodge=medians.dodge and medians.dodge.take(grouped.codes))
        return cls(rows, grouped, medians, lower, upper)

    def readout(self, context: ChartContext, ends: dict[str, Floats]) -> Readout:
        """Each group's quartiles, these figures by their names, and its number of rows."""
        y, words = self.medians.y, context.words
        figures = {
            fill(words.median_of, name=y.name): y.values,
            words.lower_quartile: self.lower,
            words.upper_quartile: self.upper,
        }
        amounts = [y.with_values(figure).named(name) for name, figure in (figures | ends).items()]
        sizes = columns.counts(context, self.grouped.sizes())
        return Readout(self.medians.keys, [*amounts, sizes.named(words.rows)])
