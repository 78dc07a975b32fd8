import math
import random
from collections import Counter
from itertools import combinations
from statistics import NormalDist

import numpy as np
import pytest
from charts.reading import SVG, numbers
from pytest import approx

from glass.errors import BlockError


def normal(mean, deviation, count=400):
    return [round(NormalDist(mean, deviation).inv_cdf((n + 0.5) / count), 3) for n in range(count)]


def as_csv(**samples):
    return "k,v\n" + "".join(f"{name},{value}\n" for name, values in samples.items() for value in values)


def area(points):
    xs, ys = np.array(points).T
    return abs(xs @ np.roll(ys, 1) - ys @ np.roll(xs, 1)) / 2


def breadths(drawn, outline, axis):
    """The values along the axis, and the shape's breadth at each."""
    half = len(outline) // 2
    pairs = sorted(
        zip(outline[:half], outline[::-1], strict=False), key=lambda pair: drawn.value_at(axis, pair[0][axis])
    )
    values = [drawn.value_at(axis, one[axis]) for one, _ in pairs]
    return np.array(values), np.array([abs(one[1 - axis] - other[1 - axis]) for one, other in pairs])


@pytest.mark.parametrize(
    ("block", "axis"),
    [("violin", 1), ("violin\nhorizontal: true", 0), ("ridgeline", 0), ("ridgeline\nhorizontal: false", 1)],
)
def test_breadth_follows_density_and_areas_are_equal(chart, block, axis):
    drawn = chart(f"type: {block}\nx: k\ny: v", as_csv(a=normal(50, 5), b=normal(70, 10, 5000)))
    outlines = drawn.paths("area")
    assert area(outlines[0]) == approx(area(outlines[1]), rel=0.02)
    for outline, (mean, deviation) in zip(outlines, [(50, 5), (70, 10)], strict=True):
        values, widths = breadths(drawn, outline, axis)
        assert values[widths > 0.9 * widths.max()].mean() == approx(mean, abs=0.5)
        assert np.interp(mean + deviation, values, widths) / widths.max() == approx(math.exp(-0.5), abs=0.04)


def test_a_violin_ends_with_its_values_and_shows_their_quartiles(chart):
    drawn = chart("type: violin\nx: k\ny: v\nlabels: true", as_csv(a=[1, 2, 3, 4, 5.5, 6, 7, 13, 14]))
    values, _ = breadths(drawn, drawn.paths("area")[0], 1)
    assert [values[0], values[-1]] == approx([1, 14], abs=0.05)
    [(_, start, _, end)], [(_, median)] = drawn.strokes(), drawn.dots()
    assert [drawn.value_at(1, y) for y in (start, median, end)] == approx([3, 5.5, 7], abs=0.05)
    assert drawn.tips("area") == [
        "k: a\nMedian v: 5.5\nLower quartile: 3\nUpper quartile: 7\nLeast: 1\nGreatest: 14\nRows: 9"
    ]
    assert "5.5" in drawn.texts


def test_two_peaks_stay_two(chart):
    drawn = chart("type: violin\ny: v", as_csv(a=normal(20, 3, 600) + normal(60, 3, 300)))
    first, between, second = np.interp([20, 40, 60], *breadths(drawn, drawn.paths("area")[0], 1))
    assert (first / second, between / first) == approx((2, 0), abs=0.05)


def test_a_ridge_stays_in_the_panel_and_on_its_side_of_zero(chart):
    drawn = chart("type: ridgeline\nx: k\ny: v", as_csv(a=[0, 0, 0, 1, 2], b=[1, 5, 9, 20]))
    points = [point for outline in drawn.paths("area") for point in outline]
    assert drawn.value_at(0, min(x for x, _ in points)) == approx(0, abs=0.05)
    assert min(y for _, y in points) >= 0
    assert [drawn.value_at(0, x) for x, *_ in drawn.strokes()] == approx([0, 7], abs=0.05)


def test_a_violin_is_smoothed_on_its_log_scale_and_cut_at_its_domain(chart):
    csv = as_csv(a=[10**each for each in normal(2, 0.4)])
    drawn = chart("type: violin\ny: v\nscales: {y: {type: log}}", csv)
    [outline] = drawn.paths("area")
    assert np.mean([y for x, y in outline if x > max(outline)[0] - 3]) == approx(drawn.ticks(1)["100"], abs=4)
    cut = chart("type: violin\ny: v\nscales: {y: {domain: [0, 100]}}", csv)
    assert breadths(cut, cut.paths("area")[0], 1)[0].max() == approx(100, abs=0.2)
    assert "200 values of 'v' outside the `domain`" in cut.warnings[0][0]


@pytest.mark.parametrize("horizontal", [False, True])
def test_a_swarm_keeps_each_dot_at_its_value_and_clear_of_the_others(chart, horizontal):
    made = random.Random(1)
    samples = {
        "a": [round(made.gauss(50, 8)) for _ in range(150)],
        "b": [made.randint(0, 99) for _ in range(50)],
    }
    drawn = chart(f"type: beeswarm\nx: k\ny: v\nhorizontal: {horizontal}", as_csv(**samples))
    dots, axis, radius = drawn.dots(), 0 if horizontal else 1, numbers(drawn.marks("symbol")[0].get("d"))[0]
    assert [drawn.value_at(axis, dot[axis]) for dot in dots] == approx(samples["a"] + samples["b"], abs=0.2)
    assert min(math.dist(*pair) for pair in combinations(dots, 2)) >= 2 * radius - 0.02
    middles = drawn.ticks(1 - axis)
    nearest = [min(middles, key=lambda name: abs(middles[name] - dot[1 - axis])) for dot in dots]
    assert nearest == ["a"] * 150 + ["b"] * 50
    assert drawn.warnings == []


def test_a_swarm_without_room_draws_every_dot_and_says_so(chart):
    drawn = chart("type: beeswarm\nx: k\ny: v", as_csv(a=[1] * 600, b=[2]))
    assert len(drawn.dots()) == 601
    assert "have no room to stand apart" in drawn.warnings[0][0]


def holds(path, point):
    """By the number of edges that a ray from the point crosses."""
    x, y, crossings = *point, 0
    for ring in path.split("M")[1:]:
        corners = np.reshape(numbers(ring), (-1, 2))
        (xs, ys), (next_xs, next_ys) = corners.T, np.roll(corners, 1, axis=0).T
        spans = (ys > y) != (next_ys > y)
        crossings += ((xs + (y - ys) * (next_xs - xs) / np.where(spans, next_ys - ys, 1) > x) & spans).sum()
    return crossings % 2 == 1


def contours_of(drawn):
    marks = drawn.marks("symbol")
    dots = [numbers(mark.get("transform")) for mark in marks if "A" in mark.get("d")]
    return [mark for mark in marks if "A" not in mark.get("d")], dots


def test_contours_hold_the_shares_of_the_rows_that_they_tell(chart):
    made = random.Random(2)
    rows = [(x := made.gauss(100, 10), x / 50 + made.gauss(0, 0.1)) for _ in range(500)]
    outlines, dots = contours_of(
        chart("type: contour\nx: a\ny: b", "a,b\n" + "".join(f"{a},{b}\n" for a, b in rows))
    )
    inside = [sum(holds(mark.get("d"), dot) for dot in dots) for mark in outlines]
    assert inside == approx([475, 400, 300, 200, 100], abs=16)
    assert inside == approx([numbers(mark.findtext(f"{SVG}title"))[0] for mark in outlines], abs=6)


def test_a_ring_of_rows_has_a_hole(chart):
    csv = "a,b\n" + "".join(f"{math.cos(n):.4f},{math.sin(n):.4f}\n" for n in range(900))
    outlines, dots = contours_of(chart("type: contour\nx: a\ny: b", csv))
    assert not holds(outlines[0].get("d"), np.mean(dots, axis=0))


def test_contours_need_numbers_and_some_breadth(chart):
    with pytest.raises(BlockError, match="'k' holds names; a violin") as error:
        chart("type: contour\nx: k\ny: v", as_csv(a=[1, 2]))
    assert error.value.line == 3
    outlines, dots = contours_of(chart("type: contour\nx: a\ny: b", "a,b\n1,1\n1,2\n"))
    assert (outlines, len(dots)) == ([], 2)


@pytest.mark.slow
def test_a_smaller_series_keeps_its_share_of_a_density(chart):
    chance = random.Random(1)
    csv = "x,y,s\n" + "".join(
        f"{chance.uniform(0, 9):.2f},{chance.uniform(0, 9):.2f},{'AAAB'[row % 4]}\n" for row in range(51_000)
    )
    cells = Counter(box.fill for box in chart("type: scatter\nx: x\ny: y\ncolor: s", csv).boxes())
    assert min(cells.values()) / cells.total() == pytest.approx(0.25, abs=0.03)
