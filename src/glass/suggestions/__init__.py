"""Blocks that suit some data. Each is drawn before it is offered, and dropped if it has a fault."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from glass.errors import BlockError
from glass.pipeline import Run
from glass.render import render_afresh
from glass.suggestions.charts import BlockKeys, charts_for, first_rows
from glass.suggestions.roles import roles_in
from glass.suggestions.writing import block_text
from glass.table import Table
from glass.vault import Vault
from glass.vault.blocks import block_in
from glass.vault.in_place import DATABASE_ENDINGS

_NOTE = "<block>"
_TABLES = (
    "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%' ORDER BY 1"
)
_ASSUMPTIONS: tuple[BlockKeys, ...] = ({"encoding": "cp1252"}, {"hidden": False})
"""What glass assumes of a file, with a warning. Stating the assumption in the block avoids the warning."""


class Suggested(NamedTuple):
    blocks: list[str]
    warnings: list[str]


def suggest_blocks(vault: Vault, data: BlockKeys, most: int) -> Suggested:
    """Raises `BlockError` if the data cannot be read."""
    table, warnings = _load(vault, data)
    for assumption in _ASSUMPTIONS if warnings else ():
        with suppress(BlockError):
            if len(_load(vault, data | assumption)[1]) < len(warnings):
                data = data | assumption
    table = table.without_totals()
    if not len(table):
        raise BlockError("it has no rows")
    roles = roles_in(table)
    if "notes" in data:
        # Every note has these, so they are not what its writer keeps track of.
        roles.measures = [each for each in roles.measures if each.name != "words"]
        roles.categories = [each for each in roles.categories if each.name not in ("note", "folder")]

    def drawable(charts: Iterator[BlockKeys]) -> Iterator[str]:
        for text in (block_text(chart | {"data": data}) for chart in charts):
            problems = render_afresh(vault, _NOTE, text, "html").problems
            if all(problem.message in warnings for problem in problems):
                yield text

    blocks = list(islice(drawable(charts_for(table, roles, may_gain_gaps="notes" in data)), most))
    if not blocks and roles.usable and "notes" not in data:
        blocks = list(drawable(iter([first_rows(table, roles)])))
    return Suggested(blocks, warnings + roles.problems)


def with_tables(vault: Vault, data: BlockKeys) -> list[BlockKeys]:
    """A source for each table of a database, or else the one source unchanged."""
    if not data.get("file", "").lower().endswith(DATABASE_ENDINGS):
        return [data]
    names = _load(vault, data | {"query": _TABLES})[0]
    return [data | {"table": name} for name in names["name"].as_spelt().values.tolist()]


def _load(vault: Vault, data: BlockKeys) -> tuple[Table, list[str]]:
    run = Run(vault, _NOTE, block_in(vault, block_text({"type": "table", "data": data})))
    return run.rows(), [message for _, message in run.warnings]
