import json
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from io import BytesIO
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from glass.errors import BlockError


@pytest.fixture
def read(rows):
    return lambda name, content, options="": rows(
        f"{{id: t, data: {{file: {name}, {options}}}}}", {name: content}
    )


def parquet(**columns):
    file = BytesIO()
    pq.write_table(pa.table(columns), file)
    return file.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        """'[{"k": "a", "v": 1}, {"k": "b", "v": "2"}]'""",
        "[{k: a, v: 1}, {k: b, v: 2}]",
        "[[k, v], [a, 1], [b, 2]]",
        "{k: [a, b], v: [1, 2]}",
        "|\n    k,v\n    a,1\n    b,2",
    ],
)
def test_inline(rows, source):
    assert rows(f"id: t\ndata:\n  source: {source}") == [["k", "v"], ["a", 1], ["b", 2]]


@pytest.mark.parametrize("source", ["""'{"Jan": 3, "Feb": 5}'""", "{Jan: 3, Feb: 5}"])
def test_a_flat_object(rows, source):
    assert rows(f"id: t\ndata:\n  source: {source}") == [["key", "value"], ["Jan", 3], ["Feb", 5]]


def test_a_file_name_is_no_inline_data(rows):
    with pytest.raises(BlockError, match="use `file`"):
        rows("{id: t, data: {source: data/sales.csv}}")


def test_yaml_scalars_stay_as_typed(rows):
    source = "[{land: NO, at: 10:30, code: 0755, n: 1e3, v: 1.10, note: null}, {v: 1.2.1, note: 'null'}]"
    assert rows(f"{{id: t, data: {{source: {source}}}}}")[1:] == [
        ["NO", "10:30", "0755", 1000, "1.10", None],
        [None, None, None, None, "1.2.1", "null"],
    ]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"page": 1, "results": [{"user": {"name": "a"}, "n": 1}]}, [["user.name", "n"], ["a", 1]]),
        ({"data": {"items": [{"n": 1}]}, "links": [{"rel": "next"}]}, [["n"], [1]]),
        ({"total": 1, "orders": [{"n": 1}]}, [["n"], [1]]),
        ({"a": {"n": 1}, "b": {"n": 2}}, [["key", "n"], ["a", 1], ["b", 2]]),
        ({"columns": ["k", "v"], "data": [["a", "b"]]}, [["k", "v"], ["a", "b"]]),
        ([["a", 1], ["b", 2]], [["column_1", "column_2"], ["a", 1], ["b", 2]]),
        ([1, None], [["value"], [1], [None]]),
        ([{"a": 1}, {"b": True}], [["a", "b"], [1, None], [None, True]]),
        ([{"u": None}, {"u": {"n": 1}}, {"u": "x"}], [["u", "u.n"], [None, None], [None, 1], ["x", None]]),
        ([{"tags": ["a", "b"], "at": [1, 200]}], [["tags", "at"], ["a, b", "[1, 200]"]]),
        (
            [{"v": 1.234}, {"v": "7,5"}, {"v": "N/A"}, {"v": float("nan")}],
            [["v"], [1.234], [7.5], [None], [None]],
        ),
        ([{"v": 1}, {"v": "02134"}], [["v"], ["1"], ["02134"]]),
        ([{"v": 1}, {"v": True}], [["v"], ["1"], ["true"]]),
        ([{"id": 2**63}, {"id": 1}], [["id"], [str(2**63)], ["1"]]),
        ([{"k\ud800": "a\ud800"}], [["k?"], ["a?"]]),
        ({"data": {"repo": {"name": "a", "runs": {"nodes": [{"n": 1}]}}}}, [["n"], [1]]),
        ({"place": "a", "units": {"t": "C"}, "daily": {"n": [1], "t": [4]}}, [["n", "t"], [1, 4]]),
        ({"base": "EUR", "rates": {"a": {"n": 1}, "b": {"n": 2}}}, [["key", "n"], ["a", 1], ["b", 2]]),
        ([], [[]]),
    ],
)
def test_shapes_of_json(read, value, expected):
    assert read("d.json", json.dumps(value)) == expected


DEEP = {"data": {"repo": {"runs": [{"n": 1, "jobs": [{"j": 2}]}], "v1.0": {"users": [{"u": "a"}]}}}}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("data.repo.v1.0.users", [["u"], ["a"]]),
        ("data.repo.runs.0.jobs", [["j"], [2]]),
        ("$.data.repo.runs[0].jobs", [["j"], [2]]),
    ],
)
def test_path(read, path, expected):
    assert read("d.json", json.dumps(DEEP), f"path: '{path}'") == expected


@pytest.mark.parametrize(
    ("value", "options", "message"),
    [
        (DEEP, "path: data.repo.rnus", "at 'data.repo' in d.json: unknown key 'rnus'; did you mean 'runs'"),
        (DEEP, "path: data.repo.runs.jobs", "is a list of 1; end `path` there"),
        (DEEP, "path: data.repo.runs.0.n", "a single value at 'data.repo.runs.0.n'"),
        (DEEP, "table: 2", "with `path`"),
        (
            {"data": {"repo": {"a": [{}], "b": [{}]}}},
            "",
            r"\('data.repo.a', 'data.repo.b'\); pick one with `path`",
        ),
    ],
)
def test_mistakes_in_path(read, value, options, message):
    with pytest.raises(BlockError, match=message):
        read("d.json", json.dumps(value), options)


def test_json_lines(read):
    assert read("d.jsonl", '{"k": "a", "v": 1}\r\n\r\n{"v": 2}\r\n') == [["k", "v"], ["a", 1], [None, 2]]
    assert read("d.jsonl", '{"k": "a", "v": 1}') == [["k", "v"], ["a", 1]]
    assert read("d.jsonl", '[{"k": "a", "v": 1}]') == [["k", "v"], ["a", 1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"a": 1},\n{a: 2}]', "not valid JSON at line 2, column 2"),
        ("[" * 100_000, "nested too deeply"),
        ("[" + '{"a":' * 60 + "1" + "}" * 60 + "]", "block_depth"),
        ("[" + "1" * 5000 + "]", "thousands of digits"),
        ('[{"a": 1}, 2]', "row 2 of d.json is not an object"),
        ('{"a": [{"n": 1}], "b": [{"n": 2}]}', "several lists of rows"),
        ('{"orders": [], "warnings": [{"code": 7}]}', "several lists of rows"),
        ("5", "a single value"),
        (json.dumps([{f"k{n}": 1} for n in range(20_000)]), "text_bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_in_json(read, content, message):
    with pytest.raises(BlockError, match=message):
        read("d.json", content)


def test_parquet_keeps_its_types(read):
    content = parquet(
        day=[date(2026, 3, 1), None],
        at=[datetime(2026, 3, 1, 10, tzinfo=timezone(timedelta(hours=2))), datetime(2026, 3, 1, tzinfo=UTC)],
        price=[Decimal("19.99"), Decimal("-0.10")],
        small=pa.array([0.1, float("nan")], pa.float32()),
        id=[2**62, 1],
        zip=pa.array(["10115", "90210"]).dictionary_encode(),
        user=[{"ok": True}, {"ok": None}],
        took=[timedelta(minutes=1), None],
        tags=[["a", "b"], None],
    )
    assert read("d.parquet", content) == [
        ["day", "at", "price", "small", "id", "zip", "user.ok", "took", "tags"],
        ["2026-03-01", "2026-03-01T10:00:00+02:00", 19.99, 0.1, str(2**62), "10115", True, 60, "a, b"],
        [None, "2026-03-01T02:00:00+02:00", -0.1, None, "1", "90210", None, None, None],
    ]


def test_options_reach_typed_cells(read):
    content = parquet(day=[20260301], zip=[10115], v=["5"])
    options = "dateFormat: YYYYMMDD, types: {zip: text, v: number}"
    assert read("d.parquet", content, options)[1] == ["2026-03-01", "10115", 5]


def test_a_sheet_with_a_title_and_cells_of_every_kind(read):
    sheet = [
        [], [None, "Sales"], [],
        [None, "day", 2026, "paid", "zip", "at", "took"],
        [None, date(2026, 3, 1), 1.234, True, "02134", time(9, 30), timedelta(hours=26)], [],
        [None, "2 Mar 2026", "$1,200", False, 10115, None, None, "checked"],
        [None, None, "#N/A"],
    ]  # fmt: skip
    assert read("d.xlsx", workbook(Empty=[], Sales=sheet)) == [
        ["day", "2026", "paid", "zip", "at", "took", "column_7"],
        ["2026-03-01", 1.234, True, "02134", "09:30:00", "26:00:00", None],
        ["2026-03-02", 1200, False, "10115", None, None, "checked"],
        [None] * 7,
    ]


def test_choosing_a_sheet(read):
    content = workbook(First=[["a"], [1]], Second=[[], ["x"], ["b"], [2]])
    assert read("d.xlsx", content) == [["a"], [1]]
    assert read("d.xlsx", content, "sheet: second, skipRows: 2") == [["b"], [2]]
    assert read("d.xlsx", content, "sheet: 2, skipRows: 2") == [["b"], [2]]
    with pytest.raises(BlockError, match="did you mean 'Second'"):
        read("d.xlsx", content, "sheet: Secnd")


def test_a_failed_formula_is_not_an_empty_cell(run):
    table = run("{id: t, data: {file: d.xlsx}}", {"d.xlsx": workbook(S=[["v"], [1], ["#DIV/0!"], [2]])}).table
    assert table.means_numbers("v")
    with pytest.raises(BlockError, match=r"'#DIV/0!' in row 3 of d\.xlsx"):
        table.numbers("v")


def test_xls(read):
    content = (Path(__file__).parent / "sales.xls").read_bytes()
    assert read("d.xls", content) == [
        ["day", "shop", "v"],
        ["2026-03-01", "Köln", 1.5],
        ["2026-03-02", "Quay", 2],
    ]
    assert read("d.xls", "k\tv\na\t1\n") == [["k", "v"], ["a", 1]]


@pytest.mark.parametrize(("name", "message"), [("d.parquet", "as Parquet"), ("d.xlsx", "as a workbook")])
def test_a_file_cut_short(read, name, message):
    content = parquet(v=[1]) if name == "d.parquet" else workbook(S=[["v"], [1]])
    with pytest.raises(BlockError, match=message):
        read(name, content[: len(content) // 2])


def test_an_unknown_column_names_the_sheet_that_follows_a_cover(run, rows):
    files = {"d.xlsx": workbook(Cover=[["Quarterly report"], ["For the board"]], Data=[["k", "v"], ["a", 1]])}
    block = "{id: t, data: {file: d.xlsx%s}, transformations: [select: [v]]}"
    with pytest.raises(BlockError, match=r"this is d.xlsx, sheet 'Cover'; .* add `sheet: 'Data'`"):
        run(block % "", files)
    assert rows(block % ", sheet: 'Data'", files) == [["v"], [1]]
