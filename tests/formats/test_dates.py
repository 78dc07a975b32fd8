"""Dates, as a reader sees them and against Babel's own functions."""

import random
from datetime import datetime, timedelta

import numpy as np
import pytest
from babel.dates import format_skeleton
from babel.localedata import locale_identifiers

from glass.formats import DateFormat


def times(*texts):
    dates = np.array(texts, "datetime64[ms]")
    return np.where(np.isnat(dates), np.nan, dates.astype(float))


@pytest.mark.parametrize(
    ("dates", "period", "locale", "expected"),
    [
        (["2026-03-01", "NaT", "2026-03-02"], "", "en", ["Mar 1, 2026", "", "Mar 2, 2026"]),
        (["2026-03", "2026-04"], "", "en", ["Mar 2026", "Apr 2026"]),
        (["2025", "2026"], "", "en", ["2025", "2026"]),
        (["2026-01-01"], "", "en", ["Jan 1, 2026"]),
        (["2026-01-01"], "month", "en", ["Jan 2026"]),
        (["2026-04-01"], "quarter", "fr", ["T2 2026"]),
        (["2026-05-17"], "quarter", "en", ["May 17, 2026"]),
        (["2026-03-02", "2025-12-29"], "week", "en", ["Mar 2 – 8, 2026", "Dec 29, 2025 – Jan 4, 2026"]),
        (["2026-03-02"], "hour", "en", ["Mar 2, 2026, 00:00"]),
        (["2026-03-02T14:05:09.5"], "", "de", ["2. März 2026, 14:05:09,500"]),
        (["2026-03-02"], "", "ja", ["2026年3月2日"]),
        (["-0044-03-15", "0800-12-25"], "", "en", ["-044-03-15", "Dec 25, 800"]),
        ([], "", "en", []),
    ],
)
def test_exact_dates(dates, period, locale, expected):
    assert DateFormat.of(times(*dates), locale, period).exact(times(*dates)) == expected


@pytest.mark.parametrize(
    ("ticks", "period", "expected"),
    [
        (["2025-11", "2025-12", "2026-01"], "day", [["Nov", "2025"], ["Dec"], ["Jan", "2026"]]),
        (
            ["2025-12-29", "2026-01-05", "2026-01-12"],
            "week",
            [["Dec 29", "2025"], ["Jan 5", "2026"], ["Jan 12"]],
        ),
        (["2025-07", "2025-10", "2026-01"], "quarter", [["Q3", "2025"], ["Q4"], ["Q1", "2026"]]),
        (["2020", "2025"], "quarter", [["2020"], ["2025"]]),
        (["2026-01-01"], "day", [["Jan 1", "2026"]]),
        (
            ["2026-03-01T12", "2026-03-01T18", "2026-03-02T00"],
            "second",
            [["12:00", "Mar 1, 2026"], ["18:00"], ["00:00", "Mar 2"]],
        ),
    ],
)
def test_an_axis_says_the_year_or_day_where_it_changes(ticks, period, expected):
    assert DateFormat("en", period).tick_lines(times(*ticks)) == expected


def test_ticks_on_one_line():
    minutes = DateFormat("en", "minute")
    assert minutes.ticks(times("2026-03-01T12", "2026-03-02")) == ["Mar 1, 12:00", "Mar 2, 00:00"]
    assert minutes.ticks(times("2025-12-31T12", "2026")) == ["Dec 31, 2025, 12:00", "Jan 1, 2026, 00:00"]


def test_a_format_words_labels_and_leaves_the_exact_date():
    style, day = DateFormat("de", pattern="%B %Y", prefix="ab "), times("2026-03-02")
    assert style.short(day) == style.cells(day) == style.tick_lines(day)[0] == ["ab März 2026"]
    assert style.exact(day) == ["ab 2. März 2026"]


def test_a_month_is_inflected_beside_a_day():
    written = [DateFormat("pl", pattern=each).short(times("2026-03-02"))[0] for each in ("%B", "%-d %B")]
    assert written == ["marzec", "2 marca"]


@pytest.mark.parametrize("locale", ["en", "de-DE", "en-IN", "fr-FR", "de-CH", "ja", "ar"])
def test_spelling_is_babels(locale):
    draw, name = random.Random(1), locale.replace("-", "_")
    for _ in range(100):
        moment = datetime(1500, 1, 1) + timedelta(minutes=draw.randrange(400_000_000))
        day = moment.replace(hour=0, minute=0)
        for period, skeleton, start in [
            ("day", "yMMMd", day),
            ("month", "yMMM", day.replace(day=1)),
            ("quarter", "yQQQ", day.replace(day=1, month=(day.month - 1) // 3 * 3 + 1)),
            ("year", "y", day.replace(day=1, month=1)),
        ]:
            expected = format_skeleton(skeleton, start, locale=name)
            assert DateFormat(locale, period).exact(times(start)) == [expected]
        [text] = DateFormat(locale, "minute").exact(times(moment))
        assert all(format_skeleton(each, moment, locale=name) in text for each in ("yMMMd", "Hm"))


@pytest.mark.slow
def test_every_language_writes_dates():
    moment = datetime(2026, 3, 17, 14, 5, 9)
    for locale in (name for name in locale_identifiers() if "_" not in name):
        [text] = DateFormat(locale, "second").exact(times(moment))
        assert all(format_skeleton(each, moment, locale=locale) in text for each in ("yMMMd", "Hms")), locale
