"""Against a real Spark Connect server."""

import socket

import pytest
from databases import orders, servers

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("spark")]


@pytest.fixture(scope="module")
def port():
    with servers.spark() as port:
        yield port


@pytest.fixture(scope="module")
def admin(port):
    from pyspark.sql.connect.session import SparkSession

    session = SparkSession(f"sc://127.0.0.1:{port}")
    session.sql("DROP TABLE IF EXISTS orders")
    session.sql(f"{orders.CREATE} USING parquet")
    session.sql(orders.insert("DATE '{}'").replace("''", "\\'"))
    yield session
    session.stop()


@pytest.fixture(autouse=True)
def connected(port, admin, monkeypatch):
    monkeypatch.setenv("DB_URL", f"sc://127.0.0.1:{port}")


@orders.same_as_steps
def test_the_same_rows_as_the_steps(ask, by_steps, query, steps):
    assert ask(connection="db", query=query) == by_steps(steps)


def test_a_table(ask, by_steps):
    header, *rows = ask(connection="db", table="default.orders")
    assert [header, *sorted(rows, key=lambda row: row[3])] == by_steps("[]")


def test_values_arrive_as_the_typing_rules_say(ask):
    expected = {
        "CAST(0.1 AS decimal(5, 2))": 0.1,
        "9007199254740993": "9007199254740993",
        "TIMESTAMP '2026-07-01 23:30:00Z'": "2026-07-02T01:30:00+02:00",
        "TIMESTAMP_NTZ '2026-07-01 23:30:00'": "2026-07-01T23:30:00",
        "INTERVAL 90 SECONDS": 90,
        "INTERVAL 2 MONTHS": 60 * 86_400,
        "make_interval(0, 0, 0, 1, 0, 0, 5)": 86_405,
        "array('a', 'b')": "a, b",
        "named_struct('a', 1)": 1,
        "map('a', 1)": '{"a": 1}',
        """parse_json('{"a":1}')""": '{"a":1}',
        "DATE '${FROM}'": "2026-02-15",
        r"'it\'s ${SHOP}'": "it's O'Hare",
        "null": None,
    }
    query = "SELECT " + ", ".join(f"{each} AS c{at}" for at, each in enumerate(expected))
    assert dict(zip(expected, ask(connection="db", query=query)[1], strict=True)) == expected


@pytest.mark.parametrize(
    "query",
    [
        "DROP TABLE orders",
        "WITH a AS (SELECT * FROM orders) INSERT INTO orders SELECT * FROM a",
        "FROM orders INSERT INTO orders SELECT *",
    ],
)
def test_nothing_is_changed(refusal, admin, query):
    assert "must be one SELECT" in refusal(connection="db", query=query).message
    assert admin.table("orders").count() == 200


def test_bad_sql_is_an_error_at_the_query(refusal):
    error = refusal(connection="db", query="SELECT nett FROM orders")
    assert error.line == 4 and "`nett`" in error.message and "org.apache" not in error.message


def test_the_limits_stop_the_query_on_the_server(refusal, ask):
    endless = "SELECT sum(id % 7) FROM range(1000000000000000)"
    assert "`sql_seconds`" in refusal("[limits]\nsql_seconds = 3", connection="db", query=endless).message
    many = "SELECT * FROM range(1000000000000)"
    assert "aggregate" in refusal("[limits]\nrows = 100", connection="db", query=many).message
    # The server has one core, so this would wait for ever behind either.
    assert ask(connection="db", query="SELECT count(*) AS n FROM orders") == [["n"], [200]]


def test_a_failed_connection_is_explained_without_its_address(refusal, port, monkeypatch, capfd, caplog):
    with socket.socket() as closed, servers.cut_after(port, 300_000) as relay:
        closed.bind(("127.0.0.1", 0))
        for url, cause in {
            f"sc://127.0.0.1:{closed.getsockname()[1]}/;user_id=s3cret": "cannot be reached",
            f"sc://127.0.0.1:{relay}": "lost before the whole result",
            f"sc://127.0.0.1:{port}/s3cret": "cannot be read",
        }.items():
            monkeypatch.setenv("DB_URL", url)
            error = refusal(connection="db", query="SELECT * FROM range(200000)")
            assert (error.line, cause in error.message) == (3, True), error.message
            said = error.trace + caplog.text + "".join(capfd.readouterr())
            assert "127.0" not in said and "s3cret" not in said
