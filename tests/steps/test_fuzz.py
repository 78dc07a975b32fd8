import json
import random

import pytest

from glass.errors import BlockError
from glass.table.column import DTYPES

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

CSV = """text,number,date,time,truth,code,stray,blank,huge,doubt
a,1,2026-01-01,2026-01-01 10:00,true,007,1,,1e308,01/02/2026
é,-2.5,,1969-01-01 00:00,false,010,2,,1e308,03/04/2026
,,2026-01-01,,,,x,,-1e308,
a,1,2026-03-01,2026-01-01 10:00,true,007,4,,5e-324,01/02/2026
"""
NAMES = CSV.partition("\n")[0].split(",")
OPERANDS = [
    None,
    "",
    "a",
    1,
    -2.5,
    True,
    "007",
    "2026",
    "2026-13",
    "0000",
    "9999-12",
    "2026-01-01",
    "NA",
    "1e999",
]
FUNCTIONS = ["sum", "avg", "count", "min", "max", "median", "std", "countDistinct", "first", "last"]
OPERATORS = ["eq", "ne", "gt", "lte", "in", "notIn", "contains", "startsWith", "isNull"]


def random_step(chance):
    a, b, c = chance.choices(NAMES, k=3)
    how = chance.choice(["left", "inner", "full"])
    window = chance.choice([{"op": op} for op in ("cumsum", "diff", "pctChange", "rank", "share")])
    return chance.choice(
        [
            {"filter": {"where": {a: {chance.choice(OPERATORS): chance.choice(OPERANDS)}}}},
            {"filter": {"where": {a: {"between": chance.choices(OPERANDS, k=2)}}}},
            {"derive": {"columns": {a: f"{b} {chance.choice(['+', '-', '??', '<'])} {c}"}}},
            {"aggregate": {"groupBy": chance.choice([[], [a], [a, b]]), chance.choice(FUNCTIONS): c}},
            {"sort": [a, {"column": b, "direction": "desc"}]},
            {"limit": chance.randrange(3)},
            {"join": {"data": "data.csv", "on": {a: chance.choice([a, b])}, "how": how}},
            {"pivot": {"index": a, "columns": b, "values": c}},
            {"unpivot": [a, b]},
            {"window": {"column": a, "groupBy": b, "as": c, **window}},
            {"window": {"column": a, "op": "rollingAvg", "size": 2, "as": c}},
        ]
    )


def fuzz(run, seed, rounds):
    chance, results = random.Random(seed), 0
    for _ in range(rounds):
        steps = [random_step(chance) for _ in range(chance.randint(1, 3))]
        try:
            table = run(json.dumps({"id": "t", "data": "data.csv", "transformations": steps})).table
        except BlockError:
            continue
        except Exception as error:
            raise AssertionError(steps) from error
        for column in table.columns.values():
            assert column.values.dtype == DTYPES[column.kind], steps
            assert list(column.values.index) == list(range(len(table))), steps
        results += 1
    return results


def test_any_steps_on_any_kinds_give_a_table_or_an_error(write, run):
    write({"data.csv": CSV})
    assert fuzz(run, seed=0, rounds=500) > 100
