"""What a sheet shows, and what only lies in its file."""

from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from glass.errors import BlockError

BLOCK = "{id: t, data: {file: d.xlsx}}"


def workbook(rows, merged=(), hidden=()):
    book, file = openpyxl.Workbook(), BytesIO()
    sheet = book.active
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for each in hidden:
        (sheet.row_dimensions if isinstance(each, int) else sheet.column_dimensions)[each].hidden = True
    book.save(file)
    return {"d.xlsx": file.getvalue()}


def with_formulas(*results):
    file = BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["v", "twice"])
        for row, result in enumerate(results, 1):
            sheet.write(row, 0, row - 1)
            sheet.write_formula(row, 1, f"=A{row + 1}*2", None, result)
    return {"d.xlsx": file.getvalue()}


PAY = [[], [None, "k", "pay", "v"], [None, "a", 9, 1], [None, "b", 9, 2], [None, "c", 9, 4]]


def test_hidden_rows_and_columns_are_left_out(run, rows):
    files = workbook(PAY, hidden=[4, "C", 9, "H"])
    assert rows(BLOCK, files) == [["k", "v"], ["a", 1], ["c", 4]]
    result = run(BLOCK, files)
    [(_, warning)] = result.warnings
    assert "1 hidden row and 1 hidden column" in warning and "`hidden: true`" in warning
    assert result.table.place(1) == "row 5 of d.xlsx"
    assert [place for place, _ in result.table.origin.passed_over] == [
        "column C of d.xlsx",
        "row 4 of d.xlsx",
    ]


def test_hidden_reads_them(run):
    result = run("{id: t, data: {file: d.xlsx, hidden: true}}", workbook(PAY, hidden=[4, "C"]))
    assert (list(result.table.columns), len(result.table), result.warnings) == (["k", "pay", "v"], 3, [])


def test_hidden_in_xls(rows):
    content = (Path(__file__).parent / "hidden.xls").read_bytes()
    assert rows("{id: t, data: {file: d.xls}}", {"d.xls": content}) == [["k", "v"], ["a", 1], ["a", 4]]


def test_a_warning_where_hidden_cells_cannot_be_told(run, monkeypatch):
    monkeypatch.setattr("xlrd.open_workbook", lambda **options: 1 / 0)
    files = {"d.xls": (Path(__file__).parent / "hidden.xls").read_bytes()}
    assert "cannot be told apart" in run("{id: t, data: {file: d.xls}}", files).warnings[0][1]
    assert run("{id: t, data: {file: d.xls, hidden: true}}", files).warnings == []


def test_a_total_that_counts_hidden_rows_is_one(totals):
    files = workbook([["k", "v"], ["a", 1], ["b", 2], ["c", 4], ["Total", 7]], hidden=[3])
    assert totals(files["d.xlsx"], name="d.xlsx") == [5]


def test_a_merged_cell_fills_its_range_and_counts_once(run, rows):
    sheet = [
        ["Sales"],
        ["area", "shop", "rent"],
        ["North", "a", 100],
        [None, "b"],
        ["South", "c", 50],
        ["Total", None, 150],
    ]
    files = workbook(sheet, merged=["A1:C1", "A3:A4", "C3:C4", "A6:B6"])
    assert rows(BLOCK, files)[:4] == [
        ["area", "shop", "rent"],
        ["North", "a", 100],
        ["North", "b", None],
        ["South", "c", 50],
    ]
    table = run(BLOCK, files).table
    assert table.without_totals().numbers("rent").values.sum() == 150


def test_merged_numbers_of_two_files_each_count(run):
    content = workbook([["k", "v"], ["a", 100], ["b"]], merged=["B2:B3"])["d.xlsx"]
    table = run("{id: t, data: {file: '*.xlsx'}}", {"a.xlsx": content, "b.xlsx": content}).table
    assert table.numbers("v").values.sum() == 200


def test_a_number_merged_across_columns_stands_in_the_first(rows):
    files = workbook([["k", "jan", "feb"], ["a", 10], ["b", 1, 2]], merged=["B2:C2"])
    assert rows(BLOCK, files)[1:] == [["a", 10, None], ["b", 1, 2]]


@pytest.mark.parametrize(
    ("top", "merged"),
    [
        ([["shop", 2025, None, 2026], [None, "in", "out", "in", "out"]], ["A1:A2", "B1:C1", "D1:E1"]),
        ([[None, 2025, None, 2026], ["shop", "in", "out", "in", "out"]], ["B1:C1", "D1:E1"]),
        (
            [["Sales"], ["shop", 2025, None, 2026], [None, "in", "out", "in", "out"]],
            ["A1:E1", "B2:C2", "D2:E2"],
        ),
    ],
)
def test_merged_header_cells(rows, top, merged):
    assert rows(BLOCK, workbook([*top, ["a", 1, 2, 3, 4]], merged)) == [
        ["shop", "2025 in", "2025 out", "2026 in", "2026 out"],
        ["a", 1, 2, 3, 4],
    ]


def test_titles_over_columns_that_have_names_of_their_own(rows):
    files = workbook([["shop", "Sales"], [None, "net", "units"], ["a", 1, 2]], merged=["A1:A2", "B1:C1"])
    assert rows(BLOCK, files) == [["shop", "net", "units"], ["a", 1, 2]]


def test_columns_that_are_merged_only_for_width(rows):
    files = workbook([["k", None, "v"], ["a", None, 1], ["b", None, 2]], merged=["A1:B1", "A2:B2", "A3:B3"])
    assert rows(BLOCK, files) == [["k", "v"], ["a", 1], ["b", 2]]


def test_formulas_that_were_never_calculated(rows):
    for files in workbook([["v", "twice"], [1, "=A2*2"]]), with_formulas(0, 0):
        with pytest.raises(BlockError, match=r"cell B2 of d\.xlsx has a formula that was never calculated"):
            rows(BLOCK, files)
    assert rows(BLOCK, with_formulas(0, 2))[1:] == [[0, 0], [1, 2]]
    assert rows(BLOCK, workbook([["v", "twice"], [1, "=A2*2"]], hidden=["B"])) == [["v"], [1]]


def formatted(*cells):
    """A sheet with a title and a column `v` of these values and number formats."""
    book, file = openpyxl.Workbook(), BytesIO()
    for row in [[None, "Report", 2026], [], [None, "k", "v", "n"]]:
        book.active.append(row)
    for value, number_format in cells:
        book.active.append([None, "a", value, 1])
        book.active.cell(book.active.max_row, 3).number_format = number_format
    book.save(file)
    return {"d.xlsx": file.getvalue()}


@pytest.mark.parametrize(
    ("number_format", "unit"),
    [
        ("0%", "%"),
        ("[Red]0.0%;-0.0%", "%"),
        ('0.0"%"', ""),
        ('"$"#,##0.00_);\\("$"#,##0.00\\)', "$"),
        ("_-* #,##0.00\\ [$€-407]_-;\\-* #,##0.00\\ [$€-407]_-", "€"),
        ("[$CHF]\\ #,##0.00", "CHF"),
        ("#,##0\\ \\z\\ł", "zł"),
        ("£#,##0", "£"),
        ("#,##0_€", ""),
        ("[$-409]0.00", ""),
        ('0 "kg"', ""),
    ],
)
def test_a_number_format_gives_the_unit(run, number_format, unit):
    files = formatted((0.25, number_format), (0, "General"), ("n/a", "General"), (1.234, number_format))
    table = run(BLOCK, files).table
    assert (table["v"].unit, table["n"].unit) == (unit, "")
    assert table["v"].values.dropna().tolist() == [0.25, 0, 1.234]


def test_a_unit_needs_every_cell(run):
    assert run(BLOCK, formatted((0.25, "0%"), (3, "General"))).table["v"].unit == ""


def test_two_currency_formats_are_not_added(run):
    block = "{id: t, data: {file: d.xlsx}, transformations: [aggregate: {sum: v}]}"
    with pytest.raises(BlockError, match="'USD' and 'EUR'"):
        run(block, formatted((5, '"$"0'), (3, "0 [$€-407]")))


def test_an_xls_gives_its_units_too(run):
    files = {"d.xls": Path(__file__).with_name("units.xls").read_bytes()}
    table = run("{id: t, data: {file: d.xls}}", files).table
    assert [info.unit for info in table.info.values()] == ["", "%", "€", ""]


def test_hours_that_no_duration_holds_are_an_error(run):
    with pytest.raises(BlockError, match="huge number as hours"):
        run(BLOCK, formatted((1e12, "[h]:mm")))


def test_a_long_sheet_is_read_in_batches(rows, monkeypatch):
    monkeypatch.setattr("glass.sources.formats.workbook._BATCH_ROWS", 2)
    files = workbook([["k", "v"], ["a", None], ["b", 1.5], ["c", 9], ["d", "2"], ["e", None]], hidden=[4])
    assert rows(BLOCK, files)[1:] == [["a", None], ["b", 1.5], ["d", 2], ["e", None]]


@pytest.mark.parametrize(
    ("query", "total"),
    [
        ("SELECT * FROM data", 15),
        ("SELECT k, v FROM data", 15),
        ("SELECT sum(coalesce(v, 0)) AS v FROM data", 15),
        ("SELECT n * v AS v FROM data", 45),
    ],
)
def test_sql_adds_a_merged_number_once_and_multiplies_by_it_in_each_row(rows, query, total):
    files = workbook([["k", "n", "v"], ["a", 1, 10], ["b", 2], ["c", 3, 5]], merged=["C2:C3"])
    steps = f"transformations:\n- sql: {query}\n- aggregate: {{sum: v}}"
    assert rows(f"id: t\ndata: d.xlsx\n{steps}", files)[1:] == [[total]]
