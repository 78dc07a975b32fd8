"""`glass suggest`, on made-up files."""

import csv
import io
import random
import re
import sqlite3
from contextlib import closing

import duckdb
import pytest
import yaml

from glass import render_block


@pytest.fixture
def suggested(glass, write):
    """The blocks, once `check --strict` has passed them in a note."""

    def suggested(files, path="data.csv"):
        vault = write(files)
        result = glass("suggest", vault / path)
        assert result.exit_code == 0, result.stderr
        checked = glass("check", write({"pasted.md": result.stdout}) / "pasted.md", "--strict", "--no-cache")
        assert checked.exit_code == 0, checked.stderr + result.stdout
        return re.findall(r"^```data-glass\n(.*?)^```$", result.stdout, re.DOTALL | re.MULTILINE)

    return suggested


def summaries(blocks):
    return [f"{keys['type']}: {keys.get('title')}" for keys in map(yaml.safe_load, blocks)]


RECEIPTS = "receipt_id,day,shop,price,net\n" + "".join(
    f"{9000 - n},2026-03-{n % 9 + 1:02},{['Quay', 'Hill', 'Mill'][n % 7 % 3]},${n % 5 + 1},${n * 3}\n"
    for n in range(40)
)


def test_receipts_get_a_trend_a_ranking_and_their_spread(suggested, tmp_path):
    blocks = suggested({"data.csv": RECEIPTS + "Total,,,,$2340\n"})
    assert summaries(blocks) == [
        "line: Net by day",
        "bar: Net by shop",
        "scatter: Net against price",
        "histogram: Spread of net",
    ]
    assert render_block(blocks[1], tmp_path / "vault").to_pandas()["net"].sum() == 2340


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("city,temp\nA,3\nB,5\nA,4\n", "bar: Average temp by city"),
        ("shop,price\nA,$3\nB,$5\nA,$4\n", "bar: Average price by shop"),
        ("Ware,Preis\nA,3 €\nB,5 €\nA,4 €\n", "bar: Average Preis by Ware"),
        ("k,amount,Währung\nA,5,EUR\nB,6,EUR\nA,9000,JPY\n", "bar: Amount by k (EUR)"),
        ("k,amount\n" + "".join(f"n{n},{-n * n}\n" for n in range(1, 19)), "bar: Amount by k, the 15 lowest"),
        ("status\nopen\ndone\nopen\n", "bar: Count by status"),
        ("country,2023,2024,2025\nChile,1,2,3\nKenya,4,5,7\n", "line: Each country by year"),
        ("year,gdp\n2021,5\n2022,7\n2023,6\n2024,9\n", "line: Gdp by year"),
        ("day,n\n2026-01-01,3\n,9\n2026-01-02,\n2026-01-03,4\n2026-01-04,1\n", "line: N by day"),
        ("revenue,orders\n$5,3\n", "value: Revenue"),
        ("name,zip\nAda,10115\nBo,20095\n", "table: None"),
    ],
)
def test_the_first_block_suits_the_shape(suggested, text, first):
    assert summaries(suggested({"data.csv": text}))[0] == first


NAMES = [
    "no",
    "null",
    "3.10",
    "a: b",
    "#n",
    "${HOME}",
    "`dg: x`",
    "```",
    "[x]",
    "{y}",
    "a,b",
    "O'Hara",
    '"q"',
]
NAMES += [
    "two\nlines",
    "- dash",
    "*star",
    "%%",
    "<!--",
    "名前",
    "\x1b[31m",
    "count",
    "value",
    "year",
    "net",
    "@at",
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_column_name_stays_text(suggested, name):
    text = io.StringIO()
    csv.writer(text).writerows([["shop", name], ["Quay", "$3"], ["Hill", "$5"], ["Quay", "$9"]])
    [block] = suggested({"data.csv": text.getvalue()})
    assert yaml.safe_load(block)["type"] == "bar"
    assert "\x1b" not in block


CELLS = [
    lambda chance, row: chance.randint(-50, 5000),
    lambda chance, row: f"{chance.uniform(0, 100):.1f}%",
    lambda chance, row: f"${chance.uniform(0, 900):.2f}",
    lambda chance, row: f"{chance.choice('$€')}{chance.randint(1, 9)}",
    lambda chance, row: f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
    lambda chance, row: f"2026-03-01 {row % 24:02}:30",
    lambda chance, row: f"0{chance.randint(1, 9)}/0{chance.randint(1, 9)}/2026",
    lambda chance, row: chance.choice(["Quay", "Hill", "Mill", ""]),
    lambda chance, row: chance.choice(["Jan", "Feb", "Mar"]),
    lambda chance, row: chance.choice(["true", "false"]),
    lambda chance, row: chance.choice([1, 2, 3, 4, 5, 6, "oops"]),
    lambda chance, row: f"{chance.randint(1, 59)}:{chance.randint(10, 59)}",
    lambda chance, row: f"item {row}",
    lambda chance, row: 1990 + row % 30,
    lambda chance, row: "",
]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_every_block_for_any_file_draws_without_a_warning(suggested, seed):
    chance = random.Random(seed)
    makers = [lambda chance, row: f"k{row % 4}", *chance.choices(CELLS, k=chance.randint(1, 5))]
    rows = [[make(chance, row) for make in makers] for row in range(chance.choice([1, 2, 5, 30, 300]))]
    text = io.StringIO()
    csv.writer(text).writerows([["kind", *chance.sample(NAMES, len(makers) - 1)], *rows])
    assert 1 <= len(suggested({"data.csv": text.getvalue()})) <= 4


def test_what_glass_assumes_or_doubts_is_told(glass, suggested):
    [block] = suggested({"data.csv": "day,name,net\n01/02/2026,Inès,3\n03/04/2026,Zoé,5\n".encode("cp1252")})
    assert "encoding: cp1252" in block
    said = glass("suggest", "vault/data.csv").stderr
    assert "Windows-1252" in said
    assert "dateFormat" in said


def test_a_folder_gives_its_files_globs_tables_and_notes(suggested, write):
    rows = "shop,net\nQuay,3\nHill,5\n"
    files = {"sales/2026-01.csv": rows, "sales/2026-02.csv": rows, "secret.csv": rows, "app.json": "{"}
    files |= {f"Daily/2026-03-0{day}.md": f"steps:: {day * 1100}" for day in range(1, 6)}
    vault = write(files | {"glass.toml": 'exclude = ["secret.csv"]'})
    for connect, name in ((sqlite3.connect, "a.sqlite"), (duckdb.connect, "b.duckdb")):
        with closing(connect(str(vault / name))) as database:
            database.execute("CREATE TABLE runs AS SELECT 'x' AS job, 3 AS ms UNION SELECT 'y', 5")
    assert {str(yaml.safe_load(block)["data"]) for block in suggested({}, ".")} == {
        "{'file': 'a.sqlite', 'table': 'runs'}",
        "{'file': 'b.duckdb', 'table': 'runs'}",
        "{'file': 'sales/*.csv'}",
        "{'notes': '.', 'fields': True}",
    }
    assert summaries(suggested({}, "Daily")) == ["line: Steps by date"]


def test_what_cannot_be_charted_is_an_error(glass, write):
    vault = write({"empty.csv": "a,b\n", "page.csv": "<html>", "none/x.txt": ""})
    for path, status, said in [
        ("empty.csv", 1, "empty.csv:1: error: it has no rows"),
        ("page.csv", 1, "is an HTML page"),
        ("none", 1, "found nothing to chart"),
        ("gone.csv", 2, "there is no file or folder"),
    ]:
        result = glass("suggest", vault / path)
        assert (result.exit_code, result.stdout, said in result.stderr) == (status, "", True), result.stderr


def test_two_currencies_are_not_added(suggested):
    csv = "day,currency,amount\n2026-03-01,USD,10\n2026-03-01,JPY,1500\n2026-03-01,USD,5\n2026-03-02,USD,12\n"
    [block] = suggested({"data.csv": csv})
    assert render_block(block, "vault").to_pandas()["amount"].tolist() == [15, 12]
    assert yaml.safe_load(block)["title"] == "Amount by day (USD)"


@pytest.mark.parametrize("name", ["profit_percent", "sales growth %", "cumulative_sales"])
def test_what_does_not_add_up_is_averaged(suggested, name):
    [block] = suggested({"data.csv": f"shop,{name}\nA,60\nA,70\nB,30\n"})
    assert render_block(block, "vault").to_pandas().iloc[:, 1].tolist() == [65, 30]


def test_versions_of_a_file_are_not_added_up(suggested):
    files = {"plan_v1.csv": "k,cost\nA,10\nB,20\n", "plan_v2.csv": "k,cost\nA,12\nB,20\n"}
    assert [yaml.safe_load(block)["data"]["file"] for block in suggested(files, ".")] == list(files)
