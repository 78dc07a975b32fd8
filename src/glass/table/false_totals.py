"""Rows that have a word for "total", but are counted."""

import re
from itertools import takewhile

import numpy as np
import pyarrow as pa

from glass.errors import quoted
from glass.table.arrays import Mask
from glass.table.sums import Sums
from glass.table.table import Table
from glass.table.total_labels import BARE_LABEL, SURE_LABEL, is_total_label, matches


def are_remarks(table: Table, name: str, is_label: Mask) -> Mask:
    """The labels to the right of a row's own date, name and amount, unless that amount is a sum."""
    earlier = [table[each] for each in takewhile(name.__ne__, table.info)]
    is_remark = is_label.copy()
    for kind in ("date", "text", "number"):
        is_remark &= np.logical_or.reduce([~each.cells.isna() for each in earlier if each.kind == kind])
    if not is_remark.any():
        return is_remark
    # A total repeats the date and the names of the row above it, whose numbers may be ids.
    keys = [each.cells.factorize()[0] for each in earlier if each.kind != "number"]
    is_remark[1:] &= np.logical_or.reduce([np.diff(codes) != 0 for codes in keys])
    amounts = np.column_stack([each.floats() for each in earlier if each.kind == "number"])
    return is_remark & ~Sums(amounts).run_totals(is_remark, is_label & ~is_remark)


def are_sure(table: Table, name: str, texts: pa.ChunkedArray) -> Mask:
    """In a row that starts with its own key, `Total: wrong in the cart` may be a title, unless it is last."""
    is_sure, first = matches(texts, SURE_LABEL), next(iter(table.info))
    if first == name or table.kind(first) == "number" or not is_sure.any():
        return is_sure
    keys = table[first].values
    has_own_key = ~keys.duplicated(keep=False) & table[first].texts().str.contains(r"\w")
    is_title = has_own_key.to_numpy() & matches(texts, r":\s*\S")
    return is_sure & ~np.append(is_title[:-1], False)


def counted_total(table: Table) -> str:
    """A message if the last row is called `Total` and is the greatest, but does not add up."""
    if len(table) < 3 or table.total_mask()[-1] or table.kind(first := next(iter(table.info))) != "text":
        return ""
    label = table[first].cells[-1]
    if not (isinstance(label, str) and is_total_label(label) and re.search(BARE_LABEL, label)):
        return ""
    amounts = [column.values for column in table.columns.values() if column.kind == "number"]
    if not amounts or not all(each.iloc[-1] > each.iloc[:-1].max() for each in amounts):
        return ""
    problem = f"{quoted(label)} in {table.place(len(table) - 1)} does not add up the other rows"
    return f"{problem}, so it is counted as one of them; drop it with a `filter`, or mend its numbers"
