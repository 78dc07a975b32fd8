"""Reads a drawn chart back from its SVG, as a viewer would see it."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from glass.charts.drawing import draw, export
from glass.resumable import finished
from glass.theme import load_theme

SVG = "{http://www.w3.org/2000/svg}"


def context_of(outcome, in_page, theme="default", limits=None, warn=lambda *_: None):
    context = outcome.run.chart_context(outcome.table, in_page)
    source = replace(context.source, limits=limits or context.limits, warn=warn)
    return replace(context, theme=load_theme(theme, Path.cwd()), source=source)


def draw_block(outcome, theme="default", medium="html", limits=None):
    warnings = []
    picture = finished(
        draw(context_of(outcome, medium == "html", theme, limits, lambda *said: warnings.append(said)))
    )
    return picture, warnings


def export_block(outcome, format, theme="default"):
    return export(context_of(outcome, False, theme), format)


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", text)]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    fill: str
    tip: str

    @property
    def bottom(self):
        return self.top + self.height


class Drawing:
    def __init__(self, picture, warnings):
        self.picture, self.html, self.warnings = picture, picture.html, warnings
        found = re.search("<svg.*</svg>", picture.html or picture.svg)
        self.svg = found[0] if found else "<svg/>"
        self.root = ElementTree.fromstring(self.svg)
        self.texts = ["".join(text.itertext()) for text in self.root.iter(f"{SVG}text")]

    def groups(self, classes):
        return [group for group in self.root.iter(f"{SVG}g") if classes in group.get("class", "")]

    def marks(self, kind):
        return [mark for group in self.groups(f"mark-{kind} role-mark") for mark in group]

    def tips(self, kind):
        return [mark.findtext(f"{SVG}title") for mark in self.marks(kind)]

    def ticks(self, axis):
        """Each label of the level axis (0) or the upright one (1), with its place along that axis."""
        labels = self.groups("role-axis-label")[axis]
        # A label is written from its baseline, which is 4 pixels below its middle.
        return {"".join(text.itertext()): numbers(text.get("transform"))[axis] - 4 * axis for text in labels}

    def labels(self, axis):
        return list(self.ticks(axis))

    def boxes(self):
        boxes = []
        for mark in self.marks("rect"):
            path = mark.get("d")
            if "h" in path:
                left, top, width, height = numbers(path)[:4]
            else:
                xs, ys = numbers(path)[::2], numbers(path)[1::2]
                left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
            boxes.append(Box(left, top, width, height, mark.get("fill"), mark.findtext(f"{SVG}title")))
        return boxes

    def dots(self, shown_only=False):
        marks = [mark for mark in self.marks("symbol") if not shown_only or mark.get("opacity") != "0"]
        return [tuple(numbers(mark.get("transform"))) for mark in marks]

    def paths(self, kind="line"):
        drawn = (numbers(mark.get("d")) for mark in self.marks(kind))
        return [list(zip(path[::2], path[1::2], strict=True)) for path in drawn]

    def strokes(self):
        """The ends of each rule."""
        starts = ((numbers(mark.get("transform")), mark) for mark in self.marks("rule"))
        return [(x, y, x + float(mark.get("x2")), y + float(mark.get("y2"))) for (x, y), mark in starts]

    def value_at(self, axis, pixel):
        """What a reader would read off a linear axis of plain numbers."""
        (first, start), *_, (last, end) = (
            (float(label.replace(",", "").replace("−", "-").rstrip("%")), place)
            for label, place in self.ticks(axis).items()
        )
        return first + (pixel - start) / (end - start) * (last - first)
