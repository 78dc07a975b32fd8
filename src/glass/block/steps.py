"""The `transformations` and `checks` keys."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from glass.block.conditions import Condition
from glass.block.data import Data
from glass.block.section import Between, Expression, Matching, Section, Sql, Text, keys_of

Period = Literal["hour", "day", "week", "month", "quarter", "year"]


@dataclass(frozen=True, kw_only=True)
class Step(Section):
    has_short_form = True

    @property
    def name(self) -> str:
        return next(name for name, step in STEPS.items() if step is type(self))


@dataclass(frozen=True, kw_only=True)
class Filter(Step):
    where: Annotated[Condition, "An expression, or {column: {operator: value}}"]


@dataclass(frozen=True, kw_only=True)
class Derive(Step):
    columns: Annotated[dict[Text, Expression], "Each new column's name and expression"]


@dataclass(frozen=True, kw_only=True)
class Aggregate(Step):
    group_by: Annotated[list[dict[Text, Period] | Text], "Columns, or dates by period as {day: month}"] = (
        field(default_factory=list)
    )
    sum: list[Text] = field(default_factory=list)
    avg: list[Text] = field(default_factory=list)
    count: Annotated[bool | list[Text], "Columns whose filled cells are counted, or true for rows"] = False
    min: list[Text] = field(default_factory=list)
    max: list[Text] = field(default_factory=list)
    median: list[Text] = field(default_factory=list)
    std: list[Text] = field(default_factory=list)
    count_distinct: list[Text] = field(default_factory=list)
    first: list[Text] = field(default_factory=list)
    last: list[Text] = field(default_factory=list)
    percentiles: Annotated[dict[str, list[Text]], Matching("^p[1-9][0-9]?$")] = field(default_factory=dict)
    fill: Annotated[
        Literal["blank"] | float | None, "Adds the periods that have no rows, with this value"
    ] = None

    def groupings(self) -> list[tuple[Text, Period | None]]:
        """Each column of `groupBy`, with its period if it has one."""
        pairs = (key.items() if isinstance(key, dict) else [(key, None)] for key in self.group_by)
        return [pair for each in pairs for pair in each]

    def functions(self) -> list[tuple[str, bool | list[Text]]]:
        """Each function with its columns, in the order written."""
        known = keys_of(Aggregate)
        return [
            (name, getattr(self, known[name].field) if name in known else self.percentiles[name])
            for name in self.lines
            if name not in ("groupBy", "fill")
        ]


@dataclass(frozen=True, kw_only=True)
class SortKey(Section):
    has_short_form = True

    column: Text
    direction: Literal["asc", "desc"] = "asc"


@dataclass(frozen=True, kw_only=True)
class Sort(Step):
    by: list[SortKey]


@dataclass(frozen=True, kw_only=True)
class Select(Step):
    columns: Annotated[list[Text] | None, "The columns to keep, in this order"] = None
    exclude: Annotated[list[Text] | None, "The columns to drop"] = None


@dataclass(frozen=True, kw_only=True)
class Rename(Step):
    mapping: Annotated[dict[Text, Text], "Old names and new names"]


@dataclass(frozen=True, kw_only=True)
class Limit(Step):
    count: Annotated[int | None, Between(0), "How many rows to keep"] = None
    offset: Annotated[int, Between(0), "How many rows to pass over first"] = 0


@dataclass(frozen=True, kw_only=True)
class Join(Step):
    data: Annotated[Data, "The rows to join with"]
    on: Annotated[dict[Text, Text] | list[Text], "The key: a name, a list, or {left: right}"]
    how: Literal["left", "inner", "full"] = "left"


@dataclass(frozen=True, kw_only=True)
class Pivot(Step):
    index: Annotated[list[Text], "The columns that name a row"]
    columns: Annotated[Text, "The column whose values become columns"]
    values: Annotated[Text, "The column that fills the cells"]


@dataclass(frozen=True, kw_only=True)
class Unpivot(Step):
    columns: Annotated[list[Text], "The columns that become rows"]
    as_: Annotated[list[Text] | None, "Names for the two new columns; default [key, value]"] = None


@dataclass(frozen=True, kw_only=True)
class Window(Step):
    column: Text
    op: Literal["cumsum", "rollingAvg", "diff", "pctChange", "rank", "share", "streak"]
    size: Annotated[int | None, Between(1), "How many rows the window spans"] = None
    group_by: list[Text] = field(default_factory=list)
    as_: Annotated[Text | None, "The new column's name"] = None


@dataclass(frozen=True, kw_only=True)
class Top(Step):
    count: Annotated[int, Between(1), "How many values keep their names"]
    column: Annotated[Text, "The column whose other values are renamed"]
    by: Annotated[Text | None, "The column whose sum ranks them; without it, their number of rows"] = None
    other: Annotated[Text | None, "The name for the rest; default Other"] = None


@dataclass(frozen=True, kw_only=True)
class Explode(Step):
    column: Annotated[Text, "A column of lists, or of text such as 'a, b'"]


@dataclass(frozen=True, kw_only=True)
class SqlStep(Step):
    query: Annotated[Sql, "One DuckDB SELECT over the table `data`"]


STEPS: dict[str, type[Step]] = {
    "filter": Filter,
    "derive": Derive,
    "aggregate": Aggregate,
    "sort": Sort,
    "select": Select,
    "rename": Rename,
    "limit": Limit,
    "join": Join,
    "pivot": Pivot,
    "unpivot": Unpivot,
    "window": Window,
    "top": Top,
    "explode": Explode,
    "sql": SqlStep,
}


@dataclass(frozen=True, kw_only=True)
class RowCount(Section):
    min: Annotated[int | None, Between(0)] = None
    max: Annotated[int | None, Between(0)] = None


@dataclass(frozen=True, kw_only=True)
class Check(Section):
    has_short_form = True

    expression: Annotated[Expression | None, "Must hold for every row"] = None
    not_null: Annotated[list[Text] | None, "Columns with no missing cell"] = None
    unique: Annotated[list[Text] | None, "Columns whose values, taken together, never repeat"] = None
    row_count: RowCount | None = None
