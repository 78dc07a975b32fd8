"""The label beside a node."""

from typing import NamedTuple

from glass.charts.layout.canvas import Canvas
from glass.charts.layout.labels import LINES, Label
from glass.charts.layout.layer import Box
from glass.charts.text import LINE, SPACE_BREAK, longest_word, width, wrap


class NodeCaption(NamedTuple):
    name: str
    total: str
    """Empty if it is not to be written."""

    def lines(self, room: float, most: int, *, stretch: float = 0, is_split: bool = False) -> list[str]:
        """The name, wrapped to `most` lines. A word wider than `room` may widen the label up to `stretch`.

        A name with a word that is wider still is left out. The total follows on the same line if both fit,
        unless `is_split`.
        """
        room = max(room, min(longest_word(self.name) + 1, stretch))
        joined = f"{self.name} · {self.total}" if self.total else self.name
        if most == 1 or not self.total or (width(joined) <= room and not is_split):
            return wrap(joined, room, most, whole_words=True)
        *lines, last = wrap(self.name, room, most, whole_words=True)
        return [*lines, last + SPACE_BREAK, self.total] if last else [""]


def height_of(lines: list[str], zoom: float) -> float:
    """A caption's height with the gap below it. The gap is wider for several lines, to set them apart."""
    return len(lines) * LINE * zoom + (8 if lines[1:] else 2)


def write_best(canvas: Canvas, choices: list[Label], box: Box, over: int = LINES) -> bool:
    """Write the best choice. One that also fits on a phone wins, even if it overlaps more."""
    return any(canvas.write_best(choices, bounds(box), over, always) for always in (True, False))


def bounds(box: Box) -> Box:
    """Where captions may stand. A panel without axes reaches to the sides of the picture."""
    return box.for_labels()._replace(left=box.left, right=box.right)
