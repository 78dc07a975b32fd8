import random

import pytest
from pytest import approx

BAR = "type: bar\nx: k\ny: v\n"
SALES = "k,s,v\nQuay,Tools,10\nAbbey,Paint,40\nQuay,Paint,20\nAbbey,Tools,5\nQuay,Tools,30\n"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("is_lying", [False, True])
def test_a_bar_runs_from_zero_to_the_sum_of_its_rows(chart, seed, is_lying):
    chance = random.Random(seed)
    rows = [(chance.choice("abcdef"), chance.randint(-60, 99)) for _ in range(20)]
    sums = {}
    for name, value in rows:
        sums[name] = sums.get(name, 0) + value
    drawn = chart(f"{BAR}horizontal: {is_lying}", "k,v\n" + "".join(f"{k},{v}\n" for k, v in rows))
    assert drawn.labels(int(is_lying)) == list(sums)
    for box, (name, total) in zip(drawn.boxes(), sums.items(), strict=True):
        spans = [(box.left, box.left + box.width), (box.top, box.bottom)]
        ends = sorted(drawn.value_at(int(not is_lying), pixel) for pixel in spans[not is_lying])
        assert ends == approx(sorted([0, total]), abs=0.5)
        assert sum(spans[is_lying]) / 2 == approx(drawn.ticks(int(is_lying))[name], abs=1)
        assert box.tip == f"k: {name}\nv: {total}".replace("-", "−")


def test_stacks_and_legends_keep_the_order_of_the_rows(chart):
    drawn = chart(f"{BAR}color: s\nlabels: true", SALES)
    tools, paint, other_tools, other_paint = drawn.boxes()
    assert (tools.tip, paint.tip) == ("k: Quay\ns: Tools\nv: 40", "k: Quay\ns: Paint\nv: 20")
    assert (paint.bottom, other_paint.bottom) == approx((tools.top, other_tools.top))
    assert tools.height == approx(2 * paint.height)
    assert tools.fill == other_tools.fill != paint.fill
    assert drawn.texts[-9:] == ["60", "45", "40", "20", "5", "40", "Tools", "Paint", "v"]


def test_negative_parts_stack_downwards(chart):
    drawn = chart(f"{BAR}color: s", "k,s,v\na,x,5\na,y,-2\na,z,3\na,w,-4\n")
    spans = [round(drawn.value_at(1, edge)) for box in drawn.boxes() for edge in (box.bottom, box.top)]
    assert spans == [0, 5, -2, 0, 5, 8, -6, -2]


def test_grouped_bars_stand_side_by_side_on_one_line(chart):
    boxes = chart(f"{BAR}color: s\nlayout: group", SALES).boxes()
    assert [box.bottom for box in boxes] == approx([boxes[0].bottom] * 4, abs=0.01)
    assert [box.height / boxes[0].height for box in boxes] == approx([1, 0.5, 0.125, 1], abs=0.001)
    assert boxes[0].left + boxes[0].width < boxes[1].left


def test_percent_fills_the_axis_and_tells_both_figures(chart):
    drawn = chart(f"{BAR}color: s\nlayout: percent\nlabels: true", SALES)
    assert drawn.labels(1)[-1] == "100%"
    assert [drawn.value_at(1, box.top) for box in drawn.boxes()] == approx([66.7, 100, 11.1, 100], abs=0.2)
    assert drawn.boxes()[0].tip == "k: Quay\ns: Tools\nv: 40\nShare: 66.67%"
    assert "66.7%" in drawn.texts


def test_bars_lie_down_when_x_is_the_numbers(chart):
    drawn = chart("type: bar\nx: v\ny: k", "k,v\nyew,9\nalder,3\n")
    yew, alder = drawn.boxes()
    assert (yew.width, yew.left) == approx((3 * alder.width, alder.left), abs=0.01)
    assert yew.top < alder.top


def test_long_names_lie_down_whole_unless_told_to_stand(chart):
    names = [f"The branch at the far end of street number {number} of the town" for number in range(9)]
    csv = "k,v\n" + "".join(f"{name},1\n" for name in names)
    assert chart(BAR, csv).labels(1) == names
    assert len(chart(f"{BAR}horizontal: false", csv).labels(0)) == 9


def test_several_columns_are_series(chart):
    drawn = chart("type: bar\nx: k\ny: [plan, actual]", "k,plan,actual\nJan,1,2\n")
    assert drawn.tips("rect") == ["k: Jan\nSeries: plan\nValue: 1", "k: Jan\nSeries: actual\nValue: 2"]
    assert drawn.texts[-2:] == ["plan", "actual"]


def test_facets_share_their_scales(chart):
    drawn = chart(f"{BAR}facet: s", SALES)
    quay, abbey, painted_quay, painted_abbey = drawn.boxes()
    assert [each.height / quay.height for each in (abbey, painted_quay, painted_abbey)] == approx(
        [0.125, 0.5, 1], abs=0.001
    )
    assert abbey.left < painted_quay.left
    assert drawn.texts.index("Tools") < drawn.texts.index("Paint")


@pytest.mark.parametrize(
    "months", [["2026-01", "2026-02", "2026-04"], ["2026-01-01", "2026-01-02", "2026-01-04"]]
)
def test_an_absent_period_leaves_its_gap(chart, months):
    first, second, third = chart(BAR, "k,v\n" + "".join(f"{month},1\n" for month in months)).boxes()
    assert third.left - second.left == approx(2 * (second.left - first.left), abs=0.01)


def test_numbers_that_name_bars_ascend_unless_sorted(chart):
    csv = "k,v\n2024,1\n2022,2\n2023,9\n"
    assert chart(BAR, csv).labels(0) == ["2022", "2023", "2024"]
    step = "transformations: [{sort: [{column: v, direction: desc}]}]"
    assert chart(BAR + step, csv).labels(0) == ["2023", "2022", "2024"]


def test_bars_at_close_times_are_wide_enough_to_see(chart):
    times = [f"{2000 + index // 60}-01-01 00:00:{index % 60:02}" for index in range(1200)]
    boxes = chart(BAR, "k,v\n" + "".join(f"{time},1\n" for time in times)).boxes()
    assert len(boxes) == 1200
    assert min(box.width for box in boxes) > 0.3


def test_a_rule_stands_at_its_value_and_widens_the_axis(chart):
    drawn = chart(f"{BAR}marks: [{{type: rule, y: 75, label: Ceiling}}]", "k,v\na,20\n")
    [(_, start, _, end)] = drawn.strokes()
    assert drawn.value_at(1, start) == drawn.value_at(1, end) == approx(75, abs=0.2)
    assert "Ceiling" in drawn.texts


def test_a_histogram_counts_each_row_once_in_round_bins(chart):
    values = [round(random.Random(seed).gauss(50, 15), 2) for seed in range(300)]
    drawn = chart("type: histogram\nx: v", "v\n" + "\n".join(map(str, values)))
    total = 0
    for box in drawn.boxes():
        start, end = (round(drawn.value_at(0, edge)) for edge in (box.left, box.left + box.width))
        count = sum(start <= value < end for value in values)
        assert box.tip == f"v: {start} to under {end}\nCount: {count}"
        assert drawn.value_at(1, box.top) == approx(count, abs=0.2)
        total += count
    assert total == 300


@pytest.mark.parametrize("bins", [1, 3, 4, 10, 17])
def test_bins_gives_that_many(chart, bins):
    drawn = chart(f"type: histogram\nx: v\nbins: {bins}", "v\n" + "\n".join(map(str, range(101))))
    counts = [int(tip.rpartition(" ")[2]) for tip in drawn.tips("rect")]
    assert (len(counts), sum(counts)) == (bins, 101)


def test_a_few_whole_numbers_get_a_bin_each(chart):
    tips = chart("type: histogram\nx: v", "v\n1\n2\n2\n5\n").tips("rect")
    assert tips == ["v: 1\nCount: 1", "v: 2\nCount: 2", "v: 5\nCount: 1"]


def test_a_very_short_bin_is_not_covered_by_its_seam(chart):
    drawn = chart("type: histogram\nx: v", "v\n" + "1\n" * 900 + "5\n")
    assert [bar.get("stroke-width") for bar in drawn.marks("rect")] == ["0.75", "0"]
