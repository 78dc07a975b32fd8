"""The table of values of a block's own spec.

It is read from the descriptions that Vega-Lite gives the marks, since the rows may hold more than is drawn.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from glass.charts.channels import Categories, Readout
from glass.charts.context import ChartContext, Spec
from glass.labels import clean

Fields = dict[str, str]

_FIELD_NAME = re.compile("(?:^|; )([^;]*?): ")
_NUMBER = re.compile(r"[-−+]?[$€£]?\d[\d.,\s]*(e[-+]?\d+)?\s?[%kMG]?")
_MOST_ROWS = 4000


def naming_facets(spec: Spec) -> Spec:
    """Vega-Lite's descriptions leave out a mark's facet, but not its `detail`."""
    view = spec.get("spec", spec)
    encoding, facet = view.get("encoding", {}), spec.get("facet", {})
    channels = encoding | ({"facet": facet} if "field" in facet else facet)
    facets = [channels[key] for key in ("row", "column", "facet") if "field" in channels.get(key, {})]
    # A transform within the facets may have dropped their field.
    if not facets or not view.keys() & {"mark", "layer"} or (facet and "transform" in view):
        return spec
    fields = [
        {key: each[key] for key in each.keys() & {"field", "type", "timeUnit", "bin"}} for each in facets
    ]
    own = encoding.get("detail", [])
    view = view | {"encoding": encoding | {"detail": fields + (own if isinstance(own, list) else [own])}}
    return spec | {"spec": view} if "spec" in spec else view


def readouts(context: ChartContext, scene: Spec) -> list[Readout]:
    """One for each mark, except those that only repeat another's values, as labels on bars do."""
    by_mark: dict[str, list[str]] = defaultdict(list)
    for mark, description in _descriptions(scene):
        by_mark[mark].append(description)
    every = [_rows(descriptions, context.words.value) for descriptions in by_mark.values()]
    tables: list[list[Fields]] = []
    for rows in sorted(every, key=lambda rows: -len(rows[0])):
        if not any(_holds(table, rows) for table in tables):
            tables.append(rows)
    return list(map(_readout, tables))


def _descriptions(item: Spec) -> Iterator[tuple[str, str]]:
    """Each with the name of its mark."""
    for child in item.get("items", ()):
        if item.get("role") == "mark" and child.get("description"):
            yield item.get("name", ""), clean(str(child["description"]))
        yield from _descriptions(child)


def _rows(descriptions: list[str], name: str) -> list[Fields]:
    """Descriptions such as `shop: Quay; sales: 30`. If they differ in form, they are one column, `name`."""
    parts = [_FIELD_NAME.split(f"{each} ") for each in descriptions]
    names = parts[0][1::2]
    if len(set(names)) < max(len(names), 1) or any(each[0] or each[1::2] != names for each in parts):
        return [{name: each} for each in descriptions]
    return [dict(zip(names, map(str.strip, each[2::2]), strict=True)) for each in parts]


def _holds(table: list[Fields], rows: list[Fields]) -> bool:
    known = {tuple(map(row.get, rows[0])) for row in table}
    return all(tuple(row.values()) in known for row in rows)


def _readout(rows: list[Fields]) -> Readout:
    """Of many rows, an even sample. Columns of numbers come last."""
    shown = rows[:: math.ceil(len(rows) / _MOST_ROWS)]
    keys, amounts = list[Categories](), list[Categories]()
    for name in rows[0]:
        cells = [row[name] for row in shown]
        column = Categories.of(name, np.arange(len(cells)), cells)
        (amounts if all(map(_NUMBER.fullmatch, cells)) else keys).append(column)
    return Readout(keys, amounts, len(rows)) if amounts else Readout(keys[:-1], keys[-1:], len(rows))
