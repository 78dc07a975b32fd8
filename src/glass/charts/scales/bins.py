"""A quantity cut into ranges."""

import math
from itertools import islice, pairwise

import numpy as np

from glass.charts.channels import Categories, Quantity
from glass.charts.context import ChartContext, Floats
from glass.charts.scales import ticks
from glass.charts.scales.axis import LINEAR, transform_of
from glass.expressions.dates import DAY
from glass.formats import DateFormat, are_whole, date_unit
from glass.words import fill


def round_edges(x: Quantity, count: int, is_exact: bool = False) -> Floats:
    """About `count` bins with round edges. If it `is_exact`, that many even if their edges are not round."""
    transform, ends = transform_of(x.scale), np.array(sorted(x.domain()))
    low, high = transform.apply(np.where(np.isfinite(ends), ends, [x.values.min(), x.values.max()])).tolist()
    is_whole = transform is LINEAR and not x.is_date and are_whole(x.values)
    if high - low <= max(abs(high) * 1e-13, 1e-150):
        half = DAY / 2 if x.is_date else max(0.5, abs(high) * 1e-9)
        return transform.invert(np.array([low - half, high + half]))
    if is_whole and (high - low + 1 == count if is_exact else high - low < max(count, 24)):
        return np.arange(math.ceil(low) - 0.5, math.floor(high) + 1)
    if x.is_date:
        choices = ticks.calendar(low, high + 1, (high - low) / count / 1.5, date_unit(x.values), outward=True)
    else:
        grain = 1 if is_whole else _grain_of(x) if transform is LINEAR and not is_exact else 0
        least = max((high - low) / count / (1 if is_exact else 1.3), grain)
        steps = islice(ticks.round_steps(least, x.unit if transform is LINEAR else ""), 2)
        # Rounded numbers leave their upper edge to the next bin, so the greatest needs a bin of its own.
        tops = [high + grain / 2, high] if grain and not (x.unit == "%" and high == 1) else [high]
        choices = (ticks.multiples(step, low, top, outward=True) for step in steps for top in tops)
    fitting = (edges for edges in choices if not is_exact or len(edges) - 1 == count)
    return transform.invert(next(fitting, np.linspace(low, high, count + 1)))


def _grain_of(x: Quantity) -> float:
    """A half or a tenth, if all values are multiples of that and many repeat. Otherwise 0."""
    sample = x.values[:1000]
    if 2 * len(np.unique(sample)) > len(sample):
        return 0
    return next((1 / parts for parts in (2, 10) if are_whole((x.values * parts).round(9))), 0)


def binned(context: ChartContext, x: Quantity, edges: Floats) -> Categories:
    """Each row's bin, named by its range."""
    codes = (np.searchsorted(edges, x.values, "right") - 1).clip(0, len(edges) - 2)
    if (np.diff(edges) == 1).all() and are_whole(edges + 0.5):
        return Categories.of(x.name, codes, x.format.exact(edges[:-1] + 0.5))
    low, high = sorted(x.domain())
    edges = edges.clip(low, high)  # The rows beyond the domain are not counted.
    texts = (DateFormat.of(edges, context.locale) if x.is_date else x.format).exact(edges)
    names = [fill(context.words.bin, start=start, end=end) for start, end in pairwise(texts)]
    if math.isclose(x.values.max(), edges[-1], rel_tol=1e-13):
        names[-1] = fill(context.words.last_bin, start=texts[-2], end=texts[-1])
    return Categories.of(x.name, codes, names)
