import random

import pytest

from glass.block import read_block
from glass.block.chart import XY, Colored
from glass.charts.kinds import bar
from glass.charts.settings import check_keys
from glass.errors import BlockError
from glass.limits import Limits
from glass.vault import Vault
from glass.vault.blocks import block_in

START = "id: t\ndata: {file: a.csv}\n"


def read(text, **limits):
    block = read_block(text, Limits(**limits), {"YEAR": "2026", "N": "5", "WHO": "O'Hara"}.__getitem__)
    check_keys(block)
    return block


def test_the_long_and_short_forms_of_a_step_are_the_same():
    long_form = "- type: sort\n  configuration:\n    by: [{column: a, direction: asc}]\n"
    long_form += "- {type: limit, configuration: {count: 3}}"
    steps = [
        read(f"---\n{START}transformations:\n{text}\n---").transformations
        for text in (long_form, "- sort: a\n- limit: 3")
    ]
    assert steps[0] == steps[1]
    assert (steps[0][0].by[0].column, steps[0][1].count) == ("a", 3)


def test_scalars_stay_as_typed(rows):
    source = "[{land: NO, at: 10:30, code: 0755, on: yes, n: 1e3, day: 2026-02-30, id: 12345678901234567890}]"
    assert rows(f"id: t\ndata: {{source: {source}}}") == [
        ["land", "at", "code", "on", "n", "day", "id"],
        ["NO", "10:30", "0755", "yes", 1000, "2026-02-30", "12345678901234567890"],
    ]
    block = read(f"{START}title: 1.50\nx: 2024\ny: [no, 1e3]")
    chart = block.chart.read(XY)
    assert (block.title, chart.x, chart.y) == ("1.50", "2024", ["no", "1e3"])


def test_each_name_knows_its_line():
    block = read(f"{START}x:\n  a\ny:\n  - b\n  - c").chart.read(XY)
    assert (block.x.line, [name.line for name in block.y], block.line_of("y")) == (3, [6, 7], 5)


def test_variables():
    block = read(
        "id: t\ndata: {file: in/${YEAR}.csv}\ntitle: $${YEAR} ${WHO}\ntransformations: [limit: ${N}]"
    )
    assert (block.data.file, block.title, block.transformations[0].count) == (
        "in/2026.csv",
        "${YEAR} O'Hara",
        5,
    )


@pytest.mark.parametrize("step", ["filter: who == '${WHO}'", "sql: SELECT * FROM data WHERE who = '${WHO}'"])
def test_a_variable_within_quotes_stays_text(rows, step):
    files = {"glass.toml": "[vars]\nWHO = \"x' or '1' = '1\"", "a.csv": "who\nx' or '1' = '1\nother\n"}
    assert rows(f"{START}transformations:\n- {step}", files) == [["who"], ["x' or '1' = '1"]]


def test_variables_are_not_filled_into_inline_data(rows):
    assert rows("id: t\ndata: {source: [{k: ${NAME}}]}") == [["k"], ["${NAME}"]]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("titel: x", 3, "unknown key 'titel'; did you mean 'title'?"),
        ("x: a\nx: b", 4, "'x' is repeated"),
        ("transformations:\n- fliter: a", 4, "unknown step 'fliter'; did you mean 'filter'?"),
        ("transformations:\n- filter:\n    where: {v: {gtee: 1}}", 5, "filter step: unknown operator 'gtee'"),
        ("transformations:\n- filter: {where: {v: {between: 1}}}", 4, "two values"),
        ("transformations:\n- aggregate: {groupby: a}", 4, "did you mean 'groupBy'?"),
        ("transformations:\n- limit: 1\n  sort: a", 4, "start each with `- `"),
        ("transformations:\n- type: limit\n  count: 1", 5, "go under `configuration`"),
        ("transformations:\n- limit: -1", 4, "`count` must be at least 0"),
        ("transformations:\n- derive: {}", 4, "needs `columns`"),
        ("width: wide", 3, "`width` takes a number, not 'wide'"),
        ("legend: maybe\nx: a\ny: b", 3, "true or false"),
        ("layout: stacked\nx: a\ny: b", 3, "did you mean 'stack'?"),
        ("title: Sales: 2026", 3, "quote a value that holds ': '"),
        ("scales:\n\tx: {}", 4, "indent with spaces"),
        ("title: 'open\nx: a", 3, "close the quotation mark"),
        ("y: [a, b\nx: c", 3, "close the bracket"),
        ("transformations:\n- filter: !done", 4, "put the value in quotes"),
        ("title: *bold*", 3, "quote"),
        ("title: a\x01", 3, "control character"),
        ("---\nx: a", 3, "second document"),
    ],
)
def test_a_mistake_is_named_at_its_line(text, line, words):
    with pytest.raises(BlockError) as raised:
        read(START + text).chart.read(bar.Settings)
    assert (raised.value.line, words in str(raised.value)) == (line, True), raised.value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "needs `data`"),
        ("just words", "`key: value` lines"),
        ("data: {file: a.csv}", "needs a `type`"),
        ("id: t\ndata:\n  file: #Heading", "starts with # needs quotes"),
        ("id: t\ndata: {file: a.csv, url: b}", "keep one"),
    ],
)
def test_a_block_that_lacks_something_says_what(text, words):
    with pytest.raises(BlockError, match=words):
        read(text)


def test_aliases_and_merges_work():
    block = read(f"{START}scales:\n  x: &axis {{zero: true, label: A}}\n  y: {{<<: *axis, label: B}}")
    scale = block.chart.read(Colored).scales.y
    assert (scale.zero, scale.label) == (True, "B")


@pytest.mark.parametrize("seed", ["[]", "x"])
def test_an_alias_bomb_is_refused(seed):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    with pytest.raises(BlockError, match="`block_bytes`"):
        read("\n".join([f"a0: &a0 {seed}", *levels]))


def test_nesting_is_limited_also_through_aliases():
    def nested(depth):
        return f"id: t\ndata:\n  source: {'[' * depth}{']' * depth}"

    assert read(nested(48)).id == "t"
    chain = "\n".join(["a0: &a0 x", *(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 60))])
    for text in (nested(49), nested(1_000_000), chain):
        with pytest.raises(BlockError, match="`block_depth`"):
            read(text)


SAMPLE = """type: bar
x: a
y: [b, c]
width: 300
data: {file: "${YEAR}.csv", types: {a: text}}
scales: {y: &s {domain: [0, 1]}, x: *s}
marks: [dot, {type: rule, y: 1}]
transformations:
  - filter: {where: {or: [{a: 1}, {not: {b: {in: [1, 2]}}}]}}
  - type: aggregate
    configuration: {groupBy: [a], count: true}
  - join: {data: [[b.csv]], on: {a: b}}
checks: [{rowCount: {min: 1}}, a > 0]
"""
SPLINTERS = [
    *"[]{}:,-#&*!|>'\"\n\t ?%@\\\0é\ud800",
    "null",
    "1e99",
    "<<: ",
    "---\n",
    "[]",
    "{}",
    "${N}",
    "!!int ",
]


def mutated(chance):
    text = SAMPLE
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice([*SPLINTERS, ""]) + text[at + chance.choice([0, 0, 1, 3, 12]) :]
    return text


def test_any_text_gives_a_block_or_a_located_error():
    chance, outcomes = random.Random(1), set()
    for _ in range(2000):
        text = mutated(chance)
        try:
            outcomes.add(type(read_block(text, Limits(), lambda name: "1").chart.read(bar.Settings)))
        except BlockError as error:
            assert 0 <= error.line <= text.count("\n") + 1, text
            outcomes.add(BlockError)
    assert len(outcomes) == 2


@pytest.mark.parametrize(
    ("url", "filled"), [("/s?q=${Q}&y=1", "/s?q=a%3DR%26D%23&y=1"), ("/s?y=1&${Q}", "/s?y=1&a=R&D#")]
)
def test_a_variable_stays_within_its_parameter(write, url, filled):
    vault = Vault(write({}), variables={"Q": "a=R&D#"}, cache=False)
    assert (
        block_in(vault, f"id: t\ndata: {{url: 'https://a.test{url}'}}").data.url == f"https://a.test{filled}"
    )
