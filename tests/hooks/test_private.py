"""What no host, and no other way out of glass, may publish."""

import markdown
import pytest
from hooks.hosts import block, run, soup
from markdown_it import MarkdownIt
from sites import gives_away

from glass import glass_plugin, render_folder, render_note

pytestmark = pytest.mark.slow

PAGE = f"""# Pay

{block("{file: ../pay.csv}", title="Stray cell")}
{block("{file: ../pay.csv}", y="zzz")}
{block("{notes: Diary, private: true}", y="zzz")}
{block("{from: 'Plan#x'}")}
{block("{source: [{k: a, v: 1, mail: SECRET}]}", title="Misspelt").replace("data-glass", "dataglass")}
{block("{notes: Forms}")}
{block("{source: [{k: a, v: 1, mail: SECRET}]}")}
"""
FILES = {
    "glass.toml": "",
    "pay.csv": "k,v,SECRET\na,1,x\nb,SECRET,y\nc,3,z\n",
    "docs/index.md": PAGE,
    "Plan.md": "---\nprivate: true\n---\n```dg\nid: x\ndata: {source: [{k: SECRET, v: 1}]}\n```",
    "Diary/SECRET.md": "---\ndraft: true\nk: a\nSECRET: 1\n---\n",
    "Forms/a.md": "---\nk: SECRET\nv: 1\n---\n",
    ".obsidian/templates.json": '{"folder": "Forms"}',
}


def assert_cards(html):
    cards = [card.get_text(" ") for card in soup(html).select(".glass-error")]
    assert len(cards) == 6 and "Misspelt" in cards[4]
    assert "Stray cell" in cards[0] and "line 3." in cards[0]


@pytest.mark.parametrize(
    ("settings", "command"),
    [
        ({"mkdocs.yml": "site_name: S\nplugins: [search, glass]"}, "mkdocs build"),
        (
            {"zensical.toml": '[project]\nsite_name = "S"\n[project.markdown_extensions.glass]'},
            "zensical build",
        ),
        ({"docs/conf.py": 'extensions = ["glass.hooks.sphinx"]'}, "sphinx -d trees docs site"),
        ({}, "glass render docs -o site"),
    ],
)
def test_a_site_keeps_only_the_title_and_line_of_a_broken_block(write, settings, command):
    project = write(FILES | settings)
    result = run(*command.split(), cwd=project)
    assert "SECRET" in result.stdout
    assert_cards(project / "site/index.html")
    assert gives_away(project / "site", "SECRET") == []


@pytest.mark.parametrize(
    "convert",
    [
        lambda path, text: render_note(path).html,
        lambda path, text: MarkdownIt().use(glass_plugin).render(text, {"path": path}),
        lambda path, text: markdown.markdown(
            text, extensions=["glass"], extension_configs={"glass": {"path": str(path)}}
        ),
    ],
)
def test_so_does_a_piece_of_html(write, convert):
    html = convert(write(FILES) / "docs/index.md", FILES["docs/index.md"])
    assert_cards(html)
    assert "SECRET" not in html


def test_so_do_the_markdown_copy_and_sphinx_in_print(write):
    project = write(FILES | {"docs/conf.py": 'extensions = ["glass.hooks.sphinx"]'})
    render_folder(project / "docs", project / "copy", format="markdown")
    run("sphinx", "-b", "text", "-d", "trees", "docs", "text", cwd=project)
    for page in (project / "copy/index.md", project / "text/index.txt"):
        text = " ".join(page.read_text("utf-8").split())
        assert text.count("could not be drawn") == 6 and "Stray cell" in text and "line 3." in text
        assert gives_away(page.parent, "SECRET") == []
