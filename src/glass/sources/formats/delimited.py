"""CSV and its kin: the lines above the rows, and the separator."""

import re
from codecs import BOM_UTF8
from itertools import chain
from statistics import mode

import numpy as np

from glass.sources.formats.content import Content
from glass.sources.formats.grid import Grid
from glass.sources.formats.separator import find_separator, given_separator, row_widths
from glass.sources.formats.splitting import LINE_END, Splitter
from glass.sources.options import SourceOptions
from glass.table.raw import RawTable

_SAMPLE_BYTES = 65_536
_COMMENT_LINES = re.compile(rb"(?:[\r\n]*+#[^\r\n]*+)++[\r\n]*+")
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def read_delimited(content: Content, source: str, ending: str, options: SourceOptions) -> RawTable:
    # Files that were joined end to end have a byte-order mark at each seam.
    pieces = (piece.replace(BOM_UTF8, b"") if BOM_UTF8[0] in piece else piece for piece in content.pieces())
    utf8 = next(pieces)
    named = _SEPARATOR_LINE.match(utf8)
    skipped = max(options.skip_rows or 0, 1 if named else 0)
    rows = _split_lines(utf8, skipped)[1]
    if len(rows) - _comments_end(rows) < _SAMPLE_BYTES:
        # The first piece does not show enough of the rows.
        utf8 += b"".join(pieces)
    above, utf8 = _split_lines(utf8, skipped)
    start = _comments_end(utf8)
    if start == len(utf8):
        start = 0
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
    if _has_padding_at_quotes(sample, separator):
        utf8 = _without_padding_at_quotes(utf8 + b"".join(pieces), separator)

    columns, lengths = Splitter(content, separator, source, options).split(chain([utf8], pieces), width)
    numbers = np.arange(skipped + 1, skipped + 1 + len(columns[0].read().texts), dtype=np.int32)
    grid = Grid(columns, source, numbers, lengths, separator)
    overflow = "quote a cell that holds the separator, name every column, or give `separator` or `skipRows`"
    table = grid.table(options, overflow)
    passed_over = tuple((grid.place(number), line) for number, line in enumerate(above, 1) if line.strip())
    origin = table.origin._replace(passed_over=passed_over + table.origin.passed_over)
    return table._replace(origin=origin, decimal="" if separator == ";" else ".")


def _comments_end(utf8: bytes) -> int:
    comments = _COMMENT_LINES.match(utf8)
    return comments.end() if comments else 0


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
    ends = (match.end() for number, match in enumerate(LINE_END.finditer(utf8), 1) if number == count)
    end = next(ends, len(utf8))
    return [line.decode(errors="replace") for line in utf8[:end].splitlines()], utf8[end:]


def _has_padding_at_quotes(sample: str, separator: str) -> bool:
    """In `a, "b, c"` Arrow would take the quotes for part of the text, and split at the comma."""
    return separator != " " and '"' in sample and bool(re.search(f'{re.escape(separator)} +"[^"]', sample))


def _without_padding_at_quotes(utf8: bytes, separator: str) -> bytes:
    mark = re.escape(separator)
    quoted_cell = rf'(?<![^{mark}\r\n]) *+("(?:[^"]++|"")*+") *+(?![^{mark}\r\n])'
    return re.sub(quoted_cell.encode(), rb"\1", utf8)
