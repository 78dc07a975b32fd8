"""Made-up vaults to time. The same seed gives the same files."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

NOTE = """\
# Sales report {number}

Orders for district {number}, before returns. See also [[report-{other}]].

```data-glass
type: bar
title: Net sales in district {number}
x: Region
y: Net sales
color: Category
data:
  file: sales-{number}.csv
transformations:
  - filter: {{where: {{units: {{gt: 0}}}}}}
  - derive:
      columns:
        net: price * units * (1 - discount)
  - aggregate: {{groupBy: [region, category], sum: [net, units], avg: [price], count: [customer]}}
  - sort: {{by: [{{column: net_sum, direction: desc}}]}}
  - select: [region, category, net_sum, price_avg]
  - rename: {{mapping: {{region: Region, category: Category, net_sum: Net sales}}}}
  - limit: 24
```

The same orders, month by month.

```data-glass
type: line
title: Monthly sales in district {number}
x: month
y: net_sum
color: region
data:
  file: sales-{number}.csv
transformations:
  - derive:
      columns:
        net: price * units * (1 - discount)
        month: day.slice(0, 7)
  - aggregate: {{groupBy: [month, region], sum: [net]}}
  - sort: [month]
```
"""


def sales(rows, seed):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "day": (
                np.datetime64("2026-01-01") + random.integers(0, 365, rows).astype("timedelta64[D]")
            ).astype(str),
            "customer": np.char.add("C-", random.integers(1000, 9999, rows).astype(str)),
            "region": random.choice(["North", "South", "East", "West", "Islands"], rows),
            "category": random.choice(["Tools", "Paint", "Garden", "Lighting", "Timber"], rows),
            "price": random.uniform(2, 300, rows).round(2),
            "units": random.integers(-1, 9, rows),
            "discount": random.choice([0, 0.05, 0.1, 0.25], rows),
        }
    )


def write_reports(folder: Path, notes, rows):
    """Each note has its own CSV and two charts, so no two charts are alike."""
    folder.mkdir(parents=True)
    for number in range(notes):
        sales(rows, seed=number).to_csv(folder / f"sales-{number}.csv", index=False)
        text = NOTE.format(number=number, other=(number + 1) % notes)
        (folder / f"report-{number}.md").write_text(text, "utf-8")
    return folder


def write_long_report(folder: Path, parts, rows):
    """The notes of `write_reports`, joined into one."""
    notes = sorted(write_reports(folder, parts, rows).glob("*.md"))
    text = "\n".join(re.sub(" See also.*", "", note.read_text("utf-8")) for note in notes)
    for note in notes:
        note.unlink()
    (folder / "report.md").write_text(text, "utf-8")
    return folder


SUMS = """\
```data-glass
type: table
data: {{file: sales.{}}}
transformations:
  - aggregate: {{groupBy: [region], sum: [price]}}
```
"""


def write_sales(folder: Path, ending, rows):
    """One file, and a note with a table of its sums."""
    folder.mkdir(parents=True)
    frame, path = sales(rows, seed=7), folder / f"sales.{ending}"
    if ending == "xlsx":
        frame.to_excel(path, index=False, engine="xlsxwriter")
    else:
        frame.to_json(path, orient="records", lines=ending == "jsonl")
    (folder / "sums.md").write_text(SUMS.format(ending), "utf-8")
    return folder


DAILY_CHARTS = """\
```data-glass
type: bar
x: date
y: paid_sum
data: {notes: Daily, fields: true}
transformations:
  - explode: paid
  - aggregate: {groupBy: [{date: month}], sum: [paid]}
```

```data-glass
type: line
x: date
y: done_sum
data: {tasks: Daily}
transformations:
  - aggregate: {groupBy: [{date: week}], sum: [done]}
```
"""


def write_daily_notes(folder: Path, notes):
    """Each has two properties, four fields and three tasks. One more note charts them all, twice."""
    random = np.random.default_rng(notes)
    (folder / "Daily").mkdir(parents=True)
    for day in np.datetime64("2018-01-01") + np.arange(notes):
        mood, steps, lunch, bus = random.integers(1, [6, 20_000, 30, 9])
        tasks = "".join(f"- [{random.choice(['x', ' '])}] {name}\n" for name in ("Read", "Stretch", "Write"))
        text = f"---\nmood: {mood}\ntags: [daily]\n---\nsteps:: {steps}\n\n#weight:{70 + mood}kg\n\n{tasks}\n"
        text += f"Lunch [paid:: ${lunch}.50], then the bus [paid:: ${bus}].\n"
        (folder / f"Daily/{day}.md").write_text(text, "utf-8")
    (folder / "charts.md").write_text(DAILY_CHARTS, "utf-8")
    return folder


def write_linked_notes(folder: Path, notes):
    """Prose with five links and two tags a note, and one note that all link to."""
    random = np.random.default_rng(notes)
    words = ["tide", "rope", "ledger", "harbour", "kettle", "lantern", "gull", "chart", "ferry", "winter"]
    for number in range(notes):
        links = ", ".join(f"[[note-{other}]]" for other in random.integers(0, notes, 5))
        sections = "".join(f"## Part {n}\n\n{' '.join(random.choice(words, 60))}.\n\n" for n in range(3))
        path = folder / f"shelf-{number % 10}" / f"note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        text = f"---\ntags: [all, {random.choice(words)}]\n---\n{sections}See {links} and [[note-0]].\n"
        path.write_text(text, "utf-8")
    return folder
