import re
import sys

import duckdb
import pytest

from glass import render_folder
from glass.sources.databases.duck_statement import CLOCKS

CSV = "k,v,day,rate\na,1,2026-01-31,5%\na,2,2026-02-01,10%\nb,5,,20%\n"


def sql(query):
    return f"sql: |\n    {query}"


def test_select(after):
    query = "SELECT k, sum(v) AS total FROM data GROUP BY k ORDER BY total DESC; -- largest first"
    assert after(CSV, sql(query)) == [["k", "total"], ["b", 5], ["a", 3]]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("'Q' || v", "Q1"),
        ("day + 1", "2026-02-01"),
        ("1.25::DECIMAL(9, 2)", 1.25),
        ("12::HUGEINT", 12),
        ("9007199254740993", "9007199254740993"),
        ("'inf'::DOUBLE", None),
        ("NULL", None),
        ("v > 0", True),
        ("TIMESTAMPTZ '2026-03-01 01:30:00+02'", "2026-02-28T23:30:00"),
        ("hour(TIMESTAMPTZ '2026-03-01 01:30:00+02')", 23),
        ("'infinity'::DATE", None),
        ("TIME '10:30'", "10:30:00"),
        ("[v, 2]", "[1, 2]"),
    ],
)
def test_results_become_our_kinds(after, value, expected):
    assert after(CSV, sql(f"SELECT {value} AS x FROM data LIMIT 1")) == [["x"], [expected]]


def test_a_unit_survives_only_on_a_column_passed_along(run, block):
    for query, unit in {"SELECT rate FROM data": "%", "SELECT rate * 100 AS rate FROM data": ""}.items():
        assert run(block(sql(query)), {"data.csv": CSV}).table.columns["rate"].unit == unit


def test_numbers_with_a_stray_word_are_not_ordered_as_text(after, refusal):
    csv = "v\n9\n10\ntwelve\n"
    for query in ("SELECT max(v) FROM data", "SELECT * FROM data ORDER BY v"):
        assert "'twelve' in row 4" in refusal(csv, sql(query))
    assert after(csv, sql("SELECT max(TRY_CAST(v AS INT)) FROM data"))[1] == [10]


def test_a_query_can_make_its_own_rows(rows):
    assert rows("{id: t, data: {source: []}, transformations: [sql: FROM range(2)]}")[1:] == [[0], [1]]


def test_every_build_gives_the_same_rows(after):
    query = sql("SELECT range % 50 AS k, sum(random()) FROM range(300000) GROUP BY k")
    assert after(CSV, query) == after(CSV, query)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * FROM 'vault/data.csv'", "only the table `data`"),
        ("SELECT * FROM read_text('vault/data.csv')", "only the table `data`"),
        ("SELECT * FROM glob('*')", "only the table `data`"),
        ("SELECT * FROM query('SELECT 1')", "only the table `data`"),
        ("SELECT * FROM pg_catalog.pg_settings", "only the table `data`"),
        ("SELECT current_setting('secret_directory')", "only the table `data`"),
        ("SELECT ('allowed_paths').current_setting()", "only the table `data`"),
        ("SELECT json_serialize_plan('SELECT 1', optimize := true)", "only the table `data`"),
        ("SELECT * FROM relation", "the rows are in the table `data`"),
        ("COPY data TO 'out.csv'", "one SELECT"),
        ("PRAGMA version", "one SELECT"),
        ("SET threads = 2", "one SELECT"),
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("-- nothing", "one SELECT"),
        ("SELEC 1", "syntax error"),
        ("SELECT rat FROM data", '"rate"'),
        ("SELECT v, k AS v FROM data", "two columns called 'v'"),
        ("SELECT k::INT FROM data", "'a'"),
        ("SELECT if(range < 900000, 1, error('late')) FROM range(1000000)", "late"),
    ],
)
@pytest.mark.slow
def test_refused(refusal, tmp_path, query, message):
    said = refusal(CSV, sql(query))
    assert message in said and "\n" not in said and str(tmp_path) not in said
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    ("query", "limit"),
    [
        ("SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 0", "sql_seconds = 1"),
        ("SELECT * FROM range(1000000000000)", "rows = 1000"),
        ("SELECT repeat('x', 100) FROM range(1000000000000)", "text_bytes = 100000"),
    ],
)
@pytest.mark.slow
def test_endless_queries_are_stopped(refusal, query, limit):
    assert f"`{limit.split()[0]}`" in refusal(CSV, sql(query), files={"glass.toml": f"[limits]\n{limit}"})


@pytest.mark.parametrize(
    ("value", "runs"),
    [("now()", 1), ("CURRENT_TIMESTAMP", 1), ("today() - day", 1), ("ago(INTERVAL 1 DAY)", 1), ("day", 0)],
)
def test_a_query_that_reads_the_clock_is_run_in_every_build(write, value, runs):
    steps = f"transformations: [sql: 'SELECT ({value})::VARCHAR AS x FROM data']"
    folder = write({"a.md": f"```dg\ntype: table\ndata: {{file: a.csv}}\n{steps}\n```\n", "a.csv": CSV})
    assert render_folder(folder, "site").ok
    assert render_folder(folder, "site").redrawn == runs


def test_every_function_that_gives_the_time_unasked_is_known_as_a_clock():
    functions = duckdb.sql(
        "SELECT function_name, return_type, len(parameters), macro_definition FROM duckdb_functions()"
    ).fetchall()
    found = {name for name, kind, count, _ in functions if count == 0 and re.match("DATE|TIME", kind or "")}
    found |= {name for name, _, _, macro in functions if re.search(r"current_(time|date)|now\(", macro or "")}
    assert "today" in found and {name for name in found if not name.startswith("pg_")} <= CLOCKS


def test_versions_are_grouped_by_their_spelling(after):
    query = sql("SELECT python, sum(n) AS n FROM data GROUP BY ALL ORDER BY n")
    assert after("python,n\n3.1,1\n3.10,2\n3.9,4\n", query)[1:] == [["3.1", 1], ["3.10", 2], ["3.9", 4]]


def test_lengths_of_time_are_ordered_as_such(after):
    assert after("t\n10:05\n9:30\n", sql("FROM data ORDER BY t")) == [["t"], ["9:30"], ["10:05"]]


def test_times_in_two_zones_are_not_subtracted_as_written(refusal):
    csv = "a,b\n2026-03-02T10:00:00+01:00,2026-03-02T12:00:00-05:00\n"
    assert "`timezone: UTC`" in refusal(csv, sql("SELECT b - a FROM data"))


def test_without_duckdb_the_error_says_how_to_install_it(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    monkeypatch.delitem(sys.modules, "glass.steps.sql.database", raising=False)
    monkeypatch.delitem(sys.modules, "glass.sources.databases.duck", raising=False)
    assert 'pip install ".[sql]"' in refusal(CSV, sql("SELECT 1"))


PRICES = "item,price\na,9.50\nb,12.99\nc,4.25\n"
MIXED = "k,c,v\na,USD,$10\na,EUR,€10\nb,USD,$3\n"
STARTS = "t\n14:00\n09:30\n08:15\n"
WEIGHTS = "who,w\na,9 kg\nb,100 kg\nc,70 kg\n"


@pytest.mark.parametrize(
    ("csv", "query", "firsts"),
    [
        (PRICES, "SELECT price, count(*) FROM data GROUP BY 1 ORDER BY 1 DESC", [12.99, 9.5, 4.25]),
        (PRICES, "SELECT price FROM data WHERE price > 5 GROUP BY price ORDER BY ALL", [9.5, 12.99]),
        ("v\n9.5\n9.50\n100\n", "SELECT v FROM data GROUP BY v ORDER BY v DESC", [100, 9.5]),
        (STARTS, "SELECT t AS begins FROM data WHERE t >= '09:00' ORDER BY t", ["09:30", "14:00"]),
        (STARTS, "SELECT min(t) AS earliest FROM data", ["08:15"]),
        ("t\n09:30:00\n13:00:10\n", "FROM data WHERE t >= '12:00'", ["13:00:10"]),
        (MIXED, "SELECT v, k FROM data WHERE c = 'USD'", [10, 3]),
        (MIXED, "SELECT sum(v), k FROM data WHERE c <> 'EUR' GROUP BY k ORDER BY k", [10, 3]),
        (MIXED, "SELECT sum(v) FROM data GROUP BY lower(c) ORDER BY 1", [10, 13]),
        ("k,v\na,$10\nb,€10\nc,$5\n", "SELECT v FROM data WHERE k = 'b'", [10]),
        ("c,v\nUSD,$10\nEUR,€20\nUSD,$5\n", "SELECT sum(v) FROM data WHERE c = 'USD'", [15]),
        (WEIGHTS, "SELECT who, w FROM data ORDER BY 2 DESC", ["b", "c", "a"]),
        (WEIGHTS, "SELECT who, w AS weight FROM data ORDER BY weight", ["a", "c", "b"]),
        (WEIGHTS, "SELECT arg_max(who, w) FROM data", ["b"]),
        (WEIGHTS, "SELECT who FROM data WHERE w BETWEEN 50 AND 200", ["b", "c"]),
    ],
)
def test_amounts_are_ordered_by_size_however_the_query_names_them(after, csv, query, firsts):
    assert [row[0] for row in after(csv, f"sql: {query}")[1:]] == firsts


@pytest.mark.parametrize(
    ("csv", "query", "problem"),
    [
        ("d\n25/01/2026\n03/02/2026\n15/03/2026\nsoon\n", "FROM data WHERE d >= '2026-02-01'", "'soon'"),
        ("m,v\nJan 2026,1\nFeb 2026,2\n", "SELECT sum(v) OVER (ORDER BY m) FROM data", "alphabetical order"),
        ("n,v\n1,$10\n2,€20\n", "SELECT n // 9, sum(v) FROM data GROUP BY 1", "both 'USD' and 'EUR'"),
        ("t\n1:30\n10:00\n", "FROM data WHERE t > '5:00'", "in a `filter` step"),
        ("k,v\na,$10\na,€20\nb,$5\n", "SELECT k, sum(v) FROM data GROUP BY k", "both 'USD' and 'EUR'"),
    ],
)
def test_what_sql_would_get_wrong_is_refused(refusal, csv, query, problem):
    assert problem in refusal(csv, f"sql: {query}")


def test_amounts_that_are_passed_along_keep_their_currencies(after, refusal):
    csv, query = "k,v\na,$10\nb,€10\nc,$5\n", "sql: SELECT * FROM data WHERE v > 0 ORDER BY k DESC"
    assert "has amounts in both" in refusal(csv, query, "aggregate: {sum: v}")
    assert after(csv, query, "filter: k != 'b'", "aggregate: {sum: v}")[1:] == [[15]]
