"""Rows that would make a chart mislead."""

from datetime import date, timedelta

import numpy as np
import pytest
from charts.reading import Drawing, draw_block
from pytest import approx

from glass.errors import BlockError
from glass.table import Column, Table

BAR = "type: bar\nx: k\ny: v\n"
HEATMAP = "type: heatmap\nx: k\ny: s\ncolor: v\n"


def daily(days):
    return "k,s,v\n" + "".join(f"{date(2026, 1, 1) + timedelta(day)},a,{1 + day % 5}\n" for day in days)


@pytest.mark.parametrize(
    "cells",
    [
        ("2026-01-01", "2026-01-02", "2026-02-06"),
        ("2026-01-05", "2026-01-12", "2026-09-14"),
        ("2026-W01", "2026-W02", "2026-W37"),
        ("2020-01", "2020-02", "2023-01"),
    ],
)
def test_a_heatmap_keeps_a_lapse(chart, cells):
    first, second, last = chart(HEATMAP, "k,s,v\n" + "".join(f"{cell},a,1\n" for cell in cells)).boxes()
    assert (second.left - first.left, last.left - first.left) == approx(
        (first.width, 36 * first.width), abs=0.01
    )


def test_months_of_any_length_tile_a_heatmap(chart):
    boxes = chart(HEATMAP, "k,s,v\n" + "".join(f"2026-{month:02}-01,a,1\n" for month in (1, 2, 3, 6))).boxes()
    assert [box.left + box.width for box in boxes[:2]] == approx([box.left for box in boxes[1:3]], abs=0.01)


def test_three_years_of_days_fit_a_heatmap(chart):
    assert len(chart(HEATMAP, daily(range(1096))).boxes()) == 1096


def test_a_line_is_dotted_across_a_lapse_but_not_across_a_weekend(chart):
    drawn = chart("type: line\nx: k\ny: v", daily([*range(20), *range(54, 70)]))
    before, after = drawn.paths()
    assert drawn.strokes() == [approx((*before[-1], *after[0]), abs=0.01)]
    assert len(chart("type: line\nx: k\ny: v", daily(day for day in range(30) if day % 7 < 5)).paths()) == 1


def test_a_blank_cell_leaves_no_area_floating(chart):
    drawn = chart("type: area\nx: k\ny: [a, b]", "k,a,b\n1,2,1\n2,,1\n3,2,1\n")
    lower, upper = ([round(drawn.value_at(1, y)) for _, y in path] for path in drawn.paths("area"))
    assert (lower, upper) == ([2, 0, 2, 0, 0, 0], [3, 1, 3, 2, 0, 2])


def test_an_absent_row_of_a_negative_series_stays_below_zero(chart):
    drawn = chart("type: area\nx: k\ny: v\ncolor: s", "k,s,v\n1,a,5\n2,a,5\n1,b,-2\n2,b,-2\n1,c,-1\n")
    assert [round(drawn.value_at(1, y)) for _, y in drawn.paths("area")[2]] == [-3, -2, -2, -2]


@pytest.mark.parametrize("block", [BAR, "type: pie\nx: k\ny: v", "type: heatmap\nx: k\ny: k\ncolor: v"])
def test_rates_are_not_summed(chart, block):
    with pytest.raises(BlockError, match=r"add up to 120%.*`aggregate`"):
        chart(block, "k,v\na,40%\na,42%\na,38%\n")
    (message, _), *others = chart(block, "k,v\na,20%\na,22%\n").warnings
    assert "`aggregate`" in message
    assert ["add up to 42%" in other for other, _ in others] == ([True] if "pie" in block else [])
    assert chart(block, "k,v\na,20%\na,30%\nb,50%\n").warnings == []


def test_rates_stand_side_by_side_unless_told_to_stack(chart):
    csv = "k,s,v\na,x,40%\na,y,42%\na,z,38%\n"
    assert len({round(box.bottom) for box in chart(f"{BAR}color: s", csv).boxes()}) == 1
    assert len({round(box.bottom) for box in chart(f"{BAR}color: s\nlayout: stack", csv).boxes()}) == 3


def test_two_currencies_share_no_axis(chart):
    with pytest.raises(BlockError, match="several currencies"):
        chart("type: bar\nx: k\ny: [a, b]", "k,a,b\nx,$1,€2\n")


def test_a_row_of_totals_is_only_in_a_table(chart):
    csv = "k,v\na,10\nb,20\nc,5\nTotal,35\n"
    assert chart(BAR, csv).labels(0) == ["a", "b", "c"]
    assert "Total" in chart("type: table", csv).html


def test_a_format_rounds_the_labels_but_not_the_read_out(chart):
    drawn = chart(
        f"{BAR}labels: true\nscales: {{y: {{format: '$,.0f', suffix: ' net'}}}}", "k,v\na,€1234.50\n"
    )
    assert "€1,235 net" in drawn.texts
    assert drawn.tips("rect") == ["k: a\nv: €1,234.50 net"]


def test_bars_at_irregular_times_tell_their_years(chart):
    labels = chart(BAR, "k,v\n2025-04-25T03:15:53,1\n2025-04-25T03:16:00,1\n2026-04-20T02:34:04,3\n").labels(
        0
    )
    assert ["2025" in label for label in labels] == [True, True, False] and "2026" in labels[2]


def test_lengths_of_time_get_round_ticks(chart):
    assert chart(BAR, "k,v\na,1:47\nb,3:10\n").labels(1) == [
        "0:00",
        "0:30",
        "1:00",
        "1:30",
        "2:00",
        "2:30",
        "3:00",
        "3:30",
    ]


def test_too_many_dots_are_counted_in_cells(run):
    x, y = np.random.default_rng(1).normal(0, 10, (2, 100_000))
    outcome = run("type: scatter\nx: x\ny: y\ndata: {source: 'k,v'}")
    outcome.table = Table.of({"x": Column.of(x, "number"), "y": Column.of(y, "number")})
    drawn = Drawing(*draw_block(outcome))
    counts = {box: int(box.tip.rpartition(" ")[2].replace(",", "")) for box in drawn.boxes()}
    assert sum(counts.values()) == 100_000
    densest = max(counts, key=counts.get)
    left, right = (round(drawn.value_at(0, edge)) for edge in (densest.left, densest.left + densest.width))
    low, high = (round(drawn.value_at(1, edge)) for edge in (densest.bottom, densest.top))
    assert counts[densest] == np.count_nonzero((left <= x) & (x < right) & (low <= y) & (y < high))
    assert densest.fill.startswith("var(--glass-ramp-12")


@pytest.mark.parametrize(("name", "typed"), [("East", "East "), ("Café", "Cafe\u0301"), ("", " ")])
def test_a_name_that_is_typed_in_two_ways_has_one_true_average(chart, name, typed):
    block = "type: bar\nx: k\ny: v_avg\ntransformations: [aggregate: {groupBy: k, avg: v}]"
    drawn = chart(block, f"k,v\nWest,1\n{name},10\n{typed},20\nNorth,2\n")
    assert [tip.rpartition(" ")[2] for tip in drawn.tips("rect")] == ["1", "15", "2"]


@pytest.mark.parametrize(
    "kind", ["bar\nx: k\ny: v", "pie\nx: k\ny: v", "sankey\nnetwork: {source: k, target: t, value: v}"]
)
def test_averages_that_a_query_kept_apart_are_not_added_up(chart, kind):
    query = "SELECT k, 'All' AS t, avg(v) AS v FROM data WHERE length(k) > 1 GROUP BY k ORDER BY k"
    with pytest.raises(BlockError, match="groups 'East' and 'East ' in 'k' apart"):
        chart(f"type: {kind}\ntransformations:\n- sql: {query}", "k,v\nEast,10\nEast ,10\n")


def test_a_median_beyond_the_domain_is_not_drawn_at_its_edge(chart):
    csv = "k,v\na,20\na,30\na,40\nb,60\nb,250\nb,300\n"
    drawn = chart("type: boxplot\nx: k\ny: v\nscales: {y: {domain: [0, 100]}}", csv)
    assert [round(drawn.value_at(1, y)) for x, y, x2, _ in drawn.strokes() if x != x2] == [30]


def test_the_end_bins_are_named_by_the_domain_that_cuts_them(chart):
    csv = "v\n" + "".join(f"{age}\n" for age in range(0, 100, 2))
    tips = chart("type: histogram\nx: v\nscales: {x: {domain: [18, 65]}}", csv).tips("rect")
    assert (tips[0], tips[-1]) == ("v: 18 to under 20\nCount: 1", "v: 60 to under 65\nCount: 3")


@pytest.mark.parametrize("labels", ["true", "false"])
def test_a_pie_writes_percentages_as_they_are_given(chart, labels):
    drawn = chart(f"type: pie\nx: k\ny: v\nlabels: {labels}", "k,v\nRed,34%\nBlue,24%\nGreen,26%\n")
    assert sorted(text for text in drawn.texts if "%" in text) == ["24%", "26%", "34%"]
    assert "add up to 84%" in drawn.warnings[0][0]


def test_names_that_differ_in_letter_case_are_pointed_out(chart):
    block, csv = "type: bar\nx: k\ny: v\n", "k,v\nEast,1\neast,2\n"
    assert "has both 'East' and 'east'" in chart(block, csv).warnings[0][0]
    assert chart(block + "scales: {x: {domain: [East, east]}}", csv).warnings == []
    assert chart(block, "k,v\nmW,1\nMW,2\n").warnings == []


WATERFALL = "type: waterfall\nx: k\ny: v"


@pytest.mark.parametrize(
    ("steps", "last"),
    [
        ("Sales,1200\nWages,-400\nRent,-100\nTotal costs,-500\nProfit,700", "700"),
        ("Sales,700\nFees,300\nRevenue,1000\nWages,-400\nRent,-100\nProfit,500", "500"),
    ],
)
def test_a_waterfall_counts_no_subtotal_twice(chart, steps, last):
    drawn = chart(WATERFALL, f"k,v\n{steps}\n")
    assert drawn.warnings == [] and "Total costs" not in drawn.texts
    assert drawn.tips("rect")[-1].startswith("k: Profit") and drawn.tips("rect")[-1].endswith(last)


def test_a_waterfall_says_where_its_subtotals_are_in_doubt(chart):
    [(message, _)] = chart(WATERFALL, "k,v\nFY25,500\nPrice,80\nVolume,-45\nFY26,540\n").warnings
    assert "'FY26' nearly equals" in message
    with pytest.raises(BlockError, match="above and below 'Gross profit' are called 'Other'"):
        chart(WATERFALL, "k,v\nSales,1000\nOther,-50\nGross profit,950\nOther,-100\nNet profit,850\n")


def test_a_funnel_keeps_a_first_stage_that_looks_like_a_total(chart):
    drawn = chart("type: funnel\nx: k\ny: v", "k,v\nTotal applicants,200\nScreened,120\nSeen,60\nHired,20\n")
    assert "20 (10%)" in drawn.texts
    assert len(chart("type: funnel\nx: k\ny: v", "k,v\nSeen,60\nHired,20\nTotal,80\n").boxes()) == 2


@pytest.mark.parametrize(
    "block",
    [
        "funnel\nx: k\ny: v\ncolor: s",
        "streamgraph\nx: k\ny: v\ncolor: s",
        "sunburst\nhierarchy: {path: [s, k], value: v}",
    ],
)
def test_rates_are_not_stacked_past_the_whole(chart, block):
    with pytest.raises(BlockError, match="more than 100%"):
        chart(f"type: {block}", "k,s,v\n1,a,60%\n1,b,70%\n2,a,30%\n2,b,20%\n")
    assert chart(f"type: {block}", "k,s,v\n1,a,30%\n1,b,20%\n2,a,10%\n2,b,5%\n").warnings == []


@pytest.mark.parametrize("names", [("Week 10", "Week 9", "Week 8"), ("Q3", "Q2", "Q1")])
def test_a_value_shows_the_latest_of_periods_that_count_down(chart, names):
    drawn = chart("type: value\nx: k\ny: v", "k,v\n{},30\n{},20\n{},10\n".format(*names))
    assert f"{names[0]}, compared with {names[1]}" in drawn.html


@pytest.mark.parametrize(
    ("more", "steps", "total"),
    [
        ("\nsubtotals: []", "Cash,1000\nRent,-500\nIncome,500\nRent,-500\nFood,-100", "400"),
        ("\nsubtotals: []", "Sales,1000\nRent,-50\nFood,-20\nTotal Fuels,-70\nTax,-5", "855"),
        ("", "Cash,1000\nRent,-200\nWages,-300\nRevenue,500\nTax,-50", "950"),
    ],
)
def test_a_change_that_only_looks_like_a_subtotal_is_counted(chart, more, steps, total):
    assert chart(WATERFALL + more, f"k,v\n{steps}\n").tips("rect")[-1].endswith(total)


def test_rounded_shares_may_pass_the_whole_a_little(chart):
    assert len(chart("type: treemap\nx: k\ny: v", "k,v\na,34%\nb,34%\nc,34%\n").boxes()) == 3


TREE = "type: sunburst\nhierarchy: {path: [a, b], value: v}"


@pytest.mark.parametrize(
    ("block", "csv", "shown"),
    [
        (
            "type: sankey",
            "source,target,value\nPay,Pot,120\nPot,Rent,80\nPot,Food,40\nPot,Total,120\n",
            "120",
        ),
        (TREE, "a,b,v\nN,x,33\nN,y,33\nN,z,33\nN,,100\nS,x,70\nS,y,30\nS,,100\n", "199"),
        (
            "type: sunburst\nhierarchy: {id: a, parent: b, value: salary}",
            "a,b,salary\nA,,200\nB,A,90\nC,A,80\nD,B,40\nE,B,35\n",
            "445",
        ),
    ],
)
def test_the_whole_is_counted_once(chart, block, csv, shown):
    drawn = chart(block, csv)
    assert shown in " ".join(drawn.texts) and not {"240", "299", "Total 120"} & set(drawn.texts)
    assert drawn.warnings == []


@pytest.mark.parametrize(
    ("block", "csv", "message"),
    [
        (TREE, "a,b,v\nF,x,10\nF,y,5\nF,,15\nH,z,50\nH,,7\n", "row 4 of data.csv is left out as a subtotal"),
        ("type: sankey", "source,target,amount\nA,B,100\nA,C,5\n", "'amount' is not used"),
        (
            "type: range\nx: [start, end]\ny: k",
            "k,start,end\na,06:00,14:00\nb,22:00,06:00\n",
            "past midnight",
        ),
        (
            "type: bollinger\nx: k\ny: v\nperiod: 2",
            "k,v\nWeek 10,3\nWeek 9,2\nWeek 8,1\n",
            "time runs backwards",
        ),
        ("type: bar-race\nx: k\ny: v\ntime: t", "t,k,v\nRound 2,a,1\nRound 1,a,2\n", "time runs backwards"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(chart, block, csv, message):
    [(warning, _)] = chart(block, csv).warnings
    assert message in warning


def test_a_radar_breaks_where_a_row_is_absent(chart):
    block, csv = (
        "type: radial-area\nx: k\ny: v\ncolor: p",
        "k,p,v\na,A,3\nb,A,4\nc,A,5\nd,A,2\na,B,5\nb,B,5\nd,B,5\n",
    )
    absent, blank = (
        [each.get("d") for each in chart(block, csv + more).marks("line")] for more in ("", "c,B,\n")
    )
    assert absent == blank


def test_a_ridge_of_shares_stops_at_the_whole(chart):
    texts = chart("type: ridgeline\nx: k\ny: v", "k,v\na,100%\na,95%\na,60%\nb,100%\nb,50%\nb,70%\n").texts
    assert max(int(text[:-1]) for text in texts if text.endswith("%")) == 100


def test_a_lone_task_stands_beside_its_name(chart):
    csv = "k,start,end\nA,2026-01-01,2026-02-01\nB,2026-01-01,2026-03-01\nB,2026-01-10,2026-03-01\n"
    drawn = chart("type: range\nx: [start, end]\ny: k", csv)
    box = drawn.boxes()[0]
    assert box.top + box.height / 2 == pytest.approx(drawn.ticks(1)["A"], abs=1)


@pytest.mark.parametrize(
    ("name", "count"), [("life_expect", 1), ("Avg price", 1), ("rating_count", 0), ("net", 0)]
)
def test_adding_up_what_is_no_amount_is_a_warning(chart, name, count):
    drawn = chart(f"type: bar\nx: k\ny: {name}", f"k,{name}\na,70\na,75\nb,60\n")
    assert sum("seems to be no amount" in str(each) for each in drawn.warnings) == count
