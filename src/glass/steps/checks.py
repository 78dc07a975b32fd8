"""`checks`: what must hold for the final rows."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from glass.block.section import Expression, Text, keys_of
from glass.block.steps import Check, RowCount
from glass.errors import BlockError, located
from glass.expressions import holds
from glass.expressions.vectors import RowIndices
from glass.sources.context import SourceContext
from glass.steps.groups import Groups, key_at
from glass.table import Table


class CheckResult(NamedTuple):
    label: str
    line: int
    failure: str
    """Empty if the check passed."""


def run_check(check: Check, table: Table, context: SourceContext) -> list[CheckResult]:
    """A result for each key of the check, in the order written."""
    if not check.lines:
        raise BlockError(f"a check needs one of {', '.join(_CHECKS)}", check.line)
    results, table = [], table.without_totals()
    for key, line in check.lines.items():
        setting = getattr(check, keys_of(Check)[key].field)
        label = " ".join(f"{key}: {_written(setting)}".split())
        # A source with no rows may not know its columns, and no row can break anything.
        with located(line):
            problem = _CHECKS[key](setting, table, context) if table.info or key == "rowCount" else ""
        results.append(CheckResult(label, line, problem and f"the check `{label}` failed: {problem}"))
    return results


def _written(setting: Expression | list[Text] | RowCount) -> str:
    if isinstance(setting, RowCount):
        return "{" + ", ".join(f"{key}: {getattr(setting, key)}" for key in setting.lines) + "}"
    return f"[{', '.join(setting)}]" if isinstance(setting, list) else setting


def _broken_by(rows: RowIndices, table: Table) -> str:
    if not len(rows):
        return ""
    count = f"{len(rows):,} of {len(table):,} rows" if len(table) > 1 else "the 1 row"
    return f"{count} broke it, {'the first at' if len(rows) > 1 else 'at'} {table.place(int(rows[0]))}"


def _expression(expression: Expression, table: Table, context: SourceContext) -> str:
    return _broken_by(np.flatnonzero(~holds(expression, table, context.limits)), table)


def _not_null(references: list[Text], table: Table, context: SourceContext) -> str:
    gaps = [table[table.name(reference)].cells.isna() for reference in references]
    return _broken_by(np.flatnonzero(np.logical_or.reduce(gaps)), table)


def _unique(references: list[Text], table: Table, context: SourceContext) -> str:
    repeats = Groups.by(table, references or table.info).repeats()
    problem = _broken_by(repeats, table)
    return problem and f"{problem}, which repeats {key_at(table, references or table.info, int(repeats[0]))}"


def _row_count(bounds: RowCount, table: Table, context: SourceContext) -> str:
    if (bounds.min or 0) <= len(table) and (bounds.max is None or len(table) <= bounds.max):
        return ""
    return "there is 1 row" if len(table) == 1 else f"there are {len(table):,} rows"


_CHECKS: dict[str, Callable[[Any, Table, SourceContext], str]] = {
    "notNull": _not_null,
    "unique": _unique,
    "rowCount": _row_count,
    "expression": _expression,
}
