"""Which colour each series or amount takes, and the legend that says so."""

import colorsys
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice

import numpy as np

from glass.charts.axes.axis import Room
from glass.charts.axes.categories import BLANK, Categories
from glass.charts.axes.columns import Dimension
from glass.charts.axes.quantity import Quantity
from glass.charts.legend import Entry
from glass.charts.request import Request, Rows
from glass.charts.schemes import chosen_colors
from glass.color import SHADES, Paint, shades

_DASHES: tuple[list[int], ...] = ([], [7, 4], [1, 4], [10, 4, 1, 4], [3, 5], [14, 5])
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")


@dataclass(frozen=True)
class Coloring:
    """Looks, and for each row the index of its own."""

    paints: list[Paint]
    codes: list[int]
    legend: list[Entry]
    patterns: list[int]

    def take(self, rows: Rows) -> "Coloring":
        return replace(self, codes=[self.codes[row] for row in rows.tolist()])

    def fills(self) -> list[str]:
        return [self.paints[code].fill for code in self.codes]

    def dashes(self) -> list[list[int]]:
        return [_DASHES[self.patterns[code] % len(_DASHES)] for code in self.codes]

    def shapes(self) -> list[str]:
        return [_SHAPES[self.patterns[code] % len(_SHAPES)] for code in self.codes]


def coloring(request: Request, color: Dimension, symbol: str = "square") -> Coloring:
    """`symbol` is how the legend shows a series: `square`, `cell`, `point`, `bubble` or `line`."""
    if isinstance(color, Quantity):
        return _by_amount(request, color, faintest=0 if symbol == "cell" else 3)
    paints = (symbol == "cell" and _truth_paints(request, color)) or _series_paints(request, color)
    # Once the theme's colours run out, colour alone no longer tells series apart.
    size = 1 if request.theme.chart.patterns else len(request.theme.light.series)
    patterns = [index // size for index in range(len(paints))]
    if symbol == "bubble":
        patterns = [0] * len(paints)  # Only like shapes can be compared by area.
    looks = Coloring(paints, list(range(len(paints))), [], patterns)
    legend = [
        Entry(
            label, paint.fill, {"point": shape, "bubble": shape, "line": "line"}.get(symbol, "square"), dash
        )
        for label, paint, shape, dash in zip(
            color.labels, paints, looks.shapes(), looks.dashes(), strict=True
        )
    ]
    # Bare numbers and truths say nothing without the column's name.
    if color.scale.label or not any(
        map(str.isalpha, color.labels[0].replace("true", "").replace("false", ""))
    ):
        legend.insert(0, Entry(color.name))
    return Coloring(paints, color.codes.tolist(), legend if color.name else [], patterns)


def _truth_paints(request: Request, color: Categories) -> list[Paint]:
    """In a grid of days done and not done, the days done are what should stand out."""
    scale, labels = request.block.scales.color, [label.lower() for label in color.labels]
    if scale.range or scale.scheme or scale.reverse or len(set(labels)) < len(labels):
        return []
    ramp, text = _themed(request, "ramp"), request.color("text")
    for yes, no in (("true", "false"), ("yes", "no")):
        paints = {yes: ramp[-3], no: ramp[2], BLANK: Paint(request.color("border"), text, text)}
        if paints.keys() >= set(labels):
            return [paints[label] for label in labels]
    return []


def _series_paints(request: Request, color: Categories) -> list[Paint]:
    scale, wanted = request.block.scales.color, len(color.labels)
    fills = chosen_colors(scale, wanted)
    if scale.range and len(fills) < wanted:
        problem = f"`range` has {len(fills)} different colours for {wanted} series; the rest take the theme's"
        request.warn(problem, scale.line_of("range"))
    paints = [Paint.of(fill, request.color("text")) for fill in fills[:wanted]]
    themed = zip(request.theme.light.series, _themed(request, "series"), strict=True)
    more = chain(
        (paint for fill, paint in themed if fill not in fills),
        (Paint.of(fill, request.color("text")) for fill in _further_colors()),
    )
    paints += islice(more, wanted - len(paints))
    return paints[::-1] if scale.reverse else paints


def _by_amount(request: Request, amount: Quantity, faintest: int) -> Coloring:
    """Shades in even steps. Small marks skip the `faintest`, which would be lost on the page."""
    amount = amount.positive(request)
    scale = amount.scale
    paints, fills = _themed(request, "ramp")[faintest:], chosen_colors(scale, SHADES)
    filled = amount.values[~np.isnan(amount.values)]
    reach: tuple[float, ...] = () if len(filled) else (1,)
    is_signed = filled.min(initial=0) < 0 < filled.max(initial=0) and not amount.is_date and not scale.domain
    if (is_signed and not fills) or (scale.type or "").lower() == "diverging":
        paints = _themed(request, "negative")[faintest:][::-1] + paints
        reach = (-np.abs(filled).max(initial=0), np.abs(filled).max(initial=0))
    if fills:
        paints = [Paint.of(fill, request.color("text")) for fill in shades(fills, 2 * SHADES)]
    amount.outside(request, "given the colour of its nearest end")
    amount = replace(amount, reach=reach, from_zero=False, scale=replace(scale, reverse=False))
    axis = amount.axis(Room(400, is_across=False, zoom=1))
    paints = paints[::-1] if scale.reverse else paints
    steps = np.floor(axis.shares(amount.values) * len(paints)).clip(0, len(paints) - 1)
    low, high = amount.format.short(np.array(axis.domain))
    strip = [Entry("", paint.fill, "strip", size=120 // len(paints)) for paint in paints]
    legend = [Entry(amount.name * amount.is_titled), Entry(low, is_joined=True), *strip, Entry(high)]
    gap = Paint(request.color("muted"), request.color("background"), request.color("muted"))
    if len(filled) < len(steps):
        legend.append(Entry(BLANK, gap.fill, "square"))
    codes = np.nan_to_num(steps, nan=len(paints)).astype(int).tolist()
    return Coloring([*paints, gap], codes, legend, [0] * (len(paints) + 1))


def _themed(request: Request, name: str) -> list[Paint]:
    return [
        Paint(
            request.variable(f"{name}-{number}", paint.fill),
            request.variable(f"on-{name}-{number}", paint.on),
            request.variable(f"ink-{name}-{number}", paint.ink)
            if name == "series"
            else request.color("text"),
        )
        for number, paint in enumerate(request.theme.light.paints[name], 1)
    ]


def _further_colors() -> Iterator[str]:
    """Hues a golden angle apart, neither too light for a white page nor too dark for a black one."""
    for index in count():
        hue = (0.02 + index * (3 - math.sqrt(5)) / 2) % 1
        channels = colorsys.hls_to_rgb(hue, (0.62, 0.42, 0.52)[index % 3], (0.5, 0.32)[index % 2])
        yield "#" + bytes(round(channel * 255) for channel in channels).hex()
