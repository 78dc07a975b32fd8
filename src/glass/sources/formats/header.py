"""Which row is the header, and what its columns are called.

Taking a later row for the header drops the rows above it, so that needs good evidence. Without it the first
row is the header, and any wider row is an error that mentions `skipRows`.
"""

import re
from collections.abc import Sequence

from glass.table.cells import is_missing
from glass.table.cells.dates import date_meanings
from glass.table.cells.numbers import looks_like_number

HEAD_ROWS = 40
"""How many filled rows are looked at."""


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
    def is_padded(self) -> bool:
        """Whether a space follows each separator."""
        return len(self.texts) > 1 and all(text.startswith(" ") for text in self.texts[1:])

    @property
    def has_outer_spaces(self) -> bool:
        return any(text != text.strip() for text in self.texts)

    @property
    def has_values(self) -> bool:
        """Whether any cell is a date or a number, other than a year."""
        return any(_is_value(text) and not re.fullmatch(r"\s*(19|20)\d\d\s*", text) for text in self.texts)

    @property
    def is_remark(self) -> bool:
        return self.texts[0].startswith(("# ", "//")) or self.texts[0].rstrip().endswith(":")


def _is_value(text: str) -> bool:
    return looks_like_number(text) or bool(date_meanings(text))


def find_header(rows: list[Row]) -> int:
    found, widest = 0, rows[0].width
    for at in range(1, len(rows)):
        if rows[at].width > widest and _starts_wider_table(rows, at, widest):
            found = at
        elif at == found + 1 and _follows_remark(rows, at):
            found, widest = at, 0
        widest = max(widest, rows[at].width)
    return found


def _starts_wider_table(rows: list[Row], at: int, widest_above: int) -> bool:
    row, below = rows[at], rows[at + 1 :]
    if 2 * sum(each.reach > widest_above for each in below) <= len(below) and (below or at > 1):
        return False
    is_set_apart = row.number > rows[at - 1].number + 1
    if row.has_values:
        return is_set_apart and widest_above == 1 and not _is_value(row.texts[0])
    return widest_above == 1 or is_set_apart or _names_values(row, below)


def _follows_remark(rows: list[Row], at: int) -> bool:
    """For a title that is no narrower than the table: `Exported;2026-03-01`, or `Sales, by shop`."""
    above, row = rows[at - 1], rows[at]
    is_set_apart = row.number > above.number + 1
    is_prose = above.is_padded and not row.is_padded
    is_title = above.is_remark or is_prose or above.has_values or (is_set_apart and above.width == 1)
    return is_title and not row.has_values and _names_values(row, rows[at + 1 :])


def _names_values(row: Row, below: list[Row]) -> bool:
    """Whether some word of the row stands over nothing but numbers or dates."""
    for place, name in enumerate(row.cells):
        column = [text for each in below if (text := each.cells[place])]
        if name and not _is_value(name) and not is_missing(name) and column and all(map(_is_value, column)):
            return True
    return False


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
