"""Knows a map of the United States, which has a projection of its own."""

from glass.charts.context import Mask
from glass.charts.geo.projection import GeoBounds
from glass.sources.formats.geojson import Coordinates

_CONTIGUOUS = GeoBounds(-125, -66, 24, 50)
_ALASKA = GeoBounds(-188, -129, 51, 72)
_HAWAII = GeoBounds(-161, -154, 18, 23)
_ABROAD = GeoBounds(-125, 120, 51, 90), GeoBounds(-120, -70, -90, 23), GeoBounds(-60, 140, -90, 50)
"""Canada, Latin America, and the other continents."""


def is_shown_by(points: Coordinates) -> bool:
    has_states = all(each.holds(points).any() for each in (_CONTIGUOUS, _ALASKA, _HAWAII))
    return has_states and not any(each.holds(points).any() for each in _ABROAD)


def are_in_the_states(points: Coordinates) -> Mask:
    return _CONTIGUOUS.holds(points) | _ALASKA.holds(points) | _HAWAII.holds(points)
