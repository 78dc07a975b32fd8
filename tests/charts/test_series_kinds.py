"""Candles, bands, streams, horizons, dials and slopes, read back from their pictures."""

import math
import random
import statistics

import numpy as np
import pytest
from charts.reading import SVG, numbers
from pytest import approx

from glass.errors import BlockError

PRICES = "day,Open,High,Low,Close\n2026-03-02,10,14,9,12\n2026-03-03,12,13,8,9\n2026-03-04,9,11,7,9\n"
SHOPS = "year,k,v\n2024,Quay,10\n2025,Quay,20\n2026,Quay,40\n2024,Abbey,30\n2025,Abbey,50\n2026,Abbey,20\n"
SERIES = "x: year\ny: v\ncolor: k"


def test_a_candle_runs_from_open_to_close_and_its_wick_from_low_to_high(chart):
    drawn = chart("type: candlestick\nx: day", PRICES)
    boxes = drawn.boxes()
    bodies = [drawn.value_at(1, edge) for box in boxes for edge in (box.bottom, box.top)]
    assert bodies == approx([10, 12, 9, 12, 9, 9], abs=0.05)
    wicks = [drawn.value_at(1, y) for _, low, _, high in drawn.strokes() for y in (low, high)]
    assert wicks == approx([9, 14, 8, 13, 7, 11], abs=0.05)
    assert boxes[0].fill == boxes[2].fill != boxes[1].fill
    assert boxes[2].height >= 1
    assert boxes[0].tip == "day: Mar 2, 2026\nClose: 12\nOpen: 10\nHigh: 14\nLow: 9"
    assert drawn.warnings == []


def test_a_candle_without_all_its_prices_or_beyond_its_wick_is_told_of(chart):
    drawn = chart("type: candlestick\nx: day\nclose: last", "day,open,high,low,last\n1,5,6,4,7\n2,5,,4,5\n")
    assert len(drawn.boxes()) == 1
    assert [text for text, _ in drawn.warnings] == [
        "1 value of 'open' or 'last' beyond the row's low or high; check the columns",
        "1 value of 'day' without all four prices, so not drawn",
    ]


def test_bollinger_bands_lie_two_deviations_from_each_series_moving_average(chart):
    values = {name: random.Random(name).choices(range(20, 80), k=12) for name in "ab"}
    rows = [f"{step},{name},{value}" for name in values for step, value in enumerate(values[name])]
    drawn = chart("type: bollinger\nx: t\ny: v\ncolor: k\nperiod: 4", "\n".join(["t,k,v", *rows[::-1]]))
    for name, outline, middle in zip("ba", drawn.paths("area"), drawn.paths("line"), strict=False):
        windows = [values[name][end - 4 : end] for end in range(4, 13)]
        mean, spread = (np.array(list(map(each, windows))) for each in (statistics.mean, statistics.pstdev))
        edges = [*(mean - 2 * spread), *(mean + 2 * spread)[::-1]]
        assert [drawn.value_at(1, y) for _, y in outline] == approx(edges, abs=0.3)
        assert [drawn.value_at(1, y) for _, y in middle] == approx(mean, abs=0.3)
    assert len(drawn.paths("area")) == 2


def test_a_point_reads_out_its_band_and_a_missing_value_is_skipped(chart):
    tips = chart("type: bollinger\nx: t\ny: v\nperiod: 2", "t,v\n1,10\n2,\n3,14\n").tips("symbol")
    assert tips == ["t: 1\nv: 10", "t: 3\nv: 14\nAverage of the last 2: 12\nLower band: 8\nUpper band: 16"]


def test_too_few_values_for_a_band_are_told_of(chart):
    drawn = chart(f"type: bollinger\n{SERIES}", SHOPS)
    assert "set a shorter `period`" in drawn.warnings[0][0]
    assert (len(drawn.paths("line")), drawn.paths("area")) == (2, [])


def test_streams_are_as_thick_as_their_amounts_by_the_scale_bar_and_centred(chart):
    drawn = chart(f"type: streamgraph\n{SERIES}", SHOPS)
    _, top, _, bottom = drawn.strokes()[0]
    [amount] = [float(text) for text in drawn.texts if text.isdigit() and len(text) < 4]
    edges = []
    for path, amounts in zip(drawn.paths("area"), ([10, 20, 40], [30, 50, 20]), strict=True):
        # Between two points a curve has two handles.
        upper, lower = (np.array(half)[::3, 1] for half in (path[:7], path[7:][::-1]))
        assert (lower - upper) * amount / (bottom - top) == approx(amounts, abs=0.1)
        edges += [lower, upper]
    assert edges[1] == approx(edges[2])
    assert np.ptp(edges[0] + edges[3]) < 0.01
    assert drawn.texts.count("Abbey") == 2


@pytest.mark.parametrize("seed", range(4))
def test_the_bands_of_a_horizon_add_up_to_its_line_everywhere(chart, seed):
    values = [*random.Random(seed).choices(range(-60, 61, 5), k=10), 60]
    csv = "t,v\n" + "".join(f"{step},{value}\n" for step, value in enumerate(values))
    drawn = chart("type: horizon\nx: t\ny: v", csv)
    paths = [np.array(path) for path in drawn.paths("area")]
    height, steps = max(np.ptp(path[:, 1]) for path in paths), np.linspace(0, 10, 101)
    found = np.zeros(len(steps))
    for path, mark in zip(paths, drawn.marks("area"), strict=True):
        xs, ys = path[: len(path) // 2].T
        band = np.interp(steps, (xs - xs[0]) / np.ptp(xs) * 10, (path[-1, 1] - ys) / height * 20)
        assert ("series-1" in mark.get("fill")) == (band.sum() > 0)
        found += band
    assert found == approx(np.interp(steps, range(11), values), abs=0.1)
    assert "60" in drawn.texts


def test_each_series_of_a_horizon_has_its_named_row(chart):
    drawn = chart(f"type: horizon\n{SERIES}\nbands: 1", SHOPS)
    for name, path in zip(drawn.tips("area"), drawn.paths("area"), strict=True):
        assert 0 < path[-1][1] - drawn.ticks(1)[name] <= 41
    assert "k: Abbey\nyear: 2025\nv: 50" in drawn.tips("symbol")


def rings(drawn):
    """The centre of a dial, and the radius of each ring."""
    [group] = drawn.groups("mark-symbol role-grid")
    return numbers(group[0].get("transform")), [numbers(ring.get("d") or "0")[0] for ring in group]


def polar(x, y):
    """The share of a turn, clockwise from the top, and the distance."""
    return round(math.atan2(x, -y) / math.tau, 3) % 1, math.hypot(x, y)


def test_a_radial_area_goes_round_clockwise_and_closes(chart):
    drawn = chart("type: radial-area\nx: k\ny: v", "k,v\nN,100\nE,50\nS,25\nW,75\n")
    ((left, top), radii), [outline] = rings(drawn), drawn.paths("line")
    turns, distances = zip(*(polar(x - left, y - top) for x, y in outline), strict=True)
    assert turns == (0, 0.25, 0.5, 0.75, 0)
    assert np.array(distances) / radii[-1] == approx([1, 0.5, 0.25, 0.75, 1], abs=0.01)
    assert {"N", "E", "S", "W", "100"} <= set(drawn.texts)


@pytest.mark.parametrize(
    ("more", "last", "corners"),
    [("", "", [3]), ("\nscales: {x: {domain: [0, 24]}}", "4", [4]), ("", "4", [5])],
)
def test_only_a_whole_turn_is_closed(chart, more, last, corners):
    drawn = chart(f"type: radial-area\nx: h\ny: v{more}", f"h,v\n0,1\n1,2\n2,3\n3,{last}\n")
    assert [len(path) for path in drawn.paths("line")] == corners


def test_radial_bars_have_areas_in_proportion_and_stack(chart):
    drawn = chart(f"type: radial-bar\n{SERIES}", SHOPS)
    arcs = [numbers(mark.get("d")) for mark in drawn.marks("arc")]
    outer, inner = (np.array([arc[index] for arc in arcs]) for index in (2, 11))
    areas = outer**2 - inner**2
    assert areas / areas[0] * 10 == approx([10, 30, 20, 50, 40, 20], abs=0.01)
    assert inner[1::2] == approx(outer[::2])
    middles = [(polar(*arc[:2])[0] + polar(*arc[7:9])[0]) / 2 for arc in arcs[::2]]
    assert middles == approx([1 / 6, 3 / 6, 5 / 6], abs=0.002)
    assert outer[5] == approx(rings(drawn)[1][-2], abs=0.01)
    assert {"60", "80"} <= set(drawn.texts)


def test_a_wind_rose_points_north(chart):
    drawn = chart("type: radial-bar\nx: k\ny: v", "k,v\nN,100\nE,50\nS,25\nW,75\n")
    arcs = [numbers(mark.get("d")) for mark in drawn.marks("arc")[1:]]
    middles = [(polar(*arc[:2])[0] + polar(*arc[7:9])[0]) / 2 for arc in arcs]
    assert middles == approx([1 / 4, 2 / 4, 3 / 4], abs=0.002)


@pytest.mark.parametrize(("shared", "ratio"), [("true", 0.25), ("false", 1)])
def test_dials_in_facets_share_their_scale_unless_told(chart, shared, ratio):
    csv = "f,k,v\n" + "".join(f"{f},{k},{v}\n" for f, v in (("a", 400), ("b", 100)) for k in "xyz")
    drawn = chart(f"type: radial-area\nx: k\ny: v\nfacet: f\nscales: {{y: {{shared: {shared}}}}}", csv)
    first, second = (math.dist(*path[:2]) for path in drawn.paths("line"))
    assert second / first == approx(ratio, abs=0.01)


def places(drawn):
    return [
        ("".join(text.itertext()), *numbers(text.get("transform"))) for text in drawn.root.iter(f"{SVG}text")
    ]


def test_slopes_are_in_proportion_and_labelled_at_both_ends(chart):
    drawn = chart(f"type: slope\n{SERIES}", SHOPS.replace("2025", "2026"))
    (quay_from, quay_to), (abbey_from, abbey_to) = drawn.paths("line")
    heights = np.array([y for _, y in (quay_from, quay_to, abbey_from, abbey_to)])
    assert 10 + 50 * (heights - heights[0]) / (heights[1] - heights[0]) == approx([10, 60, 30, 70], abs=0.01)
    for (x, y), words in ((quay_from, ["10", "Quay"]), (abbey_to, ["70", "Abbey"])):
        beside = [text for text, left, top in places(drawn) if abs(top - 4 - y) < 3 and abs(left - x) < 80]
        assert beside == words


def test_slopes_may_have_a_row_for_each_name_and_a_column_for_each_time(chart):
    wide = chart("type: slope\nx: k\ny: [then, now]", "k,then,now\na,1,5\nb,4,2\nc,3,3\n")
    assert wide.labels(0) == ["then", "now"]
    assert wide.tips("line") == ["a", "b", "c"]
    assert [end[1] < start[1] for start, end in wide.paths("line")] == [True, False, False]


def test_a_slope_that_stops_early_is_still_named(chart):
    long = "Abbey and all of the lanes behind it"
    drawn = chart(f"type: slope\n{SERIES}", f"year,k,v\n2024,Quay,1\n2025,Quay,2\n2024,{long},3\n")
    assert drawn.texts.count(long) == 1
    assert drawn.groups("role-legend-symbol") == []


def test_too_many_slopes_to_name_have_an_axis_unless_some_are_highlighted(chart):
    csv = "year,k,v\n" + "".join(f"{year},s{n},{n + year % 2}\n" for n in range(50) for year in (2024, 2025))
    assert chart(f"type: slope\n{SERIES}", csv).labels(1)[0] == "0"
    texts = chart(f"type: slope\n{SERIES}\nhighlight: s7", csv).texts
    assert texts == ["2024", "2025", "7", "s7", "8", "s7", "v"]


@pytest.mark.parametrize(
    ("text", "csv", "message", "line"),
    [
        (
            "candlestick\nx: day",
            PRICES.replace("13,8", "7,8"),
            r"'Low' \(8\) is above 'High' \(7\) in row 3 of",
            2,
        ),
        ("candlestick\nx: day", PRICES.replace("03-04", "03-03"), "several rows have 'day' 'Mar 3, 2026'", 3),
        ("candlestick\nx: day", PRICES.replace("Open", "First"), "the column of open prices with `open`", 2),
        (f"streamgraph\n{SERIES}", SHOPS.replace("50", "-5"), "'v' is −5 in row 6 of data.csv", 4),
        (f"streamgraph\n{SERIES}\nmarks: [{{type: rule, y: 3}}]", SHOPS, "no `y` axis", 6),
        (f"horizon\n{SERIES}\nmarks: [trend]", SHOPS, "a rule or a band at `x`", 6),
        (f"bollinger\n{SERIES}\nperiod: 1", SHOPS, "period", 6),
    ],
)
def test_bad_input_is_a_located_error(chart, text, csv, message, line):
    with pytest.raises(BlockError, match=message) as caught:
        chart(f"type: {text}", csv)
    assert caught.value.line == line


def test_a_scale_that_would_bend_plain_lengths_does_nothing(chart):
    plain, logged = (
        chart(f"type: streamgraph\n{SERIES}{more}", SHOPS) for more in ("", "\nscales: {y: {type: log}}")
    )
    assert logged.svg == plain.svg
    assert logged.warnings == [("`type` does nothing for the amounts of a streamgraph chart; remove it", 6)]
