"""Chooses a projection that suits the place, and has Vega apply it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from glass.charts import engine
from glass.charts.context import Floats, Mask, Spec
from glass.charts.geo.sphere import geometries, longitude_range, with_short_edges
from glass.sources.formats.geojson import Coordinates, Feature

ProjectionName = Literal[
    "albers",
    "albersUsa",
    "azimuthalEqualArea",
    "azimuthalEquidistant",
    "conicConformal",
    "conicEqualArea",
    "conicEquidistant",
    "equalEarth",
    "equirectangular",
    "gnomonic",
    "identity",
    "mercator",
    "mollweide",
    "naturalEarth1",
    "orthographic",
    "stereographic",
    "transverseMercator",
]

_SIZE = 2000
"""The side of the square that Vega fits a map to. Each panel scales that down."""
_AZIMUTHAL = ("azimuthalEqualArea", "azimuthalEquidistant", "gnomonic", "orthographic", "stereographic")
_CONIC = ("albers", "conicConformal", "conicEqualArea", "conicEquidistant")
_WORLD_DEGREES = 200
_SPACES = str.maketrans("LZ,", "   ")
_POINT = re.compile("M([^,]+),([^m]+)m")


class GeoBounds(NamedTuple):
    west: float
    east: float
    south: float
    north: float

    @classmethod
    def around(cls, points: Coordinates, is_planar: bool) -> GeoBounds:
        xs, ys = points.T
        west, east = (xs.min(), xs.max()) if is_planar else longitude_range(xs)
        return cls(float(west), float(east), float(ys.min()), float(ys.max()))

    def holds(self, points: Coordinates) -> Mask:
        longitudes, latitudes = points.T
        is_within: Mask = (longitudes - self.west) % 360 <= self.east - self.west
        is_within &= (self.south <= latitudes) & (latitudes <= self.north)
        return is_within

    def outline(self, is_planar: bool) -> Spec:
        west, east, south, north = self
        corners = np.array([[west, south], [west, north], [east, north], [east, south], [west, south]], float)
        return {
            "type": "LineString",
            "coordinates": corners if is_planar else with_short_edges(corners, False),
        }


class ProjectedShape(NamedTuple):
    """A feature in pixels. A hole winds the other way from the ring around it."""

    rings: list[Coordinates]
    lines: list[Coordinates]


@dataclass(frozen=True, eq=False)
class Projected:
    outlines: list[ProjectedShape]
    """The outline of each feature, followed by the globe's edge if there is one."""
    dots: Coordinates
    """NaN for a dot that lies outside the projection or the window."""
    corners: Floats
    """The top left and the bottom right of all that is shown."""


def project(
    features: list[Feature],
    dots: Coordinates,
    name: ProjectionName | None,
    window: GeoBounds,
    crops: bool,
    runs_down: bool,
) -> Projected:
    """The projection is centred on the `window`, and if it `crops`, shows only that."""
    is_planar = name == "identity"
    shapes = [each for feature in features for each in geometries(feature, is_planar)]
    shapes += ({"type": "Point", "coordinates": each} for each in dots.tolist())
    projection: Spec = {"type": name, "reflectY": not runs_down} if is_planar else _centred(name, window)
    is_globe = name == "orthographic" and window.east - window.west > _WORLD_DEGREES and not crops
    shapes.append({"type": "Sphere"} if is_globe else {"type": "MultiPoint", "coordinates": []})
    frame = None
    if crops:
        projection["fit"] = window.outline(is_planar)
        if edge := _lines(_paths([projection["fit"]], projection)[0]):
            frame = _corners(edge)
            projection["clipExtent"] = frame
    *paths, globe = _paths(shapes, projection)
    outlines = [
        ProjectedShape(_lines(paths[index], closes=True), _lines(paths[index + 1]))
        for index in range(0, 2 * len(features), 2)
    ]
    if is_globe:
        outlines.append(ProjectedShape([], _lines(globe, closes=True)))
    found = map(_POINT.match, paths[2 * len(features) :])
    places = np.array([each.groups() if each else ("nan", "nan") for each in found], float).reshape(-1, 2)
    if frame is None:
        parts = [part for each in outlines for part in each.rings + each.lines]
        frame = _corners([*parts, places[~np.isnan(places[:, 0])]])
    return Projected(outlines, places, frame)


def _centred(name: ProjectionName | None, window: GeoBounds) -> Spec:
    """A projection centred on the window, with north up. The default ones are equal-area."""
    west, east, south, north = window
    is_world = east - west > _WORLD_DEGREES
    is_polar = is_world and (south > 30 or north < -30)
    name = name or ("equalEarth" if is_world and not is_polar else "azimuthalEqualArea")
    if name == "albersUsa":
        return {"type": name}
    longitude = 0 if east - west > 320 else (west + east) / 2
    latitude = 90 * np.sign(north) if is_polar else (south + north) / 2
    projection: Spec = {"type": name, "rotate": [-longitude, -latitude if name in _AZIMUTHAL else 0, 0]}
    if name in _CONIC:
        projection["parallels"] = [south + (north - south) / 6, north - (north - south) / 6]
    return projection


def _paths(shapes: list[Spec], projection: Spec) -> list[str]:
    """An SVG path for each geometry, empty if none of it is shown."""
    everything = {"signal": "pluck(data('shapes'), 'shape')"}
    fitted = {"name": "map", "fit": everything, "size": [_SIZE, _SIZE]} | projection
    geopath = {"type": "geopath", "projection": "map", "field": "shape"}
    data: list[Spec] = [
        {"name": "shapes", "values": [{"shape": each} for each in shapes]},
        {"name": "paths", "source": "shapes", "transform": [geopath]},
    ]
    return engine.transform(data, ["path"], projections=[fitted])["path"]


def _lines(path: str, closes: bool = False) -> list[Coordinates]:
    lines = (np.array(part.translate(_SPACES).split(), float).reshape(-1, 2) for part in path.split("M")[1:])
    return [np.concatenate([each, each[:1]]) if closes else each for each in lines if np.isfinite(each).all()]


def _corners(lines: list[Coordinates]) -> Floats:
    points = np.concatenate(lines)
    return np.array([points.min(axis=0), points.max(axis=0)]) if len(points) else np.zeros((2, 2))
