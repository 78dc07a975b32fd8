"""A row of totals is shown, and never counted with the rows that it adds up."""

import pytest

CSV = "day,kind,v\n2026-03-21,a,10\n2026-03-22,b,20\n2026-03-23,b,5\nTransactions Total,,35\n"


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["aggregate: {sum: v, count: true, max: v}"], [[35, 3, 20]]),
        (["aggregate: {groupBy: kind, sum: v}"], [["a", 10], ["b", 25]]),
        (["window: {column: v, op: cumsum, as: c}", "select: c"], [[10], [30], [35], [None]]),
        (["sort: [{column: v, direction: desc}]", "select: v"], [[20], [10], [5], [35]]),
        (["top: {count: 1, column: kind, by: v}", "select: kind"], [["Other"], ["b"], ["b"], [None]]),
        (["derive: {columns: {w: v * 2}}", "unpivot: [v, w]", "aggregate: {sum: value}"], [[105]]),
        (["join: {data: {source: [{kind: c}]}, on: kind, how: full}", "aggregate: {sum: v}"], [[35]]),
        (["pivot: {index: day, columns: kind, values: v}", "aggregate: {count: true}"], [[3]]),
        (["sql: SELECT sum(v) FROM data"], [[35]]),
        (["filter: day == 'Transactions Total'", "aggregate: {sum: v}"], [[35]]),
        (["filter: {where: {day: {contains: Total}}}", "select: [day, v]"], [["Transactions Total", 35]]),
        (["filter: {where: {day: Transactions Total}}", "select: v"], [[35]]),
        (["filter: v > 0 and not day.includes('Total')", "select: v"], [[10], [20], [5]]),
        (["filter: day >= '2026-04'", "select: v"], []),
        (["filter: day >= '2026-03-23'", "select: v"], [[5]]),
    ],
)
def test_steps_over_a_total(after, steps, expected):
    assert after(CSV, *steps)[1:] == expected


def test_checks_pass_over_a_total(rows):
    checks = "checks: [notNull: [kind], rowCount: {max: 3}, expression: v < 30]"
    assert len(rows(f"id: t\ndata: {{file: a.csv}}\n{checks}", {"a.csv": CSV})) == 5


def test_exports_and_explain_show_a_total(glass, write):
    note = (
        write({"a.md": "```dg\n{id: t, data: {file: a.csv}}\n```\n", "a.csv": f"Made up\n\n{CSV}"}) / "a.md"
    )
    assert glass("export", note).stdout == CSV
    said = glass("explain", note).stdout
    assert "not counted with the others: row 7 of a.csv" in said
    assert "Passed over row 1 of a.csv: Made up" in said


SHOPS = "region,shop,net\nNorth,Quay,10\nNorth,Abbey,20\nNorth,Total,30\n"
SHOPS += "South,Hill,5\nSouth,Dale,6\nSouth,Total,11\n"


def test_the_totals_of_joined_data_are_not_counted(after):
    steps = "join: {data: shops.csv, on: region}", "aggregate: {groupBy: head, sum: net}"
    rows = after("region,head\nNorth,A\nSouth,B\nWest,C\n", *steps, files={"shops.csv": SHOPS})
    assert rows[1:] == [["A", 30], ["B", 11], ["C", None]]


@pytest.mark.parametrize(
    ("csv", "test", "count"),
    [
        (SHOPS, "net > 25", 0),
        (SHOPS, "{net: {gt: 25}}", 0),
        (SHOPS, "{shop: {notIn: [Quay, Abbey, Hill, Dale]}}", 0),
        (SHOPS, "shop == 'Total' and net > 25", 1),
        (SHOPS.replace("Total", "Women's total"), 'shop == "Women\'s total"', 2),
        (SHOPS.replace("Total", "Total revenue"), "{shop: {contains: revenue}}", 2),
        (SHOPS.replace("Total", "") + "Total,,41\n", "shop == null", 3),
        (SHOPS.replace("Total", ""), "net > 25", 0),
        (SHOPS.replace("Total", ""), "shop == null", 2),
        (SHOPS.replace("Total", ""), "{shop: {isNull: true}}", 2),
    ],
)
def test_totals_that_a_filter_leaves_alone_count_only_if_it_asked_for_them(after, csv, test, count):
    assert after(csv, f"filter:\n    where: {test}", "aggregate: {count: true}")[1:] == [[count]]
