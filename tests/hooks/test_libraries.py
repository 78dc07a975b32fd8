"""Python-Markdown and markdown-it-py, called from a program of one's own."""

import subprocess
import sys

import pytest
from browser import opened
from hooks.hosts import BROKEN, OTHER, REPORT, SALES, assert_report, block, is_dark, labelled, labels, soup
from markdown import Markdown, markdown
from markdown_it import MarkdownIt

from glass import GlassError
from glass.hooks import glass_plugin


def with_markdown_it(text, **options):
    return MarkdownIt().use(glass_plugin, **options).render(text)


def with_fenced_code(text, **options):
    return markdown(text, extensions=["glass", "extra", "admonition"], extension_configs={"glass": options})


def with_superfences(text, **options):
    others = ["pymdownx.superfences", "pymdownx.tabbed", "pymdownx.details", "pymdownx.blocks.admonition"]
    others += ["admonition", "def_list", "footnotes", "md_in_html", "abbr", "smarty"]
    settings = {"glass": options, "pymdownx.superfences": {"preserve_tabs": True}}
    return markdown(text, extensions=[*others, "glass"], extension_configs=settings)


@pytest.fixture(params=[with_markdown_it, with_fenced_code, with_superfences])
def convert(request):
    return request.param


def test_every_block_is_drawn_with_one_stylesheet(write, convert):
    folder = write({"shops/report.md": REPORT, "shops/sales.csv": SALES, "other.md": OTHER})
    html = convert(REPORT, path=str(folder / "shops/report.md"), root=str(folder))
    assert_report(html)
    assert html.count("<style>") == 1


def test_a_page_without_figures_gets_no_stylesheet(convert):
    assert convert("Words\n\n```dg\nid: a\ndata: {source: [{k: 1}]}\n```\n").strip() == "<p>Words</p>"


def test_without_a_path_data_is_in_the_working_folder_and_edits_are_seen(tmp_path, convert):
    for town in ("Braga", "Evora"):
        (tmp_path / "sales.csv").write_text(f"k,v\n{town},1\n", "utf-8")
        assert labels(convert(block("{file: sales.csv}"))) == [town]


def test_the_root_and_its_settings_are_found_from_the_page(write, convert):
    folder = write({"glass.toml": '[vars]\nname = "sales"', "sales.csv": SALES, "a/page.md": ""})
    assert labels(convert(block("{file: '${name}.csv'}"), path=str(folder / "a/page.md"))) == ["Lisbon"]


def test_a_fault_is_logged_or_raised(convert, caplog):
    assert soup(convert(f"Words\n\n{BROKEN}", path="page.md")).select(".glass-error")
    assert caplog.messages[0].startswith("page.md:7: error: ")
    with pytest.raises(GlassError, match=r"page\.md:7: error: .*'vv'"):
        convert(f"Words\n\n{BROKEN}", path="page.md", strict=True)


def test_tabs_and_windows_line_ends_reach_the_block(convert):
    text = "```dg\ntype: table\ndata:\n  source: |\n    k\tv\n    New York\t3\n```\nAfter\n"
    html = soup(convert(text.replace("\n", "\r\n")))
    assert [cell.text for cell in html.select("td")] == ["New York", "3"]
    assert html.select("p")[-1].text == "After"


def test_a_block_in_a_closed_comment_is_dropped(convert):
    html = convert(f"%%\n{labelled('Heron')}%%\n\nA stray %% sign\n\n{labelled('Shown')}")
    assert labels(html) == ["Shown"] and "Heron" not in html


def test_an_indented_example_stays_code(convert):
    html = convert(f"Write this:\n\n{labelled('Example', '    ')}")
    assert not labels(html) and "k: Example" in soup(html).pre.text


def test_a_block_between_lines_of_a_list_leaves_the_list_whole(convert):
    html = soup(convert(f"1. One\n{labelled('Listed', '   ')}2. Two\n\nBefore\n{labelled('Tight')}After"))
    assert [len(each.select("li")) for each in html.select("ol")] == [2]
    assert html.select("li > figure") and not html.select("p figure")
    assert [each.text for each in html.find_all("p", recursive=False)] == ["Before", "After"]


@pytest.mark.parametrize(
    ("before", "prefix", "after", "holder"),
    [
        ("!!! note\n", "    ", "", ".admonition"),
        ("Words\n!!! note\n\n", "\t", "", ".admonition"),
        ('???+ tip "Open"\n\n', "    ", "", "details"),
        ('=== "A"\n\n    !!! note\n\n', " " * 8, "", ".tabbed-set .admonition"),
        ("- a\n\n    - b\n\n        !!! note\n\n", " " * 12, "", "li li .admonition"),
        ("> !!! note\n>\n", ">     ", "", "blockquote .admonition"),
        ("/// note\n", "", "///\n", ".admonition"),
        ("Term\n:   Meaning\n\n", "    ", "", "dd"),
        ("Words[^1]\n\n[^1]: Note\n\n", "    ", "", ".footnote li"),
        ('<div class="grid" markdown>\n', "", "</div>\n", ".grid"),
        ('<div class="raw">\n', "", "</div>\n", ".raw"),
    ],
)
def test_python_markdowns_own_containers(before, prefix, after, holder):
    html = with_superfences(before + labelled("Nested", prefix) + after)
    assert labels(html) == ["Nested"]
    assert soup(html).select(f"{holder} > figure.glass")


def test_examples_and_comments_within_an_admonition_are_not_run(caplog):
    inside = labelled("Lost", "    ", y="vv")
    html = with_superfences(f"!!! note\n\n    ````md\n{inside}    ````\n\n    <!--\n{inside}    -->\n")
    assert "<figure" not in html and not caplog.messages


def test_other_extensions_leave_a_charts_text_alone():
    html = with_superfences(labelled("Lisbon", title="'*A* -- B'") + "\n*[Lisbon]: A city\n")
    assert "*A* -- B" in soup(html).svg.text and "<abbr" not in html


def test_one_converter_serves_many_pages(write):
    folder = write({f"{town}/sales.csv": f"k,v\n{town},1" for town in ("Braga", "Faro")})
    parser, converter = MarkdownIt().use(glass_plugin), Markdown(extensions=["glass"])
    text = block("{file: sales.csv}")
    for town in ("Braga", "Faro"):
        assert labels(parser.render(text, {"path": folder / town / "page.md"})) == [town]
        assert labels(converter.reset().convert(labelled(town))) == [town]


def test_charts_are_dark_only_in_a_page_that_is(tmp_path, browser):
    (tmp_path / "page.html").write_text(with_markdown_it(labelled("Lisbon")), "utf-8")
    with opened(browser, tmp_path / "page.html", scheme="dark") as page:
        assert not is_dark(page)
        page.add_style_tag(content=":root { color-scheme: light dark }")
        assert is_dark(page)


def test_importing_the_plugin_loads_no_host():
    hosts = "{'markdown', 'markdown_it', 'mkdocs', 'sphinx', 'pandas'}"
    code = f"import sys; from glass.hooks import glass_plugin; print({hosts} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
