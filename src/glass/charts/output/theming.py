"""The theme and the locale as a Vega-Lite config, for specs that Vega-Lite lays out by itself."""

import re

from babel.numbers import get_decimal_symbol, get_group_symbol

from glass.charts.context import ChartContext, Spec
from glass.charts.text import SIZE, TITLE_SIZE
from glass.formats.spelling import spelling_of


def escaped(name: str) -> str:
    """A column's name as a field, in which Vega would read `.` and `[` as a path."""
    return re.sub(r"""[.\[\]\\'"]""", r"\\\g<0>", name)


def config(context: ChartContext) -> Spec:
    theme, light = context.theme, context.theme.light
    text, muted = context.color("text"), context.color("muted")
    series = [context.variable(f"series-{number}", fill) for number, fill in enumerate(light.series, 1)]
    guide = {"labelColor": muted, "labelFontSize": SIZE, "titleColor": muted, "titleFontSize": SIZE}
    guide |= {"titleFontWeight": 400}
    title = {"anchor": "start", "color": text, "font": theme.fonts["chart_title"], "fontSize": TITLE_SIZE}
    lines = {"gridColor": text, "gridOpacity": 0.13, "tickColor": text, "tickOpacity": 0.4}
    return {
        "background": "transparent" if context.in_page else light.background,
        "font": theme.fonts["chart"],
        "view": {"stroke": None},
        "title": title | {"offset": 12, "subtitleColor": muted, "subtitleFontSize": SIZE},
        "axis": guide | lines | {"domain": False, "labelLimit": 260, "maxExtent": 280, "labelSeparation": 8},
        "legend": guide | {"labelColor": text, "orient": "top"},
        "header": guide | {"labelColor": text, "labelFontWeight": 700},
        "mark": {"color": series[0]},
        "line": {"strokeWidth": theme.chart.line_width},
        "point": {"filled": True},
        "tick": {"thickness": 2},
        "rule": {"color": text},
        "text": {"color": text, "fontSize": SIZE},
        # Vega mixes the shades of a ramp, so those cannot be variables that follow light and dark.
        "range": {
            "category": series,
            "ramp": light.ramp[1:] or light.ramp,
            "heatmap": light.ramp,
            "diverging": light.negative[::-1] + light.positive,
        },
        "locale": _locale(context.locale),
    }


def _locale(name: str) -> Spec:
    spelling = spelling_of(name)
    locale, (last, others) = spelling.locale, spelling.grouping
    number = {"decimal": get_decimal_symbol(locale), "thousands": get_group_symbol(locale)}
    days, months = locale.days["format"], locale.months["stand-alone"]
    # d3's week starts on Sunday, and Babel's on Monday.
    week, year = [6, *range(6)], range(1, 13)
    names = {
        "days": [days["wide"][day] for day in week],
        "shortDays": [days["abbreviated"][day] for day in week],
        "months": [months["wide"][month] for month in year],
        "shortMonths": [months["abbreviated"][month] for month in year],
    }
    return {
        "number": number
        | {"grouping": [last] if last == others else [last, *[others] * 9], "currency": ["$", ""]},
        "time": {"dateTime": "%x %X", "date": "%Y-%m-%d", "time": "%H:%M:%S", "periods": ["AM", "PM"]}
        | names,
    }
