"""Waterfalls, funnels and ranges, read back from their pictures."""

import random
from itertools import combinations

import pytest
from pytest import approx

from glass.errors import BlockError

KV = "x: k\ny: v"
TASKS = "task,start,end\nSurvey,2026-03-01,2026-03-21\nBuild,2026-03-11,2026-04-20\n"
RANGE = "type: range\nx: [start, end]\ny: task"


def steps(drawn):
    """Each bar's name, its ends, and whether it is a total."""
    return [
        (
            box.tip.splitlines()[-3].removeprefix("k: "),
            round(drawn.value_at(1, box.bottom)),
            round(drawn.value_at(1, box.top)),
            "faint" in box.fill,
        )
        for box in drawn.boxes()
    ]


def test_each_step_of_a_waterfall_starts_where_the_last_ended(chart):
    drawn = chart(f"type: waterfall\n{KV}", "k,v\na,50\nb,-80\nc,10\na,10\nd,40\n")
    assert steps(drawn) == [
        ("a", 0, 60, False),
        ("b", -20, 60, False),
        ("c", -20, -10, False),
        ("d", -10, 30, False),
        ("Total", 0, 30, True),
    ]
    assert [round(drawn.value_at(1, y)) for _, y, _, _ in drawn.strokes()] == [60, -20, -10, 30]
    assert {"+60", "−80", "+10", "+40", "30"} <= set(drawn.texts)
    assert drawn.boxes()[1].tip == "k: b\nv: −80\nRunning total: −20"
    assert drawn.boxes()[0].fill != drawn.boxes()[1].fill
    assert drawn.warnings == []


@pytest.mark.parametrize(
    ("name", "amount", "more"),
    [("Gross profit", 60, ""), ("Gross profit", "", ""), ("Summe", 60, ""), ("DB", 60, "\nsubtotals: DB")],
)
def test_a_total_among_the_steps_is_not_counted_again(chart, name, amount, more):
    drawn = chart(f"type: waterfall\n{KV}{more}", f"k,v\nSales,100\nGoods,-40\n{name},{amount}\nRent,-10\n")
    assert steps(drawn)[-2:] == [("Rent", 50, 60, False), ("Total", 0, 50, True)]
    assert drawn.warnings == []


def test_opening_and_closing_balances_are_totals(chart):
    drawn = chart(f"type: waterfall\n{KV}", "k,v\nOpening,100\nIn,30\nOut,-50\nClosing,80\n")
    assert [(high, is_total) for _, _, high, is_total in steps(drawn)] == [
        (100, True),
        (130, False),
        (130, False),
        (80, True),
    ]


def test_a_step_that_may_be_a_total_is_told_of_unless_settled(chart):
    csv = "k,v\nSales,100\nGoods,-40\nDB,60\n"
    assert "`subtotals: [DB]`" in chart(f"type: waterfall\n{KV}", csv).warnings[0][0]
    settled = chart(f"type: waterfall\n{KV}\nsubtotals: []", csv)
    assert (settled.warnings, steps(settled)[-1]) == ([], ("Total", 0, 120, True))
    assert chart(f"type: waterfall\n{KV}", "k,v\na,1\nb,2\nc,3\n").warnings == []


@pytest.mark.parametrize(("name", "more"), [("Now", "\nsubtotals: Now"), ("Closing balance", "")])
def test_a_total_that_does_not_add_up_is_drawn_as_given_and_told_of(chart, name, more):
    drawn = chart(f"type: waterfall\n{KV}{more}", f"k,v\na,100\nb,-40\n{name},70\n")
    assert steps(drawn)[-1] == (name, 0, 70, True)
    assert f"the total '{name}' is 70, but the steps before it come to 60" in drawn.warnings[0][0]


@pytest.mark.parametrize("spelling", ["2024-05-0{}", "202{}", "2024-Q{}", "2024-0{}-01"])
def test_a_dated_change_that_equals_the_level_is_no_subtotal(chart, spelling):
    rows = (f"{spelling.format(day)},{change}\n" for day, change in enumerate([100, 100, 200, 50], 1))
    assert steps(chart(f"type: waterfall\n{KV}", "k,v\n" + "".join(rows)))[-1] == ("Total", 0, 450, True)


@pytest.mark.parametrize("closing", ["110", ""])
def test_the_last_of_dated_steps_may_close_the_waterfall(chart, closing):
    drawn = chart(f"type: waterfall\n{KV}", f"k,v\n2023,100\n2024,20\n2025,-10\n2026,{closing}\n")
    assert steps(drawn)[-1] == ("2026", 0, 110, True)


def test_a_last_quarter_that_equals_those_before_is_a_change(chart):
    drawn = chart(f"type: waterfall\n{KV}", "k,v\nQ1 2026,10\nQ2 2026,20\nQ3 2026,30\n")
    assert steps(drawn)[-1] == ("Total", 0, 60, True)


def test_each_facet_of_a_waterfall_has_its_own_total(chart):
    drawn = chart(f"type: waterfall\n{KV}\nfacet: f", "f,k,v\np,a,10\np,b,30\nq,a,50\nq,b,-30\n")
    first, second = (box for box in drawn.boxes() if "k: Total" in box.tip)
    assert (first.bottom, first.height) == approx((second.bottom, 2 * second.height), abs=0.01)


def test_the_stages_of_a_funnel_are_centred_and_in_proportion(chart):
    drawn = chart(f"type: funnel\n{KV}", "k,v\nSeen,800\nOpened,200\nBought,100\n")
    boxes = drawn.boxes()
    assert [box.width / boxes[0].width for box in boxes] == approx([1, 0.25, 0.125], abs=0.001)
    assert [box.left + box.width / 2 for box in boxes] == approx(
        [boxes[0].left + boxes[0].width / 2] * 3, abs=0.01
    )
    assert boxes[0].top < boxes[1].top < boxes[2].top
    assert {"800", "200 (25%)", "100 (12.5%)"} <= set(drawn.texts)
    assert boxes[2].tip.endswith("v: 100\nShare of the first stage: 12.5%\nShare of the stage before: 50%")


def test_the_parts_of_a_stage_are_compared_with_their_own_series(chart):
    drawn = chart(f"type: funnel\n{KV}\ncolor: s", "k,s,v\nSeen,p,60\nSeen,q,40\nBought,p,15\nBought,q,20\n")
    first, second, _, last = drawn.boxes()
    assert (first.left + first.width, first.width / second.width) == approx((second.left, 1.5), abs=0.01)
    assert last.tip.endswith("Share of the stage before: 50%")
    assert "35 (35%)" in drawn.texts


def test_a_task_runs_from_its_start_to_its_end(chart):
    drawn = chart(f"{RANGE}\nmarks: [{{type: rule, x: 2026-03-21}}]", TASKS + "Open,2026-04-20,2026-04-20\n")
    survey, build, _ = drawn.boxes()
    day = survey.width / 20
    assert ((build.left - survey.left) / day, build.width / day) == approx((10, 40), abs=0.01)
    assert drawn.strokes()[0][0] == approx(survey.left + survey.width, abs=0.01)
    assert drawn.dots()[0][0] == approx(build.left + build.width, abs=0.01)
    assert build.top + build.height / 2 == approx(drawn.ticks(1)["Build"], abs=1)
    assert survey.tip == "task: Survey\nstart: Mar 1, 2026\nend: Mar 21, 2026"


@pytest.mark.parametrize("seed", range(3))
def test_no_task_covers_another(chart, seed):
    chance = random.Random(seed)
    spans = [sorted(chance.sample(range(1990, 2020), 2)) for _ in range(12)]
    csv = "task,start,end\n" + "".join(f"{chance.choice('ab')},{start},{end}\n" for start, end in spans)
    boxes = chart(RANGE, csv).boxes()
    assert len(boxes) == 12
    for one, other in combinations(boxes, 2):
        across = min(one.left + one.width, other.left + other.width) - max(one.left, other.left)
        assert across < 0.01 or abs(one.top - other.top) >= one.height


def test_a_dumbbell_has_a_dot_for_each_end_and_may_go_either_way(chart):
    drawn = chart("type: range\nx: [then, now]\ny: k", "k,then,now\na,10,30\nb,40,25\n")
    assert [drawn.value_at(0, x) for x, _ in drawn.dots()] == approx([10, 40, 30, 25], abs=0.1)
    assert [drawn.value_at(0, x) for each in drawn.strokes() for x in each[::2]] == approx(
        [10, 30, 40, 25], abs=0.1
    )
    fills = [mark.get("fill") for mark in drawn.marks("symbol")]
    assert fills[0] == fills[1] != fills[2] == fills[3]
    assert {"then", "now"} <= set(drawn.texts)


def test_amounts_that_look_like_years_may_fall(chart):
    drawn = chart("type: range\nx: [before, after]\ny: k", "k,before,after\na,2050,1900\nb,1850,2000\n")
    assert drawn.tips("symbol")[0] == "k: a\nbefore: 2,050\nafter: 1,900"


@pytest.mark.parametrize(
    ("text", "csv", "message", "line"),
    [
        (
            RANGE,
            TASKS.replace("04-20", "03-02"),
            r"'start' \(Mar 11, 2026\) is after 'end' .* in row 3 of data",
            3,
        ),
        (RANGE, "task,start,end\na,1999,1990\n", r"'start' \(1999\) is after 'end' \(1990\)", 3),
        ("type: range\nx: [Low, High]\ny: k", "k,low,high\na,5,3\n", r"'low' \(5\) is above 'high' \(3\)", 3),
        ("type: range\nx: start\ny: task", TASKS, r"write `x: \[start, end\]`", 3),
        ("type: range\nx: [start, task]\ny: task", TASKS, "'task' holds names", 3),
        (RANGE, "task,start,end\na,2026-03-01,5\n", "only one of 'start' and 'end' holds dates", 3),
        (f"type: funnel\n{KV}", "k,v\na,5\nb,-3\n", "'v' is −3 in row 3 of data.csv", 4),
        (f"type: waterfall\n{KV}\nsubtotals: Nett", "k,v\na,5\nNet,5\n", "did you mean 'Net'", 5),
        (f"type: waterfall\n{KV}\nscales: {{y: {{type: log}}}}", "k,v\na,5\n", "log scale", 5),
    ],
)
def test_bad_input_is_a_located_error(chart, text, csv, message, line):
    with pytest.raises(BlockError, match=message) as caught:
        chart(text, csv)
    assert caught.value.line == line
