import random

import numpy as np
import pytest
from expressions.evaluating import derived, table_of
from expressions.random_expressions import COLUMNS, Writer

from glass.errors import BlockError
from glass.expressions.library import METHODS
from glass.expressions.maths import FUNCTIONS
from glass.expressions.operators import INFIX
from glass.table import Column, Table
from glass.table.column import DTYPES

pytestmark = pytest.mark.filterwarnings("error")

ATOMS = [
    *COLUMNS,
    *(
        "stray",
        "null",
        "true",
        "[]",
        "[a, s]",
        "[[b], null]",
        "''",
        "'x'",
        "'2026'",
        "'\\ud83d'",
        "'\\0'",
        "'𐐨'",
    ),
    *("0", "-1", "0.5", "37", "1e9", "1e308", "-1e308", "1e999", "5e-324", "'9'.padEnd(5000, '9')"),
    *("new Date(day)", "new Date(a)", "s.split('')", "'0000-01-01'", "'0001-01-01T00:00+23:59'", "'9999'"),
]
SCRAPS = [
    *"()[]{}.,?:!'\"`\\$#@;= \n\0é😀",
    "new",
    "row",
    "Math",
    "Date",
    "not",
    "or",
    ".length",
    "=>",
    "0x",
    "1e",
]


def misused(random, depth):
    """Well formed, with no regard for types."""
    if depth == 0:
        return random.choice(ATOMS)
    first, second, third = (f"({misused(random, random.randrange(depth))})" for _ in range(3))
    arguments = ", ".join([second, third][: random.randrange(3)])
    return random.choice(
        [
            f"{first} {random.choice([*INFIX, '&&', '||', '??'])} {second}",
            f"{first}.{random.choice(list(METHODS))}({arguments})",
            f"{random.choice([*FUNCTIONS, 'new Date'])}({first}, {arguments})",
            random.choice([f"{first} ? {second} : {third}", f"{first}[{second}]", f"[{first}, {second}]"]),
            random.choice([f"-{first}", f"!{first}", f"{first}.length"]),
        ]
    )


def damaged(random):
    text = Writer(random).expression().text
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        text = text[:start] + random.choice([*SCRAPS, ""]) + text[start + random.randrange(3) :]
    return text


def fuzz(seed, rounds):
    chance = random.Random(seed)
    stray = Column(Column.of([*"1234567", "NA", None, "twelve"], "text").cells, is_guessed=True)
    whole = Table.of(table_of(**COLUMNS).columns | {"stray": stray})
    tables = [whole, whole, whole.take(np.array([4])), whole.take(np.arange(0))]
    results = 0
    for _ in range(rounds):
        text = damaged(chance) if chance.random() < 0.25 else misused(chance, chance.randint(1, 3))
        table = chance.choice(tables)
        try:
            column = derived(text, table, text_bytes=1_000_000)
        except BlockError as error:
            assert error.message.isprintable(), text
            continue
        except Exception as error:
            raise AssertionError(text) from error
        assert (len(column.values), column.values.dtype) == (len(table), DTYPES[column.kind]), text
        assert column.kind != "number" or not np.isinf(column.values).any(), text
        results += 1
    return results


@pytest.mark.slow
def test_every_input_gives_a_column_or_an_error():
    assert fuzz(seed=0, rounds=4000) > 1000
