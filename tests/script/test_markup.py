"""What pages hold for the figures' script, and what they hold without it."""

import hashlib
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hooks.hosts import run
from markdown import markdown
from script.report import BLOCKS, DAYS, FILES, sales_on
from sites import bar, soup

from glass import render_block, render_folder

ROOT = Path(__file__).parents[2]
NOTE = {"note.md": bar("{source: [{k: a, v: 3}]}")}
OFF = {"glass.toml": "interactive = false\n"}


def values(html):
    return [[cell.text for cell in row] for row in BeautifulSoup(html, "html.parser").select("details tr")]


def test_the_bundle_is_of_its_sources():
    sources = b"".join(path.read_text("utf-8").encode() for path in sorted(ROOT.glob("script/*.js")))
    bundle = (ROOT / "src/glass/figure.min.js").read_text("utf-8")
    assert hashlib.sha256(sources).hexdigest()[:16] in bundle, "run `make script`"


def test_the_script_is_small_asks_for_nothing_and_writes_no_html(write):
    words = "[words]\nfilter_rows = '</script><!-- Filtern'\n"
    script = render_block(BLOCKS["bar"], write(FILES | {"glass.toml": words})).script
    assert len(script.encode()) < 15_000 and "Filtern" in script
    assert not re.search(r"</script|<!--|\n\n|HTML|fetch|XMLHttp|import\b|eval", script)


@pytest.mark.parametrize("name", ["line", "area", "facets"])
@pytest.mark.slow
def test_a_year_of_three_daily_series_is_all_there_in_under_100_kb(write, tmp_path, name):
    render_folder(write({"note.md": FILES[f"{name}.md"], "sales.csv": FILES["sales.csv"]}), tmp_path / "site")
    page = (tmp_path / "site/note.html").read_text("utf-8")
    header, *rows = values(page)
    assert [dict(zip(header, row, strict=True)) for row in rows] == [sales_on(day) for day in DAYS]
    assert len(page.encode()) < 100_000


@pytest.mark.parametrize(
    ("block", "rows", "table"),
    [
        ("type: line", "1,a,5;2,a,6;2,b,7", [["k", "a", "b"], ["1", "5", ""], ["2", "6", "7"]]),
        ("type: area\nlayout: percent", "1,a,1;1,b,3", [["k", "a", "b"], ["1", "1 (25%)", "3 (75%)"]]),
        (
            "type: line",
            "1,a,5;1,a,6;1,b,7",
            [["s", "k", "v"], ["a", "1", "5"], ["a", "1", "6"], ["b", "1", "7"]],
        ),
    ],
)
def test_series_are_columns_unless_two_values_would_share_a_cell(write, block, rows, table):
    folder = write({"data.csv": "k,s,v\n" + rows.replace(";", "\n")})
    assert (
        values(render_block(f"{block}\nx: k\ny: v\ncolor: s\ndata: {{file: data.csv}}", folder).html) == table
    )


def test_the_site_links_the_script_where_there_are_figures_until_it_is_turned_off(write, tmp_path):
    site = tmp_path / "site"
    render_folder(write(NOTE | {"plain.md": "Words"}), site)
    assert [path.name for path in site.glob("*.html") if soup(path).select("[src$='figures.js']")] == [
        "note.html"
    ]
    render_folder(write(OFF), site)
    assert not soup(site / "note.html").select("[src$='figures.js']") and not list(site.rglob("figures.js"))


@pytest.mark.parametrize(("settings", "count"), [({}, 1), (OFF, 0)])
def test_a_library_adds_the_script_once(write, settings, count):
    folder = write(NOTE | settings)
    options = {"glass": {"path": str(folder / "note.md")}}
    assert (
        markdown(NOTE["note.md"] * 2, extensions=["glass"], extension_configs=options).count("<script>")
        == count
    )
    assert (
        render_block("type: value\ny: v\ndata: {source: [{v: 1}]}", folder)._repr_html_().count("<script>")
        == count
    )


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("mkdocs build -d ../site", {"mkdocs.yml": "site_name: Shops\nplugins: [glass]\n"}),
        ("sphinx docs ../site", {"docs/conf.py": "extensions = ['glass.hooks.sphinx']\n"}),
    ],
)
@pytest.mark.slow
def test_a_generator_links_the_script_until_it_is_turned_off(write, command, files):
    def scripts(more):
        folder = write(more)
        assert run(*command.split(), cwd=folder).returncode == 0
        site = folder.parent / "site"
        return [
            site / tag["src"].partition("?")[0]
            for tag in soup(site / "index.html").select("script[src*=glass]")
        ]

    [script] = scripts(files | {"docs/index.md": f"# Start\n\n{NOTE['note.md']}"})
    assert "Filter the rows" in script.read_text("utf-8")
    assert scripts(OFF) == []
