"""`explode`: a row for each item of a list."""

import csv
import json
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from glass.block.steps import Explode
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.sources.formats.records import columns_of
from glass.sources.options import SourceOptions
from glass.table import Origin, Table
from glass.table.cells.numbers import is_number
from glass.table.raw import RawTable
from glass.table.rules.typer import Typer

_ANY_COMMA = re.compile(",")
_INNER_COMMA = re.compile(r"\d,\d")
_OUTER_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_BARE_PAIR = re.compile(r"\d+(,\d+)+")


def run(step: Explode, table: Table, context: SourceContext) -> Table:
    name = table.name(step.column)
    column = table[name]
    if column.kind != "text" or not len(table):
        if column.kind == "number" and column.spelling is not None:
            _refuse_doubtful_commas(name, column.as_spelt().values.dropna().unique().tolist(), table)
        return table
    codes, distinct = column.cells.factorize(use_na_sentinel=False)
    texts = distinct.dropna().tolist()
    comma = _OUTER_COMMA if column.is_guessed and _has_commas_in_numbers(texts) else _ANY_COMMA
    if comma is _OUTER_COMMA:
        _refuse_doubtful_commas(name, texts, table)
    # A row with no items stays, with a missing cell.
    lists = [(_items(text, comma) if isinstance(text, str) else []) or [None] for text in distinct.tolist()]
    lengths = np.array([len(items) for items in lists])
    context.limits.enforce("rows", lengths[codes].sum(), "it would give {} rows")

    # Each different list is read once, and pandas explodes the positions of its items.
    numbers = pa.LargeListArray.from_arrays(np.append(0, lengths.cumsum()), np.arange(lengths.sum()))
    exploded = pd.Series(pd.arrays.ArrowExtensionArray(numbers.take(codes))).explode()
    result = table.take(exploded.index.to_numpy())
    first_rows = np.unique(codes, return_index=True)[1].repeat(lengths)
    items = _typed(name, [item for each in lists for item in each], table.take(first_rows), context)
    if taken := min((items.info.keys() & table.info.keys()) - {name}, default=None):
        raise BlockError(
            f"the items would make a second column called {quoted(taken)}; rename the other first"
        )
    names = [each for old in table.info for each in (items.info if old == name else [old])]
    return result.assign(items.take(exploded.to_numpy(np.intp)).columns).select(names)


def _has_commas_in_numbers(texts: list[str]) -> bool:
    """Whether each comma between digits is part of a number, as in `1,200` or `2,5 km`."""
    plain = (text for text in texts if _INNER_COMMA.search(text) and not text.startswith("["))
    parts = [part for text in plain for part in _items(text, _OUTER_COMMA) if _INNER_COMMA.search(str(part))]
    return bool(parts) and all(is_number(str(part)) for part in parts)


def _refuse_doubtful_commas(name: str, texts: list[str], table: Table) -> None:
    """A survey's answers are typed as `1,2`. Only notes are taken to mean a number by that."""
    if table.info[name].conventions.decimal or (table.origin and table.origin.is_notes):
        return
    for text in texts:
        if '"' not in text and not text.startswith("["):
            for part in filter(_BARE_PAIR.fullmatch, map(str.strip, _OUTER_COMMA.split(text))):
                problem = f"{quoted(part)} in {quoted(name)} could be one number or a list"
                hint = f"under `data`, add `types: {{{name}: text}}` for lists, or `decimal` for numbers"
                raise BlockError(f"{problem}; {hint}")


def _items(text: str, comma: re.Pattern[str]) -> list[object]:
    """From a JSON list, or from text such as `a, b`, where an item with a comma is in quotes."""
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            items: list[object] = json.loads(text)
            return items
    parts = comma.split(text)
    if '"' in text:
        with suppress(csv.Error):
            parts = next(csv.reader([text], skipinitialspace=True, strict=True))
    return [item for part in parts if (item := part.strip())]


def _typed(name: str, items: list[object], rows: Table, context: SourceContext) -> Table:
    """Typed as their source's cells are. Objects give a column for each key, such as `tags.name`."""
    cells = columns_of([{name: item} for item in items], quoted(name), SourceOptions(context.limits))
    origin = rows.origin or Origin(quoted(name), np.zeros(len(rows), np.intp))
    typer = Typer(RawTable(cells, origin), rows.info[name].conventions, {})
    return Table.of({each: typer.stored_column(each) for each in cells}) if cells else rows.select([name])
