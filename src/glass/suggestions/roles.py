"""What each column of a table is good for in a chart."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from glass.errors import BlockError
from glass.formats import are_whole, are_years
from glass.table import Column, Table
from glass.table.cells.numbers import looks_like_number
from glass.table.meaning import meant
from glass.table.order import places_in_time
from glass.table.units import MIXED, is_currency

# Words in a column's name, which tell what its numbers are.
_NOT_AMOUNTS = {
    "id", "no", "nr", "num", "number", "code", "key", "zip", "postcode", "phone", "sku", "isbn", "index",
    "rank", "row", "version", "lat", "lon", "lng", "latitude", "longitude", "week", "month", "day", "hour",
}  # fmt: skip
_AMOUNTS = {
    "sales", "revenue", "net", "gross", "amount", "profit", "cost", "spend", "spent", "paid", "total",
    "units", "quantity", "qty", "count", "orders", "visits", "views", "clicks", "downloads", "hours",
}  # fmt: skip
_NOT_ADDITIVE = {
    "price", "rate", "avg", "average", "mean", "median", "per", "balance", "salary", "margin", "unit",
    "prices", "rates", "balances", "salaries", "margins", "percent", "percentage", "pct", "growth", "share",
    "ratio", "cumulative", "running", "ytd", "open", "close", "high", "low", "worth", "rent", "preis", "prix",
    "precio", "preço", "prezzo", "prijs", "saldo", "solde", "kontostand", "miete",
}  # fmt: skip
_CURRENCY_NAMES = {"currency", "ccy", "währung", "devise", "moneda", "moeda", "valuta", "waluta"}
_LONGEST_NAME = 40
_MOST_CATEGORIES = 200
_SAMPLE = 100_000


class Measure(NamedTuple):
    name: str
    adds_up: bool
    """True only if its name or unit says so. A mean is always safe, but a sum of temperatures is absurd."""


class Category(NamedTuple):
    name: str
    distinct: int
    is_in_time: bool = False
    """Whether its values are periods, such as the names of months, which keep their own order."""


@dataclass
class ColumnRoles:
    times: list[str] = field(default_factory=list)
    """Dates, or years."""
    measures: list[Measure] = field(default_factory=list)
    categories: list[Category] = field(default_factory=list)
    unit: tuple[str, str] | None = None
    """A column that names several currencies or units, and its commonest."""
    usable: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why each of the other columns cannot be used as it is."""


def roles_in(table: Table) -> ColumnRoles:
    roles = ColumnRoles()
    for name in table.info:
        try:
            column = meant(table, name) if table.names(name).kind == table[name].kind else table.names(name)
        except BlockError as error:
            roles.problems.append(error.message)
            continue
        roles.usable.append(name)
        distinct = column.values.nunique()
        if distinct < min(2, len(table)):
            continue
        if column.kind == "text" and distinct > 1 and _names_units(name, table):
            roles.unit = name, column.values.mode()[0]
        elif column.kind == "date" or (column.kind == "number" and _are_years(name, column)):
            roles.times.append(name)
        elif column.kind == "number":
            if column.unit != MIXED and not _is_code(name, column):
                roles.measures.append(Measure(name, _adds_up(name, column.unit)))
        elif distinct <= _MOST_CATEGORIES:
            names = column.texts().dropna().unique().tolist()
            are_lists = any(", " in each for each in names) and all(map(_lists_amounts, names))
            if not are_lists and np.mean(list(map(len, names))) <= _LONGEST_NAME:
                in_time = places_in_time(names, column.conventions.locale)
                roles.categories.append(Category(name, distinct, bool(in_time)))
    roles.measures.sort(key=lambda measure: not measure.adds_up)
    # Prefer categories that fit in one bar chart, and then those with more than two values.
    roles.categories.sort(key=lambda category: (category.distinct > 20, category.distinct < 3))
    return roles


def _lists_amounts(text: str) -> bool:
    return all(map(looks_like_number, text.split(", ")))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _names_units(name: str, table: Table) -> bool:
    """Whether the column says what each row's amounts are in. Exchange rates are there to be compared."""
    is_named = not _CURRENCY_NAMES.isdisjoint(_words(name))
    # Measurements of all sorts, in one column.
    is_named |= name.lower() == "unit" and "value" in map(str.lower, table.info)
    return is_named and all({"rate", "rates"}.isdisjoint(_words(each)) for each in table.info)


def _are_years(name: str, column: Column) -> bool:
    return not column.unit and are_years(name, column.floats(), is_measure=True)


def _is_code(name: str, column: Column) -> bool:
    """Whether the numbers are no amounts, but ids, coordinates, ranks or parts of a date."""
    values, words = column.floats()[:_SAMPLE], _words(name)
    if column.unit or _AMOUNTS.intersection(words):
        return False
    is_named = "#" in name or (bool(words) and words[-1] in _NOT_AMOUNTS and "per" not in words)
    return is_named or (len(values) > 4 and are_whole(values) and bool((np.diff(values) == 1).all()))


def _adds_up(name: str, unit: str) -> bool:
    words = set(_words(name))
    return (
        "%" not in unit + name and not words & _NOT_ADDITIVE and (is_currency(unit) or bool(words & _AMOUNTS))
    )
