"""Numbers and dates as a reader sees them."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glass.block import Text
from glass.charts import engine
from glass.charts.request import Floats
from glass.charts.text import clean
from glass.errors import BlockError, quoted
from glass.table.column import number_text

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_SUFFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K"))
_D3_NUMBER = re.compile(r"([ -~]?[<>=^])?[-+( ]?[$#]?0?\d{0,2},?(\.\d{1,2})?~?[bcdefgnoprsxX%]?")
_D3_DATE = re.compile(r"(?=.*%[^%])([^%]|%[-_0]?[aAbBcdefgGHIjLmMpqQsSuUVwWxXyYZ%]){1,60}")
_YEAR_NAME = re.compile(r"(?<![a-z])(year|yr|fy|jahr|année|año|ano|anno|jaar|år)(?![a-z])|年", re.IGNORECASE)


@dataclass(frozen=True)
class NumberFormat:
    unit: str = ""
    is_bare: bool = False
    """For whole numbers that name things, such as years."""

    @property
    def is_money(self) -> bool:
        return self.unit not in ("", "%")

    def exact(self, values: Floats) -> list[str]:
        """For tooltips and tables."""
        values = self._scaled(values)
        decimals = _decimals(values)
        if self.is_money and (decimals == 1 or (decimals is None and not (np.abs(values) < 1).any())):
            decimals = 2
        if decimals is None:
            return [self._dressed(value, _rounded(abs(value), 4)) for value in values.tolist()]
        return [self._dressed(value, _fixed(abs(value), decimals)) for value in values.tolist()]

    def short(self, values: Floats) -> list[str]:
        """For labels on marks."""
        values = self._scaled(values)
        is_large = bool((np.abs(values) >= 999_999.5).any())
        return [self._dressed(value, self._brief(abs(value), is_large)) for value in values.tolist()]

    def ticks(self, values: Floats) -> list[str]:
        scaled = self._scaled(values).tolist()
        sizes = [abs(value) for value in scaled]
        if max(sizes, default=0) >= 1e4 and all(float(f"{size:.4g}") == round(size, 4) for size in sizes):
            texts = [_compact(size, 4) for size in sizes]
        else:
            texts = [_significant(size, 14) for size in sizes]
            if self.is_money and _decimals(values) in (1, 2):
                texts = [_fixed(size, 2) for size in sizes]
        return list(map(self._dressed, scaled, texts))

    def _scaled(self, values: Floats) -> Floats:
        return values * 100 if self.unit == "%" else values

    def _brief(self, size: float, is_among_millions: bool) -> str:
        if is_among_millions and size >= 1000:
            return _compact(size, 3)
        if size >= 1000 or (size >= 1 and self.unit == "%") or (size >= 100 and self.unit):
            return _fixed(size, int(self.unit == "%" and size < 1000)).removesuffix(".0")
        if self.is_money and size >= 0.1:
            return _fixed(size, 2).removesuffix(".00")
        return _rounded(size, 2 if self.unit == "%" else 3)

    def _dressed(self, value: float, digits: str) -> str:
        if math.isnan(value):
            return ""
        if self.is_bare:
            return f"{value:.15g}"
        sign = "−" if value < 0 else ""
        if self.unit == "%":
            return f"{sign}{digits}%"
        return f"{sign}{digits} {self.unit}" if self.unit.isalpha() else f"{sign}{self.unit}{digits}"


@dataclass(frozen=True)
class DateFormat:
    """Of milliseconds since 1970. numpy knows no time zone and no locale, so neither can move a label."""

    unit: str
    """The coarsest of numpy's units that holds every date."""

    @classmethod
    def of(cls, values: Floats) -> "DateFormat":
        dates = as_dates(values[~np.isnan(values)])
        unit = "ms"
        for coarser in ("s", "m", "D", "M", "Y"):
            if (dates.astype(f"datetime64[{coarser}]") != dates).any():
                break
            unit = coarser
        return cls(unit)

    def exact(self, values: Floats) -> list[str]:
        dates = as_dates(values).astype(f"datetime64[{'D' if self.unit in 'YM' else self.unit}]")
        return [text.replace("NaT", "").replace("T", " ") for text in np.datetime_as_string(dates).tolist()]

    def short(self, values: Floats) -> list[str]:
        pattern = {"Y": "{0}", "M": "{0} {1}", "D": "{0}, {1}"}.get(self.unit, "{1}, {0}")
        return [pattern.format(*parts) for parts in self.parts(values)]

    def parts(self, values: Floats) -> list[tuple[str, str]]:
        """Each date as what changes from one to the next, and what seldom does: `Mar 1` and `2024`."""
        parts = []
        for text in self.exact(values):
            date, _, time = text.partition(" ")
            year, month, day = date.rsplit("-", 2)
            name = MONTHS[int(month) - 1]
            by_unit = {"Y": (year, ""), "M": (name, year), "D": (f"{name} {int(day)}", year)}
            parts.append(by_unit.get(self.unit, (time, f"{name} {int(day)}")))
        return parts


@dataclass(frozen=True)
class D3Format:
    """The user's own `format`, which d3 itself applies."""

    pattern: Text
    for_dates: bool

    def __post_init__(self) -> None:
        if not (_D3_DATE if self.for_dates else _D3_NUMBER).fullmatch(self.pattern):
            what = "dates, such as '%b %Y'" if self.for_dates else "numbers, such as ',.0f', '$,.2f' or '.0%'"
            raise BlockError(f"{quoted(self.pattern)} is not a d3 format for {what}", self.pattern.line)

    def exact(self, values: Floats) -> list[str]:
        function = "utcFormat" if self.for_dates else "format"
        inputs = np.nan_to_num(values).tolist()
        texts = engine.evaluate(f"{function}(datum.input, argument)", inputs, self.pattern.replace("\n", " "))
        return ["" if is_gap else clean(text) for text, is_gap in zip(texts, np.isnan(values), strict=True)]

    short = ticks = exact


Format = NumberFormat | DateFormat | D3Format


def as_dates(milliseconds: Floats) -> NDArray[np.datetime64]:
    return milliseconds.astype("datetime64[ms]")


def are_whole(values: Floats) -> bool:
    return not (np.abs(values - np.rint(values)) > 0).any()


def are_years(name: str, values: Floats, is_measure: bool) -> bool:
    """An amount that happens to be near 2,000 is a year only if its name says so."""
    is_named = bool(_YEAR_NAME.search(name))
    least, most = (1000, 2999) if is_named else (1800, 2100)
    return (
        (is_named or not is_measure) and not ((values < least) | (values > most)).any() and are_whole(values)
    )


def _decimals(values: Floats) -> int | None:
    """How many decimals write every value in full, if a few do."""
    sizes = np.abs(values)
    # The fourth decimal of a sum in the thousands is noise.
    for decimals in range(3 if (sizes >= 1000).any() else 7):
        if not (np.abs(sizes - sizes.round(decimals)) > sizes * 1e-13).any():
            return decimals
    return None


def _fixed(size: float, decimals: int) -> str:
    return f"{size:,.{decimals}f}" if size < 1e21 else f"{size:.6g}"


def _significant(size: float, digits: int) -> str:
    text = f"{size:,.{digits}g}"
    return number_text(float(text)) if "e" in text else text


def _rounded(size: float, digits: int) -> str:
    """To so many significant digits, but with all of the whole part and a little more."""
    if not 1 <= size < 1e21:
        return _significant(size, digits)
    return _fixed(size, max(digits - len(str(int(size))), digits - 2, 1)).rstrip("0").rstrip(".")


def _compact(size: float, digits: int) -> str:
    size = float(f"{size:.{digits}g}")
    unit, suffix = next((pair for pair in _SUFFIXES if pair[0] <= size < 1e15), (1, ""))
    return _significant(size / unit, digits) + suffix if size < 1e15 else f"{size:g}"
