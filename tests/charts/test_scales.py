import time

import pytest
from pytest import approx

from glass.charts.scales import schemes

BAR = "type: bar\nx: k\ny: v\n"
LINE = "type: line\nx: k\ny: v\n"


def along(*cells):
    return "k,v\n" + "".join(f"{cell},{index + 1}\n" for index, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ("1 2", "0 1 2"),
        ("300000 1200000", "0 200K 400K 600K 800K 1M 1.2M"),
        ("12% 25%", "0% 5% 10% 15% 20% 25%"),
        ("$-300 $900", "−$400 −$200 $0 $200 $400 $600 $800 $1,000"),
        ("$0.50 $2.40", "$0.00 $0.50 $1.00 $1.50 $2.00 $2.50"),
        ("0.00002 0.00005", "0 0.00001 0.00002 0.00003 0.00004 0.00005"),
        ("1990 2400", "0 500 1,000 1,500 2,000 2,500"),
    ],
)
def test_amounts_get_round_ticks_in_their_own_unit(chart, values, labels):
    csv = "k,v\n" + "".join(f"row {value},{value}\n" for value in values.split())
    assert chart(BAR, csv).labels(1) == labels.split()


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["2021", "2022", "2023"], ["2021", "2022", "2023"]),
        (["2024-03-01", "2024-03-02", "2024-03-03"], ["Mar 1 2024", "Mar 2", "Mar 3"]),
        (["2023-12-01", "2024-02-01", "2024-03-01"], ["Dec 2023", "Jan 2024", "Feb", "Mar"]),
        (["2020-01-01", "2021-01-01", "2023-01-01"], ["2020", "2021", "2022", "2023"]),
        (["2024-03-10 01:30", "2024-03-10 02:30"], ["01:30 Mar 10, 2024", "02:30"]),
        (["2026-02", "2025-12", "2026-01"], ["2025-12", "2026-01", "2026-02"]),
        (["Mar", "Jan", "Feb"], ["Jan", "Feb", "Mar"]),
        (["April", "August", "December", "February"], ["February", "April", "August", "December"]),
        (["Nov", "Dec", "Jan"], ["Nov", "Dec", "Jan"]),
        (["Q1 2026", "Q4 2025"], ["Q4 2025", "Q1 2026"]),
        (["pear", "", "apple"], ["pear", "(blank)", "apple"]),
    ],
)
def test_times_run_in_order_with_no_ticks_finer_than_the_data(chart, cells, labels):
    assert chart(LINE, along(*cells)).labels(0) == labels


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
def test_the_time_zone_changes_nothing(chart, monkeypatch):
    block, csv = f"{LINE}scales: {{x: {{format: '%d %b %H'}}}}", along("2024-03-01", "2024-03-02")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        western = chart(block, csv)
    time.tzset()
    assert western.labels(0) == ["01 Mar 00", "02 Mar 00"]
    assert western.html == chart(block, csv).html


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("linear", (1, 5, 9)),
        ("LOG", (1, 10, 100)),
        ("sqrt", (1, 4, 9)),
        ("pow", (1, 5, 7)),
        ("symlog", (-99, 0, 99)),
    ],
)
def test_each_scale_type_spaces_its_own_values_evenly(chart, kind, values):
    csv = "k,v\n" + "".join(f"{index},{value}\n" for index, value in enumerate(values))
    low, middle, high = (y for _, y in chart(f"{LINE}scales: {{y: {{type: {kind}}}}}", csv).dots())
    assert low - middle == approx(middle - high)
    assert low > high


@pytest.mark.parametrize("kind", ["band", "point", "ordinal"])
def test_numbers_can_be_categories(chart, kind):
    ticks = chart(f"{LINE}scales: {{x: {{type: {kind}}}}}", along(1, 2, 100)).ticks(0)
    assert ticks["100"] - ticks["2"] == approx(ticks["2"] - ticks["1"])


@pytest.mark.parametrize("kind", ["time", "utc"])
def test_months_and_milliseconds_can_be_dates(chart, kind):
    block = f"{LINE}scales: {{x: {{type: {kind}}}}}"
    assert chart(block, along("2026-01", "2026-02")).labels(0) == ["Jan 2026", "Feb"]
    assert chart(block, along(86_400_000, 172_800_000)).labels(0) == ["Jan 2 1970", "Jan 3"]


def test_domain_format_label_reverse_zero_and_range(chart):
    csv = "k,v\na,80\nb,90\n"
    drawn = chart(
        f"{BAR}scales: {{y: {{domain: [0, 100], format: '$,.0f', label: Spend}}, x: {{reverse: true}}}}", csv
    )
    assert drawn.labels(1) == ["$0", "$20", "$40", "$60", "$80", "$100"]
    assert drawn.boxes()[0].tip == "k: a\nSpend: $80"
    assert drawn.ticks(0)["a"] > drawn.ticks(0)["b"]
    assert chart(LINE, csv).labels(1)[0] == "80"
    assert chart(f"{LINE}scales: {{y: {{zero: true}}}}", csv).labels(1)[0] == "0"
    assert chart(f"{BAR}scales: {{x: {{domain: [b, c, a]}}}}", csv).labels(0) == ["b", "c", "a"]
    ranged = chart(
        f"{LINE}scales: {{x: {{range: [100, 500]}}, y: {{range: [300, 50]}}}}", "k,v\n1,80\n2,90\n"
    )
    assert ranged.dots() == [(100, 300), (500, 50)]


@pytest.mark.parametrize("kind", ["bar", "line", "area", "scatter", "boxplot"])
@pytest.mark.parametrize(
    ("scale", "said"),
    [
        ("y: {type: log}", "1 value of 'v' at or below zero"),
        ("y: {domain: [0, 50]}", "1 value of 'v' outside"),
        ("x: {domain: [a, b]}", "1 value of 'k' outside"),
    ],
)
def test_what_cannot_be_shown_is_told_of(chart, kind, scale, said):
    [(message, line)] = chart(
        f"type: {kind}\nx: k\ny: v\nscales:\n  {scale}", "k,v\na,0\nb,10\nc,100\n"
    ).warnings
    assert message.startswith(said)
    assert line == 6


@pytest.mark.parametrize(
    ("scale", "fills"),
    [
        ("scheme: Tableau10", ["#4c78a8", "#f58518"]),
        ("scheme: observable10", ["#4269d0", "#efb118"]),
        ("range: [teal, 'rgb(1, 2, 3)']", ["#008080", "#010203"]),
        ("domain: [b, a], range: [red, '#00F']", ["#0000ff", "#ff0000"]),
    ],
)
def test_chosen_colours(chart, scale, fills):
    drawn = chart(f"{BAR}color: k\nscales: {{color: {{{scale}}}}}", along("a", "b"))
    assert [box.fill for box in drawn.boxes()] == fills


@pytest.mark.slow
def test_observable_plots_and_vegas_schemes_all_draw(chart):
    names = """accent category10 dark2 paired pastel1 pastel2 set1 set2 set3 Blues Greens Greys Oranges
    Purples Reds BuGn BuPu GnBu OrRd PuBu PuBuGn PuRd RdPu YlGn YlGnBu YlOrBr YlOrRd cividis inferno magma
    plasma viridis cubehelix turbo warm cool BrBG PRGn PiYG PuOr RdBu RdGy RdYlBu RdYlGn Spectral BuRd BuYlRd
    rainbow sinebow"""
    for name in {*names.split(), *schemes._VEGA_NAMES.split()}:
        boxes = chart(f"{BAR}color: k\nscales: {{color: {{scheme: {name}}}}}", along("a", "b")).boxes()
        assert len({box.fill for box in boxes if box.fill.startswith("#")}) == 2, name


@pytest.mark.parametrize("scale", ["", "scheme: set2", "range: [red, '#0072b2']"])
@pytest.mark.parametrize("theme", ["default", "print"])
def test_a_hundred_series_have_a_hundred_colours(chart, scale, theme):
    csv = "k,s,v\n" + "".join(f"a,s{number},1\n" for number in range(100))
    drawn = chart(f"{BAR}color: s\nscales: {{color: {{{scale}}}}}", csv, theme=theme, medium="markdown")
    assert len({box.fill for box in drawn.boxes()}) == 100
