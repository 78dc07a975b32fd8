"""Converts a table's columns for DuckDB, and its results back."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of
from glass.expressions.dates import DAY
from glass.formats.codes import with_codes_as_text
from glass.steps.groups import Groups
from glass.steps.kinds import concatenated, is_blank
from glass.steps.sql.usage import Usage
from glass.table import Column, ColumnKind, Table
from glass.table.cells.numbers import LARGEST_EXACT
from glass.table.look_alikes import with_one_spelling
from glass.table.meaning import meant
from glass.table.order import places_in_time
from glass.table.units import MIXED, as_stored, currencies_of, in_currencies

_TIME = re.compile(r"\d+(:\d\d)+")
_NUMBERS = ("tinyint", "smallint", "integer", "hugeint", "float", "double", "decimal", "bignum")


def as_used(table: Table, usage: Usage) -> dict[str, Column]:
    """Each column as the query needs it: as names if it is grouped by, as numbers or dates if ordered."""
    return {name: _counted(_typed(table, name, usage), name.lower(), usage) for name in table.info}


def _typed(table: Table, name: str, usage: Usage) -> Column:
    key = name.lower()
    if codes := _as_codes(name, table[name], usage):
        return codes
    if key not in usage.named:
        return table[name]
    if key in usage.subtracted:
        _refuse_several_offsets(table, name, usage)
    column = table.column(name)
    is_by_size = key in usage.ordered | usage.compared and not _are_even_times(column, usage)
    if key in usage.calculated or is_by_size:
        column = meant(table, name)
    elif key in usage.grouped:
        column = table.names(name)
    if key in usage.running:
        _refuse_named_periods(name, column)
    if column.unit == MIXED and (key in usage.calculated or (key in usage.ordered and len(usage.named) == 1)):
        keys = [
            table[each] for each in table.info if each != name and _may_tell_apart(table, each, key, usage)
        ]
        Groups.of(keys, len(table)).currencies(column, name)
    return column if usage.looks_at_spaces else with_one_spelling(column, usage.texts)


def _as_codes(name: str, numbers: Column, usage: Usage) -> Column | None:
    """Versions and the like are text, unless the query needs their size. Grouping never merges two."""
    key, codes = name.lower(), with_codes_as_text(name, numbers)
    if codes is numbers or key in usage.calculated | usage.compared | usage.matched:
        return None
    would_merge = key in usage.grouped and codes.values.nunique() > numbers.values.nunique()
    return codes if would_merge or key not in usage.ordered else None


def _may_tell_apart(table: Table, name: str, amounts: str, usage: Usage) -> bool:
    """Whether the query could keep the currencies of `amounts` apart by this column."""
    if amounts not in usage.summed:
        return name.lower() in usage.named
    return name.lower() in usage.grouped | usage.matched or (
        name.lower() in usage.computed and table.kind(name) == "text"
    )


def _are_even_times(column: Column, usage: Usage) -> bool:
    """Times such as `09:30` are in order as text, if the query's own start with as many digits."""
    first = column.values.dropna()[:1].tolist() if column.kind == "text" else []
    if not (first and _TIME.fullmatch(first[0])):
        return False
    are_even = all(
        _TIME.fullmatch(text) and len(text) == len(first[0]) for text in column.values.dropna().unique()
    )
    return are_even and all(
        text.index(":") == first[0].index(":") for text in filter(_TIME.fullmatch, usage.texts)
    )


def _counted(column: Column, key: str, usage: Usage) -> Column:
    """A merged number stands in each of its rows, except where it is added up or may be later."""
    if key in usage.summed and key not in usage.grouped:
        return column.counted_once()
    return column if key in usage.computed | usage.grouped else column.as_listed()


def _refuse_named_periods(name: str, column: Column) -> None:
    texts: list[str] = sorted(column.values.dropna().unique()) if column.kind == "text" else []
    if (places := places_in_time(texts, column.conventions.locale)) and places != sorted(places):
        problem = f"SQL would run through {quoted(name)} in alphabetical order, and not in time"
        raise BlockError(f"{problem}; use the `sort` and `window` steps, or order by a date")


def to_arrow(columns: dict[str, Column]) -> pa.Table:
    return pa.table({name: _narrowed(column) for name, column in columns.items()})


def _refuse_several_offsets(table: Table, name: str, usage: Usage) -> None:
    """SQL is given each time as it was written, so it would subtract across zones wrongly."""
    times = [table[each] for each in table.info if each.lower() in usage.subtracted]
    offsets = [each.offset_minutes() for each in times if each.offsets is not None]
    if offsets and pd.Series(np.concatenate(offsets)).nunique() > 1:
        hint = "add `timezone: UTC` under `data`, or subtract in a `derive` step"
        raise BlockError(f"the times in {quoted(name)} are subtracted, but their offsets differ; {hint}")


def _narrowed(column: Column) -> pa.ChunkedArray:
    """Whole numbers are integers and whole days are dates, so that `'Q' || quarter` is not `Q1.0`."""
    cells = column.to_arrow()
    if column.kind not in ("number", "date") or is_blank(column):
        return cells
    floats = column.floats()
    if column.kind == "date":
        return cells.cast(pa.timestamp("us") if (floats % DAY > 0).any() else pa.date32())
    is_whole = not ((floats != np.floor(floats)) & ~np.isnan(floats) | (np.abs(floats) > LARGEST_EXACT)).any()
    return cells.cast(pa.int64()) if is_whole else cells


def conversion(position: int, sql_type: str) -> tuple[ColumnKind, str]:
    """A result column's kind, and the SQL that gives it as floats, integers or text."""
    if sql_type in ("bigint", "ubigint"):
        return "number", f"#{position}"
    if sql_type.removeprefix("u") in _NUMBERS or sql_type in ("boolean", "null", '"null"'):
        return "boolean" if sql_type == "boolean" else "number", f"#{position}::DOUBLE"
    if sql_type.startswith(("date", "timestamp")):
        return "date", f"epoch_ms(TRY_CAST(#{position} AS TIMESTAMP))::DOUBLE"
    return "text", f"#{position}::VARCHAR"


def from_arrow(cells: pa.ChunkedArray, kind: ColumnKind) -> Column:
    if pa.types.is_integer(cells.type):
        # More digits than a number holds exactly make a code.
        largest = pc.max(pc.abs(cells.cast(pa.float64(), safe=False))).as_py() or 0
        kind = "text" if largest > LARGEST_EXACT else kind
    if kind == "text":
        return Column.from_arrow(cells.cast(pa.large_string()))
    return column_of(cells.cast(pa.float64()).to_numpy(), kind)


def with_currencies(result: Table, given: dict[str, Column], usage: Usage) -> Table:
    """Amounts in several currencies that were passed along get them back, if their rows can be told."""
    passed = [name for name in result.info if _is_passed(name, result[name], given, usage)]
    mixed = [name for name in passed if given[name].unit == MIXED]
    if not mixed:
        return result
    length = len(given[mixed[0]].cells)
    keys = [concatenated([Column(given[name].cells), Column(result[name].cells)]) for name in passed]
    both = Groups.of(keys, length + len(result))
    before, after = both._replace(codes=both.codes[:length]), both.codes[length:]
    for name in mixed:
        currencies = before.over(currencies_of(given[name]).cells)
        if (currencies.nunique().to_numpy()[after] < 2).all():
            result = result.assign(
                {name: in_currencies(result[name], Column(currencies.first().array).take(after))}
            )
    return result


def _is_passed(name: str, column: Column, given: dict[str, Column], usage: Usage) -> bool:
    return name in given and given[name].kind == column.kind and name.lower() not in usage.aliases


def with_history(name: str, column: Column, given: dict[str, Column], usage: Usage) -> Column:
    """A column that the query only passed along keeps what was known about it."""
    if _is_passed(name, column, given, usage):
        column = as_stored(given[name].with_cells(column.cells))
    return replace(
        column,
        is_sort_key=column.is_sort_key or usage.has_order_by,
        is_grouped_exactly=column.is_grouped_exactly or usage.has_group_by,
    )
