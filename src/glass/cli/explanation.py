"""What `glass explain` prints."""

import sys
from dataclasses import replace

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from glass.cli.messages import plural, printable
from glass.pipeline import Stage
from glass.steps import CheckResult
from glass.table import Column as TypedColumn
from glass.table import Table

_PREVIEW_ROWS = 10


class Explanation:
    def __init__(self) -> None:
        numbers = (Column(title, justify="right") for title in ("Rows in", "Rows out", "Columns", "ms"))
        self._steps = Grid("#", "Step", *numbers, box=box.SIMPLE_HEAD, show_edge=False)
        self._rows_in = ""
        self._preview: tuple[str, Table] | None = None
        self._passed_over: tuple[tuple[str, str], ...] = ()
        self.checks: list[CheckResult] = []

    def add(self, number: int, stage: Stage, is_previewed: bool) -> None:
        rows, columns = f"{len(stage.table):,}", str(len(stage.table.info))
        self._steps.add_row(
            str(number), stage.name, self._rows_in, rows, columns, f"{stage.seconds * 1000:.1f}"
        )
        self._rows_in = rows
        if number == 0 and stage.table.origin:
            self._passed_over = stage.table.origin.passed_over
        if is_previewed:
            self._preview = f"After step {number} ({stage.name})", stage.table

    def show(self) -> None:
        if self._preview is None:
            return
        # Output to a pipe is never truncated.
        console = Console(
            width=None if sys.stdout.isatty() else 10_000, markup=False, highlight=False, emoji=False
        )
        console.print(self._steps, "")
        for place, text in self._passed_over:
            console.print(f" Passed over {printable(place)}: {printable(text[:200])}")
        if self._passed_over:
            console.print()
        for check in self.checks:
            verdict = Text("failed", "bold red") if check.failure else Text("passed", "green")
            console.print(
                " Check", verdict, printable(check.label), end="\n\n" if check is self.checks[-1] else "\n"
            )
        title, table = self._preview
        cut = f", the first {_PREVIEW_ROWS} shown" if len(table) > _PREVIEW_ROWS else ""
        console.print(f" {title}: {plural(len(table), 'row')}{cut}\n")
        console.print(_preview(table))
        for row in np.flatnonzero(table.total_mask())[:_PREVIEW_ROWS].tolist():
            console.print(f"\n A total, which is not counted with the others: {printable(table.place(row))}")
        for column in table.info.values():
            if column.ambiguity:
                console.print(f"\n Ambiguous: {printable(column.ambiguity)}")


def _texts(column: TypedColumn) -> list[object]:
    """The cells as text, with numbers rounded to 15 digits to hide floating-point noise."""
    if column.kind == "number":
        rounded = TypedColumn.of([float(f"{number:.15g}") for number in column.cells.to_numpy()], "number")
        column = replace(column, cells=rounded.cells)
    return list(column.as_exported().values)


def _preview(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False)
    first = table.take(np.arange(min(len(table), _PREVIEW_ROWS)))
    for name, column in first.columns.items():
        header = Text.assemble(printable(name), (f"\n{column.kind}", "dim not bold"))
        grid.add_column(header, justify="right" if column.kind == "number" else "left", overflow="fold")
    for row in zip(*(_texts(column) for column in first.columns.values()), strict=True):
        grid.add_row(
            *(Text(printable(cell[:200])) if isinstance(cell, str) else Text("null", "dim") for cell in row)
        )
    return grid
