"""Made-up data, and a page for each figure that the tests read."""

import random
from datetime import date, timedelta

from sites import block

_random = random.Random(15)
SHOPS = ("North", "South", "West")
DAYS = [date(2025, 1, 1) + timedelta(day) for day in range(365)]
SALES = {day: {shop: _random.randrange(1000, 9000) for shop in SHOPS} for day in DAYS}
SIGNALS = {name: [_random.randrange(100, 999) for _ in range(5000)] for name in ("left", "right")}
TOWNS = {"Lisbon": (900, 12), "Porto": (20, 31), "<img src=x>": (850, 27)}
DOTS = [(_random.randrange(1000), _random.randrange(1000)) for _ in range(60)]
ORDERS = [(f"Item{row:03}", _random.randrange(-500, 12000), DAYS[row * 37 % 365]) for row in range(120)]
ORDERS[7] = ("Inès", 12345, DAYS[1])
WIDE = [[f"Row{row:02}", *(100_000 + row * 100 + column for column in range(16))] for row in range(30)]


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def spelled(day):
    return f"{day:%b} {day.day}, {day.year}"


def sales_on(day):
    return {"day": spelled(day)} | {shop: f"{net:,}" for shop, net in SALES[day].items()}


_DAILY = "x: day\ny: net\ndata: {file: sales.csv}"
_TOWNS = "type: bar\nx: town\ny: net\ndata: {file: towns.csv}"
BLOCKS = {
    "line": f"type: line\ncolor: shop\n{_DAILY}",
    "area": f"type: area\ncolor: shop\n{_DAILY}",
    "facets": f"type: line\nfacet: shop\n{_DAILY}",
    "thinned": "type: line\nx: step\ny: [left, right]\ndata: {file: signals.csv}",
    "bar": _TOWNS,
    "layers": f"{_TOWNS}\nmarks: [{{type: line, y: staff, axis: right}}]",
    "headline": "type: value\nx: step\ny: [left, right]\ndata: {file: signals.csv}",
    "brush": "type: brushable-scatter\nx: a\ny: b\ndata: {file: dots.csv}",
    "long": "type: table\ntotals: {net: sum}\ndata: {file: orders.csv}",
    "wide": "type: table\ndata: {file: wide.csv}",
    "broad": "type: bar\nwidth: 2000\nhorizontal: false\nx: name\ny: m0\ndata: {file: wide.csv}",
}
FILES = {f"{name}.md": f"# The {name} page\n\n{block(text)}" for name, text in BLOCKS.items()} | {
    "index.md": "# Start\n\n[Lines](line.md)\n",
    "sales.csv": csv("day,shop,net", ((day, *each) for day in DAYS for each in SALES[day].items())),
    "signals.csv": csv("step,left,right", zip(range(5000), *SIGNALS.values(), strict=True)),
    "towns.csv": csv("town,net,staff", ((town, *each) for town, each in TOWNS.items())),
    "dots.csv": csv("a,b", DOTS),
    "orders.csv": csv("item,net,day", ORDERS),
    "wide.csv": csv(",".join(["name", *(f"m{column}" for column in range(16))]), WIDE),
}
