"""Rows from the lists and objects of JSON or YAML."""

import re
from functools import reduce
from itertools import chain
from operator import getitem
from typing import Any, NamedTuple

from glass.block.section import Text
from glass.errors import BlockError, quoted, unknown
from glass.sources.formats.grid import Grid
from glass.sources.formats.header import column_names
from glass.sources.formats.rows import Row
from glass.sources.options import SourceOptions
from glass.table import Origin
from glass.table.raw import RawColumn, RawTable

_WRAPPERS = ("data", "results", "items")

JsonPath = tuple[str | int, ...]


class FoundRows(NamedTuple):
    rows: list[Any]
    keys: JsonPath
    """The keys and positions that lead to the rows in the document."""
    nodes_path: str = ""
    """For a network's links: the `path` of its nodes."""


def read_value(value: Any, source: str, options: SourceOptions) -> RawTable:
    if options.table is not None:
        raise BlockError(
            f"`table` is for CSV and workbooks; pick the rows of {source} with `path`", options.table.line
        )
    rows, keys, nodes_path = find_rows(value, source, options.path)
    table = _table(rows, source, options)
    if nodes_path:
        return table._replace(origin=table.origin._replace(nodes_path=nodes_path))
    if keys[-1:] == ("children",) and (name := reduce(getitem, keys[:-1], value).get("name")):
        return table._replace(origin=table.origin._replace(parent=str(name)))
    return table


def find_rows(value: Any, source: str, path: Text | None) -> FoundRows:
    value, keys = (value, ()) if path is None else _at_path(value, path, source)
    return _unwrapped(value, source, keys)


def is_described_list(value: object) -> bool:
    """The World Bank sends a page's description, and then its rows."""
    return isinstance(value, list) and len(value) == 2 and list(map(type, value)) == [dict, list]


def _table(rows: list[Any], source: str, options: SourceOptions) -> RawTable:
    types = set(map(type, rows)) - {type(None)}
    if types == {list}:
        lists = [row or [] for row in rows]
        options.allow_gaps(len(lists) * max(map(len, lists)) - sum(map(len, lists)), source)
        has_values = Row(1, [str(cell) for cell in lists[0]]).has_values
        if options.header is False or (options.header is None and has_values):
            records = [{f"column_{at}": cell for at, cell in enumerate(row, 1)} for row in lists]
            return _table(records, source, options)
        hint = "the first list must name every column"
        return Grid.of(lists, source).plain_table(hint)
    if types.isdisjoint((dict, list)):
        records = [{"value": row} for row in rows]
    elif types == {dict}:
        records = [row or {} for row in rows]
    else:
        at = next(at for at, row in enumerate(rows, 1) if row is not None and not isinstance(row, dict))
        raise BlockError(f"row {at} of {source} is not an object of names and values; write every row as one")
    return RawTable(columns_of(records, source, options), Origin.numbered(source, len(rows)))


def _at_path(value: Any, path: Text, source: str) -> tuple[Any, JsonPath]:
    parts = [part for part in re.split(r"[.\[\]]", path.strip().removeprefix("$.")) if part]
    done = 0
    keys: list[str | int] = []
    while done < len(parts):
        place = f"at {quoted('.'.join(parts[:done]))} in {source}" if done else f"in {source}"
        if isinstance(value, dict):
            # A key may have dots of its own.
            stop = next((n for n in range(len(parts), done, -1) if ".".join(parts[done:n]) in value), None)
            if stop is None:
                raise BlockError(f"{place}: {unknown('key', parts[done], value)}", path.line)
            keys.append(".".join(parts[done:stop]))
            value, done = value[keys[-1]], stop
        elif isinstance(value, list):
            if not (re.fullmatch("[0-9]{1,9}", parts[done]) and int(parts[done]) < len(value)):
                hint = "end `path` there, or go on with an item's number, from 0"
                raise BlockError(f"{place} is a list of {len(value):,}; {hint}", path.line)
            keys.append(int(parts[done]))
            value, done = value[int(parts[done])], done + 1
        else:
            raise BlockError(f"{place} is a single value; end `path` at the list of rows", path.line)
    return value, tuple(keys)


def _unwrapped(value: Any, source: str, keys: JsonPath) -> FoundRows:
    """The rows in a value, which is at `keys`."""
    if is_described_list(value):
        return FoundRows(value[1], (*keys, 1))
    if isinstance(value, list):
        return FoundRows(value, keys)
    path = ".".join(map(str, keys))
    if not isinstance(value, dict):
        raise BlockError(
            f"{source} holds a single value{f' at {quoted(path)}' if path else ''}; give a list of rows"
        )
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    tables = [key for key, item in lists.items() if _holds_rows(item)]
    if _are_columns(value):
        rows = zip(*lists.values(), strict=True)
        return FoundRows([dict(zip(lists, row, strict=True)) for row in rows], keys)
    if _are_indexed_columns(value):
        rows = zip(*(column.values() for column in value.values()), strict=True)
        return FoundRows([dict(zip(value, row, strict=True)) for row in rows], keys)
    cells = lists.get("data", lists.get("rows"))
    if cells is not None and "columns" in lists and all(isinstance(name, str) for name in lists["columns"]):
        names = column_names(lists["columns"])
        if all(isinstance(row, list) and len(row) == len(names) for row in cells):
            return FoundRows([dict(zip(names, row, strict=True)) for row in cells], keys)
    if tables == ["warnings"]:  # They may stand beside a list of rows that is empty.
        tables += [key for key, item in lists.items() if not item and key != "errors"]
    prefix = f"{path}." if path else ""
    for key in _WRAPPERS:
        if isinstance(value.get(key), dict | list):
            return _unwrapped(value[key], source, (*keys, key))
    objects = {key: item for key, item in value.items() if isinstance(item, dict)}
    is_keyed = len(objects) == len(value) and all("key" not in item for item in objects.values())
    if not tables and not _are_keyed_rows(value):
        tables = [key for key, item in objects.items() if _leads_to_rows(item)]
    if set(tables) in ({"nodes", "links"}, {"nodes", "edges"}):
        [key] = set(tables) - {"nodes"}
        if isinstance(value[key], list):
            return FoundRows(value[key], (*keys, key), f"{prefix}nodes")
    if len(tables) > 1:
        found = ", ".join(quoted(prefix + key) for key in tables[:5])
        raise BlockError(f"{source} holds several lists of rows ({found}); pick one with `path` under `data`")
    if tables:
        return _unwrapped(value[tables[0]], source, (*keys, tables[0]))
    if is_keyed:
        return FoundRows([{"key": key, **item} for key, item in value.items()], keys)
    return FoundRows([{"key": key, "value": item} for key, item in value.items()], keys)


def _holds_rows(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(row, dict | list) for row in value)


def _are_columns(value: dict[str, Any]) -> bool:
    items = value.values()
    are_lists = all(isinstance(item, list) and not _holds_rows(item) for item in items)
    return are_lists and len(value) > 1 and len(set(map(len, items))) == 1


def _are_indexed_columns(value: dict[str, Any]) -> bool:
    """As pandas writes by default: `{"shop": {"0": "Quay"}, "net": {"0": 410}}`. Only their types tell."""
    columns = list(value.values())
    if len(columns) < 2 or not isinstance(columns[0], dict) or "0" not in columns[0]:
        return False
    index = list(columns[0])
    if not all(isinstance(each, dict) and list(each) == index for each in columns):
        return False
    are_texts = [{isinstance(cell, str) for cell in each.values() if cell is not None} for each in columns]
    return all(map(str.isdecimal, index)) and {True} in are_texts and {False} in are_texts


def _are_keyed_rows(value: dict[str, Any]) -> bool:
    """Objects that share a key are rows themselves, whatever lists they hold."""
    are_objects = len(value) > 1 and all(isinstance(item, dict) for item in value.values())
    return are_objects and bool(set.intersection(*map(set, value.values())))


def _leads_to_rows(value: object, depth: int = 8) -> bool:
    if isinstance(value, dict) and depth:
        are_rows = _are_columns(value) or _are_keyed_rows(value)
        return are_rows or any(_leads_to_rows(item, depth - 1) for item in value.values())
    return _holds_rows(value)


def columns_of(records: list[dict[str, Any]], source: str, options: SourceOptions) -> dict[str, RawColumn]:
    """A column for each key, in order of first appearance. Nested objects give names like `user.name`."""
    found: list[tuple[str, RawColumn]] = []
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
                found.append((prefix + key, RawColumn.of(values)))
                continue
            if types - {dict, type(None)}:
                found.append((prefix + key, RawColumn.of([None if type(v) is dict else v for v in values])))
            gather([value if type(value) is dict else {} for value in values], f"{prefix}{key}.", depth + 1)

    gather(records, "", 1)
    names = column_names([name.encode(errors="replace").decode() for name, _ in found])
    return {name: cells for name, (_, cells) in zip(names, found, strict=True)}
