"""A node's name with its value below, written inside its mark."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from glass.charts.layout.canvas import Canvas
from glass.charts.layout.labels import Label
from glass.charts.text import BOLD, LINE, as_lines, longest_word, widest, width, wrap

_MOST_LINES = 4


class Placement(NamedTuple):
    """Where a caption may stand."""

    x: float
    y: float
    fits: Callable[[float, float], bool]
    """Whether text of this width and height stays inside the mark."""
    align: str = "center"
    """With `left`, x and y are the text's top left corner. Otherwise they are its middle."""
    angle: float = 0


def write_inside(
    canvas: Canvas, name: str, value: str, placements: list[Placement], fill: str, weight: int = 400
) -> float:
    """Write the caption at the first placement that holds the name, and return the height that it takes.

    A name is wrapped but never cut. A name that fits only on a wide screen is hidden on a phone.
    """
    phone, stretch = canvas.context.zoom, BOLD if weight > 400 else 1
    placements = [placement for placement in placements if placement.fits(longest_word(name) * stretch, LINE)]
    for zoom, placement, lines in product((phone, 1), placements, _wrappings(name) if placements else ()):
        text_width, height = widest(lines) * stretch * zoom, LINE * zoom * len(lines)
        if placement.fits(text_width, height):
            break
    else:
        return 0
    if value and lines[1:] and placement.fits(max(text_width, width(value) * zoom), height + LINE * zoom):
        # As a line of the same label, the value stays close to the name at every size of text.
        lines, value, height = [*lines[:-1], *as_lines([lines[-1], value])], "", height + LINE * zoom
    # Each label's y is measured from the top of the caption, until the caption's height is known.
    labels = [Label(lines, 0, LINE * zoom / 2, fill, role="" if zoom == phone else "roomy", weight=weight)]
    for size in (zoom, 1) if value else ():
        taller = height + LINE * size - 4 * (zoom - 1)
        if placement.fits(max(text_width, width(value) * size), taller):
            labels.append(
                Label([value], 0, taller - LINE * size / 2, fill, role="" if size == phone else "roomy")
            )
            height = taller
            break
    top, turn = 0 if placement.align == "left" else -height / 2, math.radians(placement.angle)
    for label in labels:
        x, y = placement.x - (top + label.y) * math.sin(turn), placement.y + (top + label.y) * math.cos(turn)
        canvas.labels.append(label._replace(x=x, y=y, align=placement.align, angle=placement.angle))
    return height


def _wrappings(name: str) -> Iterator[list[str]]:
    """The name on one line, and then on more and shorter lines."""
    yield [name]
    for share in (0.7, 0.55, 0.4, 0.3):
        lines = wrap(name, max(width(name) * share, longest_word(name) + 1), _MOST_LINES + 1)
        if 1 < len(lines) <= _MOST_LINES:
            yield lines
