"""The rows themselves."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated

import numpy as np
import pandas as pd

from glass.block import Text
from glass.block.section import Section
from glass.charts.chart import TextFigure
from glass.charts.context import ChartContext, Floats
from glass.charts.report.cells import cell_texts
from glass.charts.report.columns import ColumnSettings, by_name
from glass.charts.report.sheet import Sheet, SheetColumn
from glass.charts.report.totals import footer, total_of, without_stale_total
from glass.errors import BlockError, quoted
from glass.formats import NumberFormat
from glass.formats.spelling import spelling_of
from glass.labels import clean
from glass.syntax.references import unwrap
from glass.table.cells.numbers import read_numbers
from glass.table.meaning import dates_among
from glass.table.order import sort_keys
from glass.table.summaries import with_summaries_as_totals
from glass.table.units import MIXED
from glass.vault.names import stem
from glass.words import fill

_SHORT = 10
"""A table of more rows can be sorted and filtered."""


@dataclass(frozen=True, kw_only=True)
class TableColumn(ColumnSettings):
    bar: Annotated[bool, "A bar from zero behind each number"] = False
    shade: Annotated[bool, "A tint that is stronger for greater numbers"] = False


@dataclass(frozen=True, kw_only=True)
class Settings(Section):
    columns: Annotated[dict[Text, TableColumn], "How columns are shown"] = field(default_factory=dict)
    totals: Annotated[dict[Text, Text], "A function of `aggregate` for each column that has a total"] = field(
        default_factory=dict
    )


def make(context: ChartContext, settings: Settings) -> TextFigure:
    table = without_stale_total(context.table)
    table = with_summaries_as_totals(table) if settings.totals else table
    context = replace(context, table=table)
    what = "the table would have {} rows (a `limit` step gives fewer)"
    context.limits.enforce("marks", len(table), what, context.block.line_of("type"))
    styles = dict.fromkeys(table.info, TableColumn()) | by_name(context, settings.columns)
    functions = by_name(context, settings.totals)
    columns = [_column(context, name, style) for name, style in styles.items()]
    totals = [
        total_of(context, name, functions[name], style.format) if name in functions else None
        for name, style in styles.items()
    ]
    sheet = Sheet(columns, table.total_mask(), footer(totals))
    count = NumberFormat(context.locale).integer(len(table))
    labels = ", ".join(each.label for each in columns)
    return TextFigure(
        sheet.html() if context.in_page else sheet.markdown(),
        fill(context.words.table_of, count=count, columns=labels),
        lambda: sheet.canvas(context),
    )


def _column(context: ChartContext, name: str, style: TableColumn) -> SheetColumn:
    table, texts = context.table, cell_texts(context, name, style.format)
    names = table.names(name)
    is_number = table.means_numbers(name) and (names.kind == "number" or names.is_guessed)
    is_number = is_number or (table.column(name).kind == "number" and bool(style.format or style.bar))
    notes = _notes(context, name) if name.casefold() == "note" else None
    return SheetColumn(
        clean(name if style.label is None else style.label),
        texts,
        role="number" if is_number else "day" if names.kind == "date" else "",
        decimals=_decimals(context, texts) if is_number and not style.format else None,
        ranks=_ranks(context, name, is_number) if len(table) > _SHORT else None,
        bars=_bars(_amounts(context, name, style.line_of("bar"))) if style.bar else None,
        shades=_shades(_amounts(context, name, style.line_of("shade"))) if style.shade else None,
        notes=notes,
    )


def _decimals(context: ChartContext, texts: list[str]) -> list[int]:
    mark = re.escape(spelling_of(context.locale).separators[ord(".")])
    fraction = re.compile(rf"{mark}(\d+)\D*$")
    return [len(found[1]) if (found := fraction.search(text)) else 0 for text in texts]


def _ranks(context: ChartContext, name: str, is_number: bool) -> Floats:
    """Text among numbers or dates sorts with the empty cells."""
    table, column = context.table, context.table.column(name)
    if is_number and column.kind == "text":
        keys = read_numbers(column.to_arrow(), column.decimal).values
    else:
        keys = sort_keys(column if is_number else dates_among(table, name) or table.names(name))
    return np.asarray(pd.Series(keys).rank(method="dense") - 1, np.float64)


def _amounts(context: ChartContext, name: str, line: int) -> Floats:
    """Without the source's totals, which would dwarf the other rows."""
    numbers = context.table.numbers(Text.at(name, line))
    if numbers.unit == MIXED:
        hint = "keep one with a `filter` step, or convert them in a `derive` step"
        raise BlockError(f"the amounts in {quoted(name)} are in several currencies; {hint}", line)
    values = np.where(context.table.counted_mask(), numbers.floats(), np.nan)
    # Scaled down, so that no difference overflows.
    scaled: Floats = values / (np.nanmax(np.abs(values), initial=0) or 1)
    return scaled


def _bars(values: Floats) -> Floats:
    least, most = np.nanmin(values, initial=0), np.nanmax(values, initial=0)
    ends: Floats = (np.column_stack([np.zeros(len(values)), values]) - least) / (most - least or 1)
    return ends


def _shades(values: Floats) -> Floats:
    """From the least to the greatest, or away from zero where some are below it."""
    least, most = np.nanmin(values, initial=1), np.nanmax(values, initial=0)
    shades: Floats = values if least < 0 else (values - least) / (most - least or 1)
    return shades


def _notes(context: ChartContext, name: str) -> list[str]:
    """The row's own note while that is known, since two notes may share a name."""
    names = [unwrap(text)[0] for text in context.table.column(name).texts().fillna("").tolist()]
    origin = context.table.origin
    if origin is None or not origin.parts:
        return names
    paths = [origin.parts[part] for part in np.searchsorted(origin.starts, origin.rows, "right") - 1]
    return [path if stem(path) == name else name for path, name in zip(paths, names, strict=True)]
