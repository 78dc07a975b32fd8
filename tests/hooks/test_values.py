"""`dg:` spans in every host."""

import os

import pytest
from hooks.hosts import run, soup
from hooks.test_libraries import with_fenced_code, with_markdown_it, with_superfences
from hooks.test_mkdocs import MATERIAL
from hooks.test_pelican import SETTINGS as PELICAN
from hooks.test_sphinx import CONF, CONTENTS, build
from hooks.test_zensical import SETTINGS as ZENSICAL
from markdown import markdown

from glass import GlassError

pytestmark = pytest.mark.slow

NAME = "<img src=x> **b** [a](b) &amp; {: .c} $x$ :smile:"
SALES = f"name,net\n{NAME},$1200\nHill,$300\n"
DATASET = "```dg\nid: sales\ndata: {file: sales.csv}\n```\n"
PAGE = f"""# Sales of `dg: sum(sales.net)`

By **`dg: first(sales.name)`**, as ``dg: count(sales)`` and `` `dg: count(sales)` `` do not say.

<!-- `dg: last(sales.name)` -->

Words <!-- `dg: last(sales.name)` --> around.

```text
`dg: nothing.here`
```

- In [`dg: count(sales)` shops](https://example.org)

{DATASET}"""
FAULTY = f"Words\nand `dg: sales.net`.\n\n{DATASET}"


def assert_filled(page, total="$1,500"):
    html = soup(page)
    assert any(heading.text.startswith(f"Sales of {total}") for heading in html.select("h1"))
    assert NAME in [strong.text for strong in html.select("strong")]
    assert [code.text for code in html.select("p code")] == ["dg: count(sales)", "`dg: count(sales)`"]
    assert html.select_one("li a[href='https://example.org']").text == "2 shops"
    assert "`dg: nothing.here`" in html.select_one("pre").text
    assert "Hill" not in str(html)


@pytest.mark.parametrize("convert", [with_markdown_it, with_fenced_code, with_superfences])
def test_a_library_fills_spans_with_or_without_a_file(write, convert, caplog):
    folder = write({"sales.csv": SALES, "page.md": PAGE})
    assert_filled(convert(PAGE, path=str(folder / "page.md"), strict=True))
    assert_filled(convert(PAGE, root=str(folder), strict=True))
    assert soup(convert(FAULTY, root=str(folder))).p.text == "Words\nand [?]."
    assert "<page>:2: error: 'dg: sales.net': 'sales' has 2 rows" in caplog.text
    with pytest.raises(GlassError, match=r"page\.md:5: error"):
        convert(FAULTY, path=str(write({"page.md": f"---\na: b\n---\n{FAULTY}"}) / "page.md"), strict=True)


def test_a_value_stays_text_in_a_table_of_contents(write):
    options = {"glass": {"root": str(write({"sales.csv": SALES}))}}
    text = f"[TOC]\n\n# `dg: first(sales.name)`\n\n{DATASET}"
    html = soup(markdown(text, extensions=["glass", "toc", "extra"], extension_configs=options))
    assert (html.h1.text, html.select_one(".toc a").text, html.img) == (NAME, NAME, None)


def test_each_is_explained_or_its_variable_is_set(write, caplog):
    text = "---\neach: {SHOP: [Quay, Hill]}\n---\n\nAt `dg: ${SHOP}`"
    path = str(write({"page.md": text}) / "page.md")
    with_markdown_it(text, path=path)
    assert "page.md:5: error: this generator makes one page from a note" in caplog.text
    write({"glass.toml": "[vars]\nSHOP = 'Quay'"})
    assert "At Quay" in with_markdown_it(text, path=path, strict=True)


def test_mkdocs_has_values_in_its_pages_navigation_and_search(write):
    files = {"mkdocs.yml": MATERIAL, "docs/index.md": "Home", "docs/page.md": PAGE, "docs/sales.csv": SALES}
    project = write(files | {"docs/only.md": "Just `dg: max(page#sales.net)`"})
    result = run("mkdocs", "build", "--strict", cwd=project)
    assert result.returncode == 0, result.stdout
    assert_filled(project / "site/page/index.html")
    assert "Sales of $1,500" in soup(project / "site/index.html").select_one(".md-nav").text
    assert "Just $1,200" in (project / "site/search/search_index.json").read_text("utf-8")
    assert not list((project / "site").rglob("*.csv"))

    write({"docs/sales.csv": SALES.replace("1200", "1700")})
    run("mkdocs", "build", "--dirty", cwd=project)
    assert "Just $1,700" in soup(project / "site/only/index.html").text
    write({"docs/page.md": FAULTY})
    result = run("mkdocs", "build", "--strict", cwd=project)
    assert result.returncode == 1 and "page.md:2: error" in result.stdout


def test_zensical(write):
    project = write({"zensical.toml": ZENSICAL, "docs/page.md": PAGE, "docs/sales.csv": SALES})
    result = run("zensical", "build", "--strict", cwd=project)
    assert result.returncode == 0, result.stdout
    assert_filled(project / "site/page/index.html")
    sales = write({"docs/sales.csv": SALES.replace("1200", "1700")}) / "docs/sales.csv"
    os.utime(sales, (0, sales.stat().st_mtime + 5))
    run("zensical", "build", cwd=project)
    assert_filled(project / "site/page/index.html", "$2,000")


def test_pelican_has_values_in_articles_and_summaries(write):
    settings = PELICAN.replace('"glass": {}', '"glass": {}, "toc": {}')
    article = f"Title: Page\nDate: 2026-03-01\n\n{PAGE}"
    project = write({"pelicanconf.py": settings, "content/page.md": article, "content/sales.csv": SALES})
    result = run("pelican", "--fatal", "warnings", cwd=project)
    assert result.returncode == 0, result.stdout
    assert_filled(project / "output/page.html")
    assert NAME in soup(project / "output/index.html").text


def test_sphinx_has_values_in_titles_directives_and_included_files(write):
    more = "\n% `dg: last(sales.name)`\n\n```{note}\nAt most `dg: max(sales.net)`.\n```\n"
    project = write(
        {"conf.py": CONF + "exclude_patterns = ['part.md']\nmyst_enable_extensions = ['dollarmath']\n"}
        | {"index.md": CONTENTS, "page.md": PAGE + more, "sales.csv": SALES}
        | {"whole.md": "# Whole\n\n```{include} part.md\n```\n", "part.md": "Least `dg: min(page#sales.net)`"}
        | {f"filler{number}.md": "# Filler" for number in range(6)}
    )
    site = project.parent / "html"
    result = build(project, "html", "-W", "-j", "2")
    assert result.returncode == 0, result.stdout
    assert_filled(site / "page.html")
    assert "At most $1,200." in soup(site / "page.html").select_one(".note").text
    assert "Least $300" in soup(site / "whole.html").text

    write({"sales.csv": SALES.replace("300", "800")})
    assert build(project, "html", "-W").returncode == 0
    assert "Sales of $2,000" in soup(site / "index.html").text
    assert "Least $800" in soup(site / "whole.html").text
    write({"page.md": f"# Page\n{FAULTY}"})
    result = build(project, "html", "-W")
    assert result.returncode != 0 and "page.md:3: ERROR: 'dg: sales.net'" in result.stdout
