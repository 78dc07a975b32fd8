"""Marks that comment on others: rules, stripes, and words at a point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glass.charts.channels import Categories, Channel
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Box, Label, Layer, Panel, Stroke
from glass.charts.layout.labels import DOTS, LINES, NOTHING, RULES
from glass.charts.marks.dot import around
from glass.charts.marks.mark import ANNOTATIONS, BACKDROP, AxisNeeds, Mark, both_ends
from glass.charts.scales import Axis, ScaleNeeds
from glass.charts.text import LINE, balanced, longest_word, wrap
from glass.errors import quoted


@dataclass(frozen=True, kw_only=True, eq=False)
class _Annotation(Mark):
    """The points' names are its labels. Without a place along one axis, it spans the panel that way."""

    is_annotation = True

    line: int
    """Where the block asks for it."""
    written: NDArray[np.str_] | None = None
    """The tooltips, for places that were moved to suit the bars."""

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points = self.points
        x, y = (
            ScaleNeeds(start, both_ends(start, end)) if start.name else None
            for start, end in ((points.x, points.x2), (points.y, points.y2))
        )
        return x, y

    def texts(self) -> list[str]:
        return self.points.name.texts() if self.points.name else [""] * len(self.points)

    def tips(self) -> list[str]:
        if self.written is not None:
            return [str(tip) for tip in self.written]
        points = self.points
        ends = [each.texts() for each in (points.x, points.x2, points.y, points.y2) if each and each.name]
        places = [" – ".join(texts) for texts in zip(*ends, strict=True)]
        return [
            f"{text}: {place}" if text else place for text, place in zip(self.texts(), places, strict=True)
        ]

    def boxes(self, panel: Panel) -> Iterator[Box]:
        """What each row covers on the screen."""
        (x, x2), (y, y2) = self.ends(panel, "x"), self.ends(panel, "y")
        corners = np.array([panel.on_screen(x, y), panel.on_screen(x2, y2)])
        for near, far in zip(corners.min(axis=0).T.tolist(), corners.max(axis=0).T.tolist(), strict=True):
            yield Box(*near, *far)

    def ends(self, panel: Panel, name: str) -> tuple[Floats, Floats]:
        axis, start, end = self.along(panel, name)
        if not start.name:
            return np.full(len(self.points), axis.range[0]), np.full(len(self.points), axis.range[1])
        return axis.pixels(start), axis.pixels(end or start)

    def along(self, panel: Panel, name: str) -> tuple[Axis, Channel, Channel | None]:
        points = self.points
        return (panel.x, points.x, points.x2) if name == "x" else (panel.y, points.y, points.y2)

    def position_fields(self, panel: Panel) -> dict[str, Any]:
        """The fields that position it."""
        points = self.points
        x = (points.x, points.x2) if points.x.name else panel.x.range
        y = (points.y, points.y2) if points.y.name else panel.y.range
        return dict(zip(("x", "x2", "y", "y2"), (*x, *y), strict=True))

    def write(self, panel: Panel, text: str, choices: list[Label]) -> None:
        if not panel.canvas.write_best(choices, panel.box.for_labels(), RULES, always=True):
            problem = f"there is no room for the label {quoted(text)}"
            panel.context.warn(f"{problem}; its tooltip has it", self.line)

    def labelled(self, panel: Panel) -> Iterator[tuple[str, list[str], Box]]:
        """Each label with its lines and its row's box. A row in all facets is labelled in the first."""
        room = panel.box.width / panel.context.zoom
        if panel.is_first or self.points.facet.name:
            for text, box in zip(self.texts(), self.boxes(panel), strict=True):
                if text:
                    yield text, balanced(text, min(max(0.45 * room, longest_word(text)), room), 4), box


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule(_Annotation):
    z_index = ANNOTATIONS

    def draw(self, panel: Panel) -> None:
        style = {"color": self.coloring(panel), "strokeWidth": 1.25, "strokeDash": (5, 4)}
        panel.add(Layer("rule", self.position_fields(panel) | style, tips=self.tips()))
        for box in self.boxes(panel):
            panel.canvas.space.add_path(np.array(box[::2]), np.array(box[1::2]), np.ones(1, bool), RULES)

    def label(self, panel: Panel) -> None:
        color, zoom = panel.context.color("text"), panel.context.zoom
        for text, lines, box in self.labelled(panel):
            narrow = wrap(text, max(longest_word(text), 80), 4)
            spots = [(each, spot) for each in (lines, narrow) for spot in _beside(box, len(each), zoom)]
            choices = [Label(each, x, y, color, align, "halo") for each, (x, y, align) in spots]
            if not panel.canvas.write_best(choices, panel.box.for_labels(), DOTS, always=True):
                self._write_further_off(panel, text, choices, box)

    def _write_further_off(self, panel: Panel, text: str, beside: list[Label], rule: Box) -> None:
        """Among close rules, a label needs a stroke back to its own."""
        steps = (-20, 20, -40, 40) if rule.top == rule.bottom else ()
        further = [label._replace(y=label.y + step) for step in steps for label in beside]
        if label := panel.canvas.write_best(further, panel.box.for_labels(), LINES, always=True):
            box = label.box(1)
            start = box.left if label.align == "right" else box.right
            panel.canvas.strokes.append(_leader(start, rule.top, box, panel.context.color("text")))
        else:
            self.write(panel, text, beside)


def _beside(rule: Box, lines: int, zoom: float) -> list[tuple[float, float, str]]:
    """Where to try a rule's label, best first."""
    left, top, right, bottom = rule
    if top == bottom:
        above, below = top - LINE * zoom * (lines - 0.5), top + 6 * zoom + 4
        sides = ((right, "right"), (left + 2, "left"), ((left + right) / 2, "center"))
        return [(x, y, align) for x, align in sides for y in (above, below)]
    rows = np.arange(top + 10, bottom - 10, LINE * zoom + 1)[:12].tolist()
    return [(x, y, align) for y in rows for x, align in ((left + 6, "left"), (left - 6, "right"))]


@dataclass(frozen=True, kw_only=True, eq=False)
class Stripe(_Annotation):
    """A range of x, of y or of both, behind the other marks."""

    z_index = BACKDROP

    def _overhangs(self, panel: Panel, name: str) -> Floats | None:
        """A range of categories covers the whole of its first and last."""
        axis, start, end = self.along(panel, name)
        if not (isinstance(start, Categories) and start.name and end) or axis.is_tight:
            return None
        return np.where(end.values >= start.values, 1, -1) * axis.length_of(0.5)

    def ends(self, panel: Panel, name: str) -> tuple[Floats, Floats]:
        (start, end), more = super().ends(panel, name), self._overhangs(panel, name)
        return (start, end) if more is None else (start - more, end + more)

    def draw(self, panel: Panel) -> None:
        fields = self.position_fields(panel) | {"color": self.coloring(panel), "opacity": 0.14}
        for name in "xy":
            if (more := self._overhangs(panel, name)) is not None:
                fields |= {f"{name}Offset": -more, f"{name}2Offset": more}
        panel.add(Layer("rect", fields, tips=self.tips()))

    def label(self, panel: Panel) -> None:
        color, zoom = panel.context.color("text" if self.is_in_front else "muted"), panel.context.zoom
        for text, lines, box in self.labelled(panel):
            if box.width < panel.box.width:
                inside = wrap(text, box.width / zoom - 6, 9)
                has_room = box.width > 60 and longest_word(text) <= box.width / zoom - 6
                lines = inside if has_room and len(inside) <= 3 else lines
                middle = box.left + box.width / 2
                sides = [(middle, "center"), (box.left + 4, "left"), (box.right - 4, "right")]
            else:
                sides = [(box.left + 6, "left"), (box.right - 6, "right")]
            height = LINE * zoom * len(lines)
            rows = [box.top + 11, box.bottom - height + 8, box.top + 33, box.top + 55, box.top - height + 10]
            choices = [Label(lines, x, y, color, align) for y in rows for x, align in sides]
            if self.is_in_front or not panel.canvas.write_best(
                choices, panel.box.for_labels(), NOTHING, always=True
            ):
                self.write(panel, text, [label._replace(role="halo") for label in choices])


@dataclass(frozen=True, kw_only=True, eq=False)
class Callout(_Annotation):
    """Words at a point. Where a mark is in the way they move aside, with a stroke back to the point."""

    z_index = ANNOTATIONS

    def draw(self, panel: Panel) -> None:
        """A callout is only its label."""

    def label(self, panel: Panel) -> None:
        canvas, zoom, bounds = panel.canvas, panel.context.zoom, panel.box.for_labels()
        is_plain = self.color in (None, "text")
        color = panel.context.color("text") if is_plain else self.coloring(panel).paint(0).fill
        for text, _, box in self.labelled(panel):
            x, y = (box.left + box.right) / 2, box.top + (10 if box.height else 0)
            lines = balanced(text, min(170, panel.box.width * 0.45 / zoom), 6)
            here = Label(lines, x, y, color, "center", "halo")
            centered = here._replace(y=y - (len(here.lines) - 1) * LINE / 2)
            if canvas.write(centered, box=bounds, over=NOTHING, always=True):
                continue
            choices = [label for distance in (12, 26, 44) for label in around(here, distance, zoom)]
            if written := canvas.write_best(choices, bounds, DOTS, always=True):
                canvas.strokes.append(_leader(x, y, written.box(1), panel.context.color("muted")))
            else:
                panel.context.warn(f"there is no room for the label {quoted(text)}; shorten it", self.line)


def _leader(x: float, y: float, label: Box, color: str) -> Stroke:
    """From just short of a point to the nearest edge of its label."""
    x2, y2 = min(max(x, label.left - 2), label.right + 2), min(max(y, label.top), label.bottom)
    gap = 3 / max(math.hypot(x2 - x, y2 - y), 3)
    return Stroke(x + (x2 - x) * gap, y + (y2 - y) * gap, x2, y2, color, 0.8)
