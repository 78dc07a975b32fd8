"""Seeded random blocks over awkward made-up columns."""

import json

from charts.hard_cases import CJK, FRUIT, LONG, MANY

from glass.block.section import keys_of
from glass.charts.kinds import KINDS

ODD = ["", " ", "a\vb", "<b>&amp;", "__proto__", "constructor", "'\"]\\", "(blank)", "😀😀", "a\n\nb", "שלום"]
NAMES = [
    FRUIT[:3],
    FRUIT,
    LONG,
    CJK,
    MANY,
    ODD,
    ["Mar", "Jan", "Feb"],
    ["2025-11", "2026-02", "2026-01"],
    [True, False],
]
NUMBERS = [
    lambda random: random.randint(0, 4),
    lambda random: random.randint(-500, 5000),
    lambda random: random.randint(2015, 2026),
    lambda random: random.lognormvariate(5, 4),
    lambda random: random.uniform(-1e-7, 1e-7),
    lambda random: 1e12 + random.random(),
    lambda random: random.uniform(0, 1e18),
    lambda random: f"{random.randint(0, 100)}%",
    lambda random: f"${random.uniform(0, 90):.2f}",
    lambda random: 0,
    lambda random: -7.5,
]
DATES = [
    lambda random: f"2026-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
    lambda random: f"{random.randint(1650, 2300)}-01-01",
    lambda random: f"2026-03-29T{random.randint(0, 23):02}:{random.randint(0, 59):02}:07",
]
SCALES = {
    "type": ["linear", "log", "sqrt", "pow", "symlog", "time", "band"],
    "domain": [
        [0, 100],
        [100, 1],
        [None, 3],
        [2, None],
        ["2026-02-01", "2026-09-01"],
        ["Cherries", "Apples"],
    ],
    "nice": [True, False],
    "zero": [True, False],
    "reverse": [True],
    "shared": [False],
    "suffix": [" t"],
    "padding": [0, 0.5, 20],
    "label": ["", LONG[3]],
    "format": ["$,.2f", ".0%", "~s", "%b %Y"],
}
COLORS = {
    "scheme": ["set2", "Viridis", "RdBu"],
    "range": [["red", "#00f"]],
    "reverse": [True],
    "type": ["log", "ordinal"],
}
MARKS = [
    "dot",
    {"type": "trend", "label": "Trend"},
    {"type": "rule", "y": 3, "label": "Limit"},
    {"type": "rule", "x": 2},
    {"type": "rule", "x": "day", "label": "name"},
    {"type": "rule", "y": "other", "color": "red"},
    {"type": "line", "y": "other"},
    {"type": "line", "y": "other", "axis": "right"},
    {"type": "bar", "y": ["amount", "other"], "axis": "right"},
    {"type": "area", "y": "other", "color": "group"},
    {"type": "dot", "y": "other", "label": "name"},
    {"type": "band", "y": ["amount", "other"], "label": "Range"},
    {"type": "band", "y": [1, 4], "label": LONG[0]},
    {"type": "band", "x": ["2026-02-01", "2026-05-01"], "label": "Spring"},
    {"type": "band", "x": ["Apples", "Cherries"]},
    {"type": "errorbar", "y": ["amount", "other"]},
    {"type": "errorbar", "x": ["amount", "other"]},
    {"type": "text", "label": "name"},
    {"type": "text", "y": 2, "label": "Note"},
]


def random_block(random):
    def column(makers):
        make, gaps = random.choice(makers), random.choice([0, 0, 0, 0.2])
        cell = (lambda: random.choice(make)) if isinstance(make, list) else lambda: make(random)
        return [None if random.random() < gaps else cell() for _ in range(count)]

    def some(options, chance):
        return {key: random.choice(values) for key, values in options.items() if random.random() < chance}

    kind, count = random.choice(list(KINDS)), random.choice([1, 2, 5, 30, 80])
    columns = {"name": NAMES, "group": NAMES[:4], "amount": NUMBERS, "other": NUMBERS, "day": DATES}
    cells = {name: column(makers) for name, makers in columns.items()}
    optional = {
        "color": ["group", "group", "name", "other", "day"],
        "facet": ["group"],
        "size": ["other"],
        "bins": [1, 7, 40],
        "horizontal": [True, False],
        "layout": ["group", "percent"],
        "labels": [True, True, "name"],
        "highlight": ["Apples", ["Bananas", "Jan", 2]],
        "legend": [False],
        "marks": [random.sample(MARKS, random.choice([1, 1, 2]))],
        "scales": [{"x": some(SCALES, 0.15), "y": some(SCALES, 0.15), "color": some(COLORS, 0.2)}],
    }
    block = some(
        {key: values for key, values in optional.items() if key in keys_of(KINDS[kind].settings)}, 0.4
    )
    block |= some({"title": [LONG[0]], "width": [400, 500, 800, 1000], "height": [200, 600]}, 0.15)
    block |= {"x": random.choice(["name", "name", "other", "day"])}
    block |= {"y": random.choice(["amount"] * 6 + ["group", ["amount", "other"]])}
    keys = keys_of(KINDS[kind].settings)
    if "network" in keys:
        block["network"] = {"source": "name", "target": "group"} | some({"value": ["amount"]}, 0.6)
        block |= some({"node": [{"group": "name"}, {"group": "group"}, {"group": ["name", "group"]}]}, 0.2)
    if "dimensions" in keys:
        block["dimensions"] = random.sample(list(columns), random.choice([2, 3, 5]))
    rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    return json.dumps({"type": kind, **block, "data": {"source": json.dumps(rows)}})
