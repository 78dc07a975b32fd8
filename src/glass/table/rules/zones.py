"""`timezone`: times as the clocks of one place show them."""

import re
from dataclasses import replace
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.block.section import Text
from glass.errors import BlockError, nearest, quoted
from glass.table.cells.times import read_time
from glass.table.column import Column

_OFFSET = re.compile(r"(UTC|GMT)?([-+]\d\d?(:?\d\d)?)?")
_MINUTE = np.timedelta64(1, "m")
# Before 1900 offsets were local mean times, and Python's dates end with 9999.
_EARLIEST, _LATEST = np.datetime64("1900-01-01", "ms"), np.datetime64("9999-01-01", "ms")
_WRITABLE = np.datetime64("0001-01-01", "ms"), np.datetime64("9999-12-31T23:59:59.999")


def in_zone(column: Column, name: Text | None) -> Column:
    """Times with an offset are converted. Those without are the zone's own, and days stay days."""
    return _converted(column, _zone_named(name)) if name else column


def _zone_named(name: Text) -> tzinfo:
    time = read_time(f"0:00 {name.upper()}") if _OFFSET.fullmatch(name.upper()) else None
    if time and time.offset is not None:
        return timezone(timedelta(minutes=time.offset))
    try:
        return ZoneInfo(name)
    except KeyError, ValueError, OSError:
        zones = sorted(available_timezones())
    by_city = {zone.rpartition("/")[2]: zone for zone in zones} | {zone: zone for zone in zones}
    match = nearest(name.replace(" ", "_"), by_city)
    hint = (
        f"did you mean {quoted(by_city[match])}?" if match else "write it like Europe/Berlin, UTC or +05:30"
    )
    raise BlockError(f"unknown `timezone` {quoted(name)}; {hint}", name.line)


def _converted(column: Column, zone: tzinfo) -> Column:
    if column.kind != "date" or (column.offsets is None and not column.has_times()):
        return column
    clocks = column.cells.to_numpy()
    offsets = np.full(len(clocks), np.nan) if column.offsets is None else column.offsets.to_numpy(float)
    is_local = np.isnan(offsets)
    instants = clocks - np.nan_to_num(offsets).astype("timedelta64[m]")
    shift = _offsets_at(instants, zone)
    if is_local.any():
        # A local time was looked up as if it were UTC. That gives its instant, which is looked up again.
        shift = np.where(is_local, _offsets_at(instants - shift, zone), shift)
    converted = Column.of(np.where(is_local, clocks, np.clip(instants + shift, *_WRITABLE)), "date")
    return replace(column, cells=converted.cells).with_offsets(shift / _MINUTE)


def _offsets_at(instants: NDArray[np.datetime64], zone: tzinfo) -> NDArray[np.timedelta64]:
    instants = np.clip(instants, _EARLIEST, _LATEST)
    clocks = pd.DatetimeIndex(instants, tz="UTC").tz_convert(zone).tz_localize(None).to_numpy()
    offsets: NDArray[np.timedelta64] = (clocks - instants).astype("timedelta64[m]")
    return offsets
