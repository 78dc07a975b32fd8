"""Parquet as pandas and Spark write it."""

import numpy as np
import pandas as pd
import pytest

from glass.errors import BlockError
from glass.exports import write_rows

BLOCK = "{id: t, data: {file: d.parquet}}"


def saved(index):
    return {"d.parquet": pd.DataFrame({"v": [1, 2]}, index=index).to_parquet()}


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (pd.RangeIndex(2025, 2027, name="year"), [["year", "v"], [2025, 1], [2026, 2]]),
        (pd.Index(["a", "b"]), [["index", "v"], ["a", 1], ["b", 2]]),
        (pd.date_range("2026-03-01", periods=2), [["index", "v"], ["2026-03-01", 1], ["2026-03-02", 2]]),
        (
            pd.MultiIndex.from_tuples([("a", 5), ("b", 6)], names=["k", "n"]),
            [["k", "n", "v"], ["a", 5, 1], ["b", 6, 2]],
        ),
        (pd.Index([7, 3]), [["v"], [1], [2]]),
        (None, [["v"], [1], [2]]),
    ],
)
def test_the_index(rows, index, expected):
    assert rows(BLOCK, saved(index)) == expected


@pytest.mark.parametrize(
    ("frequency", "start", "period"),
    [
        ("M", "2026-05-01", "month"),
        ("Q", "2026-04-01", "quarter"),
        ("W", "2026-05-11", "week"),
        ("Y-MAR", "2026-04-01", None),
    ],
)
def test_periods(run, frequency, start, period):
    column = run(BLOCK, saved(pd.PeriodIndex(["2026-05-14", None], freq=frequency))).table["index"]
    assert (column.cells[0], pd.isna(column.cells[1]), column.period) == (pd.Timestamp(start), True, period)


def test_a_time_keeps_its_zone(run):
    index = pd.DatetimeIndex(["2026-03-01", "2026-07-01"], tz="Europe/Berlin", name="at")
    column = run(BLOCK, saved(index)).table["at"]
    assert column.texts().str[:10].tolist() == ["2026-03-01", "2026-07-01"]
    assert column.offsets.tolist() == [60, 120]


PART = pd.DataFrame({"v": [1]}).to_parquet()
FOLDER = {
    "sales/year=2025/shop=Hill%2FTop/part-0.snappy.parquet": PART,
    "sales/year=2026/shop=__HIVE_DEFAULT_PARTITION__/part-0.snappy.parquet": PART,
    "sales/_temporary/0/part-1.parquet": PART,
    "sales/_SUCCESS": "",
}


@pytest.mark.parametrize("file", ["sales", "sales/", "sales/year=*/**/*.parquet"])
def test_a_partitioned_folder(rows, file):
    expected = [["v", "year", "shop"], [1, 2025, "Hill/Top"], [1, 2026, None]]
    assert rows(f"{{id: t, data: {{file: '{file}'}}}}", FOLDER) == expected


def test_a_folder_does_not_sweep_up_excluded_files(rows):
    with pytest.raises(BlockError, match="`exclude` hides"):
        rows("{id: t, data: {file: sales}}", FOLDER | {"glass.toml": 'exclude = ["year=2026"]'})


def test_a_folder_of_other_files(rows):
    with pytest.raises(BlockError, match=r"such as 'sales/\*\.csv'"):
        rows("{id: t, data: {file: sales}}", {"sales/a.csv": "v\n1\n"})


def test_a_total_is_found_among_its_text(totals):
    sales = pd.DataFrame({"shop": ["Quay", "Hill", "Hill"], "net": [4, 1, 2]})
    saved = sales.pivot_table("net", "shop", aggfunc="sum", margins=True).to_parquet()
    assert totals(saved, name="d.parquet") == [3]


@pytest.mark.parametrize("last", ["Dock", "Grand total"])
def test_a_wide_file_is_read_a_column_at_a_time(run, monkeypatch, last):
    numbers = np.arange(1000)
    frame = pd.DataFrame({f"n{at}": np.where(numbers % 7 == at, np.nan, numbers) for at in range(12)})
    frame["shop"] = [*["Quay", "Hill", None] * 333, last]
    frame["day"] = (np.datetime64("2026-01-01") + numbers.astype("timedelta64[D]")).astype(str)
    frame["at"] = pd.date_range("2026-03-01", periods=1000, freq="D", tz="Europe/Berlin")
    files = {f"{name}.parquet": frame.to_parquet(row_group_size=150) for name in ("whole", "late")}
    block = "{{id: t, data: {{file: {}.parquet}}, transformations: [filter: n3 > 500]}}"
    whole = run(block.format("whole"), files).table
    monkeypatch.setattr("glass.sources.formats.parquet._LONG", 100)
    late = run(block.format("late"), files).table
    assert late.unread and not whole.unread
    assert write_rows(late, "json") == write_rows(whole, "json")
    assert late.total_mask().sum() == whole.total_mask().sum() == (last != "Dock")
