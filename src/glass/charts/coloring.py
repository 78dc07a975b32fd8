"""Which colour each series or amount takes, and the legend that says so."""

import colorsys
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count, islice

import numpy as np

from glass.block import Text
from glass.block.model import Scale
from glass.charts import engine
from glass.charts.axes.axis import Room
from glass.charts.axes.categories import BLANK, Categories
from glass.charts.axes.columns import Dimension
from glass.charts.axes.quantity import Quantity
from glass.charts.legend import Entry
from glass.charts.request import Request, Rows
from glass.color import SHADES, Paint, shades
from glass.errors import BlockError, nearest, quoted

_DASHES = ([], [7, 4], [1, 4], [10, 4, 1, 4], [3, 5], [14, 5])
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")
_COMMON_SCHEMES = (
    "tableau10 tableau20 observable10 category10 category20 accent dark2 paired pastel1 pastel2 set1 set2 "
    "set3 blues greens greys oranges purples reds viridis magma inferno plasma cividis turbo spectral redblue"
)
# d3 and Observable Plot shorten the colour names in a scheme's name; Vega spells them out.
_SHORT_NAMES = {
    "bu": "blue",
    "gn": "green",
    "pu": "purple",
    "or": "orange",
    "rd": "red",
    "yl": "yellow",
    "br": "brown",
    "gy": "grey",
}
_RENAMED = {"brbg": "brownbluegreen", "prgn": "purplegreen", "piyg": "pinkyellowgreen", "cool": "tealblues"}
_RENAMED |= {"warm": "goldred", "cubehelix": "cividis", "burd": "redblue", "buylrd": "redyellowblue"}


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
    """`symbol` is how the legend shows a series: `square`, `cell`, `point` or `line`."""
    if isinstance(color, Quantity):
        return _by_amount(request, color, faintest=0 if symbol == "cell" else 3)
    paints = _series_paints(request, color)
    # Once the theme's colours run out, colour alone no longer tells series apart.
    size = 1 if request.theme.chart.patterns else len(request.theme.light.series)
    patterns = [index // size for index in range(len(paints))]
    looks = Coloring(paints, list(range(len(paints))), [], patterns)
    legend = [
        Entry(label, paint.fill, {"point": shape, "line": "line"}.get(symbol, "square"), dash)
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


def _series_paints(request: Request, color: Categories) -> list[Paint]:
    scale, wanted = request.block.scales.color, len(color.labels)
    fills = _chosen(scale, wanted)
    if scale.range and len(fills) < wanted:
        problem = f"`range` has {len(fills)} different colours for {wanted} series; the rest take the theme's"
        request.warn(problem, scale.line_of("range"))
    background = request.theme.light.background
    paints = [Paint.of(fill, background)._replace(ink=request.color("text")) for fill in fills[:wanted]]
    themed = zip(request.theme.light.series, _themed(request, "series"), strict=True)
    more = chain(
        (paint for fill, paint in themed if fill not in fills),
        (Paint.of(fill, background)._replace(ink=request.color("text")) for fill in _further_colors()),
    )
    paints += islice(more, wanted - len(paints))
    return paints[::-1] if scale.reverse else paints


def _by_amount(request: Request, amount: Quantity, faintest: int) -> Coloring:
    """Shades in even steps. Small marks skip the `faintest`, which would be lost on the page."""
    amount = amount.positive(request)
    scale, background = amount.scale, request.theme.light.background
    paints, fills = _themed(request, "ramp")[faintest:], _chosen(scale, SHADES)
    filled = amount.values[~np.isnan(amount.values)]
    reach: tuple[float, ...] = () if len(filled) else (1,)
    if fills:
        paints = [Paint.of(fill, background) for fill in shades(fills, 2 * SHADES)]
    elif filled.min(initial=0) < 0 < filled.max(initial=0) and not amount.is_date and not scale.domain:
        paints = _themed(request, "negative")[faintest:][::-1] + paints
        reach = (-np.abs(filled).max(), np.abs(filled).max())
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
            request.variable(f"ink-{name}-{number}", paint.ink),
        )
        for number, paint in enumerate(request.theme.light.paints[name], 1)
    ]


def _further_colors() -> Iterator[str]:
    """Hues a golden angle apart, neither too light for a white page nor too dark for a black one."""
    for index in count():
        hue = (0.02 + index * (3 - math.sqrt(5)) / 2) % 1
        channels = colorsys.hls_to_rgb(hue, (0.62, 0.42, 0.52)[index % 3], (0.5, 0.32)[index % 2])
        yield "#" + bytes(round(channel * 255) for channel in channels).hex()


def _chosen(scale: Scale, wanted: int) -> list[str]:
    """The different colours that the block asks for, if it does."""
    if scale.range:
        fills = _as_hex(tuple(each.text for each in scale.range))
        for fill, each in zip(fills, scale.range, strict=True):
            if not fill:
                hint = "use a name such as teal, or '#0072b2' in quotes"
                raise BlockError(f"{quoted(each.text)} is not a colour; {hint}", each.line)
        return list(dict.fromkeys(fills))
    return list(dict.fromkeys(_scheme(scale.scheme, wanted))) if scale.scheme else []


def _scheme(name: Text, wanted: int) -> list[str]:
    spelt = _RENAMED.get(name.lower(), name.lower().removeprefix("scheme"))
    if re.fullmatch(f"({'|'.join(_SHORT_NAMES)})+", spelt):
        spelt = re.sub("..", lambda pair: _SHORT_NAMES[pair[0]], spelt)
    try:
        fills = _scheme_colors(spelt, wanted)
    except ValueError:
        match = nearest(name, _COMMON_SCHEMES.split())
        hint = (
            f"did you mean {quoted(match)}?" if match else "use one such as tableau10, set2, blues or viridis"
        )
        raise BlockError(f"unknown colour scheme {quoted(name)}; {hint}", name.line) from None
    return fills[::-1] if name.lower() in ("burd", "buylrd") else fills


@lru_cache(maxsize=256)
def _scheme_colors(name: str, wanted: int) -> list[str]:
    domain = list(range(wanted))
    scale = {
        "name": "color",
        "type": "ordinal",
        "domain": domain,
        "range": {"scheme": {"signal": "argument"}},
    }
    return _as_hex(tuple(engine.evaluate("scale('color', datum.input)", domain, name, scales=[scale])))


@lru_cache(maxsize=256)
def _as_hex(colors: tuple[str, ...]) -> list[str]:
    """Any CSS colours, as d3 reads them. What it cannot read is empty."""
    parts = "[rgb(datum.input).r, rgb(datum.input).g, rgb(datum.input).b, 255 * rgb(datum.input).opacity]"
    fills = []
    for answer in engine.evaluate(f"join({parts}, ' ')", colors):
        channels = np.array(answer.split(), float)
        digits = (
            "" if np.isnan(channels).any() else channels.clip(0, 255).round().astype(np.uint8).tobytes().hex()
        )
        fills.append(digits and "#" + digits.removesuffix("ff"))
    return fills
