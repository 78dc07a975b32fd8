"""Values taken from datasets: for `dg:` spans, and for the pages that `each` makes.

pandas is imported late, since a build with nothing to redo asks these questions too.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from glass.errors import BlockError, Diagnostic, quoted, unexpected
from glass.figure import Problem
from glass.memo import product
from glass.syntax.values import PREFIX, pieces_of
from glass.vault import Vault, expires_in
from glass.vault.scope import PageScope
from glass.vault.vault import locale
lazy from glass import yamltree
lazy from glass.block import Block, Text, variables
lazy from glass.block.section import Markdown
lazy from glass.pipeline import Run
lazy from glass.table import Table
lazy from glass.values.columns import ReferenceOrigin, distinct
lazy from glass.values.expression import evaluate

FAILED = "[?]"
"""Stands for a value that failed. A message may quote data, so a page never shows it."""
EMPTY = "–"


class SpanValue(NamedTuple):
    text: str
    problem: Problem | None = None

    def diagnostics(self, path: str, line: int) -> list[Diagnostic]:
        return [Diagnostic(path, line, self.problem.severity, self.problem.message)] if self.problem else []


@product(weigh=lambda value: 500 + len(value.text))
def value_of(vault: Vault, note: str, expression: str, scope: PageScope) -> SpanValue:
    """`expression` is what follows `dg:`."""
    setting, language = locale(vault)
    return _value(ReferenceOrigin(vault, note, scope), expression, setting or language)


def with_values_in_words(run: Run, text: str, table: Table) -> Block:
    """The block with the values in its title and the like. `text` is its YAML, and `table` its rows."""
    if PREFIX not in text:
        return run.block
    origin = ReferenceOrigin(run.vault, run.note, run.scope, (run.block.id, table) if run.block.id else None)

    kinds = {"title": Text, "subtitle": Text, "caption": Markdown, "alt": Text}

    def filled(kind: type[Text], words: str, expression: str | None, line: int) -> str:
        if expression is None:
            return variables.fill(words, kind, partial(run.scope.variable, run.vault))
        value = _value(origin, expression, run.locale)
        if value.problem and value.problem.severity == "error":
            raise BlockError(value.problem.message, line)
        if value.problem:
            run.warn(value.problem.message, line)
        return kind.escape(value.text, before="")

    # Parse the YAML again, before variables are filled in, so that no variable's value is taken for a span.
    tree = yamltree.parse(text, run.limits, is_block=True)
    assert isinstance(tree, yamltree.Mapping)
    changed: dict[str, Any] = {
        key: kinds[key].at(
            "".join(filled(kinds[key], *piece, node.line) for piece in pieces_of(node.text)), node.line
        )
        for key, node in tree.items.items()
        if key in kinds and isinstance(node, yamltree.Scalar) and PREFIX in node.text
    }
    return replace(run.block, **changed)


def without_values(words: str) -> str:
    """The text with `[?]` for each span, for the title of a block that failed."""
    return "".join(FAILED if expression else piece for piece, expression in pieces_of(words))


def _value(origin: ReferenceOrigin, expression: str, locale_name: str) -> SpanValue:
    span = quoted(f"dg: {expression}", 100)
    text = _or_error(origin.vault, lambda: evaluate(origin, expression, locale_name))
    if isinstance(text, BlockError):
        return SpanValue(FAILED, Problem(0, "error", f"{span}: {text}"))
    if text is None:
        hint = "check the dataset's filter, or give its empty cells a value with `derive`"
        return SpanValue(EMPTY, Problem(0, "warning", f"{span} has no value, so it reads {EMPTY}; {hint}"))
    return SpanValue(text)


class ColumnValues(NamedTuple):
    values: tuple[str, ...]
    problem: Problem | None = None


@product(weigh=lambda found: 500 + sum(map(len, found.values)))
def distinct_values(vault: Vault, note: str, reference: str) -> ColumnValues:
    """The values of a column such as `sales.region`, in order, and written as a filter takes them."""
    found = _or_error(vault, lambda: distinct(vault, note, reference))
    if isinstance(found, BlockError):
        return ColumnValues((), Problem(0, "error", f"`each`: {found}"))
    values, empty = found
    if not empty:
        return ColumnValues(values)
    rows = "1 row has" if empty == 1 else f"{empty:,} rows have"
    hint = "filter those out, or give them a name with `derive`"
    return ColumnValues(
        values, Problem(0, "warning", f"`each`: {rows} no {quoted(reference)}, and so no page; {hint}")
    )


def _or_error[Result](vault: Vault, work: Callable[[], Result]) -> Result | BlockError:
    try:
        return work()
    except BlockError as error:
        return error
    except Exception as error:
        expires_in(vault, 0)
        return BlockError(unexpected(error))
