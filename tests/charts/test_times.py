"""Month ends, new years, midnight and periods that are not over."""

import calendar
import re

import pandas as pd
import pytest
from charts.reading import draw_block

MONTHS = calendar.month_abbr[1:]
MONTH_ENDS = pd.date_range("2025-01-31", periods=12, freq="ME")
BY_MONTH = "transformations: [aggregate: {groupBy: [{t: month}], sum: [v], fill: 0}]"


def dated(dates):
    return "t,k,v\n" + "".join(f"{date:%F},a,100\n" for date in dates)


@pytest.fixture
def headline(run):
    def headline(keys, csv):
        picture, _ = draw_block(run(f"type: value\ndata: {{file: d.csv}}\n{keys}", {"d.csv": csv}))
        return picture.html

    return headline


@pytest.fixture
def stepped(run):
    def stepped(step, csv, other=""):
        return run(
            f"id: d\ndata: {{file: d.csv}}\ntransformations:\n- {step}", {"d.csv": csv, "o.csv": other}
        )

    return stepped


@pytest.mark.parametrize("frequency", ["ME", "BME", "QE", "YE"])
def test_ticks_name_the_dates_of_bars_at_the_ends_of_periods(chart, frequency):
    dates = pd.date_range("2015-01-01", periods=14, freq=frequency)
    texts = chart("type: bar\nx: t\ny: v", dated(dates)).texts
    days = {found[0] for text in texts if (found := re.match(r"[A-Z][a-z]{2} \d\d?\b", text))}
    assert days and days <= {f"{date:%b} {date.day}" for date in dates}


def test_a_heatmap_of_month_ends_has_cells_a_month_wide(chart):
    drawn = chart("type: heatmap\nx: t\ny: k\ncolor: v", dated(MONTH_ENDS.delete(4)))
    assert min(box.width for box in drawn.boxes()) > 30


@pytest.mark.parametrize(("series", "first"), [("{year}", "Jan"), ("FY{fiscal}", "Jul")])
def test_years_over_each_other_start_where_a_whole_one_does(chart, series, first):
    months = pd.date_range("2024-07-01", periods=24, freq="MS")
    names = [series.format(year=each.year, fiscal=each.year + (each.month > 6)) for each in months]
    rows = (f"{month:%b},{name},1\n" for month, name in zip(months, names, strict=True))
    drawn = chart("type: line\nx: m\ny: v\ncolor: s", "m,s,v\n" + "".join(rows))
    assert next(text for text in drawn.texts if text in MONTHS) == first


def test_numbered_months_are_evenly_spaced(chart):
    [line] = chart("type: line\nx: month\ny: v", "month,v\n202511,1\n202512,2\n202601,3\n").paths("line")
    assert line[2][0] - line[1][0] == pytest.approx(line[1][0] - line[0][0], rel=0.05)


@pytest.mark.parametrize(
    ("last", "frequency", "words"),
    [
        ("2026-04-03", "D", "Apr 2026 (to Apr 3, 2026), compared with Mar 2026"),
        ("2026-04-30", "D", "Apr 2026, compared with Mar 2026"),
        ("2026-05-29", "B", "May 2026, compared with Apr 2026"),
        ("2026-03-01", "MS", "Mar 2026, compared with Feb 2026"),
    ],
)
def test_a_headline_says_when_its_period_is_not_over(headline, last, frequency, words):
    csv = dated(pd.date_range("2026-02-01", last, freq=frequency))
    assert words in headline(f"x: t\ny: v_sum\n{BY_MONTH}", csv)


def test_the_latest_week_may_be_in_a_new_year(headline):
    assert "week 2, compared with week 1" in headline("x: week\ny: v", "week,v\n51,1\n52,2\n1,3\n2,4\n")


def test_the_last_of_a_period_is_its_latest(stepped):
    csv = "t,v\n2026-01-02,100\n2026-01-30,300\n2026-01-01,50\n2026-01-15,200\n"
    table = stepped("aggregate: {groupBy: [{t: month}], first: v, last: v}", csv).table
    assert (table["v_first"].cells[0], table["v_last"].cells[0]) == (50, 300)


def test_named_quarters_are_grouped_by_year(stepped):
    table = stepped(
        "aggregate: {groupBy: [{t: year}], sum: v}", "t,v\nQ3 2025,1\nQ4 2025,2\nQ1 2026,4\n"
    ).table
    assert table["v_sum"].values.tolist() == [3, 4]


def test_an_average_across_midnight_is_a_warning(stepped):
    [(_, message)] = stepped("aggregate: {avg: bed}", "bed\n23:30\n00:30\n").warnings
    assert "both sides of midnight" in message


def test_a_join_of_days_with_months_is_a_warning(stepped):
    budget = "t,plan\n2025-01-01,1\n2025-02-01,2\n2025-03-01,3\n"
    days = dated(pd.date_range("2025-01-01", periods=40))
    [(_, message)] = stepped("join: {data: {file: o.csv}, on: t}", days, budget).warnings
    assert "only the start of each matches" in message
