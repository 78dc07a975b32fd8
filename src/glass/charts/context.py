"""What a kind of chart is given to work with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from glass.block import Block
from glass.charts.output.forms import Spec as Spec
from glass.errors import quoted
from glass.expressions.vectors import RowIndices as RowIndices
from glass.limits import Limits
from glass.sources.context import SourceContext
from glass.table import Table
from glass.table.arrays import Floats as Floats
from glass.table.arrays import Mask as Mask
from glass.theme import Theme
from glass.words import Words

WIDTH, HEIGHT = 640, 400
_SPAN_SIZES = {"half": (320, 260), "third": (210, 230), "quarter": (156, 210)}
_LEGIBLE_WIDTH = 457
"""The widest chart whose labels are still 10 pixels high on a phone."""


class NoData(Exception):
    """No row has anything that the chart could show."""


@dataclass(frozen=True)
class ChartContext:
    block: Block
    table: Table
    source: SourceContext
    """For loading more than the block's rows."""
    theme: Theme
    locale: str
    words: Words
    in_page: bool
    """Whether the picture goes into a page, whose CSS colours it and fits it to the screen."""
    fixed_colors: Mapping[str, str] = field(default_factory=dict)
    """The colour that the vault's settings give to a name."""
    note_colors: Callable[[tuple[str, ...]], Mapping[str, int]] = lambda names: {}
    """Takes a chart's series names, and gives the theme colours that the note's earlier charts used."""
    is_for_editing: bool = False
    """Whether a person is to read the spec's rows, so that no date may be moved to suit the picture."""
    nodes_path: str = ""
    """Where the block's JSON lists nodes, if the rows were loaded from the links beside them."""

    @property
    def limits(self) -> Limits:
        return self.source.limits

    @cached_property
    def width(self) -> int:
        return self.block.width or self._usual_size[0]

    @property
    def height(self) -> int:
        return self.block.height or self._usual_size[1]

    @property
    def _usual_size(self) -> tuple[int, int]:
        """The default size. `span` counts only in a page, where charts can share a row."""
        return _SPAN_SIZES[self.block.span] if self.block.span and self.in_page else (WIDTH, HEIGHT)

    @property
    def margin(self) -> int:
        """A file has its own background, which shows around the chart."""
        return 0 if self.in_page else 12

    @property
    def scrolls(self) -> bool:
        """Whether the chart is too wide to shrink to a phone."""
        return self.width > 2 * _LEGIBLE_WIDTH

    @cached_property
    def page_zoom(self) -> float:
        """How far figure.css enlarges the text, to keep it legible, as the chart shrinks to a phone."""
        if self.width <= 470:
            return 1 if self.width <= 375 else 1.2
        return 1.4 if self.scrolls else max(round(self.width / _LEGIBLE_WIDTH, 2), 1.4)

    @cached_property
    def zoom(self) -> float:
        """The layout leaves room for text this much larger."""
        return self.page_zoom if self.in_page else 1

    def color(self, name: str) -> str:
        """One of the theme's page colours, such as `muted`."""
        if name == "text" and self.in_page:
            return "currentColor"
        return self.variable(name, getattr(self.theme.light, name))

    def variable(self, name: str, light: str) -> str:
        return f"var(--glass-{name},{light})" if self.in_page else light

    def is_same(self, first: str | None, second: str | None) -> bool:
        """Whether two references name one column."""
        return first is not None and second is not None and self.table.name(first) == self.table.name(second)

    def limit_marks(self, count: int) -> None:
        what = "the chart would have {} marks (an `aggregate` or `filter` step gives fewer)"
        self.limits.enforce("marks", count, what, self.block.line_of("type"))

    def warn(self, message: str, line: int | None) -> None:
        self.source.warn(message, line)

    def warn_of(self, affected: Mask, problem: str, line: int | None) -> None:
        """Say how many values have a `problem`, if any has."""
        if count := np.count_nonzero(affected):
            self.warn(f"{count:,} {'value' if count == 1 else 'values'} {problem}", line)

    def warn_of_missing(self, values: Floats, name: str, line: int | None) -> None:
        problem = f"of {quoted(name)} missing, so not drawn; a `filter` step can drop such rows"
        self.warn_of(np.isnan(values), problem, line)
