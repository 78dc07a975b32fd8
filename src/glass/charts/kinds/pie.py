"""Pies and donuts. Slices are named beside the rim while there is room, and otherwise in a legend."""

import math
from dataclasses import dataclass, replace

import numpy as np

from glass.charts import layers
from glass.charts.axes import columns
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Canvas, Note
from glass.charts.coloring import coloring
from glass.charts.drawn import Chart
from glass.charts.formats import NumberFormat
from glass.charts.points import Points, summed
from glass.charts.readings import Field, Readings
from glass.charts.request import Floats, Request
from glass.charts.spreading import spread
from glass.charts.text import LINE, SIZE, width, wrap
from glass.errors import quoted

_LEADER = 26


@dataclass(frozen=True)
class _Circle:
    x: float
    y: float
    radius: float

    @classmethod
    def within(cls, canvas: Canvas, share_of_width: float) -> "_Circle":
        room = max(canvas.height - canvas.top, 60 if canvas.request.block.height else 280)
        canvas.height = round(canvas.top + room)
        return cls(
            canvas.width / 2, canvas.top + room / 2, min(room / 2 - 16, canvas.width * share_of_width / 2)
        )

    def point(self, angle: float, distance: float) -> tuple[float, float]:
        return self.x + distance * math.sin(angle), self.y - distance * math.cos(angle)


def draw_donut(request: Request) -> Chart:
    return draw(request, hole=0.6)


def draw(request: Request, hole: float = 0) -> Chart:
    slices = _slices(request)
    y, looks = slices.y, coloring(request, slices.color)
    shares = y.values / y.values.sum()
    ends = np.cumsum(shares) * math.tau
    middles = ends - shares * math.pi
    percents, amounts = NumberFormat("%").short(shares), y.format.short(y.values)
    readings = Readings.of([slices.x], y, Field("Share", percents, True))

    canvas = Canvas(request)
    circle = _Circle.within(canvas, 0.44)
    is_named = _name_slices(
        canvas, circle, middles, slices.x.texts(), amounts if request.block.labels else percents
    )
    if not is_named:
        canvas = Canvas(request, [looks.legend[-len(looks.paints) + code] for code in looks.codes])
        circle = _Circle.within(canvas, 0.9)
    radii = {"outer": circle.radius, "inner": circle.radius * hole}
    angles = {"start": ends - shares * math.tau, "end": ends}
    rows = layers.rows_of(x=circle.x, y=circle.y, fill=looks.fills(), tip=readings.tips(), **radii, **angles)
    canvas.layers.append(canvas.filled(layers.SLICES, rows))
    if request.block.labels or not is_named:
        distance = circle.radius * ((1 + hole) / 2 if hole else 0.68)
        texts = amounts if request.block.labels and not is_named else percents
        for text, angle, share, code in zip(
            texts, middles.tolist(), shares.tolist(), looks.codes, strict=True
        ):
            room = min(share * math.tau * distance * 0.9, circle.radius * (1 - hole))
            canvas.label(
                Note([text], *circle.point(angle, distance), looks.paints[code].on, "center"), (room, room)
            )
    if hole:
        _write_total(canvas, circle, circle.radius * hole, y)
    return Chart(canvas, readings.summary("Donut chart" if hole else "Pie chart"), readings)


def _slices(request: Request) -> Points[Quantity]:
    block, scales = request.block, request.block.scales
    assert block.x
    if block.color and not request.is_same(block.color, block.x):
        request.warn("slices take their colours from `x`, so `color` does nothing here", block.color.line)
    order = scales.color if scales.color.domain else scales.x
    names = columns.categories(
        request, block.x, replace(scales.x, domain=order.domain), "series", may_rank=True
    )
    y = columns.measure(request, [request.only_y()], scales.y)
    slices = summed(Points(names, y, names, Categories.single(len(y.values))))
    problem = f"of {quoted(y.name)} below zero cannot be a slice; a bar chart can show it"
    request.warn_of(slices.y.values < 0, problem, block.line_of("y"))
    slices.where(slices.y.values > 0)
    return slices.where(slices.y.values >= 0)


def _name_slices(
    canvas: Canvas, circle: _Circle, middles: Floats, names: list[str], figures: list[str]
) -> bool:
    """Write each name, with its figure beneath, unless they do not all fit."""
    request, zoom = canvas.request, canvas.request.zoom
    room = (circle.x - circle.radius - _LEADER - 2) / zoom
    labels = [wrap(name, room, 3) for name in names]
    lines = max(map(len, labels)) + 1
    pitch = LINE * zoom * lines + 2
    top, bottom = canvas.top + pitch / 2, canvas.height - pitch / 2
    sides = [np.flatnonzero(middles <= math.pi).tolist(), np.flatnonzero(middles > math.pi).tolist()]
    if lines > 3 or (max(map(len, sides)) - 1) * pitch > bottom - top or max(map(width, figures)) > room:
        return False
    places: dict[int, float] = {}
    for rows in sides:
        wanted = [circle.point(middles[row], circle.radius + 16)[1] for row in rows]
        places |= zip(rows, spread(wanted, pitch, top, bottom), strict=True)
        if any(abs(places[row] - place) > 1.6 * pitch for row, place in zip(rows, wanted, strict=True)):
            return False
    for row, (label, figure) in enumerate(zip(labels, figures, strict=True)):
        outward, align = (1, "left") if row in sides[0] else (-1, "right")
        place = places[row]
        # As near as the label's box can come without touching the pie.
        rise = max(abs(place - circle.y) - pitch / 2, 0)
        rim, bend = (circle.point(middles[row], circle.radius + beyond) for beyond in (2, 10))
        x = circle.x + outward * (
            max(math.sqrt(max(circle.radius**2 - rise**2, 0)), abs(bend[0] - circle.x) - 8) + _LEADER
        )
        first = place - LINE * zoom * len(label) / 2 + (zoom - 1) * 2
        canvas.notes.append(Note(label, x, first, request.color("text"), align))
        canvas.notes.append(
            Note(
                [figure], x, first + LINE * zoom * len(label) - (zoom - 1) * 4, request.color("muted"), align
            )
        )
        for start, end in ((rim, bend), (bend, (x - outward * 4, place))):
            canvas.stroke(start, end, request.color("muted"), 0.6, tip=names[row])
    return True


def _write_total(canvas: Canvas, circle: _Circle, radius: float, y: Quantity) -> None:
    [total] = y.format.short(np.array([y.values.sum()]))
    size = round(min(30, 1.4 * radius * SIZE / width(total)))
    if radius >= 45 and size >= 19:
        color = canvas.request.color
        canvas.notes.append(
            Note([total], circle.x, circle.y - 8, color("text"), "center", "large", size, 700)
        )
        canvas.notes.append(
            Note(["Total"], circle.x, circle.y + 10 + 9 * canvas.request.zoom, color("muted"), "center")
        )
