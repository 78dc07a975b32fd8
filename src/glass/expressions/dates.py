"""`new Date(x)` and its methods. The machine's time zone plays no part."""

import re
from collections.abc import Callable

import numpy as np

from glass.expressions.scope import EvaluationScope, Function
from glass.expressions.values import OperandError, Value, to_text
from glass.expressions.vectors import Coded, Dense, Vector
from glass.table.arrays import Floats
from glass.table.cells.dates import read_moment, read_moments

MINUTE, DAY = 60_000, 86_400_000
_EARLIEST, _LATEST = -62_135_596_800_000, 253_402_300_799_999
PERIOD = re.compile(r"[0-9]{4}(-[0-9]{2})?")


def time_in(text: str) -> float | None:
    """The local time that `text` spells, read as a cell is, in milliseconds since 1970."""
    moment = read_moment(text)
    return None if moment is None else float(moment.clock.astype("datetime64[ms]").astype(np.int64))


def offset_in(text: str) -> float | None:
    """The milliseconds east of UTC, if `text` is a time with an offset."""
    moment = read_moment(text) if ":" in text else None
    return None if moment is None or moment.offset is None else float(moment.offset * MINUTE)


def start_of(text: str) -> float | None:
    """Like `time_in`, but a year or a month stands for its first day."""
    return time_in(as_day(text))


def as_day(text: str) -> str:
    return f"{text}-01-01"[:10] if PERIOD.fullmatch(text) else text


def writable(times: Floats) -> Floats:
    """Exports and charts can write only the years 1 to 9999. Other times are missing."""
    return np.where((times >= _EARLIEST) & (times <= _LATEST), times, np.nan)


def paired(left: Vector, right: Vector) -> tuple[Dense, Dense] | None:
    """Both sides as dates, if one is dates and the other is dates or spells them."""
    if not (_is_date(left) or _is_date(right)):
        return None
    left_dates, right_dates = as_dates(left), as_dates(right)
    return None if left_dates is None or right_dates is None else (left_dates, right_dates)


def on_one_clock(left: Dense, right: Dense) -> tuple[Floats, Floats]:
    """For comparing: the instants where both have offsets, and otherwise the days and hours as written."""
    if left.offsets is None or right.offsets is None:
        return left.values, right.values
    return left.values - np.nan_to_num(left.offsets - right.offsets), right.values


def _is_date(vector: Vector) -> bool:
    return isinstance(vector, Dense) and vector.is_date


def as_dates(vector: Vector) -> Dense | None:
    """None unless every value is a date, spells one or is missing."""
    if isinstance(vector, Dense):
        return vector if vector.is_date or vector.missing().all() else None
    first = next((value for value in vector.values if value is not None), "2000-01-01")
    if not isinstance(first, str) or time_in(first) is None:
        return None
    read = _read(vector, [value if isinstance(value, str) else "" for value in vector.values])
    return read if np.array_equal(read.missing(), vector.missing()) else None


def times_in(texts: list[str]) -> Dense:
    """`time_in` and `offset_in` for each text."""
    clocks, minutes = read_moments(texts)
    times = np.where(np.isnat(clocks), np.nan, clocks.astype(np.float64))
    return Dense(times, "Date", offsets=None if np.isnan(minutes).all() else minutes * MINUTE)


def _read(vector: Coded, texts: list[str]) -> Dense:
    """`texts` has one for each of the vector's values."""
    times, codes = times_in(texts), vector.codes
    return Dense(times.values[codes], "Date", offsets=None if times.offsets is None else times.offsets[codes])


def _new_date(scope: EvaluationScope, *parts: Vector) -> Dense:
    if len(parts) > 1:
        dates = Dense(_from_fields(*(np.trunc(scope.floats(part)) for part in parts)))
    elif isinstance(parts[0], Dense):
        dates = parts[0]
    else:
        values = parts[0].values
        dates = _read(parts[0], ["" if isinstance(each, float) else as_day(to_text(each)) for each in values])
        if float in parts[0].types:
            counts = np.array([each if isinstance(each, float) else np.nan for each in values])
            dates.values = np.fmax(dates.values, counts[parts[0].codes])
    return Dense(writable(np.trunc(dates.values)), "Date", offsets=dates.offsets)


def _in_utc(scope: EvaluationScope, dates: Dense) -> Dense:
    offsets = None if dates.offsets is None else np.zeros(len(dates))
    return Dense(dates.instants(), dates.type, offsets=offsets)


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
        raise OperandError(value, "is used as a date, but is not one")
    return time


def _dates(scope: EvaluationScope, vector: Vector) -> Dense:
    if isinstance(vector, Dense) and vector.is_date:
        return vector
    coded = vector.coded
    dates = _read(coded, [as_day(each) if isinstance(each, str) else "" for each in coded.values])
    if not np.array_equal(dates.missing(), coded.missing()):
        scope.convert(_to_time, vector)  # For its error, which names the row.
    return dates


def _getter(field: Callable[[Floats], Floats], in_utc: bool) -> Function:
    def get(scope: EvaluationScope, vector: Vector) -> Dense:
        dates = _dates(scope, vector)
        return Dense(field(dates.instants() if in_utc else dates.values))

    return Function(get, 1, 1)


def _floor(times: Floats, unit: str, counted_in: str) -> Floats:
    """Each time cut to a whole `unit`, and counted from 1970."""
    cut = times.astype("datetime64[ms]").astype(f"datetime64[{unit}]").astype(f"datetime64[{counted_in}]")
    return np.where(np.isnan(times), np.nan, cut.astype(np.float64))


def _to_iso_string(scope: EvaluationScope, dates: Vector) -> Vector:
    times = Dense(_dates(scope, dates).instants()).coded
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
IN_UTC = Function(_in_utc, 1, 1)

METHODS = {
    "getTime": _getter(lambda times: times, in_utc=True),
    **{f"get{name}": _getter(field, in_utc=False) for name, field in _FIELDS.items()},
    **{f"getUTC{name}": _getter(field, in_utc=True) for name, field in _FIELDS.items()},
    "toISOString": Function(_to_iso_string, 1, 1),
}
