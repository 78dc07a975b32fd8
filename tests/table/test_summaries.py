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
        ("k,year,net\na,2026,1\nb,2026,2\nc,2026,3\nAverage,2026,9", 15),
        ("fund,net\nWorld,50\nEurope,30\nEmerging,20", 100),
        ("age,net\nAll ages,30\n12,10\n16,25\n18,7", 72),
        ("grade,net\nGood,10\nPoor,20\nBad,15\nAverage,15", 60),
    ],
)
def test_a_row_that_is_only_named_so_is_counted(rows, content, total):
    assert rows(SUM, {"d.csv": content}) == [["net_sum"], [total]]


@pytest.mark.parametrize(("kind", "is_drawn"), [("bar", True), ("pie", False)])
def test_an_average_is_a_bar_but_no_slice(write, kind, is_drawn):
    folder = write({"d.csv": SHOPS + "Average,21.3"})
    html = render_block(f"{{type: {kind}, x: shop, y: net, data: {{file: d.csv}}}}", folder).html
    assert ("Quay" in html, "Average" in html) == (True, is_drawn)


def test_a_filter_can_pick_an_average(rows):
    block = SUM.replace("[aggregate", "[filter: shop == 'Average', aggregate")
    assert rows(block, {"d.csv": SHOPS + "Average,21.3"}) == [["net_sum"], [21.3]]
