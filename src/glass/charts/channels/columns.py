"""Reads a table's column as a quantity or as categories, as its cells and the block's scale call for."""

import re
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels.categories import NO_SCALE, Categories
from glass.charts.channels.ordering import Distinct, ranks
from glass.charts.channels.quantity import ISO_DATE, Quantity
from glass.charts.channels.usual_order import usual_order
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.errors import BlockError, quoted, unknown
from glass.formats import NumberFormat, are_whole, are_years, format_of
from glass.labels import clean
from glass.steps.kinds import is_blank
from glass.table import Column
from glass.table.look_alikes import two_spellings
from glass.table.meaning import meant
from glass.table.order import own_order
from glass.table.periods import seasons
from glass.table.units import MIXED, is_currency, is_duration

Channel = Quantity | Categories

_MONTH_NAME = re.compile(r"(?!.*fiscal).*(month(?!ly)|period|yyyymm)|ym$", re.IGNORECASE)
_FOR_NUMBERS = ("linear", "log", "sqrt", "pow", "symlog")
_FAMILIES = (
    dict.fromkeys([*_FOR_NUMBERS, "sequential", "diverging"], "numbers")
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


def channel(
    context: ChartContext, reference: Text, scale: Scale, *, may_name: bool = False, as_dates: bool = False
) -> Channel:
    """A quantity where the cells are numbers or dates, and otherwise categories.

    Text among numbers is an error, unless the column `may_name` things, as `1`, `2` and `3+` name bars.
    With `as_dates`, text such as `2026-03` is a date.
    """
    table, wanted = context.table, family(scale)
    if wanted == "numbers" and table.column(reference).kind != "date":
        return _quantity(context, reference, table.numbers(reference), scale)
    if wanted != "categories":
        is_name = may_name and not wanted and table.means_numbers(reference)
        column = table.names(reference) if is_name else meant(table, reference)
        column = _with_dates(column, months_too=as_dates or bool(scale.format) or wanted == "dates")
        # A block that names such a month does so by its number.
        keys = context.block.chart.nodes
        is_named = scale.domain or "marks" in keys or (may_name and "highlight" in keys)
        is_ranked = may_name and table.is_sorted and not column.values.is_monotonic_increasing
        if not (wanted or scale.format or is_named or is_ranked):
            column = _with_numbered_months(reference, column)
        if column.kind in ("date", "number"):
            return _quantity(context, reference, column, scale)
    return categories(context, reference, scale)


def measure(context: ChartContext, references: list[Text], scale: Scale) -> Quantity:
    """Columns of amounts, one after the other."""
    if family(scale) in ("dates", "categories"):
        hint = f"so its scale is one of {', '.join(_FOR_NUMBERS)}"
        raise BlockError(f"{quoted(references[0])} gives the amounts, {hint}", scale.line_of("type"))
    columns = [context.table.numbers(reference) for reference in references]
    units = {column.unit for column in columns}
    if MIXED in units or sum(map(is_currency, units)) > 1:
        names = " and ".join(map(quoted, references))
        hint = "keep one with a `filter` step, or convert them in a `derive` step"
        raise BlockError(f"the amounts in {names} are in several currencies; {hint}", references[0].line)
    if len(columns) == 1:
        return _quantity(context, references[0], columns[0], scale, is_measure=True)
    filled = {"time" if is_duration(each.unit) else each.unit for each in columns if not is_blank(each)}
    if len(filled) > 1 and ("%" in filled or "" not in filled):
        problem = f"{' and '.join(map(quoted, references))} differ in their units, but share an axis"
        context.warn(
            f"{problem}; write both in one unit, or draw one as a mark with `axis: right`", references[0].line
        )
    values = np.concatenate([column.cells.to_numpy() for column in columns])
    joined = Column.of(values, "number", columns[0].unit if len(units) == 1 else "")
    quantity = _quantity(context, references[0], joined, scale, is_measure=True)
    return replace(quantity, name=clean(scale.label or context.words.value), is_titled=bool(scale.label))


def counts(context: ChartContext, values: Floats | RowIndices, scale: Scale = NO_SCALE) -> Quantity:
    """Numbers of rows."""
    family(scale)
    style = NumberFormat(context.locale, "", False, scale.format, scale.prefix or "", scale.suffix or "")
    name = clean(scale.label or context.words.count)
    return Quantity(name, np.asarray(values, float), scale, style, is_titled=scale.label != "")


def percentages(context: ChartContext, name: str, shares: Floats | list[float]) -> Quantity:
    return Quantity(name, np.asarray(shares, float), NO_SCALE, NumberFormat(context.locale, "%"))


def categories(
    context: ChartContext,
    reference: Text,
    scale: Scale,
    limit: Literal["categories", "series", "nodes"] = "categories",
    *,
    is_axis: bool = True,
    may_rank: bool = False,
) -> Categories:
    """Names keep the order of the rows, and dates and numbers ascend.

    With `may_rank`, numbers keep the order that a step has sorted the rows into.
    """
    _refuse_split_groups(context, reference)
    column, blank = context.table.group_keys(reference), context.words.blank
    codes, cells = column.cells.factorize()
    what = (
        f"{quoted(reference)} has {{}} different values (a `top`, `filter` or `aggregate` step gives fewer)"
    )
    context.limits.enforce(limit, len(cells), what, reference.line)
    listed = len(scale.domain or ())
    context.limits.enforce(limit, listed, "the `domain` has {} values", scale.line_of("domain"))
    if column.kind in ("number", "date"):
        column = column.with_cells(cells)
        quantity = _quantity(context, reference, column, replace(scale, type=None))
        distinct = _labelled(column, quantity, keeps_order=may_rank and context.table.is_sorted)
        is_titled = quantity.is_titled
    else:
        is_text = column.kind == "text"
        texts = cells.tolist() if is_text else [str(cell).lower() for cell in cells]
        # Rows that were typed one to a name, or were sorted, are in the order that someone chose.
        is_chosen = (
            context.table.is_sorted or scale.range or (context.table.origin and len(texts) == len(codes))
        )
        if not is_chosen and (usual := usual_order(texts, context.locale)):
            texts, codes = [texts[code] for code in usual], np.append(np.argsort(usual), -1)[codes]
        distinct = Distinct.of_texts(texts, blank, column.conventions.locale)
        if may_rank and context.table.is_sorted and seasons(texts):
            distinct = distinct._replace(places=None)  # As years would be.
        if (
            column.levels
            and not (may_rank and context.table.is_sorted)
            and (order := own_order(column, texts))
        ):
            distinct = distinct._replace(places=ranks(order))
        if not scale.domain:
            _warn_of_letter_case(context, reference, distinct.labels)
        if column.other:
            distinct = distinct.with_other(clean(column.other), context.words.other)
        if not distinct.places and family(scale) in ("numbers", "dates"):
            problem = f"{quoted(reference)} holds names, so its scale is `band`, `point` or `ordinal`"
            raise BlockError(problem, scale.line_of("type"))
        are_words = is_text and all(label[0].isalpha() for label in distinct.labels)
        is_titled = _is_titled(scale, is_plain=bool(distinct.places or (context.block.title and are_words)))
    are_names = column.kind in ("text", "boolean")
    for key, line in scale.lines.items():
        if key in ("nice", "zero") or (are_names and key in ("format", "prefix", "suffix")):
            context.warn(f"`{key}` does nothing for the categories of {quoted(reference)}; remove it", line)
    found = distinct.arranged(_name(context, reference, scale), codes, scale, blank, is_axis)
    return replace(found, is_titled=is_titled)


def names(context: ChartContext, reference: Text) -> Categories:
    """A name for each row, in no order and without a limit. A missing one is empty."""
    _refuse_split_groups(context, reference)
    codes, cells = context.table.names(reference).texts().fillna("").factorize()
    return Categories.of(_name(context, reference, Scale()), codes, [clean(str(cell)) for cell in cells])


def only(context: ChartContext, references: list[Text], line: int) -> Text:
    if len(references) != 1:
        raise BlockError(f"a {context.block.type} chart takes one `y` column", line)
    return references[0]


def _refuse_split_groups(context: ChartContext, reference: Text) -> None:
    """Look-alikes share a mark, which would add up what a query worked out for each, even averages."""
    column = context.table.column(reference)
    if column.is_grouped_exactly and (pair := two_spellings(column)):
        both = " and ".join(map(quoted, pair))
        problem = f"the query groups {both} in {quoted(reference)} apart, though they look alike"
        hint = "group by the cleaned text, as with `trim()`, or combine the rows in an `aggregate` step"
        raise BlockError(f"{problem}; {hint}", reference.line)


def _warn_of_letter_case(context: ChartContext, reference: Text, labels: list[str]) -> None:
    """Short names, such as the grades `A` and `a` or the units `mW` and `MW`, are meant to differ."""
    by_folded: dict[str, str] = {}
    for label in labels:
        if len(label) > 2 and (first := by_folded.setdefault(label.casefold(), label)) != label:
            problem = (
                f"{quoted(reference)} has both {quoted(first)} and {quoted(label)}, which are drawn apart"
            )
            hint = "mend the cells, `derive` with `toLowerCase()`, or list both in the scale's `domain`"
            context.warn(f"{problem}; {hint}", reference.line)
            return


def _labelled(column: Column, quantity: Quantity, keeps_order: bool) -> Distinct:
    """Labels for numbers or dates. They stay as written if they are plain integers, or would look alike."""
    spellings, scale = column.texts().tolist(), quantity.scale
    labels = quantity.short_texts() if quantity.is_date or scale.format else quantity.texts()
    is_plain = not (quantity.is_date or column.unit or scale.format or scale.prefix or scale.suffix)
    is_code = is_plain and are_whole(quantity.values)
    places = None if keeps_order and not quantity.is_date else ranks(quantity.values.tolist())
    return Distinct(spellings if is_code or len(set(labels)) < len(labels) else labels, spellings, places)


def _quantity(
    context: ChartContext, reference: Text, column: Column, scale: Scale, is_measure: bool = False
) -> Quantity:
    values = column.floats()
    wants_dates = family(scale) == "dates"
    holds_years = wants_dates and not column.unit and are_years(reference, values, is_measure)
    is_date = column.kind == "date" or (wants_dates and not holds_years)
    if (np.abs(values) > (2.5e14 if is_date else 1e150)).any():
        raise BlockError(f"{quoted(reference)} has a value too large to draw", reference.line)
    if is_date and family(scale) == "numbers" and (scale.type or "").lower() != "linear":
        raise BlockError(f"{quoted(reference)} holds dates, so its scale is `time`", scale.line_of("type"))
    if is_date and column.kind != "date":
        column = Column.of(values.astype("datetime64[ms]"), "date")
    style = format_of(column, context.locale, name=reference, is_measure=is_measure, pattern=scale.format)
    style = replace(style, prefix=scale.prefix or "", suffix=scale.suffix or "")
    is_year = isinstance(style, NumberFormat) and style.is_bare
    is_titled = _is_titled(scale, is_plain=is_date or (is_year and not is_measure))
    return Quantity(_name(context, reference, scale), values, scale, style, is_titled=is_titled)


def _is_titled(scale: Scale, is_plain: bool) -> bool:
    """An axis of dates, or of names in a chart with a title, explains itself and needs no title."""
    return not is_plain if scale.label is None else bool(scale.label)


def _name(context: ChartContext, reference: Text, scale: Scale) -> str:
    return clean(scale.label or context.table.name(reference)) or context.words.blank


def _with_numbered_months(name: str, column: Column) -> Column:
    """As a number, 202601 would lie 89 steps after 202512."""
    if column.kind != "number" or not _MONTH_NAME.match(name):
        return column
    years, months = np.divmod(column.floats(), 100)
    if not (np.isin(months, range(1, 13)) & (years >= 1900) & (years <= 2100)).all():
        return column
    if name.lower().endswith("period") and months.max() <= 4:
        return column  # They may be quarters.
    since_1970 = ((years - 1970) * 12 + months - 1).astype(int)
    return Column.of(since_1970.astype("datetime64[M]").astype("datetime64[ms]"), "date")


def _with_dates(column: Column, months_too: bool) -> Column:
    """Text that an expression cut from a date, such as `2026-03-01`, as dates again."""
    if column.kind != "text":
        return column
    first = column.cells[0] if not pd.isna(column.cells[0]) else column.values.max()
    if not isinstance(first, str) or len(first) < (7 if months_too else 10) or not ISO_DATE.fullmatch(first):
        return column
    dates = pd.to_datetime(column.values, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
    return Column.of(dates, "date") if dates.count() == column.values.count() else column
