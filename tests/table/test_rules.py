import re

import pytest

from glass.errors import BlockError


@pytest.fixture
def cells(rows):
    """The last column of a CSV."""

    def cells(csv, options=""):
        return [row[-1] for row in rows(f"{{id: t, data: {{file: d.csv, {options}}}}}", {"d.csv": csv})[1:]]

    return cells


def column(*texts, separator=","):
    return f"k{separator}v\n" + "".join(f'x{separator}"{text}"\n' for text in texts)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["$1,200", "(45)", "300"], [1200, -45, 300]),
        (["12%", "7.5%", "100%"], [0.12, 0.075, 1]),
        (["1.234,50 €", "1.200 €"], [1234.5, 1200]),
        (["1,200", "7,25"], [1.2, 7.25]),
        (["1.200", "3"], [1.2, 3]),
        (["1.5", "7,25"], [1.5, 7.25]),
        (["$1,200", "1.234,50 €"], [1200, 1234.5]),
        (["null", "NA", "N/A", "NaN", "#N/A", "-", "", "1"], [*[None] * 7, 1]),
        ([*["n/a"] * 5, "2026-03-01"], [*[None] * 5, "2026-03-01"]),
        (["0", "0.5", "-0.25"], [0, 0.5, -0.25]),
        (["9007199254740991", "1e30"], [9007199254740991, 1e30]),
        (["TRUE", "false", ""], [True, False, None]),
        (["25/03/2026", "01/02/2026"], ["2026-03-25", "2026-02-01"]),
        (["3/25/26", "1/2/26"], ["2026-03-25", "2026-01-02"]),
        (["1.3.2026", "2.3.2026"], ["2026-03-01", "2026-03-02"]),
        (["01/01/2026", "02/02/2026"], ["2026-01-01", "2026-02-02"]),
        (
            ["2026-03-01T23:30-02:00", "2026-03-01 10:00"],
            ["2026-03-01T23:30:00-02:00", "2026-03-01T10:00:00"],
        ),
    ],
)
def test_typed_columns(cells, texts, expected):
    assert cells(column(*texts)) == expected


@pytest.mark.parametrize(
    "texts",
    [
        ["NA", "DE"], ["NA", "-"], ["10115", "02134"], ["1", " 007"], ["1", "9007199254740993"],
        ["yes", "no"], ["2026-01", "2026-02"], ["2026-02-28", "2026-02-30"], ["1", "inf"],
        ["1.5", "7,25", "1,200"], ["true", "maybe"],
        ["1.2.10", "1.3.11"], ["10:30", "09:30"], ["192.168.100.200", "192.168.100.201"],
    ],
)  # fmt: skip
def test_text_stays_as_written(cells, texts):
    assert cells(column(*texts)) == texts


@pytest.mark.parametrize(
    ("csv", "expected"),
    [
        ("a;v\n7,25;1.200\n", 1200),
        ("a;v\n7,25;1,200\n", 1.2),
        ("a;v\n7.25;1,200\n", 1200),
        ("a;v\n1.234.567;1.200\n", 1200),
        ("a;v\n0.125;1.200\n", 1.2),
        ("a;v\nx;12\n", 12),
        ("a,v\n7.25,€1.859\n", 1.859),
        ('a,v\nx,"€1,200"\n', 1200),
    ],
)
def test_other_numbers_settle_the_decimal_mark(cells, csv, expected):
    assert cells(csv) == [expected]


@pytest.mark.parametrize(
    "csv",
    [
        "a;v\nx;1,200\n", "a;v\n25.03.2026;1.200\n", "a;b;v\n1.5;2,5;1.200\n", "a;v\n01.5;1.200\n",
        "a,v\nx,1.200 €\n", 'a,v\n"1,2",1.200\n',
    ],
)  # fmt: skip
def test_an_unsettled_decimal_mark_is_an_error_on_use(table, cells, csv):
    assert len(table(csv).column("a").values) == 1
    with pytest.raises(BlockError, match=r"'1[.,]200.*row 2 of d\.csv.*`decimal"):
        cells(csv)


def test_decimal_settles_it(cells):
    assert cells("a;v\nx;1,200\n", "decimal: ','") == [1.2]
    assert cells("a;v\nx;1,200\n", "decimal: '.'") == [1200]


def test_day_or_month_first_is_never_guessed(table, cells):
    csv = column("01/02/2026", "03/04/2026")
    assert table(csv).column("k").kind == "text"
    with pytest.raises(BlockError, match=r"'01/02/2026' in row 2 of d\.csv.*dateFormat"):
        cells(csv)
    with pytest.raises(BlockError, match=r"'03/25/2026' in row 3.*row 2.*dateFormat"):
        cells(column("25/03/2026", "03/25/2026"))


def test_another_column_settles_day_against_month(cells):
    assert cells("booked,valued\n25/03/2026,01/04/2026\n") == ["2026-04-01"]


@pytest.mark.parametrize(
    ("spelling", "text", "expected"),
    [
        ("%d/%m/%Y", "01/02/2026", "2026-02-01"),
        ("MM/DD/YYYY", "01/02/2026", "2026-01-02"),
        ("%m.%d.%Y", "1.2.2026", "2026-01-02"),
        ("dd/MM/yyyy", "01/02/2026 10:30", "2026-02-01T10:30:00"),
        ("YYYY-MM-DD", "2026-02-01 10:30", "2026-02-01T10:30:00"),
        ("YYYYMMDD", "20260201", "2026-02-01"),
        ("%y/%m/%d", "26/02/01", "2026-02-01"),
        ("%b %Y", "Feb 2026", "2026-02-01"),
    ],
)
def test_date_format(cells, spelling, text, expected):
    assert cells(column(text), f"dateFormat: '{spelling}'") == [expected]


def test_a_cell_that_contradicts_the_date_format(cells):
    with pytest.raises(BlockError, match=r"'03/25/2026' in row 3 .*does not fit `dateFormat`"):
        cells(column("01/02/2026", "03/25/2026"), "dateFormat: DD/MM/YYYY")


@pytest.mark.parametrize("spelling", ["%Q", "european", "%d/%m", "%Y%Y"])
def test_a_date_format_that_spells_no_date(cells, spelling):
    with pytest.raises(BlockError, match="does not spell a date"):
        cells(column("1"), f"dateFormat: '{spelling}'")


def test_types(cells):
    assert cells(column("10115", "null"), "types: {V: text}") == ["10115", "null"]
    assert cells(column("007", "-"), "types: {v: number}") == [7, None]
    assert cells(column("Yes", "no", "1", ""), "types: {v: boolean}") == [True, False, True, None]
    assert cells(column("01/02/2026"), "types: {v: text}") == ["01/02/2026"]


@pytest.mark.parametrize(("kind", "good"), [("number", "1"), ("date", "2026-03-01"), ("boolean", "yes")])
def test_a_cell_that_contradicts_types(run, kind, good):
    with pytest.raises(BlockError, match=rf"'soon' in row 3 of d\.csv, which is no {kind}") as caught:
        run(f"id: t\ndata:\n  file: d.csv\n  types:\n    v: {kind}", {"d.csv": column(good, "soon")})
    assert caught.value.line == 5


def test_types_offers_the_nearest_column(cells):
    with pytest.raises(BlockError, match="did you mean 'price'"):
        cells("price\n1\n", "types: {prise: text}")


@pytest.mark.parametrize(
    ("texts", "unit"), [(["12%", "5%"], "%"), (["$1", "0", ""], "$"), (["$1", "€2"], "¤"), (["$1", "2"], "")]
)
def test_units(table, texts, unit):
    assert table(column(*texts)).column("v").unit == unit


@pytest.mark.parametrize(
    ("texts", "options", "expected"),
    [
        (["1", "twelve", "3"], "", True),
        (["tbd", "7,25", "1,5", "null", "null"], "", True),
        (["1", "2"], "", True),
        (["1", "2"], "types: {v: text}", False),
        (["02134", "10115", "unknown"], "", False),
        (["S", "M", "12"], "", False),
        (["", ""], "", False),
        (["2026-03-01"], "", False),
    ],
)
def test_means_numbers(table, texts, options, expected):
    assert table(column(*texts), options).means_numbers("v") is expected


@pytest.mark.parametrize("number", ["1.5", "7,25", "$1,200"])
def test_a_stray_word_is_shown_with_its_row(table, number):
    with pytest.raises(BlockError, match=re.escape("'twelve' in row 5 of d.csv")):
        table(f"Title\n\n{column(number, 'twelve', number)}").numbers("v")


def test_numbers_are_read_rightly_once_the_stray_row_is_gone(rows):
    block = (
        "{id: t, data: {file: d.csv}, transformations: [{filter: {where: {k: a}}}, {aggregate: {sum: [v]}}]}"
    )
    assert rows(block, {"d.csv": "k;v\na;1.200\na;0,5\nb;open\n"})[1] == [1200.5]
    with pytest.raises(BlockError, match="`decimal`"):
        rows(block, {"d.csv": "k;v\na;1.200\nb;open\n"})


def test_a_dataset_that_no_block_reads_shows_its_doubts(glass, write):
    dataset = "```data-glass\n{id: spent, data: {file: d.csv}}\n```\n"
    write({"a.md": dataset, "d.csv": "day,k,v\n01/02/2026,a,1\n"})
    assert "a.md:2: error: column 'day' has '01/02/2026'" in glass("check", ".").stderr
    write({"b.md": "```data-glass\n{type: bar, x: k, y: v, data: {from: 'a#spent'}}\n```\n"})
    assert glass("check", ".").exit_code == 0
