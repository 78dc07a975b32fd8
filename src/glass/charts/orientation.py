"""For bars and boxes: which column names them, which measures them, and whether they lie down."""

from typing import NamedTuple

from glass.block import Text
from glass.block.model import Scale
from glass.charts.axes.axis import Room
from glass.charts.axes.categories import Categories
from glass.charts.axes.columns import Dimension, family
from glass.charts.layout import column_count
from glass.charts.points import Points
from glass.charts.request import Request


class Roles(NamedTuple):
    names: Text
    names_scale: Scale
    amounts: list[Text]
    amounts_scale: Scale
    is_swapped: bool


def roles(request: Request) -> Roles:
    block, is_numbers = request.block, request.table.means_numbers
    assert block.x
    if len(block.y) == 1 and is_numbers(block.x):
        is_named_by_y = family(block.scales.y) == "categories" or not is_numbers(block.y[0])
        if is_named_by_y:
            return Roles(block.y[0], block.scales.y, [block.x], block.scales.x, True)
    return Roles(block.x, block.scales.x, block.y, block.scales.y, False)


def lies_down(request: Request, points: Points[Dimension], is_swapped: bool) -> bool:
    """As the block says; or else when names would have to be turned or left out to fit underneath."""
    if request.block.horizontal is not None:
        return request.block.horizontal
    if is_swapped or not isinstance(points.x, Categories) or len(points.x.labels) > 250:
        return is_swapped
    # A file has more room than a page, which allows for phones, but the two should show the same chart.
    length = (request.width - 60) / column_count(request, len(points.facet.labels))
    return points.x.axis(Room(length, is_across=True, zoom=request.page_zoom)).is_crowded
