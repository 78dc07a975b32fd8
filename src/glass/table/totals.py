"""Rows of totals: their numbers add up the others', and their label is blank or has a word for "total"."""

import re
from dataclasses import replace
from itertools import filterfalse

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import TEXT, Floats, Mask
from glass.table.cell_kind import is_value, usual_kind
from glass.table.cells import is_missing
from glass.table.cells.numbers import read_numbers
from glass.table.column import Column
from glass.table.false_totals import are_remarks, are_sure
from glass.table.file_ends import FileEnds, files_of
from glass.table.raw import Positions, RawColumn, RawTable, SourceColumn
from glass.table.rules import Overrides, apply_rules
from glass.table.subtotals import group_headings, has_candidates, subtotals
from glass.table.sums import Sums
from glass.table.table import Table
from glass.table.total_labels import BARE_LABEL, LABEL, SURE_LABEL, has_total_label, matches

_AMOUNTS = ("number", "measure")
_SAMPLE_ROWS = 20


def type_with_totals(raw: RawTable, overrides: Overrides) -> Table:
    """The typed table, with its totals. A label among dates or numbers is kept as the cell's spelling."""
    ends = FileEnds(raw)
    labels = _labels(raw, ends)
    table = _typed_around(labels, raw, overrides)
    if not raw.columns:
        return table
    if table.unread:
        columns = ends.columns(table, overrides.conventions)
        names = [name for name, column in columns.items() if column.kind != "number"]
        may_have_subtotals = has_candidates(table, {name: columns[name] for name in names}, ends.rows)
    else:
        names = [name for name in table.info if table.kind(name) != "number"]
        may_have_subtotals = any(raw.columns[name].read().texts.null_count for name in names[1:])
    is_total = np.zeros(len(table), bool)
    is_labelled = np.logical_or.reduce([is_total, *labels.values()])
    if raw.may_have_blank_totals:
        if may_have_subtotals:
            is_total = _subtotals(table, raw, names, ends.rows, is_labelled)
        is_total |= _unlabelled_totals(table, raw, next(iter(names or table.info)), is_labelled | is_total)
    if labels:
        is_total = _labelled_totals(table, raw, labels, is_total)
    if is_total.sum() == 1 and not raw.origin.parts and _ends_in_grand_total(raw):
        is_total[:-1] = group_headings(_numbers(table, raw))
    return replace(table, is_total=is_total) if is_total.any() else table


def _ends_in_grand_total(raw: RawTable) -> bool:
    last = next(iter(raw.columns.values())).slice(len(raw.origin.rows) - 1, 1)
    return bool(matches(last.read().as_texts(), SURE_LABEL).any())


def _typed_around(labels: dict[str, Mask], raw: RawTable, overrides: Overrides) -> Table:
    """A total's label does not make a column of dates or numbers text."""
    labelled = {name: raw.columns[name].read() for name in labels}
    misplaced = {name: cells for name, cells in labelled.items() if _may_be_values(cells, labels[name])}
    blanked = {name: _blanked(cells, labels[name]) for name, cells in misplaced.items()}
    table = apply_rules(raw._replace(columns={**raw.columns, **blanked}), overrides)
    restored = {name: _with_labels(table[name], cells, labels[name]) for name, cells in misplaced.items()}
    return table.assign(restored) if restored else table


def _labels(raw: RawTable, ends: FileEnds) -> dict[str, Mask]:
    """For each column that has any, which cells have a word for "total"."""
    found = {}
    for name, column in raw.columns.items():
        if any(has_total_label(cells.strings) for cells in ends.cells(name)):
            cells = column.read()
            found[name] = matches(cells.strings, LABEL)
            if _may_be_values(cells, found[name]):
                found[name] &= _lead_to_cells(raw, name)
    # A label that every row has, such as `Population, total`, marks no row as a total.
    return {name: is_label for name, is_label in found.items() if is_label.any() and not is_label.all()}


def _lead_to_cells(raw: RawTable, name: str) -> Mask:
    """Which cells have a filled cell to their right, or are unmistakable labels. `total loss` is neither."""
    names, texts = list(raw.columns), raw.columns[name].read().texts
    may_lead = matches(texts, f"{BARE_LABEL}|{SURE_LABEL}")
    for later in names[names.index(name) + 1 :]:
        may_lead |= raw.columns[later].read().is_filled()
    return may_lead


def _may_be_values(cells: RawColumn, is_label: Mask) -> bool:
    """Whether the other cells have digits. The typing rules decide, since they know the locale's dates."""
    if cells.strings is not cells.texts:
        return False  # The source says that they are text.
    others = cells.filter(~is_label).as_texts().drop_null()[:_SAMPLE_ROWS].to_pylist()
    filled = [text for text in others if not is_missing(text)]
    return 2 * sum(bool(re.search(r"\d", text)) for text in filled) > len(filled)


def _blanked(cells: RawColumn, is_label: Mask) -> RawColumn:
    return cells._replace(texts=cells.texts.take(pa.array(np.arange(len(is_label)), mask=is_label)))


def _with_labels(column: Column, cells: RawColumn, is_label: Mask) -> Column:
    spelt = pc.if_else(is_label, cells.texts.cast(TEXT), column.as_spelt().to_arrow().cast(TEXT))
    if column.kind == "text":
        return column.with_cells(Column.from_arrow(spelt).cells)
    return column.with_spelling(spelt)


@np.errstate(over="ignore", invalid="ignore")
def _labelled_totals(table: Table, raw: RawTable, labels: dict[str, Mask], is_known: Mask) -> Mask:
    """The totals in `is_known`, and the labelled rows that are totals."""
    is_labelled, is_bare, is_total = np.zeros_like(is_known), np.zeros_like(is_known), is_known.copy()
    for name, is_label in labels.items():
        texts = raw.columns[name].read().strings
        is_label = is_label & ~are_remarks(table, name, is_label)
        is_labelled |= is_label
        is_bare |= is_label & matches(texts, BARE_LABEL)
        # These are totals even where nothing adds up, as in a report of averages or of the top ten.
        is_total |= is_label & (_holds_values(table[name]) or are_sure(table, name, texts))
    numbers = _numbers(table, raw)
    for name, is_label in labels.items():
        if numbers.size and (is_label & ~is_total).sum() > 1:
            is_total |= Sums(numbers).category_totals(is_label, _groups(table, name, is_label))
    for rows in files_of(raw):
        part = slice(rows.start, rows.stop)
        has_date = _has_dates(table, part)
        # A labelled row below all the dated ones is a total, as `Total debits` is in a statement.
        has_number = ~np.isnan(numbers[part]).all(axis=1)
        if has_date.any() and (has_date | is_labelled[part] | ~has_number).all():
            is_below = np.arange(len(rows)) > np.flatnonzero(has_date)[-1]
            is_total[part] |= is_labelled[part] & is_below & has_number
        for end in (rows.start, rows.stop - 1):
            if is_bare[end] and not is_total[end]:
                is_partial = raw.has_hidden_rows or _exceeds_known(numbers[part], end - rows.start)
                is_total[end] = is_partial or _lacks_labels(table, rows, end)
        if (is_labelled[part] & ~is_total[part]).any():
            found = Sums(numbers[part]).run_totals(is_labelled[part], is_total[part])
            # It may be chance if few labelled rows add up, or only one that has a date.
            count = np.count_nonzero(found | is_total[part])
            if 2 * count < is_labelled[part].sum() or (count == 1 and has_date[found].any()):
                found[1:-1] &= is_bare[part][1:-1]
            is_total[part] |= found
    return is_total


def _holds_values(column: Column) -> bool:
    return column.kind != "text" or is_value(usual_kind(column.to_arrow()[:_SAMPLE_ROWS].to_pylist()))


def _groups(table: Table, category: str, is_label: Mask) -> NDArray[np.intp]:
    """An id for the rows that agree in all their other labels, as in a long table of year, sex and count."""
    own = table[category].cells.factorize()[0]
    keys = {}
    for name, column in table.columns.items():
        codes = column.cells.factorize()[0]
        # A code for the same category is no key, and neither is an amount. A year or an age is a key.
        is_alias = pd.Series(codes).groupby(own).nunique().max() == 1
        is_measure = column.kind == "number" and not np.isin(codes[~is_label], codes[is_label]).all()
        if not is_alias and not is_measure:
            keys[name] = codes
    if not keys:
        return np.zeros(len(table), np.intp)
    return pd.DataFrame(keys).groupby(list(keys)).ngroup().to_numpy().astype(np.intp)


def _exceeds_known(numbers: Floats, row: int) -> bool:
    """Whether a row could be the sum of others of which some are withheld, as statistics offices do."""
    others = np.delete(numbers, row, axis=0)
    may_be_sum = np.isnan(others).any(axis=0) & (numbers[row] > np.nansum(others, axis=0))
    return bool(may_be_sum.size and may_be_sum.all())


def _lacks_labels(table: Table, rows: range, row: int) -> bool:
    """Whether a row has no date or name in a column where all the others have one."""
    gaps = (column.cells[rows.start : rows.stop].isna() for column in _label_columns(table))
    return len(rows) > 2 and any(is_gap[row - rows.start] and is_gap.sum() == 1 for is_gap in gaps)


def _has_dates(table: Table, part: slice) -> Mask:
    dates = [~column.cells[part].isna() for column in table.columns.values() if column.kind == "date"]
    has_dates: Mask = np.logical_or.reduce([np.zeros(part.stop - part.start, bool), *dates])
    return has_dates


def _label_columns(table: Table) -> list[Column]:
    return [table[name] for name in table.info if table.kind(name) != "number"]


def _holds_measures(column: Column) -> bool:
    return column.kind == "text" and usual_kind(column.to_arrow()[:_SAMPLE_ROWS].to_pylist()) in _AMOUNTS


@np.errstate(over="ignore", invalid="ignore")
def _subtotals(table: Table, raw: RawTable, names: list[str], end_rows: Positions, is_labelled: Mask) -> Mask:
    raw.expect(names)
    labels, files = [table[name] for name in names if table.kind(name) != "number"], files_of(raw)
    file_of_row = np.repeat(np.arange(len(files)), list(map(len, files)))

    def numbers_in(is_kept: Mask) -> Floats:
        kept = {name: cells.filter(is_kept) for name, cells in raw.columns.items()}
        return _numbers(table.take(np.flatnonzero(is_kept)), raw._replace(columns=kept))

    return subtotals(labels, file_of_row, end_rows, is_labelled, numbers_in)


@np.errstate(over="ignore", invalid="ignore")
def _unlabelled_totals(table: Table, raw: RawTable, label: str, is_labelled: Mask) -> Mask:
    """Totals with a blank label. The first or last row must be one of them, and all of them must add up."""
    found = np.zeros(len(table), bool)
    cells, numbers = raw.columns[label], None
    for rows in files_of(raw):
        part = slice(rows.start, rows.stop)
        ends = {
            rows.start + int(is_labelled[part].argmin()),
            rows[-1] - int(is_labelled[part][::-1].argmin()),
        }
        if len(rows) < 3 or not any(_is_blank_at(cells, end) for end in ends):
            continue
        is_blank = ~cells.slice(rows.start, len(rows)).read().is_filled() & ~is_labelled[part]
        numbers = _numbers(table, raw) if numbers is None else numbers
        is_blank &= ~np.isnan(numbers[part]).all(axis=1)
        for column in filterfalse(_holds_measures, _label_columns(table)):
            # A total may have the currency that every row has, but no name of its own.
            if column.values.iloc[part].nunique() > 1:
                is_blank &= column.cells[part].isna()
        if 0 < 2 * is_blank.sum() < len(rows):
            adds_up = Sums(numbers[part], is_exact=True).run_totals(is_blank, is_labelled[part])
            found[part] = is_blank & adds_up[is_blank].all()
    return found


def _is_blank_at(cells: SourceColumn, row: int) -> bool:
    text: str | None = cells.slice(row, 1).read().as_texts()[0].as_py()
    return text is None or text.isspace()


def _numbers(table: Table, raw: RawTable) -> Floats:
    """The table's amounts, as rows by columns. A merged number counts once."""
    raw.expect(raw.columns)
    columns = []
    for name, column in table.columns.items():
        if column.kind == "number":
            merged = raw.columns[name].merged
            once = column if merged is None else column.with_merged(merged.to_numpy()).counted_once()
            columns.append(once.cells.to_numpy())
        elif _holds_measures(column):
            columns.append(read_numbers(column.to_arrow(), column.decimal or ".").values)
    return np.column_stack(columns) if columns else np.empty((len(table), 0))
