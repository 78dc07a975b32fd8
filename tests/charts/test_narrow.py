"""Charts that share a row with others."""

import re

import pytest
from browser import opened
from charts import gallery
from charts.test_in_chromium import FAULTS

from glass import render_folder
from glass.charts.text import wrap

pytestmark = pytest.mark.slow

BROKEN_WORDS = r"""[...document.querySelectorAll("svg.glass-chart text")]
  .map((text) => [...text.children].map((line) => line.textContent).join("|"))
  .filter((lines) => /[^ \/_-]\|[^ ]/.test(lines))"""


@pytest.mark.parametrize("span", ["half", "third"])
def test_no_kind_breaks_a_word_or_clips_a_label(browser, write, tmp_path, span):
    blocks = [re.sub(r"(?m)^(span|width|height):.*\n?", "", block) for block in gallery.BY_KIND.values()]
    note = gallery.note(f"span: {span}\n{block}" for block in blocks)
    render_folder(write(gallery.DATA | {"all.md": note}), tmp_path / "site", cache=False)
    with opened(browser, tmp_path / "site/all.html", 1280) as page:
        assert page.locator("svg.glass-chart").count() == len(blocks) - len(["table", "value", "vega-lite"])
        assert page.evaluate(FAULTS) + page.evaluate(BROKEN_WORDS) == []
        for text in page.locator("svg.glass-chart text", has_text="…").all_text_contents():
            for word in re.findall(r"[^\W\d]+", text):
                assert re.search(rf"\b{word}\b".encode(), b"\n".join(gallery.DATA.values())), text


@pytest.mark.parametrize(
    ("room", "line"),
    [(200, "Board of Alder Affairs"), (100, "Board…Affairs"), (55, "Board…"), (42, ""), (20, "")],
)
def test_a_name_loses_whole_words_or_is_left_out(room, line):
    assert wrap("Board of Alder Affairs", room, 1, whole_words=True) == [line]


def test_a_slope_without_room_at_its_ends_has_a_legend_and_an_axis(chart):
    csv = "k,year,v\nObservatory,2023,14000\nObservatory,2025,61000\nQuay,2023,98000\nQuay,2025,148000\n"
    drawn = chart("type: slope\nx: year\ny: v\ncolor: k\nspan: third", csv)
    assert drawn.groups("role-legend-symbol") and len(drawn.labels(1)) > 1
    assert {"Observatory", "Quay", "2023", "2025"} <= set(drawn.texts)


@pytest.mark.parametrize("keys", ["bar", "bar\nhorizontal: false", "heatmap\ncolor: v\ny: k\nx: s"])
def test_a_category_axis_keeps_a_long_word_whole(chart, keys):
    word = "Rindfleischetikettierungsgesetz" if "false" in keys else "Telecommunications"
    csv = f"k,s,v\n{word},a,4\nPharmaceuticals and biotech,a,3\nOil,b,1\nGas,b,1\n"
    drawn = chart(f"span: third\ntype: {keys}" + ("" if "x:" in keys else "\nx: k\ny: v"), csv)
    assert f">{word}</text>" in drawn.svg


def test_a_spec_is_legible_on_a_phone_without_scrolling(browser, write, tmp_path):
    render_folder(
        write(gallery.DATA | {"a.md": gallery.note([gallery.BY_KIND["vega-lite"]])}), tmp_path / "site"
    )
    sizes = """[...document.querySelectorAll(".glass-spec text")].map((text) => {
      const { a, b } = text.getScreenCTM();
      return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    })"""
    for width, most in ((390, 11), (1280, 15)):
        with opened(browser, tmp_path / "site/a.html", width) as page:
            assert 10 <= min(page.evaluate(sizes)) < most
            assert page.locator(".glass-frame").evaluate("(it) => it.scrollWidth - it.clientWidth") == 0
