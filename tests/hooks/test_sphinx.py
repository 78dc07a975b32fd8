import pickle
import re
from zipfile import ZipFile

import pytest
from browser import opened
from hooks.hosts import (
    BROKEN,
    OTHER,
    REPORT,
    SALES,
    TABLE,
    assert_report,
    block,
    is_dark,
    labelled,
    labels,
    run,
    soup,
)

pytestmark = pytest.mark.slow

CONF = 'extensions = ["glass.hooks.sphinx"]\nproject = "Shops"\ncopyright = "None"\nversion = "1"\n'
CONTENTS = "# Home\n\n```{toctree}\n:glob:\n\n**\n```\n"


def build(project, builder="html", *options, **environment):
    arguments = ["-q", "-b", builder, "-d", "../trees", *options, ".", f"../{builder}"]
    return run("sphinx", *arguments, cwd=project, **environment)


def test_parallel_builds_draw_every_block_and_follow_the_data(write):
    pages = {f"page{n}.md": f"# Page\n\n{labelled('Paged')}" for n in range(6)}
    project = write(
        pages
        | {"conf.py": CONF, "index.md": CONTENTS, "other.md": f"# Other\n{OTHER}", "shops/sales.csv": SALES}
        | {"shops/report.md": f"# Report\n{REPORT}", "parts/1.csv": SALES}
        | {"globbed.md": f"# Glob\n\n{block('{file: parts/*.csv}')}"}
    )
    site = project.parent / "html"
    first = build(project, "html", "-W", "-j", "2")
    assert first.returncode == 0, first.stdout
    assert_report(site / "shops/report.html")
    assert labels(site / "page5.html") == ["Paged"]
    searched = (site / "searchindex.js").read_text("utf-8")
    assert '"word"' in searched
    assert "lisbon" not in searched.lower()
    environment = pickle.loads((project.parent / "trees/environment.pickle").read_bytes())
    assert "sales.csv" in {path.name for path in environment.dependencies["shops/report"]}

    written = (site / "page5.html").stat().st_mtime_ns
    assert "pandas" not in build(project, "html", "-W", PYTHONPROFILEIMPORTTIME="1").stdout
    assert (site / "page5.html").stat().st_mtime_ns == written

    write({"shops/sales.csv": "k,v\nBraga,1\n", "parts/0.csv": "k,v\nFaro,1\n"})
    assert build(project, "html", "-W", "-j", "2").returncode == 0
    assert labels(site / "shops/report.html")[0] == "Braga"
    assert labels(site / "globbed.html") == ["Faro"]


def test_directives_includes_and_labels(write):
    page = (
        f"# Home\n\n````{{note}}\n{labelled('Noted')}````\n\n(sales)=\n{labelled('Named')}\n[See](#sales)\n\n"
        "```{include} parts/part.txt\n```\n\n```{code-block} dg\ntype: bar\n```\n"
    )
    lexer = "\nsuppress_warnings = ['misc.highlighting_failure']"
    files = {"parts/part.txt": block("{file: sales.csv}"), "parts/sales.csv": SALES}
    project = write(files | {"conf.py": CONF + lexer, "index.md": page})
    result = build(project, "html", "-W")
    assert result.returncode == 0, result.stdout
    built = project.parent / "html/index.html"
    assert labels(built) == ["Noted", "Named", "Lisbon"]
    assert soup(built).select("#sales .glass") and soup(built).select(".admonition .glass")
    assert soup(built).select_one("pre").text.strip() == "type: bar"


def test_a_broken_block_gives_its_line_and_fails_every_strict_build(write):
    page = f"---\norphan: true\n---\n# Home\n\n{BROKEN}\n````{{note}}\n:class: wide\n\n{BROKEN}````\n"
    outside = {
        "index.md": f"{page}\n```{{include}} ../README.md\n```\n",
        "../README.md": f"Words\n\n{BROKEN}",
    }
    project = write(outside | {"conf.py": CONF})
    assert build(project).returncode == 0
    assert len(soup(project.parent / "html/index.html").select(".glass-error")) == 3
    strict = build(project, "html", "-W")
    assert strict.returncode == 1
    assert re.findall(r"(\w+.md:\d+): ERROR: ", strict.stdout) == [
        "index.md:10",
        "index.md:21",
        "README.md:7",
    ]


def test_charts_are_dark_only_when_the_theme_says_so(write, browser):
    project = write({"conf.py": CONF, "index.md": f"# Home\n\n{labelled('Lisbon')}"})
    assert build(project).returncode == 0
    with opened(browser, project.parent / "html/index.html", scheme="dark") as page:
        assert not is_dark(page)
        for switch, expected in {"dark": True, "light": False, "auto": True}.items():
            page.evaluate("value => document.body.dataset.theme = value", switch)
            assert is_dark(page) == expected
        page.emulate_media(color_scheme="light")
        assert not is_dark(page)


@pytest.fixture
def book(write):
    dataset = "```dg\nid: rows\ndata: {file: sales.csv}\n```\n"
    chapter = f"# Chapter\n\n{dataset}\n{block('{from: rows}', alt='Sales by town')}\n{TABLE}"
    return write({"conf.py": CONF, "index.md": CONTENTS, "a/chapter.md": chapter, "a/sales.csv": SALES})


def test_latex_takes_a_pdf_and_a_table(book):
    result = build(book, "latex", "-W")
    assert result.returncode == 0, result.stdout
    [picture] = (book.parent / "latex").glob("chart-*.pdf")
    assert picture.read_bytes().startswith(b"%PDF")
    text = (book.parent / "latex/shops.tex").read_text("utf-8")
    assert rf"\sphinxincludegraphics{{{{{picture.stem}}}.pdf}}" in text
    assert r"\begin{tabulary}" in text and "Cell" in text and "Made up" in text


def test_an_e_book_takes_svg_and_plain_text_the_description(book):
    result = build(book, "epub", "-W")
    assert result.returncode == 0, result.stdout
    with ZipFile(book.parent / "epub/Shops.epub") as epub:
        [picture] = [name for name in epub.namelist() if name.startswith("_images/")]
        assert b"Lisbon" in epub.read(picture)
        assert soup(epub.read("a/chapter.xhtml").decode()).img["src"] == f"../{picture}"
    assert build(book, "text", "-W").returncode == 0
    text = (book.parent / "text/a/chapter.txt").read_text("utf-8")
    assert "Sales by town" in text and "| Cell" in text
