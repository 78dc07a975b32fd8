"""What every mark has and does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from glass.block import Text
from glass.charts.channels import Categories, Channel, Points, Readout, series
from glass.charts.channels.runs import split_runs
from glass.charts.context import ChartContext, Floats, Mask, RowIndices
from glass.charts.layout import Label, Layer, LegendEntry, Panel, PositionScale
from glass.charts.layout.layer import Trail
from glass.charts.layout.legend import ramp_entries, series_entries
from glass.charts.scales import Coloring, ColorScale, ColorUse, ScaleNeeds
from glass.charts.scales.color import SHAPES

AxisNeeds = tuple[ScaleNeeds | None, ScaleNeeds | None]

# The order of layers, from the back to the front.
BACKDROP, FILLS, STROKES, SYMBOLS, ANNOTATIONS = range(5)


@dataclass(frozen=True, kw_only=True, eq=False)
class Mark(ABC):
    """`points`, and every field that is an array, have a value for each of the mark's rows."""

    z_index: ClassVar[int] = FILLS
    symbol: ClassVar[str] = "square"
    """How the legend shows a series."""
    is_annotation: ClassVar[bool] = False
    """Whether it comments on other marks. Its labels are placed first, and `highlight` leaves it alone."""

    points: Points[Any]
    readout: Readout | None = None
    keys: RowIndices | None = None
    """For each row, its index in the read-out, or -1. If None, the rows match one to one."""
    labels: bool | Text = False
    """Whether to write the values, or with a column the points' names."""
    axis: Literal["left", "right"] = "left"
    color: str | None = None
    """One colour for all rows, in place of the colour scale's: hex digits, or a theme's such as `text`."""
    title: str = ""
    """What the legend calls it, where the names of its series do not."""
    dash: tuple[int, ...] = ()
    """For a line that has the same colours as another."""
    is_in_front: bool = False
    """For a backdrop that a stack of areas would hide."""
    is_muted: Mask | None = None
    """The rows that `highlight` leaves grey."""

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        """What it asks of the x and the y scale. If the leading mark asks nothing, the chart has no axes."""
        return None, None

    def height(self, context: ChartContext, width: float) -> float | None:
        """For a leading mark without axes: how high it wants a panel of this width to be."""
        return None

    def fills_width(self) -> bool:
        """For a leading mark without axes: whether its facets need a row each."""
        return False

    @abstractmethod
    def draw(self, panel: Panel) -> None:
        """Add layers to the panel, and tell `panel.canvas.space` what labels should keep clear of."""

    def label(self, panel: Panel) -> None:  # noqa: B027
        """Write on `panel.canvas`, once all marks are drawn."""

    def color_use(self) -> ColorUse | None:
        return None if self.color else ColorUse(self.points.color, self.is_muted)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        entries = self._series_legend(colors)
        if not self.title:
            return entries
        shape = SHAPES[0] if self.symbol == "point" else self.symbol
        return [
            *entries,
            LegendEntry(self.title, colors.paint_of(self.color or "muted").fill, shape, self.dash),
        ]

    def _series_legend(self, colors: ColorScale) -> list[LegendEntry]:
        color, x = self.points.color, self.points.x
        if self.color or not color.name:
            return []
        if not isinstance(color, Categories):
            return ramp_entries(colors, self.legend_opacity(colors.context))
        is_on_axis = isinstance(x, Categories) and color.labels == x.labels and (color.codes == x.codes).all()
        if is_on_axis or (color.name == x.name and (isinstance(x, Categories) or self.points.step)):
            return []
        return series_entries(colors, color, self.symbol, self.legend_opacity(colors.context))

    def legend_opacity(self, context: ChartContext) -> float:
        return 1

    def room_for_names(
        self, context: ChartContext, colors: ColorScale, xs: list[PositionScale], entries: list[LegendEntry]
    ) -> float | None:
        """If it can name its series itself, in place of a legend: the pixels that it needs on the right."""
        return None

    def with_dots(self) -> list[Mark] | None:
        """What `marks: [dot]` makes of it."""
        return None

    def bases(self) -> Floats:
        """Where a stack raises each point from."""
        return np.zeros(len(self.points))

    def with_labels_beyond(self, ranges: Points[Any]) -> Self:
        """With its labels kept beyond these error bars."""
        return self

    def identities(self) -> Iterator[tuple[str, ...]]:
        """What ties each point to the points of other marks."""
        return self.points.identities()

    def beyond(self, ranges: Points[Any], ends: Floats, are_up: Mask) -> Floats:
        """Each point's end, or the far end of its error bar."""
        assert ranges.y2
        spans = dict(
            zip(ranges.identities(), zip(ranges.y.values, ranges.y2.values, strict=True), strict=True)
        )
        pairs = zip(self.identities(), ends, are_up, strict=True)
        return np.array(
            [(max if is_up else min)([end, *spans.get(place, [])]) for place, end, is_up in pairs]
        )

    def trend_points(self) -> Points[Any] | None:
        """What `marks: [trend]` is fitted to."""
        return None

    def highlight_channels(self) -> list[Channel | None]:
        """Where `highlight` looks for its names."""
        return [self.points.color, self.points.name, self.points.x, self.points.y]

    @property
    def is_colored(self) -> Mask:
        """The rows that keep their colour, which without `highlight` is all of them."""
        return np.ones(len(self.points), bool) if self.is_muted is None else ~self.is_muted

    def muted(self, is_muted: Mask) -> Self:
        """With these rows in grey. Grey lines and dots are drawn first, behind the coloured ones."""
        mark = replace(self, is_muted=is_muted)
        return mark.take(np.argsort(~is_muted, kind="stable")) if self.z_index in (STROKES, SYMBOLS) else mark

    def take(self, rows: RowIndices) -> Self:
        arrays = vars(self) | {"keys": self.row_keys()}
        taken: dict[str, Any] = {
            name: each[rows] for name, each in arrays.items() if isinstance(each, np.ndarray)
        }
        return replace(self, points=self.points.take(rows), **taken)

    def in_facet(self, facets: Categories, index: int) -> Self | None:
        """The part that one panel shows. A mark without a facet is in all of them."""
        if not self.points.facet.name:
            return self
        rows = np.flatnonzero(self.points.facet.placed_like(facets) == index)
        return self.take(rows) if len(rows) else None

    def row_keys(self) -> RowIndices:
        return np.arange(len(self.points)) if self.keys is None else self.keys

    def coloring(self, panel: Panel) -> Coloring:
        if not self.color:
            return panel.colors.coloring(self.points.color, self.is_muted)
        codes = np.full(len(self.points), panel.colors.code_of(panel.colors.paint_of(self.color)))
        return Coloring(Categories.unused(len(codes)), panel.colors.palette, codes, np.zeros_like(codes))

    def layer(self, mark: str, stack: str = "", /, **fields: Any) -> Layer:
        """A layer with an element for each row, which keeps its key to the read-out."""
        return Layer(mark, fields, self.readout, self.row_keys(), stack=stack, dodge=self.points.dodge)

    def add_trails(self, panel: Panel, xs: Floats, ys: Floats, is_round: bool = False) -> None:
        """For rows that are joined into lines, given their pixels: a trail for each series."""
        if not (self.readout and panel.context.in_page):
            return
        keys, coloring, names = self.row_keys(), self.coloring(panel), self.points.color.texts()
        along = "" if is_round else "y" if panel.horizontal else "x"
        described = np.flatnonzero(keys >= 0)
        for rows in (described[run] for run in split_runs(series.lines_of(self.points)[described])):
            first = rows[0]
            fill = coloring.paint(first).fill if (coloring.codes[rows] == coloring.codes[first]).all() else ""
            trail = Trail(self.readout, keys[rows], xs[rows], ys[rows], along, panel.box, names[first], fill)
            panel.canvas.trails.append(trail)

    def label_inside(
        self, panel: Panel, texts: list[str], xs: Floats, ys: Floats, widths: ArrayLike, heights: ArrayLike
    ) -> None:
        """Writes each row's text at its pixel, if it fits in a mark of that size."""
        coloring = self.coloring(panel)
        for row, (x, y, width, height) in enumerate(np.broadcast(xs, ys, widths, heights)):
            label = Label([texts[row]], float(x), float(y), coloring.paint(row).on, "center")
            panel.canvas.write(label, (width, height))

    def label_texts(self, amount: Channel) -> list[str]:
        """The points' names if the block asks for those, and otherwise the amounts."""
        name = self.points.name
        return name.texts() if name and isinstance(self.labels, Text) else amount.short_texts()


def both_ends(first: Channel, second: Channel | None) -> Floats:
    return first.values if second is None else np.concatenate([first.values, second.values])


def range_readout(points: Points[Any]) -> Readout:
    """For points that run to `x2` or to `y2`."""
    along, ends = (points.y, [points.x, points.x2]) if points.x2 else (points.x, [points.y, points.y2])
    return Readout([points.facet, points.color, along], [end for end in ends if end])
