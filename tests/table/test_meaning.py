"""What is mostly numbers or dates is never compared as text."""

import random
import warnings
from contextlib import suppress

import numpy as np
import pytest

from glass.block.section import Text
from glass.errors import BlockError
from glass.table import Column, Origin
from glass.table.cells.conventions import Conventions
from glass.table.meaning import dates_among, kept_rows, meant
from glass.table.raw import RawColumn, RawTable
from glass.table.rules import Overrides, apply_rules
from glass.table.units import (
    MIXED,
    as_stored,
    currencies_of,
    duration_texts,
    in_currencies,
    is_currency,
    is_duration,
    read_amount,
)


def texts_of(column):
    return [text if isinstance(text, str) else None for text in column.texts()]


def without(table, name, text):
    return kept_rows(table, np.flatnonzero(table[name].values != text))


@pytest.mark.parametrize(
    "mark", ["--", "–", "—", ".", "..", ":", "***", "n.a.", "N.A.", "--:--", "$ -", " -- "]
)
@pytest.mark.slow
def test_missing_marks_however_many(column_table, mark):
    marks = [mark] * 3000
    assert np.nanmax(column_table(*marks, "99", *marks, "552")["v"].cells) == 552
    assert texts_of(column_table(*marks, "2026-03-01", mark)["v"])[-2:] == ["2026-03-01", None]
    assert texts_of(column_table(mark, "run")["v"]) == [mark, "run"]
    with pytest.raises(BlockError, match="'tbd' in row 3003"):
        meant(column_table(*marks, "99", "tbd", "552"), "v")


@pytest.mark.parametrize(
    ("cells", "stray"),
    [
        (["99", "552", "twelve"], "twelve"),
        (["tbd"] * 9 + ["99", "552", "7"], "tbd"),
        (["2026-03-01"] * 5 + ["Closing balance"], "Closing balance"),
        (["open"] * 2 + ["25/03/2026", "26/03/2026"], "open"),
        (["2026-02-27", "2026-02-28", "2026-02-30"], "2026-02-30"),
        (["Jan-26", "Feb-26", "All"], "All"),
        (["9:30", "10:15", "DNF"], "DNF"),
        (["70 kg", "71 kg", "154 lb"], "154 lb"),
        (["70 kg", "71 kg", "72"], "72"),
        (["70", "71", "72 kg"], "72 kg"),
    ],
)
def test_a_stray_is_shown_and_once_it_is_gone_the_column_is_clean(column_table, cells, stray):
    table = column_table(*cells)
    with pytest.raises(
        BlockError, match=f"'{stray}' in row {cells.index(stray) + 2} of d.csv.*filter its row"
    ):
        meant(table, "v")
    clean, kept = column_table(*[cell for cell in cells if cell != stray]), without(table, "v", stray)
    assert (kept["v"].kind, texts_of(kept["v"])) == (clean["v"].kind, texts_of(clean["v"]))
    assert texts_of(meant(kept, "v")) == texts_of(meant(clean, "v"))


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["01/02/2026", "03/02/2026"], "dateFormat: MM/DD/YYYY", ["2026-01-02", "2026-03-02"]),
        (["Feb 2026", "Mar 2026"], "dateFormat: '%b %Y'", ["2026-02-01", "2026-03-01"]),
        (["1775001000"] * 2, "dateFormat: epoch, timezone: Asia/Tokyo", ["2026-04-01T08:50:00"] * 2),
        (["1.200", "3.400"], "decimal: ','", ["1200", "3400"]),
    ],
)
def test_the_options_hold_once_the_stray_is_gone(column_table, cells, options, expected):
    table = column_table(*cells, "pending", options=options)
    with pytest.raises(BlockError, match="'pending' in row 4"):
        meant(table, "v")
    assert texts_of(without(table, "v", "pending")["v"]) == expected
    assert texts_of(meant(table.take(np.arange(2)), "v")) == expected


def test_dropped_rows_still_settle_the_order(column_table):
    table = column_table("01/02/2026", "03/25/2026", "03/26/2026", "Closing balance")
    assert texts_of(kept_rows(table, np.array([0]))["v"]) == ["2026-01-02"]
    assert texts_of(dates_among(table, "v")) == ["2026-01-02", "2026-03-25", "2026-03-26", None]


@pytest.mark.parametrize(
    "cells", [["S", "M", "12"], ["02134", "90210", "10115"], ["Week 1", "Week 2", "12"], ["A1", "B2", "7"]]
)
def test_real_text_stays_text_whatever_a_filter_leaves(column_table, cells):
    table = column_table(*cells)
    assert texts_of(meant(table, "v")) == cells
    assert kept_rows(table, np.array([2]))["v"].kind == "text"


@pytest.mark.parametrize(
    "cells",
    [
        ["12A", "14A"], ["4th", "5th"], ["3 Main St", "5 Main St"], ["Q1", "Q2"], ["720p", "1080p"],
        ["4K", "8K"],
        ["1 Jan", "2 Jan"], ["9 am", "10 am"], ["5-day", "7-day"], ["v1.2", "v1.3"], ["1980s", "1990s"],
        ["E11.65", "R10.13"], ["12.50 DR", "3.00 DR"], ["COP26", "COP27"], ["1. place", "2. place"],
        ["2:1", "3:0"], ["D1.1", "D1.10"],
        ["5K", "10K"], ["GK 1", "CF 9", "RM 7"], ["1 bed", "2 bed", "studio"], ["1 mar", "2 mar"],
        ["5 A", "6 A"], ["1 Quarter 2026", "2 Quarter 2026"],
        ["Day 1", "Day 2"],
    ],
)  # fmt: skip
def test_codes_are_no_numbers(column_table, cells):
    assert texts_of(meant(column_table(*cells), "v")) == cells


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["70 kg", "9.5 kg", "--", "0"], [70, 9.5, None, 0], "kg"),
        (["70,5 kg", "1.200 kg"], [70.5, 1200], "kg"),
        (["72kg", "71 kg"], [72, 71], "kg"),
        (["-3 °C", "12°C"], [-3, 12], "°C"),
        (["1 star", "4 stars"], [1, 4], "stars"),
        (["1,200 kWh"], [1200], "kWh"),
        (["5.2 L/100km"], [5.2], "L/100km"),
        (["1.1K", "950", "3M"], [1100, 950, 3e6], ""),
        (["7h 32min", "45min", "2h"], [27_120, 2700, 7200], "h:mm:ss"),
        (["5:47 /km", "10:02 /km"], [347, 602], "m:ss /km"),
        (["9:30", "10:05"], [570, 605], "m:ss"),
        (["00:00:50", "01:10:59"], [50, 4259], "hh:mm:ss"),
        (["45:10", "1:02:33"], [2710, 3753], "[h:]m:ss"),
        (["01:02.50", "-00:03.25"], [62.5, -3.25], "mm:ss.00"),
        (["12:05 AM", "9:30 PM"], [5, 1290], "m:ss AM"),
    ],
)
def test_measures_and_lengths_of_time_are_text_that_means_numbers(column_table, cells, numbers, unit):
    table = column_table(*cells)
    assert texts_of(table["v"]) == [None if cell == "--" else cell for cell in cells]
    column = meant(table, "v")
    assert ([None if np.isnan(each) else each for each in column.cells], column.unit) == (numbers, unit)
    assert not is_currency(unit)
    assert is_duration(unit) == (":" in unit)
    if ":" in cells[0]:
        assert texts_of(as_stored(column)) == cells


def test_a_measure_with_two_meanings_names_decimal(table):
    with pytest.raises(BlockError, match=r"'1\.200 kg'.*`decimal`"):
        meant(table("k;v\na;1.200 kg\n"), "v")


def test_lengths_of_time_are_written_in_their_form():
    assert duration_texts([709, 90_000, np.nan], "hh:mm:ss") == ["00:11:49", "25:00:00", None]
    assert duration_texts([59.6, 6000, -0.2], "m:ss") == ["1:00", "100:00", "0:00"]


@pytest.mark.parametrize("form", ["m:ss", "mm:ss", "h:mm:ss", "hh:mm:ss", "[h:]m:ss", "mm:ss.00"])
def test_written_lengths_of_time_read_back(column_table, form):
    rng = random.Random(form)
    seconds = [5, *(rng.randint(-9000, 900_000) / (100 if "." in form else 1) for _ in range(200))]
    column = meant(column_table(*duration_texts(seconds, form)), "v")
    assert (column.cells.tolist(), column.unit) == (seconds, form)


@pytest.mark.parametrize(
    ("text", "unit", "number"),
    [
        ("5:47", "m:ss", 347), ("50:00", "[h:]m:ss", 3000), ("09:00", "hh:mm:ss", 32_400),
        ("45:00", "hh:mm:ss", None), ("9:30", "", None), ("70 kg", "kg", 70), ("70", "kg", 70),
        ("150 lb", "kg", None), ("$5", "$", 5), ("8h", "h:mm:ss", 28_800), ("8h", "m:ss", None),
    ],
)  # fmt: skip
def test_a_limit_is_read_as_its_column_is(text, unit, number):
    assert read_amount(text, unit) == number


@pytest.mark.parametrize(
    ("cells", "unit"),
    [
        (["NGN 2,500.00", "NGN 30"], "NGN"), (["2500.00KES", "30KES"], "KES"), (["Rp 2500", "Rp 30"], "Rp"),
        (["RM2,500.00", "RM30"], "RM"), (["R2 500.00", "R30"], "R"), (["2500 zł", "30 zł"], "zł"),
        (["S/ 2,500.00", "S/ 30"], "S/"), (["GH₵2500", "GH₵30"], "GH₵"), (["2 500 Ft", "30 Ft"], "Ft"),
        (["Rs.2,500.00", "Rs.30"], "Rs."), (["€2500", "30 EUR"], "€"),
        (["2,500.00 د.إ.\u200f", "30 د.إ."], "د.إ."),
    ],
)  # fmt: skip
def test_currencies(column_table, cells, unit):
    column = column_table(*cells)["v"]
    assert (column.cells.tolist(), column.unit) == ([2500, 30], unit)
    assert is_currency(unit)


def test_each_cell_keeps_its_currency(column_table):
    column = column_table("$10.00", "£20", "5 EUR", "", "€1", "3")["v"]
    assert column.unit == MIXED
    currencies = currencies_of(column)
    assert texts_of(currencies) == ["USD", "GBP", "EUR", None, "EUR", None]
    doubled = in_currencies(Column.of(column.cells * 2, "number"), currencies)
    assert texts_of(currencies_of(doubled)) == texts_of(currencies)
    rows = np.array([2, 4])
    assert in_currencies(column.take(rows), currencies.take(rows)).unit == "€"


@pytest.mark.slow
def test_any_cells_and_options_give_a_column_or_a_message():
    rng = random.Random(5)
    pool = [
        "", "--", "x", "0", "007", "1,200", "1.200", "-4.5", "1e308", "$5", "5 €", "7%", "1.2K", "70 kg",
        "9:30", "1:02:03", "7h 5m", "true", "2026-03-01", "2026-03-01T10:00+09:00", "9999-12-31 23:59Z",
        "01/02/2026", "25/03/26", "03/25/26", "26/03/01", "1.3.2026", "Jan-26", "20260301", "1775001000",
        "46082", "1. Mai 2026", 5, 1e300, 20260301, 1775001000, None,
    ]  # fmt: skip
    formats = [None] * 6 + [Text(each) for each in ("epoch", "excel", "DD/MM/YYYY", "YY/MM/DD", "YYYYMMDD")]
    for _ in range(1500):
        few, count = rng.sample(pool, rng.randint(1, 3)), rng.randint(0, 6)
        columns = {name: RawColumn.of(rng.choices(few, k=count)) for name in ("day", "v")}
        conventions = Conventions(
            rng.choice([None, None, ","]),
            rng.choice(formats),
            rng.choice([None, Text("Asia/Tokyo")]),
            rng.choice(["", "", "de", "ja"]),
        )
        types = ((Text("v"), rng.choice(["date", "number", "text"])),) if rng.random() < 0.2 else ()
        with suppress(BlockError), warnings.catch_warnings(action="error"):
            raw = RawTable(columns, Origin("d.csv", np.arange(count)), rng.choice([".", ""]))
            table = apply_rules(raw, Overrides(conventions, types))
            kept = kept_rows(table, np.arange(count // 2))
            for name in rng.sample(list(columns), 2):
                assert len(meant(kept, name).texts()) == count // 2
                assert len(meant(table, name).texts()) == count


@pytest.mark.parametrize(
    ("cells", "step", "expected"),
    [
        (["1.2K", "950", "3M"], "derive: {columns: {v: v * 2}}", [2400, 1900, 6e6]),
        (["7h 32min", "45min", "2h"], "filter: v > '1:00:00'", ["7h 32min", "2h"]),
        (["7h 32min", "45min", "2h"], "filter: v < '1h'", ["45min"]),
        (["7h 32min", "45min", "2h"], "filter: {where: {v: {gt: 1h}}}", ["7h 32min", "2h"]),
        (["45:10", "1:02:33"], "filter: v > '50:00'", ["1:02:33"]),
    ],
)
def test_steps_read_a_cell_as_its_column_does(rows, cells, step, expected):
    block = f"id: t\ndata: {{file: d.csv, header: true}}\ntransformations:\n- {step}"
    assert rows(block, {"d.csv": "\n".join(["v", *cells])})[1:] == [[cell] for cell in expected]


def test_arithmetic_refuses_another_unit(rows):
    block = "{id: t, data: {file: d.csv}, transformations: [derive: {columns: {w: v * 2}}]}"
    with pytest.raises(BlockError, match=r"'154 lb' in row 3 of d\.csv has another unit"):
        rows(block, {"d.csv": "v\n70 kg\n154 lb\n71 kg\n"})
