"""`[connections.NAME]` in glass.toml."""

import os
import re
from typing import Annotated, NamedTuple
lazy from hashlib import pbkdf2_hmac

from glass.errors import quoted
from glass.validation.model import Parsed

FILE_ADDRESS = re.compile(r"(?:sqlite|duckdb)(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)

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


def _seconds(text: str) -> float | None:
    if text == "0":
        return 0
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) *([a-z]+)", text.strip().lower())
    return float(found[1]) * _UNIT_SECONDS[found[2]] if found and found[2] in _UNIT_SECONDS else None


_Trimmed = Annotated[str, Parsed(lambda text: text.strip() or None, "text in quotes", may_be_secret=True)]
_Seconds = Annotated[
    float, Parsed(_seconds, 'a length of time, such as "30s", "5m", "1h" or "1d"', may_be_secret=True)
]


class Connection(NamedTuple):
    url: _Trimmed = ""
    url_env: _Trimmed = ""
    refresh: _Seconds = 300
    """For how many seconds a server's result is kept."""

    def address(self) -> str:
        """May hold a secret. Empty if the variable that `url_env` names is not set."""
        return self.url or os.environ.get(self.url_env, "").strip()

    def fingerprint(self) -> str:
        """A hash of the address. It is stored in the cache, so it is slow, to resist password guessing."""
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


def problem_with_connection(name: str, connection: Connection) -> tuple[str, str] | None:
    """The key at fault, and a message. No message repeats a value, which may hold a password."""
    if bool(connection.url) == bool(connection.url_env):
        return "", f"the connection {quoted(name)} needs either `url_env` or `url`"
    if connection.url_env and not re.fullmatch(r"[A-Za-z_]\w*", connection.url_env):
        return "url_env", '`url_env` is the bare name of an environment variable, such as "SHOP_URL"'
    if connection.url and (problem := _problem_with_url(connection.url)):
        return "url", problem
    return None


def _problem_with_url(url: str) -> str:
    if FILE_ADDRESS.fullmatch(url) or _SERVER_ADDRESS.fullmatch(url):
        return ""
    if "://" not in url:
        return "`url` is an address, such as postgresql://reader@db.example.org/shop or sqlite:///shop.sqlite"
    if re.search(r"://[^/]*:.*@|password|pwd|token|secret", url, re.IGNORECASE):
        return f"`url` holds a secret, which everyone who has the notes could read; {_TO_ENVIRONMENT}"
    plain = "a SQLite or DuckDB file, or the host of PostgreSQL, MySQL, MariaDB, Trino or Spark"
    return f"`url` can name only {plain}; for other engines and driver options, {_TO_ENVIRONMENT}"
