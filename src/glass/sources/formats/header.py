"""Which row is the header, and what its columns are called.

Taking a later row for the header drops the rows above it, so that needs good evidence. Without it the first
row is the header, and any wider row is an error that mentions `skipRows`.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from glass.sources.formats.rows import Row, column_kinds, is_year, until_blank, without_lone_cells
from glass.table.cell_kind import is_value, kind_of
from glass.table.cells.affixes import is_measure_symbol
from glass.table.units import is_currency

HEAD_ROWS = 40
"""How many filled rows are looked at."""


def find_header(rows: list[Row], keeps_summary: bool) -> int:
    """Where the table starts, with a header or without.

    Bank exports put a summary, a header with one row, above the wider table. It is passed over unless
    `keeps_summary` is set.
    """
    found, widest = 0, rows[0].width
    only_titles = True
    for at in range(1, len(rows)):
        above, row = rows[at - 1], rows[at]
        only_titles = only_titles and _could_be_title(above, row)
        may_follow_titles = only_titles and (at == found + 1 or above.is_remark or row.is_set_apart)
        is_wider = row.width > widest and _starts_wider_table(rows, at, widest)
        if is_wider or (may_follow_titles and not row.has_values and row.names_values(rows[at + 1 :])):
            shares_names = len(set(rows[found].texts) & set(row.texts)) > 1
            least_rows = 2 if is_wider and not (keeps_summary or shares_names) else 1
            if not _is_table(rows[found], rows[found + 1 : at], least_rows):
                found, widest, only_titles = at, 0, True
        widest = max(widest, row.width)
    return found


def _is_table(header: Row, below: list[Row], least_rows: int) -> bool:
    """Whether the lines above a likely header are a small table themselves."""
    rows = [row for row in below if 2 * row.width > header.width]
    return not header.is_remark and len(rows) >= least_rows and header.names_values(rows)


def is_data(row: Row, below: list[Row]) -> bool:
    """Whether the table has no header: its first row is typed like the rest."""
    values = [place for place in row.places if is_value(row.kind(place))]
    if not values or not below:
        return row.has_values
    if not row.has_values and _continues_header(below[0], below[1:]):
        return False
    kinds = column_kinds(below)
    if any(row.kind(place) == "text" and is_value(kinds[place]) for place in row.places):
        return False
    alike = [place for place in values if row.kind(place) == kinds[place]]
    if any(kinds[place] == "date" for place in alike):
        return True
    unlike = [place for place in values if kinds[place] not in (row.kind(place), "missing")]
    if len(unlike) >= len(alike) or (row.places[0] > 0 and all(each.places[0] == 0 for each in below)):
        return False
    if all(is_year(row.cells[place]) for place in values):
        cells = (each.cells[place] for each in without_lone_cells(below) for place in values)
        return all(is_year(cell) or kind_of(cell) == "missing" for cell in cells)
    return not _counts_up(row, values) or _counts_up(below[0], values)


def _counts_up(row: Row, places: list[int]) -> bool:
    """Whether the cells count up, like the months 1 to 12 or the 0, 1, 2 that pandas gives as names."""
    texts = [(row.cells[place] or "").strip() for place in places]
    if not all(text.isdecimal() and len(text) < 5 for text in texts):
        return False
    steps = {after - before for before, after in pairwise(map(int, texts))}
    return steps == {1} and len(texts) >= {"0": 3, "1": 4}.get(texts[0], 5)


def read_header(head: list[Row], span: range) -> tuple[Row, list[Row], int]:
    """The header as one row, the lines around it that are passed over, and where the rows start."""
    first, passed_over, stop = head[span.start], head[: span.start], span.stop
    if index_row := _index_names(head, span.start):
        names = head[index_row].texts
        titles = _joined([_spread(row.cells, first.length) for row in head[span.start : index_row]])
        return (
            Row(first.number, [*names, *titles[len(names) :]], length=first.length),
            passed_over,
            index_row + 1,
        )
    lowest = head[stop - 1]
    # Titles over groups of columns join the names only where those need them.
    if len(set(lowest.texts)) == lowest.reach >= first.reach and not any(map(is_year, lowest.texts)):
        first, passed_over, span = lowest, head[: stop - 1], span[-1:]
    levels = [list(row.cells) for row in head[span.start : stop]]
    if first.places[0] == 0 and first.texts[0].startswith("# ") and not first.texts[0].startswith("# of "):
        levels[0][0] = first.texts[0][2:]
    if passed_over and len(span) == 1 and _groups_columns(passed_over[-1], first):
        levels.insert(0, _spread(passed_over.pop().cells, first.reach))
    while stop < min(len(head), span.stop + 3) and _continues_header(head[stop], head[stop + 1 :]):
        titles = _joined(levels)[1 : head[stop].reach]
        if len(set(titles) - {""}) < len(titles):
            levels[-1:] = [_spread(levels[-1], head[stop].reach), list(head[stop].cells)]
        else:
            passed_over.append(head[stop])
        stop += 1
    # Under several rows of names, pandas writes the name of the first column on a row of its own.
    if span.stop < stop < len(head) - 1 and head[stop].places == [0] and head[stop].kind(0) == "text":
        for level in levels:
            level[0] = head[stop].cells[0]
        stop += 1
    cells = levels[0] if len(levels) == 1 else _joined(levels)
    return Row(first.number, cells, length=first.length), passed_over, stop


def _index_names(head: list[Row], start: int) -> int | None:
    """Under two rows of names with a blank corner, pandas writes its index's names on a row of their own."""
    if len(head) < start + 4:
        return None
    top, second, names, data = head[start : start + 4]
    corner = list(range(top.places[0]))
    has_names = names.places == corner and not names.has_values and second.reach > len(corner)
    needs_second = len(set(top.texts)) < max(len(top.texts), 2) and not second.has_values
    return start + 2 if has_names and needs_second and data.has_values else None


def _groups_columns(above: Row, header: Row) -> bool:
    """Whether the row above tells apart the columns of a header that repeats its names."""
    is_title = header.is_set_apart or above.is_remark or above.is_prose or len(above.texts) < 2
    return not is_title and len(set(header.texts)) < len(header.texts) and above.reach > 2


def _spread(titles: Sequence[str | None], reach: int) -> list[str | None]:
    """Repeats each title to its right. CSV from merged cells has it over the first of its columns alone."""
    spread: Iterable[str | None] = accumulate(titles[1:reach], lambda left, title: title or left)
    return [titles[0], *spread, *titles[max(reach, 1) :]]


def _continues_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row under a header holds units or more names, and no data."""
    if not below or row.has_values or (len(row.texts) == 1 and row.places == [0]):
        return False
    if all(text.strip() == "-" for text in row.texts):
        return True
    below = until_blank(below)
    kinds = column_kinds(below)
    over_values = [row.kind(place) for place in row.places if is_value(kinds[place])]
    if "text" not in over_values or any(map(is_value, over_values)):
        return False
    # A row with a name of its own may be data with invalid cells: `Ann,absent,absent`.
    has_no_name = row.kind(0) == "missing" and all(each.places[0] == 0 for each in below[:3])
    are_units = all(text.strip().startswith(("(", "[")) for text in row.texts[1:]) and len(row.texts) > 1
    return (
        (has_no_name and (sum(map(is_value, kinds[1:])) > 1 or all(map(_is_unit_symbol, row.texts))))
        or are_units
        or (kinds[0] == "date" and len(over_values) > 1)
    )


def _is_unit_symbol(text: str) -> bool:
    """Only a symbol or a code, such as `$`, `EUR`, `kr` or `(kg)`. A word such as `absent` may be data."""
    unit = text.strip(" ()[]")
    return unit == "%" or is_currency(unit) or is_measure_symbol(unit)


def _joined(rows: Sequence[Sequence[str | None]]) -> list[str]:
    """One title for each column of a header of several rows: `2026 Q1`."""
    columns = zip(*rows, strict=True)
    return [" ".join(dict.fromkeys(cell.strip() for cell in cells if cell)) for cells in columns]


def _could_be_title(row: Row, following: Row) -> bool:
    """Whether a row is like `Exported;2026-03-01` or `Sales, by shop`, which may be as wide as the table."""
    if row.width == 1:
        return following.width > 1 or following.is_set_apart
    if row.texts[1:] in (["(All)"], ["(Multiple Items)"]):  # A pivot table's filter.
        return True
    return row.is_remark or (row.is_prose and not following.is_prose) or (row.width == 2 and row.has_values)


def _starts_wider_table(rows: list[Row], at: int, widest_above: int) -> bool:
    row, block = rows[at], until_blank(rows[at + 1 :])
    below = [each for each in (block if len(block) > 1 else rows[at + 1 :]) if each.width > 1]
    is_last = at + 1 == len(rows)
    if 2 * sum(each.reach > widest_above for each in below) <= len(below) and not (
        is_last and row.is_set_apart
    ):
        return False
    if _has_periods_across(row, below):
        return True
    if row.has_values:
        may_start = row.is_set_apart or (row.width > 2 and kind_of(row.texts[0]) != "number")
        return may_start and (widest_above == 1 or (row.is_set_apart and row.width > widest_above + 1))
    return (
        row.is_set_apart
        or (widest_above == 1 and not row.is_prose)
        or row.names_values(below)
        or (row.width > widest_above + 1 and row.names_values(below[:1]))
    )


def _has_periods_across(row: Row, below: list[Row]) -> bool:
    """Whether years or dates stand over several columns of amounts."""
    if not below:
        return False
    kinds = column_kinds(below)
    periods = [place for place in row.places if is_year(row.cells[place]) or row.kind(place) == "date"]
    return sum(kinds[place] == "number" and not is_year(below[0].cells[place]) for place in periods) > 1


def column_names(titles: Sequence[str | None]) -> list[str]:
    """Unique names: `column_3` for a blank one, and `price_2` for a second `price`."""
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
