"""Every step takes a column in one meaning: names, periods, lengths of time, zones, currencies and totals."""

import random
import re

import pytest

from glass.errors import BlockError


def column(rows, place=0):
    return [row[place] for row in rows[1:]]


@pytest.mark.parametrize(
    "cells",
    [
        ["Dec 2025", "Jan 2026", "Feb 2026"],
        ["Q4 2025", "Q1 2026", "Q2 2026"],
        ["Jan", "Apr", "Oct"],
        ["Week 1", "week 02", "Week 3", "Week 10"],
        ["5:47", "9:30", "10:05"],
        ["9 kg", "70 kg", "101 kg"],
    ],
)
def test_sort_min_and_max_agree(after, cells):
    csv = "k,n\n" + "".join(f"{cell},{place}\n" for place, cell in reversed(list(enumerate(cells))))
    assert column(after(csv, "sort: k"), 1) == list(range(len(cells)))
    assert column(after(csv, f"filter: {{where: {{k: {{gt: '{cells[1]}'}}}}}}", "sort: n"), 1)[0] == 2
    ends = [9, 101] if "kg" in cells[0] else [cells[0], cells[-1]]
    assert after(csv, "aggregate: {min: k, max: k}")[1] == ends


def test_numbered_names_sort_as_their_parts_do(after):
    chance = random.Random(1)
    pieces = ["a", "b", "0", "00", "1", "7", "10", "99", "x"]
    names = ["k" + "".join(chance.choices(pieces, k=chance.randint(0, 5))) for _ in range(400)]

    def parts(name):
        return [(0, int(each)) if each.isdigit() else (1, each) for each in re.findall(r"\d+|\D", name)]

    assert column(after("k\n" + "\n".join(names), "sort: k")) == sorted(names, key=parts)


def test_an_expression_compares_periods_and_lengths_of_time(after, refusal):
    csv = "q,pace\nQ4 2025,10:05\nQ1 2026,9:30\n"
    assert column(after(csv, "filter: q >= 'Q1 2026'")) == ["Q1 2026"]
    assert column(after(csv, "filter: pace > '9:45'")) == ["Q4 2025"]
    assert "length of time" in refusal(csv, "filter: pace > 9")
    assert "length of time" in refusal(csv, "filter: {where: {pace: {gt: 9}}}")


def test_lengths_of_time_come_back_in_their_form(after):
    csv = "km,time\n5,25:00\n10,55:30\n"
    assert after(csv, "aggregate: {sum: time, avg: time}")[1] == ["80:30", "40:15"]
    assert column(after(csv, "window: {column: time, op: cumsum}"), 2) == ["25:00", "80:30"]
    derived = after(csv, "derive: {columns: {pace: time / km, minutes: time / 60}}")
    assert [row[2:] for row in derived[1:]] == [["5:00", 25], ["5:33", 55.5]]


@pytest.mark.parametrize(("expression", "unit"), [("w - 2", "kg"), ("w * 2.2", ""), ("w / (h * h)", "")])
def test_a_measure_is_kept_only_where_it_stays_true(run, block, expression, unit):
    table = run(block(f"derive: {{columns: {{x: {expression}}}}}"), {"data.csv": "w,h\n70 kg,2\n"}).table
    assert table["x"].unit == unit


VERSIONS = "python,n\n3.1,1\n3.10,2\n3.9,4\n3.10,8\n"


def test_versions_stay_apart_as_keys(after):
    assert after(VERSIONS, "aggregate: {groupBy: python, sum: n}", "sort: python")[1:] == [
        ["3.1", 1],
        ["3.9", 4],
        ["3.10", 10],
    ]
    assert column(after(VERSIONS, "filter: {where: {python: 3.10}}"), 1) == [2, 8]
    assert after(VERSIONS, "aggregate: {countDistinct: python}")[1] == [3]
    assert after(VERSIONS, "limit: 3", "pivot: {index: n, columns: python, values: n}")[0][1:] == [
        "3.1",
        "3.10",
        "3.9",
    ]
    files = {"b.csv": "python,year\n3.1,2009\n3.9,2020\n"}
    joined = after(VERSIONS, "join: {data: {file: b.csv}, on: python}", files=files)
    assert column(joined, 2) == [2009, None, 2020, None]


def test_amounts_are_keys_by_their_value(after):
    csv = "price,n\n4.50,1\n9.00,2\n"
    assert column(after(csv, "aggregate: {groupBy: price, sum: n}")) == [4.5, 9]
    files = {"b.csv": "price,tier\n4.5,low\n9.0,high\n"}
    assert column(after(csv, "join: {data: {file: b.csv}, on: price}", files=files), 2) == ["low", "high"]


MONEY = "k,amount\nus,$10.00\nuk,£20.00\nus,$5.00\n"


@pytest.mark.parametrize(
    "steps",
    [
        ["aggregate: {sum: amount}"],
        ["aggregate: {max: amount}"],
        ["window: {column: amount, op: share}"],
        ["top: {count: 1, column: k, by: amount}"],
        ["aggregate: {groupBy: k, sum: amount}", "aggregate: {avg: amount_sum}"],
        ["derive: {columns: {twice: amount * 2}}", "aggregate: {sum: twice}"],
        ["sql: SELECT sum(amount) FROM data"],
    ],
)
def test_two_currencies_are_not_taken_together(refusal, steps):
    assert "both 'USD' and 'GBP'" in refusal(MONEY, *steps)


def test_one_currency_at_a_time_adds_up(run, block, after):
    assert after(MONEY, "aggregate: {groupBy: k, sum: amount}")[1:] == [["us", 15], ["uk", 20]]
    table = run(block("filter: k == 'uk'", "aggregate: {sum: amount}"), {"data.csv": MONEY}).table
    assert table["amount_sum"].unit == "£"


def test_columns_in_two_currencies_are_not_added(refusal):
    csv = "a,b\n$1,€2\n"
    assert "convert one first" in refusal(csv, "derive: {columns: {c: a + b}}")
    assert "both 'USD' and 'EUR'" in refusal(csv, "unpivot: [a, b]", "aggregate: {sum: value}")


def test_a_sum_that_cancels_is_zero(after):
    assert after("v\n0.1\n0.2\n-0.3\n", "aggregate: {sum: v}")[1] == [0]
    assert after("v\n0.1\n0.2\n", "aggregate: {sum: v}")[1] == [0.3]
    assert after("v\n1e-30\n3e-30\n", "aggregate: {sum: v}")[1] == [pytest.approx(4e-30, abs=0)]


FLIGHTS = "at,n\n2026-03-02T08:00:00+09:00,1\n2026-03-01T20:00:00-05:00,2\n"


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("at.getHours()", [8, 20]),
        ("at.getUTCHours()", [23, 1]),
        ("at.slice(0, 10)", ["2026-03-02", "2026-03-01"]),
        ("new Date(at).getDate()", [2, 1]),
        ("(at - new Date('2026-03-02T00:00:00Z')) / 3600000", [-1, 1]),
        ("at.getTime() == new Date('2026-03-01T23:00:00Z').getTime()", [True, False]),
        ("at >= '2026-03-02'", [True, False]),
        ("at > '2026-03-02T00:00:00+00:00'", [False, True]),
        ("at.toISOString()", ["2026-03-01T23:00:00.000Z", "2026-03-02T01:00:00.000Z"]),
        ("n > 1 ? at : null", [None, "2026-03-01T20:00:00-05:00"]),
    ],
)
def test_a_time_keeps_its_clock_and_its_instant(after, expression, values):
    assert column(after(FLIGHTS, f'derive: {{columns: {{x: "{expression}"}}}}'), 2) == values


def test_steps_order_by_the_instant_and_filter_by_the_day(after):
    assert column(after(FLIGHTS, "sort: at"), 1) == [1, 2]
    assert column(after(FLIGHTS, "filter: {where: {at: 2026-03-02}}"), 1) == [1]
    assert column(after(FLIGHTS, "filter: {where: {at: {gt: '2026-03-02T00:00:00Z'}}}"), 1) == [2]
    assert after(FLIGHTS, "aggregate: {max: at}")[1] == ["2026-03-01T20:00:00-05:00"]


@pytest.mark.parametrize(
    "times",
    [("2026-03-09", "2026-03-07", "2026-03-01"), ("2026-03", "2026-02", "2026-01"), (2026, 2025, 2024)],
)
def test_looking_back_over_newest_first_rows_is_an_error(after, refusal, times):
    csv = "year,shop,v\n" + "".join(f"{each},a,{v}\n" for each, v in zip(times, (4, 2, 1), strict=True))
    total = "window: {column: v, op: cumsum}"
    assert "put `- sort: ['year']` before it" in refusal(csv, total)
    assert "backwards" in refusal(csv, "sort: shop", "window: {column: v, op: diff, groupBy: shop}")
    assert column(after(csv, "sort: year", total), 3) == [1, 3, 7]
    for asked in ("year", "v"):
        assert column(after(csv, f"sort: [{{column: {asked}, direction: desc}}]", total), 3) == [4, 6, 7]
    assert column(after(csv, "window: {column: v, op: rank}"), 3) == [1, 2, 3]


@pytest.mark.parametrize("cells", ["true true false true  true", "yes Yes no yes  yes", "3 1 0 2  5"])
def test_a_streak(after, cells):
    csv = "k,read\n" + "".join(f"a,{cell}\n" for cell in cells.split(" "))
    assert column(after(csv, "window: {column: read, op: streak}"), 2) == [1, 2, 0, 1, 0, 1]


def test_streaks_run_within_their_groups(after):
    csv = "k,read\na,true\nb,true\na,true\nb,false\na,true\nb,true\n"
    assert column(after(csv, "window: {column: read, op: streak, groupBy: k}"), 2) == [1, 1, 2, 0, 3, 1]


def test_a_loss_that_shrinks_is_a_rise(after):
    assert column(after("v\n-100\n-50\n50\n", "window: {column: v, op: pctChange}"), 1) == [None, 0.5, 2]


@pytest.mark.parametrize("names", [("PHP 8.1", "PHP 8.10"), ("TOP 10", "TOP 20"), ("RM 101", "RM 205")])
def test_a_key_that_reads_like_money_keeps_its_spelling(after, names):
    rows = "k,n\n{0},1\n{1},2\n{0},4\n".format(*names)
    assert after(rows, "aggregate: {groupBy: k, sum: n}")[1:] == [[names[0], 5], [names[1], 2]]


@pytest.mark.parametrize("typed", ["Café Sud ", " Café  Sud", "Cafe\u0301 Sud", "Café\xa0Sud", "Café Sud\t"])
@pytest.mark.parametrize("repeats", [1, 1000])
def test_texts_that_look_alike_are_one_group(after, typed, repeats):
    csv = "k,s,n\n" + f"{typed},a,10\nWest,a,1\nCafé Sud,b,20\n" * repeats
    assert after(csv, "aggregate: {groupBy: k, avg: n}")[1:] == [["Café Sud", 15], ["West", 1]]
    assert after(csv, "aggregate: {countDistinct: k}")[1:] == [[2]]
    assert after(csv, "limit: 3", "pivot: {index: k, columns: s, values: n}")[1] == ["Café Sud", 10, 20]
    assert [row[0] for row in after(csv, "top: {column: k, count: 1}", "limit: 2")[1:]] == [
        "Café Sud",
        "Other",
    ]
    assert after(csv, "limit: 1")[1][0] == typed


def test_a_key_with_no_look_alike_keeps_its_spaces(after):
    assert after("k,n\n  Tea,1\ntea,2\n", "aggregate: {groupBy: k, sum: n}")[1:] == [["  Tea", 1], ["tea", 2]]


def test_prices_that_were_grouped_by_are_still_added(after):
    steps = "aggregate: {groupBy: price, count: true}", "derive: {columns: {more: price + 2}}", "select: more"
    assert after("price\n4.5\n12.90\n3\n", *steps)[1:] == [[6.5], [14.9], [5]]


def test_currencies_survive_being_unpivoted_with_a_word(refusal):
    steps = "unpivot: [a, b]", "filter: value != 'tbd'", "aggregate: {sum: value}"
    assert "has amounts in both" in refusal("k,a,b\nx,$10,€5\ny,$20,tbd\nz,$1,€2\n", *steps)


@pytest.mark.parametrize("cells", [("70 kg", "72 kg", "n/a"), ("5:10", "5:20", "-")])
def test_a_missing_word_among_measures_is_a_missing_cell(after, cells):
    assert after("\n".join(["v", *cells]), "aggregate: {count: v, last: v}")[1] == [2, cells[1]]


def test_markup_does_not_fuse_two_numbers(rows):
    def cells(cell):
        table = f"| k | v |\n|---|---|\n| a | {cell} |\n| b | 30 |\n"
        return [v for _, v in rows("id: t\ndata: other.md", {"other.md": table})[1:]]

    assert cells("~~120~~ 150") == cells("**1**50") == [150, 30]
    assert cells("120<br>150") == ["120, 150", "30"]
    assert cells("120<sup>1</sup>") == ["120<sup>1", "30"]


def test_a_file_of_a_glob_that_renames_a_column_is_pointed_out(run):
    files = {
        "m1.csv": "k,amount\na,1\n",
        "m2.csv": "k,amount,note\nb,2,x\n",
        "m3.csv": "k,Amount (EUR)\nc,4\n",
    }
    [(_, message)] = run("id: t\ndata: m*.csv", files).warnings
    assert message.startswith("m3.csv has 'Amount (EUR)' but no 'amount'")


def test_two_spellings_of_a_price_are_one_key(after):
    assert after("unit price\n1.5\n1.50\n2\n", "aggregate: {groupBy: unit price, count: true}")[1:] == [
        [1.5, 2],
        [2, 1],
    ]


@pytest.mark.parametrize(
    "step",
    ["limit: 9", "sql: SELECT * FROM data", "sql: SELECT version, sum(n) FROM data GROUP BY 1 ORDER BY 1"],
)
def test_versions_keep_their_spelling_in_sql_and_exports(after, step):
    assert after("version,n\n3.1,1\n3.10,2\n", step)[1:] == [["3.1", 1], ["3.10", 2]]


def test_versions_in_front_matter_stay_apart(rows):
    files = {f"D/{each}.md": f"---\nversion: {each}\nkm: {each}\n---\n" for each in ("3.1", "3.10")}
    block = "{id: t, data: {notes: D}, transformations: [aggregate: {groupBy: version, sum: km}]}"
    assert sorted(rows(block, files)[1:]) == [["3.1", 3.1], ["3.10", 3.1]]


def test_two_columns_are_equal_but_for_spaces(after):
    assert column(after("a,b,n\nEast,East ,1\nEast,West,2\n", "filter: a == b"), 2) == [1]


@pytest.mark.parametrize(
    "periods",
    [
        ["Nov", "Dec", "Jan", "Feb"],
        ["H1 2025", "H2 2025", "H1 2026"],
        ["Q3 FY25", "Q4 FY25", "Q1 FY26"],
    ],
)
def test_periods_that_run_newest_first_are_sorted_in_time(after, periods):
    assert column(after("period\n" + "\n".join(periods[::-1]), "sort: period"), 0) == periods


def test_a_day_equals_all_of_its_times(after):
    csv = "day,n\n2026-03-02 00:00,1\n2026-03-02 15:00,2\n2026-03-03 00:00,3\n"
    assert column(after(csv, "filter: day == '2026-03-02'"), 1) == [1, 2]
    assert column(after(csv, "filter: day == '2026-03-02T00:00'"), 1) == [1]


def test_the_greatest_of_a_repeated_field_is_not_found_as_text(rows):
    files = {"D/a.md": "run:: 5\nrun:: 12", "D/b.md": "run:: 8"}
    with pytest.raises(BlockError, match="put `- explode: run` before this"):
        rows("{id: t, data: {notes: D, fields: true}, transformations: [aggregate: {max: run}]}", files)


def test_sql_still_takes_versions_by_size(after):
    csv = "version\n3.9\n10.1\n3.10\n"
    assert after(csv, "sql: SELECT max(version) AS v FROM data")[1:] == [[10.1]]
    assert after(csv, "sql: SELECT count(*) AS n FROM data WHERE version = 3.9")[1:] == [[1]]


def test_a_cost_centre_is_no_amount(after):
    assert column(after("cost center\n4.1\n4.10\n", "aggregate: {groupBy: cost center}"), 0) == [
        "4.1",
        "4.10",
    ]
