"""Charts that may suit a table, best first. Each is a block's keys, without its `data`."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import pandas as pd

from glass.steps.groups import Groups
from glass.suggestions.roles import Category, ColumnRoles, Measure
from glass.table import Table
from glass.table.meaning import meant

BlockKeys = dict[str, Any]

_MOST_BARS = 15
_MOST_SERIES = 6
_MOST_DOTS = 5_000
_ENOUGH_FOR_A_SPREAD = 20
_SCALED_KEYS = {"line": ("x",), "scatter": ("x", "y"), "histogram": ("x",)}
_DAY = 86_400_000
_PERIOD_UP_TO_DAYS = {"hour": 3, "day": 400, "month": 3_700}


def charts_for(table: Table, roles: ColumnRoles, may_gain_gaps: bool) -> Iterator[BlockKeys]:
    """A row with an empty cell has no place on a scale, so a step drops it."""
    for chart in _charts(table, roles):
        on_scales = [chart[key] for key in _SCALED_KEYS.get(chart["type"], ())]
        if chart["type"] == "bar" and chart["x"] in roles.times:
            on_scales = [chart["x"]]
        with_gaps = [
            name
            for name in on_scales
            if name in table.info and (may_gain_gaps or table[name].cells.isna().any())
        ]
        steps: list[BlockKeys] = (
            [{"filter": {"where": {name: {"isNull": False} for name in with_gaps}}}] if with_gaps else []
        )
        # Amounts in different units belong neither in one sum nor on one axis.
        if roles.unit and roles.measures:
            name, unit = roles.unit
            steps.append({"filter": {"where": {name: unit}}})
            chart["title"] += f" ({unit})"
        yield chart | {"transformations": steps + chart.get("transformations", [])}


def _charts(table: Table, roles: ColumnRoles) -> Iterator[BlockKeys]:
    if len(table) == 1:
        yield from ({"type": "value", "title": name, "y": name} for name, _ in roles.measures[:3])
        return
    if by_year := _years_as_columns(table, roles):
        yield by_year
        return
    main = next(iter(roles.measures), None)
    for time in roles.times[:1]:
        yield _over_time(table, roles, time, main)
    for category in roles.categories[:1]:
        if main or category.distinct < len(table):
            yield _bars(table, category, main)
    if len(roles.measures) > 1 and 8 <= len(table) <= _MOST_DOTS:
        yield _scatter(table, roles)
    if main and len(table) >= _ENOUGH_FOR_A_SPREAD:
        yield {"type": "histogram", "title": f"Spread of {main.name}", "x": main.name}
    repeated = [each for each in roles.categories if each.distinct <= min(30, len(table) / 2)]
    if len(repeated) > 1:
        y, steps = _combined(table, [each.name for each in repeated[:2]], main)
        first, second = (each.name for each in repeated[:2])
        title = f"{y} by {first} and {second}"
        yield {
            "type": "heatmap",
            "title": title,
            "x": first,
            "y": second,
            "color": y,
            "transformations": steps,
        }
    for category in roles.categories[:1]:
        yield from (_bars(table, category, measure) for measure in roles.measures[1:3])


def first_rows(table: Table, roles: ColumnRoles) -> BlockKeys:
    """For data that suits no chart."""
    steps: list[BlockKeys] = [] if len(roles.usable) == len(table.info) else [{"select": roles.usable}]
    return {"type": "table", "transformations": steps + ([{"limit": 20}] if len(table) > 20 else [])}


def _years_as_columns(table: Table, roles: ColumnRoles) -> BlockKeys | None:
    years = [
        name for name in roles.usable if re.fullmatch(r"(19|20)\d\d", name) and table[name].kind == "number"
    ]
    names = [each.name for each in roles.categories if each.distinct == len(table)]
    if len(years) < 3 or not names:
        return None
    steps: list[BlockKeys] = [{"unpivot": {"columns": years, "as": ["year", "value"]}}]
    title = f"Each {names[0]} by year"
    if len(table) > _MOST_SERIES:
        steps[:0] = [{"sort": [{"column": years[-1], "direction": "desc"}]}, {"limit": _MOST_SERIES}]
        title = f"The {_MOST_SERIES} highest in {years[-1]}, by year"
    return {
        "type": "line",
        "title": title,
        "x": "year",
        "y": "value",
        "color": names[0],
        "transformations": steps,
    }


def _over_time(table: Table, roles: ColumnRoles, time: str, measure: Measure | None) -> BlockKeys:
    few = (each.name for each in roles.categories if each.distinct <= _MOST_SERIES)
    # One row for each series at each time, as in a table of figures by month and region.
    series = [] if _are_keys(table, [time]) else [name for name in few if _are_keys(table, [time, name])][:1]
    column, period = meant(table, time), None
    if column.kind == "date" and (not measure or not _are_keys(table, [time, *series])):
        moments = pd.Series(column.floats())
        days = (moments.max() - moments.min()) / _DAY
        period = next((name for name, most in _PERIOD_UP_TO_DAYS.items() if days <= most), "year")
        period = "day" if period == "hour" and not column.has_times() else period
    y, steps = _combined(table, [{time: period} if period else time, *series], measure)
    kind = "line" if measure and column.values.nunique() > 3 else "bar"
    chart = {"type": kind, "title": f"{y} by {period or time}", "x": time, "y": y}
    if series:
        chart |= {"color": series[0]} | ({"layout": "group"} if kind == "bar" else {})
    return chart | {"transformations": steps}


def _bars(table: Table, category: Category, measure: Measure | None) -> BlockKeys:
    y, steps = _combined(table, [category.name], measure)
    title = f"{y} by {category.name}"
    if not category.is_in_time:
        is_spending = measure is not None and meant(table, measure.name).values.max() <= 0
        steps.append({"sort": [{"column": y, "direction": "asc" if is_spending else "desc"}]})
        if category.distinct > _MOST_BARS:
            steps.append({"limit": _MOST_BARS})
            title = f"{title}, the {_MOST_BARS} {'lowest' if is_spending else 'highest'}"
    return {"type": "bar", "title": title, "x": category.name, "y": y, "transformations": steps}


def _scatter(table: Table, roles: ColumnRoles) -> BlockKeys:
    """A scatter plot of the two measures with the strongest correlation."""
    names = [name for name, _ in roles.measures[:8]]
    strengths = pd.DataFrame({name: meant(table, name).floats() for name in names}).corr().abs().fillna(0)
    y, x = max(combinations(names, 2), key=lambda pair: strengths[pair[0]][pair[1]])
    chart = {"type": "scatter", "title": f"{y} against {x}", "x": x, "y": y}
    for category in reversed(roles.categories):
        if category.distinct == len(table):
            chart["name"] = category.name
        elif category.distinct <= _MOST_SERIES:
            chart["color"] = category.name
    return chart


def _combined(table: Table, keys: list[Any], measure: Measure | None) -> tuple[str, list[BlockKeys]]:
    """The column to draw, and steps that leave one row for each key. Without a measure, rows are counted."""
    if measure is None:
        return "count", [{"aggregate": {"groupBy": keys, "count": True}}]
    if all(isinstance(key, str) for key in keys) and _are_keys(table, keys):
        return measure.name, []
    function, name = ("sum", measure.name) if measure.adds_up else ("avg", f"average {measure.name}")
    return name, [
        {"aggregate": {"groupBy": keys, function: [measure.name]}},
        {"rename": {"mapping": {f"{measure.name}_{function}": name}}},
    ]


def _are_keys(table: Table, names: list[str]) -> bool:
    return Groups.by(table, names).total == len(table)
