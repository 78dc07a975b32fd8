"""Grouping by period, with and without `fill`."""

import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

CSV = "day,shop,v\n2026-03-09,b,4\n2026-01-31,a,1\n2026-01-02,b,2\n"
STARTS = {
    "hour": lambda at: at.replace(minute=0),
    "day": lambda at: datetime(at.year, at.month, at.day),
    "week": lambda at: datetime(at.year, at.month, at.day) - timedelta(at.weekday()),
    "month": lambda at: datetime(at.year, at.month, 1),
    "quarter": lambda at: datetime(at.year, (at.month - 1) // 3 * 3 + 1, 1),
    "year": lambda at: datetime(at.year, 1, 1),
}


@pytest.mark.parametrize("period", STARTS)
def test_random_times_fall_in_their_periods(after, period):
    chance = random.Random(period)
    times = [datetime(1969, 6, 1) + timedelta(minutes=chance.randrange(1_500_000)) for _ in range(200)]
    csv = "at\n" + "".join(f"{at.isoformat()}\n" for at in times)
    _, *got = after(csv, f"aggregate: {{groupBy: [{{at: {period}}}], count: true}}")
    expected = sorted(Counter(map(STARTS[period], times)).items())
    assert [(datetime.fromisoformat(at), count) for at, count in got] == expected


def test_fill_adds_each_series_empty_periods(after):
    assert after(CSV, "aggregate: {groupBy: [{day: month}, shop], sum: v, count: true, fill: 0}")[1:] == [
        ["2026-01-01", "b", 2, 1],
        ["2026-01-01", "a", 1, 1],
        ["2026-02-01", "b", 0, 0],
        ["2026-02-01", "a", 0, 0],
        ["2026-03-01", "b", 4, 1],
        ["2026-03-01", "a", 0, 0],
    ]


def test_a_blank_fill_makes_up_no_average(after):
    rows = after(CSV, "aggregate: {groupBy: {day: month}, avg: v, count: true, fill: blank}")
    assert rows[2] == ["2026-02-01", None, 0]


def test_fill_keeps_missing_results_and_rows_with_no_date(after):
    csv = "day,v\n2026-01-05,\n,7\n2026-01-19,1\n"
    assert after(csv, "aggregate: {groupBy: {day: week}, sum: v, fill: 0}")[1:] == [
        ["2026-01-05", None],
        ["2026-01-12", 0],
        ["2026-01-19", 1],
        [None, 7],
    ]


def test_a_period_goes_by_the_clock_as_written(after):
    csv = "day,v\n2026-02-28 00:00:00+09:00,1\n2026-03-01 00:00:00+09:00,2\n"
    assert after(csv, "aggregate: {groupBy: {day: month}, sum: v}")[1:] == [
        ["2026-02-01", 1],
        ["2026-03-01", 2],
    ]


def test_months_written_as_text_make_quarters(after):
    csv = "m,v\n2026-03,1\n2026-04,2\n2026-01,4\n"
    assert after(csv, "aggregate: {groupBy: {m: quarter}, sum: v}")[1:] == [
        ["2026-01-01", 5],
        ["2026-04-01", 2],
    ]


def test_the_period_travels_with_the_column(run, block):
    steps = "aggregate: {groupBy: {day: quarter}, sum: v}", "rename: {mapping: {day: q}}", "limit: 1"
    assert run(block(*steps), {"data.csv": CSV}).table["q"].period == "quarter"


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["aggregate: {groupBy: {day: monthly}}"], "did you mean 'month'?"),
        (["aggregate: {groupBy: {shop: month}}"], "is grouped by month, but has 'b' in row 2"),
        (["aggregate: {groupBy: {v: month}}"], "`dateFormat`"),
        (["aggregate: {groupBy: shop, sum: v, fill: 0}"], "`fill` needs one period"),
        (["aggregate: {groupBy: [{day: year}, {day: month}]}"], "has 'day' twice"),
        (["aggregate: {groupBy: {day: month}}", "aggregate: {groupBy: {day: week}}"], "holds whole months"),
        (["aggregate: {p100: v}"], "from `p1` to `p99`"),
    ],
)
def test_mistakes(refusal, steps, message):
    assert message in refusal(CSV, *steps)


def test_filling_too_many_periods_is_refused(refusal):
    csv = "at\n0001-01-01\n9999-01-01\n"
    assert "`rows`" in refusal(csv, "aggregate: {groupBy: {at: hour}, count: true, fill: 0}")


@pytest.mark.parametrize("months", [("2026-01", "2026-02"), ("Jan 2026", "Feb 2026")])
def test_months_join_a_budget_that_names_them(after, months):
    files = {"b.csv": "day,plan\n{},5\n{},6\n".format(*months)}
    steps = "aggregate: {groupBy: [{day: month}], sum: v}", "join: {data: b.csv, on: day}", "select: plan"
    assert after("day,v\n2026-02-09,1\n2026-01-15,2\n", *steps, files=files)[1:] == [[5], [6]]


@pytest.mark.parametrize("direction", [1, -1])
def test_first_and_last_of_a_period_go_by_time(after, direction):
    days = ["2026-01-02,120", "2026-01-25,110", "2026-01-25,100", "2026-02-03,90", "2026-02-20,85"][
        ::direction
    ]
    rows = after("\n".join(["day,v", *days]), "aggregate: {groupBy: [{day: month}], first: v, last: v}")
    assert [row[1:] for row in rows[1:]] == [[120, 100], [90, 85]]


@pytest.mark.parametrize(
    ("test", "kept"), [("day < '2026-Q2'", [1, 2]), ("day <= '2026-W03'", [1]), ("\"'2026-Q2' <= day\"", [4])]
)
def test_days_are_in_order_beside_quarters_and_weeks(after, test, kept):
    assert [
        v for _, v in after("day,v\n2026-01-15,1\n2026-03-20,2\n2026-05-02,4\n", f"filter: {test}")[1:]
    ] == kept
