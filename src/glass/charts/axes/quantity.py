"""Numbers or dates along a continuous scale."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from glass.block.model import Scale
from glass.charts.axes import ticks
from glass.charts.axes.axis import WARPS, Axis, Room, Warp
from glass.charts.formats import DateFormat, Format, are_whole
from glass.charts.request import Floats, Request, Rows
from glass.charts.text import LINE, SPACE_BREAK, width
from glass.errors import BlockError, quoted
from glass.expressions.dates import DAY
from glass.table import Column, Table
from glass.yamltree import Scalar

ISO_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d(:\d\d){1,2}(\.\d+)?Z?)?)?)?")


@dataclass(frozen=True)
class Quantity:
    name: str
    values: Floats
    """Dates are milliseconds since 1970."""
    scale: Scale
    format: Format
    is_date: bool = False
    is_titled: bool = True

    # What a kind of chart asks of the axis.
    reach: tuple[float, ...] = ()
    """Values to make room for besides `values`."""
    from_zero: bool | None = None
    """None starts at zero when that is near."""
    is_tight: bool = False
    """Whether the axis ends with the data and has no grid, as along a line."""
    step: float = 0
    """How much of the axis a bar takes."""
    grain: float = 0
    """Ticks are multiples of it."""
    margins: tuple[float, float] = (0, 0)
    """Pixels to keep free beyond the least and the greatest value."""

    @property
    def warp(self) -> Warp:
        return WARPS.get((self.scale.type or "").lower(), WARPS["linear"])

    @property
    def is_log(self) -> bool:
        return self.warp is WARPS["log"]

    def take(self, rows: Rows) -> Self:
        return replace(self, values=self.values[rows])

    def texts(self) -> list[str]:
        return self.format.exact(self.values)

    def locate(self, scalar: Scalar) -> float:
        """Where a value written in the block lies."""
        try:
            if not self.is_date:
                value = float(Table.of({"": Column.of([scalar.text], "text")}).numbers("").values[0])
            elif ISO_DATE.fullmatch(scalar.text):
                value = float(np.datetime64(scalar.text.removesuffix("Z"), "ms").astype(float))
            else:
                value = math.nan
        except (BlockError, ValueError):
            value = math.nan
        if not abs(value) < 1e150 or (self.is_log and value <= 0):
            wanted = "a date such as 2026-03-01" if self.is_date else f"a number{' above 0' * self.is_log}"
            raise BlockError(
                f"{quoted(self.name)} needs {wanted} here, not {quoted(scalar.text)}", scalar.line
            )
        return value

    def domain(self) -> tuple[float, float]:
        """The ends that the block sets, in its order. An end that it leaves open is infinite."""
        if self.scale.domain is None:
            return -math.inf, math.inf
        ends = self.scale.domain
        if len(ends) == 2:
            first = -math.inf if ends[0].value is None else self.locate(ends[0])
            last = math.inf if ends[1].value is None else self.locate(ends[1])
            if first != last:
                return first, last
        problem = f"the `domain` of {quoted(self.name)} takes two different values, [least, greatest]"
        raise BlockError(problem, self.scale.line_of("domain"))

    def positive(self, request: Request) -> Self:
        """With the values that a log scale has no place for made missing, and a warning."""
        if not self.is_log:
            return self
        problem = f"of {quoted(self.name)} at or below zero cannot be drawn on a log scale; try `symlog`"
        request.warn_of(self.values <= 0, problem, self.scale.line_of("type"))
        return replace(self, values=np.where(self.values > 0, self.values, np.nan))

    def outside(self, request: Request, fate: str) -> NDArray[np.bool_]:
        """Which values lie outside the block's domain. The warning tells their `fate`."""
        low, high = sorted(self.domain())
        slack = 1e-12 * np.abs(self.values)
        outside = (self.values + slack < low) | (self.values - slack > high)
        problem = f"of {quoted(self.name)} outside the `domain` will be {fate}"
        request.warn_of(outside, problem, self.scale.line_of("domain"))
        return outside

    def showable(self, request: Request) -> Self:
        """With the values that the axis has no place for made missing, and a warning."""
        shown = self.positive(request)
        if self.scale.domain is None:
            return shown
        return replace(self, values=np.where(shown.outside(request, "left out"), np.nan, shown.values))

    def axis(self, room: Room) -> Axis:
        low, high = self._extent()
        first, last = self.domain()
        least, most = sorted((first, last))
        is_nice = self.scale.nice or (self.scale.nice is None and not self.is_tight and not self.is_date)
        marks, labels = self._ticks(low, high, room, is_nice)
        ends = self._padded(low, high, room)
        if is_nice:
            ends = min(ends[0], marks[0]), max(ends[1], marks[-1])
        if not self.scale.nice:
            ends = (least if least == low else ends[0]), (most if most == high else ends[1])
        kept = [index for index, mark in enumerate(marks) if ends[0] <= mark <= ends[1]]
        return Axis(
            ends[::-1] if self.scale.reverse != (first > last) else ends,
            [marks[index] for index in kept],
            [labels[index] for index in kept],
            self.warp,
            has_grid=not self.is_tight,
            has_baseline=not self.is_date,
            has_tick_marks=True,
        )

    def _extent(self) -> tuple[float, float]:
        values = np.concatenate([self.values, self.reach])
        values = values[values > 0 if self.is_log else ~np.isnan(values)]
        low, high = float(values.min()) - self.step / 2, float(values.max()) + self.step / 2
        from_zero = self.from_zero if self.scale.zero is None else self.scale.zero
        if from_zero is None:
            near, far = sorted((abs(low), abs(high)))
            from_zero = not self.is_tight and (near <= far / 2 or near == far)
        if self.is_log:
            low = low / 1.5 if self.from_zero else low
        elif from_zero and not self.is_date:
            low, high = min(low, 0.0), max(high, 0.0)
        least, most = sorted(self.domain())
        low = least - self.step / 2 if math.isfinite(least) else low
        high = most + self.step / 2 if math.isfinite(most) else high
        if high - low > max(abs(high) * 1e-13, 1e-150):
            return low, high
        if math.isfinite(least) != math.isfinite(most):
            low = least if math.isfinite(least) else most
        if self.is_log:
            return low / 2, low * 2
        spread = DAY if self.is_date else 1 if low.is_integer() and abs(low) < 1e4 else abs(low) / 10
        return (0, 1) if abs(low) < 1e-140 else (low - spread, low + spread)

    def _margins(self, room: Room) -> Floats:
        return np.array([min(max(each, self.scale.padding or 0), room.length / 4) for each in self.margins])

    def _padded(self, low: float, high: float, room: Room) -> tuple[float, float]:
        margins = self._margins(room)
        if not margins.any():
            return low, high
        ends = self.warp.apply(np.array([low, high]))
        ends = self.warp.undo(ends + margins * (-1, 1) * (ends[1] - ends[0]) / (room.length - margins.sum()))
        return float(ends[0]), float(ends[1])

    def _ticks(
        self, low: float, high: float, room: Room, outward: bool
    ) -> tuple[list[float], list[list[str]]]:
        """The finest round ticks whose labels differ and keep clear of each other."""
        most = max(room.length / (52 if room.is_across else 36), 1.5)
        if self.is_date:
            choices = ticks.for_dates(self.values, low, high, most, outward)
        else:
            grain = self.grain or float(are_whole(self.values) and high - low >= 1)
            choices = ticks.for_numbers(self.warp, grain, low, high, most, outward)
        length = room.length - self._margins(room).sum()
        for marks in choices:
            labels = self._labels(marks, room)
            first, last = self.warp.apply(np.array([marks.min(initial=low), marks.max(initial=high)]))
            gaps = np.diff(self.warp.apply(marks)) * length / (last - first) / room.zoom
            if len(marks) and (gaps >= [_clearance(*pair, room) for pair in pairwise(labels)]).all():
                return marks.tolist(), labels
        return [low], self._labels(np.array([low]), room)

    def _labels(self, marks: Floats, room: Room) -> list[list[str]]:
        if not isinstance(self.format, DateFormat):
            return [[text] for text in self.format.ticks(marks)]
        dates = self.format if len(marks) == 1 else DateFormat.of(marks)
        if not room.is_across:
            return [[text] for text in dates.short(marks)]
        labels, previous = [], ""
        for fine, coarse in dates.parts(marks):
            labels.append([fine] if coarse == previous else [fine + SPACE_BREAK, coarse])
            previous = coarse
        return labels


def _clearance(first: list[str], second: list[str], room: Room) -> float:
    """How far apart two labels must stand. A line counts only if both have it."""
    if first == second:
        return math.inf
    if not room.is_across:
        return LINE + 2
    return max(width(one) + width(other) for one, other in zip(first, second, strict=False)) / 2 + 9
