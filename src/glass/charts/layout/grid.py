"""Shares the canvas out between the axes' labels and the panels, one for each facet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import add

from glass.charts.channels import Categories
from glass.charts.context import ChartContext
from glass.charts.layout.canvas import EDGE, Canvas
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box, Frame
from glass.charts.scales import Axis, AxisRoom, BandScale, ContinuousScale
from glass.charts.scales.axis import LABEL_PADDING
from glass.charts.text import BOLD, LINE, longest_word, widest, width, wrap
from glass.errors import BlockError

PositionScale = BandScale | ContinuousScale


def column_count(context: ChartContext, panels: int, is_wide: bool = False) -> int:
    """Panels are wide if they have names down their side, or labels of their own."""
    most = max(int(context.width / context.page_zoom) // (210 if is_wide else 140), 1)
    return min(panels, 2 if panels == 4 and most == 3 else most)


def plain_frames(
    canvas: Canvas,
    facet: Categories,
    wanted: Callable[[float], float] = lambda _: 0,
    fills_width: bool = False,
) -> list[Frame]:
    """For marks without axes. `wanted` gives the height that they want at some width, or 0."""
    context, count = canvas.context, len(facet.labels)
    columns, gap = 1 if fills_width else column_count(context, count, is_wide=True), 22
    rows, length = math.ceil(count / columns), (canvas.width - gap * (columns - 1)) / columns
    titles = [wrap(label, length / context.zoom / BOLD, 8) for label in facet.labels]
    above = 10 + LINE * context.zoom * max(map(len, titles)) if facet.name else 0
    least = 60 if context.block.height else 280 if rows == 1 else 200
    height = max((canvas.height - canvas.top) / rows - above, least)
    if not context.block.height:
        height = wanted(length) or height
    canvas.height = round(canvas.top + rows * (above + height))
    top = canvas.top + above
    boxes = _boxes(count, columns, Box(0, top, length, top + height), gap, above)
    _write_facet_titles(canvas, facet, boxes, titles)
    return [Frame(box, title=label) for box, label in zip(boxes, facet.labels, strict=True)]


def frames_with_axes(
    canvas: Canvas,
    facet: Categories,
    columns: int,
    xs: list[PositionScale],
    ys: list[PositionScale],
    seconds: list[ContinuousScale],
    free_right: float,
) -> tuple[list[Frame], list[Frame]]:
    """A frame for each facet, and one for each second axis. The canvas grows if the labels would not fit.

    Each list of scales has one for all facets, or one for each. `free_right` is kept for labels.
    """
    context, zoom, count = canvas.context, canvas.context.zoom, len(facet.labels)
    rows = math.ceil(count / columns)
    xs, least_left, least_right = _ranged(xs, canvas.width, runs_forward=True)
    ys, least_top, least_bottom = _ranged(ys, canvas.height, runs_forward=isinstance(ys[0], BandScale))
    above = 4 + (7 + (LINE if facet.name else 0)) * zoom
    foot = wrap(xs[0].channel.name, canvas.width * 0.9 / zoom, 4) if xs[0].channel.is_titled else []
    canvas.foot = LINE * len(foot) + 8 if foot else 0
    top = max(canvas.top, least_top - above)

    # The labels at the side settle the width, and those underneath then settle the height.
    least_height = 40 if context.block.height else 210 if rows == 1 else 140
    row = (canvas.height - top - canvas.foot) / rows - above
    guess = max(row - max(2 * LINE + LABEL_PADDING, least_bottom), least_height)
    wanted = 0.0 if context.block.height else max(map(_rows_height, ys))
    guess = min(wanted, 1.5 * guess) if wanted else guess
    side = canvas.width * (0.42 if columns == 1 else 0.3 if len(ys) == 1 else 0.2)
    room = AxisRoom(guess, False, zoom, _widened(side, ys, zoom))
    y_axes = [scale.axis(room) for scale in ys]
    # A second axis that the facets share cannot follow grid lines that differ between them.
    grids: Sequence[Axis | None] = [None] if len(seconds) < len(y_axes) else y_axes
    second_axes = [_of(seconds, n).axis_beside(_of(grids, n), room) for n in range(count if seconds else 0)]
    if facet.name and isinstance(ys[0], BandScale):
        what, line = "the facets have {} rows of categories between them", context.block.line_of("facet")
        context.limits.enforce("marks", max(len(axis.ticks) for axis in y_axes) * count, what, line)
    beside, beyond = _side_width(y_axes, zoom), _side_width(second_axes, zoom)
    margins = max(beside, least_left), max(free_right, beyond, least_right, EDGE + 3)
    gap = max(22, (beside + 8 if len(ys) > 1 else 0) + (beyond + 8 if seconds else 0))
    x_axes, left, length, gap = _fit_width(canvas, xs, columns, margins, gap)

    titles = [wrap(label, length / zoom / BOLD, 8) for label in facet.labels]
    more = (max(map(len, titles)) - 1) * LINE * zoom
    above, row = above + more, row - more
    depth = max(axis.depth() for axis in x_axes)
    canvas.stagger = depth * zoom if any(axis.staggers for axis in x_axes) else 0
    canvas.spill = (depth + 11) * (zoom - 1) + canvas.stagger
    below = max(LABEL_PADDING + depth + 3, least_bottom - canvas.foot)
    height = max(row - below - canvas.spill * (rows - 1) / rows, least_height)
    least_length = max(axis.least_length for axis in y_axes)
    if wanted:
        height = wanted if least_length else guess
    height = max(height, least_length or 0.85 * guess)
    between = above + below + canvas.spill
    canvas.height = round(top + rows * (height + between) - canvas.spill + canvas.foot)

    boxes = _boxes(count, columns, Box(left, top + above, left + length, top + above + height), gap, between)
    _write_facet_titles(canvas, facet, boxes, titles)
    if foot:
        middle = min((left + boxes[columns - 1].right) / 2, canvas.width - widest(foot) * zoom / 2)
        first = canvas.height - canvas.foot + 5 + LINE / 2
        canvas.labels.append(Label(foot, middle, first, context.color("muted"), "center", "foot"))

    def frame(index: int, y: Axis, has_y_labels: bool) -> Frame:
        box = boxes[index]
        x, y = (
            replace(_of(x_axes, index), range=(box.left, box.right)),
            replace(y, range=(box.bottom, box.top)),
        )
        return Frame(box, x, y, title=facet.labels[index], has_y_labels=has_y_labels)

    frames = [frame(n, _of(y_axes, n), len(ys) > 1 or n % columns == 0) for n in range(count)]
    return frames, [frame(n, axis, True) for n, axis in enumerate(second_axes)]


def _of[T](shared_or_own: Sequence[T], panel: int) -> T:
    return shared_or_own[panel % len(shared_or_own)]


def _rows_height(scale: PositionScale) -> float:
    return scale.row_height * float(scale.channel.places[-1] + 1) if isinstance(scale, BandScale) else 0


def _widened(side: float, scales: list[PositionScale], zoom: float) -> float:
    """The room for names at the side grows by up to a half, if that keeps a word whole."""
    names = (name for scale in scales if isinstance(scale, BandScale) for name in scale.channel.labels)
    wanted = (longest_word(name) * zoom + 1 for name in names if width(name) * zoom > side)
    return max([side, *(each for each in wanted if each <= 1.5 * side)])


def _side_width(axes: list[Axis], zoom: float) -> float:
    return max((EDGE + axis.label_width() * zoom + LABEL_PADDING + 1 for axis in axes), default=0)


def _fit_width(
    canvas: Canvas, scales: list[PositionScale], columns: int, margins: tuple[float, float], gap: float
) -> tuple[list[Axis], float, float, float]:
    """The axes, the left margin, a panel's width and the gap between panels, once no label stands out."""
    zoom, (left, right) = canvas.context.zoom, margins
    for _ in range(5):
        length = max((canvas.width - left - right - gap * (columns - 1)) / columns, 10)
        axes = [scale.axis(AxisRoom(length, True, zoom)) for scale in scales]
        before, after = map(max, zip(*(axis.overhang(length, zoom) for axis in axes), strict=True))
        if before <= left and after <= right and (columns == 1 or before + after + 6 <= gap):
            break
        left, right, gap = max(left, before + 3), max(right, after + 3), max(gap, before + after + 12)
    return axes, left, length, gap


def _boxes(count: int, columns: int, first: Box, x_gap: float, y_gap: float) -> list[Box]:
    """Copies of the `first`, row by row."""
    places = (divmod(index, columns) for index in range(count))
    shifts = ((column * (first.width + x_gap), row * (first.height + y_gap)) for row, column in places)
    return [Box(*(round(edge, 1) for edge in map(add, first, (x, y, x, y), strict=True))) for x, y in shifts]


def _write_facet_titles(canvas: Canvas, facet: Categories, boxes: list[Box], titles: list[list[str]]) -> None:
    zoom = canvas.context.zoom
    for box, lines in zip(boxes, titles if facet.name else [], strict=False):
        first = box.top - 6 * zoom - LINE * zoom * (len(lines) - 0.5)
        canvas.labels.append(Label(lines, box.left, first, canvas.context.color("text"), weight=700))


def _ranged(
    scales: list[PositionScale], size: float, runs_forward: bool
) -> tuple[list[PositionScale], float, float]:
    """For a `range` in pixels: the scales in its direction, and the margins that it leaves."""
    settings = scales[0].channel.scale
    if settings.range is None:
        return scales, 0, 0
    ends = [value for each in settings.range if isinstance(value := each.value, int | float)]
    if len(settings.range) != 2 or len(ends) != 2 or max(0, min(ends)) + 40 > min(size, max(ends)):
        problem = f"the `range` of an axis is where it starts and ends, in pixels from 0 to {size:g}"
        raise BlockError(f"{problem}; for its values, use `domain`", settings.line_of("range"))
    if (ends[0] < ends[1]) != runs_forward:
        scales = [replace(scale, reverse=not scale.reverse) for scale in scales]
    return scales, min(ends), size - max(ends)
