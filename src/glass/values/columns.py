"""What `sales.net` or `Other note#sales.net` names."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glass import pipeline
from glass.errors import BlockError, quoted
from glass.steps.groups import Groups
from glass.syntax.references import unwrap
from glass.table import Column, Table
from glass.table.look_alikes import is_empty, normalized
from glass.table.names import as_period_names
from glass.table.order import sort_keys
from glass.vault import Vault
from glass.vault.names import find_note
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import limits
from glass.vault.withholding import is_private

_IN_BRACKETS = re.compile(r"(\[\[.+?\]\])\.?(.*)")
_IN_OTHER_NOTE = re.compile(r"([^#]*#[^.]*)\.?(.*)")


class ResolvedColumn(NamedTuple):
    dataset: str
    table: Table
    column: str
    """The column's name as written, or empty if only the dataset is named."""


@dataclass(frozen=True)
class ReferenceOrigin:
    """Where a reference is written."""

    vault: Vault
    note: str
    scope: PageScope = NO_SCOPE
    own: tuple[str, Table] | None = None
    """In a block's title, that block's id and rows."""


def named(origin: ReferenceOrigin, reference: str) -> ResolvedColumn:
    dataset, column = _split(origin, reference.strip())
    table = origin.own[1] if origin.own and origin.own[0] == dataset else _rows(origin, dataset)
    is_quoted = len(column) > 1 and column[0] == column[-1] in "'\"" and column not in table.info
    return ResolvedColumn(dataset, table, column[1:-1] if is_quoted else column)


def _rows(origin: ReferenceOrigin, dataset: str) -> Table:
    vault, note = origin.vault, origin.note
    target, is_wikilink = unwrap(dataset)
    name, _, block_id = target.rpartition("#")
    other = find_note(vault, note, name, is_wikilink)
    if other is None:
        raise BlockError(f"there is no note {quoted(name, 200)}; write it as 'Note name#id.column'")
    if other != note and is_private(vault, other):
        hint = "take its rows into a dataset of this note, with `from` and `private: true`"
        raise BlockError(f"that note is private; to publish a value from there, {hint}")
    return pipeline.dataset_rows(vault, other, block_id.strip().removeprefix("^"), origin.scope)


def _split(origin: ReferenceOrigin, reference: str) -> tuple[str, str]:
    """The dataset and the column of a reference. A note's name may hold a dot, and a column's a `#`."""
    block_id, _, column = reference.partition(".")
    found = _IN_BRACKETS.fullmatch(reference) or _IN_OTHER_NOTE.fullmatch(reference)
    if found and block_id not in origin.scope.named_fences(origin.vault, origin.note):
        return found[1], found[2].strip()
    return block_id, column.strip()


def distinct(vault: Vault, note: str, reference: str) -> tuple[tuple[str, ...], int]:
    """The column's values, and how many rows have none. A row of totals gives no value."""
    dataset, table, column = named(ReferenceOrigin(vault, note), reference)
    if not column:
        raise BlockError(f"name a column of {quoted(dataset)}, as in {dataset}.region")
    cells = normalized(table.without_totals().names(column))
    is_filled = ~is_empty(cells)
    cells = cells.take(np.flatnonzero(is_filled))
    groups = Groups.of([cells], len(cells.cells))
    limits(vault).enforce("pages", groups.total, f"{quoted(reference)} has {{}} values")
    firsts = _in_order(cells.take(groups.first_rows()), table.is_sorted)
    return tuple(as_period_names(firsts, firsts.period).values.tolist()), int((~is_filled).sum())


def _in_order(column: Column, is_sorted: bool) -> Column:
    return column if is_sorted else column.take(np.argsort(sort_keys(column), kind="stable"))
