"""Puts a chart's marks on a canvas: resolves their scales, lays out the panels, and has each mark draw."""

from dataclasses import replace

from glass.block.chart import Colored
from glass.charts.channels import Categories
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.layout import grid, legend
from glass.charts.layout.canvas import Canvas
from glass.charts.layout.grid import PositionScale
from glass.charts.layout.layer import Frame
from glass.charts.layout.panel import Panel
from glass.charts.marks.mark import STROKES, AxisNeeds, Mark
from glass.charts.scales import AxisRoom, BandScale, ColorScale, ContinuousScale, ScaleNeeds, SizeScale


class Plot:
    def __init__(self, context: ChartContext, chart: Chart, settings: object) -> None:
        self.context, self.marks = context, chart.marks
        lead = chart.marks[0]
        self.facet = lead.points.facet
        self.by_facet = [
            [part for mark in chart.marks if (part := mark.in_facet(self.facet, index))]
            for index in range(len(self.facet.labels))
        ]
        uses = [use for mark in chart.marks if (use := mark.color_use())]
        colored = settings if isinstance(settings, Colored) else Colored()
        self.colors = ColorScale(context, colored.scales.color, uses)
        self.sizes = self._sizes()
        self._known_needs: dict[tuple[Mark, bool], AxisNeeds] = {}
        self.horizontal = self._is_crowded() if chart.horizontal is None else chart.horizontal

        entries = [entry for entry in self._legend() if colored.legend or entry.is_notice]
        has_second_axis = any(mark.axis == "right" for mark in chart.marks)
        needs_legend = has_second_axis or self.facet.name or any(use.channel.name for use in uses[1:])
        xs = self._scales(0, chart.marks) if self._needs(lead, self.horizontal)[0] else []
        free_right = None if needs_legend else lead.room_for_names(context, self.colors, xs, entries)
        self.names_series = free_right is not None
        if self.names_series:
            named = lead.legend(self.colors)
            entries = [entry for entry in entries if entry not in named]
        self.canvas = Canvas(context, entries)
        self.canvas.colors, self.canvas.facet_name = self.colors, self.facet.name
        self.canvas.has_legend = self.names_series or any(not entry.is_notice for entry in entries)
        if xs:
            self._draw(*self._frames(xs, free_right or 0))
        else:
            self._draw(grid.plain_frames(self.canvas, self.facet, self._height, lead.fills_width()), [])

    def _needs(self, mark: Mark, horizontal: bool) -> AxisNeeds:
        if (mark, horizontal) not in self._known_needs:
            self._known_needs[mark, horizontal] = mark.needs(self.context, horizontal)
        return self._known_needs[mark, horizontal]

    def _height(self, width: float) -> float:
        return max(marks[0].height(self.context, width) or 0 for marks in self.by_facet if marks)

    def _sizes(self) -> SizeScale | None:
        channels = [mark.points.size for mark in self.marks if mark.points.size]
        if not channels:
            return None
        count = sum(len(each.values) for each in channels)
        return SizeScale.of(channels, 34 if count > 200 or self.facet.name else 46)

    def _is_crowded(self) -> bool:
        """Whether the names along x would have to be turned or left out to fit underneath."""
        needs = self._needs(self.marks[0], False)[0]
        if not needs or not isinstance(needs.channel, Categories) or len(needs.channel.labels) > 250:
            return False
        # A file has more room than a page, which allows for phones, but the two should show the same chart.
        length = (self.context.width - 60) / grid.column_count(self.context, len(self.facet.labels))
        return BandScale.of([needs]).axis(AxisRoom(length, True, self.context.page_zoom)).is_crowded

    def _legend(self) -> list[legend.LegendEntry]:
        entries: list[legend.LegendEntry] = []
        for mark in self.marks:
            own, named = mark.legend(self.colors), {entry.label for entry in entries}
            if any(entry.label not in named for entry in own if entry.label):
                entries += [entry for entry in own if not entry.label or entry.label not in named]
        return entries + (legend.size_entries(self.sizes, self.context.color("faint")) if self.sizes else [])

    def _scales(self, dimension: int, marks: list[Mark], axis: str | None = None) -> list[PositionScale]:
        """One for all facets, or one for each. `dimension` is 0 for x and 1 for y."""

        def needs_of(marks: list[Mark]) -> list[ScaleNeeds]:
            wanted = (mark for mark in marks if axis in (None, mark.axis))
            return [needs for mark in wanted if (needs := self._needs(mark, self.horizontal)[dimension])]

        if not (whole := needs_of(marks)):
            return []
        is_shared = whole[0].channel.scale.shared or not self.facet.name
        parts = [whole] if is_shared else [needs_of(marks) or whole for marks in self.by_facet]
        if isinstance(whole[0].channel, Categories):
            return [BandScale.of(needs, only_present=not is_shared) for needs in parts]
        return [ContinuousScale.of(needs) for needs in parts]

    def _frames(self, xs: list[PositionScale], free_right: float) -> tuple[list[Frame], list[Frame]]:
        """A frame for each facet, and one for each facet's second axis."""
        ys = self._scales(1, self.marks, "left")
        seconds = [each for each in self._scales(1, self.marks, "right") if isinstance(each, ContinuousScale)]
        xs, ys = (ys, xs) if self.horizontal else (xs, ys)
        color = self._second_color()
        self.canvas.add_axis_titles(ys[0].channel.title, seconds[0].channel.title if seconds else "", color)
        is_wide = self.horizontal or bool(seconds) or len(ys) > 1
        columns = grid.column_count(self.context, len(self.facet.labels), is_wide)
        frames, rights = grid.frames_with_axes(self.canvas, self.facet, columns, xs, ys, seconds, free_right)
        return frames, [replace(frame, y_color=color) for frame in rights]

    def _second_color(self) -> str:
        """The second axis has the colour of its series, if it has just one."""
        uses = [use for mark in self.marks if mark.axis == "right" and (use := mark.color_use())]
        codes = {code for use in uses for code in self.colors.coloring(use.channel).codes.tolist()}
        return self.colors.palette[codes.pop()].ink if len(codes) == 1 else self.context.color("muted")

    def _draw(self, frames: list[Frame], seconds: list[Frame]) -> None:
        """All marks are drawn before any is labelled, so that labels can keep clear of them."""
        placed: list[tuple[Mark, Panel]] = []
        for index, marks in enumerate(self.by_facet):
            sides = {"left": frames[index]} | ({"right": seconds[index]} if seconds else {})
            # The two axes' frames are stacked as their first marks are, so a line is above bars on either.
            z_indexes: dict[str, int] = {mark.axis: mark.z_index for mark in reversed(marks)}
            for side in sorted(sides, key=lambda side: z_indexes.get(side, 0)):
                sides[side].sizes = self.sizes
                self.canvas.frames.append(sides[side])
            for mark in sorted(marks, key=lambda mark: STROKES if mark.is_in_front else mark.z_index):
                frame = sides[mark.axis]
                panel = Panel(self.canvas, frame, self.colors, self.horizontal, not index, self.names_series)
                mark.draw(panel)
                placed.append((mark, panel))
        for mark, panel in sorted(placed, key=lambda pair: not pair[0].is_annotation):
            mark.label(panel)
