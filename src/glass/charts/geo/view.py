"""Settles which part of the world a map shows, and checks that its coordinates are on it."""

import math
from collections.abc import Iterable

import numpy as np

from glass.block.chart import Scale
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext, Mask
from glass.charts.geo import usa
from glass.charts.geo.projection import GeoBounds, Projected, project
from glass.charts.geo.settings import Settings
from glass.charts.geo.sphere import added_points
from glass.errors import BlockError, quoted
from glass.formats import NumberFormat
from glass.sources.formats.geojson import Coordinates, Feature

_MOST_DEGREES = np.array([360.01, 90.01])
_STRAY_SIZES = 3
_NO_DOTS = np.zeros((0, 2))


def view(
    context: ChartContext,
    settings: Settings,
    features: list[Feature],
    dots: Coordinates = _NO_DOTS,
    with_values: Iterable[Feature] = (),
) -> Projected:
    """All the features and dots, or what lies within the domains of the x and y scales."""
    scales, is_planar = settings.scales, settings.projection == "identity"
    parts = [part for feature in features for part in feature.parts]
    points = np.concatenate(parts)
    if not is_planar and (np.abs(points) > _MOST_DEGREES).any():
        x, y = points[(np.abs(points) > _MOST_DEGREES).any(axis=1)][0]
        problem = (
            f"{quoted(settings.geo, 200)} has the point [{x:.8g}, {y:.8g}], which is no [longitude, latitude]"
        )
        hint = "export it in WGS 84, or draw it as it is with `projection: identity`"
        hint += ", adding `scales: {y: {reverse: true}}` if its points are pixels"
        raise BlockError(f"{problem}; {hint}", settings.geo.line)
    if not is_planar:
        what = f"the long edges in {quoted(settings.geo, 200)} would take {{}} points to bend"
        context.limits.enforce("map_points", sum(map(added_points, parts)), what, settings.geo.line)
    whole = GeoBounds.around(np.concatenate([points, dots]), is_planar)
    window = GeoBounds(
        *_bounds(context, scales.x, "longitude", whole[:2], math.inf if is_planar else 360),
        *_bounds(context, scales.y, "latitude", whole[2:], math.inf if is_planar else 90),
    )
    crops = settings.crops()
    name = settings.projection
    if not (name or crops) and usa.is_shown_by(points):
        needed = np.concatenate([dots, *(part for each in with_values for part in each.parts)])
        if usa.are_in_the_states(needed).all():
            name = "albersUsa"
        else:
            # That projection has no place for the territories. Those without a value would shrink the map.
            shown = np.concatenate([points[usa.are_in_the_states(points)], needed])
            window = GeoBounds.around(shown, is_planar)
            features = [_unless_outside(each, window) for each in features]
    projected = project(features, dots, name, window, crops, runs_down=scales.y.reverse)
    if not any(each.rings or each.lines for each in projected.outlines):
        cause = "the `domain` of `x` and `y`" if crops else "this `projection`"
        problem = f"no part of {quoted(settings.geo, 200)} lies within {cause}; change it, or leave it out"
        raise BlockError(problem, settings.line_of("scales" if crops else "projection"))
    return projected


def _unless_outside(feature: Feature, window: GeoBounds) -> Feature:
    """Without its shape if none of it is in the window, since rows know features by their position."""
    is_seen = any(window.holds(part).any() for part in feature.parts)
    return feature if is_seen else feature._replace(polygons=[], lines=[])


def refuse_swapped(settings: Settings, features: list[Feature], dots: Coordinates) -> None:
    """People say "latitude and longitude", which is `y` and `x`."""
    if settings.projection == "identity":
        return
    bounds = GeoBounds.around(np.concatenate([part for each in features for part in each.parts]), False)
    if not bounds.holds(dots).any() and 2 * bounds.holds(dots[:, ::-1]).sum() > len(dots) > 1:
        hint = "`x` takes the longitudes and `y` the latitudes, so swap them"
        raise BlockError(f"no dot lies on the map; {hint}", settings.line_of("x"))


def are_strays(features: list[Feature], dots: Coordinates, is_planar: bool) -> Mask:
    """The few dots, such as a missing place saved as 0, 0, that would shrink the map to a speck."""
    points = np.concatenate([part for feature in features for part in feature.parts])
    west, east, south, north = GeoBounds.around(points, is_planar)
    offsets = dots - [(west + east) / 2, (south + north) / 2]
    if not is_planar:
        offsets[:, 0] = (offsets[:, 0] + 180) % 360 - 180
    is_far: Mask = np.abs(offsets).max(axis=1) > _STRAY_SIZES * max(east - west, north - south)
    return is_far & (4 * is_far.sum() <= len(dots))


def check_degrees(context: ChartContext, settings: Settings, x: Quantity, y: Quantity) -> None:
    if settings.projection == "identity":
        return
    for key, channel, most, what in (("y", y, 90, "latitude"), ("x", x, 360, "longitude")):
        if len(rows := np.flatnonzero(np.abs(channel.values) > most)):
            cell = f"{channel.take(rows[:1]).texts()[0]} in {context.table.place(int(rows[0]))}"
            hint = "`x` takes the longitudes and `y` the latitudes, in degrees"
            raise BlockError(
                f"{quoted(channel.name)} has {cell}, which is no {what}; {hint}", settings.line_of(key)
            )


def _bounds(
    context: ChartContext, scale: Scale, name: str, whole: tuple[float, ...], most: float
) -> list[float]:
    given = Quantity(name, np.zeros(0), scale, NumberFormat(context.locale)).domain()
    first, last = (own if math.isfinite(own) else end for own, end in zip(given, whole, strict=True))
    if scale.domain and max(map(abs, filter(math.isfinite, given)), default=0) > most:
        raise BlockError(f"a {name} lies between -{most} and {most}", scale.line_of("domain"))
    # A range of longitudes runs east, across the antimeridian if need be.
    return [first, last + 360] if most == 360 and last < first else sorted([first, last])
