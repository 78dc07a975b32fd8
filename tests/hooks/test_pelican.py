import pytest
from hooks.hosts import BROKEN, OTHER, REPORT, SALES, assert_report, labels, run, soup

pytestmark = pytest.mark.slow

SETTINGS = """
PATH = "content"
TIMEZONE = "UTC"
THEME = "simple"
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None
MARKDOWN = {"extension_configs": {"markdown.extensions.extra": {}, "glass": {}}}
"""
BAR = "```data-glass\ntype: bar\nx: k\ny: v\ndata: {file: sales.csv}\n```\n"


def article(title, text):
    return f"Title: {title}\nDate: 2026-03-01\n\n{text}"


def test_it_finds_data_beside_each_article_and_keeps_charts_out_of_summaries(write):
    project = write(
        {
            "pelicanconf.py": SETTINGS,
            "content/shops/report.md": article("Report", REPORT),
            "content/shops/sales.csv": SALES,
            "content/towns/report.md": article("Towns", REPORT),
            "content/towns/sales.csv": "k,v\nBraga,1\n",
            "content/other.md": article("Other", OTHER),
        }
    )
    result = run("pelican", "--fatal", "warnings", cwd=project)
    assert result.returncode == 0, result.stdout
    assert_report(project / "output/report.html")
    assert labels(project / "output/towns.html")[0] == "Braga"
    index = soup(project / "output/index.html")
    assert "Opening words" in index.text and "Between" in index.text
    assert not index.select("figure, style")
    assert not list((project / "output").rglob("*.csv"))


def test_pages_at_any_depth_share_one_style_sheet_and_one_script(write):
    settings = SETTINGS + 'ARTICLE_SAVE_AS = "posts/{slug}/index.html"\nDELETE_OUTPUT_DIRECTORY = True'
    files = {"content/report.md": article("Report", BAR), "content/plain.md": article("Plain", "Words")}
    project = write(files | {"pelicanconf.py": settings, "content/sales.csv": SALES})
    assert run("pelican", "--fatal", "warnings", cwd=project).returncode == 0
    folder = project / "output/posts/report"
    page = soup(folder / "index.html")
    [sheet], [script] = page.head.select("link[href*=glass]"), page.head.select("script[src*=glass]")
    assert ".glass{" in (folder / sheet["href"]).read_text("utf-8")
    assert (folder / script["src"]).stat().st_size > 1000
    assert not page.select("style, script:not([src])")
    assert "glass" not in (project / "output/posts/plain/index.html").read_text("utf-8")


def test_an_article_from_pelicans_cache_still_has_its_style(write):
    settings = SETTINGS + "CACHE_CONTENT = LOAD_CONTENT_CACHE = DELETE_OUTPUT_DIRECTORY = True"
    files = {"content/report.md": article("Report", BAR), "content/sales.csv": SALES}
    project = write(files | {"pelicanconf.py": settings})
    for _ in range(2):
        assert run("pelican", cwd=project).returncode == 0
        assert len(soup(project / "output/report.html").select("style")) == 1


def test_a_broken_block_gives_its_line_and_is_fatal_when_errors_are(write):
    project = write({"pelicanconf.py": SETTINGS, "content/a.md": article("A", BROKEN)})
    lenient = run("pelican", cwd=project)
    assert lenient.returncode == 0 and "a.md:8: error: " in lenient.stdout
    assert soup(project / "output/a.html").select(".glass-error")
    strict = run("pelican", "--fatal", "errors", cwd=project)
    assert strict.returncode == 1 and "a.md:8: error: " in strict.stdout
