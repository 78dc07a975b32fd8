"""Permalinks, the home page, properties, the sitemap and the 404 page."""

import random
import shutil
from xml.etree import ElementTree

import pytest
from browser import opened, serious_violations
from sites import contents, faults_in_links, gives_away, serving, soup

from glass.errors import UsageError

URL = 'url = "https://example.org/notes"\n'


def at(permalink, text="Words"):
    return f"---\ntitle: Title\npermalink: '{permalink}'\n---\n{text}"


def leads_to(path):
    refresh = soup(path).select_one("meta[http-equiv=refresh]")
    return refresh and refresh["content"].removeprefix("0; url=./")


@pytest.mark.parametrize(
    ("permalink", "page", "link"),
    [
        ("short", "short.html", "../short.html"),
        ("/guides/start.html", "guides/start.html", "../guides/start.html"),
        ("about/", "about/index.html", "../about/index.html"),
        ("/", "index.html", "../index.html"),
        ("caf%C3%A9 noir", "café noir.html", "../caf%C3%A9%20noir.html"),
        ("tags/x", "tags/x.html", "../tags/x.html"),
        ("glass-assets/search.js/x", "glass-assets/search.js/x.html", "../glass-assets/search.js/x.html"),
    ],
)
def test_a_permalink_moves_the_page_and_leaves_a_redirect(build, permalink, page, link):
    text = "Plover #x ![[a.png]] [[other]]"
    site = build({"a/Long name.md": at(permalink, text), "a/other.md": "[[Long name]]", "a/a.png": "x"})
    assert site.said == []
    assert "Plover" in soup(site.folder / page).article.text
    assert leads_to(site.folder / "a/Long name.html") == link
    assert soup(site.folder / "a/other.html").article.a["href"] == link
    assert "Title" in soup(site.folder / "a/index.html").select_one(".entries").text
    assert faults_in_links(site.folder) == []


@pytest.mark.parametrize(
    "permalink",
    [
        "../out",
        "a/%2e%2e/%2e%2e/out",
        ".glass/files",
        "a\\b",
        "https://example.org/a",
        "/:year/",
        "a#b",
        "nul",
        "a%00",
        "x" * 300,
        "data.csv/a",
        "other.html/a",
        "other",
        "OTHER",
    ],
)
def test_a_permalink_that_is_unsafe_or_taken_is_a_warning(build, tmp_path, permalink):
    site = build({"note.md": at(permalink), "other.md": "Other", "data.csv": ""})
    [said] = site.said
    assert said.startswith("note.md:3: warning: the permalink '") and "is not used: " in said
    assert "Words" in site.article.text
    pages = {path.relative_to(site.folder).as_posix() for path in tmp_path.rglob("*.html")}
    assert pages == {"note.html", "other.html", "index.html", "404.html"}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_every_note_has_a_page_of_its_own_whatever_they_ask_for(build, seed):
    chosen, names = random.Random(seed), ["a", "b", "c", "index", "f/a", "f/index", "404"]
    wishes = [*names, "A", "F/", "/", "f", "new", "", ""]
    notes = {f"{name}.md": at(chosen.choice(wishes), f"Text of {name}.") for name in chosen.sample(names, 5)}
    site = build(notes | {"glass.toml": f'home = "{chosen.choice(["", *notes])}"'})
    assert site.report.ok
    pages = [name for name in contents(site.folder) if name.endswith(".html")]
    assert len({name.lower() for name in pages}) == len(pages)
    texts = [article.p.text for name in pages if (article := soup(site.folder / name).article) and article.p]
    assert sorted(text for text in texts if "Text" in text) == sorted(
        f"Text of {name[:-3]}." for name in notes
    )
    assert faults_in_links(site.folder) == []


def test_two_notes_may_swap_their_addresses(build):
    site = build({"note.md": at("b", "First"), "b.md": at("note", "Second")})
    assert (site.said, site.article.p.text) == ([], "Second")


def test_the_pages_for_each_value_move_with_their_note(build):
    site = build({"Review.md": "---\npermalink: r\neach: {REGION: [North]}\n---\nText", "glass.toml": URL})
    assert leads_to(site.folder / "Review/North.html") == "../r/North.html"
    assert "/r/North.html" in (site.folder / "sitemap.xml").read_text("utf-8")
    assert (site.said, faults_in_links(site.folder)) == ([], [])


def test_a_description_may_name_the_value_of_its_page(build):
    site = build({"note.md": "---\ndescription: Sales in ${R}\neach: {R: [North]}\n---\nText"})
    assert (
        soup(site.folder / "note/North.html").select_one("[name=description]")["content"] == "Sales in North"
    )
    assert not soup(site.folder / "note.html").select("[name=description]")


def test_a_redirect_keeps_the_heading(build, browser):
    site = build({"note.md": at("a/short", "## Part")})
    with opened(browser, f"{(site.folder / 'note.html').as_uri()}#part") as page:
        page.wait_for_url("**/a/short.html#part")


def test_a_markdown_copy_leaves_permalinks_to_its_generator(build):
    site = build({"note.md": at("../short")}, format="markdown")
    assert (site.said, (site.folder / "note.md").exists()) == ([], True)


def test_the_home_setting(build):
    site = build({"glass.toml": 'home = "start here"', "a/Start here.md": at("start"), "index.md": "Old"})
    assert (site.said, faults_in_links(site.folder)) == ([], [])
    assert "Words" in soup(site.folder / "index.html").article.text
    assert "Old" in soup(site.folder / "index-2.html").article.text
    assert [leads_to(site.folder / name) for name in ("a/Start here.html", "start.html")] == [
        "../index.html",
        "index.html",
    ]


@pytest.mark.parametrize(
    ("home", "said"),
    [
        ("Strat", "`home` names an unknown note 'Strat'; did you mean 'Start'?"),
        ("Secret", "`home` names 'Secret.md', which is not published"),
    ],
)
def test_a_home_that_is_no_page_is_an_error(build, home, said):
    site = build(
        {"glass.toml": f'\nhome = "{home}"', "Start.md": "x", "Secret.md": "---\ndraft: true\n---\n"}
    )
    assert site.said == [f"glass.toml:2: error: {said}"]
    assert gives_away(site.folder, "Secret") == []


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('url = "example.org"', "`url` takes the address"),
        ('url = "https://me:password@example.org/"', "`url` takes the address"),
        ('url = "https://example.org/?key=1"', "`url` takes the address"),
        ('unwritten_links = "ignor"', "did you mean 'ignore'"),
    ],
)
def test_a_wrong_setting(build, setting, message):
    with pytest.raises(UsageError, match=message):
        build({"glass.toml": setting})


def test_unwritten_links_can_be_ignored_but_not_missing_files_or_headings(build):
    text = "[[Later]] [[Node.js]] [a](later.md)\n![[photo.png]]\n[[note#Nowhere]]"
    site = build({"glass.toml": 'unwritten_links = "ignore"', "note.md": text})
    assert [said[:10] for said in site.said] == ["note.md:2:", "note.md:3:"]
    assert len(build({"glass.toml": ""}).said) == 5


def test_properties_are_shown_under_the_title_and_their_links_are_backlinks(build):
    head = """---
Author: ["[[Ada|A. L.]]", "[[Gone]]"]
with: [[Ada]]
rating: 4.5
read: false
empty:
source: https://example.org/a?b=1&c=2
trick: "<img src=x onerror=y>1 < 2 [x](javascript:y) [z](data:image/png;base64,) #tag"
unlisted: "[[Bob]]"
---
# Heading

Text"""
    setting = 'properties = ["rating", "author", "with", "read", "empty", "source", "trick"]'
    site = build({"glass.toml": setting, "note.md": head, "Ada.md": "x", "Bob.md": "x"})
    assert site.said == ["note.md:2: warning: broken link: no note or file is called 'Gone'"]
    shown = site.article.select_one("h1 + dl")
    assert {name.text: name.find_next("dd").text for name in shown.select("dt")} == {
        "rating": "4.5",
        "author": "A. L., Gone",
        "with": "Ada",
        "read": "No",
        "source": "https://example.org/a?b=1&c=2",
        "trick": "1 < 2 [x](javascript:y) z #tag",
    }
    links = [link["href"] for link in shown.select("[href]")]
    assert links == ["Ada.html", "Ada.html", "https://example.org/a?b=1&c=2"]
    assert [bool(soup(site.folder / f"{name}.html").select(".backlinks")) for name in ("Ada", "Bob")] == [
        True,
        False,
    ]
    assert "A. L." in (site.folder / "glass-assets/search.js").read_text("utf-8")


def test_the_url_gives_a_sitemap_canonical_links_and_previews(build):
    note = '---\npermalink: a & b\ndescription: See "[[x|this]]" **now** & then\n---\n#tag'
    site = build({"glass.toml": f'{URL}title = "Site"', "f/note.md": note})
    sitemap = ElementTree.parse(site.folder / "sitemap.xml")
    assert [
        each.text.removeprefix("https://example.org/notes/") for each in sitemap.findall(".//{*}loc")
    ] == [
        "a%20%26%20b.html",
        "f/index.html",
        "index.html",
        "tags/index.html",
        "tags/tag.html",
    ]
    head = soup(site.folder / "a & b.html").head
    metas = {each.get("property") or each.get("name"): each.get("content") for each in head.select("meta")}
    assert metas["description"] == metas["og:description"] == 'See "this" now & then'
    assert (metas["og:title"], metas["og:site_name"]) == ("note", "Site")
    canonical = head.select_one("[rel=canonical]")["href"]
    assert canonical == metas["og:url"] == "https://example.org/notes/a%20%26%20b.html"
    assert gives_away(build({"glass.toml": ""}).folder, "example.org") == []


def test_nothing_private_is_in_a_sitemap_a_preview_a_redirect_or_a_property(build):
    hidden = '"Seen %%SECRET%% <!-- SECRET --> <span hidden>SECRET</span> ![[draft]]"'
    files = {
        "glass.toml": f'{URL}properties = ["author"]',
        "note.md": f"---\npermalink: taken\ndescription: {hidden}\nauthor: {hidden}\nb: SECRET\n---\n",
        "SECRET.md": "---\npublish: false\npermalink: taken\ndescription: SECRET\n---\n",
        "draft.md": "---\ndraft: true\npermalink: SECRET\nauthor: '[[note]]'\n---\nSECRET",
    }
    site = build(files)
    assert (site.said, gives_away(site.folder, "SECRET")) == ([], [])
    assert not (site.folder / "draft.html").exists()
    assert not soup(site.folder / "taken.html").select(".backlinks")


def test_these_files_are_known_without_the_record(build):
    site = build({"glass.toml": URL, "SECRET.md": at("short"), "note.md": "x"})
    shutil.rmtree(site.folder / ".glass")
    site = build({"glass.toml": "", "SECRET.md": "---\npublish: false\n---\n"})
    assert (site.said, gives_away(site.folder, "SECRET"), gives_away(site.folder, "sitemap")) == ([], [], [])


def test_a_404_page_of_your_own_in_the_output_stays(build, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/404.html").write_text("Mine", "utf-8")
    site = build({"note.md": "x"})
    assert (site.said, (site.folder / "404.html").read_text("utf-8")) == ([], "Mine")


@pytest.mark.parametrize("own", [{}, {"404.md": "Try [[Plover]]."}])
@pytest.mark.parametrize("prefix", ["/", "/my/notes/"])
def test_the_404_page_works_at_any_depth(build, browser, prefix, own):
    site = build({"a/Plover.md": "A bird"} | own)
    with serving(site.folder, prefix) as url, opened(browser, f"{url}no/such/place.html") as page:
        assert page.inner_text("article p").startswith("Try" if own else "There is no page")
        assert page.evaluate("getComputedStyle(document.querySelector('.layout')).display") == "grid"
        page.fill(".search input", "bird")
        assert serious_violations(page) == []
        assert page.evaluate("document.querySelector('.home').href") == f"{url}index.html"
        page.keyboard.press("Enter")
        page.wait_for_url(f"{url}a/Plover.html")


def test_with_a_url_the_404_page_needs_no_script(build, browser):
    site = build({"glass.toml": URL, "note.md": "x"})
    with (
        serving(site.folder, "/notes/") as url,
        opened(browser, f"{url}a/b/c", java_script_enabled=False) as page,
    ):
        page.click(".folders li a")
        page.wait_for_url(f"{url}note.html")


@pytest.mark.parametrize("asked", ["Plugins/Canvas.html", "plugins/canvas"])
def test_the_404_page_leads_on_from_another_letter_case_or_a_bare_name(build, browser, asked):
    site = build({"Plugins/Canvas.md": at("plugins/canvas")})
    with serving(site.folder) as url, opened(browser, f"{url}{asked}#part") as page:
        page.wait_for_function(
            "document.querySelector('h1')?.textContent === 'Title' && location.hash === '#part'"
        )
