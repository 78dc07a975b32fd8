from datetime import date, timedelta

import pytest
from charts.reading import SVG, numbers
from pytest import approx

from glass.errors import BlockError
from glass.limits import Limits

BLOCK = "type: calendar\nx: day\ncolor: v"


def daily(first, count):
    days = [first + timedelta(index) for index in range(count)]
    return days, "day,v\n" + "".join(f"{day},{index}\n" for index, day in enumerate(days))


def blanks(drawn):
    return [cell for group in drawn.groups("role-blank") for cell in group]


def places(drawn, word):
    return [numbers(text.get("transform")) for text in drawn.root.iter(f"{SVG}text") if text.text == word]


@pytest.mark.parametrize(("first", "count"), [(date(2024, 1, 3), 366), (date(1969, 11, 20), 100)])
def test_a_row_for_each_weekday_and_a_column_for_each_week(chart, first, count):
    days, csv = daily(first, count)
    drawn = chart(BLOCK, csv)
    cells = dict(zip(days, drawn.boxes(), strict=True))
    rows = sorted({cell.top for cell in cells.values()})
    assert [rows.index(cells[day].top) for day in days] == [day.weekday() for day in days]
    for day in days[7:]:
        before = day - timedelta(7)
        weeks = (cells[day].left - cells[before].left) / ((rows[6] - rows[0]) / 6)
        assert weeks == approx(1 if day.month == before.month else 1.35, abs=0.03)
    assert places(drawn, "Feb")[0][0] == approx(
        next(cells[day].left for day in days if day.month == 2), abs=0.2
    )
    assert rows[0] < places(drawn, "Mon")[0][1] - 4 < rows[1]
    assert max(cell.left + cell.width for cell in cells.values()) <= 640
    shades = [int(numbers(cell.fill.split(",")[0].rpartition("-")[2])[0]) for cell in cells.values()]
    assert shades == sorted(shades)
    assert shades[0] < shades[-1]


def test_every_day_has_a_cell_and_rows_of_one_day_are_summed(chart):
    drawn = chart(BLOCK, "day,v\n2026-01-05 09:00,3\n2026-01-05 23:30,4\n2026-02-01,\n2026-06-01,0\n")
    assert drawn.tips("rect") == ["day: Jan 5, 2026\nv: 7", "day: Jun 1, 2026\nv: 0"]
    assert len(blanks(drawn)) == (date(2026, 6, 1) - date(2026, 1, 5)).days - 1
    assert blanks(drawn)[0].findtext(f"{SVG}title") == "day: Jan 6, 2026\nNo data"
    assert {"2026", "Jan", "Feb", "Mar", "Apr", "May", "Jun"} <= set(drawn.texts)


def test_years_lie_under_each_other(chart):
    drawn = chart(BLOCK, "day,v\n2024-07-01,1\n2025-07-01,2\n2026-07-01,3\n")
    cells = drawn.boxes()
    assert [cell.left for cell in cells] == approx([cells[0].left] * 3, abs=0.1)
    heights = [places(drawn, year)[0][1] for year in ("2024", "2025", "2026")]
    assert heights[0] < cells[0].top < heights[1] < cells[1].top < heights[2] < cells[2].top


def test_a_month_is_a_wall_calendar(chart):
    days, csv = daily(date(2026, 3, 1), 31)
    drawn = chart(f"{BLOCK}\nlocale: de", csv)
    cells = drawn.boxes()
    columns = sorted({cell.left for cell in cells})
    assert [columns.index(cell.left) for cell in cells] == [day.weekday() for day in days]
    [(x, y)] = places(drawn, "17")
    assert (0 < x - cells[16].left < cells[16].width, 0 < y - cells[16].top < cells[16].height) == (
        True,
        True,
    )
    assert {"März 2026", "Mo", "So"} <= set(drawn.texts)


def test_without_color_rows_are_counted(chart):
    assert chart("type: calendar\nx: day", "day\n2026-03-02\n2026-03-02\n2026-03-04\n").tips("rect") == [
        "day: Mar 2, 2026\nCount: 2",
        "day: Mar 4, 2026\nCount: 1",
    ]
    assert "Count" not in chart("type: calendar\nx: day", "day\n2026-03-02\n2026-03-04\n").texts


def test_a_domain_sets_the_first_and_last_day(chart):
    drawn = chart(
        f"{BLOCK}\nscales: {{x: {{domain: [2026-01-01, 2026-12-31]}}}}", "day,v\n2026-03-02,1\n2025-03-02,1\n"
    )
    assert (len(drawn.boxes()), len(blanks(drawn)), len(drawn.warnings)) == (1, 364, 1)


def test_facets_of_a_year_have_a_row_each_and_a_height_is_kept(chart):
    drawn = chart(
        f"{BLOCK}\nfacet: habit\nheight: 300", "day,v,habit\n2026-01-01,1,a\n2026-12-31,1,a\n2026-12-31,2,b\n"
    )
    _, one, other = drawn.boxes()
    assert (one.left, drawn.root.get("height")) == (other.left, "300")
    assert one.bottom < other.top < other.bottom < 300


@pytest.mark.parametrize(
    ("csv", "words", "line"),
    [
        ("day,v\nsoon,1\n", "needs dates for `x`.* 'soon'", 3),
        ("day,v\n2026-03-02,a\n2026-03-02,b\n", "rows that share a day differ", 4),
        ("day,v\n2016-03-02,1\n2026-03-02,1\n", "from Mar 2, 2016 to Mar 2, 2026 would have 3,653 cells", 3),
    ],
)
def test_mistakes(chart, csv, words, line):
    with pytest.raises(BlockError, match=words) as caught:
        chart(BLOCK, csv, limits=Limits(marks=1000))
    assert caught.value.line == line


def test_narrow_cells_have_room_for_the_day_and_its_value(chart):
    drawn = chart(f"{BLOCK}\nfacet: habit\nlabels: true", "day,v,habit\n2026-02-24,7,a\n2026-02-25,8,b\n")
    assert (drawn.texts.count("24"), drawn.texts.count("25")) == (2, 2)
    assert places(drawn, "24")[0][1] < places(drawn, "7")[0][1] < drawn.boxes()[0].bottom


@pytest.mark.parametrize("count", [20, 100, 500])
@pytest.mark.parametrize(
    ("keys", "first", "name"), [("", 0, "Mon"), ("locale: en-GB", 0, "Mon"), ("locale: en-US", 6, "Sun")]
)
def test_weeks_start_on_the_first_day_of_a_locale_that_is_set(chart, count, keys, first, name):
    days, csv = daily(date(2025, 1, 3), count)
    drawn = chart(f"{BLOCK}\n{keys}", csv)
    cells = drawn.boxes()[:20]
    along = [cell.left if count == 20 else cell.top for cell in cells]
    assert [sorted(set(along)).index(each) for each in along] == [
        (day.weekday() - first) % 7 for day in days[:20]
    ]
    assert next(text for text in drawn.texts if text in ("Sun", "Mon", "Tue")) == name
    weeks = [cell.top if count == 20 else cell.left for cell in cells]
    assert {days[index].weekday() for index in range(1, 20) if weeks[index] != weeks[index - 1]} == {first}
