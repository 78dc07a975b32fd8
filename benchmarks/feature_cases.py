"""A block for each source, step, kind of chart and export, and the made-up files that it reads."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from typing import NamedTuple

SMALL, MILLION = 100, 1_000_000
_SUMS = "transformations: [aggregate: {groupBy: region, sum: price}]"
_ROWS = "id: t\ndata: {file: sales.parquet}"


class Case(NamedTuple):
    block: str
    rows: int
    """The size of the large input."""


def _source(data, rows=MILLION):
    return Case(f"id: t\ndata: {{{data}}}\n{_SUMS}", rows)


def _steps(*steps):
    return Case(f"{_ROWS}\ntransformations:\n" + "\n".join(f"- {step}" for step in steps), MILLION)


def _kinds(names, keys, rows=MILLION):
    return {name: Case(f"{_ROWS}\ntype: {name}\n{keys}", rows) for name in names.split()}


SOURCES = {
    "CSV": _source("file: sales.csv"),
    "European CSV": _source("file: european.csv"),
    "glob of 100 CSVs": _source("file: parts/*.csv"),
    "JSON": _source("file: sales.json"),
    "JSON Lines": _source("file: sales.jsonl"),
    "Parquet": _source("file: sales.parquet"),
    "xlsx": _source("file: sales.xlsx", 100_000),
    "Markdown table": _source("file: Table.md", 10_000),
    "inline CSV": _source("source: INLINE", 10_000),
    "from": _source("from: Datasets#sales"),
    "notes": _source("notes: Daily", 3_000),
    "tasks": _source("tasks: Daily", 3_000),
    "url": _source("url: 'http://127.0.0.1:${PORT}/sales.csv'"),
    "SQLite": _source("file: sales.sqlite"),
    "DuckDB": _source("connection: shop, table: sales"),
    "query over CSV": _source("file: sales.csv, query: 'SELECT region, price FROM data WHERE units = 1'"),
}
STEPS = {
    "filter": _steps("filter: units > 0 && region != 'East'"),
    "derive": _steps(
        "derive: {columns: {net: price * units, month: 'day.slice(0, 7)', who: customer + region}}"
    ),
    "aggregate": _steps("aggregate: {groupBy: [customer, region], sum: price, median: units}"),
    "aggregate by week": _steps("aggregate: {groupBy: [{day: week}, region], p95: price, fill: 0}"),
    "top": _steps("top: {column: customer, count: 10, by: price}"),
    "sort": _steps("sort: [customer, price]"),
    "select": _steps("select: [day, price]"),
    "rename": _steps("rename: {mapping: {price: Price}}"),
    "limit": _steps("limit: {offset: 10}"),
    "join": _steps("join: {data: {from: Datasets#customers}, on: customer}"),
    "pivot": _steps(
        "aggregate: {groupBy: [customer, day], sum: price}",
        "pivot: {index: customer, columns: day, values: price_sum}",
    ),
    "unpivot": _steps("unpivot: [price, units]"),
    "explode": _steps("explode: tags"),
    "window": _steps(
        "select: [customer, price]", "window: {column: price, op: rollingAvg, size: 7, groupBy: customer}"
    ),
    "sql": _steps("sql: SELECT customer, day, sum(price) AS total FROM data GROUP BY ALL"),
}
# A kind that sums its rows gets a million. One that draws each row gets about as many as its limit allows.
KINDS = {
    **_kinds("bar radial-bar funnel slope", "x: region\ny: price\ncolor: category"),
    **_kinds("pie donut waterfall boxplot violin ridgeline", "x: region\ny: price"),
    **_kinds("line area bollinger value", "x: order\ny: price"),
    **_kinds("streamgraph horizon radial-area", "x: day\ny: price\ncolor: region"),
    **_kinds("histogram", "x: price"),
    **_kinds("contour", "x: price\ny: order"),
    **_kinds("heatmap", "x: region\ny: category\ncolor: price"),
    **_kinds("calendar", "x: day\ncolor: price"),
    **_kinds("bar-race", "x: region\ny: price\ntime: day"),
    **_kinds("parallel-sets", "dimensions: [region, category]"),
    **_kinds("scatter brushable-scatter", "x: price\ny: order", 50_000),
    **_kinds("vega-lite", "spec: {mark: tick, encoding: {x: {field: price, type: quantitative}}}", 50_000),
    **_kinds("parallel-coords", "dimensions: [price, units, discount]", 20_000),
    **_kinds("sankey", "network: {source: region, target: node, value: price}", 19_900),
    **_kinds(
        "chord directed-chord arc-diagram force-directed edge-bundling",
        "network: {source: node, target: peer, value: price}",
        20_000,
    ),
    **_kinds(
        "treemap sunburst icicle circle-packing dendrogram tidy-tree",
        "hierarchy: {path: [region, category, order], value: price}",
        4_900,
    ),
    **_kinds("beeswarm", "x: region\ny: price", 5_000),
    **_kinds("candlestick", "x: order\nopen: price\nclose: high\nlow: low", 5_000),
    **_kinds("table", "", 5_000),
    **_kinds("map", "geo: regions.json\nkey: order\ncolor: price", 3_000),
    **_kinds("range", "x: [low, high]\ny: order", 1_000),
}
EXPORTS = {name: Case(_ROWS, MILLION) for name in ("csv", "json", "parquet")} | {"xlsx": Case(_ROWS, 100_000)}
GROUPS = {"source": SOURCES, "step": STEPS, "kind": KINDS, "export": EXPORTS}

_SETTINGS = 'allow_hosts = ["127.0.0.1"]\n[connections.shop]\nurl = "duckdb:///shop.duckdb"\n'
_DATASETS = """```dg
{id: sales, data: {file: sales.parquet}}
```
```dg
{id: customers, data: {file: sales.parquet}, transformations: [aggregate: {groupBy: customer, count: true}]}
```
"""


def write_note(folder, block, rows, port):
    """Write a note with the block, and those of its files that are not there yet."""
    folder.mkdir(exist_ok=True)
    (folder / "glass.toml").write_text(f"{_SETTINGS}[vars]\nPORT = {port}\n", "utf-8")
    (folder / "Datasets.md").write_text(_DATASETS, "utf-8")
    for name, write in _WRITERS.items():
        is_needed = name.removesuffix(".duckdb") in block or name == "sales.parquet"
        if is_needed and not (folder / name).exists():
            write(_sales(rows), folder / name)
    if "INLINE" in block:
        block = block.replace("INLINE", json.dumps(_sales(rows).to_csv(index=False)))
    block = block.replace("${PORT}/", f"${{PORT}}/{folder.name}/")
    (folder / "note.md").write_text(f"```dg\n{block}\n```\n", "utf-8")
    return folder / "note.md"


@cache
def _sales(rows):
    import vaults

    return vaults.sales(rows, seed=7).assign(order=range(rows))


def _write_parquet(frame, path):
    """With the further columns that some kinds and steps need. A network has a node for every four links."""
    nodes = min(len(frame) // 4, 4_990)
    frame.assign(
        tags=frame.category + ", " + frame.region,
        low=frame.price - 1,
        high=frame.price + 1,
        node="n" + (frame.order % nodes).astype(str),
        peer="n" + (frame.order.sample(frac=1, random_state=7) % nodes).astype(str).array,
    ).to_parquet(path)


def _write_sqlite(frame, path):
    with closing(sqlite3.connect(path)) as connection:
        frame.to_sql("sales", connection, index=False)


def _write_duckdb(frame, path):
    import duckdb

    with duckdb.connect(path) as connection:
        connection.from_df(frame).create("sales")


def _write_parts(frame, folder):
    folder.mkdir()
    for part in range(100):
        frame[part::100].to_csv(folder / f"{part}.csv", index=False)


def _write_table(frame, path):
    header, _, body = frame.to_csv(index=False, sep="|").partition("\n")
    path.write_text(f"{header}\n{'|---' * frame.shape[1]}\n{body}", "utf-8")


def _write_daily_notes(frame, folder):
    folder.mkdir()
    for row in frame.to_dict("records"):
        properties = "".join(f"{key}: {value}\n" for key, value in row.items())
        task = f"- [x] Deliver [region:: {row['region']}] [price:: {row['price']}]"
        text = f"---\n{properties}---\n{task}\n"
        (folder / f"{row['order']}.md").write_text(text, "utf-8")


def _write_regions(frame, path):
    """A grid of wavy discs, of 100 points each."""
    import numpy as np

    angles = np.linspace(0, 2 * np.pi, 100)
    disc = np.column_stack([np.cos(angles), np.sin(angles)]) * (0.2 + 0.04 * np.sin(7 * angles))[:, None]
    features = [
        {
            "type": "Feature",
            "properties": {"order": order},
            "geometry": {"type": "Polygon", "coordinates": [(disc + middle).round(4).tolist()]},
        }
        for order, middle in zip(frame.order, np.column_stack(divmod(frame.order, 60)) / 2, strict=True)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}), "utf-8")


_WRITERS = {
    "sales.csv": lambda frame, path: frame.to_csv(path, index=False),
    "european.csv": lambda frame, path: frame.to_csv(path, index=False, sep=";", decimal=","),
    "sales.json": lambda frame, path: frame.to_json(path, orient="records"),
    "sales.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "sales.xlsx": lambda frame, path: frame.to_excel(path, index=False, engine="xlsxwriter"),
    "sales.parquet": _write_parquet,
    "sales.sqlite": _write_sqlite,
    "shop.duckdb": _write_duckdb,
    "parts": _write_parts,
    "Table.md": _write_table,
    "Daily": _write_daily_notes,
    "regions.json": _write_regions,
}
