import unicodedata

import pytest
from sites import bar, faults_in_links, labels, soup

NOTES = {
    "Money/Budget.md": "---\naliases: [The plan]\n---\n## Q1: in & out\ntext ^line\n## Q2\n### Notes",
    "Old/Deep/Budget.md": "old",
    "Old/Deep/here.md": "[[Budget]] [[Money/Budget]] [x](Budget.md) [[../Deep/Budget]]",
    unicodedata.normalize("NFD", "Café 100% 1.md"): "x",
    "v1.2 notes.md": "x",
}


@pytest.mark.parametrize(
    ("link", "href", "text"),
    [
        ("[[budget]]", "Money/Budget.html", "budget"),
        ("[[Budget.md|the plan]]", "Money/Budget.html", "the plan"),
        ("[[deep/budget]]", "Old/Deep/Budget.html", "deep/budget"),
        ("[[the plan]]", "Money/Budget.html", "the plan"),
        ("[[Budget#Q1 in & out]]", "Money/Budget.html#q1-in-out", "Budget › Q1 in & out"),
        ("[[Budget#Q2#Notes|n]]", "Money/Budget.html#notes", "n"),
        ("[[Budget#^line|l]]", "Money/Budget.html#%5Eline", "l"),
        ("[[#Mine]]\n## Mine", "#mine", "Mine"),
        ("[[café 100% 1|c]]", "Cafe%CC%81%20100%25%201.html", "c"),
        ("[[v1.2 notes]]", "v1.2%20notes.html", "v1.2 notes"),
        ("[b](Money/Budget.md#q1-in--out)", "Money/Budget.html#q1-in-out", "b"),
        ("[b](<v1.2 notes.md>)", "v1.2%20notes.html", "b"),
        ("[f](Old/Deep/)", "Old/Deep/index.html", "f"),
        ('<a href="Money/Budget.md">raw</a>', "Money/Budget.html", "raw"),
        ('[own](#spot) <span id="spot"></span>', "#spot", "own"),
        ("| a |\n|---|\n| [[Budget\\|cell]] |", "Money/Budget.html", "cell"),
    ],
)
@pytest.mark.slow
def test_links_resolve_as_in_obsidian(build, link, href, text):
    site = build(NOTES | {"note.md": link})
    assert (site.article.a["href"], site.article.a.text, site.said) == (href, text, [])


def test_the_nearest_namesake_wins_unless_a_path_is_given(build):
    page = soup(build(NOTES).folder / "Old/Deep/here.html")
    hrefs = [a["href"] for a in page.select("article a")]
    assert hrefs == ["Budget.html", "../../Money/Budget.html", "Budget.html", "Budget.html"]


def test_broken_links_are_warnings_at_their_own_lines(build):
    site = build(
        NOTES | {"note.md": "---\na: 1\n---\none\n%%\n%%\ntwo [[Gone]]\n![x](no.png) ^[[[Budget#Q3]]]"}
    )
    assert site.said == [
        "note.md:7: warning: broken link: no note or file is called 'Gone'",
        "note.md:8: warning: broken link: Money/Budget.md has no heading 'Q3'",
        "note.md:8: warning: broken link: no note or file is called 'no.png'",
    ]
    assert site.report.ok
    assert faults_in_links(site.folder) == []


def test_media_is_embedded_and_copied(build):
    files = {f"media/a.{ending}": ending for ending in ("png", "mp3", "mp4", "pdf", "zip")}
    note = "![[a.png|Map|300x200]] ![[a.mp3]] ![[a.mp4]] ![[a.pdf#page=2]] ![[a.zip]] ![alt|50](media/a.png)"
    site = build(files | {"note.md": note})
    sizes = [(img["alt"], img["width"], img.get("height")) for img in site.article.select("img")]
    assert sizes == [("Map", "300", "200"), ("alt", "50", None)]
    assert (site.article.audio["src"], site.article.video["src"]) == ("media/a.mp3", "media/a.mp4")
    assert site.article.object["data"] == "media/a.pdf#page=2"
    assert {name: (site.folder / name).read_text("utf-8") for name in files} == files


@pytest.mark.parametrize(
    ("embed", "text"),
    [
        ("![[B#One]]", "One first[1] Sub deeper cited"),
        ("![[B#Sub]]", "Sub deeper"),
        ("![[B#^item]]", "second item"),
        ("![[B#^table]]", "h c"),
    ],
)
def test_an_embed_shows_only_its_part(build, embed, text):
    other = "## One\nfirst[^1]\n### Sub\ndeeper\n"
    other += "## Two\n- a\n- second item ^item\n\n|h|\n|-|\n|c|\n\n^table\n\n[^1]: cited"
    site = build({"note.md": embed, "B.md": other})
    assert site.article.select_one(".embed").get_text().replace("B", " ", 1).split() == text.split()
    assert faults_in_links(site.folder) == []


def test_an_embed_of_a_missing_section_shows_nothing_of_the_note(build):
    site = build({"note.md": "![[B#Gone]]", "B.md": "whole"})
    assert "whole" not in site.article.text
    assert "no heading 'Gone'" in site.said[0]


def test_an_embedded_note_finds_its_data_and_links_from_its_own_folder(build):
    files = {"a/B.md": bar() + "![](p.png)", "a/data.csv": "k,v\ntheirs,1\n", "data.csv": "k,v\nmine,1\n"}
    article = build(files | {"note.md": "![[B]]", "a/p.png": ""}).article
    assert "theirs" in labels(str(article))
    assert article.img["src"] == "a/p.png"


def test_an_embed_cycle_becomes_a_link_and_a_warning(build):
    site = build({"note.md": "![[A]]", "A.md": "From A\n\n![[note]]"})
    assert site.article.text.count("From A") == 1
    assert "A.md:3: warning: embedding 'note' here would never end, so it is a link" in site.said


def test_embeds_that_multiply_are_refused(build):
    notes = {f"n{level}.md": f"![[n{level + 1}]] " * 10 for level in range(8)} | {"n8.md": "leaf"}
    site = build(notes | {"glass.toml": "[limits]\nembeds = 110"})
    refused = {message.split(":")[0] for message in site.said if "`embeds` under [limits]" in message}
    assert refused == {f"n{level}.md" for level in range(6)}
    assert soup(site.folder / "n6.html").article.text.count("leaf") == 100


def test_backlinks_and_tag_pages(build):
    site = build(
        {"note.md": "#Work/Plans", "A.md": "---\ntags: work, other\n---\n[[note]]", "B.md": "![[note]]"}
    )
    assert [a.text for a in soup(site.folder / "note.html").select(".backlinks a")] == ["A", "B"]
    assert [a.text for a in soup(site.folder / "tags/work.html").select(".entries a")] == ["A", "note"]
    assert [a.text for a in soup(site.folder / "tags/work-plans.html").select(".entries a")] == ["note"]


def test_names_that_would_collide_lose_nothing(build, write):
    if (write({"case": ""}) / "CASE").exists():
        pytest.skip("this file system ignores letter case")
    names = [
        "index",
        "Index",
        "tags",
        "tags/index",
        "tags/x",
        "a",
        "A",
        "a-2",
        "d/n",
        "D/n",
        "D/index",
        "x.html/y",
        "x",
    ]
    files = {f"{name}.md": f"words of {name}. #x #index ![[a.html]] ![[p.png]] ![[P.png]]" for name in names}
    site = build(
        files | {"a.html": "<p>attached</p>", "p.png": "small", "P.png": "big", "glass-assets/site.md": "z"}
    )
    written = [path for path in site.folder.rglob("*") if path.is_file()]
    everything = b"".join(path.read_bytes() for path in written if path.suffix != ".js").decode()
    assert [name for name in names if f"words of {name}." not in everything] == []
    assert {path.read_text("utf-8") for path in written if path.suffix == ".png"} == {"small", "big"}
    assert len({str(path).lower() for path in written}) == len(written)
    assert "words of index." in (site.folder / "index.html").read_text("utf-8")
    assert (site.said, faults_in_links(site.folder)) == ([], [])


@pytest.mark.slow
def test_pages_stay_small_and_all_can_be_reached_as_the_vault_grows(build):
    def largest_page(count):
        site = build({f"n{number:03}.md": "[[n000]] #all" for number in range(count)})
        return site, max(path.stat().st_size for path in site.folder.rglob("*.html") if path.stem != "404")

    (_, few), (site, many) = largest_page(130), largest_page(260)
    assert many < few * 1.02
    assert faults_in_links(site.folder) == []
