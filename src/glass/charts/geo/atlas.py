"""A projected map at the size of a panel, with no more points than its pixels can show."""

from dataclasses import dataclass, field

import numpy as np

from glass.charts.context import Floats, Mask, RowIndices
from glass.charts.geo.projection import Projected, ProjectedShape
from glass.charts.layout.layer import Box
from glass.sources.formats.geojson import Coordinates

TOLERANCE = 0.35
"""How far simplifying may move an outline, in pixels. The borders drawn cover the gaps it leaves."""
_LONGEST_SEGMENT = 500
"""Every 500th point is kept. Otherwise simplifying a spiral would take a round for each of its bends."""
_TALLEST = 0.9
"""A map's greatest height, as a share of its width, unless the block gives one."""


@dataclass(frozen=True, eq=False)
class Atlas:
    projected: Projected
    margin: float = 4
    _simplified: dict[float, list[ProjectedShape]] = field(default_factory=dict)
    """The simplified outlines for each scale, so that facets of one size share them."""

    def height(self, width: float) -> float:
        map_width, map_height = self._size
        room = width - 2 * self.margin
        return max(float(min(map_height / map_width, _TALLEST)) * room + 2 * self.margin, 60)

    def pixels(self, points: Coordinates, box: Box) -> Coordinates:
        """Where projected points lie when the map is in the middle of the box."""
        middle = np.array([box.left + box.right, box.top + box.bottom]) / 2
        pixels: Coordinates = (points - self.projected.corners.mean(axis=0)) * self._scale(box) + middle
        return pixels

    def outlines(self, box: Box) -> list[ProjectedShape]:
        """Each feature's outline, in the box's pixels."""
        scale = self._scale(box)
        if scale not in self._simplified:
            self._simplified[scale] = _simplified(self.projected.outlines, TOLERANCE / scale)
        shift = self.pixels(np.zeros(2), box)
        return [
            ProjectedShape(*([part * scale + shift for part in parts] for parts in outline))
            for outline in self._simplified[scale]
        ]

    @property
    def _size(self) -> Floats:
        return np.diff(self.projected.corners, axis=0)[0].clip(1e-6)  # type: ignore[no-any-return]

    def _scale(self, box: Box) -> float:
        room = (np.array([box.width, box.height]).round() - 2 * self.margin).clip(1)
        return float((room / self._size).min())


def _simplified(outlines: list[ProjectedShape], tolerance: float) -> list[ProjectedShape]:
    """Drop the rings that are too small to see, but leave each feature at least one."""
    parts = [part for outline in outlines for part in outline.rings + outline.lines]
    if not parts:
        return outlines
    points, ends = np.concatenate(parts), np.cumsum([len(part) for part in parts])
    is_kept = _douglas_peucker(points, ends - 1, tolerance)
    thinned = iter(np.split(points[is_kept], is_kept.cumsum()[ends[:-1] - 1]))
    simplified = []
    for outline in outlines:
        rings, lines = ([next(thinned) for _ in each] for each in outline)
        visible = [ring for ring in rings if len(ring) > 3] or sorted(rings, key=len)[-1:]
        simplified.append(ProjectedShape(visible, lines))
    return simplified


def _douglas_peucker(points: Coordinates, lasts: RowIndices, tolerance: float) -> Mask:
    """Which points to keep. `lasts` has each line's last point. A round splits all segments at once."""
    is_kept = np.zeros(len(points), bool)
    is_kept[0] = is_kept[lasts] = is_kept[lasts[:-1] + 1] = True
    is_kept[::_LONGEST_SEGMENT] = True
    # As complex numbers, so that projecting a point on a segment is one product.
    places = points[:, 0] + 1j * points[:, 1]
    undecided = np.flatnonzero(~is_kept)
    while len(undecided):
        kept = np.flatnonzero(is_kept)
        after = np.searchsorted(kept, undecided)
        start = places[kept[after - 1]]
        chord, offset = places[kept[after]] - start, places[undecided] - start
        along = (offset * chord.conj()).real / (np.abs(chord) ** 2).clip(1e-30)
        distances = np.abs(offset - along.clip(0, 1) * chord)
        is_first = np.diff(after, prepend=-1) > 0
        segment = is_first.cumsum() - 1
        greatest = np.maximum.reduceat(distances, np.flatnonzero(is_first))[segment]
        is_farthest = (distances == greatest) & (greatest > tolerance)
        is_kept[undecided[is_farthest]] = True
        undecided = undecided[(greatest > tolerance) & ~is_farthest]
    return is_kept


def path_of(parts: list[Coordinates], closes: bool) -> str:
    def subpath(points: Coordinates) -> str:
        pairs = (points[:-1] if closes else points).round(1).tolist()
        return "M" + "L".join([f"{x:g},{y:g}" for x, y in pairs]) + ("Z" if closes else "")

    return "".join(map(subpath, parts))


def widest_room(rings: list[Coordinates], height: float) -> tuple[float, float, float]:
    """Where a label fits within rings: the x and y of its middle, and the width it may have.

    The centroid will not do, since that of a crescent or a ring lies outside it.
    """
    starts, ends = (np.concatenate([ring[part] for ring in rings]) for part in (slice(-1), slice(1, None)))

    def spans(y: float) -> Floats:
        crosses = (starts[:, 1] <= y) != (ends[:, 1] <= y)
        (x1, y1), (x2, y2) = starts[crosses].T, ends[crosses].T
        spans: Floats = np.sort(x1 + (y - y1) / (y2 - y1) * (x2 - x1)).reshape(-1, 2)
        return spans

    largest = max(rings, key=lambda ring: np.ptp(ring, axis=0).prod())[:, 1]
    best, room = 0.0, (0.0, 0.0, 0.0)
    for share in np.linspace(0.2, 0.8, 7).tolist():
        y = float(largest.min() + share * np.ptp(largest))
        common = spans(y)
        for other in (spans(y - height / 2), spans(y + height / 2)):
            lefts, rights = np.maximum(common[:, :1], other[:, 0]), np.minimum(common[:, 1:], other[:, 1])
            common = np.column_stack([lefts[lefts < rights], rights[lefts < rights]])
        for left, right in common.tolist():
            if (score := (right - left) * (1 - abs(share - 0.5))) > best:
                best, room = score, ((left + right) / 2, y, right - left)
    return room
