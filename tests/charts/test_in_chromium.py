"""The gallery and the hard cases as Chromium shows them."""

import re
from pathlib import Path

import pytest
from browser import opened, serious_violations
from charts import hard_cases

from glass import render_folder

pytestmark = pytest.mark.slow

GALLERY = Path(__file__).parents[2] / "notes" / "Gallery"
FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Builds one page of every block, in a theme."""
    folder = tmp_path_factory.mktemp("notes")
    for data in GALLERY.glob("data/*"):
        (folder / data.name).write_bytes(data.read_bytes())
    gallery = "".join(note.read_text("utf-8") for note in sorted(GALLERY.glob("*.md"))).replace("data/", "")
    blocks = re.findall("```data-glass.*?```", gallery, re.DOTALL)
    broken = "```data-glass\ntype: bar\n```"
    (folder / "all.md").write_text("\n\n".join([*blocks, hard_cases.note(), broken]), "utf-8")
    built = {}

    def page(theme="default"):
        if theme not in built:
            built[theme] = tmp_path_factory.mktemp(theme)
            render_folder(folder, built[theme], theme=theme, cache=False)
        return built[theme] / "all.html"

    return page


@pytest.mark.parametrize(("theme", "widths"), [("default", (1280, 560, 390)), ("editorial", (390,))])
def test_no_label_is_clipped_covered_or_too_small(browser, pages, theme, widths):
    with opened(browser, pages(theme)) as page:
        assert page.locator("svg.glass-chart").count() > len(hard_cases.HARD_CASES) + 15
        for width in widths:
            page.set_viewport_size({"width": width, "height": 900})
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                assert page.evaluate(FAULTS) == [], (width, scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(browser, write, tmp_path, width, scheme):
    cases = {name: hard_cases.HARD_CASES[name] for name in ("negatives", "wide", "long slices", "no rows")}
    rows = hard_cases.named("a")
    cases["table"] = hard_cases.block("table", rows, x=None, y=None, title="Rows", download=["csv"])
    cases["value"] = hard_cases.block("value", rows, x=None, caption="Made up")
    render_folder(write({"few.md": hard_cases.note(cases | {"broken": "type: bar"})}), tmp_path / "site")
    with opened(browser, tmp_path / "site" / "few.html", width, scheme) as page:
        page.locator(".glass-values summary").first.click()
        assert serious_violations(page) == []


def test_one_picture_follows_light_and_dark(browser, pages):
    colors = (
        "[...document.querySelectorAll('.mark-rect path, .glass-title')].map(e => getComputedStyle(e).fill)"
    )
    with opened(browser, pages()) as page:
        light = set(page.evaluate(colors))
        page.emulate_media(color_scheme="dark")
        dark = set(page.evaluate(colors))
    assert {"rgb(0, 114, 178)", "rgb(29, 35, 48)"} <= light - dark
    assert {"rgb(58, 146, 212)", "rgb(228, 231, 237)"} <= dark - light
    assert "rgb(0, 0, 0)" not in light | dark
