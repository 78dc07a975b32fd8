"""SQLite and DuckDB files in the vault."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import duckdb
import pytest
from databases import orders
from databases.servers import eventually
from sites import bar, contents, labels

from glass import render_block, render_folder


def make(path, engine, script):
    if engine == "sqlite":
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    else:
        with duckdb.connect(path) as database:
            database.execute(script)


@pytest.fixture(params=["sqlite", "duckdb"])
def engine(request):
    return request.param


@pytest.fixture
def shop(write, engine):
    """Its name does not say which engine's it is."""
    path = write({}) / "shop #1.db"
    make(path, engine, f"{orders.CREATE}; {orders.insert()}")
    return path


@orders.same_as_steps
@pytest.mark.slow
def test_the_same_rows_as_the_steps(ask, shop, by_steps, query, steps):
    assert ask(file=shop.name, query=query) == by_steps(steps)


def test_averages_that_the_database_kept_apart_are_not_added_up(write, engine):
    root = write({})
    make(root / "a.db", engine, "CREATE TABLE t AS SELECT 'East' AS k, 10 AS v UNION SELECT 'East ', 10")

    def drawn(query):
        return render_block(f"type: bar\nx: k\ny: v\ndata:\n  file: a.db\n  query: {query}", root)

    [error] = drawn("SELECT k, avg(v) AS v FROM t GROUP BY k").diagnostics
    assert "groups 'East' and 'East ' in 'k' apart" in error.message
    assert "<th>East</th><td>10<" in drawn("SELECT trim(k) AS k, avg(v) AS v FROM t GROUP BY trim(k)").html
    assert "<th>East</th><td>20<" in drawn("SELECT k, v FROM t").html


def test_picking_a_table(ask, refusal, shop, engine, by_steps):
    assert ask(file=shop.name) == ask(file=shop.name, table="ORDERS") == by_steps("[]")
    make(shop, engine, """CREATE VIEW "a ""b"" c" AS SELECT 1 AS v""")
    assert ask(file=shop.name, table='a "b" c') == [["v"], [1]]
    assert 'several tables (a "b" c, orders)' in refusal(file=shop.name).message
    assert "did you mean 'orders'?" in refusal(file=shop.name, table="order").message
    assert "orders" in refusal(file=shop.name, query="SELECT * FROM ordres").message
    assert ask(file=shop.rename(shop.with_name("History")).name, table="orders") == by_steps("[]")


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM orders RETURNING id",
        "WITH a AS (SELECT 1) DELETE FROM orders RETURNING id",
        "SELECT 1; DROP TABLE orders",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'copy.db'",
        "COPY orders TO 'copy.csv'",
        "-- nothing",
    ],
)
def test_nothing_is_changed(refusal, shop, query, tmp_path):
    before = shop.read_bytes()
    assert "must be one SELECT" in refusal(file=shop.name, query=query).message
    assert shop.read_bytes() == before
    assert {path.name for path in tmp_path.rglob("*.*")} == {shop.name, "note.md", "glass.toml"}


@pytest.mark.parametrize(
    "value", ["x' OR '1'='1", "0 OR 1=1", "\\", "'; DROP TABLE orders; --", ":p1 ${SHOP}"]
)
def test_a_variable_stays_a_value(shop, value):
    query = "SELECT ${V} AS a, '<${V}>' AS b, '$${V}' AS c, count(*) AS n FROM orders WHERE shop = '${V}'"
    text = f'id: t\ndata: {{file: "{shop.name}", query: "{query}"}}'
    frame = render_block(text, shop.parent, variables={"V": value}).to_pandas()
    assert frame.to_numpy().tolist() == [[value, f"<{value}>", "${V}", 0]]


@pytest.mark.parametrize("query", ['SELECT "${SHOP}" FROM orders', "SELECT * FROM orders_${LEAST}"])
def test_a_variable_is_no_name(refusal, shop, query):
    assert "cannot be part of a name" in refusal(file=shop.name, query=query).message


def test_a_misspelt_name_in_quotes_is_no_text(refusal, shop):
    error = refusal(file=shop.name, query='SELECT sum("nett") FROM orders')
    assert "nett" in error.message and error.line == 4


@pytest.mark.slow
def test_the_limits_hold(refusal, shop):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    assert "`sql_seconds`" in refusal("[limits]\nsql_seconds = 1", file=shop.name, query=endless).message
    vast = "SELECT a.id FROM orders a, orders b, orders c, orders d WHERE a.id >= ${LEAST}"
    assert "aggregate" in refusal("[limits]\nrows = 1000", file=shop.name, query=vast).message
    assert "`text_bytes`" in refusal("[limits]\ntext_bytes = 100", file=shop.name).message


def test_an_address_obeys_the_root(ask, refusal, shop, engine, monkeypatch, tmp_path):
    for inside in (shop.name, shop):
        monkeypatch.setenv("DB_URL", f"{engine}:///{inside}")
        assert len(ask(connection="db", table="orders")) == 201
    outside = shop.rename(tmp_path / "out.db")
    (shop.parent / "link.db").symlink_to(outside)
    for path, cause in {
        outside: "outside the root",
        "../out.db": "outside the root",
        "link.db": "outside the root",
        f"file:{outside}?uri=true": "no options",
        ":memory:": "must be written",
        "absent.db": "not there",
        "note.md": "not SQLite or DuckDB",
    }.items():
        monkeypatch.setenv("DB_URL", f"{engine}:///{path}")
        assert cause in refusal(connection="db", table="orders").message
    assert "outside the root" in refusal(file="link.db").message


def test_a_log_that_lies_outside_the_root_is_not_read(refusal, shop, engine, tmp_path):
    (tmp_path / "log").touch()
    shop.with_name(shop.name + {"sqlite": "-wal", "duckdb": ".wal"}[engine]).symlink_to(tmp_path / "log")
    assert "outside the root" in refusal(file=shop.name).message


def test_a_duckdb_view_reads_no_other_file(write, refusal, tmp_path):
    (tmp_path / "out.csv").write_text("v\n1\n", "utf-8")
    make(write({}) / "a.duckdb", "duckdb", f"CREATE VIEW v AS FROM read_csv('{tmp_path}/out.csv')")
    assert "only the database's own tables" in refusal(file="a.duckdb", table="v").message


def test_a_file_that_is_no_database(refusal, shop):
    assert "not a SQLite or DuckDB" in refusal(files={"a.sqlite": "k,v\n"}, file="a.sqlite").message
    assert "`sheet` does not go with" in refusal(file=shop.name, sheet="1").message
    assert "one database" in refusal(files={"b.db": shop.read_bytes()}, file="*.db").message
    assert refusal(files={"cut.db": shop.read_bytes()[:300]}, file="cut.db").line == 3


def test_sqlites_loose_types(write, ask, refusal, rows):
    script = """
        CREATE TABLE t(mixed, zip, big, day, stamp, stray);
        INSERT INTO t VALUES (1, '01234', 9007199254740993, '2026-03-01', 1772323200, 1),
            ('2.5', '99501', 1, '2026-03-02 10:00:00', 1772409600, 2), ('', NULL, NULL, NULL, NULL, 'oops')"""
    make(write({}) / "a.db", "sqlite", script)
    assert ask(file="a.db", query="SELECT mixed, zip, big, day FROM t")[1:] == [
        [1, "01234", "9007199254740993", "2026-03-01T00:00:00"],
        [2.5, "99501", "1", "2026-03-02T10:00:00"],
        [None, None, None, None],
    ]
    assert ask(file="a.db", query="SELECT stamp FROM t", dateFormat="epoch")[1] == ["2026-03-01"]
    with pytest.raises(Exception, match="oops"):
        rows("{id: t, data: a.db, transformations: [aggregate: {sum: stray}]}")


def test_types_that_change_from_batch_to_batch(write, ask):
    count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
    make(write({}) / "a.db", "sqlite", "CREATE TABLE t(v)")
    found = ask(file="a.db", query=f"{count} SELECT iif(i < 9000, NULL, iif(i < 17000, i, i || '.5')) FROM n")
    assert (found[1], found[9000], found[-1]) == ([None], [9000], [20000.5])


def test_duckdbs_types(write, ask):
    make(write({}) / "a.duckdb", "duckdb", "CREATE TABLE t(v int)")
    expected = {
        "0.1::decimal(5, 2)": 0.1,
        "(2 ** 70)::hugeint": "1180591620717411303424",
        "interval 90 seconds": 90,
        "timestamptz '2026-07-01 23:30:00+02'": "2026-07-01T21:30:00",
        "'infinity'::date": None,
        """'{"a":1}'::json""": '{"a":1}',
        "['a', 'b']": "a, b",
        "{'a': 1}": 1,
        "map {'a': 1}": '{"a":1}',
        "'a'::enum('a')": "a",
        "DATE '${FROM}'": "2026-02-15",
    }
    found = ask(file="a.duckdb", query=f"SELECT {', '.join(expected)}")[1]
    assert dict(zip(expected, found, strict=True)) == expected


def test_a_duckdb_file_that_is_being_written(write, refusal):
    code = f"import duckdb; held = duckdb.connect(r'{write({}) / 'a.duckdb'}'); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        assert "open for writing" in refusal(file="a.duckdb").message
        writer.communicate(b"\n")


def test_a_chart_is_redrawn_only_when_its_file_changes(write, engine, tmp_path):
    vault = write(
        {"note.md": bar("a.db") + bar("""{file: b.db, query: "SELECT 'a' k, 1 v, current_date"}""")}
    )
    for name in ("a.db", "b.db"):
        make(vault / name, engine, "CREATE TABLE t AS SELECT 'First' AS k, 1 AS v")
    assert render_folder(vault, tmp_path / "site").redrawn == 2
    os.utime(vault / "a.db")
    assert render_folder(vault, tmp_path / "site").redrawn == 1  # The one that reads the clock.
    make(vault / "a.db", engine, "UPDATE t SET k = 'Later'")
    assert render_folder(vault, tmp_path / "site").redrawn == 2
    assert "Later" in labels((tmp_path / "site/note.html").read_text("utf-8"))


@pytest.mark.slow
def test_a_build_with_nothing_to_redo_imports_no_engine(write, tmp_path):
    vault = write({"note.md": bar("a.db")})
    make(vault / "a.db", "sqlite", "CREATE TABLE t AS SELECT 'First' AS k, 1 AS v")
    command = [sys.executable, "-X", "importtime", "-m", "glass", "render", vault, "-o", tmp_path / "site"]
    first, second = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))
    for module in ("pandas", "yaml", "pyarrow"):
        assert f" {module}\n" in first.stderr and f" {module}\n" not in second.stderr


def test_a_sqlite_file_in_wal_mode_is_left_as_it_was(write, ask):
    vault = write({})
    make(vault / "a.db", "sqlite", "PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 1 AS v")
    assert ask(file="a.db") == [["v"], [1]]
    assert set(contents(vault)) == {"a.db", "note.md", "glass.toml"}


@pytest.mark.slow
def test_watch_follows_the_write_ahead_log(write, tmp_path):
    vault, page = write({"note.md": bar("a.db")}), tmp_path / "site/note.html"
    command = [sys.executable, "-m", "glass", "watch", vault, "-o", page.parent, "--no-serve", "-q"]
    with closing(sqlite3.connect(vault / "a.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 'First' AS k, 1 AS v")
        size = (vault / "a.db").stat().st_size
        with subprocess.Popen(command) as watch:
            try:
                for label in ("Second", "Third"):
                    database.execute("INSERT INTO t VALUES (?, 2)", [label])
                    eventually(lambda text=label: page.exists() and text in page.read_text("utf-8"))
            finally:
                watch.kill()
        assert (vault / "a.db").stat().st_size == size


@pytest.mark.slow
def test_a_host_publishes_no_database(write):
    pages = {"docs/index.md": bar("used.db") + bar("{connection: shop, tabel: t}"), "docs/kept.txt": ""}
    settings = {"glass.toml": "[connections.shop]\nurl = 'sqlite:///docs/named.db'"}
    project = write(pages | settings | {"mkdocs.yml": "site_name: Made up\nplugins: [glass]"})
    make(project / "docs/named.db", "sqlite", "CREATE TABLE t(v)")
    with closing(sqlite3.connect(project / "docs/used.db")) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 'First' AS k, 1 AS v")
        for page in (pages["docs/index.md"], bar("used.db") + bar("{connection: shop, table: t}")):
            write({"docs/index.md": page})
            subprocess.run([sys.executable, "-m", "mkdocs", "build"], cwd=project, capture_output=True)
            assert "First" in labels((project / "site/index.html").read_text("utf-8"))
            assert (project / "site/kept.txt").exists() and not list((project / "site").glob("*.db*"))
