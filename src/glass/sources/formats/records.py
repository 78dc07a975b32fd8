"""Rows from the lists and objects of JSON or YAML."""

from itertools import chain
from typing import Any

import numpy as np

from glass.errors import BlockError, quoted
from glass.sources.formats.grid import Grid
from glass.sources.formats.header import Row, column_names
from glass.sources.options import Options
from glass.table import Origin
from glass.table.raw import Cells, RawTable

_WRAPPERS = ("data", "results", "items")


def read_value(value: Any, source: str, options: Options) -> RawTable:
    rows = _unwrapped(value, source)
    types = set(map(type, rows)) - {type(None)}
    if types == {list}:
        lists = [row or [] for row in rows]
        options.allow_gaps(len(lists) * max(map(len, lists)) - sum(map(len, lists)), source)
        if Row(1, [str(cell) for cell in lists[0]]).has_values:
            records = [{f"column_{at}": cell for at, cell in enumerate(row, 1)} for row in lists]
            return read_value(records, source, options)
        advice = "the first list must name every column"
        return Grid.of(lists, source).table(guess_header=False, overflow_advice=advice)
    if types.isdisjoint((dict, list)):
        records = [{"value": row} for row in rows]
    elif types == {dict}:
        records = [row or {} for row in rows]
    else:
        at = next(at for at, row in enumerate(rows, 1) if row is not None and not isinstance(row, dict))
        raise BlockError(f"row {at} of {source} is not an object of names and values; write every row as one")
    return RawTable(columns_of(records, source, options), Origin(source, np.arange(1, len(rows) + 1)))


def _unwrapped(value: Any, source: str) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise BlockError(f"{source} holds a single value; give a list of rows")
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    tables = [key for key, item in lists.items() if any(isinstance(row, dict | list) for row in item)]
    if len(lists) == len(value) > 1 and not tables and len(set(map(len, lists.values()))) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if lists.keys() >= {"columns", "data"} and all(isinstance(name, str) for name in lists["columns"]):
        names, rows = column_names(lists["columns"]), lists["data"]
        if all(isinstance(row, list) and len(row) == len(names) for row in rows):
            return [dict(zip(names, row, strict=True)) for row in rows]
    for key in _WRAPPERS:
        if isinstance(value.get(key), dict | list):
            return _unwrapped(value[key], source)
    if len(tables) > 1:
        found = ", ".join(map(quoted, tables[:5]))
        raise BlockError(f"{source} holds several lists of rows ({found}); put the wanted one under `data`")
    if tables:
        return lists[tables[0]]
    if all(isinstance(item, dict) and "key" not in item for item in value.values()):
        return [{"key": key, **item} for key, item in value.items()]
    return [{"key": key, "value": item} for key, item in value.items()]


def columns_of(records: list[dict[str, Any]], source: str, options: Options) -> dict[str, Cells]:
    """A column for each key, in order of first appearance. Nested objects give names like `user.name`."""
    found: list[tuple[str, Cells]] = []
    gaps = 0

    def gather(objects: list[dict[str, Any]], prefix: str, depth: int) -> None:
        nonlocal gaps
        options.limits.enforce("block_depth", depth, f"{source} is nested {{}} deep")
        keys = dict.fromkeys(chain.from_iterable(objects))
        gaps += len(keys) * len(objects) - sum(map(len, objects))
        options.allow_gaps(gaps, source)
        for key in keys:
            values = [each.get(key) for each in objects]
            types = set(map(type, values))
            if dict not in types:
                found.append((prefix + key, Cells.of(values)))
                continue
            if types - {dict, type(None)}:
                found.append((prefix + key, Cells.of([None if type(v) is dict else v for v in values])))
            gather([value if type(value) is dict else {} for value in values], f"{prefix}{key}.", depth + 1)

    gather(records, "", 1)
    names = column_names([name.encode(errors="replace").decode() for name, _ in found])
    return {name: cells for name, (_, cells) in zip(names, found, strict=True)}
