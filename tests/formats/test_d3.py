"""Users' formats, against d3 itself, which Vega holds."""

import random

import numpy as np
import pytest
import vl_convert

from glass.errors import BlockError
from glass.formats import DateFormat, NumberFormat
from glass.formats.d3_numbers import as_d3


def by_d3(function, cases):
    text = {"signal": f"{function}(datum.value, datum.pattern)"}
    spec = {
        "data": [
            {"name": "cases", "values": [{"pattern": pattern, "value": value} for pattern, value in cases]}
        ],
        "marks": [{"type": "text", "from": {"data": "cases"}, "encode": {"enter": {"text": text}}}],
    }
    [marks] = vl_convert.vega_to_scenegraph(spec)["scenegraph"]["items"][0]["items"]
    return [item["text"].strip() for item in marks["items"]]


def test_numbers_are_written_as_d3_writes_them():
    draw = random.Random(1)
    choices = [
        ["", "", "", "*<", "*^", "_>", "*=", ">"],
        ["", "", "+", "(", " ", "-"],
        ["", "", "$", "#"],
        ["", "", "", "0"],
        ["", "", "3", "12"],
        ["", ","],
        ["", ".0", ".1", ".2", ".5"],
        ["", "~"],
        ["", *"defgnprs%ffs%"],
    ]
    cases = []
    while len(cases) < 3000:
        pattern = "".join(map(draw.choice, choices))
        value = draw.choice([0, 0.5, 2.5, 999.9999, 1.005, draw.randrange(10**7) / 10 ** draw.randint(0, 14)])
        # d3 drops the % of a format that also has $.
        if pattern and pattern == as_d3(pattern) and not ("$" in pattern and pattern[-1] in "%p"):
            cases.append((pattern, round(value * draw.choice([1, 1, -1, 1000]), 14) or 0.0))
    # glass rounds 1.005 up, as d3 does a float that is a hair larger.
    nudged = [(pattern, value * (1 + 4e-16 * (abs(value) < 1e5))) for pattern, value in cases]
    others = [(pattern, 48879.5) for pattern in ("b", "#o", "#x", "08X", "c")]
    others += [(pattern, 1.5e21) for pattern in ("f", ",d", "s", ".2e", ",")]
    cases += others
    ours = [NumberFormat("en", pattern=pattern).short(np.array([value]))[0] for pattern, value in cases]
    theirs = by_d3("format", nudged + others)
    assert list(zip(cases, ours, strict=True)) == list(zip(cases, theirs, strict=True))


def test_dates_are_written_as_d3_writes_them():
    draw = random.Random(2)
    cases = [
        (f"at %{pad}{letter}.", draw.choice([draw.randint(-(10**13), 10**13), new_year]))
        for letter in "aAbBcdefgGHIjLmMpqQsSuUVwWxXyYZ"
        for pad in ("", "-", "_", "0")
        if pad + letter not in ("-f", "_f")  # d3 pads only the milliseconds of these.
        for new_year in range(1_672_444_800_000, 1_672_444_800_000 + 6 * 86_400_000, 86_400_000)
    ]
    ours = [DateFormat("en", pattern=pattern).short(np.array([float(value)]))[0] for pattern, value in cases]
    ours = [text.replace("\u202f", " ") for text in ours]
    assert list(zip(cases, ours, strict=True)) == list(zip(cases, by_d3("utcFormat", cases), strict=True))


@pytest.mark.parametrize(
    ("pattern", "unit", "value", "text"),
    [
        (".1%", "%", 0.1235, "12.4%"),
        ("$,.2f", "", (2.67 + 2.68) / 2, "$2.68"),
        ("0.00", "", 1234.567, "1234.57"),
        ("#,##0", "", 1234.567, "1,235"),
        ("£#,##0.00", "", -1234.567, "−£1,234.57"),
        ("0.0%", "", 0.1234, "12.3%"),
        ("0%", "", 0.1234, "12%"),
        ("£,.0f", "", 1234.5, "£1,235"),
        ("£,.0f", "€", 1234.5, "€1,235"),
    ],
)
def test_formats_and_halves_are_as_in_a_spreadsheet(pattern, unit, value, text):
    assert NumberFormat("en", unit, pattern=pattern).cells(np.array([value])) == [text]


def test_a_percent_sign_as_a_suffix_keeps_a_percentage_whole():
    assert NumberFormat("en", "%", pattern=".1f", suffix="%").cells(np.array([0.1234])) == ["12.3%"]


@pytest.mark.parametrize(
    ("kind", "pattern"), [(NumberFormat, "%b"), (NumberFormat, "#.#"), (DateFormat, ".2f")]
)
def test_a_bad_format_is_refused_with_examples(kind, pattern):
    with pytest.raises(BlockError, match=r"is not a d3 format for .*, such as"):
        kind("en", pattern=pattern)
