"""Numbers or dates along an axis."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from glass.charts.channels import Quantity
from glass.charts.context import Floats
from glass.charts.scales import ticks
from glass.charts.scales.axis import LINEAR, Axis, AxisRoom, ScaleNeeds, Transform, transform_of
from glass.charts.text import LINE, as_lines, width
from glass.expressions.dates import DAY
from glass.formats import DateFormat, ValueFormat, are_whole


@dataclass(frozen=True)
class ContinuousScale:
    channel: Quantity
    """The leading mark's, whose settings and format the scale takes."""
    needs: ScaleNeeds
    """What all the marks together ask of the scale."""
    low: float
    high: float
    reverse: bool

    @classmethod
    def of(cls, needs: list[ScaleNeeds]) -> ContinuousScale:
        first = needs[0]
        assert isinstance(first.channel, Quantity)
        together = first._replace(
            reach=np.concatenate(
                [each.channel.values if each.reach is None else each.reach for each in needs]
            ),
            zero=True if any(each.zero for each in needs) else first.zero,
            step=max(each.step for each in needs),
            margins=(max(each.margins[0] for each in needs), max(each.margins[1] for each in needs)),
        )
        reverse = first.channel.scale.reverse != first.runs_down
        return cls(first.channel, together, *_extent(first.channel, together), reverse)

    @property
    def transform(self) -> Transform:
        return transform_of(self.channel.scale)

    def axis(self, room: AxisRoom) -> Axis:
        scale, is_date = self.channel.scale, self.channel.is_date
        first, last = self.channel.domain()
        least, most = sorted((first, last))
        is_nice = scale.nice or (scale.nice is None and not self.needs.is_tight and not is_date)
        is_nice = is_nice and self.needs.has_ticks
        values, labels = self._ticks(room, is_nice) if self.needs.has_ticks else ([], [])
        ends = self._padded(room)
        if is_nice:
            ends = min(ends[0], values[0]), max(ends[1], values[-1])
        if not scale.nice:
            ends = (least if least == self.low else ends[0]), (most if most == self.high else ends[1])
        if is_date:
            ends = math.floor(ends[0]), math.ceil(ends[1])  # Vega's dates are whole milliseconds.
        kept = [index for index, value in enumerate(values) if ends[0] <= value <= ends[1]]
        return Axis(
            self.channel,
            ends[::-1] if self.reverse != (first > last) else ends,
            [values[index] for index in kept],
            [labels[index] for index in kept],
            self.transform,
            has_grid=not self.needs.is_tight,
            has_tick_marks=True,
            least_length=self.needs.least_length,
            least_width=self.needs.least_width,
        )

    def axis_beside(self, other: Axis | None, room: AxisRoom) -> Axis:
        """A second axis, with its ticks on the grid lines of the `other` where round values allow that."""
        free = self.axis(room)
        alone = Axis(self.channel, free.domain, free.ticks, free.labels, free.transform, has_tick_marks=True)
        if other is None:
            return alone
        shares = other.shares(np.array(other.ticks))
        is_even = len(shares) > 1 and other.transform is LINEAR and other.domain[0] < other.domain[1]
        is_free = self.channel.scale.lines.keys() & {"domain", "nice", "reverse", "type", "padding"}
        zero = other.ticks.index(0) if 0 in other.ticks else None
        if is_even and not is_free and (values := self._aligned(len(shares), zero)) is not None:
            slope = (values[-1] - values[0]) / (shares[-1] - shares[0])
            domain = float(values[0] - shares[0] * slope), float(values[-1] + (1 - shares[-1]) * slope)
            return Axis(self.channel, domain, values.tolist(), self._labels(values, room))
        return alone

    def _aligned(self, count: int, zero: int | None) -> Floats | None:
        """`count` round ticks around the values, with zero at the tick `zero` if it can be."""
        for anchor in dict.fromkeys((zero if self.low <= 0 <= self.high else None, None)):
            for step in ticks.steps_beside((self.high - self.low) / (count - 1), self.channel.unit):
                first = math.floor(round(self.low / step, 9)) if anchor is None else -anchor
                values = ticks.multiples(step, first * step, (first + count - 1) * step)
                if len(values) == count and values[0] <= self.low and self.high <= values[-1]:
                    return values
        return None

    def _margins(self, room: AxisRoom) -> Floats:
        padding = self.channel.scale.padding or 0
        return np.array([min(max(each, padding), room.length / 4) for each in self.needs.margins])

    def _padded(self, room: AxisRoom) -> tuple[float, float]:
        margins = self._margins(room)
        if not margins.any():
            return self.low, self.high
        ends = self.transform.apply(np.array([self.low, self.high]))
        ends = ends + margins * (-1, 1) * (ends[1] - ends[0]) / (room.length - margins.sum())
        low, high = self.transform.invert(ends).tolist()
        return low, high

    def _ticks(self, room: AxisRoom, outward: bool) -> tuple[list[float], list[list[str]]]:
        """The finest round ticks whose labels differ and keep clear of each other."""
        channel, low, high = self.channel, self.low, self.high
        most = max(room.length / (52 if room.is_horizontal else 36), 1.5)
        if isinstance(channel.format, DateFormat) and channel.is_centered:
            choices = ticks.for_periods(0.9 * self.needs.step, channel.format.unit, low, high, most, outward)
        elif isinstance(channel.format, DateFormat):
            choices = ticks.for_dates(channel.values, channel.format, low, high, most, outward)
        else:
            is_whole = high - low >= 1 and (channel.is_year or are_whole(channel.values))
            grain = self.needs.grain or float(is_whole)
            choices = ticks.for_numbers(self.transform, channel.unit, grain, low, high, most, outward)
        length = room.length - self._margins(room).sum()
        for values in choices:
            labels = self._labels(values, room)
            first, last = self.transform.apply(np.array([values.min(initial=low), values.max(initial=high)]))
            gaps = np.diff(self.transform.apply(values)) * length / (last - first) / room.zoom
            if len(values) and (gaps >= [_clearance(*pair, room) for pair in pairwise(labels)]).all():
                return values.tolist(), labels
        return [low], self._labels(np.array([low]), room)

    def _labels(self, values: Floats, room: AxisRoom) -> list[list[str]]:
        return _tick_labels(self.channel.format, tuple(values.tolist()), room.is_horizontal)


@lru_cache(maxsize=1024)
def _tick_labels(style: ValueFormat, values: tuple[float, ...], is_horizontal: bool) -> list[list[str]]:
    """Cached, since the same round ticks recur from chart to chart."""
    if is_horizontal:
        return [as_lines(lines) for lines in style.tick_lines(np.array(values, float))]
    return [[text] for text in style.ticks(np.array(values, float))]


def _extent(channel: Quantity, needs: ScaleNeeds) -> tuple[float, float]:
    assert needs.reach is not None
    values = needs.reach[needs.reach > 0 if channel.is_log else ~np.isnan(needs.reach)]
    values = values if len(values) else np.ones(1)
    # The step is the shortest period, and the tick at the start of a longer one needs room too.
    half = needs.step * (0.56 if channel.is_centered else 0.5)
    low, high = float(values.min()) - half, float(values.max()) + half
    zero = needs.zero if channel.scale.zero is None else channel.scale.zero
    if zero is None:
        near, far = sorted((abs(low), abs(high)))
        zero = not needs.is_tight and not channel.is_year and (near <= far / 2 or near == far)
    if channel.is_log:
        low = low / 1.5 if needs.zero else low
    elif zero and not channel.is_date:
        low, high = min(low, 0.0), max(high, 0.0)
    least, most = sorted(channel.domain())
    low = least - needs.step / 2 if math.isfinite(least) else low
    high = most + needs.step / 2 if math.isfinite(most) else high
    if high - low > max(abs(high) * 1e-13, 1e-150):
        return low, high
    if math.isfinite(least) != math.isfinite(most):
        low = least if math.isfinite(least) else most
    if channel.is_log:
        return low / 2, low * 2
    spread = DAY if channel.is_date else 1 if low.is_integer() and abs(low) < 1e4 else abs(low) / 10
    return (0, 1) if abs(low) < 1e-140 else (low - spread, low + spread)


def _clearance(first: list[str], second: list[str], room: AxisRoom) -> float:
    """How far apart two labels must stand. A second line counts only if both labels have one."""
    if first == second:
        return math.inf
    if not room.is_horizontal:
        return LINE + 2
    return max(width(one) + width(other) for one, other in zip(first, second, strict=False)) / 2 + 9
