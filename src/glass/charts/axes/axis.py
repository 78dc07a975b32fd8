"""An axis whose ticks and labels are settled."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glass.charts.request import Floats, Spec
from glass.charts.text import LINE, widest

LABEL_PADDING = 9


class Room(NamedTuple):
    """What an axis has to fit into."""

    length: float
    is_across: bool
    zoom: float
    depth: float = 0
    """How wide the labels of an upright axis may be."""


class Warp(NamedTuple):
    """A scale type: its Vega-Lite form, and the function that makes it linear."""

    spec: Spec
    apply: Callable[[Floats], Floats]
    undo: Callable[[Floats], Floats]


def _power(exponent: float) -> Callable[[Floats], Floats]:
    return lambda values: np.sign(values) * np.abs(values) ** exponent


WARPS = {
    "linear": Warp({"type": "linear", "zero": False}, np.asarray, np.asarray),
    "log": Warp({"type": "log"}, np.log10, lambda values: 10.0**values),
    "sqrt": Warp({"type": "sqrt", "zero": False}, _power(0.5), _power(2)),
    "pow": Warp({"type": "pow", "exponent": 2, "zero": False}, _power(2), _power(0.5)),
    "symlog": Warp(
        {"type": "symlog", "zero": False},
        lambda values: np.sign(values) * np.log1p(np.abs(values)),
        lambda values: np.sign(values) * np.expm1(np.abs(values)),
    ),
}


@dataclass(frozen=True)
class Axis:
    domain: tuple[float, float]
    """The values at the left and right, or at the bottom and top."""
    ticks: list[float]
    labels: list[list[str]]
    """The lines of each tick's label."""
    warp: Warp = WARPS["linear"]
    has_grid: bool = False
    has_baseline: bool = False
    has_tick_marks: bool = False
    angle: int = 0
    staggers: bool = False
    """Whether every other label moves down a row on a phone."""
    is_crowded: bool = False
    """Whether the labels would be much easier to read down the side."""
    least_length: float = 0

    def shares(self, values: Floats) -> Floats:
        """How far along the axis each value lies, from 0 to 1."""
        first, last = self.warp.apply(np.array(self.domain))
        shares: Floats = (self.warp.apply(values) - first) / (last - first)
        return shares

    def clip(self, values: Floats) -> Floats:
        return values.clip(min(self.domain), max(self.domain))

    def label_width(self) -> float:
        return max(map(widest, self.labels), default=0)

    def depth(self) -> float:
        """The height of the labels under an axis that runs across."""
        if self.angle:
            turn = math.radians(self.angle)
            return self.label_width() * math.sin(turn) + LINE * math.cos(turn)
        return LINE * max(map(len, self.labels), default=0)

    def overhang(self, length: float, zoom: float) -> tuple[float, float]:
        """How far the labels stand out at the left and right."""
        if not self.ticks:
            return 0, 0
        places = self.shares(np.array(self.ticks)) * length
        left = right = np.array([widest(lines) for lines in self.labels]) * zoom / 2
        if self.angle:
            right = np.array([len(lines) for lines in self.labels]) * LINE * zoom * 0.7
            left = 2 * left * math.cos(math.radians(self.angle)) + right
        return float((left - places).max()), float((right + places).max() - length)

    def channel(
        self, name: str, pixels: tuple[float, float], edge: float, breadth: float, **more: object
    ) -> tuple[Spec, Spec]:
        """The Vega-Lite channel, and the parameter `name` from which it reads all that is particular to it.

        So no label is ever part of an expression. The axis stands at the pixel `edge`, and ticks that reach
        over the plot's `breadth` are the grid.
        """
        # Vega writes the labels in the order of the range, which should be the order of the rows.
        domain, span = zip(*sorted(zip(self.domain, pixels, strict=True)), strict=True)
        labels = [lines if len(lines) > 1 else lines[0] for lines in self.labels]
        value: Spec = {"domain": domain, "range": span, "ticks": self.ticks, "labels": labels}
        value |= {"edge": edge, "breadth": breadth}

        def read(part: str) -> Spec:
            return {"expr": f"{name}.{part}"}

        is_across = more["orient"] == "bottom"
        index = f"[indexof({name}.ticks, datum.value)]"
        scale = self.warp.spec | {
            "domain": read("domain"),
            "range": [read("range[0]"), read("range[1]")],
            "nice": False,
        }
        axis = {
            "values": read("ticks"),
            "labelExpr": f"{name}.labels{index}",
            "offset": read("edge - height" if is_across else "edge * -1"),
            **more,
        }
        if self.has_grid:
            axis |= {"tickSize": read("breadth * -1"), "labelPadding": read(f"breadth + {LABEL_PADDING}")}
            axis["tickOpacity"] = {"expr": "datum.value ? 0.13 : 0.6"} if self.has_baseline else 0.13
        elif self.has_tick_marks:
            axis |= {"tickSize": 4, "tickOpacity": 0.4, "labelPadding": LABEL_PADDING - 4}
        else:
            axis["ticks"] = False
        if self.angle:
            axis |= {"labelAngle": -self.angle, "labelAlign": "right", "labelBaseline": "middle"}
        if (self.angle or not is_across) and any(len(lines) > 1 for lines in self.labels):
            value["shifts"] = [(1 - len(lines)) * LINE * 0.6 for lines in self.labels]
            axis["labelOffset"] = read(f"shifts{index}")
        return {"type": "quantitative", "scale": scale, "axis": axis}, {"name": name, "value": value}
