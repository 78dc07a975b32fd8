"""`[connections.NAME]` in glass.toml."""

import os
import re
from collections.abc import Callable
from hashlib import pbkdf2_hmac
from typing import Any, NamedTuple

from glass.errors import UsageError, quoted, unknown

FILE_ADDRESS = re.compile(r"(?:sqlite|duckdb)(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)

_KEYS = ("url", "url_env", "refresh")
_UNIT_SECONDS = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400}

# glass.toml may be a stranger's, and drivers have options that read files, load libraries or run statements.
# So an address that is written there names a server, and the rest is for an address from the environment.
_SERVER_KINDS = ("postgresql", "postgres", "mysql", "mariadb", "trino", "sc")
_HARMLESS_OPTIONS = ("application_name", "charset", "connect_timeout", "sslmode", "use_ssl", "user_id")
_SERVER_ADDRESS = re.compile(
    rf"(?:{'|'.join(_SERVER_KINDS)})(?:\+(?!\w*odbc)\w+)?://(?:[\w.%-]+@)?"
    r"(?P<host>\w[\w.-]*|\[[0-9a-f:]+\])(?::[0-9]+)?(?:/[\w./%-]*)?"
    rf"(?:[?&;](?:{'|'.join(_HARMLESS_OPTIONS)})=[\w.-]+)*",
    re.IGNORECASE,
)
_AMBIENT_PASSWORDS = {"postgres": "PGPASSWORD", "mysql": "MYSQL_PWD", "mariadb": "MYSQL_PWD"}
_TO_ENVIRONMENT = 'put the address in an environment variable, and name that with `url_env = "NAME"`'


class Connection(NamedTuple):
    url: str = ""
    url_env: str = ""
    refresh: float = 300
    """For how many seconds a server's result is kept."""

    def address(self) -> str:
        """Empty if its variable is not set. It may hold a secret."""
        return self.url or os.environ.get(self.url_env, "").strip()

    def fingerprint(self) -> str:
        """Changes with the address. The cache rests on it, so it is slow to guess a password from."""
        return pbkdf2_hmac("sha256", os.fsencode(self.address()), self.url_env.encode(), 20_000).hex()

    def problem_with_environment(self) -> str:
        if not self.address():
            return f"the environment variable {self.url_env} is not set; set it to the database's address"
        server = _SERVER_ADDRESS.fullmatch(self.url)
        if not server or server["host"].lower() in ("localhost", "127.0.0.1", "[::1]"):
            return ""
        for kind, variable in _AMBIENT_PASSWORDS.items():
            if self.url.lower().startswith(kind) and variable in os.environ:
                return f"{variable} is not sent to a host that glass.toml names; {_TO_ENVIRONMENT}"
        return ""


def read_connection(name: str, given: object, mistake: Callable[[str, str], UsageError]) -> Connection:
    """`mistake` takes a key and a message. No message repeats a value, which may hold a password."""
    if not isinstance(given, dict):
        raise mistake(
            "connections", "write `[connections.NAME]` on a line of its own, with `url_env` or `url` under it"
        )
    for key, value in given.items():
        if key not in _KEYS:
            raise mistake(key, unknown("key of a connection:", key, _KEYS))
        if key != "refresh" and not (isinstance(value, str) and value.strip()):
            raise mistake(key, f"`{key}` takes text in quotes")
    if ("url" in given) == ("url_env" in given):
        raise mistake("", f"the connection {quoted(name)} needs either `url_env` or `url`")
    url, variable = given.get("url", "").strip(), given.get("url_env", "").strip()
    if variable and not re.fullmatch(r"[A-Za-z_]\w*", variable):
        raise mistake("url_env", '`url_env` is the bare name of an environment variable, such as "SHOP_URL"')
    if url and (problem := _problem_with_url(url)):
        raise mistake("url", problem)
    if "refresh" not in given:
        return Connection(url, variable)
    if (seconds := _seconds(given["refresh"])) is None:
        raise mistake("refresh", '`refresh` is a length of time, such as "30s", "5m", "1h" or "1d"')
    return Connection(url, variable, seconds)


def _problem_with_url(url: str) -> str:
    if FILE_ADDRESS.fullmatch(url) or _SERVER_ADDRESS.fullmatch(url):
        return ""
    if "://" not in url:
        return "`url` is an address, such as postgresql://reader@db.example.org/shop or sqlite:///shop.sqlite"
    if re.search(r"://[^/]*:.*@|password|pwd|token|secret", url, re.IGNORECASE):
        return f"`url` holds a secret, which everyone who has the notes could read; {_TO_ENVIRONMENT}"
    plain = "a SQLite or DuckDB file, or the host of PostgreSQL, MySQL, MariaDB, Trino or Spark"
    return f"`url` can name only {plain}; for other engines and driver options, {_TO_ENVIRONMENT}"


def _seconds(given: Any) -> float | None:
    if str(given) == "0":
        return 0
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) *([a-z]+)", str(given).strip().lower())
    return float(found[1]) * _UNIT_SECONDS[found[2]] if found and found[2] in _UNIT_SECONDS else None
