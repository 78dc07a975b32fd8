"""Makes sure that a reader can tell a chart's series from those that its `marks` add."""

from dataclasses import replace
from itertools import cycle

from glass.charts.channels import Categories, Quantity
from glass.charts.context import ChartContext
from glass.charts.marks.area import Area
from glass.charts.marks.bar import Bar
from glass.charts.marks.dot import Dot
from glass.charts.marks.line import Line
from glass.charts.marks.mark import Mark
from glass.charts.overlays.reader import one_series
from glass.charts.scales.color import DASHES


def named_in_legend(context: ChartContext, marks: list[Mark], shares_axis: bool) -> list[Mark]:
    """Beside other series, a kind's own marks need a legend entry, and must not title a shared axis."""
    y = marks[0].points.y

    def named(mark: Mark) -> Mark:
        points = mark.points
        if not points.color.name and not mark.color:
            points = replace(points, color=one_series(context, y.name, len(points)))
        if shares_axis and y.scale.label is None and isinstance(points.y, Quantity):
            points = replace(points, y=replace(points.y, is_titled=False))
        return replace(mark, points=points)

    return list(map(named, marks))


def told_apart(context: ChartContext, marks: list[Mark]) -> list[Mark]:
    """Marks of one shape that share the series' colours must differ: lines in dashes, others in colour."""
    lead, *others = marks
    sharing = [
        mark for mark in others if mark.title and not mark.color and isinstance(mark, Line | Bar | Area | Dot)
    ]
    changed: dict[Mark, Mark] = {}
    for shape in dict.fromkeys(map(type, sharing)):
        first, *later = (mark for mark in (lead, *sharing) if type(mark) is shape)
        if later and shape is Line and not context.theme.chart.patterns:
            changed[first] = replace(first, title=first.title or first.points.y.name)
            changed |= {line: replace(line, dash=dash) for line, dash in zip(later, cycle(DASHES[1:]))}
        else:
            changed |= {mark: _with_own_series(mark) for mark in later}
    return [changed.get(mark, mark) for mark in marks]


def _with_own_series(mark: Mark) -> Mark:
    color = mark.points.color
    assert isinstance(color, Categories)
    color = replace(color, labels=[f"{label}: {mark.title}" for label in color.labels], spellings=color.keys)
    return replace(mark, points=replace(mark.points, color=color), title="")
