"""The columns of a chart that has an axis for each."""

from glass.block import Text
from glass.charts.context import ChartContext
from glass.errors import BlockError, quoted


def check_dimensions(context: ChartContext, dimensions: list[Text]) -> None:
    line = context.block.line_of("dimensions")
    if len(dimensions) < 2:
        example = ", ".join(list(context.table.info)[:3])
        raise BlockError(f"`dimensions` takes two columns or more, such as [{example}]", line)
    context.limits.enforce("series", len(dimensions), "`dimensions` has {} columns", line)
    names = [context.table.name(each) for each in dimensions]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise BlockError(f"{quoted(name)} is in `dimensions` twice; remove one", dimensions[index].line)
