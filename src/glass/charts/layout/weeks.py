"""Where each day of a calendar lies, and the names of its weekdays, months and years."""

from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from glass.charts.channels.runs import run_starts
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.text import LINE, widest
from glass.formats.calendar import spell
from glass.locales import nearest_locale

_WALL_WEEKS = 6
_STRIP_DAYS = 371
_MONTH_GAP = 0.35
"""As a share of a week's width."""
_LARGEST = 30


class WeekGrid(NamedTuple):
    x: Floats
    y: Floats
    """The top left of each day's cell."""
    size: tuple[float, float]
    height: float
    labels: list[Label]
    dates: list[list[str]]
    """For a wall calendar: ways to write each day in its cell, the fullest first."""


def lay_out(context: ChartContext, days: range, box: Box, has_values: bool) -> WeekGrid:
    """As large as the box allows, whose height may be infinite."""
    weeks, weekdays = _weeks_and_weekdays(context, np.array(days))
    if weeks[-1] - weeks[0] < _WALL_WEEKS:
        return _wall(context, days, weeks - weeks[0], weekdays, box, has_values)
    return _strips(context, days, weeks, weekdays, box)


def _first_weekday(context: ChartContext) -> int:
    """Monday, which is 0, unless a `locale` was set: the default language would give Sunday."""
    return nearest_locale(context.locale).first_week_day if context.source.locale else 0


def _weeks_and_weekdays(context: ChartContext, days: RowIndices) -> tuple[RowIndices, RowIndices]:
    return np.divmod(days + 3 - _first_weekday(context), 7)  # 1970 began on a Thursday.


def _wall(
    context: ChartContext, days: range, weeks: RowIndices, weekdays: RowIndices, box: Box, has_values: bool
) -> WeekGrid:
    """A row for each week. A cell with a value is high enough for that and the day's number."""
    line, muted, count = LINE * context.zoom + 2, context.color("muted"), int(weeks[-1]) + 1
    width = min(box.width / 7, 92)
    wanted = 2 * line + 10 if has_values else min(width * 0.8, 52)
    height = max(min(wanted, (box.height - 2 * line - 2) / count), 4)
    first, last = (spell(_moment(day), "yMMM", context.locale) for day in (days[0], days[-1]))
    labels = [
        Label([" – ".join(dict.fromkeys([first, last]))], box.left, box.top + line / 2, context.color("text"))
    ]
    forms = (_weekday_names(context, form) for form in ("abbreviated", "short"))
    names = next((each for each in forms if widest(each) * context.zoom + 7 < width), None)
    for index, name in enumerate(names or _weekday_names(context, "narrow")):
        labels.append(Label([name], box.left + index * width + 4, box.top + 1.5 * line, muted))
    dates = [
        [spell(moment, "MMMd", context.locale), "1"] if moment.day == 1 else [str(moment.day)]
        for moment in map(_moment, days)
    ]
    top = 2 * line + 2
    x, y = box.left + weekdays * width, box.top + top + weeks * height
    return WeekGrid(x, y, (width - 3, height - 3), top + count * height, labels, dates)


def _strips(
    context: ChartContext, days: range, weeks: RowIndices, weekdays: RowIndices, box: Box
) -> WeekGrid:
    """A column for each week, and past a year a strip for each year, with the months above each other."""
    line, muted = LINE * context.zoom + 2, context.color("muted")
    dates = np.array(days).astype("datetime64[D]")
    months = dates.astype("datetime64[M]").astype(np.intp)
    if len(days) > _STRIP_DAYS:
        new_years = dates.astype("datetime64[Y]").astype("datetime64[D]").astype(np.intp)
        strips = months // 12 - months[0] // 12
        columns = weeks - _weeks_and_weekdays(context, new_years)[0] + months % 12 * _MONTH_GAP
    else:
        strips, columns = np.zeros_like(weeks), weeks - weeks[0] + (months - months[0]) * _MONTH_GAP
    names, count = _weekday_names(context, "abbreviated"), int(strips[-1]) + 1
    years = [spell(_moment(days[start]), "y", context.locale) for start in run_starts(strips)]
    left, above, between = widest(names + years) * context.zoom + 12, line + 7, 8
    fitting = (box.height / count - above - between) / 7
    step = max(min((box.width - left) / (columns.max() + 1), fitting, _LARGEST), 2)
    pitch = above + 7 * step + between
    x, y = box.left + left + columns * step, box.top + strips * pitch + above + weekdays * step

    labels = []
    every = next((each for each in (1, 2, 3) if each * step >= line - 2), 6)
    for strip, year in enumerate(years):
        top = box.top + strip * pitch
        labels.append(Label([year], box.left, top + line / 2, context.color("text")))
        for index in range(0, 7, every):
            labels.append(Label([names[index]], box.left, top + above + (index + 0.45) * step, muted))
    # The name of a month of which only a few days are shown gives way to the next one's.
    starts = run_starts(months).tolist()
    for start in starts[1:] + starts[:1]:
        moment, top = _moment(days[start]), box.top + int(strips[start]) * pitch
        is_new_year = moment.month == 1 and start > 0 and count == 1
        text = spell(moment, "y" if is_new_year else "MMM", context.locale)
        place = min(float(x[start]), box.right - widest([text]) * context.zoom - 1)
        labels.append(Label([text], place, top + line / 2, context.color("text") if is_new_year else muted))
    side = step - min(max(step / 7, 0.5), 3)
    return WeekGrid(x, y, (side, side), count * pitch, labels, [])


def _moment(day: int) -> datetime:
    return datetime(1970, 1, 1) + timedelta(day)


def _weekday_names(context: ChartContext, form: str) -> list[str]:
    names = nearest_locale(context.locale).days["stand-alone"][form]
    return [str(names[(_first_weekday(context) + index) % 7]) for index in range(7)]
