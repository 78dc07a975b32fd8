"""`each`: a page for each value."""

import json
import os
import random
import subprocess
import sys

import pytest
from sites import block, contents, faults_in_links, gives_away, labels, soup

from glass import render_folder, render_note
from glass.site.value_pages import file_name

SALES = "region,shop,net\nSouth,Quay,5000\nNorth,Hill,1234\nSouth,Mill,678\n"
DATASETS = block("{id: all, data: {file: sales.csv}}") + block(
    """id: own\ndata: {from: all}\ntransformations: [{filter: "region == '${REGION}'"}]"""
)
CHART = block("type: bar\nx: shop\ny: net\ndata: {from: own}")
TEXT = f"It sold `dg: sum(own.net)` in `dg: ${{REGION}}`.\n\n{DATASETS}\n## Shops\n\n{CHART}"


def review(each="{REGION: all.region}", text=TEXT, more=""):
    return {"Review.md": f"---\n{more}each: {each}\n---\n{text}", "sales.csv": SALES}


def pages_in(folder):
    return sorted(path.name for path in folder.iterdir()) if folder.exists() else []


def listed(page):
    return [(link.text, link["href"]) for link in soup(page).select("main .entries a")]


def test_each_value_has_a_page_with_only_its_rows_and_the_note_lists_them(build):
    site = build(review())
    assert site.said == []
    north, south = site.folder / "Review/North.html", site.folder / "Review/South.html"
    assert soup(north).article.p.text == "It sold 1,234 in North."
    assert soup(south).article.p.text == "It sold 5,678 in South."
    assert soup(north).h1.text == "Review: North"
    assert "Hill" in labels(north.read_text("utf-8"))
    assert "Quay" not in north.read_text("utf-8")
    assert listed(site.folder / "Review.html") == [
        ("North", "Review/North.html"),
        ("South", "Review/South.html"),
    ]
    assert soup(north).select_one(".folders [aria-current]").text == "North"
    assert faults_in_links(site.folder) == []


def test_a_list_keeps_its_order_and_its_spelling(build):
    site = build(review("{V: [3.10, 3.1, 007, no, 3.10]}", "Version `dg: ${V}`"))
    assert [label for label, _ in listed(site.folder / "Review.html")] == ["3.10", "3.1", "007", "no"]
    assert soup(site.folder / "Review/3.10.html").article.p.text == "Version 3.10"


def test_toml_front_matter(build):
    site = build({"Review.md": "+++\neach = {Y = [2025, 2026]}\n+++\nIn `dg: ${Y}`"})
    assert soup(site.folder / "Review/2026.html").article.p.text == "In 2026"


def test_dates_and_numbers_are_given_as_a_filter_takes_them(build):
    own = block("""{id: own, data: {from: all}, transformations: [filter: "month == '${M}'"]}""")
    text = f"`dg: ${{M}} as %B %Y`: `dg: own.n`\n\n{block('{id: all, data: {file: m.csv}}')}{own}"
    site = build(review("{M: all.month}", text) | {"m.csv": "month,n\n01.02.2026,2\n13.01.2026,1\n"})
    assert [label for label, _ in listed(site.folder / "Review.html")] == ["2026-01-13", "2026-02-01"]
    assert soup(site.folder / "Review/2026-02-01.html").article.p.text == "February 2026: 2"


def test_totals_get_no_page_and_empty_cells_are_reported(build):
    site = build(review() | {"sales.csv": SALES + ",Yard,88\nTotal,,7000\n"})
    assert pages_in(site.folder / "Review") == ["North.html", "South.html"]
    assert site.said == [
        "Review.md:2: warning: `each`: 1 row has no 'all.region', and so no page; "
        "filter those out, or give them a name with `derive`"
    ]


AWKWARD = [
    "../../up",
    "a/b",
    "a\\b",
    "a-b",
    "A-B",
    "index",
    "CON",
    ".git",
    "…",
    "?",
    "x" * 300,
    "é",
]
AWKWARD += ['O\'Hara "q"', "<b>#1</b>", "${HOME}", "`dg: count(all)`", "東京", "50%", "a."]


@pytest.mark.slow
def test_awkward_values_get_pages_of_their_own_and_stay_text(build, tmp_path):
    rows = [{"region": value, "shop": "s", "net": number} for number, value in enumerate(AWKWARD, 1)]
    text = TEXT.replace("sales.csv", "s.json") + block(
        '{type: table, title: "In ${REGION}", data: {from: own}}'
    )
    site = build(review(text=text) | {"s.json": json.dumps(rows)})
    assert site.said == []
    names = pages_in(site.folder / "Review")
    assert len({name.casefold() for name in names}) == len(AWKWARD)
    assert {"a-b.html", "index-2.html", "CON-page.html", "up.html", "東京.html"} <= set(names)
    assert {soup(site.folder / "Review" / name).article.p.text for name in names} == {
        f"It sold {number} in {value}." for number, value in enumerate(AWKWARD, 1)
    }
    assert faults_in_links(site.folder) == []


@pytest.mark.slow
def test_a_name_beyond_ascii_is_written_under_an_ascii_locale(write, tmp_path):
    vault = write(review("{R: [Süd]}", "`dg: ${R}` [[Review/süd]]"))
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "glass", "render", vault, "--strict"]
    subprocess.run(command, env=os.environ | ascii_locale, check=True)
    assert pages_in(tmp_path / "site/Review") == ["Süd.html"]
    assert faults_in_links(tmp_path / "site") == []


def test_any_value_makes_a_safe_file_name():
    chance = random.Random(1)
    pieces = [*'/\\.:*?"<>|#^[]%\0\n\t -_aé東😀\u202e\ud800', "..", "con", "NUL", "com1", "x" * 90]
    for _ in range(2000):
        name = file_name("".join(chance.choices(pieces, k=chance.randint(1, 6))))
        assert name[0] not in "._- "
        assert name[-1] not in ". "
        assert not set(name) & set('/\\:*?"<>|#^[]%\0\n\t\u202e')
        assert name.split(".")[0].strip().lower() not in ("con", "nul", "com1")
        assert len(name.encode()) < 130


def test_pages_give_way_to_notes_and_to_the_folders_of_glass(build):
    text = "---\neach: {T: [index, a]}\n---\n#topic `dg: ${T}`"
    site = build(review() | {"review/north.md": "By hand", "tags.md": text})
    assert soup(site.folder / "review/north.html").article.p.text == "By hand"
    assert listed(site.folder / "Review.html")[0] == ("North", "Review/North-2.html")
    assert pages_in(site.folder / "tags-2") == ["a.html", "index-2.html"]
    assert faults_in_links(site.folder) == []


def test_an_index_note_lists_its_pages_and_its_folder(build):
    site = build({"index.md": "---\neach: {T: [a]}\n---\nOn `dg: ${T}`", "Other.md": "x"})
    assert listed(site.folder / "index.html") == [("a", "index/a.html"), ("Other", "Other.html")]


def test_titles_and_headings_have_the_value(build):
    site = build(review(more="title: Sales in ${REGION}\n"))
    assert soup(site.folder / "Review/North.html").h1.text == "Sales in North"
    assert soup(site.folder / "Review.html").h1.text == "Review"
    site = build(review(text=f"# The `dg: ${{REGION}}`\n\n{TEXT}"))
    assert [each.text for each in soup(site.folder / "Review/North.html").select("h1")] == ["The North"]
    assert soup(site.folder / "Review/North.html").title.text.startswith("The North · ")


def test_links_embeds_backlinks_and_search(build):
    note = "[[Review]] [[review/north]] [s](Review/South.md#shops)\n\n![[Review/South#Shops]]\n\n![[Review]]"
    site = build(review(text=TEXT + "[[#Shops]] [[note]] ![[Footer]]") | {"note.md": note} | FOOTER)
    assert site.said == []
    assert [link["href"] for link in site.article.p.select("a")] == [
        "Review.html",
        "Review/North.html",
        "Review/South.html#shops",
    ]
    section, _, whole = site.article.select(".embed")
    assert "Quay" in labels(str(section))
    assert [link.text for link in whole.select("li a")] == ["North", "South"]
    north = soup(site.folder / "Review/North.html")
    assert north.article.select_one("a[href='#shops']")
    assert north.select_one(".embed p").text == "For North"
    assert [link.text for link in north.select(".backlinks a")] == ["note"]
    assert [link.text for link in soup(site.folder / "note.html").select(".backlinks a")] == ["Review"]
    assert "It sold 1,234 in North." in (site.folder / "glass-assets/search.js").read_text()
    assert faults_in_links(site.folder) == []


FOOTER = {"Footer.md": "For `dg: ${REGION}`", "glass.toml": "[vars]\nREGION = 'all'"}


def test_a_link_must_say_whose_heading_it_means(build):
    site = build(review() | {"note.md": "[[Review#Shops]] [[Review/West]]"})
    assert site.said == [
        "note.md:1: warning: Review.md has a page for each REGION; name one, as in [[Review/North#Shops]]",
        "note.md:1: warning: broken link: no note or file is called 'Review/West'",
    ]


def test_pages_follow_the_data_and_stale_ones_go(build):
    site = build(review())
    assert site.report.redrawn == 5, "`all` is run once, and the other two blocks for each page"
    assert build().report.redrawn == 0
    site = build({"sales.csv": "region,shop,net\nNorth,Hill,7\nWest,Bay,9\n"})
    assert pages_in(site.folder / "Review") == ["North.html", "West.html"]
    assert soup(site.folder / "Review/North.html").article.p.text == "It sold 7 in North."
    assert gives_away(site.folder, "South") == []
    site = build(review(more="publish: false\n"))
    assert gives_away(site.folder, "North") == []


def test_the_variable_reaches_the_datasets_of_other_notes(build):
    text = "`dg: sum(Data#own.net)`\n\n" + block("type: bar\nx: shop\ny: net\ndata: {from: 'Data#own'}")
    site = build(review("{REGION: [North, South]}", text) | FOOTER | {"Data.md": DATASETS})
    south = soup(site.folder / "Review/South.html").article
    assert (south.p.text, "Quay" in labels(str(south))) == ("5,678", True)


def test_a_fault_is_told_once_and_names_the_pages_that_have_it(build):
    site = build(review(text=f"`dg: own.net`\n`dg: all.nett`\n\n{DATASETS}"))
    assert [said[:75] for said in site.said] == [
        "Review.md:4: error: where REGION is 'South': 'dg: own.net': 'own' has 2 row",
        "Review.md:5: error: 'dg: all.nett': unknown column 'nett'; did you mean 'ne",
    ]


@pytest.mark.parametrize(
    ("each", "said"),
    [
        ("[North, South]", "error: `each` takes one variable"),
        ("{A: [a], B: [b]}", "error: `each` takes one variable"),
        ("{A: North}", "error: `each` takes a list of plain values, or a column"),
        ("{A: [[a]]}", "error: `each` takes a list of plain values, or a column"),
        ("{A: []}", "warning: `each` has no values"),
        ("{A: al.region}", "error: `each`: in Review.md: unknown block id 'al'; did you mean 'all'?"),
        ("{A: all.regio}", "error: `each`: unknown column 'regio'; did you mean 'region'?"),
        ("{A: 'Secret#all.region'}", "error: `each`: that note is private"),
        (
            "{A: all.shop}",
            "error: `each`: 'all.shop' has 3 values, past the limit of 2 (to raise it, set `pages`",
        ),
        ("{A: [a, b, c]}", "error: `each` has 3 values, past the limit of 2"),
        ("5", "warning: this `each` makes no pages"),
    ],
)
def test_a_mistake_is_told_at_its_line(build, each, said):
    text = block("{id: all, data: {file: sales.csv}}")
    others = {"Secret.md": f"---\npublish: false\n---\n{text}", "glass.toml": "[limits]\npages = 2"}
    site = build(review(each, text, more="tags: a\n") | others)
    assert [line[: len(said) + 13] for line in site.said] == [f"Review.md:3: {said}"]
    assert pages_in(site.folder / "Review") == []


def test_a_long_list_is_cut_into_pages(build):
    site = build(review(f"{{N: {list(range(70))}}}", "`dg: ${N}`"))
    assert len(listed(site.folder / "Review.html")) == 60
    assert faults_in_links(site.folder) == []


def test_commands_and_the_api_take_the_value_as_a_variable(glass, write):
    note = write(review()) / "Review.md"
    assert glass("check", note.parent).exit_code == 0
    assert "choose one with --var REGION=…" in glass("explain", note, "-b", "own").stderr
    assert glass("export", note, "-b", "own", "--var", "REGION=North").stdout.split()[1] == "North,Hill,1234"
    assert "It sold 5,678 in South." in render_note(note, variables={"REGION": "South"}).html
    assert 'href="Review/South.html"' in render_note(note).html


def test_the_markdown_copy_has_the_pages_with_their_links_moved(write, tmp_path):
    links = (
        "![a](a.png) [b](<Other.md#x>) [c](#shops) [d](https://example.org) `[e](f)` <img src='a.png'>\n\n"
    )
    files = review(text=f"{links}[g]: Other.md\n\n{TEXT}", more="permalink: weekly/review\ntags: [a]\n")
    vault = write(files | {"a.png": b"png", "Other.md": "# x"})
    assert render_folder(vault, tmp_path / "copy", format="markdown").diagnostics == []
    copy = {name: content.decode() for name, content in contents(tmp_path / "copy").items()}
    assert copy["Review.md"].endswith("---\n- [North](Review/North.md)\n- [South](Review/South.md)\n")
    assert copy["Review/North.md"].startswith(
        '---\n"title": "Review: North"\n"tags": ["a"]\n---\n'
        "![a](../a.png) [b](<../Other.md#x>) [c](#shops) [d](https://example.org) "
        "`[e](f)` <img src='../a.png'>\n"
        "\n[g]: ../Other.md\n\nIt sold 1,234 in North.\n"
    )
    assert len([name for name in copy if name.startswith("Review/chart-")]) == 2


def test_for_hugo_the_list_is_the_page_of_the_section(write, tmp_path):
    (tmp_path / "hugo.toml").write_text("")
    render_folder(write(review()), tmp_path / "content", format="markdown")
    assert "- [North](North.md)" in (tmp_path / "content/Review/_index.md").read_text()
    assert not (tmp_path / "content/Review.md").exists()


@pytest.mark.parametrize("test", ["\"region == '${REGION}'\"", "{where: {region: '${REGION}'}}"])
@pytest.mark.parametrize(
    ("cells", "key", "sums"),
    [
        (["East ", "East  ", "West"], "region", {"East": 3, "West": 4}),
        (["3.1", "3.10", "3.1"], "region", {"3.1": 5, "3.10": 2}),
        (["true", "false", "true"], "region", {"true": 5, "false": 2}),
        (["2026-01-01", "2026-01-15", "2026-02-09"], "{region: month}", {"2026-01": 3, "2026-02": 4}),
        (["2026-01-02", "2026-03-31", "2026-04-01"], "{region: quarter}", {"2026-Q1": 3, "2026-Q2": 4}),
        (["2025-12-29", "2026-01-04", "2026-01-05"], "{region: week}", {"2026-W01": 3, "2026-W02": 4}),
        (["2025-12-29", "2026-01-04", "2026-01-05"], "{region: year}", {"2025": 1, "2026": 6}),
    ],
)
def test_the_pages_between_them_have_every_row(build, test, cells, key, sums):
    keys = block(f"{{id: keys, data: sales.csv, transformations: [aggregate: {{groupBy: [{key}]}}]}}")
    own = block(f"id: own\ndata: sales.csv\ntransformations:\n- filter: {test}")
    csv = "region,net\n" + "".join(f"{cell},{2**row}\n" for row, cell in enumerate(cells))
    site = build(review("{REGION: keys.region}", f"`dg: sum(own.net)`\n\n{keys}{own}") | {"sales.csv": csv})
    assert site.said == []
    assert {page.stem: int(soup(page).article.p.text) for page in (site.folder / "Review").iterdir()} == sums
