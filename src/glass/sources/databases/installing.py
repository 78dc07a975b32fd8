"""Engines and drivers are extras, so a missing one is an error that says how to install it."""

from collections.abc import Iterator
from contextlib import contextmanager

from glass.errors import BlockError

# By module: what it is called, the extra of ours that has it, and its packages.
_EXTRAS = {
    "duckdb": ("DuckDB", "sql", "duckdb"),
    "sqlalchemy": ("SQLAlchemy", "sqlalchemy", "sqlalchemy"),
    "psycopg": ("PostgreSQL's driver", "postgresql", 'sqlalchemy "psycopg[binary]"'),
    "pymysql": ("MySQL's driver", "mysql", "sqlalchemy pymysql"),
    "pyspark": ("Spark's client", "spark", '"pyspark[connect]"'),
}
_PACKAGES = {"psycopg2": "psycopg2-binary", "MySQLdb": "mysqlclient", "mysql": "mysql-connector-python"}


def missing(module: str) -> BlockError:
    module = module.partition(".")[0]
    if module in _EXTRAS:
        name, extra, packages = _EXTRAS[module]
        commands = (
            f'`pip install ".[{extra}]"` in the checkout of glass, or `pipx inject data-glass {packages}`'
        )
    else:
        name = _PACKAGES.get(module, module)
        commands = f'`pip install "{name}"`, or `pipx inject data-glass "{name}"`'
    return BlockError(f"it needs {name}; install it with {commands}")


@contextmanager
def needing(module: str) -> Iterator[None]:
    """Wraps the import of code that needs the module, and turns an `ImportError` into an install hint."""
    try:
        yield
    except ImportError as error:
        if (error.name or "").startswith("glass"):
            raise
        raise missing(module) from None
