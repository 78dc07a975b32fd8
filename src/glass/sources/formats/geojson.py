"""The outlines in a GeoJSON or TopoJSON document."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glass.errors import BlockError
from glass.limits import Limits
from glass.table.cell_texts import number_text

Coordinates = NDArray[np.float64]
"""A row for each point: its longitude and latitude, or its x and y."""

_GEOMETRIES = ("Point", "LineString", "Polygon", "MultiPoint", "MultiLineString", "MultiPolygon")
_MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError, RecursionError)


class Feature(NamedTuple):
    properties: dict[str, str]
    """The properties that are text or numbers, and the feature's own `id`."""
    polygons: list[list[Coordinates]]
    """Each is its outer ring and then its holes, closed, in either winding order."""
    lines: list[Coordinates]

    @property
    def parts(self) -> list[Coordinates]:
        return [ring for rings in self.polygons for ring in rings] + self.lines


def read_objects(document: object, source: str, limits: Limits) -> dict[str, list[Feature]]:
    """The features of each of TopoJSON's named objects. GeoJSON is one object, without a name."""
    count = 0

    def counted(line: Coordinates) -> Coordinates:
        """Counts each line as it is made, since a small TopoJSON file can use a long arc many times."""
        nonlocal count
        count += len(line)
        if count > limits.map_points:
            what = f"the outlines in {source} have too many points (a simplified copy has fewer)"
            raise limits.refusal("map_points", what)
        return line

    if isinstance(document, dict) and document.get("type") == "Topology":
        try:
            joined = _arc_reader(document, counted)
            named = list(document["objects"].items())
        except _MALFORMED:
            raise BlockError(f"the `arcs` or `objects` of {source} are not TopoJSON's") from None
        objects = {name: _features(_members(each, source), "arcs", joined, source) for name, each in named}
    else:
        members = _members(document, source)
        objects = {"": _features(members, "coordinates", lambda each: counted(_points(each)), source)}
    if not any(objects.values()):
        hint = "for dots, give their longitudes and latitudes as the `x` and `y` of the block's rows"
        raise BlockError(f"{source} has no polygons or lines; {hint}")
    return {name: features for name, features in objects.items() if features}


def _members(document: object, source: str) -> list[Any]:
    is_json = document is not None
    if isinstance(document, dict):
        kind = document.get("type")
        if kind == "Feature" or kind in _GEOMETRIES:
            return [document]
        document = document.get("geometries" if kind == "GeometryCollection" else "features")
    if not isinstance(document, list):
        cause = "it has no `features`" if is_json else "it does not start with `{`"
        raise BlockError(f"{source} is not GeoJSON or TopoJSON, since {cause}; export it as one of those")
    return document


def _features(members: list[Any], key: str, read: Callable[[Any], Coordinates], source: str) -> list[Feature]:
    """The features with an outline. `read` makes a line of what a geometry has under `key`."""
    features = []
    for number, member in enumerate(members, 1):
        try:
            feature = Feature(_properties(member), [], [])
            for kind, part in _single_geometries(member.get("geometry", member), key):
                if kind == "LineString" and len(line := read(part)) > 1:
                    feature.lines.append(line)
                elif kind == "Polygon" and (rings := _closed([read(ring) for ring in part if ring])):
                    feature.polygons.append(rings)
        except _MALFORMED:
            wanted = (
                "arcs that the file has" if key == "arcs" else "coordinates that are all pairs of numbers"
            )
            problem = f"feature {number} of {source} needs a geometry with a `type` such as 'Polygon'"
            raise BlockError(f"{problem}, and {wanted}") from None
        if feature.parts:
            features.append(feature)
    return features


def _properties(member: dict[str, Any]) -> dict[str, str]:
    given = {"id": member.get("id")} | (member.get("properties") or {})
    return {
        name: value if isinstance(value, str) else number_text(float(value))
        for name, value in given.items()
        if isinstance(value, str | int | float) and not isinstance(value, bool)
    }


def _single_geometries(geometry: dict[str, Any] | None, key: str) -> Iterator[tuple[str, Any]]:
    # A feature without a place has a null geometry, or in TopoJSON a null type.
    if geometry is None or (kind := geometry["type"]) in (None, "Point", "MultiPoint"):
        return
    if kind == "GeometryCollection":
        for each in geometry["geometries"]:
            yield from _single_geometries(each, key)
    elif kind in _GEOMETRIES:
        parts = geometry[key] if kind.startswith("Multi") else [geometry[key]]
        yield from ((kind.removeprefix("Multi"), part) for part in parts if part)
    else:
        raise ValueError(kind)


def _points(positions: list[list[float]]) -> Coordinates:
    """The positions without their altitudes, which only some may have."""
    points = np.array([each[:2] for each in positions], float)
    if points.shape[1:] != (2,) or not (np.abs(points) < 1e15).all():
        raise ValueError("not positions")
    return points


def _closed(rings: list[Coordinates]) -> list[Coordinates]:
    """The rings, closed. One that encloses nothing is dropped, and an outer one takes its holes along."""
    rings = [ring if (ring[0] == ring[-1]).all() else np.vstack([ring, ring[0]]) for ring in rings]
    return [ring for ring in rings if len(ring) > 3] if rings and len(rings[0]) > 3 else []


def _arc_reader(
    topology: dict[str, Any], counted: Callable[[Coordinates], Coordinates]
) -> Callable[[list[int]], Coordinates]:
    """Gives the line that a list of arc numbers stands for. `~n` is arc `n` backwards."""
    arcs = [_points(arc) for arc in topology["arcs"]]
    if transform := topology.get("transform"):
        scale, shift = _points([transform["scale"], transform["translate"]])
        arcs = [arc.cumsum(axis=0) * scale + shift for arc in arcs]

    def joined(numbers: list[int]) -> Coordinates:
        first, *rest = (counted(arcs[number] if number >= 0 else arcs[~number][::-1]) for number in numbers)
        return np.concatenate([first, *(arc[1:] for arc in rest)])

    return joined
