import json

import pytest
from bs4 import BeautifulSoup
from charts.reading import draw_block, export_block
from markdown_it import MarkdownIt

from glass.errors import BlockError

SHOPS = "shop,net,margin\nQuay,1200,0.4123\nHill,345,0.2\n"


@pytest.fixture
def table(chart):
    return lambda text, csv: BeautifulSoup(chart(f"type: table\n{text}", csv).html, "html.parser")


def rows(page, part="tbody"):
    return [[cell.text for cell in row.select("td, th")] for row in page.select(f"{part} tr")]


def column(page, place=0):
    return [row[place] for row in rows(page)]


@pytest.mark.parametrize(
    "cells",
    [
        ["51.5073219", "10.004", "3"],
        ["51.50732190123457", "0.3333333333333333"],
        ["20260001", "447700900123"],
        ["3.10", "3.9"],
        ["TOP 10", "TOP 100"],
        ["$1,200.5", "$3"],
        ["12.5%", "3%"],
        ["1.234,50 €", "7,00 €"],
        ["$5", "€7.50"],
        ["(1,200)", "300"],
        ["70 kg", "71.5 kg"],
        ["9:30", "10:05"],
        ["2026-03-01", "2026-03-02"],
        ["<b>x", "&amp;"],
    ],
)
def test_cells_stand_as_they_were_written(table, cells):
    csv = "v,k\n" + "".join(f'"{cell}",a{row}\n' for row, cell in enumerate(cells))
    assert column(table("", csv)) == cells
    steps = "transformations: [filter: k != 'z', rename: {mapping: {v: w}}]"
    assert column(table(steps, csv)) == cells


def test_typed_numbers_are_not_grouped_and_a_typed_quotient_is_rounded(run):
    source = json.dumps(
        [{"order": 20260001, "lat": 51.5073219, "q": 1 / 3}, {"order": 7, "lat": 1.5, "q": 0.5}]
    )
    picture, _ = draw_block(run("type: table\ndata: {file: d.json}", {"d.json": source}))
    assert rows(BeautifulSoup(picture.html, "html.parser")) == [
        ["20260001", "51.5073219", "0.3333"],
        ["7", "1.5", "0.5000"],
    ]


@pytest.mark.parametrize(
    "step", ["derive: {columns: {v: v / 3}}", "sql: 'SELECT v / 3 AS v FROM data'"], ids=["derive", "sql"]
)
def test_computed_numbers_are_rounded_alike(table, step):
    assert column(table(f"transformations: [{step}]", "v\n10000\n30\n1.5\n")) == ["3,333.33", "10.00", "0.50"]


def test_a_group_keeps_its_spelling_and_its_sum_is_grouped(table):
    steps = "transformations: [aggregate: {groupBy: [order], sum: [net]}]"
    assert rows(table(steps, "order,net\n20260001,1000.1\n20260001,2949.1\n")) == [["20260001", "3,949.2"]]


def test_sums_in_several_currencies_keep_theirs(table):
    steps = "transformations: [aggregate: {groupBy: [k], sum: [v]}]"
    assert column(table(steps, "k,v\na,$0.10\na,$0.20\nb,€1200\n"), 1) == ["$0.30", "€1,200"]


def test_a_chosen_locale_gives_its_marks_and_dates(table):
    page = table("locale: de-DE", 'a,b,day\n1.25,"1,200.50",2026-03-02\n20260001,7.25,2026-03-03\n')
    assert rows(page) == [["1,25", "1.200,50", "2. März 2026"], ["20260001", "7,25", "3. März 2026"]]


@pytest.mark.parametrize(
    ("steps", "cells", "shown"),
    [
        ("", "2025-03-01\n2025-04-01", ["Mar 2025", "Apr 2025"]),
        ("aggregate: {groupBy: [day: month], count: true}", "2025-03-09\n2025-03-20", ["Mar 2025"]),
        ("aggregate: {groupBy: [day: quarter], count: true}", "2025-03-09\n2025-03-20", ["Q1 2025"]),
    ],
)
def test_a_period_is_not_shown_as_a_day(table, steps, cells, shown):
    assert column(table(f"transformations: [{steps}]", f"day\n{cells}\n")) == shown


def test_labels_formats_and_totals(table):
    text = (
        "columns: {Margin: {label: Gross margin, format: .1%}, net: Sales}\ntotals: {net: sum, margin: avg}"
    )
    page = table(text, SHOPS)
    assert rows(page, "thead") == [["shop", "Sales", "Gross margin"]]
    assert column(page, 2) == ["41.2%", "20.0%"]
    assert rows(page, "tfoot") == [["Total", "1,545", "Average 30.6%"]]


def test_totals_of_other_sorts(table):
    csv = "day,time,cost,order\n2026-03-02,9:30,$1.50,20260001\n2026-03-04,1:45,$2.50,20260002\n"
    page = table("totals: {day: countDistinct, time: sum, cost: sum, order: max}", csv)
    assert rows(page, "tfoot") == [["Different values 2", "Total 11:15", "Total $4.00", "Greatest 20260002"]]


def test_a_picked_total_reads_as_its_row_does(table):
    page = table("totals: {month: max, time: min}", "k,month,time\na,2025-03-01,9:30\nb,2025-04-01,10:05\n")
    assert rows(page, "tfoot") == [["Greatest", "Apr 2025", "Least 9:30"]]


def test_a_sources_own_total_is_shown_and_not_counted(table):
    csv = "day,net\n2026-03-02,100\n2026-03-03,50\nTotal,150\n"
    page = table("totals: {net: sum}\ncolumns: {net: {bar: true}}", csv)
    assert rows(page)[-1] == rows(page, "tfoot")[0] == ["Total", "150"]
    assert [cell["style"] for cell in page.select(".glass-bar")] == [
        "--glass-bar:0.0%;--glass-bar-end:100.0%",
        "--glass-bar:0.0%;--glass-bar-end:50.0%",
    ]


@pytest.mark.parametrize("summary", ["All regions,90", "Average,30"])
def test_a_row_that_sums_up_the_others_counts_in_no_total(table, summary):
    page = table("totals: {net: sum}", f"area,net\nNorth,10\nSouth,20\nEast,60\n{summary}\n")
    assert rows(page, "tfoot") == [["Total", "90"]]


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        ("1200.50 3400.50", "4,601.00"),
        ("(450.00) 1200.00", "750.00"),
        ("1.0% 2.0%", "3.0%"),
        ("100 2", "102"),
    ],
)
def test_a_total_has_its_columns_decimals(table, cells, total):
    page = table("totals: {v: sum}", "k,v\n" + "".join(f"a,{cell}\n" for cell in cells.split()))
    assert rows(page, "tfoot") == [["Total", total]]


def test_a_mean_of_money_has_whole_cents(table):
    page = table("totals: {cost: avg}", "k,cost\na,$10.25\nb,$20.00\n")
    assert rows(page, "tfoot") == [["Average", "$15.13"]]


def test_bars_and_shades_part_at_zero(table):
    page = table("columns: {a: {bar: true}, b: {shade: true}}", "k,a,b\nx,-10,-5\ny,30,10\nz,,\n")
    assert [(cell["style"], "glass-below" in cell["class"]) for cell in page.select("td[style]")] == [
        ("--glass-bar:0.0%;--glass-bar-end:25.0%", True),
        ("--glass-shade:50%", True),
        ("--glass-bar:25.0%;--glass-bar-end:100.0%", False),
        ("--glass-shade:100%", False),
    ]


def test_a_long_table_gives_the_order_of_each_column(table):
    cells = [f"Week {12 - row},{'ask' if row == 1 else row * 9}" for row in range(12)]
    orders = [head["data-order"] for head in table("", "k,v\n" + "\n".join(cells)).select("th")]
    assert orders == ["11 10 9 8 7 6 5 4 3 2 1 0", "0 - 1 2 3 4 5 6 7 8 9 10"]


def test_markdown_and_pictures_have_the_formats_and_totals(chart, run):
    text = "type: table\ncolumns: {margin: {format: .1%, shade: true}, net: {bar: true}}\ntotals: {net: sum}"
    html = MarkdownIt().enable("table").render(chart(text, SHOPS, medium="markdown").picture.markdown)
    assert rows(BeautifulSoup(html, "html.parser"))[1:] == [["Hill", "345", "20.0%"], ["Total", "1,545", ""]]
    svg = export_block(run(f"data: {{file: data.csv}}\n{text}", {"data.csv": SHOPS}), "svg").decode()
    assert ">41.2%<" in svg and ">1,545<" in svg


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("columns: {nett: {bar: true}}", "did you mean 'net'"),
        ("columns: {net: {fromat: .1f}}", "did you mean 'format'"),
        ("columns: {net: {format: money}}", "not a d3 format"),
        ("columns: {shop: {format: .1f}}", "no numbers or dates"),
        ("columns: {shop: {bar: true}}", "used as numbers"),
        ("columns: {net: A, Net: B}", "named twice"),
        ("totals: {net: mean}", "did you mean 'avg'"),
        ("totals: {shop: sum}", "used as numbers"),
    ],
)
def test_mistakes_name_their_line(table, text, message):
    with pytest.raises(BlockError, match=message) as raised:
        table(text, SHOPS)
    assert raised.value.line == 3
