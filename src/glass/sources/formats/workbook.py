"""One sheet of an xlsx or xls workbook."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time, timedelta
from io import BytesIO
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)
from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from glass.errors import BlockError, quoted, unknown
from glass.sources.formats.grid import Grid
from glass.sources.formats.merged import Corner, fill_merged
from glass.sources.formats.sheet_facts import UNREADABLE, FactFinder, SheetFacts, fact_finder
from glass.sources.options import SourceOptions
from glass.table.arrays import text_array
from glass.table.lookup import loose
from glass.table.raw import RawColumn, RawTable, joined
from glass.threads import in_background

_DAY_ZERO, _FIRST_TRUE_DATE = datetime(1899, 12, 31), datetime(1900, 2, 28)
_BATCH_ROWS = 4096
"""A batch's Python objects fit the processor's cache, and are freed before the next is made."""


def read_workbook(content: bytes, source: str, options: SourceOptions) -> RawTable:
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        names = _wanted_sheets(workbook, source, options)
        for name in names:
            sheet, facts = _sheet(workbook, name, fact_finder(content, name, source, options.limits))
            if sheet.start or facts.uncalculated:
                break
        else:
            return Grid.of([], source).plain_table()
    except (CalamineError, *UNREADABLE) as error:
        if "limit exceeded" in str(error):
            raise BlockError(
                f"a sheet of {source} spans too many cells; clear those far from the table"
            ) from None
        raise BlockError(
            f"{source} cannot be read as a workbook; save it as xlsx, with no password"
        ) from None
    if options.hidden:
        facts = replace(facts, hidden_rows=set(), hidden_columns=set(), is_known=True)
    where = f"{source}, sheet {quoted(name)}" if len(workbook.sheet_names) > 1 else source
    _refuse_uncalculated(facts, where, options)
    if not sheet.start:
        return Grid.of([], source).plain_table()
    try:
        raw = _table(sheet, sheet.start, facts, where, options)
    except OverflowError:
        raise BlockError(f"{where} shows a huge number as hours; give that cell a number format") from None
    return raw._replace(origin=raw.origin._replace(other_sheets=tuple(names[names.index(name) + 1 :])))


def _sheet(workbook: CalamineWorkbook, name: str, finder: FactFinder) -> tuple[CalamineSheet, SheetFacts]:
    # calamine works outside Python's lock, so the facts are found meanwhile.
    facts = in_background(finder.find, "glass-sheet-facts")
    if not finder.finds_merged:
        with suppress(MergedCellsNotSupported):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            return sheet, replace(facts.result(), merged=sheet.merged_cell_ranges)
    return workbook.get_sheet_by_name(name, load_merged_cells=False), facts.result()


def _refuse_uncalculated(facts: SheetFacts, source: str, options: SourceOptions) -> None:
    for row, column in facts.uncalculated:
        if (
            row >= (options.skip_rows or 0)
            and row not in facts.hidden_rows
            and column not in facts.hidden_columns
        ):
            problem = (
                f"cell {xl_rowcol_to_cell(row, column)} of {source} has a formula that was never calculated"
            )
            raise BlockError(
                f"{problem}; open the workbook in a spreadsheet program, recalculate it and save it"
            )


def _table(
    sheet: CalamineSheet, start: Corner, facts: SheetFacts, source: str, options: SourceOptions
) -> RawTable:
    top, left = start
    rows: Iterable[list[Any]] = islice(sheet.iter_rows(preserve_errors=True, empty_as_none=True), top, None)
    ids = None
    if facts.merged:
        rows = list(rows)
        ids = fill_merged(rows, facts.merged, start)
    first = max(options.skip_rows or 0, top)
    shown = np.setdiff1d(np.arange(first, top + sheet.height), list(facts.hidden_rows), assume_unique=True)
    hidden_rows: list[int] = []

    def shown_rows() -> Iterator[list[Any]]:
        for number, row in enumerate(islice(rows, first - top, None), first):
            if number not in facts.hidden_rows:
                yield row
            elif row.count(None) < len(row):
                hidden_rows.append(number + 1)

    columns, hidden_columns = [], []
    for place, cells in enumerate(_columns(shown_rows()), left):
        if place in facts.hidden_columns:
            hidden_columns += [xl_col_to_name(place)] if cells.is_filled().any() else []
            continue
        if ids is not None and (merged := ids[shown - top, place - left]).max() >= 0:
            cells = cells._replace(merged=pa.chunked_array([pa.array(merged, mask=merged < 0)]))
        if place in facts.units and cells.typed is not None:
            cells = cells._replace(units=_units_at(shown, facts.units[place]))
        columns.append(cells)
    grid = Grid(columns, source, shown.astype(np.int32) + 1, separator=" | ")
    raw = grid.table(options)
    if not facts.is_known:
        problem = f"any hidden rows and columns of {source} are read too, since they cannot be told apart"
        return raw._replace(warnings=(f"{problem}; save it as xlsx, or add `hidden: true` under `data`",))
    if not hidden_rows and not hidden_columns:
        return raw
    counts = {"row": len(hidden_rows), "column": len(hidden_columns)}
    counted = " and ".join(f"{n:,} hidden {what}{'s' if n > 1 else ''}" for what, n in counts.items() if n)
    places = [f"column {name} of {source}" for name in hidden_columns] + list(map(grid.place, hidden_rows))
    passed_over = raw.origin.passed_over + tuple((place, "(hidden)") for place in places)
    return raw._replace(
        origin=raw.origin._replace(passed_over=passed_over),
        warnings=(f"{source} is read without its {counted}; to read all, add `hidden: true` under `data`",),
        has_hidden_rows=bool(hidden_rows),
    )


def _columns(rows: Iterator[list[Any]]) -> list[RawColumn]:
    batches = []
    while batch := list(islice(rows, _BATCH_ROWS)):
        batches.append([RawColumn.of(values, _as_shown) for values in zip(*batch, strict=True)])
    return [joined(list(pieces)) for pieces in zip(*batches, strict=True)]


def _units_at(rows: NDArray[np.intp], rows_by_unit: dict[str, list[int]]) -> pa.ChunkedArray:
    codes = np.full(len(rows), -1)
    for code, found in enumerate(rows_by_unit.values()):
        codes[np.isin(rows, found)] = code
    return text_array(list(rows_by_unit)).take(pa.array(codes, mask=codes < 0))


def _wanted_sheets(workbook: CalamineWorkbook, source: str, options: SourceOptions) -> list[str]:
    """The sheet that the block names or numbers, or else all that are shown."""
    names, wanted = workbook.sheet_names, options.sheet
    if wanted is None:
        return [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    known = numbered | {loose(name): name for name in names} | {name: name for name in names}
    if found := known.get(wanted) or known.get(loose(wanted)):
        return [found]
    raise BlockError(f"in {source}: {unknown('sheet', wanted, names)}", wanted.line)


def _as_shown(value: object) -> object:
    """Durations and errors as text. `#DIV/0!` must not pass for an empty cell."""
    # In the format `h:mm`, a sum of 25 hours is a time on the calendar's first day.
    if isinstance(value, datetime) and value < _FIRST_TRUE_DATE and value.time() != time():
        value = value - _DAY_ZERO
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' if value < timedelta() else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.value if isinstance(value, CellError) else value
