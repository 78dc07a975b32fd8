import pytest
from expressions.evaluating import cells, derived, table_of

from glass.errors import BlockError

pytestmark = pytest.mark.filterwarnings("error")

TABLE = table_of(
    a=("number", [2.5, -2.5, 1.005]),
    b=("number", [3, -7, 0]),
    gap=("number", [6, None, 0]),
    s=("text", ["Red-Oak-12", "a.b.a", None]),
    v=("text", ["4", "n/q", "$1,200"]),
    day=("date", ["2026-01-01", "2024-02-29", None]),
    time=("date", ["2026-01-01T00:00", "2026-01-01T23:30", "1969-12-31T12:15"]),
    **{
        name: ("number", [1, 2, 3])
        for name in ("Net Sales", "größe", "मूल्य", "user.age", "box.length", "notes")
    },
)

JAVASCRIPT = {
    "a + b * 2 - 1": [7.5, -17.5, 0.004999999999999893],
    "b % 3": [0, -1, 0],
    "2 ** 3 ** 2 + b": [515, 505, 512],
    "2 ** -1": [0.5] * 3,
    "Math.round(a)": [3, -2, 1],
    "Math.round(0.49999999999999994)": [0] * 3,
    "Math.max(a, b, 0)": [3, 0, 1.005],
    "Math.floor(Math.PI * Math.E)": [8] * 3,
    "b || 9": [3, -7, 9],
    "b && 9": [9, 9, 0],
    "a > 2 ? 'high' : a > 0 ? 'low' : 'none'": ["high", "none", "low"],
    "b == '3'": [True, False, False],
    "b === '3'": [False] * 3,
    "(b > 0) === 1": [False] * 3,
    "[3, 0].includes(b)": [True, False, True],
    "[true].includes(1)": [False] * 3,
    "['x', 'y', 'z', 'w'][b]": ["w", None, "x"],
    "(a > 0) + 1": [2, 1, 2],
    "1 + b + 'x'": ["4x", "-6x", "1x"],
    "a.toFixed(2)": ["2.50", "-2.50", "1.00"],
    "a.toFixed()": ["3", "-3", "1"],
    "String(b).padStart(3, '0')": ["003", "0-7", "000"],
    "'' + 1e21 + ' ' + 1e-7 + ' ' + 0.000001": ["1e+21 1e-7 0.000001"] * 3,
    "(b * 85).toString(16)": ["ff", "-253", "0"],
    "parseInt(b + 'px')": [3, -7, 0],
    "s.split('-').at(-1)": ["12", "a.b.a", None],
    "s.substring(3, 1)": ["ed", ".b", None],
    "s.slice(b)": ["-Oak-12", "a.b.a", None],
    "s.replace('a', '[$&]')": ["Red-O[a]k-12", "[a].b.a", None],
    "s.replaceAll('.', '/')": ["Red-Oak-12", "a/b/a", None],
    "s?.length": [10, 5, None],
    "'a😀'.length": [3] * 3,
    r"'\u{1F600}\x41\u00e9\t\''": ["😀Aé\t'"] * 3,
    "b?.5:1_000": [0.5, 0.5, 1000],
}
MISSING = {
    "gap * 2": [12, None, 0],
    "gap ** 0": [1, None, 1],
    "'n' + gap": ["n6", None, "n0"],
    "[b, gap].join('-')": ["3-6", None, "0-0"],
    "gap ?? -1": [6, -1, 0],
    "gap < 5": [False, False, True],
    "gap != 6": [False, True, True],
    "gap == null": [False, True, False],
    "[6].includes(gap)": [True, False, False],
    "3 / b ?? 0": [1, 3 / -7, 0],
    "Math.sqrt(b)": [3**0.5, None, 0],
    "Number(v)": [4, None, None],
    "isNaN(v)": [False, True, True],
}
BRANCHES = {
    "v == 'n/q' ? 0 : v * 2": [8, 0, 2400],
    "v != 'n/q' && v > 5": [False, False, True],
    "v == 'n/q' || v - 4": [0, 1, 1196],
    "false ? 'x' * 2 : 1": [1] * 3,
    "b > 0 ? b : 'none'": ["3", "none", "none"],
    "b > 0 ? true : null": [True, None, None],
}
DATES = {
    "day.slice(0, 7)": ["2026-01", "2024-02", None],
    "day + '!'": ["2026-01-01!", "2024-02-29!", None],
    "day >= '2025'": [True, False, False],
    "day > 'Mar 1 2024'": [True, False, False],
    "day == '2026-01-01'": [True, False, False],
    "new Date(day).getMonth()": [0, 1, None],
    "new Date(day).getDay()": [4, 4, None],
    "new Date(day).toISOString()": ["2026-01-01T00:00:00.000Z", "2024-02-29T00:00:00.000Z", None],
    "(new Date('2026-03-01') - new Date(day)) / 86400000": [59, 731, None],
    "(time - day) / 60000 ?? 0": [0, 969090, 0],
    "time.getUTCHours()": [0, 23, 12],
    "b > 0 ? time.slice(11, 13) : ''": ["00", "", ""],
    "new Date('2026-03-01T01:00+02:00').getDate()": [28] * 3,
    "new Date(2026, b, 0)": ["2026-03-31", "2025-05-31", "2025-12-31"],
}
SQL = {
    "b = 3 OR b <> 0 and not a > 0": [True, True, False],
    "not b = 3": [False, True, True],
}
NAMES = dict.fromkeys(
    ['row["Net Sales"]', "net_sales", "größe", "मूल्य", "user.age", "box.length", "row.notes", "notes"],
    (1, 2, 3),
)


@pytest.mark.parametrize(
    ("expression", "expected"), (JAVASCRIPT | MISSING | BRANCHES | DATES | SQL | NAMES).items()
)
def test_result(expression, expected):
    result = cells(derived(expression, TABLE))
    assert result == list(expected)
    assert [type(cell) is bool for cell in result] == [type(cell) is bool for cell in expected]


def test_a_date_with_a_fallback_is_still_a_date():
    column = derived("day ?? '2000-01-01'", TABLE)
    assert (column.kind, cells(column)) == ("date", ["2026-01-01", "2024-02-29", "2000-01-01"])


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("v * 2", "'n/q' in row 2 is used as a number"),
        ("b < 0 ? v > 1 : 0", "'n/q' in row 2 is used as a number"),
        ("'x' * b", "'x' is used as a number"),
        ("day > 2025", "new Date"),
        ("b.getMonth()", "'3' in row 1 is used as a date"),
        ("s.join('-')", "is not an array"),
        ("a.toFixed(101)", "use 0 to 100"),
        ("false ? gapp : 1", "did you mean 'gap'"),
        ("s == unpaid", "put text in quotes"),
        ("s.toUppercase()", "did you mean 'toUpperCase'"),
        ("s.toUpperCase", "write toUpperCase()"),
        ("s.trim().lenght", "did you mean 'length'"),
        ("s.lenght", "did you mean 'length'"),
        ("Math.flor(a)", "did you mean 'Math.floor'"),
        ("round(a)", "did you mean 'Math.round'"),
        ("Math.round(a, 2)", "Math.round() takes 1 argument, not 2"),
        ("s.replace('a')", "replace() takes 2 arguments, not 1"),
        ("s.constructor('return 1')", "unknown method 'constructor'"),
        ("new Date()", "--var"),
        ("a + * b", "character 5, '* b'"),
        ("Net Sales * 2", 'row["Net Sales"]'),
        ("(a + b", "close the bracket"),
        ("a +", "a value must follow"),
        ("a ? b", "needs its `:`"),
        ("'abc", "close the quotation mark"),
        ("-a ** 2", "put brackets"),
        ("a ^ 2", "**"),
        ("day > 2026-10-15", "in quotes"),
        ("s.replace(/a/g, '')", "no regular expressions"),
        ("s is null", "== null"),
    ],
)
def test_mistake(expression, message):
    with pytest.raises(BlockError) as raised:
        derived(expression, TABLE)
    assert message in raised.value.message


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("+".join(["b"] * 5000), [15_000, -35_000, 0]),
        ("||".join(["b"] * 3000) + "||1", [3, -7, 1]),
        ("".join(f"b=={n}?{n}:" for n in range(800, 0, -1)) + "null", [3, None, None]),
        ("s" + ".trim()" * 1400, ["Red-Oak-12", "a.b.a", None]),
        ("!" * 5001 + "b", [False, False, True]),
        (f"[{','.join(map(str, range(2000)))}].includes(b)", [True, False, True]),
        ("(" * 50 + "b" + "+1)" * 50, [53, 43, 50]),
        ("(0 || 1 && 1 == 0 < 1 + 1 * " * 50 + "b" + " ? 1 : 2)" * 50, [1, 1, 1]),
    ],
    ids=lambda value: str(value)[:12],
)
@pytest.mark.slow
def test_long_expressions_within_the_limits(expression, expected):
    assert cells(derived(expression, TABLE)) == expected


@pytest.mark.parametrize(
    ("expression", "limit"),
    [
        ("b" + " " * 10_000, "expression_length"),
        ("(" * 51 + "b" + ")" * 51, "expression_depth"),
        ("[" * 5000, "expression_depth"),
        ("b" + "**b" * 3000, "nested too deep"),
        ("'x'.padStart(1e9)", "text_bytes"),
        ("'x'.padStart(4e8)", "text_bytes"),
        ("s.padEnd(1e300, 'ab')", "text_bytes"),
        ("'x'.padEnd(4e8, '東').length", "text_bytes"),
        ("s.padEnd(1e5).replaceAll('', s.padEnd(1e5))", "text_bytes"),
        ("s.padEnd(1e5).replaceAll('', '$`')", "text_bytes"),
        ("s.padEnd(1e5).split('').join(s.padEnd(1e5))", "text_bytes"),
    ],
    ids=lambda value: value[:24],
)
def test_past_a_limit(expression, limit):
    with pytest.raises(BlockError, match=limit):
        derived(expression, TABLE)


def test_a_constant_is_limited_even_with_no_rows():
    with pytest.raises(BlockError, match="text_bytes"):
        derived("'x'.padStart(1e10)", table_of(a=("number", [])))


def test_text_counts_for_every_row_and_while_it_waits():
    assert cells(derived("'x'.padEnd(320, 'x')", TABLE, text_bytes=1000)) == ["x" * 320] * 3
    for expression in ("'x'.padEnd(330)", "['x'.padEnd(600).slice(1), 'y'.padEnd(600)].length"):
        with pytest.raises(BlockError, match="text_bytes"):
            derived(expression, TABLE, text_bytes=1000)
