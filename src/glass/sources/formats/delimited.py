"""CSV and its kin, split into cells by Arrow."""

import re
from codecs import BOM_UTF8
from statistics import mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from glass.errors import BlockError
from glass.sources.formats.grid import Grid
from glass.sources.formats.separator import find_separator, given_separator, row_widths
from glass.sources.options import Options
from glass.table.raw import Cells, RawTable

_SAMPLE_BYTES = 65_536
_BLOCK_BYTES = 1 << 20
_WIDE = 50
_LINE_END = re.compile(rb"\r\n?|\n")
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def read_delimited(utf8: bytes, source: str, ending: str, options: Options) -> RawTable:
    # Files that were joined end to end have a byte-order mark at each seam.
    utf8 = utf8.replace(BOM_UTF8, b"") if BOM_UTF8[0] in utf8 else utf8
    named = _SEPARATOR_LINE.match(utf8)
    skipped = max(options.skip_rows or 0, 1 if named else 0)
    utf8 = _without_lines(utf8, skipped)
    sample = utf8[:_SAMPLE_BYTES].decode(errors="ignore")
    if options.separator is not None:
        separator = given_separator(options.separator)
    else:
        separator = named[1].decode() if named else find_separator(sample, ending)
    if b'"' in utf8:
        utf8 = _without_padding_at_quotes(utf8, separator, sample)
        _check_quotes(utf8, separator, source, skipped)

    columns = _split(utf8, separator, mode(row_widths(sample, separator) or [1]), source, options)
    grid = Grid([Cells(texts) for texts in columns], source, first_row=skipped + 1)
    overflow = "put quotes around a cell that holds the separator, or give `separator` or `skipRows`"
    table = grid.table(guess_header=options.skip_rows is None, overflow_advice=overflow)
    return table._replace(decimal="" if separator == ";" else ".")


def _without_lines(utf8: bytes, count: int) -> bytes:
    if not count:
        return utf8
    ends = (match.end() for number, match in enumerate(_LINE_END.finditer(utf8), 1) if number == count)
    return utf8[next(ends, len(utf8)) :]


def _without_padding_at_quotes(utf8: bytes, separator: str, sample: str) -> bytes:
    """In `a, "b, c"` Arrow would take the quotes for part of the text, and split at the comma."""
    mark = re.escape(separator)
    if separator == " " or not re.search(f'{mark} +"[^"]', sample):
        return utf8
    quoted_cell = rf'(?<![^{mark}\r\n]) *+("(?:[^"]++|"")*+") *+(?![^{mark}\r\n])'
    return re.sub(quoted_cell.encode(), rb"\1", utf8)


def _check_quotes(utf8: bytes, separator: str, source: str, skipped: int) -> None:
    """A quote that is never closed, or only by chance, would swallow the rows after it."""
    ends = rf"\x{ord(separator):02x}\r\n"
    cell = rf'"(?:[^"]|"")*" *|"(?:[^"\r\n]|"")*"[^"{ends}][^{ends}]*|[^"{ends}][^{ends}]*|'
    text = pa.LargeBinaryArray.from_buffers(
        pa.large_binary(), 1, [None, pa.py_buffer(np.array([0, len(utf8)], np.int64)), pa.py_buffer(utf8)]
    )
    whole_cells = f"^(?:(?:{cell})[{ends}])*"
    if not pc.match_substring_regex(text, f"{whole_cells}(?:{cell})$")[0].as_py():
        rest = pc.replace_substring_regex(text, whole_cells, "", max_replacements=1)[0].as_buffer().size
        line = skipped + 1 + len(_LINE_END.findall(utf8, 0, len(utf8) - rest))
        advice = 'close it, and write a quote within a cell as ""'
        raise BlockError(f"line {line} of {source} opens a quote that is not closed; {advice}")


def _split(utf8: bytes, separator: str, width: int, source: str, options: Options) -> list[pa.ChunkedArray]:
    """A row for each row of the file, blank or not, as wide as the widest. `width` is the usual one."""
    if width > _WIDE:
        # A blank line, too, becomes a whole row.
        options.allow_gaps(utf8.count(b"\n") * width - len(utf8), source)
    table, odd = _rows_of_width(utf8, separator, width)
    if odd:
        widest = max(width, *(row.actual_columns for row in odd))
        length = len(table) + len(odd)
        gaps = length * widest - len(table) * width - sum(row.actual_columns for row in odd)
        options.allow_gaps(gaps, source)
        padded = "".join(f"{row.text}{separator * (widest - row.actual_columns)}\n" for row in odd)
        mended, _ = _rows_of_width(padded.encode(), separator, widest)
        table = pa.concat_tables([mended, table], promote_options="default")
        is_odd = np.zeros(length, bool)
        is_odd[[row.number - 1 for row in odd]] = True
        if not is_odd[: len(odd)].all():
            table = table.take(np.where(is_odd, np.cumsum(is_odd), len(odd) + np.cumsum(~is_odd)) - 1)
    columns: list[pa.ChunkedArray] = table.columns
    return columns


def _rows_of_width(
    utf8: bytes, separator: str, width: int, block_bytes: int = _BLOCK_BYTES
) -> tuple[pa.Table, list[csv.InvalidRow]]:
    """The rows that have this many cells, and the others."""
    odd: list[csv.InvalidRow] = []

    def set_aside(row: csv.InvalidRow) -> str:
        odd.append(row)
        return "skip"

    types = {str(place): pa.string() for place in range(width)}
    # On several threads Arrow cannot tell which row it set aside.
    reading = csv.ReadOptions(column_names=list(types), use_threads=False, block_size=block_bytes)
    parsing = csv.ParseOptions(
        delimiter=separator,
        newlines_in_values=b'"' in utf8,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    keeping = csv.ConvertOptions(
        check_utf8=False, column_types=types, null_values=[""], strings_can_be_null=True
    )
    try:
        return csv.read_csv(pa.py_buffer(utf8 or b"\n"), reading, parsing, keeping), odd
    except pa.ArrowInvalid:
        if block_bytes >= len(utf8):
            raise
        # Some row is longer than a block.
        return _rows_of_width(utf8, separator, width, block_bytes * 4)
