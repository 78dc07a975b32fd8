import random
import re

import numpy as np
import pyarrow as pa
import pytest

from glass.table.arrays import TEXT, text_array
from glass.table.cell_texts import number_text
from glass.table.cells import is_missing, read_date, read_number
from glass.table.cells.dates import date_meanings, read_dates
from glass.table.cells.numbers import read_numbers
from glass.table.cells.spelling import has_leading_zero, unusual_spelling


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "1,200": 1200, "$300": 300, "(45)": -45, "−3": -3, "12%": 0.12, "7.5 %": 0.075, "-$1,200.50": -1200.5,
        "$-4": -4, "($45)": -45, "$ (45)": -45, "(45 €)": -45, "45.10-": -45.1, "+5": 5, ".5": 0.5,
        "1e3": 1000, "12 kr": 12,
        "1 234 567.8": 1234567.8, "1\u202f234": 1234, "1'234.5": 1234.5, "12,34,567": 1234567, "CHF 12": 12,
        "12.-": 12, "-12.-": -12, "CHF 12.–": 12, "'-5": -5, "$5 CAD": 5,
        "R$ 9": 9, " 7 ": 7, "１２．５": 12.5,
    }.items(),
)  # fmt: skip
def test_numbers_as_people_write_them(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    "text",
    [
        "", "twelve", "1,20", "1,2345", "0,200", "1,200 000", "(45", "45)", "--5", "-(5)", "$5%", "$5€",
        "1.2.3", "inf", "nan", "1e999", "0x10", "1_000", "CAD100", "2026-01", "1-2", "$",
    ],
)  # fmt: skip
def test_what_is_no_number(text):
    assert read_number(text) is None


def test_the_decimal_mark_decides():
    assert [read_number("1.234,50 €", mark) for mark in (",", ".", "")] == [1234.5, None, 1234.5]
    assert [read_number("1,200", mark) for mark in (",", ".", "")] == [1.2, 1200, None]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-01", "2026/03/01", "2026/3/1", "2026.03.01", "Mar 1 2026", "March 1st, 2026", "1 Mar 2026",
        "01-MAR-26", "Sun, 01 Mar 2026", "Sunday, March 1, 2026", "1.3.2026", "01.03.26", "1. 3. 2026",
        "2026年3月1日", "2026-03-01T00:00:00Z", "2026-03-01 02:00+02:00", "Mar 1 2026 12:00 AM",
        "28 Feb 2026 19:00 -0500",
    ],
)  # fmt: skip
def test_spellings_of_one_day(text):
    assert read_date(text) == np.datetime64("2026-03-01")


@pytest.mark.parametrize(
    "text",
    [
        "01/02/2026",
        "2026-02-30",
        "2026-01",
        "Mar 2026",
        "2026",
        "1.2.10",
        "10:30",
        "2026-03-01 25:00",
        "1 Foo 2026",
    ],
)
def test_what_is_no_certain_date(text):
    assert read_date(text) is None


def mutated(rng, seeds, alphabet):
    text = list(rng.choice(seeds))
    for _ in range(rng.randint(0, 2)):
        at = rng.randint(0, len(text))
        text[at : at + rng.randint(0, 1)] = rng.choice(["", *alphabet])
    return "".join(text)


def test_a_column_of_numbers_reads_as_its_cells_do():
    rng = random.Random(1)
    seeds = ["12", "1.5", "1,5", "1,200.50", "1.200", "-3e2", "$5", "7%", "null", "inf", ""]
    for _ in range(1500):
        texts = [mutated(rng, seeds, "019.,-+e %(\u00a0\n") for _ in range(rng.randint(1, 2))]
        mark = rng.choice([".", ",", ""])
        expected = [read_number(text, mark) for text in texts]
        numbers = read_numbers(text_array(texts), mark)
        assert [None if np.isnan(value) else value for value in numbers.values] == expected, (texts, mark)
        invalid_rows = [
            row for row, text in enumerate(texts) if expected[row] is None and not is_missing(text)
        ]
        assert numbers.invalid_rows.tolist() == invalid_rows, (texts, mark)


def test_a_column_of_dates_reads_as_its_cells_do():
    rng = random.Random(2)
    seeds = [
        "2026-03-01",
        "2026-03-01T10:30:05.25",
        "1961-12-31 23:59-02:30",
        "5/3/2026 1:05 pm",
        "Mar 1 26",
        "-",
    ]
    for _ in range(1000):
        texts = [mutated(rng, seeds, "0139-/.: TZ+\n") for _ in range(rng.randint(1, 2))]
        day_first, month_first, *_ = read_dates(text_array(texts)).values()
        for row, text in enumerate(texts):
            read = [
                dates.values[row] for dates in (day_first, month_first) if not np.isnat(dates.values[row])
            ]
            assert set(read) == {each.clock for each in date_meanings(text)}, texts
            assert (row in day_first.invalid_rows and row in month_first.invalid_rows) == (
                not read and not is_missing(text)
            )


@pytest.mark.slow
def test_a_spelling_is_kept_just_where_javascript_would_write_another():
    rng = random.Random(4)
    seeds = ["12", "120", "3.1", "3.10", "-0.5", "12E3", "$5", "5.0", "0", "--", ""]
    for _ in range(2000):
        texts = [mutated(rng, seeds, "019.,-+ ") for _ in range(rng.randint(1, 4))]
        cells = pa.chunked_array([["x", texts[0] or None], [text or None for text in texts[1:]]], TEXT)[1:]
        numbers = read_numbers(cells, ".")
        has_zero = any(re.match(r"\s*0\d", text) for text in texts)
        assert has_leading_zero(cells) == has_zero, texts
        if not len(numbers.invalid_rows) and not any(re.match(r"\s*-?0\d", text) for text in texts):
            pairs = [
                each for each in zip(texts, numbers.values.tolist(), strict=True) if not np.isnan(each[1])
            ]
            is_usual = all(text == number_text(number) for text, number in pairs)
            assert (unusual_spelling(cells, numbers.values) is None) == is_usual, texts
