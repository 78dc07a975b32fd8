import csv
import io
import random

import pytest

from glass.errors import BlockError

BLOCK = "{id: t, data: {file: d.csv}}"
CLEAN = [["k", "v"], ["a", 1], ["b", 2]]


@pytest.mark.parametrize(
    "content",
    [
        "k;v\na;1\nb;2", "k\tv\na\t1\nb\t2\n", "k|v\na|1\nb|2\n", "sep=:\nk:v\na:1\nb:2\n",
        "\ufeffk,v\r\na,1\rb,2\n", "k,v\na,1\nb,2\n".encode("utf-16"), "\n\nk,v\n\na,1\n,\n  \nb,2\n\n\n",
        "k,v\na,1,\nb,2,\n", "k,v,,\na,1\nb,2,,,,\n", ",k,v\n,a,1\n,b,2\n", "k, v\na, 1\nb, 2\n",
        '"k", "v"\n"a", "1"\n"b", "2"\n', "Sales\nk,v\na,1\nb,2\n", "Sales,\n,\nk,v\na,1\nb,2\n",
        "Sales, by shop\nk,v\na,1\nb,2\n", "Exported;2026-03-01\n\nk;v\na;1\nb;2\n",
        "Sales\nFrom:,2026-03-01\nTo:,2026-03-31\n\nk,v\na,1\nb,2\n",
        "# made up, by hand, today\nk,v\na,1\nb,2\n",
        "Sales, March\nMade up, really\nk;v\na;1,0\nb;2,0\n",
    ],
)  # fmt: skip
def test_untidiness_makes_no_difference(read, content):
    assert read(content) == CLEAN


def test_a_european_spreadsheet(read):
    text = (
        "Umsatz 2026;;\r\n;;\r\nOrt;Tag;Wert\r\nKöln;25.03.2026;1.234,50\r\n;;\r\nZürich;01.04.2026;7,25\r\n"
    )
    expected = [["Ort", "Tag", "Wert"], ["Köln", "2026-03-25", 1234.5], ["Zürich", "2026-04-01", 7.25]]
    assert read(text.encode("cp1252")) == expected


def test_a_bank_statement(read):
    text = "Account;Main\nHolder;Household\nDate;Text;Amount\n02.03.2026;Rent, March;-950,00\n"
    assert read(text) == [["Date", "Text", "Amount"], ["2026-03-02", "Rent, March", -950]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("value\n1\n2\n", [["value"], [1], [2]]),
        ("value\n1,5\n2,25\n", [["value"], [1.5], [2.25]]),
        ("remark\nrain; wind\nsun\n", [["remark"], ["rain; wind"], ["sun"]]),
        ("k,tags\na,x;y\nb,x;y\n", [["k", "tags"], ["a", "x;y"], ["b", "x;y"]]),
        ("k,v,w\na\nb,2,3\nc,4\n", [["k", "v", "w"], ["a", None, None], ["b", 2, 3], ["c", 4, None]]),
        (",v\na,b\nc,d\n", [["column_1", "v"], ["a", "b"], ["c", "d"]]),
        ("v,v,v_2,\n1,2,3,\n", [["v", "v_3", "v_2"], [1, 2, 3]]),
        ('"Net\nsales",k\n1,"a\n""b"""\n', [["Net sales", "k"], [1, 'a\n"b"']]),
        ('k,v\n5" nail,1\n7" nail,2\n', [["k", "v"], ['5" nail', 1], ['7" nail', 2]]),
        ('k,v\n" a ",1\n', [["k", "v"], [" a ", 1]]),
        ("Title\nland,2025,2026\nNA,1,2\n", [["land", "2025", "2026"], ["NA", 1, 2]]),
        ("k,2026-01-01\na,1\n", [["k", "2026-01-01"], ["a", 1]]),
        ("2026-03-01,5\n2026-03-02,6\n", [["column_1", "column_2"], ["2026-03-01", 5], ["2026-03-02", 6]]),
        ("k,v\na,1\n\nb,twelve\nc,3\n", [["k", "v"], ["a", "1"], ["b", "twelve"], ["c", "3"]]),
        ('k,v\n\ufeff"a"\nb,2\n', [["k", "v"], ["a", None], ["b", 2]]),
        ("k,v\n", [["k", "v"]]),
        ("", [[]]),
    ],
)
def test_shapes(read, content, expected):
    assert read(content) == expected


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("k,v\na,1\nb,2,3\nc,4\n", 3),
        ("k,v\na,1,200\nb,2,300\n", 2),
        ("k,v\na,x,y\nb,x,y\n", 2),
        ("name\nAnn\nSmith, Jo\nCy\n", 3),
        ("name\nSmith, Jo\nDoe, Al\n", 2),
        ("k,v\n" + "a,1\n" * 300_000 + "b,2,3\n", 300_002),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_row_with_too_many_cells_is_an_error(read, content, row):
    with pytest.raises(BlockError, match=rf"row {row} of d\.csv has more cells than the header"):
        read(content)


@pytest.mark.parametrize("content", ['k,v\n"a,1\nb,2\n', 'k,v\n"5 inch,1\n"7 inch,2\n', 'k,v\r\na,"1'])
def test_an_unclosed_quote_swallows_no_rows(read, content):
    with pytest.raises(BlockError, match=r"line 2 of d\.csv opens a quote"):
        read(content)


def test_options(read):
    assert read('say "a\nx,y,z\nk v\na 1\nb 2\n', "skipRows: 2, separator: space") == CLEAN
    assert read("k\nЖук\n".encode("cp1251"), "encoding: cp1251") == [["k"], ["Жук"]]
    assert read("a;b\tv\nx;y\t1\n", r"separator: '\t'") == [["a;b", "v"], ["x;y", 1]]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("k\n", "separator: '::'", "one ASCII character"),
        ("k\n", "encoding: klingon", "unknown encoding 'klingon'"),
        (b"k\n\xff\n", "encoding: utf-8", "is not 'utf-8' text"),
        ("k,v\na,1\n".encode("utf-16-le"), "", "name its `encoding`"),
        ("<!DOCTYPE html><p>Sign in", "", "is an HTML page"),
        ("k\n", "sheet: Data", "not a workbook"),
        ("k\n", "tag: work", "`tag` goes with `notes`"),
    ],
)
def test_mistakes(read, content, options, message):
    with pytest.raises(BlockError, match=message):
        read(content, options)


def test_a_cell_of_several_megabytes(read):
    assert read(f"k,v\na,1\nb,{'x' * 3_000_000}\n")[2] == ["b", "x" * 3_000_000]


@pytest.mark.parametrize("row", ["x\n", "\n"])
def test_a_wide_header_over_narrow_rows_is_refused_before_it_is_filled_in(run, row):
    content = ",".join(f"c{n}" for n in range(5_000)) + "\n" + row * 50_000
    with pytest.raises(BlockError, match="text_bytes"):
        run(BLOCK, {"d.csv": content})


def test_any_text_survives_a_csv_writer(read):
    rng = random.Random(3)
    for _ in range(60):
        body = [
            ["x" + "".join(rng.choices("ab ,;|\t\"\n'é東", k=rng.randint(0, 5))) for _ in "abc"]
            for _ in "abcd"
        ]
        file = io.StringIO()
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(file, delimiter=rng.choice(",;\t|"), quoting=quoting).writerows([["a", "b", "c"], *body])
        assert read(file.getvalue()) == [["a", "b", "c"], *body], file.getvalue()


PIECES = [
    *',,,;;\t|""  \n\n\n\r', "\r\n", "\0", "a", "k", "é", "1", "1,5", "1.200", "007", "null", "true",
    "2026-03-01", "01/02/2026", "25/03/2026", "12%", "# ", "sep=;", "\ufeff", "[", "{",
]  # fmt: skip
OPTIONS = [
    "", "", "", "skipRows: 1", "decimal: ','", "dateFormat: DD/MM/YYYY", "dateFormat: YYYYMMDD",
    "separator: ';'",
    "types: {k: number}", "types: {k: date}", "types: {k: boolean}", "types: {k: text}",
]  # fmt: skip


@pytest.mark.slow
def test_any_file_gives_rows_or_a_located_error(read):
    rng = random.Random(4)
    for _ in range(300):
        content = rng.choice(["", "k,v\n", "k\n"]) + "".join(rng.choices(PIECES, k=rng.randint(0, 14)))
        try:
            header, *body = read(content, rng.choice(OPTIONS))
        except BlockError as error:
            assert "\n" not in error.message
        else:
            assert all(len(row) == len(header) for row in body)


@pytest.mark.parametrize("unit", ["$", "EUR", "kr", "zł", "%", "(kg)", "kWh"])
def test_a_unit_under_the_only_column_of_numbers_is_no_row(rows, unit):
    assert rows(BLOCK, {"d.csv": f"k,v\n,{unit}\na,1\nb,2\n"}) == CLEAN


def test_a_word_under_the_only_column_of_numbers_is_data(rows):
    assert rows(BLOCK, {"d.csv": "k,v\n,absent\na,1\nb,2\n"})[1] == [None, "absent"]
