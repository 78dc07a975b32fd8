"""A workbook of one sheet, with real numbers and dates. Text is never a formula."""

import re
from collections.abc import Callable
from datetime import datetime
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any, cast

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from glass.errors import BlockError, quoted
from glass.table import Column

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _LONGEST_NAME = 1_048_575, 16_384, 32_767, 31
_ROWS_AT_ONCE = 10_000
_DAY_ZERO = np.datetime64("1899-12-30")
# Spreadsheets disagree about earlier days.
_FIRST_DAY = np.datetime64("1900-03-01")
_CREATED = datetime(2000, 1, 1)


def write(columns: dict[str, Column], sheet: str | None) -> bytes:
    name = "Sheet1" if sheet is None else sheet
    _check_name(name)
    length = max((len(column.cells) for column in columns.values()), default=0)
    _check_size(columns, length)
    written = BytesIO()
    # In constant memory, rows wait in a temporary file until the workbook is closed.
    with TemporaryDirectory() as folder:
        workbook = Workbook(written, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        workbook.set_properties({"created": _CREATED})
        _fill(workbook, workbook.add_worksheet(name), columns, length)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
    return written.getvalue()


def _check_name(name: str) -> None:
    if not name.strip() or len(name) > _LONGEST_NAME or re.search(r"[][:*?/\\\x00-\x1f]|^'|'$", name):
        rule = f"1 to {_LONGEST_NAME} characters, without [ ] : * ? / \\ or an apostrophe at either end"
        raise BlockError(f"a sheet cannot be named {quoted(name)}; use {rule}")


def _check_size(columns: dict[str, Column], length: int) -> None:
    sizes = [(length, _MOST_ROWS, "rows"), (len(columns), _MOST_COLUMNS, "columns")]
    for name, column in columns.items():
        longest = column.values.str.len().max() if column.kind == "text" else 0
        sizes.append((max(len(name), longest), _LONGEST_TEXT, f"characters in a cell of {quoted(name)}"))
    for size, most, what in sizes:
        if size > most:
            problem = f"there are {size:,.0f} {what}, and a sheet holds only {most:,}"
            raise BlockError(f"{problem}; export CSV or Parquet instead")


def _fill(workbook: Workbook, sheet: Worksheet, columns: dict[str, Column], length: int) -> None:
    writers: dict[type, Callable[..., object]] = {
        str: sheet.write_string,
        float: sheet.write_number,
        bool: sheet.write_boolean,
    }
    bold = workbook.add_format({"bold": True})
    styles = []
    for place, (name, column) in enumerate(columns.items()):
        shown_as = _number_format(column)
        styles.append(workbook.add_format({"num_format": shown_as}) if shown_as else None)
        widest = max(map(len, [name, *Column(column.cells[:100]).texts().dropna()]))
        sheet.set_column(place, place, min(max(widest, 8), 50) + 2)
        sheet.write_string(0, place, name, bold)
    sheet.freeze_panes(1, 0)
    for start in range(0, length, _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, length))
        some = [_labelled_cells(column.take(rows)) for column in columns.values()]
        for row, cells in enumerate(zip(*some, strict=True), start + 1):
            for place, cell in enumerate(cells):
                if cell is not None:
                    writers[type(cell)](row, place, cell, styles[place])


def _number_format(column: Column) -> str:
    if column.kind == "date":
        return "yyyy-mm-dd hh:mm:ss" if column.has_times() else "yyyy-mm-dd"
    return "0.0%" if column.unit == "%" else ""


def _labelled_cells(column: Column) -> list[Any]:
    cells = _cells(column)
    for row, label in column.labels().values.dropna().items() if column.has_labels() else ():
        cells[cast(int, row)] = label
    return cells


def _cells(column: Column) -> list[Any]:
    if column.kind != "date":
        cells: list[Any] = column.to_arrow().to_pylist()
        return cells
    dates = column.cells.to_numpy()
    cells = Column.of((dates - _DAY_ZERO) / np.timedelta64(1, "D"), "number").to_arrow().to_pylist()
    early = np.flatnonzero(dates < _FIRST_DAY)
    for row, text in zip(early, column.take(early).texts(), strict=True):
        cells[row] = text
    return cells
