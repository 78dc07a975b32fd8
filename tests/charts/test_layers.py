"""`marks`, `highlight`, names and free scales, read back from the picture."""

import re

import pytest
from charts.reading import SVG, numbers
from pytest import approx

from glass.errors import BlockError

BAR = "type: bar\nx: k\ny: v\n"
LINE = "type: line\nx: k\ny: v\n"
DOTS = "type: scatter\nx: a\ny: b\n"
RANGES = "k,v,low,high,rate\n1,50,40,70,31%\n2,80,60,95,44%\n3,20,10,25,38%\n"


def read_off(drawn, points):
    return [(round(drawn.value_at(0, x), 1), round(drawn.value_at(1, y))) for x, y in points]


def place_of(drawn, words):
    [text] = [each for each in drawn.groups("role-labels")[0] if "".join(each.itertext()) == words]
    return numbers(text.get("transform")), text.get("text-anchor")


def test_a_line_on_the_right_axis_has_its_own_scale_on_the_same_grid(chart):
    drawn = chart(
        f"{BAR}marks: [{{type: line, y: rate, axis: right}}]\nscales: {{y2: {{label: Margin}}}}", RANGES
    )
    left, right = (
        [numbers(text.get("transform"))[1] - 4 for text in drawn.groups("role-axis-label")[axis]]
        for axis in (1, 2)
    )
    assert right == approx(left)
    ticks = [float(text.text.rstrip("%")) for text in drawn.groups("role-axis-label")[2]]
    slope = (ticks[-1] - ticks[0]) / (right[-1] - right[0])
    [path] = drawn.paths()
    assert [ticks[0] + (y - right[0]) * slope for _, y in path] == approx([31, 44, 38], abs=0.1)
    assert [x for x, _ in path] == approx([box.left + box.width / 2 for box in drawn.boxes()], abs=0.01)
    assert [round(drawn.value_at(1, box.top)) for box in drawn.boxes()] == [50, 80, 20]
    assert drawn.texts[-4:] == ["v", "Margin", "v", "Margin"]
    assert drawn.svg.index("mark-rect role-mark") < drawn.svg.index("mark-line role-mark")


def test_a_band_lies_between_its_columns_behind_the_line(chart):
    drawn = chart(f"{LINE}marks: [{{type: band, y: [low, high]}}]", RANGES)
    [outline] = drawn.paths("area")
    assert read_off(drawn, outline) == [(1, 40), (2, 60), (3, 10), (3, 25), (2, 95), (1, 70)]
    assert drawn.svg.index("mark-area") < drawn.svg.index("mark-line")
    assert "<td>95</td>" in drawn.html


def test_error_bars_follow_grouped_bars_and_widen_the_scale(chart):
    csv = "k,s,v,low,high\na,x,5,4,6\na,y,7,5,97\n"
    drawn = chart(f"{BAR}color: s\nlayout: group\nmarks: [{{type: errorbar, y: [low, high]}}]", csv)
    bars = drawn.strokes()[:2]
    assert [x for x, *_ in bars] == approx([box.left + box.width / 2 for box in drawn.boxes()], abs=0.01)
    assert [round(drawn.value_at(1, y)) for _, start, _, end in bars for y in (start, end)] == [4, 6, 5, 97]


def test_marks_turn_with_a_horizontal_chart(chart):
    drawn = chart(
        "type: bar\nx: v\ny: k\nmarks: [{type: errorbar, x: [low, high]}]", "k,v,low,high\nyew,5,2,8\n"
    )
    x, y, x2, y2 = drawn.strokes()[0]
    assert (round(drawn.value_at(0, x)), round(drawn.value_at(0, x2)), y) == (2, 8, y2)


@pytest.mark.parametrize(
    "days", [("a", "b", "c", "d"), ("2026-09-07", "2026-09-14", "2026-09-21", "2026-09-28")]
)
def test_a_stripe_covers_the_whole_of_its_bars(chart, days):
    csv = "k,v\n" + "".join(f"{day},1\n" for day in days)
    stripe, *bars = chart(
        f"{BAR}marks: [{{type: band, x: [{days[1]}, {days[2]}], label: Sale}}]", csv
    ).boxes()
    edges = [edge for box in bars for edge in (box.left, box.left + box.width)]
    assert edges[1] < stripe.left < edges[2] and edges[5] < stripe.left + stripe.width < edges[6]
    assert stripe.tip in ("Sale: b – c", "Sale: Sep 14, 2026 – Sep 21, 2026")


def test_a_rule_for_each_row_of_other_data_publishes_nothing_else(chart):
    events = "{source: [{at: 1.5, what: Launch, by: Heron}, {at: 2.5, what: Sale}, {at: 2}]}"
    drawn = chart(f"{LINE}marks: [{{type: rule, x: at, label: what, data: {events}}}]", RANGES)
    assert [round(drawn.value_at(0, x), 1) for x, *_ in drawn.strokes()] == [1.5, 2.5]
    assert drawn.tips("rule") == ["Launch: 1.5", "Sale: 2.5"]
    assert "Heron" not in drawn.html


def test_a_trends_label_keeps_clear_of_the_dots_at_its_end(chart):
    crowd = "".join(f"{x / 10},{y / 10}\n" for x in range(70, 101, 2) for y in range(60, 111, 2))
    drawn = chart("type: scatter\nx: k\ny: v\nmarks: [{type: trend, label: Fit}]", f"k,v\n1,1\n{crowd}")
    [label] = [text for text in drawn.root.iter(f"{SVG}text") if text.text == "Fit"]
    assert drawn.value_at(0, numbers(label.get("transform"))[0]) < 7


def test_a_rules_label_keeps_clear_of_the_next_rule(chart):
    rules = "[{type: rule, x: 2, label: The first event}, {type: rule, x: 2.1, label: The second}]"
    drawn = chart(f"{LINE}marks: {rules}", RANGES)
    assert [place_of(drawn, words)[1] for words in ("The first event", "The second")] == ["end", "start"]


def test_a_text_stands_at_its_point_or_points_back_to_it(chart):
    drawn = chart(
        f"{LINE}marks: [{{type: text, x: 1.5, y: 20, label: Calm}}, {{type: text, x: 2, y: 80, label: Up}}]",
        RANGES,
    )
    (x, y), _ = place_of(drawn, "Calm")
    assert read_off(drawn, [(x, y - 4)]) == [(1.5, 20)]
    [(x, y, _, _)] = drawn.strokes()
    assert (x, y) == approx(drawn.paths()[0][1], abs=3.1)


def test_a_layer_adds_its_own_categories_in_order(chart):
    plan = "{source: [{k: 2026-03, v: 3}, {k: 2025-12, v: 1}]}"
    drawn = chart(f"{BAR}marks: [{{type: dot, label: Plan, data: {plan}}}]", "k,v\n2026-01,1\n2026-02,2\n")
    assert drawn.labels(0) == ["2025-12", "2026-01", "2026-02", "2026-03"]
    assert [x for x, _ in drawn.dots()] == approx([drawn.ticks(0)[month] for month in ("2026-03", "2025-12")])
    assert [box.left + box.width / 2 for box in drawn.boxes()] == approx(
        list(drawn.ticks(0).values())[1:3], abs=0.01
    )


def test_highlighted_lines_are_coloured_named_and_on_top(chart):
    csv = "k,s,v\n" + "".join(f"{k},s{n},{n + k}\n" for n in range(150) for k in (1, 2))
    drawn = chart(f"{LINE}color: s\nhighlight: [s3, s120]", csv)
    strokes = [line.get("stroke").partition(",")[0] for line in drawn.marks("line")]
    assert strokes == ["var(--glass-faint"] * 148 + ["var(--glass-series-1", "var(--glass-series-2"]
    assert (
        drawn.tips("line")[-2:] == [text for text in drawn.texts if re.match(r"s\d", text)] == ["s3", "s120"]
    )


def test_a_highlighted_bar_or_named_dot_alone_keeps_its_colour(chart):
    boxes = chart(f"{BAR}highlight: b", "k,v\na,1\nb,2\n").boxes()
    assert [box.fill.partition(",")[0] for box in boxes] == ["var(--glass-faint", "var(--glass-series-1"]
    drawn = chart(f"{DOTS}name: n\nhighlight: Chile", "n,a,b\nChile,1,5\nKenya,9,2\n")
    assert ("Chile" in drawn.texts, "Kenya" in drawn.texts) == (True, False)
    assert drawn.tips("symbol") == ["n: Kenya\na: 9\nb: 2", "n: Chile\na: 1\nb: 5"]


def test_a_name_covers_no_other_dot(chart):
    drawn = chart(f"{DOTS}labels: n", "n,a,b\nFirst,50,50\n,54,50\n,0,0\n,100,100\n")
    assert place_of(drawn, "First")[1] == "end"


def test_facets_can_have_their_own_scales(chart):
    csv = "k,s,v\na,x,1\nb,x,2\nb,y,500\nc,y,1000\n"
    drawn = chart(f"{BAR}facet: s\nscales: {{x: {{shared: false}}, y: {{shared: false}}}}", csv)
    labels = [[text.text for text in group] for group in drawn.groups("role-axis-label")]
    assert [each[-1] for each in labels] == ["b", "c", "2", "1,000"]
    assert labels[1] == ["b", "c"]
    heights = [box.height for box in drawn.boxes()]
    assert heights[:2] == approx(heights[2:], abs=0.01)


def test_the_legend_can_be_left_out(chart):
    assert chart(f"{BAR}color: s\nlegend: false", "k,s,v\na,x,1\na,y,2\n").groups("role-legend") == []


def test_each_element_keeps_the_key_to_its_row_of_values(chart):
    drawn = chart(f"{BAR}facet: s\nmarks: [{{type: dot, y: w}}]", "k,s,v,w\na,x,1,7\na,y,2,8\nb,x,3,9\n")
    tables = [re.findall("<tr>(.*?)</tr>", each)[1:] for each in re.findall("<table.*?</table>", drawn.html)]
    elements = [
        (int(group.get("data-readout")), each) for group in drawn.groups("role-mark") for each in group
    ]
    assert len(elements) == 6
    for table, element in elements:
        cells = re.findall(">([^<]+)</t[dh]>", tables[table][int(element.get("data-row"))])
        assert cells == re.findall(": (.*)", element.findtext(f"{SVG}title"))


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("marks: [{type: band, y: low}]", "two ends"),
        ("marks: [{type: text, x: 1, y: 1}]", "needs a `label`"),
        ("marks: [{type: line, y: lwo}]", "did you mean 'low'"),
        ("marks: [{type: line, y: low, color: blurple}]", "neither a column nor a colour"),
        ("marks: [{type: rule, y: 1, axis: right}]", "start the right axis"),
        ("marks: [{type: line, y: rate, axis: right}]\nhorizontal: true", "upright"),
        ("marks: [{type: rule, x: at, data: missing.csv}]", "missing.csv"),
    ],
)
def test_a_mistake_in_a_mark_is_located(chart, more, words):
    with pytest.raises(BlockError, match=re.escape(words)) as caught:
        chart(BAR + more, RANGES)
    assert caught.value.line == 5


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("marks: [{type: line, y: rate}]", "`axis: right`"),
        ("highlight: 4", "unknown name to highlight '4'"),
        ("scales: {y2: {zero: true}}", "does nothing"),
    ],
)
def test_a_doubtful_key_is_a_warning(chart, more, words):
    [(message, line)] = chart(BAR + more, RANGES).warnings
    assert (words in message, line) == (True, 5)


def test_bars_in_front_of_bars_hide_none(chart):
    behind, *_, front = chart(f"{BAR}marks: [{{type: bar, y: high}}]", "k,v,high\na,1,2\n").boxes()
    assert behind.left < front.left < front.left + front.width < behind.left + behind.width


def test_a_highlighted_series_keeps_its_place_in_the_range(chart):
    drawn = chart(
        f"{BAR}color: k\nhighlight: b\nscales: {{color: {{range: [red, blue]}}}}", "k,v\na,1\nb,2\n"
    )
    assert drawn.boxes()[1].fill == "#0000ff"


def test_a_long_band_is_thinned_with_the_peaks_of_its_edges(chart):
    rows = "".join(f"{k},50,{0 if k == 12_345 else 40},{100 if k == 54_321 else 60}\n" for k in range(60_000))
    drawn = chart(f"{LINE}marks: [{{type: band, y: [low, high]}}]", f"k,v,low,high\n{rows}")
    [outline] = drawn.paths("area")
    assert len(outline) < 3000
    assert {round(drawn.value_at(1, y)) for _, y in outline} == {0, 40, 60, 100}
