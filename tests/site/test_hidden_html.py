import random

import pytest
from sites import bar, gives_away, labels

from glass.vault.source import parse_source

HIDDEN = [
    "<div hidden>SECRET</div>",
    'A <span style="visibility:hidden">SECRET</span>',
    'A <span style="color: red; DISPLAY : none !important">SECRET</span>',
    "<div HIDDEN='until-found'><div>SECRET</div>SECRET</div>",
    "<div hidden>\n\n# SECRET\n\n#SECRET [[SECRET]] ![[SECRET.png]]\n\n```\n</div>\n```\nSECRET\n\n</div>",
    f"<div style=display:none>\n\n{bar('{source: [{k: SECRET, v: 1}]}')}\n</div>",
    "# A <small hidden>SECRET</small>",
    '> A <b title="a > b" hidden>SECRET\n> SECRET</b>',
    '<img hidden src="SECRET.png"> <input type="hidden" value="SECRET">',
    "<ul><li hidden>SECRET</li><li>A</li></ul>",
    '<p style="display:&#110;one">SECRET</p><p style="opacity: 0.0">SECRET</p>',
    '<p style="font-size:0px">SECRET</p>',
    '<p style="position:absolute;left:-9999px">SECRET</p><p style="max-height:0;overflow:hidden">SECRET</p>',
    '<svg><path hidden/><text visibility="hidden">SECRET</text></svg>',
    "<template><p>SECRET</p></template><dialog>SECRET</dialog>",
    "| a |\n|---|\n| <span hidden>SECRET</span> |",
    "<div>\n`<span hidden>SECRET</span>`\n</div>",
    "<div>\n`<!-- SECRET -->` `%%SECRET%%` \\<!-- SECRET -->\n</div>",
    "%% a %%<div>\n`%%SECRET%%`\n</div>",
    "<!-- a --><div>`<!-- SECRET -->`</div>",
    'A <a title="`">b</a> <!-- SECRET --> <a title="`">c</a>',
    "[[note|`]] %%SECRET%% `a`",
]


@pytest.mark.parametrize("format", ["html", "markdown"])
@pytest.mark.parametrize("hidden", HIDDEN)
@pytest.mark.slow
def test_what_a_browser_hides_is_left_out(build, hidden, format):
    site = build({"note.md": f"Seen\n\n{hidden}\n\nkept", "SECRET.png": ""}, format=format)
    assert (gives_away(site.folder, "SECRET"), site.said) == ([], [])
    page = site.article.text if format == "html" else (site.folder / "note.md").read_text("utf-8")
    assert "Seen" in page and "kept" in page


@pytest.mark.parametrize(
    "shown",
    [
        "`<div hidden>` Seen `</div>`",
        "```html\n<div hidden>Seen</div>\n```",
        "\\<span hidden>Seen",
        '<span aria-hidden="true" title="not hidden here" style="opacity:0.5;overflow:hidden">Seen</span>',
        '<div style="font-size:0"><span style="font-size:14px">Seen</span></div>',
        "<dialog open>Seen</dialog>",
        "If n <k the hidden layer is Seen\n\n> A quote",
        "<!-- a --> Write `%%` and be Seen",
    ],
)
def test_what_a_browser_shows_is_kept(build, shown):
    site = build({"note.md": shown})
    assert ("Seen" in site.article.text, site.said) == (True, [])


@pytest.mark.parametrize(
    ("note", "left", "reach"),
    [
        ("A\n\nB <span hidden>SECRET\n\nC", ["A", "B", "C"], "paragraph; add </span>"),
        ("A\n\n<div hidden>\n\nSECRET", ["A"], "note; add </div>"),
    ],
)
def test_an_unclosed_element_hides_what_a_browser_would_with_a_warning(build, note, left, reach):
    site = build({"note.md": f"%%\n%%\n{note}"})
    assert [each.text.strip() for each in site.article.select("p")] == left
    assert [said.startswith("note.md:5: warning") and said.endswith(reach) for said in site.said] == [True]


def test_a_hidden_table_or_dataset_still_feeds_a_chart(build):
    hidden = "<div hidden>\n\n## T\n\n|k|v|n|\n|-|-|-|\n|Ash|1|SECRET|\n\n"
    hidden += "```dg\nid: d\ndata: '#T'\n```\n\n</div>\n\n"
    site = build({"note.md": hidden + bar("{file: '#T'}") + bar("{from: d}")})
    assert labels(str(site.article)).count("Ash") == 2
    assert (gives_away(site.folder, "SECRET"), site.said) == ([], [])


def test_without_sanitizing_it_stays_hidden_in_the_page_and_out_of_the_search(build):
    site = build({"note.md": "Seen <span hidden>SECRET</span>", "glass.toml": "sanitize = false"})
    assert site.article.select_one("span[hidden]").text == "SECRET"
    assert gives_away(site.folder, "SECRET") == ["note.html"]


def test_a_head_and_a_tag_that_spans_quoted_lines_are_caught_in_the_finished_page(build):
    site = build({"note.md": "<title>SECRET</title>\n\n> <div\n> hidden>SECRET</div>\n\nSeen"})
    assert gives_away(site.folder, "SECRET") == [] and "Seen" in site.article.text


PIECES = [
    *("`", "``", " ", "\n", "\n\n", "a", "\\`", "\\[", "$", "<div>", "</div>", "<b>", "> ", "- ", "# ", "|"),
    *("\n```\n", '<a title="`">', "[[a`]]", "<http://a`b>", "[a](`)", "[a](b '`')"),
    *("%%SECRET%%", "<!--SECRET-->"),
]


def test_a_whole_comment_is_left_only_where_the_parser_finds_code():
    chance = random.Random(1)
    for _ in range(3000):
        note = "".join(chance.choices(PIECES, k=chance.randint(3, 9)))
        tokens = parse_source(f"Words\n\n{note}").tokens
        leaves = (leaf for token in tokens for leaf in token.children or [token])
        shown = (leaf for leaf in leaves if leaf.type not in ("code_inline", "code_block", "fence"))
        assert not any("SECRET" in leaf.content for leaf in shown), note
