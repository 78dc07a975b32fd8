"""Rows such as `Average` and `All regions`. They may be drawn beside the others, but not added to them."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from glass.table.sums import last_place
from glass.table.table import Table

_LABEL = re.compile(
    r"\W*(?:(?P<median>median)|(?P<sum>all (?!other|remaining)[a-z ]+s|both sexes|world"
    r"|ytd|year[- ]to[- ]date|full[- ]year)|(?P<mean>(?:overall )?(?:average|avg|mean)"
    r"|durchschnitt|mittelwert|ø|promedio|平均))\W*",
    re.IGNORECASE,
)
"""Each group is named after pandas' function for its rows."""
_GRADE = r"(?i)\b(?:good|poor|bad|excellent|great|high|low|fast|slow|short|tall|small|large|above|below)\b"
"""Beside these, `Average` is a grade too."""
_MOST_FOOT_ROWS = 4
_LEAST_OTHER_ROWS = 3


def with_summaries_as_totals(table: Table) -> Table:
    """Marks the first row and the last ones, if they are named so and most of their numbers agree."""
    first = next(iter(table.info), None)
    if first is None or first in table.unread or table.kind(first) != "text" or not len(table):
        return table
    labels, is_total = table[first], table.total_mask().copy()

    def function_of(row: int) -> str | None:
        found = _LABEL.fullmatch(str(labels.cells[row]))
        return found.lastgroup if found else None

    last_rows = range(len(table))[::-1][:_MOST_FOOT_ROWS]
    foot = takewhile(lambda row: is_total[row] or function_of(row), last_rows)
    functions = {row: function for row in (0, *foot) if (function := function_of(row))}
    if not functions or labels.values.drop_duplicates().str.contains(_GRADE).any():
        return table
    is_other = ~is_total
    is_other[list(functions)] = False
    others = np.flatnonzero(is_other)
    if len(others) >= _LEAST_OTHER_ROWS:
        for row, function in functions.items():
            is_total[row] |= _sums_up(table, row, others, function)
    return replace(table, is_total=is_total) if is_total.any() else table


def _sums_up(table: Table, row: int, others: NDArray[np.intp], function: str) -> bool:
    """A column that is the same throughout, such as a year, is no evidence."""
    columns = [column.values for column in table.columns.values() if column.kind == "number"]
    amounts = [each for each in columns if each.min() < each.max() and not np.isnan(each.iloc[row])]
    written = np.array([each.iloc[row] for each in amounts], float)
    expected = [each.iloc[others].agg(function) for each in amounts]
    agrees = np.abs(written - expected) <= last_place(written) / 2 + 1e-9
    return bool(2 * agrees.sum() > len(amounts))
