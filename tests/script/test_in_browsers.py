"""What a reader does with figures, in each browser, on glass's own site and in Material for MkDocs."""

import json
import re
import time

import pytest
from hooks.hosts import run
from script.readers import in_chromium, in_firefox
from script.report import DAYS, DOTS, FILES, ORDERS, SALES, SHOPS, SIGNALS, TOWNS, WIDE, sales_on, spelled
from sites import block, serving

from glass import render_folder

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("readers")]

MATERIAL = """
site_name: Shops
site_url: {url}
use_directory_urls: false
theme: {{name: material, font: false, features: [navigation.instant]}}
plugins: [glass]
"""
FIRST_CELLS = ".glass tbody td:first-child"


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    """The address of the two sites, `own/` and `material/`."""
    folder = tmp_path_factory.mktemp("readers")
    for name in ("docs", "public"):
        (folder / name).mkdir()
    for name, text in FILES.items():
        (folder / "docs" / name).write_text(text, "utf-8")
    assert not render_folder(folder / "docs", folder / "public/own", cache=False).diagnostics
    with serving(folder / "public") as url:
        (folder / "mkdocs.yml").write_text(MATERIAL.format(url=f"{url}material/"), "utf-8")
        cache = str(folder / "cache")
        built = run("mkdocs", "build", "--strict", "-d", "public/material", cwd=folder, XDG_CACHE_HOME=cache)
        assert built.returncode == 0, built.stdout
        yield url


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def reader(request, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    with in_firefox(profile) if request.param == "firefox" else in_chromium() as reader:
        yield reader


@pytest.fixture(params=["own", "material"])
def visit(request, reader, hosts):
    def visit(name, width=1280):
        reader.open(f"{hosts}{request.param}/{name}.html", width)
        reader.point(1, 1)
        return reader

    return visit


def corners(page, selector=".mark-line path"):
    """Where each path's vertices are on the screen."""
    page.middle(selector)
    return page.each(
        selector,
        """it.getAttribute("d").match(/[\\d.]+,[\\d.]+/g).map(pair => {
            const {x, y} = new DOMPoint(...pair.split(",")).matrixTransform(it.getScreenCTM());
            return [x, y];
        })""",
    )


def focus_chart(page):
    """By the keyboard alone."""
    for _ in range(60):
        page.press("Tab")
        if page.run("document.activeElement.matches('.glass-frame')"):
            return
    pytest.fail("the Tab key does not reach the chart")


def test_pointing_at_a_line_gives_every_series_on_that_day(visit):
    page = visit("line")
    lines = corners(page)
    for index in range(0, 365, 52):
        page.point(*lines[index % 3][index])
        assert page.readout() == sales_on(DAYS[index])
        assert page.each(".glass-lead span", "it.textContent") == [SHOPS[index % 3]]
    page.point(1, 1)
    assert page.readout() == {}


def test_all_of_a_stacked_area_gives_numbers(visit):
    page = visit("area")
    for shop, band in zip(SHOPS, corners(page, ".mark-area path"), strict=True):
        for index in (3, 200):
            (x, top), (_, bottom) = band[index], band[-1 - index]
            page.point(x, (top + 3 * bottom) / 4)
            assert page.readout() == sales_on(DAYS[index])
            assert page.each(".glass-lead span", "it.textContent") == [shop]


def test_a_facet_gives_its_own_series(visit):
    page = visit("facets")
    page.point(*corners(page)[1][0])
    assert page.readout() == {"day": spelled(DAYS[0]), "South": f"{SALES[DAYS[0]]['South']:,}"}


def test_thinned_lines_give_true_values_each_with_its_x(visit):
    page = visit("thinned")
    for place in corners(page)[0][5::300]:
        page.point(*place)
        values = page.readout()
        step = values.pop("step")
        assert [label.partition(" · ")[0] for label in values] == list(SIGNALS)
        for label, text in values.items():
            name, _, own_step = label.partition(" · ")
            assert int(text) == SIGNALS[name][int((own_step or step).replace(",", ""))]


def test_a_sparkline_gives_its_row(visit):
    page = visit("headline")
    page.point(*corners(page)[1][-2])
    assert page.readout() == {"step": "4,998"} | {name: str(each[4998]) for name, each in SIGNALS.items()}


def test_a_tap_shows_a_value_as_text_until_the_next_tap(visit):
    page = visit("bar", width=375)
    for index, (town, (net, _)) in enumerate(TOWNS.items()):
        page.tap(*page.middle(".mark-rect [data-row]", index))
        assert page.readout() == {"town": town, "net": str(net)}
        [box] = page.boxes(".glass-readout")
        assert box["left"] >= 0 and box["right"] <= 375
    page.tap(*page.middle("h1"))
    assert page.readout() == {}


def test_the_room_above_a_short_bar_is_that_bars(visit):
    page = visit("bar")
    x, y = page.middle(".mark-rect [data-row]", 1)
    page.point(x, y - 250)
    assert page.readout() == {"town": "Porto", "net": "20"}


def test_layers_are_read_together(visit):
    page = visit("layers")
    for place in (page.middle(".mark-rect [data-row]"), corners(page)[0][0]):
        page.point(*place)
        assert page.readout() == {"town": "Lisbon", "net": "900", "staff": "12"}


def test_the_arrow_keys_walk_along_a_line_and_between_series(visit):
    page = visit("line")
    focus_chart(page)
    assert page.readout() == sales_on(DAYS[0])
    page.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown")
    assert page.readout() == sales_on(DAYS[2])
    assert page.each(".glass-lead span", "it.textContent") == ["South"]
    page.press("End")
    assert page.readout() == sales_on(DAYS[-1])
    page.press("Escape")
    assert page.readout() == {}


def test_choosing_a_name_brings_its_series_forward(visit):
    page = visit("area")

    def strong():
        opacities = page.each(".mark-area path", "+getComputedStyle(it).fillOpacity")
        return [shop for shop, opacity in zip(SHOPS, opacities, strict=True) if opacity > 0.5]

    page.click("text[data-series]", 1)
    assert strong() == ["South"]
    page.press("Tab", "Enter")
    assert strong() == ["West"]
    page.press("Enter")
    assert strong() == list(SHOPS)


def test_dragging_picks_dots_out(visit):
    page = visit("brush")
    page.middle(".glass svg")
    dots = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in page.boxes("[data-row]")]
    first, second = (DOTS.index(extreme(DOTS, key=sum)) for extreme in (min, max))

    def place(*values):
        ends = zip(values, DOTS[first], DOTS[second], dots[first], dots[second], strict=True)
        return [start + (value - low) / (high - low) * (end - start) for value, low, high, start, end in ends]

    page.drag(place(200, 300), place(700, 800))
    wanted = [(a, b) for a, b in DOTS if 200 < a < 700 and 300 < b < 800]
    opacities = page.each("[data-row]", "+getComputedStyle(it).fillOpacity")
    assert [dot for dot, opacity in zip(DOTS, opacities, strict=True) if opacity == 1] == wanted
    assert page.shown_texts(".glass-picked") == [f"Dots picked: {len(wanted)} of 60"]
    page.click(".glass summary")
    assert page.shown_texts(".glass tbody td") == [str(b) for _, b in wanted]
    page.click(".glass svg")
    assert len(page.shown_texts(".glass tbody td")) == 60


def test_a_long_table_sorts_by_value(visit):
    page = visit("long")
    for column in (1, 2):
        for is_down in (False, True):
            page.click(".glass th button", column)
            rows = sorted(ORDERS, key=lambda row: row[column], reverse=is_down)
            assert page.shown_texts(FIRST_CELLS) == [row[0] for row in rows]
    page.press("Enter")
    assert page.shown_texts(FIRST_CELLS) == [row[0] for row in ORDERS]


def test_a_long_table_filters_and_counts_its_rows(visit):
    page = visit("long")
    assert page.shown_texts(".glass-controls span") == ["120 rows"]
    page.click(".glass input")
    page.press(*"ines 12345")
    assert page.shown_texts(FIRST_CELLS) == ["Inès"]
    assert page.shown_texts(".glass-controls span") == ["1 of 120 rows"]
    assert page.shown_texts(".glass tfoot td") == []
    page.press(*["Backspace"] * 10)
    assert len(page.shown_texts(FIRST_CELLS)) == 120 and page.shown_texts(".glass tfoot td")


def test_a_table_keeps_its_header_and_first_column_on_a_phone(visit):
    page = visit("wide", width=375)
    assert page.each(".glass-rows", "(it.scrollTo(300, 200), [it.scrollLeft, it.scrollTop > 0])") == [
        [300, True]
    ]
    [rows] = page.boxes(".glass-rows")
    assert page.boxes(".glass th")[8]["top"] == pytest.approx(rows["top"], abs=1)
    assert page.boxes(FIRST_CELLS)[20]["left"] == pytest.approx(rows["left"], abs=1)
    assert page.run("document.documentElement.scrollWidth") <= 375


def test_a_wide_table_takes_the_sites_width(reader, hosts):
    reader.open(f"{hosts}own/wide.html")
    assert reader.boxes(".glass-rows")[0]["width"] > 950


def test_paper_has_every_row_even_of_a_filtered_table_and_no_controls(visit):
    page = visit("long")
    page.click(".glass input")
    page.press(*"xyz")
    paper = page.printed()
    assert re.findall(r"Item\d+|Inès", paper) == [row[0] for row in ORDERS]
    assert paper.count("item net day") > 1
    assert not re.search("xyz|Filter|rows|↕", paper)


def test_paper_has_every_column(visit):
    paper = visit("wide").printed().replace(",", "")
    assert re.findall(r"10\d{4}", paper) == [str(cell) for row in WIDE for cell in row[1:]]


def test_paper_has_the_end_of_a_wide_chart(visit):
    paper = visit("broad").printed()
    assert "Row00" in paper and "Row29" in paper and "Show the values" not in paper


def test_figures_work_after_instant_navigation(reader, hosts):
    reader.open(f"{hosts}material/index.html")
    # Material starts to take over links once it has read the sitemap.
    reader.run("new Promise(done => setTimeout(done, window.stayed = 500))")
    reader.click("article a[href$='line.html']")
    deadline = time.monotonic() + 30
    while not reader.boxes(".glass-readout") and time.monotonic() < deadline:
        time.sleep(0.05)
    reader.point(*corners(reader)[0][100])
    assert reader.readout() == sales_on(DAYS[100])
    assert reader.run("window.stayed")


def test_a_region_gives_its_own_value_or_none(reader, tmp_path):
    def region(name, west, east):
        ring = [[west, 0], [east, 0], [east, 1], [west, 1], [west, 0]]
        return {"type": "Feature", "id": name, "geometry": {"type": "Polygon", "coordinates": [ring]}}

    # The centre of Thin is nearer to the edge of Small than Small's own.
    regions = [region("Small", 0, 2), region("Thin", 2, 2.2), region("Blank", 2.2, 100)]
    (tmp_path / "m.json").write_text(json.dumps({"type": "FeatureCollection", "features": regions}), "utf-8")
    rows = "[{k: Small, v: 1}, {k: Thin, v: 2}]"
    keys = f"type: map\ngeo: m.json\nkey: k\ncolor: v\nprojection: identity\ndata: {{source: {rows}}}"
    (tmp_path / "map.md").write_text(block(keys), "utf-8")
    render_folder(tmp_path, tmp_path / "site", cache=False)
    with serving(tmp_path / "site") as url:
        reader.open(f"{url}map.html")
        x, y = reader.middle("[data-row='0']")
        reader.point(x + 0.35 * reader.boxes("[data-row='0']")[0]["width"], y)
        assert reader.readout() == {"k": "Small", "v": "1"}
        reader.point(*reader.middle(".role-ground path"))
        assert reader.readout() == {}


def test_layers_with_the_same_series_are_told_apart(reader, tmp_path):
    rows = "\n    ".join(["m,s,v,w", "1,A,100,5", "1,B,200,6", "2,A,110,7", "2,B,210,8"])
    keys = "type: line\nx: m\ny: v\ncolor: s\nmarks: [{type: line, y: w, axis: right}]"
    (tmp_path / "two.md").write_text(block(f"{keys}\ndata:\n  source: |\n    {rows}"), "utf-8")
    render_folder(tmp_path, tmp_path / "site", cache=False)
    with serving(tmp_path / "site") as url:
        reader.open(f"{url}two.html")
        x, y = corners(reader)[0][0]
        reader.point(x + 3, y)
        assert reader.readout() == {"m": "1", "v · A": "100", "v · B": "200", "w · A": "5", "w · B": "6"}
