"""Blocks that strain the layout, over made-up data."""

import json
import math

from charts.network_cases import NETWORK_CASES
from charts.series_cases import SERIES_CASES

LONG = [
    "Department for Environment, Food and Rural Affairs",
    "Office of the Parliamentary Counsel",
    "Treasury",
    "Foreign, Commonwealth and Development Office (overseas posts and their locally engaged staff)",
    "https://example.org/a/very/long/address/without/any/space/in/it",
]
CJK = [
    "東京都千代田区丸の内",
    "大阪府大阪市北区梅田",
    "北海道札幌市中央区",
    "서울특별시 강남구",
    "上海市浦东新区陆家嘴金融贸易区",
]
FRUIT = ["Apples", "Bananas", "Cherries", "Damsons", "Elderberry", "Figs", "Grapes", "Huckleberry", "Kiwis"]
MONTHS = [f"2026-{month:02}" for month in range(1, 13)]


def wave(index, size=100):
    return round(size * (1.2 + math.sin(index * 1.7)))


def named(names, size=100):
    return [{"k": name, "v": wave(index, size)} for index, name in enumerate(names)]


def crossed(names, series, size=100):
    return [
        {"k": name, "s": each, "v": wave(0.3 * index + turn, size) + turn * size // 4}
        for index, name in enumerate(names)
        for turn, each in enumerate(series)
    ]


def block(kind, rows, **keys):
    return json.dumps({"type": kind, "x": "k", "y": "v", "data": {"source": rows}} | keys, ensure_ascii=False)


MANY = [f"{fruit} {number}" for number in range(1, 6) for fruit in FRUIT]
SIGNED = [{"k": row["k"], "s": row["s"], "v": row["v"] - 140} for row in crossed(FRUIT[:5], "ABC")]
HOURS = [
    {"k": f"2026-03-0{1 + hour // 24} {hour % 24:02}:00", "v": 1000 + wave(hour / 9, 3)} for hour in range(60)
]
DAYS = [{"k": f"2026-0{1 + day // 28}-{1 + day % 28:02}", "v": wave(day)} for day in range(70)]
RANGES = [
    row | {"low": row["v"] - 15, "high": row["v"] + 25, "rate": f"{30 + row['v'] % 17}%"}
    for row in named(MONTHS)
]
EVENTS = [{"k": MONTHS[1], "event": "Launch"}, {"k": MONTHS[2], "event": "New prices"}]

HARD_CASES = (
    {
        "long names": block(
            "bar", named(LONG), labels=True, title=LONG[3] + ", " + LONG[0], subtitle=LONG[3] * 2
        ),
        "long names upright": block("bar", named(LONG), horizontal=False),
        "CJK": block(
            "bar",
            crossed(CJK, CJK[:3]),
            color="s",
            title="地域別の売上高と前年同期比の推移について、四半期ごとにまとめた図表です",
        ),
        "CJK lying": block("bar", named(CJK), horizontal=True, labels=True),
        "nine names": block("bar", named(FRUIT, 1_000_000), labels=True),
        "fourteen names": block(
            "bar", named([*FRUIT, "Lemons", "Mangoes", "Nectarines", "Oranges", "Pears"])
        ),
        "many names": block("bar", named(MANY)),
        "many names upright": block("bar", named(MANY), horizontal=False, labels=True),
        "negatives": block("bar", SIGNED, color="s", labels=True),
        "negatives grouped": block("bar", SIGNED, color="s", labels=True, layout="group", horizontal=True),
        "one bar": block("bar", named(["Only"]), labels=True),
        "one point": block("line", [{"k": "2026-03-01", "v": 0.00042}]),
        "twelve months": block("bar", crossed(MONTHS, FRUIT[:3]), color="s"),
        "monthly lines": block("line", crossed(MONTHS, ["North", "South", "East", "West"]), color="s"),
        "thirty lines": block("line", crossed(MONTHS, MANY[:30]), color="s"),
        "thirty in a stack": block("bar", crossed(FRUIT[:4], MANY[:30]), color="s"),
        "hours": block("line", HOURS, labels=True),
        "daily bars": block("bar", DAYS, marks=["trend", {"type": "rule", "y": 300, "label": "Target"}]),
        "five facets": block("line", crossed(MONTHS, [*LONG[:3], *CJK[:2]]), facet="s"),
        "lying facets": block("bar", crossed(FRUIT, ["North", "South", "East"]), facet="s", labels=True),
        "many slices": block("pie", named(MANY[:24])),
        "long slices": block("donut", named(LONG), labels=True),
        "slivers": block("pie", [{"k": name, "v": 1 + 200 * (name == "Figs")} for name in FRUIT[:7]]),
        "long heatmap": block("heatmap", crossed(LONG, CJK), y="s", color="v", labels=True),
        "named heatmap": block(
            "heatmap", crossed(FRUIT, MONTHS), y="s", color="v", scales={"color": {"scheme": "YlGnBu"}}
        ),
        "dot plot": block("scatter", crossed(FRUIT, "AB"), x="v", y="k", color="s"),
        "ramp of dots": block(
            "scatter",
            [{"k": 10 ** (n / 9), "v": wave(n), "n": n} for n in range(50)],
            color="n",
            scales={"x": {"type": "log"}},
        ),
        "grouped boxes": block(
            "boxplot",
            [row | {"k": LONG[n % 3]} for n, row in enumerate(crossed(MANY, "AB"))],
            color="s",
            horizontal=True,
            labels=True,
        ),
        "stacked bins": block("histogram", crossed(MANY, "AB"), x="v", y=None, color="s", labels=True),
        "labelled areas": block("area", crossed(MONTHS[:6], "ABC"), color="s", labels=True),
        "overlapping areas": block("area", crossed(MONTHS, "AB"), color="s", layout="group"),
        "small": block("bar", named(FRUIT[:4]), width=300, height=200, title="A small chart"),
        "800 wide": block("bar", crossed(FRUIT, "ABC"), color="s", width=800, labels=True, title=LONG[0]),
        "wide": block("line", DAYS, width=1000, height=300),
        "second axis": block(
            "bar",
            RANGES,
            title="Bars, a line and a period",
            marks=[
                {"type": "line", "y": "rate", "axis": "right"},
                {"type": "band", "x": MONTHS[3:5], "label": LONG[1]},
            ],
            scales={"y": {"label": LONG[0]}, "y2": {"label": LONG[1]}},
        ),
        "ranges and notes": block(
            "line",
            RANGES,
            marks=[
                {"type": "band", "y": ["low", "high"], "label": "Likely range"},
                {"type": "text", "x": MONTHS[6], "y": RANGES[6]["v"], "label": LONG[0]},
                {"type": "rule", "x": "k", "label": "event", "data": {"source": EVENTS}},
            ],
        ),
        "grouped error bars": block(
            "bar",
            [row | {"low": row["v"] - 9, "high": row["v"] + 30} for row in crossed(FRUIT[:3], "ABC")],
            color="s",
            layout="group",
            marks=[{"type": "errorbar", "y": ["low", "high"]}],
        ),
        "two among many": block("line", crossed(MONTHS, MANY), color="s", highlight=MANY[3:5]),
        "named bubbles": block(
            "scatter",
            [
                {"k": wave(n), "v": wave(n * n), "n": 1 + n**3, "name": name}
                for n, name in enumerate(MANY + LONG)
            ],
            size="n",
            labels="name",
        ),
        "free facets": block(
            "bar", crossed(FRUIT[:3], "ABC", 900), facet="s", scales={"y": {"shared": False}}, marks=["trend"]
        ),
        "a lapse": block(
            "heatmap", [row | {"s": "Steps"} for row in DAYS[:20] + DAYS[54:]], y="s", color="v"
        ),
        "no rows": block("bar", named("a"), title="Nothing left", transformations=[{"filter": "v < 0"}]),
    }
    | SERIES_CASES
    | NETWORK_CASES
)


def note(cases=HARD_CASES):
    return "".join(f"## {name}\n\n```data-glass\n{text}\n```\n\n" for name, text in cases.items())
