"""Three whole jobs, from the notes in `notes/Jobs` through the command. The data is made up."""

import csv
import json
import random
import shutil
from collections import defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest

JOBS = Path(__file__).parent.parent / "notes" / "Jobs"


@pytest.fixture
def jobs(tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(JOBS, tmp_path / "jobs")


@pytest.fixture
def exported(glass):
    def exported(note, block):
        result = glass("export", note, "--block", block, "--format", "json", "--strict")
        assert result.exit_code == 0, result.stderr
        return [list(row.values()) for row in json.loads(result.stdout)]

    return exported


def records(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def completed_totals(path):
    completed = [order for order in records(path) if order["status"] == "completed"]
    return [(order, int(order["quantity"]) * float(order["unit_price"])) for order in completed]


def export_orders(glass, jobs, month):
    note = jobs / "Monthly orders.md"
    return glass("export", note, "--block", "completed", "--var", f"MONTH={month}", "-o", "orders.parquet")


@pytest.mark.parametrize("month", ["2026-02", "2026-03"])
def test_a_months_completed_orders_to_parquet(glass, jobs, month):
    assert export_orders(glass, jobs, month).exit_code == 0
    expected = sorted(completed_totals(jobs / "orders" / f"{month}.csv"), key=lambda pair: -pair[1])
    written = pq.read_table("orders.parquet").to_pylist()
    assert len(written) > 10
    assert [(row["order_id"], row["day"], row["total"]) for row in written] == [
        (int(order["order_id"]), date.fromisoformat(order["day"]), total) for order, total in expected
    ]


def test_an_order_entered_twice_stops_the_export(glass, jobs):
    export_orders(glass, jobs, "2026-03")
    before = Path("orders.parquet").read_bytes()
    with (jobs / "orders" / "2026-03.csv").open("a", encoding="utf-8") as file:
        file.write("9999,2026-03-31,C1,Lantern,1,56.00,completed\n" * 2)
    result = export_orders(glass, jobs, "2026-03")
    assert result.exit_code == 1
    assert "order_id" in result.stderr
    assert Path("orders.parquet").read_bytes() == before


@pytest.mark.slow
def test_ten_thousand_days_of_share_prices_to_a_sheet(glass, jobs):
    rng = random.Random(6)
    lines, expected = ["Date,Open,High,Low,Close,Adj Close,Volume\n"], []
    for number in range(10_000):
        day = datetime(1986, 3, 13) + timedelta(number)
        price, volume = round(rng.uniform(0.05, 400), 6), rng.randrange(10**6, 5 * 10**9)
        is_null = rng.random() < 0.01
        cells = ["null"] * 6 if is_null else [*[f"{price * 1.02:.6f}"] * 4, f"{price:.6f}", str(volume)]
        lines.append(f"{day:%Y-%m-%d},{','.join(cells)}" + rng.choice(["\n", "\r\n"]))
        expected.append((day, None, None, None) if is_null else (day, price, volume, price * volume))
    (jobs / "data" / "ferry-shares.csv").write_bytes("".join(lines).encode())

    assert glass("export", jobs / "Share prices.md", "-o", "out.xlsx", "--sheet", "Data").exit_code == 0
    header, *written = openpyxl.load_workbook("out.xlsx")["Data"].values
    assert header == ("Date", "Adj Close", "Volume", "Turnover")
    assert [row[:3] for row in written] == [row[:3] for row in expected]
    assert [row[3] for row in written] == [row[3] and pytest.approx(row[3], rel=1e-14) for row in expected]


@pytest.mark.parametrize("block", ["with-steps", "with-sql"])
def test_two_datasets_joined_and_grouped(exported, block):
    segments = {each["customer_id"]: each["segment"] for each in records(JOBS / "data" / "customers.csv")}
    groups = defaultdict(list)
    for path in (JOBS / "orders").glob("*.csv"):
        for order, total in completed_totals(path):
            groups[order["day"][:7], segments[order["customer_id"]]].append(total)
    expected = [[*key, sum(totals), len(totals)] for key, totals in sorted(groups.items())]
    assert exported(JOBS / "Two ways to join.md", block) == expected


def test_untidy_sources(exported):
    assert exported(JOBS / "Untidy sources.md", "budget") == [
        ["Wages", 3400, 3420],
        ["Stock", 1800, pytest.approx(2572.8)],
        ["Rent", 1250, 1250],
        ["Harbour dues", 215, 215],
        ["Power", 180, 142.1],
    ]
    assert exported(JOBS / "Untidy sources.md", "visitors")[-1] == [
        *["2026-03-27"] * 2,
        112,
        "sun",
        "logbook",
    ]
