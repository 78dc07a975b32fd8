"""Running one expression on a few columns."""

import pandas as pd

from glass.block.section import Expression, Text
from glass.expressions import derive
from glass.limits import Limits
from glass.table import Column, Table


def table_of(**columns):
    """Each column is a kind and its cells."""
    return Table.of({name: Column.of(cells, kind) for name, (kind, cells) in columns.items()})


def derived(expression, table, **limits):
    return derive({Text("result"): Expression(expression)}, table, Limits(**limits)).columns["result"]


def cells(column):
    values = column.texts() if column.kind == "date" else column.values
    return [None if pd.isna(cell) else cell for cell in values.tolist()]
