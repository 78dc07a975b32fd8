import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest
from browser import opened
from hooks.hosts import (
    BROKEN,
    OTHER,
    REPORT,
    SALES,
    assert_report,
    block,
    is_dark,
    labelled,
    labels,
    run,
    soup,
)

pytestmark = pytest.mark.slow

PLAIN = "site_name: Shops\nplugins: [search, glass]\n"
MATERIAL = """
site_name: Shops
theme:
  name: material
  font: false
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, toggle: {icon: material/eye, name: Dark}}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, toggle: {icon: material/eye, name: Light}}
plugins: [search, glass]
markdown_extensions:
  - admonition
  - pymdownx.details
  - pymdownx.snippets
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
"""
PAGES = {
    "docs/shops/report.md": f"---\ntitle: Report\n---\n{REPORT}",
    "docs/shops/sales.csv": SALES,
    "docs/other.md": OTHER,
}


def build(project, *options, **environment):
    return run("mkdocs", "build", *options, cwd=project, **environment)


def test_material_draws_every_block_and_a_second_build_redraws_nothing(write):
    nested = f'!!! note\n\n{labelled("Noted", "    ")}\n=== "Tab"\n\n{labelled("Tabbed", "    ")}'
    index = f'# Home\n\n{nested}\n--8<-- "part.txt"\n'
    project = write(PAGES | {"mkdocs.yml": MATERIAL, "docs/index.md": index, "part.txt": labelled("Snipped")})
    first = build(project, "--strict")
    assert first.returncode == 0, first.stdout
    report = project / "site/shops/report/index.html"
    assert_report(report)
    home = project / "site/index.html"
    assert labels(home) == ["Noted", "Tabbed", "Snipped"]
    assert soup(home).select(".admonition > figure.glass") and soup(home).select(".tabbed-block > .glass")
    searched = (project / "site/search/search_index.json").read_text("utf-8")
    assert "Closing words" in searched and "Lisbon" not in searched

    before = report.read_bytes()
    second = build(project, "--strict", PYTHONPROFILEIMPORTTIME="1")
    assert "0 of 12 blocks run" in second.stdout
    assert "pandas" not in second.stdout and "altair" not in second.stdout
    assert report.read_bytes() == before


def test_material_charts_fill_the_column_and_follow_its_switch(write, browser):
    project = write({"mkdocs.yml": MATERIAL, "docs/index.md": labelled("Lisbon")})
    assert build(project, "--strict").returncode == 0
    with opened(browser, project / "site/index.html", scheme="dark") as page:
        page.wait_for_selector("body[data-md-color-scheme=slate]")
        assert is_dark(page)
        assert page.locator(".glass svg").bounding_box()["width"] > 600
        page.click("label[title=Light]")
        page.wait_for_selector("body[data-md-color-scheme=default]")
        assert not is_dark(page)


def test_the_plain_theme_needs_no_superfences_and_its_search_skips_charts(write):
    project = write(PAGES | {"mkdocs.yml": PLAIN})
    assert build(project, "--strict").returncode == 0
    assert_report(project / "site/shops/report/index.html")
    entries = json.loads((project / "site/search/search_index.json").read_text("utf-8"))["docs"]
    searched = " ".join(entry["text"] for entry in entries)
    assert "Closing words" in searched and "Lisbon" not in searched


def test_data_stays_out_of_the_site_unless_it_is_linked(write):
    names = ["used", "parts/1", "linked too", "raw", "listed", "of-draft", "of-broken", "unused"]
    page = "\n".join(
        [
            *(
                block(f"{{file: '{name}.csv'}}")
                for name in ("used", "parts/*", "linked too", "raw", "listed")
            ),
            block("{file: rows.json}"),
            '<a href="http://[no">Not an address</a>\n',
            block("{file: of-broken.csv}", tilte="Misspelt"),
            '[Rows](<linked too.csv>), <a href="/sub/raw.csv">more</a>, and `used.csv` in prose.',
        ]
    )
    settings = (
        "site_url: https://example.org/sub/\ndraft_docs: draft.md\nnav: [page.md, {Rows: listed.csv}]\n"
    )
    project = write(
        {f"docs/{name}.csv": SALES for name in names}
        | {"docs/page.md": page, "docs/draft.md": block("{file: of-draft.csv}"), "docs/glass.toml": ""}
        | {"mkdocs.yml": PLAIN + settings, "docs/rows.json": '[{"k": "a", "v": 1}]'}
    )
    assert build(project).returncode == 0
    copied = {path.name for path in (project / "site").rglob("*") if path.suffix in (".csv", ".toml")}
    assert copied == {"linked too.csv", "raw.csv", "listed.csv", "unused.csv"}
    assert not (project / "site/rows.json").exists()


@pytest.mark.parametrize("switch", ["plugins: [glass]", "markdown_extensions: [glass]"])
def test_a_broken_block_gives_its_true_line_and_fails_a_strict_build(write, switch):
    page = f"---\r\ntitle: T\r\n---\r\n\r\n\r\n{BROKEN}\n{block('{file: sales.csv}')}\n{BROKEN}"
    project = write({"mkdocs.yml": f"site_name: S\n{switch}", "docs/a/b.md": page, "docs/a/sales.csv": SALES})
    lenient = build(project)
    assert lenient.returncode == 0
    built = project / "site/a/b/index.html"
    assert labels(built) == ["Lisbon"] and len(soup(built).select(".glass-error")) == 2
    strict = build(project, "--strict")
    assert strict.returncode == 1
    assert "b.md:10: error: " in strict.stdout and "b.md:26: error: " in strict.stdout
    assert "Traceback" not in strict.stdout


def test_a_mistake_in_the_settings_is_located(write):
    project = write({"mkdocs.yml": PLAIN, "glass.toml": '\nthem = "print"', "docs/index.md": "Words"})
    result = build(project)
    assert result.returncode == 1
    assert "glass.toml:2: error: " in result.stdout and "Traceback" not in result.stdout


def test_a_blog_index_shows_each_posts_own_data(write):
    post = f"---\ndate: 2026-03-01\n---\n# Post\n\n{block('{file: sales.csv}')}\n{BROKEN}"
    project = write(
        {"mkdocs.yml": MATERIAL.replace("search,", "blog,"), "docs/blog/index.md": "# Blog"}
        | {f"docs/blog/posts/{town}/post.md": post.replace("Post", town) for town in ("Braga", "Faro")}
        | {f"docs/blog/posts/{town}/sales.csv": f"k,v\n{town},1" for town in ("Braga", "Faro")}
    )
    result = build(project)
    assert sorted(labels(project / "site/blog/index.html")) == ["Braga", "Faro"]
    assert result.stdout.count("post.md:18: error: ") == 2
    assert not list((project / "site").rglob("*.csv"))


@pytest.mark.parametrize("options", [[], ["--dirty"]])
def test_serve_follows_data_outside_the_docs_folder(write, options):
    pages = {"docs/index.md": block("{file: data/sales.csv}"), "data/sales.csv": SALES}
    project = write(pages | {"mkdocs.yml": PLAIN, "glass.toml": ""})
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def comes_to_show(label):
        for _ in range(600):
            with suppress(OSError), build_opener(ProxyHandler({})).open(f"http://{address}/") as response:
                if labels(response.read().decode()) == [label]:
                    return True
            time.sleep(0.1)
        return False

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-q", "-a", address, *options]
    with subprocess.Popen(command, cwd=project) as server:
        try:
            assert comes_to_show("Lisbon")
            write({"data/sales.csv": "k,v\nBraga,1\n"})
            assert comes_to_show("Braga")
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("plugins", "structure", "names"),
    [
        ("[glass, i18n]", "suffix", ["index.md", "sales.csv", "index.de.md", "umsatz.csv"]),
        ("[i18n, glass]", "folder", ["en/index.md", "en/sales.csv", "de/index.md", "de/umsatz.csv"]),
    ],
)
def test_each_language_of_a_translated_site_has_its_charts_and_none_its_data(
    write, plugins, structure, names
):
    languages = "[{locale: en, name: English, default: true}, {locale: de, name: Deutsch}]"
    plugins = plugins.replace("i18n", f"{{i18n: {{docs_structure: {structure}, languages: {languages}}}}}")
    texts = [block("{file: sales.csv}"), SALES, block("{file: umsatz.csv}"), "k,v\nBonn,1\n"]
    pages = {f"docs/{name}": text for name, text in zip(names, texts, strict=True)}
    project = write({"mkdocs.yml": f"site_name: Shops\nplugins: {plugins}"} | pages)
    result = build(project, "--strict")
    assert result.returncode == 0, result.stdout
    for page, label in ((project / "site/index.html", "Lisbon"), (project / "site/de/index.html", "Bonn")):
        assert labels(page) == [label]
        [sheet] = soup(page).select("link[href$='glass-figures.css']")
        assert "--glass" in (page.parent / sheet["href"]).read_text("utf-8")
    assert not list((project / "site").rglob("*.csv"))
