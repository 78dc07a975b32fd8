"""Columns of dates: spellings, offsets, `dateFormat`, `timezone` and `locale`."""

import random
import subprocess
import sys
from datetime import date, datetime, timedelta, timezone
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from babel.dates import format_date

from glass.errors import BlockError
from glass.table.cells import read_moment
from glass.table.meaning import meant


@pytest.fixture
def dates(column_table):
    def dates(*cells, name="v", **options):
        column = column_table(*cells, name=name, **options).column(name)
        return column.texts().fillna("").tolist() if column.kind == "date" else column.kind

    return dates


@pytest.mark.parametrize(
    ("text", "clock", "offset"),
    [
        ("2026.03.21.", "", None), ("2026. 03. 21. 22:05", "T22:05", None), ("21.03.2026.", "", None),
        ("21MAR2026", "", None), ("21 Mar '26", "", None), ("3/21'26", "", None), ("2026 Mar 21", "", None),
        ("2026-03-21 (Sat)", "", None), ("2026-03-20 24:00", "", None),
        ("Mar 21, 2026 10:05:00 PM GMT+1", "T22:05", 60), ("Mar 21, 2026 at 10:05\u202fPM", "T22:05", None),
        ("2026/03/21 10:05:00 PM GMT+5:30", "T22:05", 330), ("3/21/2026 10:05 p.m. PDT", "T22:05", -420),
        ("Sat, 21 Mar 2026 22:05:00 -0800 (PST)", "T22:05", -480), ("21 Mar 2026 22:05 GMT", "T22:05", 0),
        ("Sat Mar 21 22:05:00 +0000 2026", "T22:05", 0), ("Sat Mar 21 22:05:00 2026 +0100", "T22:05", 60),
        ("Sat Mar 21 2026 22:05:00 GMT+0100 (Central European Standard Time)", "T22:05", 60),
        ("21/Mar/2026:22:05:00 +0900", "T22:05", 540), ("2026:03:21 22:05:00", "T22:05", None),
        ("20260321T220500Z", "T22:05", 0), ("21.3.2026 22.05", "T22:05", None),
        ("3/21/26 10pm", "T22:00", None),
        ("Mar 21, 2026 10:05 PM (GMT+1)", "T22:05", 60), ("21-MAR-26 10.05.00.000000 PM", "T22:05", None),
        ("03/21/2026 as of 03/20/2026", "", None), ("2026-03-21 22:05:00:000", "T22:05", None),
        ("22:05 21/03/2026", "T22:05", None), ("2026. 3. 21. 오후 10:05", "T22:05", None),
        ("2026-03-21 22:05:00 +0000 UTC", "T22:05", 0), ("2026-03-21 22:05 IST", "T22:05", None),
        ("2026-03-21T22:05+01:00[Europe/Berlin]", "T22:05", 60), ("21.03.2026, 22:05 Uhr", "T22:05", None),
    ],
)  # fmt: skip
def test_spellings(column_table, text, clock, offset):
    expected = np.datetime64(f"2026-03-21{clock}")
    assert read_moment(text) == (expected, offset)
    column = column_table(text, "--")["v"]
    assert column.cells.to_numpy()[0] == expected
    assert (None if column.offsets is None else column.offsets[0]) == offset


@pytest.mark.parametrize(
    "spell", [datetime.isoformat, str, format_datetime, "{:%m/%d/%Y %I:%M:%S %p %z}".format]
)
def test_offsets_and_timezone_agree_with_python(column_table, spell):
    rng, zone = random.Random(3), ZoneInfo("America/New_York")
    zones = [timezone(timedelta(minutes=minutes)) for minutes in (-570, -60, 0, 345, 840)]
    times = [datetime.fromtimestamp(rng.randint(0, 2_000_000_000), rng.choice(zones)) for _ in range(200)]
    for options, expected in ("", times), (f"timezone: {zone}", [time.astimezone(zone) for time in times]):
        column = column_table(*map(spell, times), options=options)["v"]
        assert column.cells.tolist() == [time.replace(tzinfo=None) for time in expected]
        assert column.offsets.tolist() == [time.utcoffset() / timedelta(minutes=1) for time in expected]


def test_timezone_takes_times_without_an_offset_as_its_own(column_table):
    column = column_table("2026-03-29 01:30", "2026-03-29 03:30", options="timezone: Europe/Berlin")["v"]
    assert column.texts().tolist() == ["2026-03-29T01:30:00", "2026-03-29T03:30:00"]
    assert column.offsets.tolist() == [60, 120]
    assert column_table("2026-03-29", options="timezone: Europe/Berlin")["v"].offsets is None


def test_timezone_converts_parquet_and_datasets(run):
    content = pd.DataFrame({"t": [pd.Timestamp("2026-03-01", tz="Asia/Tokyo")]}).to_parquet()
    files = {"d.parquet": content, "Other.md": "```data-glass\n{id: a, data: {file: d.parquet}}\n```\n"}
    for data in "file: d.parquet", "from: Other#a":
        assert run(f"{{id: t, data: {{{data}}}}}", files).table["t"].offsets.tolist() == [540]
        column = run(f"{{id: t, data: {{{data}, timezone: '-05:00'}}}}", files).table["t"]
        assert (column.texts().tolist(), column.offsets.tolist()) == (["2026-02-28T10:00:00"], [-300])


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("berlin", "'Europe/Berlin'"),
        ("New York", "'America/New_York'"),
        ("../x", "like Europe"),
        ("Europe", ""),
    ],
)
def test_an_unknown_timezone(dates, name, advice):
    with pytest.raises(BlockError, match=f"unknown `timezone`.*{advice}"):
        dates("2026-03-01", options=f"timezone: {name}")


@pytest.mark.parametrize("name", ["Date", "TradeDate", "booking_day", "Buchungstag", "DATUM", "日付"])
def test_digits_are_dates_under_a_name_for_dates(dates, name):
    assert dates("20260321", "", "20260401", name=name) == ["2026-03-21", "", "2026-04-01"]
    assert dates("21-03-25", "30-03-25", "1-4-25", name=name) == ["2025-03-21", "2025-03-30", "2025-04-01"]
    assert dates("20260321", "20260401", "20261345", name=name) == "number"


@pytest.mark.parametrize("name", ["id", "candidate", "Order"])
def test_digits_under_another_name(dates, name):
    assert dates("20260321", name=name) == "number"
    assert dates("20-11-12", name=name) == "text"
    assert dates("20260321", name=name, options=f"types: {{{name}: date}}") == ["2026-03-21"]


def test_digits_in_json(run):
    table = run("{id: t, data: {source: [{date: 20260321, n: 20260321}]}}").table
    assert [column.texts()[0] for column in table.columns.values()] == ["2026-03-21", "20260321"]


def test_a_month_with_a_short_year(dates, column_table):
    assert dates("Dec-25", "JAN-26", "Sept-26") == ["2025-12-01", "2026-01-01", "2026-09-01"]
    assert dates("Mär-26", "Okt-26", locale="de") == ["2026-03-01", "2026-10-01"]
    assert column_table("Jan-26")["v"].period == "month"
    assert dates("Jan-30", "Jan-31", "Feb-01") == "text"


@pytest.mark.parametrize(
    "cells",
    [
        ["26/03/01", "26/03/02", "26/03/15"], ["26/01/01", "26/02/01"], ["26.03.01 10:30", "26.03.20 11:00"],
        ["99/03/01"], ["12/03/01", "12/03/02"],
    ],
)  # fmt: skip
def test_a_year_that_may_come_first(dates, cells):
    with pytest.raises(BlockError, match="whose year may come first") as caught:
        dates(*cells)
    read = dates(*cells, options=str(caught.value).split("`")[1])
    assert [text[2:10] for text in read] == [cell[:8].replace(cell[2], "-") for cell in cells]
    assert dates(*cells, locale="ja") == read


@pytest.mark.parametrize(
    "cells",
    [
        ["25/03/26", "26/03/26"],
        ["31/12/24", "31/12/25"],
        ["26/03/26"],
        ["25/01/24", "25/06/24", "25/01/25", "25/03/26"],
    ],
)
def test_a_year_that_comes_last(dates, cells):
    assert dates(*cells) == [f"20{cell[6:]}-{cell[3:5]}-{cell[:2]}" for cell in cells]


@pytest.mark.parametrize("number", ["1775001000", "1775001000000", "1775001000000000", "1775001000000000000"])
def test_epoch(dates, number):
    assert dates(number, "0", options="dateFormat: epoch") == ["2026-03-31T23:50:00", ""]


def test_epoch_before_1973_goes_by_the_column(dates):
    options = "dateFormat: epoch, types: {v: date}"
    assert dates("-86400000", "1774915200000", options=options) == ["1969-12-31", "2026-03-31"]


def test_excel(dates):
    assert dates("46082", "46082,41666667", options="dateFormat: excel") == [
        "2026-03-01T00:00:00",
        "2026-03-01T10:00:00",
    ]


def test_serial_dates_leave_other_numbers_alone(table):
    read = table("day,salary,steps per day,end balance\n46082,45000,12000,30000\n", "dateFormat: excel")
    assert [column.kind for column in read.columns.values()] == ["date", "number", "number", "number"]
    with pytest.raises(BlockError, match=r"could be for 'a' or 'b'.*`types: \{a: date\}`"):
        table("a,b\n46082,45000\n", "dateFormat: excel")
    assert table("a,b\n46082,45000\n", "dateFormat: excel, types: {a: date}")["b"].kind == "number"


@pytest.mark.parametrize(
    ("cell", "options", "advice"),
    [
        ("1775001000", "types: {v: date}", "add `dateFormat: epoch`"),
        ("46082", "types: {v: date}", "add `dateFormat: excel`"),
        ("1775001000", "dateFormat: '%s'", "did you mean `epoch`"),
        (
            "1775001000",
            "dateFormat: YYYYMMDD",
            "fits no column: 'v' has '1775001000'; write `dateFormat: epoch`",
        ),
        ("12", "dateFormat: epoch", r"add `types: \{v: date\}`"),
        ("202621", "dateFormat: YYYYMMDD", "fits no column: 'v' has '202621'"),
        ("soon", "dateFormat: DD/MM/YYYY", "fits no column"),
        ("2026-03-01", "dateFormat: DD/MM/YYYY", "remove it, since 'v' is dates without it"),
        ("1. März 2026", "types: {v: date}", "`locale: de`"),
    ],
)
def test_messages_lead_to_their_fix(dates, cell, options, advice):
    with pytest.raises(BlockError, match=advice):
        dates(cell, options=options)


def test_a_date_format_waits_for_its_first_date(table):
    assert len(table("day,v\n", "dateFormat: DD/MM/YYYY")) == 0
    assert len(table("k,due\na,\n", "dateFormat: DD/MM/YYYY")) == 1


@pytest.mark.parametrize(
    "locale", ["de", "fr", "es", "it", "pt_BR", "nl", "sv", "pl", "cs", "ru", "tr", "hu", "en_IN"]
)
@pytest.mark.parametrize("width", ["full", "long", "medium"])
def test_dates_as_a_locale_writes_them(dates, locale, width):
    days = [date(2026, month, month + 7) for month in range(1, 13)]
    written = [format_date(day, width, locale) for day in days]
    assert dates(*written, locale=locale) == list(map(str, days))


def test_month_names_need_a_locale_given_outright(run):
    files = {"d.csv": "v\n1 février 2026\n2 mars 2026\n", "glass.toml": 'language = "fr"'}
    with pytest.raises(BlockError, match=r"'1 février 2026' in row 2.*`locale: fr`"):
        meant(run("{id: t, data: {file: d.csv}}", files).table, "v")


def test_a_locale_settles_only_what_the_cells_do_not(dates, table):
    assert dates("01/02/2026", locale="en-GB") == ["2026-02-01"]
    assert dates("01/02/2026", locale="en-US") == ["2026-01-02"]
    assert dates("01/02/2026", "25/02/2026", locale="en-US")[0] == "2026-02-01"
    assert dates("März 2026", locale="de", options="dateFormat: MMMM YYYY") == ["2026-03-01"]
    assert table("k,v\na,12.400\n", locale="de-DE")["v"].cells[0] == 12400
    assert table("k;v\na;12.400\n", locale="de-CH")["v"].cells[0] == 12.4
    assert table("k,v\n0.5,12.400\n", locale="de-DE")["v"].cells[0] == 12.4


def test_dotted_dates_put_a_point_in_doubt(table):
    with pytest.raises(BlockError, match=r"'-4\.000'.*`decimal"):
        table("day,v\n17.03.2026,-4.000\n18.03.2026,-25\n").column("v")
    assert table("day,v,w\n17.03.2026,-4.000,2.5\n").column("v").cells[0] == -4


@pytest.mark.slow
def test_ordinary_cells_do_not_import_babel():
    code = """
import sys
from glass.table import Origin
from glass.table.meaning import meant
from glass.table.raw import RawColumn, RawTable
from glass.table.rules import Overrides, apply_rules
cells = ["2026-03-01", "25/03/2026", "$1,200", "12%", "Week 1", "Q1", "70 kg", "9:30", "Quay", "12A"]
table = apply_rules(RawTable({text: RawColumn.of([text]) for text in cells}, Origin("", [1])), Overrides())
print(len([meant(table, text) for text in cells]), "babel" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "10 False\n"


@pytest.mark.parametrize(
    ("locale", "months"),
    [
        ("de", ["Dez 2025", "März 2026", "Mai 2026"]),
        ("es", ["enero de 2026", "abril de 2026"]),
        ("fr", ["févr.", "août"]),
    ],
)
def test_months_sort_by_the_locale(rows, locale, months):
    block = f"{{id: t, locale: {locale}, data: {{file: d.csv}}, transformations: [{{sort: [v]}}]}}"
    assert rows(block, {"d.csv": "\n".join(["v", *months[::-1]])})[1:] == [[month] for month in months]


@pytest.mark.parametrize("test", ["\"m == 'Feb-26'\"", "{where: {m: Feb-26}}", "{where: {m: {gt: Jan-26}}}"])
def test_a_filter_may_spell_a_month_as_the_cells_do(rows, test):
    block = f"{{id: t, data: {{file: d.csv}}, transformations: [{{filter: {test}}}, {{select: [v]}}]}}"
    assert rows(block, {"d.csv": "m,v\nJan-26,1\nFeb-26,2\n"}) == [["v"], [2]]
