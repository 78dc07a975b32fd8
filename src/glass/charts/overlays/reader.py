"""Reads the channels of one entry of `marks`, so that they fit the scales of the chart beneath."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glass.block import Text
from glass.block.chart import Layered, MarkSettings, Scale
from glass.charts.channels import Categories, Channel, Points, Quantity, columns
from glass.charts.channels.gathering import by_column, facets, series_of
from glass.charts.channels.quantity import ISO_DATE
from glass.charts.context import ChartContext
from glass.charts.marks.mark import Mark
from glass.charts.overlays.timing import in_named_periods
from glass.charts.scales.schemes import as_hex
from glass.errors import BlockError, quoted
from glass.labels import clean
from glass.table.lookup import loose
from glass.yamltree import Scalar


def one_series(context: ChartContext, label: str, rows: int) -> Categories:
    return Categories.of(context.words.series, np.zeros(rows, np.intp), [label])


def _dwarfs_percentages(amount: Quantity, existing: Channel) -> bool:
    """A plain 50 beside percentages is 5,000%."""
    if not isinstance(existing, Quantity) or existing.unit != "%":
        return False
    return bool((np.abs(amount.values) > 10 * np.nanmax(np.abs(existing.values), initial=0.1)).any())


def _locate(axis: Channel, scalar: Scalar) -> float:
    """On an axis of years or of named periods, a day stands for the one that it is in."""
    if axis.find(scalar.text) is None and ISO_DATE.fullmatch(scalar.text):
        if isinstance(axis, Quantity) and axis.is_year:
            return float(scalar.text[:4])
        if isinstance(axis, Categories) and not np.isnan(place := in_named_periods(axis, [scalar.text])[0]):
            return float(place)
    return axis.locate(scalar)


@dataclass(frozen=True)
class OverlayReader:
    """As for all marks, `x` is the axis along the bars, even if the block has their amounts in `x`."""

    context: ChartContext
    """With the mark's own rows, if it has `data`."""
    settings: Layered
    entry: MarkSettings
    under: Mark
    """The chart's leading mark."""
    right: Channel | None
    """What the right axis shows so far."""

    @property
    def lead(self) -> Points[Any]:
        return self.under.points

    def written(self, axis: str) -> list[Scalar]:
        """The mark's own columns or values for an axis."""
        return self.entry.x if self._key(axis) == "x" else self.entry.y

    def _key(self, axis: str) -> str:
        """What the block calls an axis."""
        is_swapped = self.lead.y.scale is self.settings.scales.x
        return {"x": "y", "y": "x"}[axis] if is_swapped else axis

    def _on_axis(self, axis: str) -> Channel:
        """A channel that is on the axis already."""
        if axis == "x" or self.entry.axis == "left":
            existing: Channel = getattr(self.lead, axis)
            return existing
        if not self.right:
            problem = "only a line, bar, area or dot can start the right axis; add one with `axis: right`"
            raise BlockError(problem, self.entry.line_of("axis"))
        return self.right

    def _has(self, reference: str | None) -> bool:
        return reference is not None and loose(reference) in map(loose, self.context.table.info)

    def _is_column(self, axis: str, scalar: Scalar) -> bool:
        """Text that is both a value of the axis and a column's name means the value."""
        return self._on_axis(axis).find(scalar.text) is None and self._has(scalar.text)

    def has_column(self, axis: str) -> bool:
        return any(self._is_column(axis, each) for each in self.written(axis))

    def _references(self, axis: str) -> list[Text]:
        """The mark's own columns for an axis, or else the block's."""
        if own := self.written(axis):
            return [Text.at(each.text, each.line) for each in own]
        if not (inherited := getattr(self.settings, self._key(axis), None)):
            raise BlockError(f"this {self.entry.type} mark needs `{self._key(axis)}`", self.entry.line)
        references = inherited if isinstance(inherited, list) else [inherited]
        return [Text.at(each, self.entry.line) for each in references]

    def _only(self, axis: str) -> Text:
        if len(references := self._references(axis)) > 1:
            problem = f"this {self.entry.type} mark takes one `{self._key(axis)}`"
            raise BlockError(problem, references[0].line)
        return references[0]

    def column(self, axis: str, reference: Text) -> Channel:
        """A column read as the axis reads its own."""
        context, existing = self.context, self._on_axis(axis)
        # The chart's own column has had its warnings about the scale's keys.
        scale = replace(existing.scale, lines={}, label=None)
        if isinstance(existing, Categories):
            return columns.categories(context, reference, scale, may_rank=True).in_order_of(existing)
        if not existing.is_date:
            scale = scale if existing.is_log else replace(scale, type=None)
            amount = columns.measure(context, [reference], scale)
            style = existing.format if existing.is_year else amount.format
            return replace(amount, scale=existing.scale, format=style)
        dates = columns.channel(context, reference, scale, as_dates=True)
        if isinstance(dates, Quantity) and dates.is_date:
            return replace(dates, scale=existing.scale)
        problem = f"{quoted(existing.name)} holds dates, but {quoted(reference)} does not"
        raise BlockError(problem, reference.line)

    def place(self, axis: str, scalar: Scalar) -> Channel:
        """A value for each row if it names a column, and otherwise the one value."""
        existing = self._on_axis(axis)
        if not self._is_column(axis, scalar):
            # A stripe within one year would have no width on an axis of years.
            is_exact = self.entry.type == "band" and isinstance(existing, Quantity)
            at = existing.locate(scalar) if is_exact else _locate(existing, scalar)
            value = existing.with_values(np.array([at]))
            if isinstance(value, Quantity):
                self._warn_of_unit(value, scalar, axis)
            return value
        channel = self.column(axis, Text.at(scalar.text, scalar.line))
        if isinstance(channel, Quantity):
            return channel.positive(self.context)
        assert isinstance(existing, Categories)
        places = channel.placed_like(existing)
        if np.isnan(places).all():
            by_category = in_named_periods(existing, list(channel.keys))
            places = np.append(by_category, np.nan)[np.searchsorted(channel.places, channel.values)]
        is_lost = np.isnan(places) & ~channel.among([self.context.words.blank])
        self.context.warn_of(is_lost, f"of {quoted(channel.name)} not on the axis, so not drawn", scalar.line)
        return existing.with_values(places)

    def _warn_of_unit(self, value: Quantity, scalar: Scalar, axis: str) -> None:
        problem = f"{quoted(scalar.text)} is not in the unit of {quoted(value.name)}"
        if "%" not in scalar.text:
            if _dwarfs_percentages(value, self._on_axis(axis)):
                self.context.warn(f"{problem}; write it as {scalar.text}%", scalar.line)
        elif (
            axis == "y" and value.unit != "%" and isinstance(self.right, Quantity) and self.right.unit == "%"
        ):
            self.context.warn(f"{problem}; add `axis: right`", scalar.line)

    def one_place(self, axis: str, inherits: bool) -> Channel | None:
        if not self.written(axis) and not inherits:
            return None
        reference = self._only(axis)
        return self.place(axis, Scalar(reference.line or 0, reference))

    def series(self) -> Points[Any]:
        """For a line, bar, area or dot."""
        context, amounts, rows = self.context, self._references("y"), len(self.context.table)
        x, color = self.column("x", self._only("x")).showable(context), self.color()
        self._refuse_days_among_periods(x)
        has_numbers = isinstance(self.lead.y, Quantity) and not self.lead.y.is_date
        is_amount = has_numbers or self.entry.axis == "right"
        y = self._amounts(amounts) if is_amount else self.column("y", self._only("y"))
        points = Points(x, y, color, self.facet(rows), name=self.names(rows) if self.label_column() else None)
        if len(amounts) > 1:
            points = by_column(context, self.settings, points, amounts)
        return points.where(~np.isnan(points.x.values))

    def _refuse_days_among_periods(self, x: Channel) -> None:
        """They would become categories of their own, after all the periods."""
        axis = self.lead.x
        if not (isinstance(axis, Categories) and isinstance(x, Categories)):
            return
        if np.isnan(x.placed_like(axis)).all() and np.isfinite(in_named_periods(axis, list(x.keys))).any():
            problem = f"{quoted(x.name)} holds days, but {quoted(axis.name)} names whole periods"
            hint = "write each period as its first day, so that both are dates"
            raise BlockError(f"{problem}; {hint}", self.entry.line)

    def _amounts(self, references: list[Text]) -> Quantity:
        """An axis's first series is named by the scale's `label`. Later ones should have the same unit."""
        context, is_right = self.context, self.entry.axis == "right"
        if is_right and not self.right:
            return columns.measure(context, references, self.settings.scales.y2)
        existing = self._on_axis("y")
        assert isinstance(existing, Quantity)
        y = columns.measure(context, references, replace(existing.scale, label=None))
        if y.unit != existing.unit and (
            (y.unit and (existing.unit or y.unit == "%")) or _dwarfs_percentages(y, existing)
        ):
            hint = "draw it in a chart of its own" if is_right else "give it `axis: right`"
            problem = f"{quoted(y.name)} is not in the unit of {quoted(existing.name)}"
            context.warn(f"{problem}, whose axis it shares; {hint}", self.entry.line)
        return replace(y, scale=existing.scale)

    def ranges(self, axis: str) -> Points[Any]:
        """For a band or an error bar, whose two ends are on this axis."""
        along = "y" if axis == "x" else "x"
        start, end = (self.place(axis, each) for each in self.written(axis))
        for each in (start, end):
            if isinstance(each, Quantity):
                each.outside(self.context, "cut short at its edge")
        if isinstance(end, Quantity) and end.unit != "%" and _dwarfs_percentages(end, self._on_axis(axis)):
            problem = f"{quoted(end.name)} is not in the unit of {quoted(self._on_axis(axis).name)}"
            self.context.warn(f"{problem}; give it as percentages", self.entry.line)
        is_value = self.written(along) and not self._has(self._only(along))
        places = self.one_place(along, False) if is_value else self.column(along, self._only(along))
        assert places
        places = places.showable(self.context)
        points = Points.of(start, places, end, None) if axis == "x" else Points.of(places, start, None, end)
        if len(points) == len(self.context.table):
            points = replace(points, color=self.color(), facet=self.facet(len(points)))
        return points.where(~np.isnan(getattr(points, along).values))

    def color(self) -> Categories:
        """The mark's own `color` column, or else the block's, if that gives series and the rows have it."""
        reference, color = self.entry.color, self.lead.color
        is_series = isinstance(color, Categories) and color.name != self.lead.x.name
        if not reference and is_series:
            reference = self.settings.color
        if not reference or not self._has(reference):
            return Categories.unused(len(self.context.table))
        scale = replace(self.settings.scales.color, lines={}) if is_series else Scale()
        return series_of(self.context, self.settings, reference, scale)

    def fixed_color(self) -> str | None:
        if not (written := self.entry.color) or self._has(written):
            return None
        if not (fill := as_hex((str(written),))[0]):
            raise BlockError(f"{quoted(written)} is neither a column nor a colour", written.line)
        return fill

    def facet(self, rows: int) -> Categories:
        """Single values, and rows without the block's `facet` column, are in every facet."""
        if not self._has(self.settings.facet) or not self._is_by_row():
            return Categories.unused(rows)
        return facets(self.context, self.settings)

    def _is_by_row(self) -> bool:
        if self.entry.type not in ("rule", "band", "text"):
            return True
        has_place = self.entry.x and self.entry.y
        is_inherited = self.entry.type == "text" and not has_place and self._names_column()
        return is_inherited or self.has_column("x") or self.has_column("y")

    def _names_column(self) -> bool:
        label, places = self.entry.label, self.entry.x + self.entry.y
        return label in self.context.table.info and all(label != each.text for each in places)

    def label_column(self) -> Text | None:
        """`label` is a column only if it is spelt exactly like one, and the mark is drawn row by row."""
        return self.entry.label if self._names_column() and self._is_by_row() else None

    def names(self, rows: int) -> Categories:
        if reference := self.label_column():
            return columns.names(self.context, reference)
        return Categories.of("", np.zeros(rows, np.intp), [clean(self.entry.label or "")])

    def dodged(self, points: Points[Any]) -> Points[Any]:
        """Side by side like the chart's bars, if it has the same series."""
        dodge, color = self.lead.dodge, points.color
        if not dodge or not isinstance(color, Categories):
            return points
        places = color.placed_like(dodge)
        return points if np.isnan(places).any() else replace(points, dodge=dodge.with_values(places))

    def within_domains(self, points: Points[Any]) -> Points[Any] | None:
        """Without the rows that lie wholly outside a `domain`, of which it warns."""
        is_outside = np.zeros(len(points), bool)
        for start, end in ((points.x, points.x2 or points.x), (points.y, points.y2 or points.y)):
            if isinstance(start, Quantity):
                (low, high), ends = sorted(start.domain()), np.array([start.values, end.values])
                is_outside |= (ends.max(axis=0) < low) | (ends.min(axis=0) > high)
        if is_outside.any():
            row = np.flatnonzero(is_outside)[:1]
            place = " and ".join(each.take(row).texts()[0] for each in (points.x, points.y) if each.name)
            problem = f"the {self.entry.type} at {quoted(place)} lies outside the `domain`"
            self.context.warn(problem, self.entry.line)
        return None if is_outside.all() else points.where(~is_outside)
