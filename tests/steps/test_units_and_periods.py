"""Values that are written differently, but are set against each other."""

import pytest

from glass.errors import BlockError

DAYS = "d\n2026-02-28\n2026-03-02\n2026-04-01"
PENDING = "d\n07/13/2024\n01/02/2024\npending\n12/01/2024"
MONTHS = "m\nDec 2025\nJan 2026\nApr 2026"
VERSIONS = "version\n3.9\n3.10\n3.12\n3.8"


@pytest.fixture
def last(rows):
    """The last column of the rows that the steps give."""

    def last(content, *steps):
        block = "id: d\ndata: {file: d.csv}\ntransformations:" + "".join(f"\n- {step}" for step in steps)
        return [row[-1] for row in rows(block, {"d.csv": content})[1:]]

    return last


def test_a_choice_between_currencies_keeps_each_rows_own(last):
    content, chosen = "k,usd,eur\na,$5,\nb,,€7\na,$1,", "derive: {columns: {paid: usd ?? eur}}"
    assert last(content, chosen, "aggregate: {groupBy: k, sum: paid}") == [6, 7]
    assert last(content, chosen, derive("eur ? paid * 2 : paid"), "aggregate: {sum: result}") == [20]
    with pytest.raises(BlockError, match="both 'USD' and 'EUR'"):
        last(content, chosen, "aggregate: {sum: paid}")


def test_sorting_several_currencies_is_a_warning(run):
    block = run("id: d\ndata: {file: d.csv}\ntransformations: [sort: p]", {"d.csv": "p\n¥400\n€7"})
    block.run.rows()
    assert "sorted by its numbers alone" in block.run.warnings[0][1]


def derive(expression):
    return f'derive: {{columns: {{result: "{expression}"}}}}'


@pytest.mark.parametrize(
    ("content", "expression", "expected"),
    [
        (PENDING, "d != 'pending' && d >= '2024-06-01'", [True, False, False, True]),
        (PENDING, "d == 'pending' ? null : d.getMonth()", [6, 0, None, 11]),
        (f"{DAYS}\n2026-07", "new Date(d).getMonth()", [1, 2, 3, 6]),
        (PENDING, "new Date(d).getDate()", [13, 2, None, 1]),
        (DAYS, "d <= '2026-03'", [True, True, False]),
        (DAYS, "'2026-03' < d", [False, False, True]),
        (DAYS, "d >= 'Mar 2026'", [False, True, True]),
        (DAYS, "d <= '2026'", [True, True, True]),
        (MONTHS, "m >= '2026-02'", [False, False, True]),
        (MONTHS, "m >= '2026-01-01'", [False, True, True]),
        ("w\n2026-W01\n2025-W52", "w >= '2026'", [True, False]),
        ("a,b\n2 kg,500 g", "Number(a) > Number(b) / 1000", [True]),
        ("a,b\n5 km,30 min", "(a + ' in ' + b).length", [14]),
        ("k,v\na,1400\nb,1400\nTotal,2800", "Math.round(v / 1000)", [1, 1, 3]),
        ("p\n$5\n$7", "p == '$5'", [True, False]),
        ("r\n15%\n5%", "r != '15%'", [False, True]),
        ("v\n12.5K\n900\n3.5M", "v > '10K'", [True, False, True]),
        ("a,b\n09:00,17:30", "b - a", ["08:30"]),
        ("a,b\n9:00 AM,5:30 PM", "b - a", ["8:30"]),
        ("a,b\n1:08:50,45:00", "a - b", ["0:23:50"]),
        ("h\n8:30", "h + '0:30'", ["9:00"]),
        ("h\n8:30:00", "h - '8:00'", ["0:30:00"]),
        ("k,h\na,\nb,8:30:00", "h - '8:00'", [None, "0:30:00"]),
        ("k,h\na,n/a\nb,8:30:00\nTotal,8:30:00", "h - '8:00'", [None, "0:30:00", "0:30:00"]),
        ("a,b\n2 kg,500 g", "a + b / 1000", [2.5]),
        ("a,b\n60 km/h,50 kph", "a - b", [10]),
        ("k,price,n\na,2,1\nb,3,2\nTotal,5,3", "price * n", [2, 6, None]),
        ("k,cost,n\na,2,1\nb,8,3\nTotal,10,4", "cost / n * 3", [6, 8, 7.5]),
    ],
)
def test_results(last, content, expression, expected):
    assert last(content, derive(expression)) == expected


@pytest.mark.parametrize(
    ("content", "expression", "message"),
    [
        ("a,b\n08:50:00,09:00", "a > b", "may be hours or minutes"),
        ("a,b\n2 kg,500 g", "Math.max(a, b)", "'kg' and 'g'"),
        ("a,b\n2h,45min", "a - b", "'h' and 'min'"),
        ("w\n2 kg", "w > '500 g'", "not in the unit of the column"),
        (DAYS, "d >= '01/03/2026'", "no one meaning"),
    ],
)
def test_what_cannot_be_compared_is_refused(last, content, expression, message):
    with pytest.raises(BlockError, match=message):
        last(content, derive(expression))


@pytest.mark.parametrize("expression", ["d + 30", "d != 2026"])
def test_a_date_beside_a_number_is_pointed_out(run, expression):
    outcome = run(f"id: d\ndata: {{file: d.csv}}\ntransformations: [{derive(expression)}]", {"d.csv": DAYS})
    assert ["'d' is a date" in message for _, message in outcome.warnings] == [True]


def test_a_filter_compares_periods_across_their_spellings(last):
    assert last(MONTHS, "filter: {where: {m: {lte: 2026-Q1}}}") == ["Dec 2025", "Jan 2026"]


def test_versions_are_in_order_of_their_parts(last):
    assert last(VERSIONS, "sort: [version]") == ["3.8", "3.9", "3.10", "3.12"]
    assert last(VERSIONS, "filter: {where: {version: {gt: '3.9'}}}") == ["3.10", "3.12"]
    assert last("version\n3.10\n4.0\n4.1", "filter: {where: {version: {gt: 4}}}") == [4.1]
    assert last("heat_release\n1.5\n1.25\n1.10", "aggregate: {max: [heat_release]}") == [1.5]
    assert last(VERSIONS, "aggregate: {max: [version]}") == [3.12]


def test_top_keeps_the_greatest_spending(last):
    content = "v,k\n-1000,Rent\n-2,Gum\n-400,Food\n-5,Tea"
    assert last(content, "top: {count: 2, column: k, by: v}") == ["Rent", "Other", "Food", "Other"]


def test_a_running_total_refuses_days_that_grouping_left_out_of_order(last):
    content = "day,v\n2026-01-05,1\n2026-01-07,3\n2026-01-05,1\n2026-01-06,2"
    grouping, window = "aggregate: {groupBy: [day], sum: [v]}", "window: {column: v_sum, op: cumsum}"
    with pytest.raises(BlockError, match="not in order of 'day'"):
        last(content, grouping, window)
    assert last(content, grouping, "sort: [day]", window) == [2, 4, 7]


def test_the_hint_for_backward_rows_names_the_year_and_the_month(last):
    with pytest.raises(BlockError, match=r"sort: \['year', 'month'\]"):
        last("month,year,v\n2,2026,1\n1,2026,1\n12,2025,1\n11,2025,2", "window: {column: v, op: cumsum}")


def test_an_interval_of_days_is_the_longer(last):
    content = "a,b\n2026-01-01 10:00,2026-01-02 12:30\n2026-01-01 10:00,2026-01-01 19:00"
    assert last(content, "sql: select b - a as d from data", "aggregate: {max: [d]}") == ["26:30:00"]
