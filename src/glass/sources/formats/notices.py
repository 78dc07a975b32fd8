"""Comments, notices and disclaimers among or below the rows.

A row that has a date or a number where the others have one is data. Any other line is passed over only if it
is unlike the rows and like a notice, so that a row with nothing but its name is kept.
"""

import re
from collections.abc import Sequence
from statistics import median_low

from glass.sources.formats.rows import Row, column_kinds, until_blank, without_lone_cells
from glass.table.cell_kind import is_value
from glass.table.total_labels import is_total_label

_COMMENT_MARK = re.compile(r"#(?!\d+$|[A-Z/0]+[!?]?$)|//")
_HASHTAG = re.compile(r"#\w")
_RULE = re.compile(r"[-=_*+~` ]{3,}")
_HEADINGS = (
    r"(?:data )?sources?|(?:foot)?notes?|disclaimer|legend|totals?|quelle|hinweis|stand|fuente|fonte|notas?"
    "|bron|källa|kilde|lähde|źródło|zdroj|forrás|kaynak|источник|примечание|注|資料|资料来源|出典|자료"
)
_NOTICE = re.compile(
    rf"(?:{_HEADINGS})\s*[:：]|©|\(c\) \d|copyright (?:©|\(c\)|\d)|[*†※]+(?: \w|\w+ \w+ \w)|[-*=]{{3}}"
    r"|(?:report |file |data )?(?:generated|exported|downloaded|printed|extracted|retrieved|last updated)"
    r"(?::| (?:on|at|by|from|for|\d))|end of (?:report|statement|file|data)"
    r"|page \d+ of \d|showing (?:top|first) \d"
    r"|\(?\d+ (?:rows?|records?)(?: affected| selected)?\)?$",
    re.IGNORECASE,
)
_PENDING = re.compile("pending|processing|on hold|vorgemerkt|en attente|pendiente", re.IGNORECASE)
"""Banks write these in the place of a payment's date."""
_DISCLAIMER = re.compile(
    r"\b(?:confidential|provisional|disclaimer|rights reserved|without notice|subject to change"
    r"|not? (?:be )?liab|purposes? only|use only|ohne gewähr"
    r"|(?:figures|prices|data|amounts|values) (?:are|is|may))|^https?://",
    re.IGNORECASE,
)


class RowProfile:
    """What a table's rows look like, judged by its first rows."""

    def __init__(self, header: Row, first_rows: Sequence[Row]) -> None:
        self.header = header
        # What follows a blank row may be another table.
        sample = until_blank(first_rows)
        if len(sample) == 1 and not any(map(is_value, column_kinds(sample))):
            sample = first_rows
        self.kinds = column_kinds(sample)
        self.value_places = [place for place, kind in enumerate(self.kinds) if is_value(kind)]
        rows = [row for row in without_lone_cells(sample) if self.fits(row)] or without_lone_cells(sample)
        self._rows = rows
        self._usual_cells = median_low(len(row.texts) for row in rows)
        self._is_padded = header.is_prose or 2 * sum(row.is_prose for row in rows) > len(rows)
        self._has_hashtags = any(_HASHTAG.match(row.texts[0]) and self.fits(row) for row in rows)
        self._is_spaced = sum(row.is_set_apart and self.fits(row) for row in first_rows[1:]) >= len(sample)
        self._has_colons = 2 * sum(row.is_remark for row in rows) > len(rows)

    def fits(self, row: Row) -> bool:
        """Whether the row has a date or a number where the others have one."""
        return any(row.kind(place) == self.kinds[place] for place in self.value_places)

    def mismatches(self, row: Row) -> int:
        """How many words the row has where the others have dates or numbers."""
        return sum(row.kind(place) == "text" for place in self.value_places)

    def is_line(self, row: Row) -> bool:
        """Whether the row is one line of text, which its commas may have split."""
        return len(row.texts) == 1 or (row.is_prose and not self._is_padded)

    def is_notice(self, row: Row, is_below: bool = False) -> bool:
        """`is_below` says that a blank row stands between the last rows of data and this one."""
        if all(map(_RULE.fullmatch, row.texts)) and self.kinds[row.places[0]] != "missing":
            return True
        place, first = row.places[0], row.texts[0].strip()
        is_misplaced = place in self.value_places and row.kind(place) == "text"
        if place == 0 and _COMMENT_MARK.match(first):
            is_hashtag = _HASHTAG.match(first) and (
                self._has_hashtags or not (" " in first or self._is_short(row))
            )
            is_unlike = self.is_line(row) or (bool(self.value_places) and not self.fits(row))
            if is_misplaced or (is_unlike and not is_hashtag):
                return True
        if _PENDING.fullmatch(first) and len(row.texts) > 1:
            return False
        if self.is_line(row) and (row.kind(place) == "text" or _NOTICE.match(first)):
            return self._is_misplaced_line(row, is_below) if is_misplaced else self._is_prose(row, is_below)
        # A legend of symbols: `..,not available`.
        if (
            is_below
            and place == 0
            and row.kind(0) == "missing"
            and self.mismatches(row)
            and not self.fits(row)
        ):
            return True
        return (
            row.kind(place) == "text" and not is_total_label(first) and self._is_name_and_value(row, is_below)
        )

    def _is_name_and_value(self, row: Row, is_below: bool) -> bool:
        """Whether the row is a name and its value, such as `Exported:,2026-03-01` or `,,Balance:,500`."""
        place, first = row.places[0], row.texts[0].strip()
        is_misplaced = place in self.value_places
        if place > 0:
            is_named = is_below or first.startswith("#") or first.endswith(":")
            return is_misplaced and is_named and self.kinds[0] == "date" and len(row.texts) == 2
        if is_misplaced and not self.fits(row) and all(is_value(row.kind(at)) for at in row.places[1:]):
            return len(row.texts) == 2 < self._usual_cells
        if first.endswith((":", "：")) and not self._has_colons:
            return is_misplaced or is_below or bool(_NOTICE.match(first))
        is_sparse = len(row.texts) < min(len(each.texts) for each in self._rows)
        return is_below and is_misplaced and self.kinds[0] == "date" and is_sparse

    def _is_misplaced_line(self, row: Row, is_below: bool) -> bool:
        """Whether a line of words, where the other rows have a date or a number, is a notice."""
        text, place = ",".join(row.texts).strip(), row.places[0]
        words = len(text.split())
        if _NOTICE.match(text) or text.endswith(":"):
            return True
        if text[0].isdigit() and words <= max(self._most_words(place), 3):
            return False  # A mistyped date.
        if place > 0 or len(row.texts) > 1 or self._usual_cells == 1:
            return words >= (3 if is_below else 5)
        return words > 1 or is_below or self._usual_cells > 2

    def _is_prose(self, row: Row, is_below: bool) -> bool:
        text = ",".join(row.texts).strip()
        words, most = len(text.split()), self._most_words(row.places[0])
        if self._usual_cells == 1:
            return is_below and bool(_NOTICE.match(text))
        if _NOTICE.match(text) or (is_below and text.endswith((":", "。")) and not self._has_colons):
            return True
        if self.fits(row):
            return False
        is_unusual = not any(_DISCLAIMER.search(each.cells[row.places[0]] or "") for each in self._rows)
        if _DISCLAIMER.search(text) and is_unusual and (is_below or words > max(most, 3)):
            return True
        is_short = self._is_short(row)
        if is_below and not self._is_spaced:
            return words > max(most, 2) or (words > 1 and (is_short or self._usual_cells > 3))
        is_sentence = words > max(2 * most, 4) and text.endswith((".", "!"))
        return is_sentence and (is_short or self._usual_cells > 2 or words >= 10)

    def _is_short(self, row: Row) -> bool:
        """Whether the row was written with fewer separators than any of the rows."""
        return row.length < min(each.length for each in self._rows)

    def _most_words(self, place: int) -> int:
        return max(len((row.cells[place] or "").split()) for row in self._rows)

    def footer(self, last_rows: Sequence[Row]) -> Sequence[Row]:
        """The notices below the data, and all that follows them."""
        start = len(last_rows)
        while start and self._may_be_footer(last_rows[start - 1]):
            start -= 1
        rows = last_rows[start:]
        blocks = [at for at, row in enumerate(rows) if row.is_set_apart or _RULE.fullmatch(row.texts[0])]
        for start, stop in zip(blocks, [*blocks[1:], len(rows)], strict=False):
            # A first line too short to tell, such as a bank's name, goes with the notice under it.
            opening = rows[start : min(stop, start + 2) if self.is_line(rows[start]) else start + 1]
            if any(self.is_notice(row, is_below=True) for row in opening):
                return rows[start:]
        return []

    def _may_be_footer(self, row: Row) -> bool:
        is_footnote = row.places == [0, 1] and row.texts[0].isdigit() and len(row.texts[1].split()) > 3
        if self.is_notice(row, is_below=True) or (is_footnote and self._usual_cells > 2):
            return True
        return not self.fits(row) and (bool(self.value_places) or self.is_line(row))
