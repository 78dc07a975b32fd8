"""Settings, addresses and statements, for which no server is needed."""

import logging
import socket
import sys

import pytest

from glass.block.query import Query
from glass.errors import BlockError, UsageError
from glass.sources import databases
from glass.sources.databases.binding import bind
from glass.sources.databases.secrets import query_failure
from glass.vault import Vault


def settings(write, lines):
    return Vault(write({"glass.toml": f"title = 'Made up'\n[connections.db]\n{lines}\n"})).settings


@pytest.mark.parametrize(
    ("lines", "line", "advice"),
    [
        ("", 2, "either `url_env` or `url`"),
        ("urlenv = 'A'", 3, "did you mean 'url_env'?"),
        ("url = 5", 3, "`url` is an address"),
        ("url_env = 'A'\nrefresh = 'soon'", 4, '"5m"'),
        ("url_env = 'A'\nrefresh = 60", 4, '"5m"'),
        ("url_env = 'postgresql://u:s3cret@h/d'", 3, "bare name"),
        ("url = 'postgresql://u:s3cret@h/d'", 3, "holds a secret"),
        ("url = 'sc://h:443/;token=s3cret'", 3, "holds a secret"),
        ("url = 'shop.sqlite'", 3, "sqlite:///shop.sqlite"),
        # Each of these could read a file, load code or use the account of whoever builds.
        ("url = 'postgresql://h/d?plugin=x'", 3, "`url_env"),
        ("url = 'postgresql://h/d?passfile=/x'", 3, "`url_env"),
        ("url = 'postgresql:///d'", 3, "`url_env"),
        ("url = 'postgresql://%2Frun%2Fpostgresql/d'", 3, "`url_env"),
        ("url = 'mysql://h/d?local_infile=1'", 3, "`url_env"),
        ("url = 'mysql+pyodbc://h/d'", 3, "`url_env"),
        ("url = 'shillelagh://'", 3, "`url_env"),
    ],
)
def test_a_mistake_in_the_settings(write, lines, line, advice):
    with pytest.raises(UsageError) as caught:
        settings(write, lines)
    assert caught.value.line == line
    assert advice in caught.value.message and "s3cret" not in caught.value.message


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me@db.example.org:5432/shop?sslmode=require",
        "sc://[::1]:15002/;use_ssl=true",
        "trino://h/a/b",
    ],
)
def test_a_plain_address_may_be_written(write, url):
    assert settings(write, f"url = '{url}'").connections["db"].url == url


@pytest.mark.parametrize(("given", "seconds"), [("'90s'", 90), ("'1.5 h'", 5400), ("'1d'", 86_400), ("0", 0)])
def test_refresh(write, given, seconds):
    assert settings(write, f"url_env = 'A'\nrefresh = {given}").connections["db"].refresh == seconds


def test_the_builders_password_is_not_for_a_written_host(write, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "s3cret")
    for host, is_refused in (("db.example.org", True), ("localhost", False)):
        connection = settings(write, f"url = 'postgresql://{host}/d'").connections["db"]
        assert ("PGPASSWORD" in connection.problem_with_environment()) == is_refused


def test_a_mistake_in_the_block(refusal, monkeypatch):
    monkeypatch.delenv("DB_URL", raising=False)
    assert "DB_URL is not set" in refusal(connection="db", table="t").message
    assert "did you mean 'db'?" in refusal(connection="dbb", table="t").message
    assert "s3cret" not in refusal(connection="postgresql://u:s3cret@h/d", table="t").message
    assert "needs a `query` or a `table`" in refusal(connection="db").message
    assert "keep one" in refusal(connection="db", table="t", query="SELECT 1").message
    assert "goes with `file` or `connection`" in refusal(source="a", query="SELECT 1").message
    assert "unknown variable 'NONE'" in refusal(connection="db", query="SELECT ${NONE}").message


@pytest.mark.parametrize(
    ("url", "absent", "advice"),
    [
        ("postgres://HOST/d", "psycopg", 'pip install ".[postgresql]"'),
        ("postgresql://HOST/d", "glass.sources.databases.server", 'pip install ".[postgresql]"'),
        ("postgresql+psycopg2://HOST/d", "psycopg2", 'pip install "psycopg2-binary"'),
        ("mysql://HOST/d", "pymysql", 'pip install ".[mysql]"'),
        ("sc://HOST", "glass.sources.databases.spark", 'pip install ".[spark]"'),
        ("snowflake://HOST/d", "", 'pip install "snowflake-sqlalchemy"'),
        ("postgress+x://HOST/d", "", "knows no engine"),
        ("s3cret", "", "holds no address"),
    ],
)
def test_a_missing_driver_says_how_to_install_it(refusal, monkeypatch, url, absent, advice):
    if absent.startswith("glass"):
        monkeypatch.delattr(databases, absent.rpartition(".")[2], raising=False)
        monkeypatch.delitem(sys.modules, absent, raising=False)
        for name in ("sqlalchemy", "pyspark.errors"):
            monkeypatch.setitem(sys.modules, name, None)
    elif absent:
        monkeypatch.setitem(sys.modules, absent, None)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DB_URL", url.replace("HOST", f"127.0.0.1:{closed.getsockname()[1]}"))
        message = refusal(connection="db", table="t").message
    assert advice in message and "s3cret" not in message


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        ("trino", "WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a"),
        ("mysql", "SELECT 1 INTO OUTFILE 'x'"),
        ("mysql", r"SELECT '\''; DROP TABLE t; -- '"),
        ("postgresql", r"SELECT '\'; DROP TABLE t; -- '"),
        ("postgresql", "SELECT $$'$$; DROP TABLE t; -- '"),
        ("mssql", "SELECT 1 DROP TABLE t"),
    ],
)
def test_a_write_is_refused_before_it_is_sent(dialect, sql):
    with pytest.raises(BlockError, match="must be one SELECT"):
        bind(Query(sql), dialect)


@pytest.mark.parametrize(
    ("dialect", "sql", "sent"),
    [
        ("mysql", "SELECT 5--3, insert('a', 1, 1, ';') # it's\n;", "SELECT 5--3, insert('a', 1, 1, ';')"),
        ("mysql", "SELECT 1 /*! INTO OUTFILE 'x' */", "SELECT 1"),
        ("trino", '(SELECT t.update, "delete", commit FROM t)', '(SELECT t.update, "delete", commit FROM t)'),
        ("spark", "SELECT /*+ BROADCAST(t) */ 1", "SELECT /*+ BROADCAST(t) */ 1"),
    ],
)
def test_what_is_sent(dialect, sql, sent):
    assert bind(Query(sql), dialect).sql == sent


def test_what_a_driver_logs_is_not_printed(ask, monkeypatch, capsys):
    def read(address, query, bounds):
        logging.getLogger("driver").error("cannot reach %s", address)
        raise BlockError("it failed")

    monkeypatch.setenv("DB_URL", "made-up://u:s3cret@h")
    monkeypatch.setattr("glass.sources.databases.connections._reader", lambda address: read)
    monkeypatch.setattr(logging.root, "handlers", [])
    with pytest.raises(BlockError, match="it failed"):
        ask(connection="db", table="t")
    assert "s3cret" not in capsys.readouterr().err


def test_a_servers_words_lose_every_part_of_the_address():
    address = "trino://chartist:p%40ss@db.example.org:8443/lake/orders?access_token=t0ken"
    said = "denied: chartist (p@ss, t0ken) on lake.orders at https://db.example.org:8443/v1 (192.0.2.1)"
    said += "\nLINE 1: SELECT * FROM orders"
    message = query_failure(said, address, "SELECT * FROM orders").message
    assert message == "denied: … (…, …) on ….orders at https://…:…/v1 (…)"
