"""Made-up orders, and queries that must give the same rows in every engine as the steps give."""

import random
from datetime import date, timedelta

import pytest

_chance = random.Random(1)
ORDERS = [
    (
        str(date(2026, 1, 1) + timedelta(_chance.randrange(90))),
        _chance.choice(["Quay", "Hill", "O'Hare", "Åre"]),
        _chance.choice([None, *(cents / 4 for cents in range(-8, 40))]),
        number,
    )
    for number in range(200)
]
CSV = "day,shop,net,id\n" + "".join(f"{d},{s},{'' if n is None else n},{i}\n" for d, s, n, i in ORDERS)
CREATE = "CREATE TABLE orders (day date, shop varchar(20), net decimal(8, 2), id int)"
SETTINGS = """[vars]\nSHOP = "O'Hare"\nLEAST = 5\nFROM = "2026-02-15"\nPART = "il"\n"""

same_as_steps = pytest.mark.parametrize(
    ("query", "steps"),
    [
        ("SELECT * FROM orders ORDER BY id;", "[]"),
        (
            "SELECT shop, sum(net) AS net_sum, max(day) AS day_max FROM orders GROUP BY shop ORDER BY 2",
            "[aggregate: {groupBy: shop, sum: net, max: day}, sort: net_sum]",
        ),
        (
            "SELECT id FROM orders -- it's ${SHOP}; no more\nWHERE shop = '${SHOP}' AND net >= ${LEAST} "
            "AND day >= ${FROM} ORDER BY id DESC LIMIT ${LEAST}",
            """[filter: {where: {shop: "O'Hare", net: {gte: 5}, day: {gte: 2026-02-15}}},
            sort: [{column: id, direction: desc}], limit: 5, select: id]""",
        ),
        (
            "WITH few AS (SELECT * FROM orders WHERE shop LIKE '%${PART}%' AND shop <> ':a;') "
            "SELECT id, net FROM few ORDER BY id",
            "[filter: {where: {shop: Hill}}, select: [id, net]]",
        ),
        ("SELECT day, shop FROM orders WHERE id < 0", "[filter: id < 0, select: [day, shop]]"),
    ],
    ids=["all", "grouped", "variables", "pattern", "empty"],
)


def insert(day="'{}'"):
    rows = (
        f"""({day.format(d)}, '{s.replace("'", "''")}', {"NULL" if n is None else n}, {i})"""
        for d, s, n, i in ORDERS
    )
    return f"INSERT INTO orders VALUES {', '.join(rows)}"
