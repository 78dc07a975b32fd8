"""Users' formats, against d3 itself, which Vega holds."""

import random

import numpy as np
import pytest
import vl_convert

from glass.errors import BlockError
from glass.formats import DateFormat, NumberFormat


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
        if pattern and not ("$" in pattern and pattern[-1] in "%p"):
            cases.append((pattern, value * draw.choice([1, 1, -1, 1000]) + 0.0 or 0.0))
    cases += [(pattern, 48879.5) for pattern in ("b", "#o", "#x", "08X", "c")]
    cases += [(pattern, 1.5e21) for pattern in ("f", ",d", "s", ".2e", ",")]
    ours = [NumberFormat("en", pattern=pattern).short(np.array([value]))[0] for pattern, value in cases]
    assert list(zip(cases, ours, strict=True)) == list(zip(cases, by_d3("format", cases), strict=True))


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
    ("kind", "pattern"), [(NumberFormat, "%b"), (NumberFormat, "#,##0"), (DateFormat, ".2f")]
)
def test_a_bad_format_is_refused_with_examples(kind, pattern):
    with pytest.raises(BlockError, match=r"is not a d3 format for .*, such as"):
        kind("en", pattern=pattern)
