"""Numbers, as a reader sees them and against Babel's own functions."""

import decimal
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from babel import numbers as babel
from babel.localedata import locale_identifiers

from glass.formats import NumberFormat, format_of
from glass.table import Column

LOCALES = ["en", "de-DE", "en-IN", "fr-FR", "de-CH", "ja", "ar"]


def texts(method, values, unit="", locale="en", **options):
    column = Column.of(values, "number", unit)
    return getattr(replace(format_of(column, locale, is_measure=True), **options), method)(
        np.array(values, float)
    )


@pytest.mark.parametrize(
    ("values", "unit", "expected"),
    [
        ([51.5073219, 10.004], "", ["51.5073219", "10.004"]),
        ([1234.5678, 2], "", ["1,234.5678", "2.0000"]),
        ([3949.2000000000003, np.nan, -1], "", ["3,949.2", "", "−1.0"]),
        ([51.5073219 - 51.5], "", ["0.0073219"]),
        ([1000.1 - 1000], "", ["0.1"]),
        ([0.1 + 0.2 - 0.3], "", ["0"]),
        ([1_000_000.1 + 0.2 - 1_000_000.3, 5], "$", ["$0", "$5"]),
        ([(0.3 - 0.2 - 0.1) / 3, 2], "", ["0", "2"]),
        ([-0.0], "", ["0"]),
        ([5.55e-17, 1.6e-19], "", ["5.55e-17", "1.6e-19"]),
        ([2**-20, 2**-40], "", ["9.53674e-7", "9.09495e-13"]),
        ([100 / 3, 51.5073219], "", ["33.3333", "51.5073219"]),
        ([9007199254740991, 1e21], "", ["9,007,199,254,740,991", "1e+21"]),
        ([1234.5, 3], "$", ["$1,234.50", "$3.00"]),
        ([1.459, 1000], "€", ["€1.459", "€1,000.000"]),
        ([1000 / 3, 2.5], "$", ["$333.33", "$2.50"]),
        ([0.07, -0.575], "%", ["7.0%", "−57.5%"]),
        ([1 / 3], "%", ["33.33%"]),
        ([-1200], "CHF", ["−1,200 CHF"]),
        ([70.5], "kg", ["70.5 kg"]),
        ([12], "¤", ["12"]),
        ([347, np.nan, -5], "m:ss", ["5:47", "", "−0:05"]),
        ([], "", []),
    ],
)
def test_exact_values(values, unit, expected):
    assert texts("exact", values, unit) == expected


@pytest.mark.parametrize(
    ("values", "unit", "expected"),
    [
        ([100 / 3, 2.5, 2000 / 7], "", ["33.33", "2.50", "285.71"]),
        ([1000 / 3, 1 / 3000], "", ["333.3333", "0.0003"]),
        ([51.5 + 1 / 300, 51.5 + 1 / 700], "", ["51.50333", "51.50143"]),
        ([51.5073219], "", ["51.5073219"]),
        ([1000 / 3, 2], "$", ["$333.33", "$2.00"]),
    ],
)
def test_cells(values, unit, expected):
    assert texts("cells", values, unit) == expected


@pytest.mark.parametrize(
    ("values", "unit", "expected"),
    [
        ([1234.5, 99.5, 12, 0.125, 0.004], "$", ["$1,235", "$99.50", "$12", "$0.13", "$0.004"]),
        ([2.675, 123.45, 0.012345, 999.96], "", ["2.68", "123.5", "0.0123", "1,000"]),
        ([1_234_567, 999_999, 12_345, 12], "", ["1.23M", "1M", "12.3K", "12"]),
        ([-2.5e9, 3e15], "£", ["−£2.5B", "£3e+15"]),
        ([0.4123, 0.00123, 12.345], "%", ["41.2%", "0.12%", "1,235%"]),
    ],
)
def test_labels(values, unit, expected):
    assert texts("short", values, unit) == expected


@pytest.mark.parametrize(
    ("values", "unit", "locale", "expected"),
    [
        ([0, 5000, 10_000], "", "en", ["0", "5K", "10K"]),
        ([10_000, 10_001], "", "en", ["10,000", "10,001"]),
        ([0, 0.5, 1], "$", "en", ["$0.00", "$0.50", "$1.00"]),
        ([0, 0.1 * 3], "%", "en", ["0%", "30%"]),
        ([2**-30, 1e-6, 1], "", "en", ["9.31322574615479e-10", "0.000001", "1"]),
        ([500_000, 1_500_000], "€", "de", ["500.000\xa0€", "1,5\xa0Mio.\xa0€"]),
        ([50_000, 200_000, 2e7], "₹", "en-IN", ["₹50K", "₹2L", "₹2Cr"]),
        ([1_234_567], "CHF", "de-CH", ["CHF\xa01'234'567"]),
        ([5000, 20_000], "", "ja", ["5,000", "2万"]),
    ],
)
def test_ticks(values, unit, locale, expected):
    assert [text.replace("’", "'") for text in texts("ticks", values, unit, locale)] == expected


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("year", [2024, 2025], ["2024", "2025"]),
        ("year", [2024.25, 2025.5], ["2024.25", "2025.50"]),
        ("decimal date", [1958.2027], ["1958.2027"]),
        ("price", [1999.5], ["1,999.5"]),
    ],
)
def test_years_are_not_grouped(name, values, expected):
    assert format_of(Column.of(values, "number"), "en", name=name).exact(np.array(values, float)) == expected


@pytest.mark.parametrize(
    ("unit", "options", "label", "exact"),
    [
        ("€", {"pattern": "$,.0f"}, "−€1,235", "−€1,234.50"),
        ("", {"pattern": "$,.0f"}, "−$1,235", "−$1,234.50"),
        ("€", {"pattern": "($,.1f", "locale": "de"}, "(1.234,5\xa0€)", "−1.234,50\xa0€"),
        ("€", {"pattern": ".2s"}, "−1.2k", "−€1,234.50"),
        ("", {"pattern": ",.0%", "locale": "en-IN"}, "−1,23,450%", "−1,23,450%"),
        ("kg", {"pattern": ".0f"}, "−1235 kg", "−1,234.5 kg"),
        ("", {"prefix": "£", "suffix": "m"}, "−£1,235m", "−£1,234.5m"),
        ("$", {"prefix": "about ", "suffix": "\na day"}, "about −$1,235 a day", "about −$1,234.50 a day"),
        ("kg", {"suffix": " kg each"}, "−1,235 kg each", "−1,234.5 kg each"),
        ("m", {"suffix": " more"}, "−1,235 m more", "−1,234.5 m more"),
        ("$", {"prefix": "US$"}, "−US$1,235", "−US$1,234.50"),
    ],
)
def test_formats_prefixes_and_suffixes(unit, options, label, exact):
    assert texts("short", [-1234.5], unit, **options) == [label]
    assert texts("exact", [-1234.5], unit, **options) == [exact]


def test_a_sum_that_is_nothing_is_nothing_in_any_format():
    assert texts("short", [0.3 - 0.2 - 0.1], pattern="+~s") == ["+0"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [("de-DE-1996", "1.234,5"), ("de_ch", "1'234.5"), ("de-u-co-phonebk", "1.234,5")]
    + [(language, "1,234.5") for language in ("", "English", "x-klingon", "../de", "qq")],
)
def test_any_language_gives_some_locale(language, expected):
    assert texts("exact", [1234.5], locale=language)[0].replace("’", "'") == expected


def test_the_callers_decimal_context_changes_nothing():
    with decimal.localcontext(prec=3, rounding=decimal.ROUND_DOWN):
        assert texts("exact", [-1234.5678], "%") == ["−123,456.78%"]
        assert texts("short", [1_235_000.0]) == ["1.24M"]


def plain(text):
    """Babel's minus is a hyphen with no direction mark, and it takes two Swiss group marks for quotes."""
    return re.sub("[\u200e\u061c']", "", text).replace("−", "-")


@pytest.mark.parametrize("locale", LOCALES)
def test_spelling_is_babels(locale):
    draw, name = random.Random(1), locale.replace("-", "_")
    for _ in range(200):
        cents = draw.choice([1, -1]) * (draw.randrange(10 ** draw.randint(1, 11)) * 10 + draw.randint(1, 9))
        number = cents / 100
        for unit, expected in {
            "": babel.format_decimal(number, locale=name),
            "%": babel.format_percent(number, locale=name),
            "€": babel.format_currency(number, "EUR", locale=name).replace("EUR", "€"),
        }.items():
            pattern = {"": ",.2f", "%": ",.0%", "€": "$,.2f"}[unit]
            assert plain(texts("exact", [number], unit, locale)[0]) == plain(expected)
            assert plain(texts("short", [number], unit, locale, pattern=pattern)[0]) == plain(expected)


@pytest.mark.parametrize("locale", [*LOCALES, "es", "ru", "pt-BR", "zh"])
def test_abbreviations_are_babels(locale):
    draw, name = random.Random(2), locale.replace("-", "_")
    for _ in range(100):
        number = draw.randint(100, 999) * 10 ** draw.randint(4, 12)
        expected = babel.format_compact_decimal(number, locale=name, fraction_digits=2)
        assert texts("short", [number], locale=locale) == [expected]


def test_what_was_typed_reads_back_the_same():
    draw = random.Random(3)
    for _ in range(300):
        values = [
            float(f"{draw.randrange(10 ** draw.randint(1, 14))}e{draw.randint(-20, 8)}") for _ in range(4)
        ]
        assert [float(text.replace(",", "")) for text in texts("exact", values)] == values


def test_sums_of_cents_carry_no_noise():
    draw = random.Random(4)
    for _ in range(300):
        cents = [draw.randint(-(10**6), 10**6) for _ in range(30)]
        cents.append(draw.choice([0, 1, 12345]) - sum(cents))
        [text] = texts("exact", [sum(each / 100 for each in cents)])
        assert decimal.Decimal(text) == decimal.Decimal(sum(cents)) / 100


def test_every_language_writes_numbers():
    for locale in (name for name in locale_identifiers() if "_" not in name):
        [text] = NumberFormat(locale, "€").short(np.array([-2e7]))
        assert "2" in text and "€" in text and "−" in text, locale
