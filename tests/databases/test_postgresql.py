"""Against a real server."""

import socket
import sqlite3
import time
from compression import zstd
from contextlib import closing
from urllib.parse import quote

import pytest
from databases import orders, servers
from databases.servers import PASSWORD, USER, eventually
from sites import bar, gives_away, labels

from glass import render_folder

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("postgresql")]
TOML = "[connections.db]\nurl_env = 'DB_URL'\n"


def address(port, password=PASSWORD, database="postgres"):
    return f"postgresql://{USER}:{quote(password, safe='')}@127.0.0.1:{port}/{database}"


@pytest.fixture(scope="module")
def port():
    with servers.postgresql() as port:
        yield port


@pytest.fixture(scope="module")
def admin(port):
    import psycopg

    with psycopg.connect(address(port), autocommit=True) as connection:
        connection.execute(f"{orders.CREATE}; {orders.insert()}; CREATE SEQUENCE counter")
        connection.execute("""CREATE SCHEMA s; CREATE TABLE s."Odd: 5%" AS SELECT 1 AS v""")
        connection.execute(
            "CREATE FUNCTION wipe() RETURNS int AS 'DELETE FROM orders RETURNING 1' LANGUAGE sql"
        )
        yield connection


@pytest.fixture(autouse=True)
def connected(port, admin, monkeypatch):
    monkeypatch.setenv("DB_URL", address(port))


def is_idle(admin):
    others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
    return not admin.execute(f"SELECT 1 FROM pg_stat_activity WHERE {others}").fetchall()


@orders.same_as_steps
def test_the_same_rows_as_the_steps(ask, by_steps, query, steps):
    assert ask(connection="db", query=query) == by_steps(steps)


def test_a_table(ask, by_steps):
    assert ask(connection="db", table="orders") == by_steps("[]")
    assert ask(connection="db", table="s.Odd: 5%") == [["v"], [1]]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("0.1::numeric(5, 2)", 0.1),
        ("'NaN'::numeric", None),
        ("'Infinity'::float", None),
        ("9007199254740993", "9007199254740993"),
        ("12345678901234567890123::numeric", "12345678901234567890123"),
        ("timestamptz '2026-07-01 23:30+00'", "2026-07-02T01:30:00+02:00"),
        ("timestamp '2026-07-01 23:30:00.123456'", "2026-07-01T23:30:00.123"),
        ("interval '1 day 90 seconds'", 86_490),
        ("time '09:30'", "09:30:00"),
        ("""'{"a": [1, 2.5]}'::jsonb""", '{"a": [1, 2.5]}'),
        ("array['a', 'b']", "a, b"),
        ("array[1.5, 2]", "[1.5, 2]"),
        ("'00000000-0000-0000-0000-000000000001'::uuid", "00000000-0000-0000-0000-000000000001"),
        ("'3.10'::text", "3.10"),
        ("true", True),
        ("null", None),
        ("DATE '${FROM}' + INTERVAL '${LEAST} days'", "2026-02-20"),
        ("'${FROM}'::date", "2026-02-15"),
        (r"E'a\'${SHOP}' || $x$;'$x$", "a'O'Hare;'"),
    ],
)
def test_a_value_arrives_as_the_typing_rules_say(ask, expression, value):
    assert ask(connection="db", query=f"SELECT {expression} AS v") == [["v"], [value]]


def test_a_variable_matches_itself_under_group_by(ask):
    query = (
        "SELECT left(shop, ${LEAST}) AS s FROM orders WHERE shop = '${SHOP}' GROUP BY left(shop, ${LEAST})"
    )
    assert ask(connection="db", query=query) == [["s"], ["O'Har"]]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM orders RETURNING id",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
        "SELECT 1; COMMIT; DELETE FROM orders",
        "SELECT * INTO copy FROM orders",
        "SELECT wipe()",
        "SELECT nextval('counter')",
    ],
)
def test_nothing_is_changed(refusal, admin, query):
    assert "SELECT" in refusal(connection="db", query=query).message
    left = "SELECT count(*), to_regclass('copy'), (SELECT is_called FROM counter) FROM orders"
    assert admin.execute(left).fetchall() == [(200, None, False)]


def test_bad_sql_is_an_error_at_the_query(refusal):
    error = refusal(connection="db", query="SELECT nett FROM orders")
    assert error.line == 4
    assert error.message.startswith('column "nett" does not exist HINT: Perhaps you meant')


def test_an_error_after_many_rows_gives_none(refusal):
    query = "SELECT 1 / (20000 - n) FROM generate_series(1, 30000) n"
    assert "division by zero" in refusal(connection="db", query=query).message


def test_the_limits_stop_the_query_on_the_server(refusal, admin):
    error = refusal("[limits]\nsql_seconds = 1", connection="db", query="SELECT pg_sleep(600)")
    assert "`sql_seconds`" in error.message
    eventually(lambda: is_idle(admin))
    error = refusal("[limits]\nrows = 100", connection="db", query="SELECT generate_series(1, 1e12)")
    assert "`rows`" in error.message and "aggregate" in error.message
    eventually(lambda: is_idle(admin))


def test_a_failed_connection_is_explained_without_its_address(refusal, port, monkeypatch, capfd, caplog):
    with socket.socket() as closed, servers.cut_after(port, 300_000) as relay:
        closed.bind(("127.0.0.1", 0))
        for url, cause in {
            address(closed.getsockname()[1]): "cannot be reached",
            address(port, password="wr0ng-guess"): "refused the user or the password",
            address(port, database="hidden_name"): "no such database",
            address(relay): "lost before the whole result",
            f"postgresql://{USER}:wr0ng@guess@127.0.0.1:{port}/postgres": "%40",
            f"postgresql://127.0.0.1:{port}wr0ng/guess": "cannot be read",
        }.items():
            monkeypatch.setenv("DB_URL", url)
            error = refusal(connection="db", query="SELECT generate_series(1, 100000)")
            assert (error.line, cause in error.message) == (3, True), error.message
            said = error.trace + caplog.text + "".join(capfd.readouterr())
            assert [s for s in ("127.0", USER, "s3cret", "wr0ng", "guess", "hidden_name") if s in said] == []


def test_a_silent_server_is_given_up(refusal, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("DB_URL", address(silent.getsockname()[1]))
        assert "`sql_seconds`" in refusal("[limits]\nsql_seconds = 1", connection="db", table="t").message


def asking(query, more=""):
    return bar(f'{{connection: db, query: "{query}"}}', more)


def test_a_shared_query_runs_once_and_is_kept_for_refresh(write, tmp_path, port, monkeypatch):
    query = "SELECT 'pid' || pg_backend_pid() AS k, 1 AS v"
    notes = {"a.md": asking(query) + asking(query, "title: Again"), "b.md": asking(query)}
    vault = write(notes | {"glass.toml": f"{TOML}refresh = '1h'"})

    def backends():
        assert render_folder(vault, tmp_path / "site").ok
        pages = "".join((tmp_path / "site" / name).read_text("utf-8") for name in ("a.html", "b.html"))
        return {label for label in labels(pages) if label.startswith("pid")}

    first = backends()
    assert len(first) == 1
    write({"b.md": asking(query, "title: Edited")})
    assert backends() == first
    monkeypatch.setenv("DB_URL", f"{address(port)}?application_name=other")
    second = backends()
    assert len(second) == 1 and second != first
    now = time.time()
    monkeypatch.setattr("glass.vault.vault.time.time", lambda: now + 3601)
    assert backends().isdisjoint(second)


def test_the_queries_of_one_note_run_side_by_side(write, tmp_path, admin):
    # Each holds its own lock until it has seen the other's, or waits in vain until the limit.
    admin.execute("""
        CREATE FUNCTION meet(mine int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN
            PERFORM pg_advisory_lock(mine);
            WHILE (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory') < 2 LOOP END LOOP;
            PERFORM pg_sleep(0.5);
            RETURN mine;
        END $$""")
    note = "".join(asking(f"SELECT 'a' AS k, meet({number}) AS v") for number in (1, 2))
    vault = write({"note.md": note, "glass.toml": f"{TOML}[limits]\nsql_seconds = 20"})
    for format in ("html", "markdown"):
        assert render_folder(vault, tmp_path / format, format=format, jobs=2, cache=False).diagnostics == []


def test_a_failure_leaves_the_other_charts_and_no_secret(write, tmp_path, port, monkeypatch):
    monkeypatch.setenv("BAD_URL", address(port, password="wr0ng-guess"))
    note = bar("{connection: bad, table: orders}") + asking("SELECT 'Drawn' AS k, 1 AS v")
    vault = write({"note.md": note, "glass.toml": f"{TOML}[connections.bad]\nurl_env = 'BAD_URL'"})
    [diagnostic] = render_folder(vault, tmp_path / "site").diagnostics
    assert diagnostic.line == 5 and "'bad'" in diagnostic.message
    assert "Drawn" in labels((tmp_path / "site/note.html").read_text("utf-8"))
    [cache] = (tmp_path / "cache").rglob("*.sqlite")
    with closing(sqlite3.connect(cache)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = (row for (table,) in tables for row in database.execute(f"SELECT * FROM {table}"))
        stored = b"".join(cell for row in rows for cell in row if isinstance(cell, bytes))
        stored += b"".join(zstd.decompress(value) for (value,) in database.execute("SELECT value FROM large"))
    assert b"Drawn" in stored
    for secret in ("s3cret", "wr0ng", USER, "127.0.0.1"):
        assert secret.encode() not in stored and gives_away(tmp_path / "site", secret) == []
    monkeypatch.setenv("BAD_URL", address(port))
    assert "unknown column" in render_folder(vault, tmp_path / "site").diagnostics[0].message
