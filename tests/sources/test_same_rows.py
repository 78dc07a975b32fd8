"""One table, saved in many ways and formats, always gives the same rows."""

import csv
import io
import json
import random
from datetime import date, timedelta

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

HEADER = ["day", "town", "zip", "amount", "units", "share", "paid"]
DATE_SPELLINGS = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%b %d %Y",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%b-%y",
    "%B %d, %Y",
]


def made_up_rows(rng):
    def maybe(value):
        return value if rng.random() < 0.8 else None

    # The first row settles the day, the decimal mark and the codes.
    rows = [[date(2026, 3, 25), "Köln", "02134", 1234.5, 1200, 0.075, True]]
    for _ in range(rng.randint(1, 8)):
        day = date(2026, 1, 1) + timedelta(rng.randrange(365))
        town = rng.choice(["NA", "Zürich", "Hill, Upper", "a;b", 'The "Quay"', "null"])
        amount, units, share = (
            rng.randint(-(10**8), 10**8) / 100,
            rng.randrange(10**4),
            rng.randrange(1000) / 1000,
        )
        values = [maybe(amount), maybe(units), maybe(share), rng.random() < 0.5]
        rows.append([maybe(day), town, f"{rng.randrange(10**5):05}", *values])
    return rows


def as_typed(rng, rows, may_use_comma):
    spelling, missing = rng.choice(DATE_SPELLINGS), rng.choice(["", "null", "NA", "N/A", "NaN", "#N/A", "-"])
    marks = str.maketrans(",.", rng.choice([".,", " ,"])) if may_use_comma and rng.random() < 0.5 else {}
    money, minus = rng.choice(["{}", "${}", "{} €", "CHF {}"]), rng.choice(["-{}", "({})"])
    grouping, has_percent = rng.choice([",", ""]), rng.random() < 0.5

    def amount(value):
        text = money.format(f"{abs(value):{grouping}.2f}".translate(marks))
        return minus.format(text) if value < 0 else text

    writers = [
        lambda day: day.strftime(spelling),
        str,
        str,
        amount,
        lambda units: f"{units:{grouping}}".translate(marks),
        lambda share: (f"{share:.1%}" if has_percent else str(share)).translate(marks),
        rng.choice([str, json.dumps]),
    ]
    return [
        [missing if v is None else write(v) for write, v in zip(writers, row, strict=True)] for row in rows
    ]


def with_title_and_gaps(rng, rows):
    title = rng.choice(
        [[], [["Sales"]], [["Sales"], []], [["Account", "Main"], ["Exported", "2026-04-01"], []]]
    )
    return title + [line for row in rows for line in [row, *[[]] * (rng.random() < 0.2)]]


def as_csv(rng, rows):
    separator, file = rng.choice(",;\t|"), io.StringIO()
    quoting, trailing = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), [""] * rng.choice([0, 0, 2])
    for row in with_title_and_gaps(rng, [HEADER, *as_typed(rng, rows, may_use_comma=separator == ";")]):
        ending = rng.choice(["\n", "\r\n", "\r"])
        csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=ending).writerow(row + trailing)
    return "d.csv", file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def as_json(rng, rows):
    records = [dict(zip(HEADER, row, strict=True)) for row in rng.choice([rows, as_typed(rng, rows, False)])]
    if rng.random() < 0.3:
        return "d.jsonl", "\n".join(json.dumps(record, default=str) for record in records)
    return "d.json", json.dumps(rng.choice([records, {"items": records}]), default=str)


def as_xlsx(rng, rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    typed = as_typed(rng, rows, False)
    mixed = rng.choice([rows, [typed[0], *map(rng.choice, zip(rows[1:], typed[1:], strict=True))]])
    for row in with_title_and_gaps(rng, [HEADER, *mixed]):
        book.active.append(row)
    book.save(file)
    return "d.xlsx", file.getvalue()


def as_parquet(rng, rows):
    file = io.BytesIO()
    pq.write_table(pa.table(dict(zip(HEADER, zip(*rows, strict=True), strict=True))), file, row_group_size=3)
    return "d.parquet", file.getvalue()


def as_markdown(rng, rows):
    lines = [HEADER, ["---"] * len(HEADER), *as_typed(rng, rows, False)]
    return "d.md", "".join(f"| {' | '.join(line)} |\n" for line in lines)


@pytest.mark.parametrize(
    ("save", "rounds"), [(as_csv, 200), (as_json, 40), (as_xlsx, 30), (as_parquet, 10), (as_markdown, 30)]
)
@pytest.mark.slow
def test_same_rows(rows, save, rounds):
    for seed in range(rounds):
        rng = random.Random(seed)
        table = made_up_rows(rng)
        name, content = save(rng, table)
        expected = [HEADER, *json.loads(json.dumps(table, default=str))]
        assert rows(f"{{id: t, data: {{file: {name}}}}}", {name: content}) == expected, (seed, content)
