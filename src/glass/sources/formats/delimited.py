"""CSV and its kin, split into cells by Arrow."""

import re
from codecs import BOM_UTF8
from statistics import mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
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
_COMMENT_LINES = re.compile(rb"(?:[\r\n]*+#[^\r\n]*+)++[\r\n]*+")
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def read_delimited(utf8: bytes, source: str, ending: str, options: Options) -> RawTable:
    # Files that were joined end to end have a byte-order mark at each seam.
    utf8 = utf8.replace(BOM_UTF8, b"") if BOM_UTF8[0] in utf8 else utf8
    named = _SEPARATOR_LINE.match(utf8)
    skipped = max(options.skip_rows or 0, 1 if named else 0)
    above, utf8 = _split_lines(utf8, skipped)
    comments = _COMMENT_LINES.match(utf8)
    start = comments.end() if comments and comments.end() < len(utf8) else 0
    sample = utf8[start : start + _SAMPLE_BYTES].decode(errors="ignore")
    if options.separator is not None:
        separator = given_separator(options.separator)
    else:
        separator = named[1].decode() if named else find_separator(sample, ending)
    width = mode(row_widths(sample, separator) or [1])
    if start and options.skip_rows is None:
        above_header, utf8 = _split_lines(utf8, _comment_count(utf8[:start], separator, width))
        above += above_header
        skipped += len(above_header)
    if b'"' in utf8:
        utf8 = _without_padding_at_quotes(utf8, separator, sample)
        _check_quotes(utf8, separator, source, skipped)

    columns, lengths = _split(utf8, separator, width, source, options)
    numbers = np.arange(skipped + 1, skipped + 1 + len(columns[0]), dtype=np.int32)
    grid = Grid([Cells(texts) for texts in columns], source, numbers, lengths, separator)
    overflow = "put quotes around a cell that holds the separator, or give `separator` or `skipRows`"
    table = grid.table(options, overflow)
    passed_over = tuple((grid.place(number), line) for number, line in enumerate(above, 1) if line.strip())
    origin = table.origin._replace(passed_over=passed_over + table.origin.passed_over)
    return table._replace(origin=origin, decimal="" if separator == ";" else ".")


def _comment_count(comments: bytes, separator: str, width: int) -> int:
    """How many of the first lines, which start with `#` or are blank, cannot be the header or a row."""
    lines = [line.decode(errors="replace") for line in comments.splitlines()]
    for count in range(len(lines), 0, -1):
        line = lines[count - 1]
        is_row_like = row_widths(line[:_SAMPLE_BYTES], separator) == [width]
        if not is_row_like or (line.startswith(("# ", "##")) and (count < len(lines) or width == 1)):
            return count
    return 0


def _split_lines(utf8: bytes, count: int) -> tuple[list[str], bytes]:
    """The first lines, and all that follows them."""
    if not count:
        return [], utf8
    ends = (match.end() for number, match in enumerate(_LINE_END.finditer(utf8), 1) if number == count)
    end = next(ends, len(utf8))
    return [line.decode(errors="replace") for line in utf8[:end].splitlines()], utf8[end:]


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


def _split(
    utf8: bytes, separator: str, width: int, source: str, options: Options
) -> tuple[list[pa.ChunkedArray], NDArray[np.int32] | None]:
    """Columns with a cell for each row, blank or not, and the rows' widths unless all are `width`."""
    if width > _WIDE:
        # A blank line, too, becomes a whole row.
        options.allow_gaps(utf8.count(b"\n") * width - len(utf8), source)
    table, odd = _rows_of_width(utf8, separator, width)
    lengths = None
    if odd:
        widest = max(width, *(row.actual_columns for row in odd))
        length = len(table) + len(odd)
        gaps = length * widest - len(table) * width - sum(row.actual_columns for row in odd)
        options.allow_gaps(gaps, source)
        padded = "".join(f"{row.text}{separator * (widest - row.actual_columns)}\n" for row in odd)
        mended, _ = _rows_of_width(padded.encode(), separator, widest)
        table = pa.concat_tables([mended, table], promote_options="default")
        lengths = np.full(length, width, np.int32)
        lengths[[row.number - 1 for row in odd]] = [row.actual_columns for row in odd]
        is_odd = lengths != width
        if not is_odd[: len(odd)].all():
            table = table.take(np.where(is_odd, np.cumsum(is_odd), len(odd) + np.cumsum(~is_odd)) - 1)
    return table.columns, lengths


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
