"""A block's SQL as it is sent: one SELECT, with a parameter in the place of each variable."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from glass.block.query import Query
from glass.block.section import Text
from glass.block.variables import fill
from glass.errors import BlockError, quoted

Parameter = str | int | float | bool

ONE_SELECT = "the query must be one SELECT, since a build never changes a database"

# Dialects go by SQLAlchemy's names.
_MYSQL = ("mysql", "mariadb")
_HASH_COMMENTS = (*_MYSQL, "bigquery")
_BACKSLASH_ESCAPES = (*_HASH_COMMENTS, "spark", "databricks", "hive", "snowflake", "clickhouse", "redshift")
_DOLLAR_QUOTES = ("postgresql", "duckdb", "snowflake")
_BRACKET_NAMES = ("sqlite", "mssql")
# These engines enforce read-only sessions. For the others, only the query's keywords can be checked.
_GUARDED = ("sqlite", "duckdb", "postgresql", "spark")
_FIRST_WORDS = ("select", "with", "values", "from", "table")
_WRITING_WORDS = {"insert", "update", "delete", "merge", "into"}
# SQL Server needs no semicolon between statements.
_MSSQL_STATEMENTS = {
    "alter", "backup", "commit", "create", "dbcc", "deny", "drop", "exec", "execute", "grant", "kill",
    "restore", "revoke", "shutdown", "truncate",
}  # fmt: skip
_TYPED_LITERALS = ("date", "time", "timestamp", "timestamptz", "interval")
_TIME_UNIT = re.compile(r"(?i)(year|quarter|month|week|day|hour|minute|second)s?")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "%": "\\%", "_": "\\_"}


class Token(NamedTuple):
    kind: str
    """space, comment, string, name (in quotes), variable, word or sign."""
    text: str


class PreparedSql(NamedTuple):
    sql: str
    parameters: dict[str, Parameter]


def bind(query: Query, dialect: str, spell: Callable[[Token], str] = lambda token: token.text) -> PreparedSql:
    """Replace each variable with a parameter: `:p1`, or `$p1` for DuckDB. `spell` writes the other tokens."""
    tokens, gaps = _statement(query.sql, dialect)
    values, names = dict(query.values), dict[tuple[type, Parameter], str]()
    pieces: list[str] = []
    for index, token in enumerate(tokens):
        if "${" not in token.text:
            pieces.append(gaps[index] + spell(token))
            continue
        neighbours = [
            tokens[each] for each, gap in ((index - 1, index), (index + 1, index + 1)) if gaps[gap] == ""
        ]
        _refuse_as_name(token, neighbours)
        if token.kind == "variable":
            value = _typed(fill(token.text, Text, values.__getitem__))
        else:
            value = fill(_content(token.text, dialect), Text, values.__getitem__)
        # Equal values share a parameter, so that an expression matches its copy under GROUP BY.
        name = names.setdefault((type(value), value), f"p{len(names) + 1}")
        mark = f"{'$' if dialect == 'duckdb' else ':'}{name} "
        if _is_typed_literal(tokens, index, dialect):
            pieces[-1] = f"{gaps[index - 1]}CAST({mark}AS {tokens[index - 1].text})"
        else:
            pieces.append(f"{gaps[index] or ' '}{mark}")
    return PreparedSql("".join(pieces).lstrip(" "), {name: value for (_, value), name in names.items()})


def has_order_by(sql: str) -> bool:
    """Whether the result itself is ordered, and not just a window or a subquery."""
    depth, outer = 0, []
    for found in _token_pattern("").finditer(sql):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth == 0 and found.lastgroup == "word":
            outer.append(found[0].lower())
    return ("order", "by") in pairwise(outer)


def has_group_by(sql: str) -> bool:
    words = [found[0].lower() for found in _token_pattern("").finditer(sql) if found.lastgroup == "word"]
    return ("group", "by") in pairwise(words)


def _statement(sql: str, dialect: str) -> tuple[list[Token], list[str]]:
    """The tokens, and the space around each. Comments are not sent, so that none can hide a statement."""
    tokens, gaps = [], [" "]
    for found in _token_pattern(dialect).finditer(sql):
        if found.lastgroup == "space":
            gaps[-1] += found[0]
        elif found.lastgroup == "comment":
            gaps[-1] += "\n" * found[0].count("\n") or " "
        else:
            tokens.append(Token(found.lastgroup or "", found[0]))
            gaps.append("")
    while tokens and tokens[-1].text == ";":
        tokens.pop()
    gaps[len(tokens) :] = [" "]
    texts = [token.text.lower() for token in tokens]
    if ";" in texts or next((text for text in texts if text != "("), "") not in _FIRST_WORDS:
        raise BlockError(ONE_SELECT)
    refused = _WRITING_WORDS | (_MSSQL_STATEMENTS if dialect == "mssql" else set())
    for before, text, after in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
        is_function = text == "insert" and after == "("
        if dialect not in _GUARDED and text in refused and before != "." and not is_function:
            raise BlockError(f"{ONE_SELECT}; if {quoted(text)} is a column's name, put it in quotes")
    return tokens, gaps


@cache
def _token_pattern(dialect: str) -> re.Pattern[str]:
    def between(mark: str, has_escapes: bool) -> str:
        inside = rf"[^{mark}\\]++|\\." if has_escapes else f"[^{mark}]++"
        return f"{mark}(?:{inside}|{mark}{mark})*+{mark}"

    has_escapes = dialect in _BACKSLASH_ESCAPES
    line_starts = [
        "--(?=\\s|$)" if dialect in _MYSQL else "--",
        *(["#"] if dialect in _HASH_COMMENTS else []),
    ]
    strings = ["[nN]?" + between("'", has_escapes)]
    names = [between('"', has_escapes), between("`", False)]
    if dialect in _DOLLAR_QUOTES:
        strings += ["[eE]" + between("'", True), r"(?P<tag>\$(?:[^\W\d]\w*)?\$).*?(?P=tag)"]
    if dialect in _BRACKET_NAMES:
        names.append(r"\[[^\][]*+\]")
    kinds = {
        "space": r"\s+",
        "hint": r"/\*\+[\w\s(),.]*+\*/",
        "comment": rf"(?:{'|'.join(line_starts)})[^\r\n]*|/\*.*?(?:\*/|$)",
        "variable": r"\$\{[^{}]*\}",
        "string": "|".join(strings),
        "name": "|".join(names),
        "word": r"\w(?:\w|\$(?!\{))*",
        "sign": ".",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()), re.DOTALL)


def _refuse_as_name(token: Token, touching: list[Token]) -> None:
    is_joined = any(each.kind in ("word", "variable") or each.text == "." for each in touching)
    if token.kind == "name" or (token.kind == "variable" and is_joined):
        raise BlockError(
            "a variable in a query is a value, and cannot be part of a name; for text write '${NAME}' "
            "in single quotes, and to pick a table use `table` in the place of `query`"
        )


def _typed(value: str) -> Parameter:
    """Outside quotes, a value means what it would if it were written there."""
    if number := _NUMBER.fullmatch(value):
        return float(value) if number[2] else int(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def _content(string: str, dialect: str) -> str:
    if string.startswith("$"):
        tag_length = string.index("$", 1) + 1
        return string[tag_length:-tag_length]
    inside = string[string.index("'") + 1 : -1]
    if dialect in _BACKSLASH_ESCAPES or string[0] in "eE":
        return re.sub(r"(?s)''|\\(.)", lambda found: _ESCAPED.get(found[1], found[1] or "'"), inside)
    return inside.replace("''", "'")


def _is_typed_literal(tokens: list[Token], index: int, dialect: str) -> bool:
    """Whether this is like `DATE '${DAY}'`, where a parameter needs a CAST. SQLite's would give a number."""
    has_unit = any(_TIME_UNIT.fullmatch(token.text) for token in tokens[index + 1 : index + 2])
    keyword = tokens[index - 1].text.lower()
    is_literal = tokens[index].kind == "string" and keyword in _TYPED_LITERALS and dialect != "sqlite"
    return is_literal and not (keyword == "interval" and has_unit)
