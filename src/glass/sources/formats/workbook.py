"""One sheet of an xlsx or xls workbook."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from io import BytesIO
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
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
from glass.sources.formats.sheet_facts import UNREADABLE, SheetFacts, sheet_facts
from glass.sources.options import SourceOptions
from glass.table.raw import RawColumn, RawTable
from glass.table.table import loose


def read_workbook(content: bytes, source: str, options: SourceOptions) -> RawTable:
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        for name in _wanted_sheets(workbook, source, options):
            facts = sheet_facts(content, name, source, options.limits)
            sheet, ranges = _sheet(workbook, name, facts.may_have_merges)
            if sheet.start or facts.uncalculated:
                break
        else:
            return Grid.of([], source).plain_table()
        rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
    except (CalamineError, *UNREADABLE) as error:
        if "limit exceeded" in str(error):
            raise BlockError(
                f"a sheet of {source} spans too many cells; clear those far from the table"
            ) from None
        raise BlockError(
            f"{source} cannot be read as a workbook; save it as xlsx, with no password"
        ) from None
    if options.hidden:
        facts = SheetFacts(uncalculated=facts.uncalculated)
    where = f"{source}, sheet {quoted(name)}" if len(workbook.sheet_names) > 1 else source
    _refuse_uncalculated(facts, where, options)
    if not sheet.start:
        return Grid.of([], source).plain_table()
    return _table(rows, sheet.start, ranges, facts, where, options)


def _sheet(
    workbook: CalamineWorkbook, name: str, may_have_merges: bool
) -> tuple[CalamineSheet, list[tuple[Corner, Corner]]]:
    """The sheet, and its merged ranges, for which calamine parses it a second time."""
    if may_have_merges:
        with suppress(MergedCellsNotSupported):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            return sheet, sheet.merged_cell_ranges
    return workbook.get_sheet_by_name(name, load_merged_cells=False), []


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
    rows: list[list[Any]],
    start: Corner,
    ranges: list[tuple[Corner, Corner]],
    facts: SheetFacts,
    source: str,
    options: SourceOptions,
) -> RawTable:
    top, left = start
    ids = fill_merged(rows, ranges, start) if ranges else None
    wanted = range(max((options.skip_rows or 0) - top, 0), len(rows))
    shown = [at for at in wanted if top + at not in facts.hidden_rows]
    hidden_rows = [top + at + 1 for at in wanted if top + at in facts.hidden_rows and _has_cells(rows[at])]
    columns, hidden_columns = [], []
    shown_rows = [rows[at] for at in shown]
    for place in range(len(rows[0]) if shown else 0):
        values = list(map(itemgetter(place), shown_rows))
        if left + place in facts.hidden_columns:
            hidden_columns += [xl_col_to_name(left + place)] if _has_cells(values) else []
        elif ids is not None and (merged := ids[shown, place]).max() >= 0:
            columns.append(
                _cells(values)._replace(merged=pa.chunked_array([pa.array(merged, mask=merged < 0)]))
            )
        else:
            columns.append(_cells(values))
    grid = Grid(columns, source, np.array(shown, np.int32) + top + 1, separator=" | ")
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


def _has_cells(values: Sequence[object]) -> bool:
    return values.count(None) < len(values)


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


def _cells(values: list[Any]) -> RawColumn:
    if {CellError, timedelta}.isdisjoint(map(type, values)):
        return RawColumn.of(values)
    return RawColumn.of([_as_shown(value) for value in values])


def _as_shown(value: object) -> object:
    """`#DIV/0!` must not pass for an empty cell."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' if value < timedelta() else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.value if isinstance(value, CellError) else value
