"""Rows of averages at the foot of a table, which are no more data than its totals are."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from glass.table.sums import last_place
from glass.table.table import Table

_AVERAGE = re.compile(
    r"\W*(?:(?:overall )?(?:average|avg|mean|(?P<median>median))|durchschnitt|mittelwert|ø|moyenne|promedio"
    r"|média|gemiddelde|genomsnitt|среднее|平均|평균)\W*",
    re.IGNORECASE,
)
_GRADE = r"(?i)\b(?:good|poor|bad|excellent|great|high|low|above|below)\b"
"""Beside these, `Average` is a grade too."""
_MOST_FOOT_ROWS = 4


def with_averages_as_totals(table: Table) -> Table:
    """Marks the last rows that are called an average, and hold that of the rows above."""
    first = next(iter(table.info), None)
    if first is None or first in table.unread or table.kind(first) != "text":
        return table
    labels, is_total = table[first], table.total_mask()
    last = {
        row: _AVERAGE.fullmatch(str(labels.cells[row]))
        for row in range(len(table))[: -_MOST_FOOT_ROWS - 1 : -1]
    }
    foot = list(takewhile(lambda row: last[row] or is_total[row], last))
    if not any(last[row] for row in foot) or labels.texts().str.contains(_GRADE).any():
        return table
    above = np.flatnonzero(~is_total[: foot[-1]])
    amounts = [column.values for column in table.columns.values() if column.kind == "number"]
    is_total = is_total.copy()
    for row in foot:
        if (label := last[row]) and len(above) > 1:
            averages = [each.iloc[above].agg("median" if label["median"] else "mean") for each in amounts]
            written = np.array([each.iloc[row] for each in amounts], float)
            is_total[row] |= (np.abs(written - averages) <= last_place(written) / 2 + 1e-9).any()
    return replace(table, is_total=is_total) if is_total.any() else table
