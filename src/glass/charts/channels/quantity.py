"""Numbers or dates, one for each row."""

import math
import re
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from glass.block.chart import Scale
from glass.charts.channels.base import BaseChannel
from glass.charts.context import ChartContext, Mask
from glass.errors import BlockError, quoted
from glass.formats import DateFormat, NumberFormat, ValueFormat
from glass.table.units import read_amount
from glass.yamltree import Scalar

ISO_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d(:\d\d){1,2}(\.\d+)?Z?)?)?)?")


@dataclass(frozen=True)
class Quantity(BaseChannel):
    """Dates are milliseconds since 1970."""

    scale: Scale
    format: ValueFormat
    is_centered: bool = False
    """Whether dates were moved to the middle of their periods, where no tick belongs."""

    @property
    def is_date(self) -> bool:
        return isinstance(self.format, DateFormat)

    @property
    def is_year(self) -> bool:
        return isinstance(self.format, NumberFormat) and self.format.is_bare

    @property
    def unit(self) -> str:
        return self.format.unit if isinstance(self.format, NumberFormat) else ""

    @property
    def is_log(self) -> bool:
        return (self.scale.type or "").lower() == "log"

    def texts(self) -> list[str]:
        """In full, for read-outs. A value that repeats is written once."""
        codes, distinct = pd.factorize(self.values, use_na_sentinel=False)
        texts = self.format.exact(distinct)
        return [texts[code] for code in codes.tolist()]

    def short_texts(self) -> list[str]:
        """For labels on marks."""
        return self.format.short(self.values)

    def find(self, text: str) -> float | None:
        """The value that a block means by this text, if it is one."""
        if not self.is_date:
            return read_amount(text, self.unit)
        try:
            is_date = ISO_DATE.fullmatch(text)
            return float(np.datetime64(text.removesuffix("Z"), "ms").astype(float)) if is_date else None
        except ValueError:
            return None

    def locate(self, scalar: Scalar) -> float:
        """A value written in the block."""
        value = self.find(scalar.text)
        if value is None or not abs(value) < 1e150 or (self.is_log and value <= 0):
            number = "a number above 0" if self.is_log else "a number"
            wanted = "a date such as 2026-03-01" if self.is_date else number
            problem = f"{quoted(self.name)} needs {wanted} here, not {quoted(scalar.text)}"
            raise BlockError(problem, scalar.line)
        return value

    def domain(self) -> tuple[float, float]:
        """The ends that the block sets, in its order. An end that it leaves open is infinite."""
        if self.scale.domain is None:
            return -math.inf, math.inf
        ends = self.scale.domain
        if len(ends) == 2:
            first = -math.inf if ends[0].value is None else self.locate(ends[0])
            last = math.inf if ends[1].value is None else self.locate(ends[1])
            if first != last:
                return first, last
        problem = f"the `domain` of {quoted(self.name)} takes two different values, [least, greatest]"
        raise BlockError(problem, self.scale.line_of("domain"))

    def positive(self, context: ChartContext) -> Self:
        """With the values that a log scale has no place for made missing, and a warning."""
        if not self.is_log:
            return self
        problem = f"of {quoted(self.name)} at or below zero cannot be drawn on a log scale; try `symlog`"
        context.warn_of(self.values <= 0, problem, self.scale.line_of("type"))
        return self.with_values(np.where(self.values > 0, self.values, np.nan))

    def outside(self, context: ChartContext, fate: str) -> Mask:
        """Which values lie outside the block's domain. The warning tells their `fate`."""
        if self.scale.domain is None:
            return np.zeros(len(self.values), bool)
        low, high = sorted(self.domain())
        slack = 1e-12 * np.abs(self.values)
        outside = (self.values + slack < low) | (self.values - slack > high)
        problem = f"of {quoted(self.name)} outside the `domain` will be {fate}"
        context.warn_of(outside, problem, self.scale.line_of("domain"))
        return outside

    def showable(self, context: ChartContext) -> Self:
        """With the values that the axis has no place for made missing, and a warning."""
        shown = self.positive(context)
        if self.scale.domain is None:
            return shown
        return self.with_values(np.where(shown.outside(context, "left out"), np.nan, shown.values))
