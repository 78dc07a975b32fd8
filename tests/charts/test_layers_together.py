"""Marks that must agree with the chart beneath them."""

import json

import pytest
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
