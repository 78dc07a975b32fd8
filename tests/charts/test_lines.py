import numpy as np
import pytest
from charts.reading import Drawing, draw_block
from pytest import approx

from glass.table import Column, Table

LINE = "type: line\nx: k\ny: v\n"
AREA = "type: area\nx: k\ny: v\n"


def read_off(drawn, points):
    return [(round(drawn.value_at(0, x), 1), round(drawn.value_at(1, y), 1)) for x, y in points]


def test_points_are_in_place_and_joined_along_x(chart):
    drawn = chart(LINE, "k,v\n10,4\n1,2\n4,-3\n")
    assert [read_off(drawn, path) for path in drawn.paths()] == [[(1, 2), (4, -3), (10, 4)]]
    assert drawn.tips("symbol") == ["k: 1\nv: 2", "k: 4\nv: −3", "k: 10\nv: 4"]
    assert drawn.dots(shown_only=True) == []
    assert len(chart(f"{LINE}marks: [dot]", "k,v\n10,4\n1,2\n4,-3\n").dots(shown_only=True)) == 3


@pytest.mark.parametrize("kind", [LINE, AREA])
def test_a_missing_value_breaks_the_line_and_a_lone_point_shows(chart, kind):
    drawn = chart(kind, "k,v\n1,2\n2,3\n3,\n4,5\n5,\n6,1\n7,2\n")
    assert [[x for x, _ in read_off(drawn, path)] for path in drawn.paths()] == [[1, 2], [4], [6, 7]]
    assert read_off(drawn, drawn.dots(shown_only=True)) == [(4, 5)]
    assert drawn.warnings == []


@pytest.mark.parametrize("kind", [LINE, AREA])
def test_several_rows_for_one_x_point_to_aggregate(chart, kind):
    csv = "k,s,v\n1,a,2\n1,b,3\n2,a,5\n2,b,1\n"
    [(message, line)] = chart(kind, csv).warnings
    assert ("`aggregate`" in message, line) == (True, 3)
    assert chart(f"{kind}color: s", csv).warnings == []


def test_lines_are_named_at_their_ends_without_touching(chart):
    drawn = chart(f"{LINE}color: s", "k,s,v\n1,a,0\n2,a,50\n1,b,90\n2,b,51\n")
    names = [text for group in drawn.groups("role-labels") for text in group if text.text in "ab"]
    a, b = (float(text.get("transform").rstrip(")").split(",")[1]) for text in names)
    assert a - b == approx(21, abs=0.2)
    assert drawn.groups("role-legend") == []


def test_areas_stack_and_an_absent_row_adds_nothing(chart):
    drawn = chart(f"{AREA}color: s", "k,s,v\n1,a,2\n2,a,4\n3,a,1\n1,b,3\n3,b,3\n")
    lower, upper = (read_off(drawn, path) for path in drawn.paths("area"))
    assert lower == [(1, 2), (2, 4), (3, 1), (3, 0), (2, 0), (1, 0)]
    assert upper == [(1, 5), (2, 4), (3, 4), (3, 1), (2, 4), (1, 2)]
    assert len(drawn.tips("symbol")) == 5


def test_percent_areas_fill_the_axis(chart):
    drawn = chart(f"{AREA}color: s\nlayout: percent", "k,s,v\n1,a,1\n2,a,3\n1,b,3\n2,b,1\n")
    assert read_off(drawn, drawn.paths("area")[1]) == [(1, 100), (2, 100), (2, 75), (1, 25)]


@pytest.mark.parametrize("kind", [LINE, "type: scatter\nx: k\ny: v\n"])
def test_a_trend_is_the_least_squares_line(chart, kind):
    xs, ys = [1, 2, 4, 7, 9], [3, 1, 6, 5, 9]
    drawn = chart(
        f"{kind}marks: [trend]", "k,v\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys, strict=True))
    )
    [(x, y, x2, y2)] = drawn.strokes()
    best = np.poly1d(np.polyfit(xs, ys, 1))
    assert read_off(drawn, [(x, y), (x2, y2)]) == [(1, round(best(1), 1)), (9, round(best(9), 1))]


@pytest.mark.parametrize("kind", [LINE, AREA])
@pytest.mark.slow
def test_a_million_points_are_thinned_with_every_peak_and_dip(run, kind):
    values = np.random.default_rng(1).uniform(40, 60, 1_000_000)
    spikes = {123_457: 100, 500_001: 0, 700_003: 90, 999_000: 10}
    values[list(spikes)] = list(spikes.values())
    values[300_000:320_000] = np.nan
    outcome = run(f"{kind}scales: {{x: {{format: d}}}}\ndata: {{source: 'k,v'}}")
    outcome.table = Table.of({"k": Column.of(np.arange(1e6), "number"), "v": Column.of(values, "number")})
    drawn = Drawing(*draw_block(outcome))
    assert len(drawn.svg.encode()) < 200_000
    before, after = (read_off(drawn, path) for path in drawn.paths())
    found = [(x, y) for x, y in before + after if not 39 < y < 61]
    assert np.array(found) == approx(np.array(list(spikes.items())), abs=3)
    assert (before[0][0], after[-1][0]) == approx((0, 999_999), abs=3)
    assert (before[-1][0], after[0][0]) == approx((300_000, 320_000), abs=2000)
    assert drawn.html.count("<tr>") == 1 + len(before + after)
    assert f"{len(before + after):,} of 980,000 values" in drawn.html


def test_a_long_level_line_stays_small(run):
    outcome = run(f"{LINE}data: {{source: 'k,v'}}")
    outcome.table = Table.of(
        {"k": Column.of(np.arange(1e5), "number"), "v": Column.of(np.ones(100_000), "number")}
    )
    assert len(Drawing(*draw_block(outcome)).svg) < 100_000


def test_a_long_stack_keeps_the_peak_of_each_series(run):
    first, second = np.full(100_000, 10.0), np.full(100_000, 50.0)
    first[12_345], second[12_345] = 55, 5
    outcome = run("type: area\nx: k\ny: [a, b]\ndata: {source: 'k,v'}")
    columns = {"k": np.arange(1e5), "a": first, "b": second}
    outcome.table = Table.of({name: Column.of(cells, "number") for name, cells in columns.items()})
    drawn = Drawing(*draw_block(outcome))
    assert max(drawn.value_at(1, y) for _, y in drawn.paths("area")[0]) == approx(55, abs=0.2)
    assert len(drawn.svg) < 200_000
