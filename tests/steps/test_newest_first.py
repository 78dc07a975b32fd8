"""A bank's export, whose rows run newest first. The amounts are made up."""

import pytest

ROWS = ["2026-01-05,a,10", "2026-01-20,a,20", "2026-01-20,a,30", "2026-02-01,a,40", "2026-02-01,a,50"]
OLDEST_FIRST, NEWEST_FIRST = ("day,account,balance\n" + "\n".join(rows) for rows in (ROWS, ROWS[::-1]))
ENDS = "first: balance, last: balance"


@pytest.mark.parametrize("csv", [OLDEST_FIRST, NEWEST_FIRST])
def test_a_month_opens_and_closes_alike_in_either_order(after, csv):
    result = after(csv, f"aggregate: {{groupBy: [{{day: month}}, account], {ENDS}}}")
    assert [row[2:] for row in result[1:]] == [[10, 30], [40, 50]]


def test_an_end_that_depends_on_the_direction_is_warned_of(run, block):
    def warnings(*steps):
        return [message for _, message in run(block(*steps), {"data.csv": NEWEST_FIRST}).warnings]

    [warning] = warnings("aggregate: {groupBy: account, last: balance}")
    assert "`last` is the earliest; put `- sort: ['day']` before it" in warning
    assert warnings("aggregate: {last: account}") == []
    assert warnings("sort: [{column: day, direction: desc}]", "aggregate: {first: balance}") == []
    for sort in ("sort: day", "sort: [account, day]"):
        [warning] = warnings(sort, "aggregate: {groupBy: day, last: balance}")
        assert "rows with the same 'day' may still be backwards" in warning
    assert warnings("sort: [day, balance]", "select: [day, balance]", "aggregate: {last: balance}") == []


def test_month_numbers_that_run_backwards_are_noticed(refusal):
    assert "would run backwards" in refusal("month,v\n2,1\n1,2\n", "window: {column: v, op: cumsum}")


def test_months_may_run_into_a_new_year(after):
    assert after("month,v\n12,1\n1,2\n", "window: {column: v, op: cumsum}")[2] == [1, 2, 3]


def test_a_running_total_over_month_numbers_does_not_run_backwards(refusal):
    months = (
        "derive: {columns: {month: 'Number(day.slice(5, 7))'}}",
        "aggregate: {groupBy: month, sum: balance}",
    )
    assert "run backwards" in refusal(NEWEST_FIRST, *months, "window: {column: balance_sum, op: cumsum}")
