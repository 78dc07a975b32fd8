"""`${NAME}` in a block's strings."""

import re
from collections.abc import Callable

from glass.block.query import BoundSql
from glass.block.section import Text

_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}]*)\}")


def fill(text: str, kind: type[Text], value_of: Callable[[str], str]) -> str:
    """Put in each variable's value. Within a quoted string of an expression or a query it stays text."""

    def replacement(match: re.Match[str]) -> str:
        if match[1] is None:
            return "${"
        return kind.escape(value_of(match[1].strip()), before=text[: match.start()])

    return _REFERENCE.sub(replacement, text)


def bound(text: str, line: int, value_of: Callable[[str], str]) -> BoundSql:
    """The text as it is, with its variables' values beside it."""
    sql = BoundSql.at(text, line)
    names = sorted({match[1].strip() for match in _REFERENCE.finditer(text) if match[1] is not None})
    sql.values = tuple((name, value_of(name)) for name in names)
    return sql
