"""Which colour each series or amount takes."""

import colorsys
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from glass import booleans
from glass.block.chart import Scale
from glass.charts.channels import Categories, Channel, Quantity
from glass.charts.context import ChartContext, Mask, RowIndices
from glass.charts.scales.axis import Axis, AxisRoom, ScaleNeeds
from glass.charts.scales.continuous import ContinuousScale
from glass.charts.scales.schemes import chosen_colors
from glass.color import SHADES, Paint, is_clear, shades, six_digits

DASHES: tuple[tuple[int, ...], ...] = ((), (7, 4), (1, 4), (10, 4, 1, 4), (3, 5), (14, 5))
SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")


class ColorUse(NamedTuple):
    """One mark's use of colour."""

    channel: Channel
    is_muted: Mask | None
    """Which rows `highlight` leaves grey."""
    fills_cells: bool = False
    """Whether its marks are large and touch, so that even faint colours can be seen."""


class Series(NamedTuple):
    code: int
    """Its place in the palette."""
    pattern: int
    """Its place in `DASHES` and in `SHAPES`."""


class Ramp(NamedTuple):
    axis: Axis
    codes: range
    blank: int | None
    """The colour of missing values, if there are any."""
    zero: int | None
    """The colour of zeros, if there are any and the ramp diverges from them."""


@dataclass(frozen=True)
class Coloring:
    """The colours of one mark's rows. As a layer's `fill` or `stroke`, it goes through the colour scale."""

    channel: Channel
    palette: list[Paint]
    codes: RowIndices
    patterns: RowIndices

    def take(self, rows: RowIndices) -> Coloring:
        return Coloring(self.channel.take(rows), self.palette, self.codes[rows], self.patterns[rows])

    def paint(self, row: int) -> Paint:
        return self.palette[int(self.codes[row])]

    def dashes(self) -> list[tuple[int, ...]] | None:
        return [DASHES[each] for each in self.patterns.tolist()] if self.patterns.any() else None

    def shapes(self) -> list[str] | None:
        return [SHAPES[each] for each in self.patterns.tolist()] if self.patterns.any() else None


class ColorScale:
    """One palette for the whole chart. It starts with the theme's series, so most charts share it."""

    def __init__(self, context: ChartContext, settings: Scale, uses: list[ColorUse]) -> None:
        self.context, self.settings = context, settings
        self.palette = _themed(context, "series")
        self.grey = self.code_of(Paint(context.color("faint"), context.color("text"), context.color("muted")))
        self.series: dict[str, Series] = {}
        """By label, without those that are muted."""
        self.muted_labels: list[str] = []
        self.claimed: dict[str, int] = {}
        """Which of the theme's series each name has."""
        self.ramp: Ramp | None = None
        amounts = [use for use in uses if isinstance(use.channel, Quantity)]
        if amounts:
            self.ramp = self._ramp(amounts)
        if named := [use for use in uses if isinstance(use.channel, Categories)]:
            self._assign(named, Scale() if amounts else settings)

    @property
    def first(self) -> Paint:
        """The colour of the first series."""
        return self.palette[next((series.code for series in self.series.values()), 0)]

    def code_of(self, paint: Paint) -> int:
        if paint not in self.palette:
            self.palette.append(paint)
        return self.palette.index(paint)

    def paint_of(self, fill: str) -> Paint:
        """`fill` is a user's hex colour, the same in light and dark, or a theme's, such as `muted`."""
        text = self.context.color("text")
        if not fill.startswith("#"):
            return Paint(self.context.color(fill), self.context.color("background"), text)
        return Paint(fill, text, text) if is_clear(fill) else Paint.of(fill, text)

    def coloring(self, channel: Channel, is_muted: Mask | None = None) -> Coloring:
        if isinstance(channel, Categories):
            series = np.array([self.series.get(label, (self.grey, 0)) for label in channel.labels])
            codes, patterns = series[channel.codes].T
        else:
            assert self.ramp
            axis, shown, blank, zero = self.ramp
            steps = np.floor(axis.shares(axis.clip(channel.values)) * len(shown)).clip(0, len(shown) - 1)
            is_blank = np.isnan(steps) | (channel.is_log & (channel.values <= 0))
            codes = np.where(is_blank, blank or 0, steps + shown.start).astype(np.intp)
            codes = codes if zero is None else np.where(channel.values == 0, zero, codes)
            patterns = np.zeros_like(codes)
        if is_muted is not None:
            codes, patterns = np.where(is_muted, self.grey, codes), np.where(is_muted, 0, patterns)
        return Coloring(channel, self.palette, codes, patterns)

    def _assign(self, uses: list[ColorUse], settings: Scale) -> None:
        """The block's own choice comes first, then the vault's, then a name's colour so far."""
        context, themed = self.context, self.context.theme.light.series
        channels = [use.channel for use in uses if isinstance(use.channel, Categories)]
        every = list(dict.fromkeys(label for channel in channels for label in channel.labels))
        labels = list(dict.fromkeys(label for use in uses for label in _shown_labels(use)))
        self.muted_labels = [label for label in every if label not in labels]
        # A range that is meant for all the series keeps its places when some are muted.
        is_for_all = settings.range and (settings.domain or len(settings.range) >= len(every))
        chosen = {**context.fixed_colors, **self._chosen(settings, every if is_for_all else labels, labels)}
        chosen = {label: chosen[label] for label in labels if label in chosen}
        codes = {each.other: self.grey for each in channels if each.other and each.other in labels}
        if uses[0].fills_cells and not settings.reverse:
            codes |= self._yes_and_no(labels)
        codes |= {label: self.code_of(self.paint_of(fill)) for label, fill in chosen.items()}
        taken = set(map(six_digits, chosen.values()))
        free = [index for index, fill in enumerate(themed) if six_digits(fill) not in taken]
        rest = [label for label in labels if label not in codes]
        codes |= self._from_theme(rest[::-1] if settings.reverse else rest, free, not settings.reverse)
        self.claimed = {label: code for label, code in codes.items() if label and code < len(themed)}
        for turn, label in enumerate(labels):
            # Once the theme's colours run out, colour alone no longer tells series apart.
            pattern = self.claimed.get(label, turn) if context.theme.chart.patterns else turn // len(themed)
            self.series[label] = Series(codes[label], pattern % len(SHAPES))

    def _chosen(self, settings: Scale, labels: list[str], shown: list[str]) -> dict[str, str]:
        """The colours of the block's `range` or `scheme`."""
        fills = chosen_colors(settings, len(labels))
        chosen = dict(zip(labels[::-1] if settings.reverse else labels, fills, strict=False))
        if settings.range and not chosen.keys() >= set(shown):
            problem = f"`range` has {len(fills)} colours for {len(labels)} series; the rest take the theme's"
            self.context.warn(problem, settings.line_of("range"))
        return chosen

    def _from_theme(self, labels: list[str], free: list[int], follows_note: bool) -> dict[str, int]:
        """`free` holds the theme's series that no name has yet."""
        names = tuple(filter(None, labels))
        earlier = self.context.note_colors(names) if names and follows_note else {}
        codes: dict[str, int] = {}
        for label in labels:
            if earlier.get(label) in free and earlier[label] not in codes.values():
                codes[label] = earlier[label]
        # New names take first the colours that no name had earlier in the note.
        unused = sorted(set(free) - set(codes.values()), key=lambda code: (code in earlier.values(), code))
        more = chain(unused, (self.code_of(self.paint_of(fill)) for fill in _further_colors()))
        return codes | {label: next(more) for label in labels if label not in codes}

    def _yes_and_no(self, labels: list[str]) -> dict[str, int]:
        """Cells that say yes get a strong colour, and those that say no a faint one."""
        context, lowered = self.context, [label.lower() for label in labels]
        ramp, text = _themed(context, "ramp"), context.color("text")
        paints = {word: ramp[-3] if is_yes else ramp[2] for word, is_yes in booleans.WORDS.items()}
        paints[context.words.blank.lower()] = Paint(context.color("border"), text, text)
        meanings = {booleans.WORDS.get(label) for label in lowered}
        if paints.keys() >= set(lowered) and len(meanings) == len(labels):
            return {label: self.code_of(paints[label.lower()]) for label in labels}
        return {}

    def _ramp(self, uses: list[ColorUse]) -> Ramp:
        """Shades in even steps. Small marks skip the faintest, which would be lost on the page."""
        context, first = self.context, uses[0].channel
        assert isinstance(first, Quantity)
        amount = first.with_values(np.concatenate([use.channel.values for use in uses])).positive(context)
        scale, faintest = amount.scale, 0 if uses[0].fills_cells else 3
        paints, fills = _themed(context, "ramp")[faintest:], chosen_colors(scale, SHADES)
        reach = filled = amount.values[~np.isnan(amount.values)]
        is_signed = filled.min(initial=0) < 0 < filled.max(initial=0) and not amount.is_date
        diverges = (is_signed and not scale.domain and not fills) or (scale.type or "").lower() == "diverging"
        if diverges:
            paints = _themed(context, "negative")[faintest:][::-1] + _themed(context, "positive")[faintest:]
            reach = np.abs(filled).max(initial=0) * np.array([-1, 1])
        elif filled.min(initial=0) < 0 == filled.max(initial=0) and not (scale.domain or amount.is_date):
            paints = _themed(context, "negative")[faintest:][::-1]  # The greatest loss is the strongest.
        if fills:
            paints = [self.paint_of(fill) for fill in shades(fills, 2 * SHADES)]
        amount.outside(context, "given the colour of its nearest end")
        position = replace(ContinuousScale.of([ScaleNeeds(amount, reach, zero=False)]), reverse=False)
        codes = range(len(self.palette), len(self.palette) + len(paints))
        self.palette += paints[::-1] if scale.reverse else paints
        gap = Paint(context.color("muted"), context.color("background"), context.color("muted"))
        blank = self.code_of(gap) if len(filled) < len(amount.values) else None
        zero = None
        if diverges and not (fills or scale.domain) and (filled == 0).any():
            neutral = Paint(context.color("border"), context.color("text"), context.color("text"))
            zero = self.code_of(neutral) if uses[0].fills_cells else self.grey
        return Ramp(position.axis(AxisRoom(400, is_horizontal=False, zoom=1)), codes, blank, zero)


def _shown_labels(use: ColorUse) -> list[str]:
    assert isinstance(use.channel, Categories)
    if use.is_muted is None:
        return use.channel.labels
    return [use.channel.labels[code] for code in np.unique(use.channel.codes[~use.is_muted]).tolist()]


def _themed(context: ChartContext, name: str) -> list[Paint]:
    text = context.color("text")
    return [
        Paint(
            context.variable(f"{name}-{number}", paint.fill),
            context.variable(f"on-{name}-{number}", paint.on),
            context.variable(f"ink-{name}-{number}", paint.ink) if name == "series" else text,
        )
        for number, paint in enumerate(context.theme.light.paints[name], 1)
    ]


def _further_colors() -> Iterator[str]:
    """Hues a golden angle apart, neither too light for a white page nor too dark for a black one."""
    for index in count():
        hue = (0.02 + index * (3 - math.sqrt(5)) / 2) % 1
        channels = colorsys.hls_to_rgb(hue, (0.62, 0.42, 0.52)[index % 3], (0.5, 0.32)[index % 2])
        yield "#" + bytes(round(channel * 255) for channel in channels).hex()
