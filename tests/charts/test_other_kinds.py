import math

import pytest
from charts.reading import numbers
from markdown_it import MarkdownIt
from pytest import approx

from glass.errors import BlockError


def test_dots_are_in_place_with_areas_in_proportion(chart):
    drawn = chart("type: scatter\nx: a\ny: b\nsize: n", "a,b,n\n1,20,10\n5,-10,40\n")
    assert [(round(drawn.value_at(0, x), 1), round(drawn.value_at(1, y))) for x, y in drawn.dots()] == [
        (5, -10),
        (1, 20),
    ]
    large, small = (numbers(mark.get("d"))[0] for mark in drawn.marks("symbol"))
    assert large == approx(2 * small)


def test_rows_that_a_scatter_plot_cannot_place_are_told_of(chart):
    drawn = chart("type: scatter\nx: a\ny: b\nsize: n", "a,b,n\n1,2,3\n,2,3\n1,,3\n1,2,-3\n")
    assert len(drawn.dots()) == 1
    assert sorted(line for _, line in drawn.warnings) == [3, 4, 5]


@pytest.mark.parametrize("kind", ["pie", "donut"])
def test_slices_turn_in_proportion_from_the_top(chart, kind):
    drawn = chart(f"type: {kind}\nx: k\ny: v", "k,v\nb,1\na,5\nb,1\n,1\n")
    ends = [numbers(mark.get("d"))[:2] for mark in drawn.marks("arc")]
    assert [round(math.atan2(x, -y) / math.tau, 3) % 1 for x, y in ends] == [0.25, 0.875, 0]
    assert drawn.tips("arc")[0] == "k: b\nv: 2\nShare: 25.0%"
    assert drawn.texts[:6] == ["b", "25%", "a", "62.5%", "(blank)", "12.5%"]
    assert [round(math.dist(each[:2], each[2:])) for each in drawn.strokes()[::2]] == [8, 8, 8]
    assert ("8" in drawn.texts) == (kind == "donut")


def test_a_negative_slice_is_told_of(chart):
    drawn = chart("type: pie\nx: k\ny: v", "k,v\na,3\nb,-1\n")
    assert drawn.warnings == [("1 value of 'v' below zero cannot be a slice; a bar chart can show it", 4)]
    assert drawn.tips("arc") == ["k: a\nv: 3\nShare: 100%"]


def test_a_box_shows_quartiles_whiskers_and_outliers(chart):
    drawn = chart(
        "type: boxplot\nx: k\ny: v", "k,v\n" + "".join(f"a,{v}\n" for v in [1, 2, 3, 4, 5, 6, 7, 13, 14])
    )
    [box] = drawn.boxes()
    assert [drawn.value_at(1, edge) for edge in (box.bottom, box.top)] == approx([3, 7], abs=0.1)
    ends = [round(drawn.value_at(1, y)) for _, start, _, end in drawn.strokes() for y in (start, end)]
    assert ends == [1, 3, 7, 13, 5, 5]
    assert [round(drawn.value_at(1, y)) for _, y in drawn.dots()] == [14]
    assert box.tip.startswith("k: a\nMedian v: 5\nLower quartile: 3\nUpper quartile: 7")


def test_heatmap_cells_are_in_place_and_darken_with_their_sums(chart):
    drawn = chart("type: heatmap\nx: a\ny: b\ncolor: v", "a,b,v\nx,p,0\ny,p,30\nx,q,60\nx,q,40\ny,q,\n")
    boxes = drawn.boxes()
    assert [box.tip for box in boxes] == ["b: p\na: x\nv: 0", "b: p\na: y\nv: 30", "b: q\na: x\nv: 100"]
    assert [box.fill.partition(",")[0] for box in boxes] == [
        f"var(--glass-ramp-{step}" for step in (1, 4, 12)
    ]
    assert boxes[1].left + boxes[1].width / 2 == approx(drawn.ticks(0)["y"], abs=1)
    assert boxes[2].top + boxes[2].height / 2 == approx(drawn.ticks(1)["q"], abs=1)


def test_a_heatmap_counts_rows_without_color_and_parts_at_zero(chart):
    assert chart("type: heatmap\nx: a\ny: b", "a,b\nx,p\nx,p\n").tips("rect") == ["b: p\na: x\nCount: 2"]
    boxes = chart("type: heatmap\nx: a\ny: b\ncolor: v", "a,b,v\nx,p,-10\ny,p,10\n").boxes()
    assert [box.fill.partition(",")[0] for box in boxes] == [
        "var(--glass-negative-12",
        "var(--glass-positive-12",
    ]


def test_text_stays_text_in_a_pipe_table(chart):
    cell = "a|b *c* <i> [d](e) {{ f }} `g` \\ &amp;"
    picture = chart("type: table\ntitle: T", f"k,v\n{cell},1\n", medium="markdown").picture
    html = MarkdownIt().enable("table").render(picture.markdown)
    assert "<td>a|b *c* &lt;i&gt; [d](e) {{ f }} `g` \\ &amp;amp;</td>" in html
    assert "{{" not in picture.markdown
    assert picture.svg == ""


def test_a_value_is_one_number(chart):
    assert '<p class="glass-value">$1,250,000</p>' in chart("type: value\ny: v", "v\n$1250000\n").html
    assert (
        chart(
            "type: value\ny: v\nscales: {y: {format: .1%}}", "v\n0.25\n", medium="markdown"
        ).picture.markdown
        == "**25.0%** v"
    )
    with pytest.raises(BlockError, match=r"2 rows.*`aggregate`"):
        chart("type: value\ny: v", "v\n1\n2\n")


def test_a_narrow_pie_takes_a_legend_rather_than_break_a_word(chart):
    html = chart("type: pie\nx: k\ny: v\nspan: third", "k,v\nApples,3\nPears,5\n").html
    assert 'viewBox="0 0 210 ' in html and ">Apples</text>" in html


def test_parallel_axes_fit_a_third_of_a_row(chart):
    block = "type: parallel-coords\ndimensions: [a, b, c]\nspan: third\nhorizontal: true"
    assert 'viewBox="0 0 210 ' in chart(block, "a,b,c\n1,2,3\n4,5,6\n").html
