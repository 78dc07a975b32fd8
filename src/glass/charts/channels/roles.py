"""For bars and boxes: which column names them, which measures them, and how they are spaced."""

from typing import NamedTuple

import numpy as np

from glass.block import Text
from glass.block.chart import Colored, Layered, Scale
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.context import ChartContext


class AxisRoles(NamedTuple):
    names: Text
    names_scale: Scale
    amounts: list[Text]
    amounts_scale: Scale
    is_swapped: bool

    @classmethod
    def of(cls, context: ChartContext, settings: Colored, x: Text, y: list[Text]) -> AxisRoles:
        scales, is_numbers = settings.scales, context.table.means_numbers
        may_swap = len(y) == 1 and is_numbers(x)
        if may_swap and (columns.family(scales.y) == "categories" or not is_numbers(y[0])):
            return cls(y[0], scales.y, [x], scales.x, True)
        return cls(x, scales.x, y, scales.y, False)

    def horizontal(self, chosen: bool | None) -> bool | None:
        """The block's choice, or else true if `x` holds the amounts. With None, the names' length decides."""
        return True if chosen is None and self.is_swapped else chosen


def slots(context: ChartContext, settings: Layered, reference: Text, scale: Scale) -> Channel:
    """Numbers and dates keep their true distances, unless that would leave mostly gaps between a few bars."""
    x = columns.channel(context, reference, scale, may_name=True)
    if isinstance(x, Categories):
        return x
    distinct = np.unique(x.values)
    is_few = len(distinct) <= 12
    count = float(np.ptp(distinct)) / step_of(x)  # NaN if a row is blank, which only a category can be.
    if x.is_date:
        has_events = any(mark.x for mark in settings.marks) and not np.isnan(count)
        is_spaced = has_events or (len(distinct) > 1 and count < (3 * len(distinct) if is_few else 600))
    else:
        is_ranked = context.table.is_sorted and bool((np.diff(x.values) < 0).any())
        is_spaced = count < 3 * len(distinct) and not is_few and not is_ranked
    # A trend is straight as drawn, so it is true only if the bars keep their distances.
    is_uneven = len(distinct) - 0.5 < count < 600
    is_spaced |= is_uneven and any(mark.type == "trend" for mark in settings.marks)
    is_linear = (scale.type or "").lower() not in ("log", "sqrt", "pow", "symlog")
    if is_linear and (is_spaced or len(scale.domain or ()) == 2 or len(distinct) > context.limits.categories):
        return x
    return columns.categories(context, reference, scale, may_rank=True)


def step_of(x: Channel) -> float:
    """The least distance between two values, which is the room that a bar has."""
    if isinstance(x, Categories):
        return 1
    gaps = np.diff(np.unique(x.values[~np.isnan(x.values)]))
    return float(gaps.min()) if len(gaps) else 86_400_000 if x.is_date else 1
