"""Captions, linked cells, downloads and rows of figures, as a page has them."""

import pytest
from browser import opened, serious_violations
from sites import gives_away

PRIVATE = "---\npublish: false\n---\nWords"


def block(text, data="{source: [{k: a, v: 1}, {k: b, v: 2}]}"):
    return f"```dg\n{text}\ndata: {data}\n```\n\n"


def captioned(caption):
    return block(f"type: table\ncaption: |\n  {caption}")


def links(element):
    return [(link.text, link.get("href")) for link in element.select("a")]


def test_a_caption_has_emphasis_and_links(build):
    caption = (
        "*From* [ONS](https://example.org/a?b=1&c=2), [[Other#Part two|here]], [rows](d.csv), www.example.org"
    )
    site = build({"note.md": captioned(caption), "a/Other.md": "## Part two", "d.csv": "k\n1\n"})
    assert site.said == []
    assert site.article.figcaption.em.text == "From"
    assert links(site.article.figcaption) == [
        ("ONS", "https://example.org/a?b=1&c=2"),
        ("here", "a/Other.html#part-two"),
        ("rows", "d.csv"),
        ("www.example.org", "http://www.example.org"),
    ]
    assert (site.folder / "d.csv").is_file()


@pytest.mark.parametrize(
    "caption",
    [
        "[a](javascript:alert(1))",
        "[a](JaVa&#115;cript:alert(1))",
        "[a](data:text/html,b)",
        "<javascript:alert(1)>",
        '<img src=x> <glass-link to="x" kind="url" line="0">a</glass-link>',
        "* provisional, ** estimated",
    ],
)
def test_anything_else_in_a_caption_stays_text(build, caption):
    assert build({"note.md": captioned(caption)}).article.figcaption.find() is None


def test_a_caption_gives_no_private_note_away_and_reports_a_broken_link(build):
    site = build({"note.md": captioned("[[Heron|one]] [two](Heron.md) [[Gone]]"), "Heron.md": PRIVATE})
    assert (site.article.figcaption.text, links(site.article.figcaption)) == ("one two Gone", [])
    assert gives_away(site.folder, "Heron") == []
    assert site.said == ["note.md:3: warning: broken link: no note or file is called 'Gone'"]


def test_data_and_variables_in_a_caption_stay_text(build):
    cell = "[a](https://example.org) **b** [[note]] www.example.org c@example.org <https://example.org> &amp;"
    note = block("id: t\ntype: table\ncaption: '`dg: t.k` ${V}'", f"{{source: [k: '{cell}']}}")
    caption = build({"note.md": note}, variables={"V": cell}).article.figcaption
    assert (caption.text, caption.find()) == (f"{cell} {cell}", None)


NOTES = {
    "note.md": block("type: table", "{notes: Books, private: true}") + captioned("[[Books/new/Emma|See]]"),
    "Books/new/Emma.md": "---\nstars: 4\n---\n",
    "Books/old/Emma.md": "---\nstars: 3\n---\n",
    "Books/2026-03-01.md": "---\nstars: 3\n---\n",
    "Books/Diary.md": PRIVATE,
}


def test_note_cells_link_to_their_own_published_notes(build):
    site = build(NOTES)
    assert site.said == []
    assert sorted(links(site.article.table)) == [
        ("2026-03-01", "Books/2026-03-01.html"),
        ("Emma", "Books/new/Emma.html"),
        ("Emma", "Books/old/Emma.html"),
    ]


def test_a_cell_publishes_no_file(build):
    site = build({"note.md": block("type: table", "{source: [note: pay.csv]}"), "pay.csv": "k\n1\n"})
    assert (links(site.article.table), site.said) == ([], [])
    assert not (site.folder / "pay.csv").exists()


def test_a_link_goes_when_its_note_turns_private(build):
    build(NOTES)
    assert links(build({"Books/new/Emma.md": PRIVATE}).article.figcaption) == []


def test_the_markdown_copy_links_to_its_own_files(write, glass, tmp_path):
    glass("render", write(NOTES), "-o", tmp_path / "copy", "--format", "markdown")
    copy = (tmp_path / "copy/note.md").read_text("utf-8")
    assert "| [Emma](Books/old/Emma.md) |" in copy and "| Diary |" in copy
    assert "*[See](Books/new/Emma.md)*" in copy


def test_a_downloaded_csv_suits_a_spreadsheet(build):
    text = "type: table\ndownload: csv\ntransformations: [derive: {columns: {v: v * 3, third: v / 7}}]"
    csv = "k,list,v\nInès,TOP 10,1316.4\nJo,TOP 20,\n"
    site = build({"note.md": block(text, "{file: d.csv}"), "d.csv": csv})
    [download] = site.folder.rglob("data.csv")
    assert download.read_text("utf-8").startswith("\ufeffk,list,v,third\nInès,TOP 10,3949.2,")
    assert download.read_text("utf-8").endswith("\nJo,TOP 20,,\n")


def test_spans_share_a_row_and_stack_on_a_phone_where_no_number_breaks(build, browser):
    spans = ["half", "quarter", "quarter", "third", "third", "third"]
    charts = [block(f"type: bar\nx: k\ny: v\nspan: {span}") for span in spans]
    charts[4] = charts[4].rstrip() + "\n^named\n\n"
    long = block("type: value\ny: v", "{source: [v: '$123,456,789,012.34']}")
    several = block("type: value\nx: k\ny: v\ntitle: T") + block("type: table\ncolumns: {v: {shade: true}}")
    site = build({"note.md": "".join([*charts, long, several])})
    boxes = "[...document.querySelectorAll('.glass-span')].map(each => each.getBoundingClientRect().top)"
    for width, rows in ((1280, 2), (320, 6)):
        with opened(browser, site.folder / "note.html", width) as page:
            assert len(set(map(round, page.evaluate(boxes)))) == rows
            number = page.locator(".glass-value").first
            assert number.evaluate("each => each.scrollWidth <= each.clientWidth")
            assert (
                number.evaluate("each => each.clientHeight / parseFloat(getComputedStyle(each).fontSize)") < 2
            )
            assert serious_violations(page) == []


@pytest.mark.parametrize(
    ("test", "names"), [("k != 'ash'", ["elm", "oak", "nil"]), ("v > 0", ["ash", "elm", "oak", "Total"])]
)
def test_a_table_drops_a_total_that_a_filter_makes_untrue(build, test, names):
    rows = {"ash": 1, "elm": 2, "oak": 4, "nil": 0, "Total": 7}
    csv = "k,v\n" + "".join(f"{name},{value}\n" for name, value in rows.items())
    note = (
        f'```data-glass\n{{type: table, data: {{file: d.csv}}, transformations: [filter: "{test}"]}}\n```\n'
    )
    shown = build({"note.md": note, "d.csv": csv}).article.select("tbody tr > :first-child")
    assert [cell.text for cell in shown] == names
