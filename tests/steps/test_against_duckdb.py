"""Random pipelines, each step written both as glass's and as SQL.

In SQL the column `place` stands for the order of the rows. Numbers are quarters, so that sums are exact and
ties are the same on both sides; a step that may round ends its pipeline.
"""

import json
import random

import duckdb
import pytest

from glass.errors import BlockError

pytestmark = pytest.mark.slow

WORDS = ["ash", "Ash", "elm", "Oak", "yew"]
CELLS = {
    "text": lambda chance: chance.choice(WORDS),
    "number": lambda chance: chance.randint(-8, 12) / 4,
    "date": lambda chance: f"2026-0{chance.randint(1, 2)}-1{chance.randint(0, 3)}",
}
SQL_TYPES = {"text": "VARCHAR", "number": "DOUBLE", "date": "DATE"}
SIGNS = {"gt": ">", "gte": ">=", "lt": "<", "lte": "<=", "eq": "=", "ne": "IS DISTINCT FROM"}
AGGREGATES = {
    "sum": "sum({0})",
    "count": "count({0})",
    "countDistinct": "count(DISTINCT {0})",
    "min": "min({0})",
    "max": "max({0})",
    "median": "median({0})",
    "first": "first({0} ORDER BY place) FILTER ({0} IS NOT NULL)",
    "last": "last({0} ORDER BY place) FILTER ({0} IS NOT NULL)",
    "p25": "quantile_cont({0}, 0.25)",
    "avg": "avg({0})",
    "std": "stddev_samp({0})",
}
WINDOWS = {
    "cumsum": "sum({0}) OVER ({1} ORDER BY place) + 0 * {0}",
    "diff": "{0} - lag({0}, {2}) OVER ({1} ORDER BY place)",
    "rank": "rank() OVER ({1} ORDER BY {0} DESC NULLS LAST) + 0 * {0}",
    "rollingAvg": "avg({0}) OVER ({1} ORDER BY place ROWS {2} - 1 PRECEDING)",
    "pctChange": "({0} - lag({0}, {2}) OVER ({1} ORDER BY place))"
    " / lag(nullif(abs({0}), 0), {2}) OVER ({1} ORDER BY place)",
    "share": "CASE WHEN sum({0}) OVER ({1}) != 0 THEN {0} / sum({0}) OVER ({1}) END",
}
STEPS = ["filter", "derive", "aggregate", "sort", "select", "rename", "limit", "join", "window"]
ROUNDING = {"avg", "std", "rollingAvg", "pctChange", "share"}


class Pipeline:
    """Each step's method gives its configuration, and a SELECT from `t`."""

    def __init__(self, chance, database):
        self.chance, self.database = chance, database
        self.names = (f"c{number}" for number in range(1000))
        self.kinds = {next(self.names): kind for kind in ("text", "text", "number", "number", "date")}
        self.is_rounded = False

    def source(self, table, kinds):
        rows = [
            {
                name: CELLS[kind](self.chance) if self.chance.random() < 0.85 else None
                for name, kind in kinds.items()
            }
            for _ in range(self.chance.randint(1, 25))
        ]
        columns = ", ".join(
            f"(row ->> '{name}')::{SQL_TYPES[kind]} AS {name}" for name, kind in kinds.items()
        )
        numbered = "unnest(?::JSON[]) WITH ORDINALITY AS numbered(row, place)"
        self.database.execute(
            f"CREATE OR REPLACE TABLE {table} AS SELECT {columns}, place FROM {numbered}",
            [list(map(json.dumps, rows))],
        )
        return {"source": rows}

    def some(self, least=1):
        return self.chance.sample(list(self.kinds), self.chance.randint(least, min(2, len(self.kinds))))

    def number(self):
        return self.chance.choice([name for name, kind in self.kinds.items() if kind == "number"])

    def added(self):
        name = next(self.names)
        self.kinds[name] = "number"
        return name

    def condition(self, depth):
        if depth and self.chance.random() < 0.5:
            joiner = self.chance.choice(["and", "or", "not"])
            (first, first_sql), (second, second_sql) = self.condition(depth - 1), self.condition(depth - 1)
            if joiner == "not":
                return {"not": first}, f"(NOT {first_sql})"
            return {joiner: [first, second]}, f"({first_sql} {joiner} {second_sql})"
        name = self.some()[0]
        a, b = (CELLS[self.kinds[name]](self.chance) for _ in range(2))
        tests = [({operator: a}, f"{name} {sign} {a!r}") for operator, sign in SIGNS.items()]
        tests += [([a, b], f"{name} IN {a, b}"), ({"between": [a, b]}, f"{name} BETWEEN {a!r} AND {b!r}")]
        test, sql = self.chance.choice([*tests, ({"isNull": True}, f"{name} IS NULL")])
        return {name: test}, f"coalesce({sql}, false)"

    def filter(self):
        where, sql = self.condition(2)
        return {"where": where}, f"SELECT * FROM t WHERE {sql}"

    def derive(self):
        a, b, sign = self.number(), self.number(), self.chance.choice("+-*")
        name, sql = self.added(), f"if({a} > 0, {a} {sign} 2, coalesce({b}, 1))"
        return {"columns": {name: f"{a} > 0 ? {a} {sign} 2 : {b} ?? 1"}}, f"SELECT *, {sql} AS {name} FROM t"

    def aggregate(self):
        keys = self.some(0)
        functions = {function: self.number() for function in self.chance.sample(list(AGGREGATES), 3)}
        if any(f"{name}_{function}" in keys for function, name in functions.items()):
            keys = []
        results = [f"{AGGREGATES[each].format(name)} AS {name}_{each}" for each, name in functions.items()]
        self.is_rounded = bool(ROUNDING & functions.keys())
        self.kinds = {key: self.kinds[key] for key in keys}
        self.kinds |= {f"{name}_{function}": "number" for function, name in functions.items()}
        sql = f"SELECT {', '.join(keys + results)}, min(place) AS place FROM t GROUP BY ALL"
        return {"groupBy": keys, **functions}, sql

    def sort(self):
        keys = {name: self.chance.choice(["asc", "desc"]) for name in self.some()}
        order = ", ".join(
            f"{f'lower({name})' if self.kinds[name] == 'text' else name} {way} NULLS LAST"
            for name, way in keys.items()
        )
        sql = f"SELECT * REPLACE (row_number() OVER (ORDER BY {order}, place) AS place) FROM t"
        return {"by": [{"column": name, "direction": way} for name, way in keys.items()]}, sql

    def select(self):
        self.kinds = {name: self.kinds[name] for name in [*self.some(), self.number()]}
        return list(self.kinds), f"SELECT {', '.join(self.kinds)}, place FROM t"

    def rename(self):
        old, new = self.some()[0], next(self.names)
        self.kinds = {new if name == old else name: kind for name, kind in self.kinds.items()}
        return {"mapping": {old: new}}, f"SELECT * RENAME ({old} AS {new}) FROM t"

    def limit(self):
        count, offset = self.chance.randint(0, 20), self.chance.randint(0, 2)
        return {"count": count, "offset": offset}, f"FROM t ORDER BY place LIMIT {count} OFFSET {offset}"

    def join(self):
        keys, how = (
            {key: self.kinds[key] for key in self.some()},
            self.chance.choice(["left", "inner", "full"]),
        )
        other = next(self.names)
        data = self.source(f"source_{other}", keys | {self.added(): "number"})
        place = "row_number() OVER (ORDER BY t.place NULLS LAST, u.place) AS place"
        joined = f"t {how} JOIN source_{other} u USING ({', '.join(keys)})"
        sql = f"SELECT {', '.join(self.kinds)}, {place} FROM {joined}"
        return {"data": data, "on": list(keys), "how": how}, sql

    def window(self):
        op, keys, column = self.chance.choice(list(WINDOWS)), self.some(0), self.number()
        size = {"size": self.chance.randint(1, 3)} if "{2}" in WINDOWS[op] else {}
        sql = WINDOWS[op].format(column, f"PARTITION BY {', '.join(keys)}" if keys else "", *size.values())
        self.is_rounded, name = op in ROUNDING, self.added()
        return {
            "column": column,
            "op": op,
            "groupBy": keys,
            "as": name,
            **size,
        }, f"SELECT *, {sql} AS {name} FROM t"

    def build(self):
        data, steps = self.source("t", self.kinds), []
        while len(steps) < 5 and not self.is_rounded:
            name = self.chance.choice(STEPS)
            configuration, select = getattr(self, name)()
            steps.append({name: configuration})
            self.database.execute(f"CREATE OR REPLACE TABLE t AS {select}")
        columns = ", ".join(
            f"{name}::VARCHAR" if kind == "date" else name for name, kind in self.kinds.items()
        )
        expected = self.database.execute(f"SELECT {columns} FROM t ORDER BY place").fetchall()
        return json.dumps({"id": "t", "data": data, "transformations": steps}), expected


@pytest.mark.parametrize("seed", range(3))
def test_random_pipelines_give_what_duckdb_gives(rows, seed):
    chance, refused = random.Random(seed), 0
    with duckdb.connect(config={"threads": 1}) as database:
        for _ in range(80):
            pipeline = Pipeline(chance, database)
            block, expected = pipeline.build()
            try:
                header, *body = rows(block)
            except BlockError as error:
                # A few rows run newest first by chance.
                assert "would run backwards" in error.message, block
                refused += 1
                continue
            assert header == list(pipeline.kinds), block
            assert body == [pytest.approx(list(row), abs=1e-9) for row in expected], block
    assert refused < 8
