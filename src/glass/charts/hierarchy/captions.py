"""A name, and under it a value, written inside a mark that no other overlaps."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from glass.charts.layout.canvas import Canvas
from glass.charts.layout.labels import Label
from glass.charts.text import BOLD, LINE, longest_word, stacked, widest, width, wrap

_MOST_LINES = 4


class Spot(NamedTuple):
    """Where a caption may stand."""

    x: float
    y: float
    fits: Callable[[float, float], bool]
    """Whether words of this width and height stay inside the mark."""
    align: str = "center"
    """With `left`, x and y are the words' top left corner. Otherwise they are their middle."""
    angle: float = 0


def write_inside(
    canvas: Canvas, name: str, value: str, spots: list[Spot], fill: str, weight: int = 400
) -> float:
    """Write what fits at the first spot that holds the name, and give the height that it takes.

    A name is wrapped but never cut. One that fits only on a wide screen is hidden on a phone.
    """
    phone, stretch = canvas.context.zoom, BOLD if weight > 400 else 1
    spots = [spot for spot in spots if spot.fits(longest_word(name) * stretch, LINE)]
    for zoom, spot, lines in product((phone, 1), spots, _wrappings(name) if spots else ()):
        breadth, height = widest(lines) * stretch * zoom, LINE * zoom * len(lines)
        if spot.fits(breadth, height):
            break
    else:
        return 0
    if value and lines[1:] and spot.fits(max(breadth, width(value) * zoom), height + LINE * zoom):
        # As one more line, it follows the name closely at every size of text.
        lines, value, height = [*lines[:-1], *stacked([lines[-1], value])], "", height + LINE * zoom
    # Each label's y counts from the top of the caption, until that is known.
    labels = [Label(lines, 0, LINE * zoom / 2, fill, role="" if zoom == phone else "roomy", weight=weight)]
    for size in (zoom, 1) if value else ():
        taller = height + LINE * size - 4 * (zoom - 1)
        if spot.fits(max(breadth, width(value) * size), taller):
            labels.append(
                Label([value], 0, taller - LINE * size / 2, fill, role="" if size == phone else "roomy")
            )
            height = taller
            break
    top, turn = 0 if spot.align == "left" else -height / 2, math.radians(spot.angle)
    for label in labels:
        x, y = spot.x - (top + label.y) * math.sin(turn), spot.y + (top + label.y) * math.cos(turn)
        canvas.labels.append(label._replace(x=x, y=y, align=spot.align, angle=spot.angle))
    return height


def _wrappings(name: str) -> Iterator[list[str]]:
    """On one line, and then on more and shorter ones."""
    yield [name]
    for share in (0.7, 0.55, 0.4, 0.3):
        lines = wrap(name, max(width(name) * share, longest_word(name) + 1), _MOST_LINES + 1)
        if 1 < len(lines) <= _MOST_LINES:
            yield lines
