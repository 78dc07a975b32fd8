"""The order of a column's cells, for `sort`, `min`, `max` and `rank`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glass.expressions.columns import floats_of
from glass.expressions.vectors import Floats
from glass.table import Column, Table
from glass.table.cells import read_date


def comparable(table: Table, reference: str) -> Column:
    """A column about to be put in order. Numbers are never ordered as text because of a stray word."""
    return table.numbers(reference) if table.means_numbers(reference) else table.column(reference)


def sort_keys(column: Column) -> Floats:
    """Numbers in the cells' order, NaN for missing. Text ignores case, and accents only break ties."""
    if column.kind != "text":
        return floats_of(column)
    codes, distinct = column.cells.factorize()
    keys = pa.array(distinct)
    # Dates that a stray word kept as text still run in time order, whatever their spelling.
    if column.is_guessed and any(read_date(text) is not None for text in keys[:5].to_pylist()):
        dates = ((read_date(text), text) for text in keys.to_pylist())
        keys = pa.array([text if date is None else str(date) for date, text in dates], keys.type)
    keys = pc.utf8_lower(keys)
    if not pc.all(pc.string_is_ascii(keys), min_count=0).as_py():
        keys = pc.utf8_normalize(keys, "NFKD")
        bare = pc.replace_substring_regex(keys, "[\u0300-\u036f]", "")
        keys = pc.binary_join_element_wise(bare, keys, pa.scalar("\0", keys.type))
    ranks = pc.rank(keys, tiebreaker="dense").to_numpy()
    keyed: Floats = np.append(ranks, np.nan)[codes]
    return keyed
