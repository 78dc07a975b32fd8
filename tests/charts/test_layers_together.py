"""Marks that must agree with the chart beneath them."""

import json
import re

import pytest
import vl_convert
from charts.reading import SVG, export_block, numbers
from pytest import approx

SHOPS = "shop,kind,v,low,high\nQuay,Tools,400,380,450\nQuay,Paint,150,120,170\nHill,Paint,300,250,340\n"
MONTHS = "k,v,plan,rate\n2026-01-01,100,120,5%\n2026-02-01,140,120,7%\n2026-03-01,90,130,4%\n"
BAR = "type: bar\nx: k\ny: v\n"


def place_of(drawn, words):
    [text] = [each for each in drawn.groups("role-labels")[0] if "".join(each.itertext()) == words]
    return numbers(text.get("transform"))


def test_a_second_line_for_each_series_is_dashed_and_named(chart):
    csv = "k,s,v,f\n1,N,1,\n2,N,2,2\n3,N,,4\n1,S,5,\n2,S,6,6\n3,S,,5\n"
    drawn = chart("type: line\nx: k\ny: v\ncolor: s\nmarks: [{type: line, y: f, label: Forecast}]", csv)
    assert [line.get("stroke-dasharray") for line in drawn.marks("line")] == [None, None, "7,4", "7,4"]
    assert {"N", "S", "v", "Forecast"} <= set(drawn.texts)


@pytest.mark.parametrize("kind", ["line", "bar", "area", "dot"])
def test_a_mark_with_its_own_colour_is_in_the_legend(chart, kind):
    drawn = chart(f"{BAR}marks: [{{type: {kind}, y: plan, color: red, label: Target}}]", MONTHS)
    swatches = [each.get("fill") or each.get("stroke") for each in drawn.groups("mark-symbol")[-1]]
    assert "Target" in drawn.texts and swatches[-1] == "#ff0000"


def test_error_bars_stand_on_their_own_segments(chart):
    drawn = chart("type: bar\nx: shop\ny: v\ncolor: kind\nmarks: [{type: errorbar, y: [low, high]}]", SHOPS)
    ends = [round(drawn.value_at(1, y)) for _, low, _, high in drawn.strokes()[:3] for y in (low, high)]
    assert ends == [380, 450, 520, 570, 250, 340]
    assert drawn.tips("rule")[1].endswith("low: 120\nhigh: 170")


def test_a_bars_label_stands_beyond_its_error_bar(chart):
    block = f"{BAR}horizontal: true\nlabels: true\nmarks: [{{type: errorbar, y: [low, high]}}]"
    drawn = chart(block, "k,v,low,high\na,34,31,47\nb,24,21,27\n")
    assert [int(drawn.value_at(0, place_of(drawn, text)[0])) for text in ("34", "24")] == [47, 27]


def test_a_day_stands_on_the_bar_of_its_month(chart):
    drawn = chart(
        f"{BAR}marks: [{{type: rule, x: 2026-02-15}}, {{type: band, x: [2026-03-10, 2026-03-20]}}]", MONTHS
    )
    stripe, _, february, march = drawn.boxes()
    assert february.left < drawn.strokes()[0][0] < february.left + february.width
    assert march.left < stripe.left < stripe.left + stripe.width < march.left + march.width
    assert drawn.tips("rule") == ["Feb 15, 2026"]


def test_a_trend_over_uneven_years_follows_the_years(chart):
    drawn = chart(f"{BAR}marks: [trend]", "k,v\n2000,10\n2010,20\n2019,29\n2020,30\n")
    [(_, start, _, end)] = drawn.strokes()
    assert [drawn.value_at(1, start), drawn.value_at(1, end)] == approx([10, 30], abs=0.1)


def test_a_note_stretches_only_the_facet_that_it_is_in(chart):
    block = f"{BAR}facet: f\nhorizontal: false\nscales: {{x: {{shared: false}}, y: {{shared: false}}}}\n"
    note = "marks: [{type: text, x: India, y: 900, label: Here}]"
    drawn = chart(block + note, "k,v,f\nChad,7,Africa\nIndia,700,Asia\nJapan,1400,Asia\n")
    axes = [["".join(text.itertext()) for text in axis] for axis in drawn.groups("role-axis-label")]
    assert ["Chad"] in axes and ["India", "Japan"] in axes
    assert any(axis[-1] in ("7", "8", "10") for axis in axes) and "Here" in drawn.texts


@pytest.mark.parametrize(
    ("block", "hint"),
    [
        ("y: rate\nmarks: [{type: rule, y: 5}]", "write it as 5%"),
        ("y: rate\nmarks: [{type: dot, y: plan}]", "give it `axis: right`"),
        ("y: v\nmarks: [{type: line, y: rate, axis: right}, {type: rule, y: 5%}]", "add `axis: right`"),
        ("y: [v, rate]", "write both in one unit, or draw one as a mark with `axis: right`"),
        ("y: rate\nmarks: [{type: rule, y: 2}]", "write it as 2%"),
        ("y: rate\nmarks: [{type: errorbar, y: [v, plan]}]", "give it as percentages"),
        ("y: rate\nmarks: [{type: rule, y: 0.2}]", None),
    ],
)
def test_a_value_in_another_unit_than_its_axis_is_pointed_out(chart, block, hint):
    warnings = chart(f"type: line\nx: k\n{block}", MONTHS).warnings
    assert [message.rpartition("; ")[2] for message, _ in warnings] == ([hint] if hint else [])


def test_an_export_keeps_the_two_axes_as_they_are_drawn(run):
    marks = "marks: [{type: line, y: rate, axis: right}, {type: errorbar, y: [v, plan]}]"
    spec = json.loads(export_block(run(f"{BAR}data: d.csv\n{marks}", {"d.csv": MONTHS}), "vega-lite"))
    left, right = ([unit["encoding"]["y"] for unit in side["layer"]] for side in spec["layer"])
    [(title, low, high)] = {(each["axis"]["title"], *each["scale"]["domain"]) for each in left}
    assert (title, low, high) == ("v", approx(0, abs=5), approx(140, abs=5))
    assert right[0]["scale"]["domain"] == approx([0.04, 0.075], abs=0.001)


def test_a_label_stays_within_its_band_of_a_stacked_area(chart):
    csv = "k,a,b\n1,1200,900\n2,2100,2400\n3,2400,10\n4,-500,700\n5,1500,1000\n"
    drawn = chart("type: area\nx: k\ny: [a, b]\nlabels: true\nwidth: 300", csv)
    labels = {"".join(each.itertext()) for each in drawn.groups("role-labels")[0].iter(f"{SVG}text")}
    assert "2,100" in labels and "−500" not in labels


def test_days_keep_their_order_on_a_months_bar(chart):
    drawn = chart(f"{BAR}marks: [{{type: rule, x: [2026-02-01, 2026-02-02, 2026-02-28]}}]", MONTHS)
    february, places = drawn.boxes()[1], [x for x, *_ in drawn.strokes()]
    assert places == sorted(places) and len(places) == 3
    assert places[0] == approx(february.left, abs=20) and places[-1] == approx(
        february.left + february.width, abs=25
    )
    [(alone, *_)] = chart(f"{BAR}marks: [{{type: rule, x: 2026-02-01}}]", MONTHS).strokes()
    assert alone == approx(february.left + february.width / 2, abs=1)


def test_a_band_shades_the_parts_of_the_months_that_it_spans(chart):
    stripe, january, _, march = chart(
        f"{BAR}marks: [{{type: band, x: [2026-01-16, 2026-03-15]}}]", MONTHS
    ).boxes()
    middles = [bar.left + bar.width / 2 for bar in (january, march)]
    assert [stripe.left, stripe.left + stripe.width] == approx(middles, abs=10)


def test_added_bars_stand_in_front_of_their_own_in_a_group(chart):
    block = "type: bar\nx: shop\ny: v\ncolor: kind\nlayout: group\nmarks: [{type: bar, y: low}]"
    drawn = chart(block, SHOPS)
    middles = [bar.left + bar.width / 2 for bar in drawn.boxes()]
    assert middles[3:] == approx(middles[:3], abs=1)
    assert {"Tools", "Tools: low"} <= set(drawn.texts) and len({bar.fill for bar in drawn.boxes()}) == 4


def test_where_series_have_dashes_an_added_line_is_a_series_of_its_own(chart):
    csv = "k,s,v,f\n1,N,1,2\n2,N,2,3\n1,S,5,6\n2,S,6,7\n"
    drawn = chart("type: line\nx: k\ny: v\ncolor: s\nmarks: [{type: line, y: f}]", csv, theme="print")
    assert {"N", "S", "N: f", "S: f"} <= set(drawn.texts)
    assert len({line.get("stroke-dasharray") for line in drawn.marks("line")}) == 4


def test_the_range_of_a_stacks_total_is_not_raised(chart):
    csv = "k,s,v,low,high\nQ1,A,10,27,33\nQ1,B,20,27,33\n"
    drawn = chart(f"{BAR}color: s\nmarks: [{{type: errorbar, y: [low, high]}}]", csv)
    assert {round(drawn.value_at(1, y)) for _, y, _, _ in drawn.strokes()} == {27, 33}


def test_a_colour_goes_for_all_of_a_marks_columns(chart):
    drawn = chart(f"{BAR}marks: [{{type: line, y: [v, plan], color: gray, label: Range}}]", MONTHS)
    assert [line.get("stroke") for line in drawn.marks("line")] == ["#808080"] * 2 and "Range" in drawn.texts


def test_error_bars_rise_with_a_waterfalls_steps(chart):
    block = "type: waterfall\nx: k\ny: v\nmarks: [{type: errorbar, y: [low, high]}]"
    drawn = chart(block, "k,v,low,high\na,100,95,105\nb,40,30,50\nc,-25,-30,-18\n")
    upright = [(y, y2) for x, y, x2, y2 in drawn.strokes() if x == x2]
    assert [round(drawn.value_at(1, y)) for ends in upright for y in ends] == [95, 105, 130, 150, 110, 122]
    assert drawn.value_at(1, place_of(drawn, "+40")[1]) > 150


def middle(box):
    return box.left + box.width / 2


def test_a_finer_series_lies_over_the_bars_of_its_own_months(chart):
    days = 'data: {source: "d,n\\n2026-01-22,50\\n2026-02-15,60"}'
    drawn = chart(f"{BAR}marks: [{{type: dot, x: d, y: n, {days}}}]", MONTHS)
    (january, february, _), [(late, _), (halfway, _)] = drawn.boxes(), drawn.dots()
    assert middle(january) < late < january.left + january.width
    assert halfway == approx(middle(february), abs=1)
    assert january.left + january.width < drawn.ticks(0)["Feb"] < february.left
    assert "Jan 22, 2026" in drawn.tips("symbol")[0]


@pytest.mark.parametrize(
    ("keys", "time", "bar"),
    [
        (["2026-03-01", "2026-03-02", "2026-03-03"], "'2026-03-01 18:00'", 0),
        (["2026-09-07", "2026-09-14", "2026-09-21"], "2026-09-20", 1),
        (["2021", "2022", "2023"], "2022-11-01", 1),
        (["2026-Q1", "2026-Q2", "2026-Q3"], "2026-09-30", 2),
        (["2026-01", "2026-02", "2026-03"], "2026-01-31", 0),
    ],
)
def test_a_rule_stands_on_the_bar_that_holds_its_time(chart, keys, time, bar):
    drawn = chart(f"{BAR}marks: [{{type: rule, x: {time}}}]", "k,v\n" + "".join(f"{key},5\n" for key in keys))
    [(x, *_)], box = drawn.strokes(), drawn.boxes()[bar]
    assert abs(x - middle(box)) <= 0.75 * (middle(drawn.boxes()[1]) - middle(drawn.boxes()[0])) / 2


def test_named_dots_rise_with_their_segments(chart):
    drawn = chart("type: bar\nx: shop\ny: v\ncolor: kind\nmarks: [{type: dot, label: low}]", SHOPS)
    assert [round(drawn.value_at(1, y)) for _, y in drawn.dots()] == [400, 550, 300]
    assert "v: 150" in drawn.tips("symbol")[1]


TARGETS = "k,s,v,target\nQ1,A,10,40\nQ1,B,20,40\nQ2,A,15,50\nQ2,B,25,50\n"


def test_a_target_that_all_series_share_is_one_line(chart):
    drawn = chart(f"{BAR}color: s\nmarks: [{{type: line, y: target}}]", TARGETS)
    [line] = drawn.marks("line")
    assert line.get("stroke") not in {bar.fill for bar in drawn.boxes()}
    assert "target" in drawn.texts and not drawn.warnings


def test_a_repeated_target_that_a_bar_adds_up_is_pointed_out(chart):
    [(message, _)] = chart(f"{BAR}marks: [{{type: bar, y: target}}]", TARGETS).warnings
    assert "repeat their 'target'" in message


def test_a_box_keeps_one_colour_beside_another_series(chart):
    drawn = chart("type: boxplot\nx: k\ny: v\nmarks: [{type: dot, y: target}]", TARGETS)
    assert {rule.get("stroke") for rule in drawn.marks("rule")} == {box.fill for box in drawn.boxes()}


def test_a_stripe_adds_no_category_to_a_facet_of_its_own(chart):
    block = f"{BAR}facet: f\nscales: {{x: {{shared: false}}}}\nmarks: [{{type: band, x: [a, b]}}]"
    drawn = chart(block, "k,v,f\na,1,X\nb,2,X\nc,3,Y\nd,4,Y\n")
    assert drawn.texts.count("a") == 1 and len(drawn.boxes()) == 5


def test_facets_share_a_second_axis_beside_their_own_first(chart):
    block = f"{BAR}facet: f\nscales: {{y: {{shared: false}}}}\nmarks: [{{type: line, y: r, axis: right}}]"
    drawn = chart(block, "k,v,r,f\na,30,5%,X\nb,32,70%,X\na,400,10%,Y\nb,480,20%,Y\n")
    axes = [["".join(text.itertext()) for text in axis] for axis in drawn.groups("role-axis-label")]
    first, second = (axis for axis in axes if axis and axis[0].endswith("%"))
    assert first == second


def test_a_histogram_with_free_facets_has_bins_for_each(chart):
    block = "type: histogram\nx: v\nfacet: k\nscales: {x: {shared: false}}"
    assert len(chart(block, "k,v\na,1\na,3\na,7\nb,200\nb,500\nb,900\n").boxes()) == 6


def test_an_error_bar_with_one_end_is_pointed_out(chart):
    drawn = chart(f"{BAR}marks: [{{type: errorbar, y: [low, high]}}]", "k,v,low,high\na,5,4,6\nb,5,,6\n")
    assert ["without the other end" in message for message, _ in drawn.warnings] == [True]


def test_a_dot_that_only_happens_to_equal_a_segment_is_not_raised(chart):
    csv = "k,s,v,t\nQ1,A,10,20\nQ1,B,20,20\nQ2,A,10,20\nQ2,B,25,20\n"
    drawn = chart(f"{BAR}color: s\nmarks: [{{type: dot, y: t}}]", csv)
    assert {round(drawn.value_at(1, y)) for _, y in drawn.dots()} == {20}


def test_annotations_stay_with_their_bars_beside_a_finer_series(chart):
    days = '{type: dot, x: d, y: n, data: {source: "d,n\\n2026-01-22,50"}}'
    marks = f"marks: [{days}, {{type: rule, x: 2026-01-01}}, {{type: band, x: [2026-02-01, 2026-03-01]}}]"
    drawn = chart(BAR + marks, MONTHS)
    stripe, january, february, march = drawn.boxes()
    assert drawn.strokes()[0][0] == approx(middle(january), abs=1)
    assert stripe.left < february.left and march.left + march.width < stripe.left + stripe.width


def test_an_export_has_monthly_ticks_its_unit_and_room_for_each_bar(run):
    csv = "k,v\n2025-12-01,€101\n2026-01-01,€750\n2026-02-01,€9000\n"
    outcome = run(f"{BAR}data: d.csv\nscales: {{y: {{type: log}}}}", {"d.csv": csv})
    spec = json.loads(export_block(outcome, "vega-lite"))
    texts = re.findall(r">([^<>]+)</text>", vl_convert.vegalite_to_svg(spec))
    assert [text for text in texts if " 20" in text] == ["Dec 2025", "Jan 2026", "Feb 2026"]
    assert "v (€)" in texts and spec["encoding"]["y"]["scale"]["domain"][0] < 80
