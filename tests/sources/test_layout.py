"""Which lines of a file are rows."""

import random

import pytest

from glass.errors import BlockError

DAYS = "day,what,v\n2026-03-01,Rent,5\n2026-03-02,Tea,6\n"
DAY_ROWS = [["day", "what", "v"], ["2026-03-01", "Rent", 5], ["2026-03-02", "Tea", 6]]
NAMES = "k,v\na,1\nb,2\n"
NAME_ROWS = [["k", "v"], ["a", 1], ["b", 2]]


def between_rows(table, lines):
    *above, last = table.splitlines(keepends=True)
    return "".join([*above, lines, last])


@pytest.mark.parametrize(
    "comments",
    [
        "#made up\n",
        "# a, b\n#\n",
        '# "open\n',
        "# a;b;c\n" * 100,
        "## x\n\n# y: 1,2\n\n",
        "#,,\n# Made up,,\n",
        "# Start date: 20260301\n# ------\n",
        "// made up\n",
    ],
    ids=lambda text: text[:20],
)
def test_comments_above_the_header(read, comments):
    assert read(comments + NAMES) == NAME_ROWS
    assert read(comments + DAYS) == DAY_ROWS


@pytest.mark.parametrize(
    "lines",
    [
        "# checked\n",
        "#checked\n",
        "* provisional\n",
        "All figures are provisional,\n",
        "# checked, by hand, twice, today\n",
        "#checked by hand\n",
        "-----,-----\n",
        "Source: made up\n",
        "Generated on 3 March 2026\n",
        "(2 rows)\n",
        "*** End of report ***\n",
        "These figures are made up and must not be relied on.\n",
        "These figures are made up, and so are the names, and the days, so take care.\n",
    ],
)
@pytest.mark.parametrize(("table", "expected"), [(NAMES, NAME_ROWS), (DAYS, DAY_ROWS)], ids=["names", "days"])
def test_notices_among_or_below_the_rows(read, table, expected, lines):
    assert read(table + lines) == expected
    assert read(between_rows(table, lines)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        "\nFor your use only,\n",
        "\nExported:,2026-03-05\n",
        "\nRows:,2\n",
        "\nConfidential\n",
        "\nhttps://example.org/terms\n",
        "\nLegend:\n..,not known\nx,withheld\n",
        "\nQuay Bank\nAll figures are made up\n",
        '\n"Made up.\nNot advice, of any kind."\n',
        "\nNotes:\n" + "Made up too\n" * 100,
    ],
    ids=lambda text: text[:20],
)
def test_footers(read, lines):
    assert read(NAMES + lines) == NAME_ROWS
    assert read(DAYS + lines) == DAY_ROWS


@pytest.mark.parametrize(
    "line", ["Pending\n", "March 2026 payments,,\n", "# 2026-03-01,Void,9\n", "day,what,v\n"]
)
def test_lines_among_dates(read, line):
    assert read(between_rows(DAYS, line)) == DAY_ROWS


@pytest.mark.parametrize(
    "line",
    [
        "c,",
        "c",
        "\nc,",
        "The Left Hand of Darkness,",
        "Star Trek: The Motion Picture,",
        "#1,7",
        "#travel,7",
        "#travel,",
        "# of orders,7",
        "#ff0000,",
        "Notes,7",
        "Source,",
        "\nSource,7",
        "c,twelve",
        "\nc,twelve",
        ",7",
        ",twelve",
        "Call the bank about the card.,",
        "\nSan José,",
        "Generated,7",
        "*,7",
        "c, not there",
    ],
)
def test_a_real_row_is_kept(read, line):
    assert len(read(f"{NAMES}{line}\n")) == 4
    assert len(read(between_rows(NAMES, f"{line}\n"))) == 4


@pytest.mark.parametrize(
    "line",
    [
        "2026-03-05",
        "\n2026-03-05,,",
        "31 Febuary 2026,,",
        "soon,Tea,",
        "\nPending,,-4.50",
        "Closing balance,,11",
        "#N/A,Tea,1",
        ",Tea,",
    ],
)
def test_a_real_row_among_dates_is_kept(read, line):
    assert len(read(f"{DAYS}{line}\n")) == 4


@pytest.mark.parametrize(
    "content",
    [
        "#,k\n1,a\n2,b\n",
        "# of items,k\n1,a\n2,b\n",
        "tag,n\n#a b,\n#c,2\n",
        "#tag,n\n#a,1\n#b,2\n",
        "remark\nIt rained all day and all of the night.\n\nSun\n",
        "k,v\n\na,x\n\nb,y\n",
        "color\n#fff\n#000\n",
        "k,v,w\nAnn,absent,absent\nBo,1,2\n",
    ],
)
def test_rows_that_look_like_something_else(read, content):
    header, *body = read(content)
    assert (",".join(header), len(body)) == (content.partition("\n")[0], 2)


def test_a_blank_row_proves_nothing_in_a_file_full_of_them(read):
    assert len(read("k,v\n\na,1\n\nb,2\n\nThe Left Hand of Darkness,\n")) == 4


def test_a_legend_of_symbols(read):
    assert read(f"{NAMES}\nSpecial value,\n:,not available\nFlags:,\np,provisional\n") == NAME_ROWS


def test_each_line_passed_over_is_recorded(run):
    content = "# made up\nSales\n\nk,v\na,1\n# checked, twice\nb,2\n\nFor your use only,\n"
    table = run("{id: t, data: {file: '*.csv'}}", {"d.csv": content, "e.csv": "Title\n" + NAMES}).table
    assert table.origin.passed_over == (
        ("row 1 of d.csv", "# made up"),
        ("row 2 of d.csv", "Sales"),
        ("row 6 of d.csv", "# checked, twice"),
        ("row 9 of d.csv", "For your use only"),
        ("row 1 of e.csv", "Title"),
    )
    assert table.place(1) == "row 7 of d.csv"


@pytest.mark.parametrize("row", ["2026-03-01,1\n", "a,\na,1\n", "a,$1\n", "Mar 1 2026,a\n", "a,b\n"])
def test_a_comment_deep_in_a_long_file(run, row):
    half = row * 6_000
    table = run("{id: t, data: {file: d.csv}}", {"d.csv": f"k,v\n{half}# checked\n{half}"}).table
    assert len(table) == 2 * half.count("\n")


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ("1,2,3\n4,5,6\n", 2),
        ("a,1,2\nb,3,4\n", 2),
        ("Rent,950\nTea,4.5\n", 2),
        ("5\n7\n", 2),
        ("Ann,true\nBo,false\n", 2),
        ("a,1.5\n", 1),
        ("2024,420\n2025,423\n", 2),
        ("Ann,1990\nBo,1985\n", 2),
        ("a,9:30\nb,5:47\n", 2),
        ("a,,1\nb,2,3\n", 2),
        ("Statement\n\n2026-03-01,Tea,5\n2026-03-02,Tea,6\n", 2),
        ("# made up\n1,2\n3,4\n", 2),
        ("2026-03-01,Tea,\n2026-03-02,Tea,6\n", 2),
        ("2026-03-01,5\n2026-03-02,6\nTotal,11\n", 3),
    ],
)
def test_no_header(read, content, count):
    header, *body = read(content)
    assert (header[0], len(body)) == ("column_1", count)


@pytest.mark.parametrize(
    "content",
    [
        "land,2024\nChile,5\n",
        "2024,2025\n1,2\n",
        "land,2024,2025\nChile,1990,7\n",
        "k,1,2,3,4,5,6\na,9,4,4,2,7,1\n",
        "k,1,2,3,4\na,9,4,4,2\n",
        "0,1,2\n5,3,9\n",
        "k,2026-01,2026-02\na,1,2\n",
        "day,100,200\n2026-03-01,1,2\n",
        "k,5,sum\na,1,2\n",
    ],
)
def test_numbers_across_the_top(read, content):
    header, *body = read(content)
    assert (",".join(header), len(body)) == (content.partition("\n")[0], 1)


def test_header_settles_it(read):
    assert read("k,10,20\na,1,2\n", "header: true") == [["k", "10", "20"], ["a", 1, 2]]
    assert read("a,x\nb,y\n", "header: false") == [["column_1", "column_2"], ["a", "x"], ["b", "y"]]
    assert read("junk\na,x\n", "header: false, skipRows: 1") == [["column_1", "column_2"], ["a", "x"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("```\nk,v\n-,-\na,1\n```\n", [["k", "v"], ["a", 1]]),
        ("# x,y\n1,2\n", [["x", "y"], [1, 2]]),
        ("k,v,\na,1,\nb,2,CR\n", [["k", "v", "column_3"], ["a", 1, None], ["b", 2, "CR"]]),
        ("day,t,p\n,°C,hPa\n2026-03-01,4,990\n", [["day", "t", "p"], ["2026-03-01", 4, 990]]),
        (
            "k,2025,,2026,\n,in,out,in,out\na,1,2,3,4\n",
            [["k", "2025 in", "2025 out", "2026 in", "2026 out"], ["a", 1, 2, 3, 4]],
        ),
    ],
)
def test_headers(read, content, expected):
    assert read(content) == expected


def test_a_shifted_row_is_not_taken_for_a_column_with_a_blank_name(read):
    with pytest.raises(BlockError, match=r"row 3 of d\.csv has more cells"):
        read("k,v,\na,1,\nb,1,200,\n")


@pytest.mark.parametrize(
    ("lines", "row", "second"),
    [
        ("\nland,v\nNO,12\n", 5, [["land", "v"], ["NO", 12]]),
        ("\nland,users\nNO,12\n", 5, [["land", "users"], ["NO", 12]]),
        ("\nBy land\nland,n,m\nNO,1,2\nSE,3,4\n", 6, [["land", "n", "m"], ["NO", 1, 2], ["SE", 3, 4]]),
        ("\n# April\nk,v\nc,3\n", 6, [["k", "v"], ["c", 3]]),
        ("\nland,2025,2026\nNO,1,2\n", 5, [["land", "2025", "2026"], ["NO", 1, 2]]),
        ("\nland,city\nNO,Oslo\n", 5, [["land", "city"], ["NO", "Oslo"]]),
        ("land,v\nNO,12\n", 4, [["land", "v"], ["NO", 12]]),
    ],
)
def test_a_second_table(read, lines, row, second):
    with pytest.raises(BlockError, match=rf"starts in row {row}; pick one with `table: 1` or `table: 2`"):
        read(NAMES + lines)
    assert read(NAMES + lines, "table: 1") == NAME_ROWS
    assert read(NAMES + lines, "table: 2") == second


@pytest.mark.parametrize(("table", "message"), [("3", "only 2 tables"), ("0", "from 1"), ("last", "from 1")])
def test_no_such_table(read, table, message):
    with pytest.raises(BlockError, match=message):
        read(f"{NAMES}\n{DAYS}", f"table: {table}")


@pytest.mark.slow
def test_no_row_with_a_number_is_lost_among_any_notices(read):
    rng = random.Random(5)
    names = [
        "Quay",
        "#7",
        "Source",
        "Notes on a small island",
        "# of calls",
        "Hill, Upper",
        "* star",
        "Page 2",
    ]
    notices = ["", "# checked", "Source: made up", "", "These figures are made up and not to be relied on."]
    for _ in range(150):
        body = [[rng.choice(names), rng.randint(1, 999)] for _ in range(rng.randint(1, 6))]
        lines = ["name,v"]
        for name, number in body:
            lines += [f'"{name}",{number}', *rng.choices(notices, k=rng.choice([0, 0, 1, 2]))]
        assert read("\n".join(lines)) == [["name", "v"], *body], lines


def test_a_summary_of_one_row_is_a_table_when_tables_are_numbered(read):
    content = f"account,balance\nMain,11\n\n{DAYS}"
    assert read(content) == read(content, "table: 2") == DAY_ROWS
    assert read(content, "table: 1") == [["account", "balance"], ["Main", 11]]
    with pytest.raises(BlockError, match=r"starts in row 4 \(table 3 in row 8\)"):
        read(f"{content}\n{NAMES}")


def test_footnotes_below_a_rule_are_no_rows(read):
    content = (
        "area,km,people\nFife,1325,7\nAngus,2182,5\nMoray,2238,3\n=========\nFootnotes\n4 - New councils\n"
    )
    assert [row[0] for row in read(content)[1:]] == ["Fife", "Angus", "Moray"]


def test_years_of_first_days_settle_the_order_of_day_and_month(read):
    content = "day,v\n" + "".join(f"{month}/1/{year},1\n" for year in (2024, 2025) for month in range(1, 13))
    assert [row[0] for row in read(content)[1:3]] == ["2024-01-01", "2024-02-01"]
