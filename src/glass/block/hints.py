"""What to say about a key or a step that is in the wrong place, or is another tool's word."""

import re
from collections.abc import Collection, Mapping

from glass.block.chart import XY, Scale
from glass.block.data import Data
from glass.block.model import Block
from glass.block.section import keys_of
from glass.block.steps import STEPS, Aggregate, Derive, Filter, Rename, Sort, SortKey, Window
from glass.errors import BlockError, nearest, quoted, unknown
from glass.yamltree import Node

_DESCENDING = "write `- sort: [{column: sales, direction: desc}]`"
# By section, then by a pattern for the key.
_KEYS: dict[type, dict[str, str]] = {
    Block: {
        "fill|stroke|series|hue|group|z": "use `color` for a series for each value",
        "stack(ed)?|grouped|normali[sz]e": "use `layout`, with stack, group or percent",
        "[xy][-_]?(label|title|axis)": "write `scales: {x: {label: ...}}`, or the same for y",
        "steps|transforms?|pipeline": "did you mean 'transformations'?",
        "chart|kind|mark": "use `type` for the kind of chart",
        "label|names|category|values?": "name the columns with `x` and `y`; `labels: true` shows values",
        "f[xy]": "use `facet`",
        "r|radius": "use `size`",
        "colou?rs|palette|scheme": "write `scales: {color: {range: [...]}}`, or `scheme` in place of `range`",
        "grid|tip|tooltips?|margin.*": "glass does that by itself, so remove it",
        "where|group_?by|order_?by": "that is done by a step under `transformations`",
        "query|sql": "write it as `query` under `data`, or as an `sql` step under `transformations`",
    },
    Data: {
        "path|csv|json|src": "use `file`",
        "values|rows|inline": "use `source`",
        "folder": "use `notes`",
        "where|filter|sort|limit|group_?by": "that is done by a step under `transformations`",
        "sql|select": "use `query`",
        "database|db|dsn|sqlite|duckdb": "use `file` for a database file, or `connection` for a server",
    },
    Scale: {"min|max": "write `domain: [0, 100]`, with null for an open end", "title": "use `label`"},
    Aggregate: {
        "by|group|keys?": "did you mean 'groupBy'?",
        "mean|average": "did you mean 'avg'?",
        r"p\d+|percentiles?|quantiles?": "percentiles run from `p1` to `p99`, as in `p95: [ms]`",
        "total": "did you mean 'sum'?",
        "as|name": "results are named like 'sales_sum', which a `rename` step can change",
    },
    Window: {"by|partition_?by": "did you mean 'groupBy'?", "order_?by": "put a `sort` step first"},
    SortKey: {"order|dir|desc(ending)?|reverse": _DESCENDING, "field|by": "did you mean 'column'?"},
    Sort: {".*": _DESCENDING},
    Derive: {"(?!col).*": "new columns go under `columns`, as in `- derive: {columns: {net: a * b}}`"},
    Rename: {"(?!map).*": "names go under `mapping`, as in `- rename: {mapping: {old: new}}`"},
    Filter: {"(?!whe).*": "tests go under `where`, as in `- filter: {where: {shop: Quay}}`"},
}
_STEPS = {
    "-.*": "put a space after the dash",
    "where|having": "did you mean 'filter'?",
    "group(_?by)?|summari[sz]e|rollup|sum|count": "write `- aggregate: {groupBy: [shop], sum: [sales]}`",
    "order(_?by)?|arrange": "did you mean 'sort'?",
    "calculate|compute|mutate|map": "did you mean 'derive'?",
    "head|take": "did you mean 'limit'?",
    "unnest|flatten|split": "did you mean 'explode'?",
    "melt|fold": "did you mean 'unpivot'?",
    "merge|lookup": "did you mean 'join'?",
}


def unknown_block_key(key: str, chart_keys: Collection[str]) -> str:
    if (
        "network" in chart_keys
        and "x" not in chart_keys
        and key in ("source", "target", "from", "to", "value")
    ):
        return f"unknown key {quoted(key)} here; write `network: {{source: ..., target: ..., value: ...}}`"
    if key in keys_of(Data):
        return f"unknown key {quoted(key)} here; indent it under `data`"
    if key in STEPS:
        return f"unknown key {quoted(key)} here; write it as `- {key}: ...` under `transformations`"
    return _with_hint("key", key, [*keys_of(Block), *chart_keys], _KEYS[Block])


def refuse_misspelt(others: Mapping[str, Node]) -> None:
    """In a block without `data` or `type`, refuse a key that was probably meant as one of those."""
    for key, node in others.items():
        if key in keys_of(Data) or nearest(key, ["data", "type"]) or key in ("chart", "kind", "mark"):
            raise BlockError(unknown_block_key(key, ()), node.line)


def unknown_key(section: type, key: str) -> str:
    if section is Data and key in keys_of(Block) | keys_of(XY) and key != "type":
        return f"unknown key {quoted(key)} here; line it up with `data`, not under it"
    return _with_hint("key", key, keys_of(section), _KEYS.get(section, {}))


def unknown_step(name: str) -> str:
    return _with_hint("step", name, STEPS, _STEPS)


def _with_hint(what: str, name: str, known: Collection[str], hints: dict[str, str]) -> str:
    for pattern, words in hints.items():
        if re.fullmatch(pattern, name, re.IGNORECASE) and name.lower() not in map(str.lower, known):
            return f"unknown {what} {quoted(name)}; {words}"
    return unknown(what, name, known)
