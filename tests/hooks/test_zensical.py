import os

import pytest
from hooks.hosts import BROKEN, OTHER, REPORT, SALES, assert_report, block, labels, run

pytestmark = pytest.mark.slow

SETTINGS = """
[project]
site_name = "Shops"
watch = ["docs"]
exclude_docs = "*.csv"
[project.theme]
font = false
[project.markdown_extensions.pymdownx.superfences]
[project.markdown_extensions.glass]
"""
PAGES = {
    "docs/shops/report.md": f"---\ntitle: Report\n---\n{REPORT}",
    "docs/shops/sales.csv": SALES,
    "docs/other.md": OTHER,
}


def test_it_draws_every_block_and_follows_watched_data(write):
    project = write(PAGES | {"zensical.toml": SETTINGS})
    result = run("zensical", "build", "--strict", cwd=project)
    assert result.returncode == 0 and "watch" not in result.stdout, result.stdout
    report = project / "site/shops/report/index.html"
    assert_report(report)
    assert not list((project / "site").rglob("*.csv"))
    searched = (project / "site/search.json").read_text("utf-8")
    assert "Closing words" in searched
    assert "Lisbon" not in searched and "--glass" not in searched

    sales = write({"docs/shops/sales.csv": "k,v\nBraga,1\n"}) / "docs/shops/sales.csv"
    # Zensical compares whole seconds.
    os.utime(sales, (0, sales.stat().st_mtime + 5))
    run("zensical", "build", cwd=project)
    assert labels(report)[0] == "Braga"


def test_data_that_is_not_watched_is_pointed_out_once(write):
    project = write(PAGES | {"zensical.toml": SETTINGS.replace('watch = ["docs"]', "")})
    result = run("zensical", "build", "--strict", cwd=project)
    assert result.returncode == 0
    assert result.stdout.count("add 'docs' to its `watch` setting") == 1


def test_a_broken_block_gives_its_true_line_and_fails_a_strict_build(write):
    project = write({"zensical.toml": SETTINGS, "docs/index.md": f"---\ntitle: T\n---\n\n{BROKEN}"})
    lenient = run("zensical", "build", cwd=project)
    assert lenient.returncode == 0 and "index.md:9: error: " in lenient.stdout
    assert "glass-error" in (project / "site/index.html").read_text("utf-8")
    strict = run("zensical", "build", "-csf", "zensical.toml", cwd=project)
    assert strict.returncode == 1 and "index.md:9: error: " in strict.stdout


OPEN = SETTINGS.replace('exclude_docs = "*.csv"', "")


@pytest.mark.parametrize(
    "pages",
    [
        {"docs/index.md": block("{file: sales.csv}")},
        {"docs/index.md": block("{file: 's*.csv'}") + "<!-- [all](sales.csv) -->"},
        {"docs/index.md": block("{file: sales.csv}", titel="Broken")},
    ],
)
def test_a_build_that_would_publish_a_data_file_fails_and_names_the_setting(write, pages):
    result = run("zensical", "build", cwd=write({"zensical.toml": OPEN, "docs/sales.csv": SALES} | pages))
    assert result.returncode == 1
    assert "publish these data files whole: /sales.csv; add them to its `exclude_docs`" in result.stdout


def test_a_data_file_that_a_page_links_to_is_published(write):
    pages = {"docs/index.md": block("{file: my sales.csv}"), "docs/a/b.md": "[All](../my%20sales.csv)"}
    project = write({"zensical.toml": OPEN, "docs/my sales.csv": SALES, "docs/glass.toml": ""} | pages)
    result = run("zensical", "build", cwd=project)
    assert result.returncode == 0 and "Zensical publishes glass.toml" in result.stdout, result.stdout
    assert (project / "site/my sales.csv").read_text("utf-8") == SALES
