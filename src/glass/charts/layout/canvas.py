"""The whole picture: its header, its frames of layers, and the words and strokes placed by the pixel."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glass.charts.channels import Readout
from glass.charts.context import ChartContext
from glass.charts.layout import legend
from glass.charts.layout.labels import LINES, RULES, Label, OccupancyGrid
from glass.charts.layout.layer import Box, Frame, Layer, Trail
from glass.charts.scales import ColorScale
from glass.charts.text import BOLD, LINE, SIZE, TITLE_SIZE, wrap
from glass.labels import clean

EDGE = 1
_ANY_ROOM = (np.inf, np.inf)


class Stroke(NamedTuple):
    """A straight line that stands for no data, such as one from a label to its mark."""

    x: float
    y: float
    x2: float
    y2: float
    color: str
    width: float = 1
    dash: Sequence[int] = ()


class Canvas:
    def __init__(self, context: ChartContext, entries: Sequence[legend.LegendEntry] = ()) -> None:
        """Starts with the header: title, subtitle and legend."""
        self.context = context
        self.width = context.width - 2 * context.margin
        self.height: float = context.height - 2 * context.margin
        self.frames: list[Frame] = []
        self.colors: ColorScale | None = None
        self.facet_name = ""
        self.has_legend = False
        """Whether the chart names its series, in a legend or beside the marks."""
        self.strokes: list[Stroke] = []
        self.labels: list[Label] = []
        self.swatches: list[tuple[str, legend.Swatch]] = []
        """Each with the series that it stands for."""
        self.readouts: list[Readout] = []
        self.trails: list[Trail] = []
        self.header: list[Label] = []
        self.top = 0.0
        self.stagger = 0.0
        """How far every other label of the horizontal axis drops on a phone."""
        self.spill = 0.0
        """How much further down the horizontal axis's labels reach on a phone."""
        self.foot = 0.0
        """The height of the horizontal axis's title."""
        self._heading(context.block.title, "text", size=TITLE_SIZE, weight=700, role="header title")
        self._heading(context.block.subtitle, "muted", size=13.5)
        if self.top:
            self.top += 8
        self._legend(entries)

    def _heading(
        self, text: str | None, color: str, size: float, weight: int = 400, role: str = "header"
    ) -> None:
        if text := clean(text or ""):
            room = (self.width - 2 * EDGE) / self.context.zoom * SIZE / size / (BOLD if weight > 400 else 1)
            lines = wrap(text, room, 8)
            y = self.top + size * 0.7
            self.header.append(Label(lines, EDGE, y, self.context.color(color), "left", role, size, weight))
            self.top += len(lines) * size * LINE / SIZE + 5

    def _legend(self, entries: Sequence[legend.LegendEntry]) -> None:
        rows = list(legend.rows(entries, (self.width - 2 * EDGE) / self.context.zoom))
        for row in rows:
            first_line = max(LINE, *(each.entry.size for each in row))
            y = self.top + 1 + first_line / 2
            for entry, x, text_x, lines in row:
                series, fill = (entry.label, "text") if entry.fill else ("", "muted")
                if entry.fill:
                    self.swatches.append((series, entry.swatch(EDGE + x, y)))
                if entry.label:
                    label = Label(
                        lines, EDGE + text_x, y, self.context.color(fill), role="header", series=series
                    )
                    self.header.append(label)
            self.top += first_line + LINE * (max(len(each.lines) for each in row) - 1) + 4
        self.top += 5 if rows else 0

    def add_axis_titles(self, left: str, right: str = "", right_color: str = "") -> None:
        """The titles of the vertical axes end the header, each above its axis."""
        room, y = (self.width - 2 * EDGE) / self.context.zoom, self.top + SIZE * 0.7
        room = room / 2 - 8 if left and right else room
        titles = [
            Label(wrap(left, room, 8), EDGE, y, self.context.color("muted"), "left", "header"),
            Label(wrap(right, room, 8), self.width - EDGE, y, right_color, "right", "header end"),
        ]
        if titles := [title for title in titles if title.lines[0]]:
            self.header += titles
            self.top += max(len(title.lines) for title in titles) * LINE + 3

    @cached_property
    def space(self) -> OccupancyGrid:
        """Use it only once the height is settled."""
        return OccupancyGrid(self.width, self.height, self.context.zoom)

    def write(
        self,
        label: Label,
        room: tuple[float, float] = _ANY_ROOM,
        box: Box | None = None,
        over: int = RULES,
        always: bool = False,
    ) -> bool:
        """Write a label unless it would cover another, leave the `box` or outgrow the `room` of its mark.

        `over` is the worst that it may cover. A label that would not fit at a phone's larger size is hidden
        there, or with `always` is not written at all.
        """
        if not any(label.lines):
            return False
        box = box or Box(0, self.top, self.width, self.height)
        fits = self.space.claim(label, box._replace(right=min(box.right, self.width)), room, over, always)
        if fits:
            self.labels.append(label if fits == 2 else label._replace(role=f"{label.role} roomy"))
        return bool(fits)

    def write_best(
        self, choices: Iterable[Label], box: Box, over: int = LINES, always: bool = False
    ) -> Label | None:
        """Write the choice that overlaps least, and nothing worse than `over`. A choice that also fits
        on a phone is preferred.
        """
        labels = list(choices)
        for must_show in dict.fromkeys((True, always)):
            for worst in range(over + 1):
                for label in labels:
                    if self.write(label, box=box, over=worst, always=must_show):
                        return label
        return None

    def add_caption(self) -> None:
        if caption := clean(self.context.block.caption or ""):
            lines = wrap(caption, self.width - 2 * EDGE, 20)
            self.labels.append(Label(lines, EDGE, self.height + LINE, self.context.color("muted")))
            self.height += LINE * len(lines) + 10

    def all_frames(self) -> list[Frame]:
        """The marks' frames, and above them one with the strokes, the legend and the words."""
        top = Frame(Box(0, 0, self.width, self.height))
        if self.strokes:
            x, y, x2, y2, colors, widths, dashes = map(list, zip(*self.strokes, strict=True))
            ends = dict(zip(("x", "y", "x2", "y2"), np.round([x, y, x2, y2], 2), strict=True))
            style = {"stroke": colors, "strokeWidth": widths, "strokeDash": dashes}
            top.layers.append(Layer("rule", ends | style))
        if self.swatches:
            series, swatches = zip(*self.swatches, strict=True)
            fields = {name: [each[name] for each in swatches] for name in swatches[0]}
            top.layers.append(Layer("point", fields, series=series, role="legend-symbol"))
        if labels := self.labels + self.header:
            top.layers.append(self.text_layer(labels))
        return [*self.frames, top]

    def text_layer(self, labels: list[Label]) -> Layer:
        fonts = self.context.theme.fonts
        fields = {
            "text": [each.lines if len(each.lines) > 1 else each.lines[0] for each in labels],
            "x": [round(each.x, 1) for each in labels],
            "y": [round(each.y, 1) for each in labels],
            "fill": [each.fill for each in labels],
            "align": [each.align for each in labels],
            "font": [fonts["chart_title" if "title" in each.role else "chart"] for each in labels],
            "fontSize": [each.size for each in labels],
            "fontWeight": [each.weight for each in labels],
            "lineHeight": [round(each.size * LINE / SIZE, 1) for each in labels],
            "angle": [each.angle for each in labels],
            "baseline": "middle",
        }
        classes, series = [each.role for each in labels], [each.series for each in labels]
        return Layer("text", fields, classes=classes, series=series, role="labels")
