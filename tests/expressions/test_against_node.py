import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from expressions.evaluating import cells, derived, table_of
from expressions.random_expressions import COLUMNS, Writer

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not shutil.which("node") and os.environ.get("CI") != "true", reason="Node.js is not installed"
    ),
]


def ask_node(expressions):
    question = {
        "columns": {name: values for name, (_, values) in COLUMNS.items()},
        "expressions": [[each.text, each.oracle] for each in expressions],
    }
    command = ["node", str(Path(__file__).with_name("oracle.js"))]
    done = subprocess.run(
        command, input=json.dumps(question).encode(), stdout=subprocess.PIPE, env=os.environ | {"TZ": "UTC"}
    )
    return json.loads(done.stdout)


def as_one_column(answers):
    """What JavaScript's values come to in a column, which has one kind."""
    types = {answer[0] for answer in answers if answer}
    if "string" in types:
        return [answer and answer[2] for answer in answers]
    if types == {"boolean"}:
        return [answer and bool(answer[1]) for answer in answers]
    return [answer and pytest.approx(answer[1], rel=1e-15, abs=0) for answer in answers]


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_give_what_node_gives(seed):
    writer = Writer(random.Random(seed))
    expressions = [writer.expression() for _ in range(1000)]
    table = table_of(**COLUMNS)
    for expression, answers in zip(expressions, ask_node(expressions), strict=True):
        assert cells(derived(expression.text, table)) == as_one_column(answers), expression.text
