"""Where a table ends, and which of the lines under its header are rows."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.sources.formats.header import HEAD_ROWS
from glass.sources.formats.notices import RowProfile
from glass.sources.formats.rows import GridRows, Row, column_kinds, until_blank
from glass.table.arrays import first_bytes
from glass.table.raw import RawColumn
from glass.table.total_labels import matches

_MOST_SUSPECTS = 5_000
"""If more rows than this look odd, they are taken to be normal for the table."""
_VALUE_START = r"^[^#\s]\S{0,3} ?\d"
"""The start of a value that does not begin with a digit, such as `$5` or `Mar 1`."""
_FEW_ROWS = 12
_LAST_ROWS = 4


class Body(NamedTuple):
    rows: GridRows
    passed_over: list[Row]
    rest: GridRows
    """The rows from the next table's header on."""


def split_body(header: Row, rows: GridRows) -> Body:
    """Sorts all the rows that follow a header into data, notices and later tables."""
    first_rows = rows.between(0, _FEW_ROWS).listed()
    if not first_rows:
        return Body(rows, [], rows)
    profile = RowProfile(header, first_rows)
    is_suspect = _suspects(rows, profile)
    suspects = dict(zip(np.flatnonzero(is_suspect).tolist(), rows.filter(is_suspect).listed(), strict=True))
    end = next((at for at in suspects if _starts_table(at, suspects, rows, profile)), rows.size)

    # The next table's title and this one's footer stand between the two.
    stop = end
    while stop < rows.size and _is_title(stop - 1, suspects, profile) and not suspects[stop].is_set_apart:
        stop -= 1
    last = stop
    while last - 1 in suspects:
        last -= 1
    stop -= len(profile.footer([suspects[at] for at in range(last, stop)]))
    passed_over = {
        at: row
        for at, row in suspects.items()
        if at < end and (at >= stop or _repeats(row, header) or profile.is_notice(row))
    }
    is_kept = np.ones(end, bool)
    is_kept[list(passed_over)] = False
    return Body(rows.between(0, end).filter(is_kept), list(passed_over.values()), rows.between(end))


def _suspects(rows: GridRows, profile: RowProfile) -> NDArray[np.bool_]:
    """The rows worth a look in Python: the odd ones, those after a blank row, and the last."""
    first = rows.columns[0].read()
    is_suspect = _lack_values(rows, profile) if profile.value_places else _are_odd_texts(rows, profile.header)
    if np.count_nonzero(is_suspect) > _MOST_SUSPECTS:
        is_suspect[is_suspect] = matches(first.texts.filter(is_suspect), r"^[#*]|: |\.$")
    if np.count_nonzero(is_suspect) > _MOST_SUSPECTS:
        is_suspect[:] = False
    if np.count_nonzero(rows.is_set_apart) <= _MOST_SUSPECTS:
        is_suspect |= rows.is_set_apart
    is_suspect[1:] |= is_suspect[:-1] & rows.is_set_apart[:-1]
    is_suspect[-HEAD_ROWS if rows.is_set_apart[-HEAD_ROWS:].any() else -_LAST_ROWS :] = True
    return is_suspect


def _lack_values(rows: GridRows, profile: RowProfile) -> NDArray[np.bool_]:
    # One column settles nearly every row, so the others are asked only about the rest.
    places = sorted(profile.value_places, key=lambda place: profile.kinds[place] != "date")
    lacks = ~_starts_as_number(rows.columns[places[0]].read())
    if lacks.any():
        rest = rows.filter(lacks)
        has_value = [matches(rest.columns[place].read().as_texts(), _VALUE_START) for place in places[:4]]
        lacks[lacks] = ~np.logical_or.reduce(has_value) | matches(rest.columns[0].read().texts, "^#|:$")
    return lacks


def _are_odd_texts(rows: GridRows, header: Row) -> NDArray[np.bool_]:
    """In a table of text alone: comments, lines that fill one cell or are split at commas, and the header."""
    first = rows.columns[0].read().texts
    is_odd: NDArray[np.bool_] = first_bytes(first) == ord("#")
    if len(rows.columns) > 1:
        is_odd |= first_bytes(rows.columns[1].read().texts) <= ord(" ")
        is_odd[np.asarray(pc.indices_nonzero(pc.equal(first, header.cells[0] or "")))] = True
    return is_odd


def _starts_as_number(cells: RawColumn) -> NDArray[np.bool_]:
    first = first_bytes(cells.texts)
    # From `+` to `9` are the signs, the decimal marks and the digits.
    starts = (first >= ord("+")) & (first <= ord("9"))
    return starts if cells.typed is None else starts | np.asarray(cells.typed.is_valid(), bool)


def _repeats(row: Row, header: Row) -> bool:
    """Files that were joined end to end have the header at each seam."""
    is_same = [text.strip() for text in row.texts] == [text.strip() for text in header.texts]
    return is_same and len(row.texts) > 1


def _is_title(at: int, suspects: dict[int, Row], profile: RowProfile) -> bool:
    return at > 0 and at in suspects and profile.is_line(suspects[at]) and not profile.fits(suspects[at])


def _starts_table(at: int, suspects: dict[int, Row], rows: GridRows, profile: RowProfile) -> bool:
    """Whether a row is another table's header, and not a row with invalid cells."""
    row, header = suspects[at], profile.header
    if not at or row.has_values or profile.is_line(row) or row.is_remark or profile.is_notice(row):
        return False
    above = suspects[at - 1] if _is_title(at - 1, suspects, profile) else None
    has_title = above is not None and (above.is_set_apart or profile.is_notice(above, is_below=True))
    if _repeats(row, header):
        return has_title and not (above and above.texts[0].lower().startswith("page "))
    shared = sum(cell == header.cells[place] for place, cell in zip(row.places, row.texts, strict=True))
    is_wider = row.reach > header.reach
    is_apart = row.is_set_apart or has_title
    # Years across the top stand where the rows have numbers.
    has_years = is_apart and (shared or (is_wider and row.kind(0) == "text"))
    words = {row.cells[place] for place in profile.value_places if row.kind(place) == "text"}
    has_names = len(words) > (1 if row.reach != header.reach else 2)
    if not (is_apart or shared or is_wider or has_names) or (profile.fits(row) and not has_years):
        return False
    if is_apart and shared and (profile.value_places or row.reach != header.reach or shared > 1):
        return True
    below = until_blank(rows.between(at + 1, at + 1 + _FEW_ROWS).listed())
    if not below or below[0].is_set_apart:
        return is_apart and profile.mismatches(row) > 1
    if row.names_values(below):
        # `b,twelve` may be a row with an invalid cell, so a small table needs more evidence.
        is_unlike = (
            row.reach != header.reach or profile.mismatches(row) != 1 or column_kinds(below) != profile.kinds
        )
        return is_unlike or (at + len(below) > 2 and int(rows.is_set_apart[:at].sum()) * 4 < at + 1)
    is_even = all(each.reach == row.reach for each in below)
    is_legend = above is not None and above.is_remark
    is_foreign = profile.mismatches(row) > 0 and not any(map(profile.fits, below)) and not is_legend
    return is_apart and is_even and (is_wider or is_foreign) and row.kind(0) != "missing"
