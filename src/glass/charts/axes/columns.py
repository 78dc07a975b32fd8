"""Reads a table's column as a quantity or as categories, as its cells and the block's scale call for."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from glass.block import Text
from glass.block.model import Scale
from glass.block.steps import Query, Sort
from glass.charts.axes.axis import WARPS
from glass.charts.axes.categories import Categories
from glass.charts.axes.ordering import Distinct, ranks
from glass.charts.axes.quantity import ISO_DATE, Quantity
from glass.charts.formats import D3Format, DateFormat, Format, NumberFormat, are_whole, are_years
from glass.charts.request import Request
from glass.charts.text import clean
from glass.errors import BlockError, quoted, unknown
from glass.expressions.columns import floats_of
from glass.table import Column

Dimension = Quantity | Categories

_FAMILIES = (
    dict.fromkeys([*WARPS, "sequential", "diverging"], "numbers")
    | dict.fromkeys(["time", "utc"], "dates")
    | dict.fromkeys(["band", "point", "ordinal", "categorical"], "categories")
)


def family(scale: Scale) -> str | None:
    """What the scale's type makes of a column: numbers, dates or categories."""
    if scale.type is None:
        return None
    if scale.type.lower() not in _FAMILIES:
        raise BlockError(unknown("scale type", scale.type, _FAMILIES), scale.type.line)
    return _FAMILIES[scale.type.lower()]


def dimension(request: Request, reference: Text, scale: Scale, may_name: bool = False) -> Dimension:
    """A quantity where the cells are numbers or dates, and otherwise categories.

    Numbers with stray text are an error, unless the column `may_name` things, as `1`, `2` and `3+` name bars.
    """
    if family(scale) != "categories":
        column = _with_dates(request.table.column(reference), bool(scale.format) or family(scale) == "dates")
        if column.kind == "date":
            return _quantity(request, reference, column, scale)
        is_numbers = column.kind == "number" if may_name else request.table.means_numbers(reference)
        if is_numbers or family(scale) == "numbers":
            return _quantity(request, reference, request.table.numbers(reference), scale)
    return categories(request, reference, scale)


def measure(request: Request, references: list[Text], scale: Scale) -> Quantity:
    """Columns of amounts, one after the other."""
    if family(scale) in ("dates", "categories"):
        problem = f"{quoted(references[0])} gives the amounts, so its scale is one of {', '.join(WARPS)}"
        raise BlockError(problem, scale.line_of("type"))
    columns = [request.table.numbers(reference) for reference in references]
    if len(columns) == 1:
        return _quantity(request, references[0], columns[0], scale, is_measure=True)
    unit = columns[0].unit if len({column.unit for column in columns}) == 1 else ""
    joined = Column.of(np.concatenate([column.cells.to_numpy() for column in columns]), "number", unit)
    quantity = _quantity(request, references[0], joined, scale, is_measure=True)
    return replace(quantity, name=clean(scale.label or "Value"), is_titled=bool(scale.label))


def counts(rows: int, scale: Scale) -> Quantity:
    """A one for each row, which sums to a count."""
    family(scale)
    style = D3Format(scale.format, for_dates=False) if scale.format else NumberFormat()
    return Quantity(clean(scale.label or "Count"), np.ones(rows), scale, style, is_titled=scale.label != "")


def categories(
    request: Request,
    reference: Text,
    scale: Scale,
    limit: Literal["categories", "series"] = "categories",
    may_rank: bool = False,
) -> Categories:
    """Names keep the order of the rows, as do numbers that a step `may_rank`. Others, and times, ascend."""
    column = request.table.column(reference)
    codes, cells = column.cells.factorize()
    what = f"{quoted(reference)} has {{}} different values (a `filter` or `aggregate` step gives fewer)"
    request.limits.enforce(limit, len(cells), what, reference.line)
    request.limits.enforce(
        limit, len(scale.domain or ()), "the `domain` has {} values", scale.line_of("domain")
    )
    if column.kind in ("number", "date"):
        column = replace(column, cells=cells)
        quantity = _quantity(request, reference, column, replace(scale, type=None))
        distinct = _written(column, quantity, keeps_order=may_rank and is_sorted(request))
        is_titled = quantity.is_titled
    else:
        is_text = column.kind == "text"
        distinct = Distinct.of_texts(cells.tolist() if is_text else [str(cell).lower() for cell in cells])
        if not distinct.places and family(scale) in ("numbers", "dates"):
            problem = f"{quoted(reference)} holds names, so its scale is `band`, `point` or `ordinal`"
            raise BlockError(problem, scale.line_of("type"))
        are_words = is_text and all(label[0].isalpha() for label in distinct.labels)
        is_titled = _is_titled(scale, is_plain=bool(distinct.places or (request.block.title and are_words)))
    for key, line in scale.lines.items():
        if key in ("nice", "zero") or (key == "format" and column.kind in ("text", "boolean")):
            request.warn(f"`{key}` does nothing for the categories of {quoted(reference)}; remove it", line)
    found = distinct.arranged(_name(request, reference, scale), codes, scale, is_axis=limit == "categories")
    return replace(found, is_titled=is_titled)


def is_sorted(request: Request) -> bool:
    return any(isinstance(step, Sort | Query) for step in request.block.transformations)


def _written(column: Column, quantity: Quantity, keeps_order: bool) -> Distinct:
    """Different numbers or dates. Whole numbers are codes, and a format must not make two look alike."""
    spellings = column.texts().tolist()
    labels = (quantity.format.short if quantity.is_date else quantity.format.exact)(quantity.values)
    is_code = not (quantity.is_date or column.unit or quantity.scale.format) and are_whole(quantity.values)
    places = None if keeps_order and not quantity.is_date else ranks(quantity.values.tolist())
    return Distinct(spellings if is_code or len(set(labels)) < len(labels) else labels, spellings, places)


def _quantity(
    request: Request, reference: Text, column: Column, scale: Scale, is_measure: bool = False
) -> Quantity:
    values, is_date = floats_of(column), column.kind == "date"
    is_year = not is_date and not column.unit and are_years(reference, values, is_measure)
    is_date = is_date or (family(scale) == "dates" and not is_year)
    if (np.abs(values) > (2.5e14 if is_date else 1e150)).any():
        raise BlockError(f"{quoted(reference)} has a value too large to draw", reference.line)
    if is_date and family(scale) == "numbers" and (scale.type or "").lower() != "linear":
        raise BlockError(f"{quoted(reference)} holds dates, so its scale is `time`", scale.line_of("type"))
    style: Format = DateFormat.of(values) if is_date else NumberFormat(column.unit, is_year)
    if scale.format:
        style = D3Format(scale.format, is_date)
    name = _name(request, reference, scale)
    is_titled = _is_titled(scale, is_plain=is_date or (is_year and not is_measure))
    return Quantity(name, values, scale, style, is_date, is_titled, from_zero=False if is_year else None)


def _is_titled(scale: Scale, is_plain: bool) -> bool:
    """Dates, and names under a title, are plain enough to need no title of their own."""
    return not is_plain if scale.label is None else bool(scale.label)


def _name(request: Request, reference: Text, scale: Scale) -> str:
    return clean(scale.label or request.table.name(reference))


def _with_dates(column: Column, months_too: bool) -> Column:
    """Text that an expression cut from a date, such as `2026-03-01`, as dates again."""
    if column.kind != "text":
        return column
    first = column.cells[0] if not pd.isna(column.cells[0]) else column.values.max()
    if not isinstance(first, str) or len(first) < (7 if months_too else 10) or not ISO_DATE.fullmatch(first):
        return column
    dates = pd.to_datetime(column.values, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
    return Column.of(dates, "date") if dates.count() == column.values.count() else column
