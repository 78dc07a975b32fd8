"""Which row is the header, and what its columns are called.

Taking a later row for the header drops the rows above it, so that needs good evidence. Without it the first
row is the header, and any wider row is an error that mentions `skipRows`.
"""

import re
from collections.abc import Sequence

from glass.table import Kind
from glass.table.cells import is_missing
from glass.table.cells.dates import date_meanings
from glass.table.cells.numbers import looks_like_number

HEAD_ROWS = 40
"""How many filled rows are looked at."""

_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"\s*(19|20)\d\d\s*")


class Row:
    def __init__(self, number: int, cells: Sequence[str | None]) -> None:
        self.number = number
        self.cells = cells
        places = [place for place, cell in enumerate(cells) if cell and not cell.isspace()]
        self.texts = [cells[place] or "" for place in places]
        self.reach = places[-1] + 1 if places else 0
        """How many cells there are up to the last filled one."""
        # A header may lack the name of an index column, and a title may stand in any column.
        self.width = self.reach if self.reach - len(places) <= 1 else len(places)

    @property
    def is_prose(self) -> bool:
        """Whether a space follows each separator."""
        return len(self.texts) > 1 and all(text.startswith(" ") for text in self.texts[1:])

    @property
    def is_remark(self) -> bool:
        return self.texts[0].startswith(("# ", "//")) or self.texts[0].rstrip().endswith(":")

    @property
    def has_outer_spaces(self) -> bool:
        return any(text != text.strip() for text in self.texts)

    @property
    def has_values(self) -> bool:
        """Whether any cell is a date or a number, other than a year."""
        return any(_kind(text) != "text" and not _YEAR.fullmatch(text) for text in self.texts)


def find_header(rows: list[Row]) -> int:
    found, widest = 0, rows[0].width
    only_titles = True
    for at in range(1, len(rows)):
        above, row = rows[at - 1], rows[at]
        only_titles = only_titles and _could_be_title(above, row)
        may_follow_titles = only_titles and (at == found + 1 or above.is_remark or _is_set_apart(above, row))
        is_wider = row.width > widest and _starts_wider_table(rows, at, widest)
        is_as_wide = may_follow_titles and not row.has_values and _names_values(row, rows[at + 1 :])
        # What stands above may be a small table itself. Two rows of it are evidence against a wider one.
        between = rows[found + 1 : at]
        if (is_wider or is_as_wide) and (
            rows[found].is_remark or len(between) < 1 + is_wider or not _names_values(rows[found], between)
        ):
            found, widest, only_titles = at, 0, True
        widest = max(widest, row.width)
    return found


def is_data(row: Row, below: list[Row]) -> bool:
    """Whether the table has no header: its first row has a date, over a column of dates."""
    return _stands_over(row, "date", below, "date") and not _names_values(row, below)


def _could_be_title(row: Row, following: Row) -> bool:
    """Such as `Exported;2026-03-01` or `Sales, by shop`, which may be as wide as the table."""
    if row.width == 1:
        return following.width > 1 or _is_set_apart(row, following)
    return row.is_remark or (row.is_prose and not following.is_prose) or (row.width == 2 and row.has_values)


def _starts_wider_table(rows: list[Row], at: int, widest_above: int) -> bool:
    row, below = rows[at], rows[at + 1 :]
    is_set_apart = _is_set_apart(rows[at - 1], row)
    if 2 * sum(each.reach > widest_above for each in below) <= len(below) and (below or not is_set_apart):
        return False
    if row.has_values:
        return widest_above == 1 and (is_set_apart or row.width > 2) and _kind(row.texts[0]) == "text"
    return is_set_apart or (widest_above == 1 and not row.is_prose) or _names_values(row, below)


def _is_set_apart(row: Row, following: Row) -> bool:
    return following.number > row.number + 1


def _names_values(row: Row, below: list[Row]) -> bool:
    """Whether some word of the row stands over nothing but numbers, or nothing but dates."""
    return _stands_over(row, "text", below, "number") or _stands_over(row, "text", below, "date")


def _stands_over(row: Row, kind: Kind, below: list[Row], kind_below: Kind) -> bool:
    for place, cell in enumerate(row.cells):
        if cell and not is_missing(cell) and _kind(cell) == kind:
            column = [text for each in below if (text := each.cells[place]) and not is_missing(text)]
            if column and all(_kind(text) == kind_below for text in column):
                return True
    return False


def _kind(text: str) -> Kind:
    if not _DIGIT.search(text):
        return "text"
    return "number" if looks_like_number(text) else "date" if date_meanings(text) else "text"


def column_names(titles: Sequence[str | None]) -> list[str]:
    """No two names alike: `column_3` for a blank one, and `price_2` for a second `price`."""
    wanted = [" ".join((title or "").split()) or f"column_{place}" for place, title in enumerate(titles, 1)]
    repeats: dict[str, int] = {}
    taken, names = set(wanted), []
    for title in wanted:
        name = title
        while title in repeats and name in taken:
            repeats[title] += 1
            name = f"{title}_{repeats[title]}"
        repeats.setdefault(title, 1)
        taken.add(name)
        names.append(name)
    return names
