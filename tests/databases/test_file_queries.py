"""`query` over CSV, JSON and Parquet files."""

import gzip
import io

import duckdb
import pandas as pd
import pytest
from databases import orders
from sites import bar, labels

from glass import render_block, render_folder
from glass.memo import is_fresh
from glass.site.build import build
from glass.sources.databases.duck import DuckSession
from glass.vault import Vault, files

FRAME = pd.read_csv(io.StringIO(orders.CSV))
FILES = {
    "o.csv": orders.CSV,
    "o.csv.gz": gzip.compress(orders.CSV.encode()),
    "o.tsv": "\ufeff" + orders.CSV.replace(",", "\t").replace("\n", "\r\n"),
    "o.jsonl": FRAME.to_json(orient="records", lines=True),
    "o.json": FRAME.to_json(orient="records"),
    "o.parquet": FRAME.to_parquet(),
}
LATE = 30_000
"""Further down than any sample."""


@orders.same_as_steps
@pytest.mark.parametrize("name", FILES)
@pytest.mark.slow
def test_the_same_rows_as_the_steps(ask, by_steps, name, query, steps):
    assert ask(files={name: FILES[name]}, file=name, query=query.replace("orders", "data")) == by_steps(steps)


def test_several_files_are_one_table(ask):
    files = {"l [1]/a.csv": "k,v\nx,1\n", "l [1]/b.csv": "V,k,w\n2.5,y,7\n", "l 1/a.csv": "k,v\nother,9\n"}
    assert ask(files=files, file="l [[]1]/*.csv", query="FROM data") == [
        ["k", "v", "w"],
        ["x", 1, None],
        ["y", 2.5, 7],
    ]


def test_a_partitioned_folder(write, ask):
    FRAME.assign(year=2026).to_parquet(write({}) / "lake", partition_cols=["year", "shop"])
    query = "SELECT year, count(*) AS n FROM data WHERE shop = '${SHOP}' GROUP BY ALL"
    assert ask(file="lake", query=query) == [["year", "n"], [2026, (FRAME["shop"] == "O'Hare").sum()]]


@pytest.mark.parametrize(
    ("early", "late", "query", "value"),
    [
        ("1", "0.5", "sum(v)", LATE + 0.5),
        ("1", "n/a", "sum(v)", LATE),
        ("", "10", "sum(v)", 10),
        ("", "Late", "count(*) FILTER (lower(v) = 'late')", 1),
        ("", "", "count(*) FILTER (lower(v) = 'late' OR v = 'x' OR v > 1)", 0),
        ("2026-03-01", "2026-03-01 10:00", "max(v)", "2026-03-01T10:00:00"),
        ("2026-03-01T10:00:00+02:00", "", "hour(max(v))", 8),
        ("1234", "01234", "count(DISTINCT v)", 2),
        ("01/02/2026", "02/01/2026", "typeof(any_value(v))", "VARCHAR"),
        ("true", "FALSE", "count(*) FILTER (v)", LATE),
        ("NA", "DE", "count(v)", LATE + 1),
        ("#1", "#2", "count(v)", LATE + 1),
    ],
)
@pytest.mark.slow
def test_no_cell_is_bent_to_fit_the_first_ones(ask, early, late, query, value):
    files = {"a.csv": "v,k\n" + f"{early},a\n" * LATE + f"{late},a\n"}
    assert ask(files=files, file="a.csv", query=f"SELECT {query} AS v FROM data") == [["v"], [value]]


def test_nor_in_json(ask):
    files = {"a.jsonl": '{"v": 1}\n' * LATE + '{"v": 0.5, "user": {"name": "x"}}\n'}
    query = "SELECT sum(v) AS v, max(user.name) AS name FROM data"
    assert ask(files=files, file="a.jsonl", query=query)[1] == [LATE + 0.5, "x"]


def test_a_stray_is_an_error_that_shows_it(ask, refusal):
    files = {"a.csv": "k,v\n" + "a,1\n" * LATE + "b,oops\n"}
    error = refusal(files=files, file="a.csv", query="SELECT max(v) FROM data")
    assert "'oops' in the column 'v' is not a plain number" in error.message
    assert ask(file="a.csv", query="SELECT count(k) FROM data")[1] == [LATE + 1]
    query = "SELECT sum(TRY_CAST(v AS int)) AS total FROM data"
    assert ask(file="a.csv", query=query, types={"v": "text"})[1] == [LATE]
    assert "unknown column 'w'" in refusal(file="a.csv", query=query, types={"w": "text"}).message


def test_padding_and_blank_rows_do_not_count(ask):
    files = {"a.csv": "k, v\na, 1\n,\n\n a ,2\n"}
    query = "SELECT k, sum(v), count(*) FROM data GROUP BY k"
    assert ask(files=files, file="a.csv", query=query)[1:] == [["a", 3, 2]]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("k;v\na;9,5\nb;10,5\n", "`decimal"),
        ("v\n$9\n$10\n", "`types"),
        ("v\nCafé\n".encode("cp1252"), "`encoding"),
        ("Title,,\nk,v,w\na,1,2\n", "`skipRows`"),
    ],
)
def test_what_would_be_misread_names_its_option(refusal, text, advice):
    assert advice in refusal(files={"a.csv": text}, file="a.csv", query="SELECT max(v) FROM data").message


def test_the_options_beside_the_file(ask):
    files = {"a.csv": "Made up\nÅre;1,5;2026-03-01T23:30:00Z\nÅre;2;\n".encode("latin-1")}
    options = {"encoding": "latin-1", "separator": ";", "decimal": ",", "skipRows": 1, "header": False}
    query = "SELECT column_1, sum(column_2), day(max(column_3)) FROM data GROUP BY ALL"
    assert ask(files=files, file="a.csv", query=query, timezone="Asia/Tokyo", **options)[1] == ["Åre", 3.5, 2]


def test_no_row_is_skipped_in_silence(refusal):
    files = {"a.csv": "k,v\na,1\nb,2\nc,3,4\nd,5,6\ne,7,8\n"}
    assert "a.csv" in refusal(files=files, file="a.csv", query="SELECT count(*) FROM data").message
    files = {"a.csv": "A title\nk,v\na,1\nb,2\n"}
    assert "`skipRows`" in refusal(files=files, file="a.csv", query="SELECT count(*) FROM data").message
    files = {"a.csv": "k,v\na,1\n", "b.csv": "k;v\nb;2\n"}
    assert "separators" in refusal(files=files, file="*.csv", query="SELECT sum(v) FROM data").message


@pytest.mark.parametrize(
    "query",
    [
        "FROM '{root}/b.csv'",
        "FROM read_csv('{root}/b.csv')",
        "FROM glob('{root}/*')",
        "FROM duckdb_settings()",
    ],
)
def test_it_reads_those_files_alone(write, refusal, query):
    root = write({"a.csv": "v\n1\n", "b.csv": "v\n2\n"})
    assert "only the table `data`" in refusal(file="a.csv", query=query.format(root=root)).message


def test_the_rules_of_the_vault_hold(write, refusal, tmp_path):
    vault = write({"a.csv": "v\n1\n", "private/b.csv": "v\n2\n", "t.md": "|v|\n|-|\n|1|\n"})
    (tmp_path / "out.csv").write_text("v\n3\n", "utf-8")
    (vault / "link.csv").symlink_to(tmp_path / "out.csv")
    assert "`exclude`" in refusal("exclude = 'private'", file="**/*.csv", query="FROM data").message
    assert "outside the root" in refusal(file="link.csv", query="FROM data").message
    assert "`sql` step" in refusal(file="t.md", query="FROM data").message


def test_a_large_file_is_followed_without_being_digested(write, tmp_path, monkeypatch):
    vault = write({"note.md": bar("{file: a.csv, query: FROM data}"), "a.csv": "k,v\nFirst,1\n"})
    monkeypatch.setattr("glass.vault.in_place._LARGEST_DIGESTED", 0)
    monkeypatch.setattr("glass.vault.files._COARSEST_CLOCK_NS", 0)
    with Vault(vault) as opened:
        assert build(opened, tmp_path / "site").ok
        assert not is_fresh(files.content, opened, "a.csv")
    assert render_folder(vault, tmp_path / "site").redrawn == 0
    write({"a.csv": "k,v\nSecond,1\n"})
    render_folder(vault, tmp_path / "site")
    assert "Second" in labels((tmp_path / "site/note.html").read_text("utf-8"))


def test_a_file_that_is_rewritten_under_the_query_is_read_again(write, tmp_path, monkeypatch):
    vault = write({"note.md": bar("{file: a.csv, query: FROM data}"), "a.csv": "k,v\nFirst,1\n"})
    fetch, edits = DuckSession.fetch, [{"a.csv": "k,v\nLast,1\n"}]

    def fetch_and_edit(session, relation):
        table = fetch(session, relation)
        write(edits.pop() if edits else {})
        return table

    monkeypatch.setattr(DuckSession, "fetch", fetch_and_edit)
    assert render_folder(vault, tmp_path / "site").ok
    assert "Last" in labels((tmp_path / "site/note.html").read_text("utf-8"))


def test_a_column_that_fills_late_is_passed_on(ask):
    files = {"a.csv": "kind,z\n" + "a,\n" * LATE + "b,7\n"}
    assert ask(files=files, file="a.csv", query="FROM data WHERE kind = 'b'")[1:] == [["b", 7]]


def test_times_are_converted_to_the_timezone(ask, refusal):
    files = {"a.csv": "t\n2026-03-01T10:00:00Z\n"}
    found = ask(files=files, file="a.csv", query="SELECT hour(t), t FROM data", timezone="Asia/Tokyo")[1]
    assert found == [19, "2026-03-01T19:00:00+09:00"]
    assert "by its name" in refusal(file="a.csv", query="FROM data", timezone="+05:30").message


def test_a_chart_keeps_the_order_of_the_query(write):
    vault = write({"a.csv": "k,v\n2024,1\n2025,3\n2026,2\n"})
    text = "{type: bar, x: k, y: v, data: {file: a.csv, query: FROM data ORDER BY v DESC}}"
    years = [label for label in labels(render_block(text, vault).html) if label.startswith("202")]
    assert years == ["2025", "2026", "2024"]
    text = text.replace("FROM data ORDER BY v DESC", "FROM data QUALIFY rank() OVER (ORDER BY v DESC) < 9")
    assert [label for label in labels(render_block(text, vault).html) if label in years] == sorted(years)


@pytest.mark.parametrize(
    ("files", "query", "message"),
    [
        (
            {"a.csv": "Net Sales\n1\n", "b.csv": "net_sales\n2\n"},
            'sum("Net Sales")',
            "make the headers alike",
        ),
        ({"a.csv": "k;v\na;1.200\nb;950\n"}, "sum(v)", "nothing settles its decimal mark"),
        ({"a.csv": "day\n12/31/2025\n01/15/2026\n"}, "max(day)", "would compare as text"),
        (
            {"a.parquet": pd.DataFrame({"m": pd.period_range("2026-01", periods=2, freq="M")}).to_parquet()},
            "m",
            "periods",
        ),
    ],
)
def test_what_a_query_would_misread_is_refused(refusal, files, query, message):
    glob = f"*.{next(iter(files)).partition('.')[2]}"
    assert message in refusal(files=files, file=glob, query=f"SELECT {query} FROM data").message


def test_a_duration_is_in_seconds(ask):
    frame = pd.DataFrame({"t": pd.to_timedelta(["1h"]), "m": pd.period_range("2026-01", periods=1, freq="M")})
    assert ask(files={"a.parquet": frame.to_parquet()}, file="a.parquet", query="SELECT t FROM data") == [
        ["t"],
        [3600],
    ]


def test_a_null_group_is_no_total(run):
    query = "SELECT plan, count(*) AS n FROM data GROUP BY plan ORDER BY plan"
    csv = "id,plan\n1,free\n2,free\n3,pro\n4,\n5,\n6,\n"
    assert run(f"{{id: t, data: {{file: u.csv, query: '{query}'}}}}", {"u.csv": csv}).table.is_total is None


def test_a_folder_is_read_as_pandas_reads_it(ask, refusal):
    part = pd.DataFrame({"v": [1]}).to_parquet()
    files = dict.fromkeys(["lake/0.parquet", "lake/_old.parquet", "lake/_backup/0.parquet"], part)
    assert ask(files=files, file="lake") == [["v"], [1]]
    assert "Delta table" in refusal(files={"lake/_delta_log/0.json": "{}"}, file="lake").message


def test_a_database_cuts_days_in_the_blocks_zone(ask, write):
    with duckdb.connect(write({}) / "o.duckdb") as connection:
        connection.sql("CREATE TABLE o AS SELECT TIMESTAMPTZ '2026-01-01 23:30:00-05' AS t")
    query = "SELECT t::DATE AS day FROM o"
    assert ask(file="o.duckdb", query=query, timezone="America/New_York")[1] == ["2026-01-01"]
