"""Dates as a reader sees them. They come as milliseconds since 1970, and no time zone can move a label."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glass.formats import d3_dates
from glass.formats.base import BaseFormat, Floats
from glass.formats.calendar import spell, spell_week


class _Wording(NamedTuple):
    unit: str
    """The coarsest of numpy's units that holds the start of every such period."""
    whole: str
    fine: str
    """What changes from one tick to the next."""
    coarse: str = ""
    """What changes only now and then, and stands on a second line."""


_PERIODS = {
    "millisecond": _Wording("ms", "yMMMd HmsS", "HmsS", "MMMd"),
    "second": _Wording("s", "yMMMd Hms", "Hms", "MMMd"),
    "minute": _Wording("m", "yMMMd Hm", "Hm", "MMMd"),
    "hour": _Wording("m", "yMMMd Hm", "Hm", "MMMd"),
    "day": _Wording("D", "yMMMd", "MMMd", "y"),
    "week": _Wording("D", "yMMMd", "MMMd", "y"),
    "month": _Wording("M", "yMMM", "MMM", "y"),
    "quarter": _Wording("M", "yQQQ", "QQQ", "y"),
    "year": _Wording("Y", "y", "y"),
}
_PERIOD_OF_UNIT = {"ms": "millisecond", "s": "second", "m": "minute", "D": "day", "M": "month", "Y": "year"}


@dataclass(frozen=True)
class DateFormat(BaseFormat):
    locale: str
    period: str = "day"
    """What each date stands for: `millisecond`, `second`, `minute`, or a column's period."""
    pattern: str | None = None
    prefix: str = ""
    suffix: str = ""

    def __post_init__(self) -> None:
        if self.pattern and not d3_dates.is_valid(self.pattern):
            raise self._bad_pattern("dates, such as '%b %Y'")

    @classmethod
    def of(cls, values: Floats, locale: str, period: str | None = "") -> DateFormat:
        """Without a `period`, dates that all start a month or a year stand for those. One date is a day."""
        if period:
            return cls(locale, period)
        unit, present = date_unit(values), values[np.isfinite(values)]
        is_lone_day = unit in "MY" and not (present != present[:1]).any()
        return cls(locale, "day" if is_lone_day else _PERIOD_OF_UNIT[unit])

    @property
    def unit(self) -> str:
        return _PERIODS[self.period].unit

    def exact(self, values: Floats) -> list[str]:
        if self.period == "week":
            return self._texts(values, lambda moment: spell_week(moment, self.locale))
        return self._in_skeleton(values, _PERIODS[self._period_holding(values)].whole)

    def cells(self, values: Floats) -> list[str]:
        return self.short(values) if self.pattern else self.exact(values)

    def short(self, values: Floats) -> list[str]:
        if pattern := self.pattern:
            return self._texts(values, lambda moment: d3_dates.apply(pattern, moment, self.locale))
        return self._in_skeleton(values, _PERIODS[self._period_holding(values)].whole)

    def ticks(self, values: Floats) -> list[str]:
        if self.pattern:
            return self.short(values)
        wording = _PERIODS[self._period_of_ticks(values)]
        if wording.coarse == "MMMd" and len(set(as_dates(values).astype("datetime64[Y]").tolist())) == 1:
            return self._in_skeleton(values, f"MMMd {wording.fine}")
        return self._in_skeleton(values, wording.whole)

    def tick_lines(self, values: Floats) -> list[list[str]]:
        """The year stands under the first day or month that has it, and the day under its first time."""
        if self.pattern:
            return super().tick_lines(values)
        wording = _PERIODS[self._period_of_ticks(values)]
        labels = []
        previous: datetime | None = None
        for text, moment in zip(self._in_skeleton(values, wording.fine), _moments(values), strict=True):
            labels.append([text])
            if wording.coarse and moment:
                is_new_year = not previous or previous.year != moment.year
                if is_new_year:
                    labels[-1].append(spell(moment, "y" if wording.coarse == "y" else "yMMMd", self.locale))
                elif previous and wording.coarse != "y" and previous.date() != moment.date():
                    labels[-1].append(spell(moment, wording.coarse, self.locale))
            previous = moment
        return labels

    def _period_holding(self, values: Floats) -> str:
        """The format's period, or a finer one if a date lies within a period, as a rule's date may."""
        finest, periods = _PERIOD_OF_UNIT[date_unit(values)], list(_PERIODS)
        if periods.index(finest) < periods.index(_PERIOD_OF_UNIT[self.unit]):
            return finest
        return "month" if self.period == "quarter" and not _start_quarters(values) else self.period

    def _period_of_ticks(self, values: Floats) -> str:
        if len(values) < 2:
            return self._period_holding(values)
        period = _PERIOD_OF_UNIT[date_unit(values)]
        return (
            "quarter" if (period, self.period) == ("month", "quarter") and _start_quarters(values) else period
        )

    def _in_skeleton(self, values: Floats, skeleton: str) -> list[str]:
        return self._texts(values, lambda moment: spell(moment, skeleton, self.locale))

    def _texts(self, values: Floats, write: Callable[[datetime], str]) -> list[str]:
        present = values[np.isfinite(values)]
        texts = [
            write(moment) if moment else str(np.datetime_as_string(as_dates(present[row]), "auto"))
            for row, moment in enumerate(_moments(present))
        ]
        return self._placed(values, self._affixed(texts))


def as_dates(milliseconds: Floats) -> NDArray[np.datetime64]:
    return milliseconds.astype("datetime64[ms]")


def date_unit(values: Floats) -> str:
    """The coarsest of numpy's units that holds every date."""
    dates = as_dates(values[np.isfinite(values)])
    unit = "ms"
    for coarser in ("s", "m", "D", "M", "Y"):
        if (dates.astype(f"datetime64[{coarser}]") != dates).any():
            break
        unit = coarser
    return unit


def end_months(distinct: Floats) -> bool:
    """Whether these different dates are each the last day, or working day, of a month of their own."""
    months = as_dates(distinct).astype("datetime64[M]")
    are_late = (as_dates(distinct) + np.timedelta64(4, "D")).astype("datetime64[M]") > months
    return len(np.unique(months)) == len(distinct) > 1 and bool(are_late.all())


def _start_quarters(values: Floats) -> bool:
    return not (as_dates(values[np.isfinite(values)]).astype("datetime64[M]").astype(int) % 3).any()


def _moments(values: Floats) -> list[datetime | None]:
    """None outside the years 1 to 9999, which Python has no dates for. Those are written in ISO form."""
    return [moment if isinstance(moment, datetime) else None for moment in as_dates(values).tolist()]
