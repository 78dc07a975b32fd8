import pytest

from glass import render_block

SHOPS = "shop,net\nQuay,10\nHill,20\nMill,34\n"
SUM = "id: d\ndata: {file: d.csv}\ntransformations: [aggregate: {sum: [net]}]"


@pytest.mark.parametrize(
    "foot",
    [
        "Average,21.33",
        "Avg.,21",
        "Median,20",
        "Total,64\nMean:,21.3",
        "Average,21.3\nMedian,20",
        "All shops,64",
        "World,64",
    ],
)
def test_a_row_that_sums_up_the_others_is_not_counted(rows, foot):
    assert rows(SUM, {"d.csv": SHOPS + foot}) == [["net_sum"], [64]]


@pytest.mark.parametrize(
    ("content", "total"),
    [
        (SHOPS + "Average,30", 94),
        (SHOPS + "World,30", 94),
        (SHOPS + "All others,64", 128),
        ("shop,net\nQuay,10\nHill,20\nAverage,15\nMill,1", 46),
        ("grade,net\nGood,10\nPoor,20\nAverage,15", 45),
    ],
)
def test_a_row_that_is_only_named_so_is_counted(rows, content, total):
    assert rows(SUM, {"d.csv": content}) == [["net_sum"], [total]]


@pytest.mark.parametrize(("kind", "is_drawn"), [("bar", True), ("pie", False)])
def test_an_average_is_a_bar_but_no_slice(write, kind, is_drawn):
    folder = write({"d.csv": SHOPS + "Average,21.3"})
    html = render_block(f"{{type: {kind}, x: shop, y: net, data: {{file: d.csv}}}}", folder).html
    assert ("Quay" in html, "Average" in html) == (True, is_drawn)
