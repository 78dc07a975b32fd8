"""The memory that a query over large files takes: python benchmarks/large_files.py [MILLIONS_OF_ROWS]

The rows are made up. Each format is built in a process of its own, and the chart's sum is checked.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_BYTES = 1_000_000_000
ROWS = """
    SELECT DATE '2026-01-01' + (hash(range) % 365)::int AS day, 'shop ' || range % 7 AS shop,
        range % 1000 AS cents
    FROM range({})
"""
NOTE = """
```data-glass
id: days
type: line
x: day
y: cents
color: shop
download: csv
data:
  file: orders.{}
  query: SELECT day, shop, sum(cents) AS cents FROM data GROUP BY ALL
```
"""


def measure(ending: str, rows: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        data, note = Path(folder, f"orders.{ending}"), Path(folder, "note.md")
        # In another process, since a child's peak of memory starts from its parent's.
        copy = f"SET enable_progress_bar = false; COPY ({ROWS.format(rows)}) TO '{data}'"
        subprocess.run([sys.executable, "-c", f"import duckdb; duckdb.execute({copy!r})"], check=True)
        note.write_text(NOTE.format(ending), "utf-8")
        command = [sys.executable, "-m", "glass", "render", note, "-q", "--no-cache", "-o", f"{folder}/site"]
        started = time.perf_counter()
        with subprocess.Popen(command) as process:
            usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - started
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        [download] = Path(folder).rglob("days*.csv")
        drawn = csv.DictReader(download.read_text("utf-8-sig").splitlines())
        is_right = sum(int(row["cents"]) for row in drawn) == rows // 1000 * 499_500
        print(
            f"{ending:8}{data.stat().st_size / 1e6:7,.0f} MB on disk {seconds:6.1f} s "
            f"{usage.ru_utime + usage.ru_stime:6.1f} CPU-s {peak / 1e6:5,.0f} MB at peak",
            "" if is_right else "WRONG SUM",
            flush=True,
        )
        return is_right and peak < MOST_BYTES


if __name__ == "__main__":
    count = int(sys.argv[1] if sys.argv[1:] else 100) * 1_000_000
    results = [measure(ending, count) for ending in ("parquet", "csv")]
    sys.exit(not all(results))
