"""The text of a table's cells."""

import re
from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.charts.context import ChartContext, Floats
from glass.errors import BlockError, quoted
from glass.formats import DateFormat, NumberFormat, are_whole, format_of
from glass.formats.codes import holds_codes
from glass.formats.spelling import spelling_of
from glass.labels import clean
from glass.table import Column
from glass.table.cells.currencies import usual_sign
from glass.table.cells.numbers import read_number
from glass.table.meaning import meant
from glass.table.units import MIXED, currencies_of

_MARK = re.compile(r"(?<=\d)[.,](?=\d)")
_LONGER_THAN_A_DAY = ("week", "month", "quarter", "year")


def cell_texts(context: ChartContext, name: str, pattern: Text | None) -> list[str]:
    """A column's cells as text. A missing cell is empty, unless the label of a total stands there."""
    given = context.table.column(name)
    column = formatted_column(context, name, pattern) if pattern else given.as_listed()
    if column.kind == "number":
        texts = _numbers(context, name, column, pattern)
    elif column.kind == "date":
        texts = _dates(context, column, pattern)
    else:
        texts = column.texts().fillna("").tolist()
    if given.has_labels():
        texts = [text or label for text, label in zip(texts, given.labels().values.fillna(""), strict=True)]
    return texts if column.kind == "date" or pattern else list(map(_one_line, texts))


def formatted_column(context: ChartContext, name: str, pattern: Text) -> Column:
    column = meant(context.table, Text.at(name, pattern.line))
    if column.kind in ("text", "boolean") and not column.cells.isna().all():
        raise BlockError(f"{quoted(name)} holds no numbers or dates; remove its `format`", pattern.line)
    return column


def computed_texts(
    context: ChartContext, name: str, column: Column, pattern: Text | None, least_decimals: int = 0
) -> list[str]:
    """Numbers in the locale's spelling, rounded alike."""
    values = column.floats()
    if column.unit == MIXED:
        return _in_their_currencies(context, column, pattern)
    style = format_of(column, context.locale, name=name, is_measure=True, pattern=pattern)
    if isinstance(style, NumberFormat) and holds_codes(name, column) and are_whole(values):
        style = replace(style, is_bare=True)
    if isinstance(style, NumberFormat):
        style = replace(style, least_decimals=least_decimals)
    return style.cells(values)


def _one_line(text: str) -> str:
    """Remove line breaks and control characters, but keep the no-break spaces that group digits."""
    return text if text.replace("\xa0", "").replace("\u202f", "").isprintable() else clean(text)


def _has_locale(context: ChartContext) -> bool:
    """Whether someone chose how numbers and dates are written."""
    return bool(context.source.locale) or context.locale != "en"


def _numbers(context: ChartContext, name: str, column: Column, pattern: Text | None) -> list[str]:
    if pattern or not column.is_written:
        return computed_texts(context, name, column, pattern)
    values = column.floats()
    if column.unit and column.unit != MIXED:
        # A workbook's cell has a unit and no spelling.
        unspelt = NumberFormat(context.locale, column.unit).cells(values)
        spellings = [
            spelt or text for spelt, text in zip(column.spellings().to_pylist(), unspelt, strict=True)
        ]
    else:
        spellings = column.as_spelt().values.tolist()
    texts = ["" if is_gap else text.strip() for text, is_gap in zip(spellings, np.isnan(values), strict=True)]
    is_named = context.table.names(name).kind == "text" and not context.table.names(name).is_guessed
    return _in_local_marks(context, texts, values) if _has_locale(context) and not is_named else texts


def _in_local_marks(context: ChartContext, texts: list[str], values: Floats) -> list[str]:
    """Swap the source's marks for the locale's, since a German reader takes 1.234 for over a thousand."""
    marks = spelling_of(context.locale).separators
    decimal, group = marks[ord(".")], marks[ord(",")]
    foreign, own = (".", ",") if decimal == "," else (",", ".")
    return [
        _MARK.sub(lambda mark: decimal if mark[0] == foreign else group, text)
        if read_number(text, own) != value and read_number(text, foreign) is not None
        else text
        for text, value in zip(texts, values.tolist(), strict=True)
    ]


def _in_their_currencies(context: ChartContext, column: Column, pattern: Text | None) -> list[str]:
    values, currencies = column.floats(), currencies_of(column).values.fillna("")
    texts = np.full(len(values), "", object)
    for currency, rows in currencies.groupby(currencies).indices.items():
        unit = usual_sign(str(currency)) if currency else ""
        texts[rows] = NumberFormat(
            context.locale, unit, pattern=pattern, is_computed=not column.is_written
        ).cells(values[rows])
    return list(texts)


def _dates(context: ChartContext, column: Column, pattern: Text | None) -> list[str]:
    """Days and times are in ISO form, unless a locale was chosen."""
    style = replace(DateFormat.of(column.floats(), context.locale, column.period), pattern=pattern)
    if pattern or style.period in _LONGER_THAN_A_DAY or _has_locale(context):
        return style.cells(column.floats())
    return [text.replace("T", " ") for text in column.texts().fillna("").tolist()]
