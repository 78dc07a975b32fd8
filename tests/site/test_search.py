"""The search, in Chromium and from `file://`."""

import json

import pytest
from browser import opened, serious_violations
from playwright.sync_api import expect
from sites import bar, block, gives_away, serving

from glass import render_folder

FILLER = "Nothing to see.\n\n" * 60
NOTES = {
    "Garden/Tanks.md": f"{FILLER}## Barrels\n\n{FILLER}We keep **rain**water for the beans.\n\n{FILLER}",
    "Garden/Ponds.md": "Keep the beans away. We have ducks, and a heron.",
    "Birds.md": f"{FILLER}## The heron\n\nTall.",
    "Heron.md": "Grey.",
    "Log.md": "The captain’s log, from Łódź to the Straße, by the cafe\u0301. C++ (new) &lt;img src=x&gt;",
    "Folded.md": f"{FILLER}> [!tip]- More\n> A hidden plover\n\n{FILLER}",
    "日本語.md": "同期の設定を保存します。ﾊﾞｯｸｱｯﾌﾟ。",
    "Other scripts.md": "مَرْحَبًا 한국어 Привет",
    "Air.md": "Рядом лес. Fresh[^1] CO<sub>2</sub>\n\n[^1]: Measured.",
    "Charts.md": FILLER
    + bar(more="title: Sunshine by month\nsubtitle: Hourly readings\ncaption: From the lighthouse")
    + FILLER
    + block("type: table\ndata: {file: data.csv}\ntransformations: [select: [k, shop]]"),
    "data.csv": "k,v,shop,secret\na,1,Quayside,SECRET\n",
    **{f"Many/{number}.md": "A common wren" for number in range(130)},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = tmp_path_factory.mktemp("search")
    for name, text in NOTES.items():
        (top / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (top / "vault" / name).write_text(text, "utf-8")
    assert render_folder(top / "vault", top / "site", cache=False).diagnostics == []
    return top / "site"


@pytest.fixture
def page(browser, site):
    with opened(browser, site / "Garden/Ponds.html") as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def titles(page, query):
    page.fill(".search input", query)
    expect(page.locator(".search .status")).to_contain_text("ote")
    return page.locator(".results strong").all_text_contents()


@pytest.mark.slow
def test_what_each_query_finds(page):
    wanted = {
        "rainwater": ["Tanks › Barrels"],
        "water": ["Tanks › Barrels"],
        "rainwaer": ["Tanks › Barrels"],
        "rianwater": ["Tanks › Barrels"],
        "rainwatter": ["Tanks › Barrels"],
        "ducks": ["Ponds"],
        "captain's": ["Log"],
        "captains": ["Log"],
        "LODZ strasse café": ["Log"],
        "c++ (new)": ["Log"],
        "keep beans": ["Ponds", "Tanks › Barrels"],
        '"keep the beans"': ["Ponds"],
        "“ducks and a heron”": ["Ponds"],
        '"keep the be': ["Ponds"],
        '"keep the be"': [],
        '"rainwaer"': [],
        "garden ducks": ["Ponds"],
        "heron": ["Heron", "Birds › The heron", "Ponds"],
        "設定": ["日本語"],
        "バックアップ": ["日本語"],
        "ハック": [],
        "مرحبا 한국 превет": ["Other scripts"],
        "하": [],
        '"дом"': [],
        '"рядом"': ["Air"],
        '"fresh co2"': ["Air"],
        "(ducks)": ["Ponds"],
        "«ducks»": ["Ponds"],
        "sunshine by month": ["Charts › Sunshine by month"],
        "hourly lighthouse": ["Charts › Sunshine by month"],
        "quayside": ["Charts"],
        "[\\": [],
    }
    assert {query: titles(page, query) for query in wanted} == wanted


def test_the_index_has_only_what_the_pages_show(site):
    assert gives_away(site, "SECRET") == []


@pytest.mark.slow
def test_a_result_shows_its_folder_and_marks_the_words_as_they_are_written(page):
    titles(page, "rainwaer")
    assert page.inner_text(".results small") == "Garden"
    assert page.locator(".results mark").all_text_contents() == ["rainwater"]
    assert serious_violations(page) == []
    titles(page, "lodz stras cafe <img")
    assert page.locator(".results mark").all_text_contents() == ["Łódź", "Straß", "cafe\u0301", "<img"]
    assert page.locator(".results img").count() == 0


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("rainwaer", ["rain", "water"]),
        ("plover", ["plover"]),
        ('"sunshine by month"', ["Sunshine by month"]),
        ("quayside", ["Quayside"]),
        ("設定", ["設定"]),
    ],
)
@pytest.mark.slow
def test_a_result_opens_at_the_match(page, query, marked):
    page.keyboard.type(f"/{query}\n")
    page.wait_for_selector(".found")
    page.wait_for_load_state()
    assert page.locator(".found").all_text_contents() == marked
    expect(page.locator(".found").first).to_be_in_viewport()
    assert "?" not in page.url


@pytest.mark.slow
def test_every_result_is_counted_and_can_be_reached(page):
    assert len(titles(page, "wren")) > 20
    assert page.inner_text(".search .status") == "Notes found: 130"
    for count in (80, 120, 130):
        page.locator(".results a").last.focus()
        expect(page.locator(".results a")).to_have_count(count)


@pytest.mark.slow
def test_the_keys_move_among_the_results_and_back_to_the_box(page):
    titles(page, "heron")
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert "Birds" in page.inner_text(":focus")
    page.keyboard.type(" tall")
    expect(page.locator(".results strong")).to_have_text(["Birds › The heron"])


@pytest.fixture
def served(browser, site):
    """Playwright cannot hold back a file, as it can a reply."""
    with serving(site) as url, opened(browser, url) as page:
        yield page


@pytest.mark.slow
def test_no_key_is_lost_while_the_index_loads(served):
    page, held = served, []
    page.route("**/search.js", lambda route: held.append(route))
    page.reload()  # A page that is already open may not heed a new route at once.
    page.keyboard.type("/plover\n")
    expect(page.locator(".search .status")).to_have_text("Loading the search…")
    held[0].continue_()
    page.wait_for_url("**/Folded.html")


@pytest.mark.slow
def test_an_index_that_fails_to_load_is_tried_again(served):
    page = served
    page.route("**/search.js", lambda route: route.abort(), times=1)
    page.reload()
    page.focus(".search input")
    expect(page.locator(".search .status")).to_have_text("The search could not be loaded.")
    assert titles(page, "ducks") == ["Ponds"]


def test_a_note_is_indexed_by_its_sections(build):
    site = build(
        {"a/note.md": "---\naliases: [Also]\n---\nTop #tag\n\n## R&D <span hidden>no</span>\n\nText"}
    )
    script = (site.folder / "glass-assets/search.js").read_text("utf-8")
    assert json.loads(script.strip().removeprefix("glassSearch(").removesuffix(")")) == [
        ["a/note.html", "note", "a", "Also #tag", [["", "", "Top #tag"], ["r-d", "R&D", "Text"]]]
    ]
