"""One sheet of an xlsx or xls workbook."""

from datetime import timedelta
from io import BytesIO
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from glass.errors import BlockError, quoted, unknown
from glass.sources.formats.grid import Grid
from glass.sources.options import Options
from glass.table.raw import Cells, RawTable
from glass.table.table import loose


def read_workbook(content: bytes, source: str, options: Options) -> RawTable:
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        for name in _wanted_sheets(workbook, source, options):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start:
                break
        else:
            return Grid([], source).table(guess_header=False)
        skipped = max((options.skip_rows or 0) - sheet.start[0], 0)
        rows = sheet.to_python(preserve_errors=True, empty_as_none=True)[skipped:]
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise BlockError(
                f"a sheet of {source} spans too many cells; clear those far from the table"
            ) from None
        raise BlockError(
            f"{source} cannot be read as a workbook; save it as xlsx, with no password"
        ) from None
    columns = [_cells(values) for values in zip(*rows, strict=True)]
    where = f"{source}, sheet {quoted(name)}" if len(workbook.sheet_names) > 1 else source
    return Grid(columns, where, sheet.start[0] + skipped + 1).table(guess_header=options.skip_rows is None)


def _wanted_sheets(workbook: CalamineWorkbook, source: str, options: Options) -> list[str]:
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


def _cells(values: tuple[Any, ...]) -> Cells:
    if {CellError, timedelta}.isdisjoint(map(type, values)):
        return Cells.of(values)
    return Cells.of([_as_shown(value) for value in values])


def _as_shown(value: object) -> object:
    """`#DIV/0!` must not pass for an empty cell."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' if value < timedelta() else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.value if isinstance(value, CellError) else value
