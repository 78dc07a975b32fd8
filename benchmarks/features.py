"""How each source, step, chart and export grows with its rows: python benchmarks/features.py [WORD ...]

Each is run at two sizes, ten times apart, in a process of its own. Imports are not counted.
"""

import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MILLION = 1_000_000
TOTALS = "transformations: [aggregate: {groupBy: region, sum: price}]"
ROWS = "id: t\ndata: {file: sales.parquet}"

SOURCES = {
    "CSV": "file: sales.csv",
    "European CSV": "file: european.csv",
    "glob of 100 CSVs": "file: parts/*.csv",
    "JSON": "file: sales.json",
    "JSON Lines": "file: sales.jsonl",
    "Parquet": "file: sales.parquet",
    "xlsx": "file: sales.xlsx",
    "url": "url: 'http://127.0.0.1:${PORT}/sales.csv'",
    "from": "from: sales",
    "SQLite": "file: sales.sqlite",
    "query over CSV": "file: sales.csv, query: 'SELECT region, sum(price) AS price FROM data GROUP BY 1'",
}
STEPS = {
    "filter": "filter: units > 0 && region != 'East'",
    "derive": "derive: {columns: {net: price * units, month: 'day.slice(0, 7)', who: customer + region}}",
    "aggregate": "aggregate: {groupBy: [customer, region], sum: price, median: units}",
    "aggregate by week": "aggregate: {groupBy: [{day: week}, region], p95: price, fill: 0}",
    "top": "top: {column: customer, count: 10, by: price}",
    "explode": "explode: category",
    "sort": "sort: [customer, price]",
    "join": "join: {data: {from: customers}, on: customer}",
    "pivot": "aggregate: {groupBy: [customer, day], sum: price}\n"
    "- pivot: {index: customer, columns: day, values: price_sum}",
    "unpivot": "unpivot: [price, units]",
    "window": "window: {column: price, op: rollingAvg, size: 7, groupBy: customer}",
    "sql": "sql: SELECT customer, day, sum(price) AS total FROM data GROUP BY ALL",
}
CHARTS = {
    "bar": "x: region\ny: price\ncolor: category",
    "line": "x: order\ny: price",
    "area": "x: order\ny: price",
    "donut": "x: region\ny: price",
    "histogram": "x: price",
    "boxplot": "x: region\ny: price",
    "heatmap": "x: region\ny: category\ncolor: price",
    "calendar": "x: day\ncolor: price",
    "streamgraph": "x: day\ny: price\ncolor: region",
    "radial-bar": "x: region\ny: price\ncolor: category",
    "bar-race": "x: region\ny: price\ntime: day",
    "waterfall": "x: region\ny: price",
    "violin": "x: region\ny: price",
    "contour": "x: price\ny: order",
    "treemap": "hierarchy: {path: [region, category], value: price}",
    "sankey": "network: {source: region, target: category, value: price}",
    "parallel-sets": "dimensions: [region, category]",
}
# Each case's block, and its larger number of rows.
CASES = {
    **{f"source: {name}": (f"id: t\ndata: {{{data}}}\n{TOTALS}", MILLION) for name, data in SOURCES.items()},
    "source: Markdown table": (f"id: t\ndata: {{file: Table.md}}\n{TOTALS}", 10_000),
    "source: front matter": (f"id: t\ndata: {{notes: Daily}}\n{TOTALS}", 10_000),
    **{f"step: {name}": (f"{ROWS}\ntransformations:\n- {step}", MILLION) for name, step in STEPS.items()},
    **{f"chart: {name}": (f"{ROWS}\ntype: {name}\n{keys}", MILLION) for name, keys in CHARTS.items()},
    "chart: scatter": (f"{ROWS}\ntype: scatter\nx: price\ny: order", 50_000),
    "chart: table": (f"{ROWS}\ntype: table", 5_000),
    **{f"export: {name}": (f"{ROWS}\ntype: value\ny: price", MILLION) for name in ("csv", "json", "parquet")},
    "export: xlsx": (f"{ROWS}\ntype: value\ny: price", 100_000),
}
DATASETS = """```dg
{id: sales, data: {file: sales.parquet}}
```
```dg
{id: customers, data: {file: sales.parquet}, transformations: [aggregate: {groupBy: customer, count: true}]}
```
"""


def prepare(folder, rows, block):
    """Write the files that the block names."""
    import vaults

    frame = vaults.sales(rows, seed=7).assign(order=range(rows))
    writers = {
        "sales.csv": partial(frame.to_csv, index=False),
        "european.csv": partial(frame.to_csv, index=False, sep=";", decimal=","),
        "sales.json": partial(frame.to_json, orient="records"),
        "sales.jsonl": partial(frame.to_json, orient="records", lines=True),
        "sales.parquet": frame.to_parquet,
        "sales.sqlite": lambda path: frame.to_sql("sales", sqlite3.connect(path), index=False),
        "sales.xlsx": partial(frame.to_excel, index=False, engine="xlsxwriter"),
    }
    (folder / "note.md").write_text(DATASETS, "utf-8")
    (folder / "glass.toml").write_text('allow_hosts = ["127.0.0.1"]', "utf-8")
    for name, write in writers.items():
        if name in block + DATASETS and not (folder / name).exists():
            write(folder / name)
    if "parts/" in block:
        (folder / "parts").mkdir()
        for part in range(100):
            frame[part::100].to_csv(folder / f"parts/{part}.csv", index=False)
    if "Table.md" in block:
        header, _, body = frame.to_csv(index=False, sep="|").partition("\n")
        (folder / "Table.md").write_text(f"{header}\n{'|---' * frame.shape[1]}\n{body}", "utf-8")
    if "Daily" in block:
        (folder / "Daily").mkdir()
        for row in frame.to_dict("records"):
            lines = "".join(f"{key}: {value}\n" for key, value in row.items())
            (folder / f"Daily/{row['order']}.md").write_text(f"---\n{lines}---\nA day.\n", "utf-8")


def measure(case, folder):
    from glass import render_block
    from glass.exports import write_rows
    from glass.pipeline import Run
    from glass.render import rehearse
    from glass.vault import Vault
    from glass.vault.blocks import block_in

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    block, note = CASES[case][0], folder / "note.md"
    vault = Vault(note, cache=False)
    rehearse(vault)
    memory, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    if case.startswith("export"):
        write_rows(Run(vault, "note.md", block_in(vault, block)).rows(), case.split()[1])
    else:
        rendered = render_block(block, note, cache=False, variables={"PORT": str(server.server_port)})
        assert rendered.ok, rendered.diagnostics
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory
    print(json.dumps([time.perf_counter() - started, grown / (1e6 if sys.platform == "darwin" else 1e3)]))


def elsewhere(*arguments):
    command = [sys.executable, __file__, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def main(words):
    scratch = tempfile.TemporaryDirectory()

    @cache
    def folder(rows):
        return tempfile.mkdtemp(dir=scratch.name)

    print("| Feature | Rows | Time | Memory | Time against a tenth of the rows |\n|---|--:|--:|--:|--:|")
    for case, (_, rows) in CASES.items():
        if not words or any(word in case for word in words):
            costs = []
            for size in (rows // 10, rows):
                elsewhere("--prepare", case, folder(size), size)
                costs.append(json.loads(elsewhere("--measure", case, folder(size))))
            (small, _), (large, megabytes) = costs
            print(
                f"| {case} | {rows:,} | {large:.2f} s | {megabytes:,.0f} MB | {large / small:.1f}× |",
                flush=True,
            )
    scratch.cleanup()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--prepare", case, folder, rows]:
            prepare(Path(folder), int(rows), CASES[case][0])
        case ["--measure", case, folder]:
            measure(case, Path(folder))
        case words:
            main(words)
