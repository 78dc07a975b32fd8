"""`new Date(x)` and its methods. There are no time zones: a time without an offset is taken as written."""

import math
import re
from collections.abc import Callable

import numpy as np

from glass.expressions.scope import Function, Scope
from glass.expressions.values import Unfit, Value, to_text
from glass.expressions.vectors import Coded, Dense, Floats, Vector
from glass.table.cells import read_date

DAY = 86_400_000
_EARLIEST, _LATEST = -62_135_596_800_000, 253_402_300_799_999
PERIOD = re.compile(r"[0-9]{4}(-[0-9]{2})?")


def time_in(text: str) -> float | None:
    """The milliseconds since 1970 that `text` spells, as a cell would."""
    date = read_date(text)
    return None if date is None else float(date.astype("datetime64[ms]").astype(np.int64))


def start_of(text: str) -> float | None:
    """Like `time_in`, but a year or a month stands for its first day."""
    return time_in(f"{text}-01-01"[:10] if PERIOD.fullmatch(text) else text)


def writable(times: Floats) -> Floats:
    """Exports and charts can write only the years 1 to 9999. Other times are missing."""
    return np.where((times >= _EARLIEST) & (times <= _LATEST), times, np.nan)


def paired(left: Vector, right: Vector) -> tuple[Floats, Floats] | None:
    """Both sides' milliseconds, if one is dates and the other is dates or spells them."""
    if not (_is_date(left) or _is_date(right)):
        return None
    left_times, right_times = times_of(left), times_of(right)
    return None if left_times is None or right_times is None else (left_times, right_times)


def _is_date(vector: Vector) -> bool:
    return isinstance(vector, Dense) and vector.is_date


def times_of(vector: Vector) -> Floats | None:
    if isinstance(vector, Dense):
        return vector.values if vector.is_date or vector.missing().all() else None
    times = []
    for value in vector.values:
        times.append(math.nan if value is None else time_in(value) if isinstance(value, str) else None)
        if times[-1] is None:
            return None
    return np.array(times, dtype=np.float64)[vector.codes]


def _new_date(scope: Scope, *parts: Vector) -> Dense:
    if len(parts) > 1:
        times = _from_fields(*(np.trunc(scope.floats(part)) for part in parts))
    elif isinstance(parts[0], Dense):
        times = np.trunc(parts[0].values)
    else:
        read = scope.convert(
            lambda each: each if isinstance(each, float) else start_of(to_text(each)), parts[0]
        )
        times = np.trunc(np.array(read.values, dtype=np.float64))[read.codes]
    return Dense(writable(times), "Date")


def _from_fields(year: Floats, month: Floats, *rest: Floats) -> Floats:
    months = (np.where((year >= 0) & (year < 100), year + 1900, year) - 1970) * 12 + month
    is_sane = np.abs(months) < 3e6
    starts = np.where(is_sane, months, 0).astype("datetime64[M]").astype("datetime64[ms]").astype(np.float64)
    times = np.where(is_sane, starts - (DAY if rest else 0), np.nan)
    for field, length in zip(rest, (DAY, 3_600_000, 60_000, 1000, 1), strict=False):
        times = times + field * length
    return times


def _to_time(value: Value) -> float:
    time = start_of(value) if isinstance(value, str) else None
    if time is None:
        raise Unfit(value, "is used as a date, but is not one")
    return time


def _milliseconds(scope: Scope, vector: Vector) -> Floats:
    if isinstance(vector, Dense) and vector.is_date:
        return vector.values
    read = scope.convert(_to_time, vector)
    return np.array(read.values, dtype=np.float64)[read.codes]


def _getter(field: Callable[[Floats], Floats]) -> Function:
    return Function(lambda scope, dates: Dense(field(_milliseconds(scope, dates))), 1, 1)


def _floor(times: Floats, unit: str, counted_in: str) -> Floats:
    """Each time cut to a whole `unit`, and counted from 1970."""
    cut = times.astype("datetime64[ms]").astype(f"datetime64[{unit}]").astype(f"datetime64[{counted_in}]")
    return np.where(np.isnan(times), np.nan, cut.astype(np.float64))


def _to_iso_string(scope: Scope, dates: Vector) -> Vector:
    times = Dense(_milliseconds(scope, dates)).coded
    moments = np.array(times.values, dtype=np.float64).astype("datetime64[ms]")
    texts = np.datetime_as_string(moments, timezone="UTC").tolist()
    return Coded(times.codes, [None if text == "NaT" else text for text in texts])


_FIELDS: dict[str, Callable[[Floats], Floats]] = {
    "FullYear": lambda times: _floor(times, "Y", "Y") + 1970,
    "Month": lambda times: _floor(times, "M", "M") % 12,
    "Date": lambda times: np.floor(times / DAY) - _floor(times, "M", "D") + 1,
    "Day": lambda times: (np.floor(times / DAY) + 4) % 7,
    "Hours": lambda times: np.floor(times / 3_600_000) % 24,
    "Minutes": lambda times: np.floor(times / 60_000) % 60,
    "Seconds": lambda times: np.floor(times / 1000) % 60,
}

NEW_DATE = Function(_new_date, 1, 7)

METHODS = {
    "getTime": _getter(lambda times: times),
    **{f"get{zone}{name}": _getter(field) for zone in ("", "UTC") for name, field in _FIELDS.items()},
    "toISOString": Function(_to_iso_string, 1, 1),
}
