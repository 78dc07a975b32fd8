import csv
import io
import json
import random
import struct
import time
from datetime import date, datetime

import numpy as np
import openpyxl
import pyarrow.parquet as pq
import pytest

from glass.errors import BlockError
from glass.exports import write_rows
from glass.table import Column, Table
from glass.table.cell_texts import number_text

FORMATS = ["csv", "json", "parquet", "xlsx"]
TABLE = Table.of(
    {
        "k": Column.of(['Köln, "Süd"\n', None], "text"),
        "whole": Column.of([10_000_000_000, None], "number"),
        "share": Column.of([0.125, -0.0], "number", "%"),
        "day": Column.of([None, "2026-03-01"], "date"),
        "at": Column.of(["2026-03-01T10:30", "2026-03-02"], "date"),
        "ok": Column.of([True, None], "boolean"),
    }
)
FORMULAS = ["=1+1", "+1+1", "-2+3", "@SUM(A1)", " =1", "\t=1"]


def sheet_of(content):
    return openpyxl.load_workbook(io.BytesIO(content)).active


def test_csv():
    assert write_rows(TABLE, "csv").decode() == (
        "k,whole,share,day,at,ok\n"
        '"Köln, ""Süd""\n",10000000000,0.125,,2026-03-01T10:30:00,true\n'
        ",,0,2026-03-01,2026-03-02T00:00:00,\n"
    )


def test_json():
    content = write_rows(TABLE, "json")
    assert b'"whole": 10000000000,' in content
    assert [list(row.values()) for row in json.loads(content)] == [
        ['Köln, "Süd"\n', 10_000_000_000, 0.125, None, "2026-03-01T10:30:00", True],
        [None, None, 0, "2026-03-01", "2026-03-02T00:00:00", None],
    ]


def test_parquet():
    table = pq.read_table(io.BytesIO(write_rows(TABLE, "parquet")))
    assert list(map(str, table.schema.types)) == [
        "string",
        "int64",
        "double",
        "date32[day]",
        "timestamp[ms]",
        "bool",
    ]
    assert [list(row.values()) for row in table.to_pylist()] == [
        ['Köln, "Süd"\n', 10_000_000_000, 0.125, None, datetime(2026, 3, 1, 10, 30), True],
        [None, None, 0, date(2026, 3, 1), datetime(2026, 3, 2), None],
    ]


def test_xlsx():
    sheet = sheet_of(write_rows(TABLE, "xlsx", "Data"))
    assert sheet.title == "Data"
    assert list(sheet.values) == [
        tuple(TABLE.columns),
        ('Köln, "Süd"\n', 10_000_000_000, 0.125, None, datetime(2026, 3, 1, 10, 30), True),
        (None, None, 0, datetime(2026, 3, 1), datetime(2026, 3, 2), None),
    ]
    assert sheet["C2"].number_format.endswith("%")


def test_a_day_before_a_sheets_calendar_is_text():
    table = Table.of({"day": Column.of(["1850-06-01", "1900-03-01"], "date")})
    assert list(sheet_of(write_rows(table, "xlsx")).values)[1:] == [("1850-06-01",), (datetime(1900, 3, 1),)]


def test_formulas_stay_text_in_a_workbook():
    texts = [*FORMULAS, "{=1}", "https://example.org", "<r><t>x</t></r>", "007"]
    cells = sheet_of(write_rows(Table.of({"=A1": Column.of(texts, "text")}), "xlsx"))["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ["=A1", *texts]]


def test_formulas_stay_text_in_csv():
    content = write_rows(
        Table.of({"=A1": Column.of([*FORMULAS, "-5", "-", "a;=1", None], "text")}), "csv"
    ).decode()
    cells = [cell for [cell] in csv.reader(io.StringIO(content))]
    assert cells == ["'=A1", *(f"'{text}" for text in FORMULAS), "-5", "-", "a;=1", ""]
    assert '"a;=1"' in content


@pytest.mark.parametrize("format", FORMATS)
def test_the_same_bytes_on_another_day(format, monkeypatch):
    before = write_rows(TABLE, format)
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000)
    assert write_rows(TABLE.take(np.arange(2)), format) == before


def test_a_workbook_does_not_record_when_it_was_made():
    properties = sheet_of(write_rows(TABLE, "xlsx")).parent.properties
    assert properties.created == properties.modified == datetime(2000, 1, 1)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("length", [0, 2])
def test_glass_reads_back_what_it_wrote(run, format, length):
    table = TABLE.take(np.arange(length))
    read = run(f"{{id: t, data: {{file: d.{format}}}}}", {f"d.{format}": write_rows(table, format)}).table
    assert write_rows(read, "json") == write_rows(table, "json")


def test_many_numbers_are_written_exactly():
    rng = random.Random(5)
    numbers = [*struct.unpack("2000d", rng.randbytes(16_000)), *(rng.random() * 10**n for n in range(-9, 23))]
    numbers = [number for number in numbers if np.isfinite(number)] + list(range(70_000))
    table = Table.of({"v": Column.of(numbers, "number")})
    assert write_rows(table, "csv").decode().split()[1:] == [number_text(float(number)) for number in numbers]
    assert [float(row["v"]) for row in json.loads(write_rows(table, "json"))] == numbers


@pytest.mark.parametrize("format", FORMATS)
def test_a_doubtful_column_is_not_exported(run, format):
    table = run("{id: t, data: {source: [{day: 01/02/2026}]}}").table
    with pytest.raises(BlockError, match="dateFormat"):
        write_rows(table, format)


@pytest.mark.parametrize("name", ["", "a/b", "x" * 32, "'quoted'"])
def test_a_bad_sheet_name(name):
    with pytest.raises(BlockError, match="a sheet cannot be named"):
        write_rows(TABLE, "xlsx", name)


@pytest.mark.parametrize(
    ("values", "kind", "message"),
    [(np.zeros(1_048_576), "number", "1,048,576 rows"), (["x" * 40_000], "text", "40,000 characters")],
    ids=["rows", "text"],
)
def test_what_a_sheet_cannot_hold(values, kind, message):
    with pytest.raises(BlockError, match=message):
        write_rows(Table.of({"v": Column.of(values, kind)}), "xlsx")
