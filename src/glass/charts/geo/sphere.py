"""Prepares outlines for Vega, which uses spherical geometry where GeoJSON's is flat."""

from typing import Any

import numpy as np

from glass.charts.context import Floats
from glass.sources.formats.geojson import Coordinates, Feature

_LONGEST_EDGE = 2
"""In degrees. Shorter edges look the same as great circles and as straight lines."""


def geometries(feature: Feature, is_planar: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """The feature's polygons and lines as GeoJSON, with outer rings clockwise and holes anticlockwise."""

    def line(points: Coordinates) -> Coordinates:
        return points if is_planar else with_short_edges(points)

    def ring(points: Coordinates, is_outer: bool) -> Coordinates:
        points = line(points)
        is_clockwise = (_planar_area(points) if is_planar else _spherical_area(points)) < 0
        return np.ascontiguousarray(points if is_clockwise == is_outer else points[::-1])

    polygons = [[ring(each, not index) for index, each in enumerate(rings)] for rings in feature.polygons]
    return (
        {"type": "MultiPolygon", "coordinates": polygons},
        {"type": "MultiLineString", "coordinates": [line(each) for each in feature.lines]},
    )


def with_short_edges(points: Coordinates, may_wrap: bool = True) -> Coordinates:
    """Split long edges. GeoJSON's are straight in longitude and latitude, but Vega draws great circles.

    With `may_wrap`, an edge of more than 180° is taken to cross the antimeridian, and is not split.
    """
    lengths = np.abs(points[1:] - points[:-1]).max(axis=1)
    if lengths.max() <= _LONGEST_EDGE:
        return points
    pieces = np.where(may_wrap & (lengths > 180), 1, np.ceil(lengths / _LONGEST_EDGE).clip(1))
    ends = np.append(0, pieces.cumsum())
    return np.column_stack([np.interp(np.arange(ends[-1] + 1), ends, each) for each in points.T])


def added_points(line: Coordinates) -> float:
    """The most points that `with_short_edges` can add to a line."""
    return float((np.abs(line[1:] - line[:-1]).max(axis=1) // _LONGEST_EDGE).sum())


def _planar_area(ring: Coordinates) -> float:
    """Above zero if the ring runs anticlockwise, where y runs up."""
    x, y = (ring - ring[0]).T
    return float(x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 2


def _spherical_area(ring: Coordinates) -> float:
    """The area on the ring's smaller side, positive if the ring runs anticlockwise around that side.

    It sums the triangles that each edge makes with the South Pole, so a ring may cross the antimeridian or
    go round a pole.
    """
    longitudes, latitudes = np.radians(ring).T
    steps, halves = longitudes[1:] - longitudes[:-1], latitudes / 2 + np.pi / 4
    sines, cosines = np.sin(halves), np.cos(halves)
    both = sines[:-1] * sines[1:]
    area = -2 * np.arctan2(both * np.sin(steps), cosines[:-1] * cosines[1:] + both * np.cos(steps)).sum()
    return float(area - 4 * np.pi * round(area / (4 * np.pi)))


def longitude_range(longitudes: Floats) -> tuple[float, float]:
    """The shortest range that holds all the longitudes. If it crosses the antimeridian, it ends above 180."""
    ordered = np.unique(longitudes % 360)
    widest = int(np.diff(ordered, append=ordered[0] + 360).argmax())
    west = (ordered[(widest + 1) % len(ordered)] + 180) % 360 - 180
    return float(west), float(west + (ordered[widest] - west + 1e-9) % 360)
