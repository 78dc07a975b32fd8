"""Settles which part of the world a map shows, and checks that its coordinates are on it."""

import math
from collections.abc import Iterable

import numpy as np

from glass.block.chart import Scale
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext, Mask
from glass.charts.geo.projection import GeoBounds, Projected, project
from glass.charts.geo.settings import Settings
from glass.charts.geo.sphere import added_points
from glass.errors import BlockError, quoted
from glass.formats import NumberFormat
from glass.sources.formats.geojson import Coordinates, Feature

_MOST_DEGREES = np.array([360.01, 90.01])
_STRAY_SIZES = 3
_NO_DOTS = np.zeros((0, 2))
_USA = GeoBounds(-125, -66, 24, 50), GeoBounds(-188, -129, 51, 72), GeoBounds(-161, -154, 18, 23)
"""The 48 contiguous states, Alaska and Hawaii."""
_BESIDE_THE_USA = GeoBounds(-125, 120, 51, 90), GeoBounds(-120, -70, -90, 23), GeoBounds(-60, 140, -90, 50)
"""Canada, Latin America, and the other continents."""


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
    if not (name or crops) and _is_the_usa(points):
        needed = np.concatenate([dots, *(part for each in with_values for part in each.parts)])
        if _in_the_states(needed).all():
            name = "albersUsa"
        else:
            # That projection has no place for the territories. Those without a value would shrink the map.
            shown = np.concatenate([points[_in_the_states(points)], needed])
            window = GeoBounds.around(shown, is_planar)
            features = [
                each if _is_seen(each, window) else each._replace(polygons=[], lines=[]) for each in features
            ]
    projected = project(features, dots, name, window, crops, runs_down=scales.y.reverse)
    if not any(each.rings or each.lines for each in projected.outlines):
        cause = "the `domain` of `x` and `y`" if crops else "this `projection`"
        problem = f"no part of {quoted(settings.geo, 200)} lies within {cause}; change it, or leave it out"
        raise BlockError(problem, settings.line_of("scales" if crops else "projection"))
    return projected


def _is_the_usa(points: Coordinates) -> bool:
    has_states = all(_within(points, each).any() for each in _USA)
    return has_states and not any(_within(points, each).any() for each in _BESIDE_THE_USA)


def _in_the_states(points: Coordinates) -> Mask:
    return np.array([_within(points, each) for each in _USA]).any(axis=0).reshape(-1)


def _is_seen(feature: Feature, window: GeoBounds) -> bool:
    return any(_within(part, window).any() for part in feature.parts)


def _within(points: Coordinates, bounds: GeoBounds) -> Mask:
    longitudes, latitudes = points.T
    is_within: Mask = (longitudes - bounds.west) % 360 <= bounds.east - bounds.west
    is_within &= (bounds.south <= latitudes) & (latitudes <= bounds.north)
    return is_within


def refuse_swapped(settings: Settings, features: list[Feature], dots: Coordinates) -> None:
    """People say "latitude and longitude", which is `y` and `x`."""
    if settings.projection == "identity":
        return
    bounds = GeoBounds.around(np.concatenate([part for each in features for part in each.parts]), False)
    if not _within(dots, bounds).any() and 2 * _within(dots[:, ::-1], bounds).sum() > len(dots) > 1:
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
