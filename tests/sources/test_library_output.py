"""Files as pandas, Excel and web services write them by default. The numbers are made up."""

import io
import json

import openpyxl
import pandas as pd
import pytest

from glass.errors import BlockError

FRAME = pd.DataFrame({"shop": ["Quay", "Hill"], "net": [410, 120]})


@pytest.mark.parametrize(
    "text", [FRAME.to_json(), json.dumps({"columns": ["shop", "net"], "rows": FRAME.to_numpy().tolist()})]
)
def test_json_by_columns(rows, text):
    assert rows("{id: t, data: {file: d.json}}", {"d.json": text}) == [
        ["shop", "net"],
        ["Quay", 410],
        ["Hill", 120],
    ]


def test_timedeltas_are_lengths_of_time(rows):
    csv = pd.DataFrame({"k": ["a", "b"], "t": pd.to_timedelta(["5min", "26h"])}).to_csv(index=False)
    block = "{id: t, data: {file: d.csv}, transformations: [aggregate: {sum: t}]}"
    assert rows(block, {"d.csv": csv})[1:] == [["26:05:00"]]


def test_a_timesheets_total_may_pass_a_day(rows):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["day", "time"], ["Mon", 12 / 24], ["Tue", 13 / 24], ["Total", 25 / 24]):
        workbook.active.append(row)
        workbook.active.cell(workbook.active.max_row, 2).number_format = "h:mm"
    workbook.save(saved)
    block = "{id: t, data: {file: d.xlsx}, transformations: [aggregate: {sum: time}]}"
    assert rows(block, {"d.xlsx": saved.getvalue()})[1:] == [["25:00:00"]]


@pytest.mark.parametrize(
    ("total", "steps", "count"), [(120, "", 1), (120, "filter: k != 'Total', ", 0), (135, "", 0), (50, "", 0)]
)
def test_a_total_that_is_counted_is_pointed_out(run, total, steps, count):
    block = f"{{id: t, data: {{file: d.csv}}, transformations: [{steps}aggregate: {{sum: users}}]}}"
    warnings = run(block, {"d.csv": f"k,users\nDirect,80\nOrganic,40\nPaid,15\nTotal,{total}\n"}).warnings
    assert ["'Total' in row 5 of d.csv does not add up" in message for _, message in warnings] == [
        True
    ] * count


@pytest.mark.parametrize("price", ["Rp 15.000", "15.000 ₫", "R$ 1.500"])
def test_a_point_in_a_currency_that_groups_with_it_is_not_guessed_at(rows, price):
    with pytest.raises(BlockError, match="add `decimal: ','`"):
        rows("{id: t, data: {file: d.csv}}", {"d.csv": f"item,price\nKopi,{price}\n"})
