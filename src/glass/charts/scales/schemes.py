"""The colours that a block chooses: a list of its own, or a named scheme."""

import re
from functools import lru_cache

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts import engine
from glass.errors import BlockError, quoted, unknown

_VEGA_NAMES = """
    tableau10 tableau20 observable10 category10 category20 category20b category20c accent dark2 paired
    pastel1 pastel2 set1 set2 set3 blues tealblues teals greens browns oranges reds purples warmgreys greys
    viridis magma inferno plasma cividis turbo bluegreen bluepurple goldgreen goldorange goldred greenblue
    orangered purplebluegreen purpleblue purplered redpurple yellowgreenblue yellowgreen yelloworangebrown
    yelloworangered darkblue darkgold darkgreen darkmulti darkred lightgreyred lightgreyteal lightmulti
    lightorange lighttealblue blueorange brownbluegreen purplegreen pinkyellowgreen purpleorange redblue
    redgrey redyellowblue redyellowgreen spectral rainbow sinebow
"""
# d3 and Observable Plot shorten the colour names within a scheme's name; Vega spells them out.
_SHORT = {"bu": "blue", "gn": "green", "pu": "purple", "or": "orange", "rd": "red", "yl": "yellow"}
_SHORT |= {"br": "brown", "gy": "grey", "bg": "bluegreen", "pr": "purple", "pi": "pink", "yg": "yellowgreen"}
_REVERSED = {"burd": "redblue", "buylrd": "redyellowblue"}
# Vega lacks these three, so they get the nearest that it has.
_STAND_INS = {"cool": "tealblues", "warm": "goldred", "cubehelix": "cividis"}


def chosen_colors(scale: Scale, wanted: int) -> list[str]:
    """The colours that the scale asks for, in hex. Empty if it leaves them to the theme."""
    if scale.range:
        fills = as_hex(tuple(each.text for each in scale.range))
        for fill, each in zip(fills, scale.range, strict=True):
            if not fill:
                hint = "use a name such as teal, or '#0072b2' in quotes"
                raise BlockError(f"{quoted(each.text)} is not a colour; {hint}", each.line)
        return fills
    return list(dict.fromkeys(_scheme(scale.scheme, wanted))) if scale.scheme else []


def _scheme(written: Text, wanted: int) -> list[str]:
    name = written.lower()
    spelt = (_REVERSED | _STAND_INS).get(name, name)
    if re.fullmatch(f"({'|'.join(_SHORT)})+", spelt):
        spelt = re.sub("..", lambda pair: _SHORT[pair[0]], spelt)
    if spelt not in (known := _VEGA_NAMES.split()):
        raise BlockError(unknown("colour scheme", written, known), written.line)
    return _sampled(spelt, wanted)[:: -1 if name in _REVERSED else 1]


@lru_cache(maxsize=256)
def _sampled(name: str, wanted: int) -> list[str]:
    domain = list(range(wanted))
    scale = {"name": "color", "type": "ordinal", "domain": domain, "range": {"scheme": name}}
    return as_hex(tuple(engine.evaluate("scale('color', datum.input)", domain, scales=[scale])))


@lru_cache(maxsize=256)
def as_hex(colors: tuple[str, ...]) -> list[str]:
    """Any CSS colours, as d3 reads them. What it cannot read is empty."""
    parts = "[rgb(datum.input).r, rgb(datum.input).g, rgb(datum.input).b, 255 * rgb(datum.input).opacity]"
    fills = []
    for answer in engine.evaluate(f"join({parts}, ' ')", colors):
        channels = np.array(answer.split(), float)
        if channels[3] == 0:
            channels[:] = 0  # d3 gives `transparent` no red, green or blue.
        digits = np.nan_to_num(channels).clip(0, 255).round().astype(np.uint8).tobytes().hex()
        fills.append("" if np.isnan(channels).any() else "#" + digits.removesuffix("ff"))
    return fills
