"""Awkward rows for the kinds that show series, steps and ranges. All are made up."""

import json
import math
from datetime import date, timedelta

LONG = [
    f"{word} regional office of the northern ferry company" for word in ("Quay", "Abbey", "Hill", "Old mill")
]
MANY = [f"{first}{second}" for first in ("Ash", "Birch", "Elm", "Oak", "Yew") for second in "abcdefgh"]


def day(number):
    return str(date(2024, 1, 1) + timedelta(number))


def wave(step, series=0):
    return round(50 + 30 * math.sin(step / (3 + series) + series) + 12 * math.sin(step * 1.7 + 2 * series), 1)


def block(kind, rows, **keys):
    keys = {key: given for key, given in keys.items() if given is not None}
    return json.dumps({"type": kind, **keys, "data": {"source": rows}})


def over(kind, names, times, shift=0, **keys):
    rows = [
        {"t": time, "k": name, "v": wave(step, series) + shift, "f": "AB"[series % 2]}
        for series, name in enumerate(names)
        for step, time in enumerate(times)
    ]
    return block(kind, rows, **({"x": "t", "y": "v", "color": "k"} | keys))


def named(kind, names, amount=wave, **keys):
    return block(
        kind, [{"k": name, "v": amount(row)} for row, name in enumerate(names)], x="k", y="v", **keys
    )


def candles(count, **keys):
    ends = [(wave(row / 4), wave((row + 1) / 4)) for row in range(count)]
    rows = [
        {
            "t": day(row),
            "open": first,
            "close": last,
            "low": min(first, last) - 3,
            "high": max(first, last) + 2,
        }
        for row, (first, last) in enumerate(ends)
    ]
    return block("candlestick", rows, x="t", **keys)


def ranges(names, spell, **keys):
    rows = [
        {"k": name, "a": spell(9 * row), "b": spell(9 * row + int(wave(row)) * (row % 5)), "g": "PQ"[row % 2]}
        for row, name in enumerate(names)
    ]
    return block("range", rows, x=["a", "b"], y="k", **keys)


DAYS, YEARS = [day(number) for number in range(400)], list(range(2019, 2026))
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
SERIES_CASES = {
    "one candle": candles(1),
    "many candles": candles(400),
    "bands of two series": over("bollinger", MANY[:2], DAYS[:90], period=10),
    "long streams": over("streamgraph", LONG, YEARS, labels=True),
    "many streams": over("streamgraph", MANY[:20], DAYS[:60], highlight=["Ashc", "Birchb"]),
    "streams in facets": over("streamgraph", MANY[:4], MONTHS, facet="f"),
    "one horizon": over("horizon", ["a"], DAYS, color=None),
    "long horizons": over("horizon", LONG, MONTHS, -40, highlight=[LONG[1]]),
    "many horizons": over("horizon", MANY[:14], DAYS[:70], marks=[{"type": "rule", "x": DAYS[30]}]),
    "a radar": over("radial-area", MANY[:3], LONG),
    "a year round": over("radial-area", ["a"], DAYS[:366], -30),
    "dials in facets": over("radial-area", MANY[:4], MONTHS, facet="f"),
    "one radial bar": named("radial-bar", ["a"], labels=True),
    "long radial bars": named("radial-bar", LONG, lambda row: wave(row * 9) - 45, labels=True),
    "many radial bars": named("radial-bar", MANY),
    "radial bars side by side": over("radial-bar", MANY[:2], MONTHS, layout="group"),
    "long slopes": over("slope", LONG, YEARS[:2]),
    "many slopes": over("slope", MANY[:24], YEARS[:3]),
    "slopes in facets": over("slope", MANY[:4], YEARS[:2], facet="f"),
    "a long race": over("bar-race", LONG, YEARS, x="k", time="t", color=None, height=150),
    "a crowded race": over("bar-race", MANY, DAYS[:70], x="k", time="t", color="f"),
    "long tasks": ranges(LONG, day, labels=True),
    "tasks that overlap": ranges(MANY[:3] * 3, day, color="g"),
    "many dumbbells": ranges(MANY[:16], int, color="g", labels=True),
    "long steps": named("waterfall", LONG, lambda row: (-1) ** row * 900 * (row + 1)),
    "many steps": named("waterfall", MONTHS, lambda row: wave(3 * row) - 55),
    "steps in facets": over("waterfall", MANY[:2], YEARS[:4], -50, color=None, facet="f"),
    "long stages": named("funnel", LONG, lambda row: 1_000_000 // 30**row),
    "stages in parts": over("funnel", MANY[:2], ["Seen", "Opened", "Bought"]),
    "one stage": named("funnel", ["a"]),
}
