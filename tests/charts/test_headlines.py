import re
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from charts.reading import draw_block, export_block, numbers

from glass.errors import BlockError

WEEKS = "week,net,refunds\n2026-03-16,$1250,36\n2026-03-02,$800,10\n2026-03-09,$1000,40\n"
BLOCK = "type: value\nx: week\ny: [net, refunds]\ncolumns: {refunds: {good: down, label: Sent back}}"


@pytest.fixture
def chart(run):
    """A row of numbers holds several pictures, so it is read as HTML."""

    def chart(text, csv, **options):
        picture, warnings = draw_block(run(f"data: {{file: data.csv}}\n{text}", {"data.csv": csv}), **options)
        return SimpleNamespace(html=picture.html, picture=picture, warnings=warnings)

    return chart


def tiles(drawn):
    page = BeautifulSoup(drawn.html, "html.parser")
    return [[line.text for line in tile.select("p")] for tile in page.select(".glass-headlines > div")]


def test_the_latest_row_is_shown_with_its_change(chart):
    drawn = chart(BLOCK, WEEKS)
    assert tiles(drawn) == [["net", "$1,250", "▲ +25%"], ["Sent back", "36", "▼ −10%"]]
    assert drawn.html.count("glass-good") == 2
    assert "Mar 16, 2026, compared with Mar 9, 2026" in drawn.html


@pytest.mark.parametrize(
    ("rows", "number", "period"),
    [
        ("Jan,30 Feb,20 Mar,10 YTD,60", "10", "Mar, compared with Feb"),
        ("Jan,30 Feb,20 Mar,10 Average,20", "10", "Mar, compared with Feb"),
        ("Mar,12 Feb,11 Jan,10 Dec,9", "12", "Mar, compared with Feb"),
        ("Jan,10 Dec,9 Nov,8", "10", "Jan, compared with Dec"),
        ("Jan,10 Dec,9", "9", "Dec, compared with Jan"),
        ("202512,1 202601,2", "2", "m 202601, compared with m 202512"),
    ],
)
def test_the_latest_period(chart, rows, number, period):
    drawn = chart("type: value\nx: m\ny: a", "m,a\n" + rows.replace(" ", "\n"))
    assert tiles(drawn)[0][1] == number
    assert period in drawn.html


@pytest.mark.parametrize(
    ("steps", "y", "number"),
    [
        ("", "p", "$10.4549"),
        ("aggregate: {max: p}", "p_max", "$10.4549"),
        ("derive: {columns: {q: p * 2}}", "q", "$20.91"),
    ],
)
def test_only_computed_money_is_rounded_to_cents(chart, steps, y, number):
    assert tiles(chart(f"type: value\ny: {y}\ntransformations: [{steps}]", "p\n$10.4549"))[0][1] == number


def test_a_sparkline_runs_in_order_of_time(chart):
    line = BeautifulSoup(chart(BLOCK, WEEKS).html, "html.parser").select_one(
        ".glass-sparkline .mark-line path"
    )
    assert numbers(line["d"]) == pytest.approx([3, 27, 75, 16.3, 147, 3])


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ("-200", "-100", ["▲ +50%"]),
        ("$0", "$30", ["▲ +$30"]),
        ("40%", "38.5%", ["▼ −1.5 pts"]),
        ("4.25%", "4.50%", ["▲ +0.25 pts"]),
        ("2.251%", "2.1%", ["▼ −0.2 pts"]),
        ("7", "7", ["±0%"]),
        ("10000", "10001", ["▲ +0.01%"]),
        ("", "7", []),
    ],
)
def test_changes(chart, before, after, change):
    assert tiles(chart("type: value\nx: n\ny: v", f"n,v\n1,{before}\n2,{after}\n"))[0][2:] == change


@pytest.mark.parametrize(
    ("names", "latest"),
    [(["Feb 2026", "Jan 2026"], "1"), (["2026", "2025"], "1"), (["Before", "After"], "2")],
)
def test_periods_are_put_in_order_and_other_names_keep_theirs(chart, names, latest):
    assert tiles(chart("type: value\nx: k\ny: v", f"k,v\n{names[0]},1\n{names[1]},2\n"))[0][1] == latest


def test_an_empty_latest_cell_is_not_replaced_by_an_older_one(chart):
    drawn = chart(BLOCK, WEEKS + "2026-03-23,,5\n")
    assert tiles(drawn)[0] == ["net", "–"]
    assert "'net' is empty in row 5" in str(drawn.warnings)


def test_rows_that_share_a_time_are_an_error(chart):
    with pytest.raises(BlockError, match=r"several rows have '2026-03-16'.*aggregate"):
        chart(BLOCK, WEEKS + "2026-03-16,$5,1\n")


def test_one_row_needs_no_x_and_each_number_keeps_its_unit(chart):
    drawn = chart("type: value\ny: [a, b, c]\ncolumns: {c: {format: .0%}}", "a,b,c\n$5,€7,0.25\n")
    assert tiles(drawn) == [["a", "$5"], ["b", "€7"], ["c", "25%"]]


def test_in_markdown_and_as_a_picture(chart, run):
    assert chart(BLOCK, WEEKS, medium="markdown").picture.markdown.splitlines()[:2] == [
        "- **$1,250** net (▲ +25%)",
        "- **36** Sent back (▼ −10%)",
    ]
    svg = export_block(run(f"data: {{file: data.csv}}\n{BLOCK}", {"data.csv": WEEKS}), "svg").decode()
    assert ">$1,250<" in svg and ">+25%<" in svg
    first, second = (numbers(path) for path in re.findall(r'mark-line.*?<path[^>]* d="([^"]*)"', svg))
    assert first[-2] < second[0] and min(first[1::2]) > 60
