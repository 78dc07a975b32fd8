"""From a block's text to its final rows: read, load, run the steps, check."""

import sys
import time
from collections.abc import Iterator
from contextvars import ContextVar
from typing import NamedTuple

import pandas as pd

from glass import sources, steps
from glass.block import Block
from glass.charts.context import ChartContext as ChartContext
from glass.errors import BlockError, GlassError, located, quoted
from glass.locales import problem_with_locale
from glass.memo import product
from glass.resumable import Resumable, finished
from glass.sources.context import SourceContext
from glass.table import Table
from glass.table.false_totals import counted_total
from glass.table.summaries import with_summaries_as_totals
from glass.vault import Vault
from glass.vault.blocks import block_in
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import fixed_colors, limits, locale, theme, words
lazy from glass.charts.kinds import KINDS
lazy from glass.charts.settings import check_keys
lazy from glass.sources import frame


class Stage(NamedTuple):
    """The rows after loading, or after one step."""

    name: str
    table: Table
    seconds: float


class Run:
    def __init__(
        self,
        vault: Vault,
        note: str,
        block: Block,
        frame: pd.DataFrame | None = None,
        scope: PageScope = NO_SCOPE,
    ) -> None:
        """A `frame` takes the place of the block's source."""
        if block.chart.nodes:
            check_keys(block)
        self.vault, self.note, self.scope = vault, note, scope
        self._frame = frame
        self._nodes_path = ""
        self.warnings: list[tuple[int, str]] = []
        self.limits = limits(vault)
        self.block = block
        setting, language = locale(vault)
        if block.locale and (problem := problem_with_locale(block.locale)):
            raise BlockError(problem, block.line_of("locale"))
        self._given_locale = block.locale or setting
        self.locale = self._given_locale or language
        """How the block's numbers and dates are written."""
        self.depth = 0
        """The length of the longest chain of datasets that the rows are built on."""

    @property
    def _context(self) -> SourceContext:
        """Not kept, since it refers back to the run, which would then wait for the garbage collector."""
        block = self.block
        return SourceContext(
            self.vault,
            self.note,
            self.limits,
            self.warn,
            self._dataset,
            self._given_locale,
            lambda: repr((block, block.chart.nodes)),
        )

    @property
    def _takes_rows_together(self) -> bool:
        """Whether all of the source's rows are added up or drawn."""
        names = {step.name for step in self.block.transformations}
        is_drawn = (self.block.type or "table").lower() not in ("table", "waterfall")  # These show totals.
        return names.isdisjoint(("filter", "limit", "sql")) and (is_drawn or "aggregate" in names)

    @property
    def _adds_rows_up(self) -> bool:
        has_aggregate = any(step.name == "aggregate" for step in self.block.transformations)
        kind = KINDS.get((self.block.type or "").lower())
        return (has_aggregate or bool(kind and kind.adds_rows_up)) and self._takes_rows_together

    def warn(self, message: str, line: int | None = None) -> None:
        self.warnings.append((line or 0, message))

    def stages(self) -> Iterator[Stage]:
        data, started = self.block.data, time.perf_counter()
        if self._frame is None:
            table = sources.load(data, self._context)
        else:
            table = frame.load(self._frame, data, self._context)
        self._nodes_path = table.origin.nodes_path if table.origin else ""
        if self._adds_rows_up:
            table = with_summaries_as_totals(table)
        if self._takes_rows_together and (problem := counted_total(table)):
            self.warn(problem, data.line_of(data.key))
        yield Stage(f"load {data.key}", table, time.perf_counter() - started)
        for number, step in enumerate(self.block.transformations, 1):
            started = time.perf_counter()
            with located(step.line, f"step {number} ({step.name})"):
                table = steps.run_step(step, table, self._context)
            yield Stage(step.name, table, time.perf_counter() - started)

    def checks(self, table: Table) -> list[steps.CheckResult]:
        results = []
        for check in self.block.checks:
            with located(check.line, "check"):
                results += steps.run_check(check, table, self._context)
        return results

    def rows(self) -> Table:
        """The final rows, which have passed the checks."""
        return finished(self.resumable_rows())

    def resumable_rows(self) -> Resumable[Table]:
        for stage in self.stages():
            table = stage.table
            yield None
        refuse_failed(self.checks(table))
        return table

    def chart_context(self, table: Table, in_page: bool) -> ChartContext:
        """What it takes to draw the final rows."""
        vault, source = self.vault, self._context
        return ChartContext(
            self.block,
            table,
            source,
            theme(vault),
            self.locale,
            words(vault),
            in_page,
            fixed_colors(vault),
            nodes_path=self._nodes_path,
        )

    def _dataset(self, note: str, name: str) -> Table:
        dataset = _dataset(self.vault, note, name, self.scope)
        self.depth = max(self.depth, dataset.depth + 1)
        return dataset.table.view()


def dataset_rows(vault: Vault, note: str, name: str, scope: PageScope) -> Table:
    """The final rows of the block with this id. The caller checks that the note is not private."""
    return _dataset(vault, note, name, scope).table


def refuse_failed(checks: list[steps.CheckResult]) -> None:
    if failed := [check for check in checks if check.failure]:
        raise BlockError("; ".join(check.failure for check in failed), failed[0].line)


class _Dataset(NamedTuple):
    table: Table
    depth: int


class _TooDeep(GlassError):
    """Names no dataset, since the one at which the limit is noticed depends on what is cached."""


_datasets_begun: ContextVar[tuple[tuple[str, str], ...]] = ContextVar("datasets_begun", default=())
_FRAMES_PER_DATASET = 20
_TOO_DEEP = "datasets build on each other too deep"


def _dataset(vault: Vault, note: str, name: str, scope: PageScope) -> _Dataset:
    begun = _datasets_begun.get()
    if (note, name) in begun:
        cycle = [*begun[begun.index((note, name)) :], (note, name)]
        raise BlockError(f"datasets go round in a circle: {' → '.join(name for _, name in cycle)}")
    above, bounds = len(begun), limits(vault)
    if above > bounds.block_depth:
        raise _TooDeep(_TOO_DEEP)
    # With `block_depth` raised, a chain that is not cached would outgrow Python's usual stack.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_PER_DATASET * above))
    text = scope.block_text(vault, note, name)
    token = _datasets_begun.set((*begun, (note, name)))
    try:
        dataset = _rows(vault, note, text, scope.needed_by(vault, note, text))
        if above + dataset.depth > bounds.block_depth:
            raise _TooDeep(_TOO_DEEP)
        return dataset
    except _TooDeep:
        if above:
            raise
        raise bounds.refusal("block_depth", _TOO_DEEP) from None
    except BlockError as error:
        line = scope.fence_named(vault, note, name).line + (error.line or 0)
        raise BlockError(f"dataset {quoted(name)} fails at {note}:{line}: {error}") from error
    finally:
        _datasets_begun.reset(token)


@product(weigh=lambda dataset: dataset.table.weight(), on_disk=False)
def _rows(vault: Vault, note: str, text: str, scope: PageScope) -> _Dataset:
    run = Run(vault, note, block_in(vault, text, scope=scope), scope=scope)
    table = run.rows()
    return _Dataset(table, run.depth)
