import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest
import yaml
from hooks.hosts import BROKEN, OTHER, REPORT, SALES, TABLE, block, labelled, soup
from markdown_it import MarkdownIt

IMAGE = re.compile(r"!\[Chart\]\((chart-[\w-]+\.svg)\)")
TRICKY = "{{< x >}} {{ y }} {% z %} <b>*a* [c](d) | `e` \\ &amp; _f_ $1 $2"


def chart(prefix=""):
    return labelled("Lisbon", prefix, alt="Chart")


@pytest.fixture
def copy(write, glass, tmp_path):
    """Gives the files of the copy."""

    def copy(files, status=0):
        result = glass("render", write(files), "-o", tmp_path / "copy", "--format", "markdown")
        assert result.exit_code == status, result.output
        paths = (path for path in (tmp_path / "copy").rglob("*") if path.is_file())
        found = {path.relative_to(tmp_path / "copy").as_posix(): path.read_bytes() for path in paths}
        return {name: content for name, content in found.items() if not name.startswith(".glass/")}

    return copy


@pytest.fixture
def copied(copy):
    """One note's copy, with `IMAGE` for each image link."""
    return lambda text: IMAGE.sub("IMAGE", copy({"note.md": text})["note.md"].decode())


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_other_byte_is_kept(copied, end):
    before = "\ufeff---\ntitle:   'A' # why\n---\n\n[[note|Me]]  \t\n\x0c\u2028\n\n<!--more-->\n\n"
    after = f"\n````md\n{chart()}````\n\n* no end"
    assert copied((before + chart() + after).replace("\n", end)) == f"{before}IMAGE\n{after}".replace(
        "\n", end
    )


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (f"- a\n{chart('  ')}- b\n", "- a\n  IMAGE\n- b\n"),
        (f"1. {chart('   ').lstrip()}2. b\n", "1. IMAGE\n2. b\n"),
        (f"- a\n\n{chart(chr(9))}", "- a\n\n\tIMAGE\n"),
        (f"> [!tip] T\n{chart('> ')}> more\n", "> [!tip] T\n> IMAGE\n> more\n"),
        (f"> - a\n>\n{chart('>   ')}", "> - a\n>\n>   IMAGE\n"),
        (f"{chart('> ')}outside\n", "> IMAGE\n>\noutside\n"),
        (f"{chart()}---\n", "IMAGE\n\n---\n"),
        (f"{chart()}[a]: https://example.org\n", "IMAGE\n\n[a]: https://example.org\n"),
        (f"| a |\n|---|\n{chart()}", "| a |\n|---|\n\nIMAGE\n"),
        (chart() + chart(), "IMAGE\n\nIMAGE\n"),
        (chart().rstrip(), "IMAGE"),
        (chart().removesuffix("```\n"), "IMAGE\n"),
        ("a\n```dg\nid: rows\ndata: {source: [{k: 1}]}\n```\nb\n", "a\n\nb\n"),
    ],
)
def test_an_image_stands_where_its_block_did(copied, written, expected):
    assert copied(written) == expected


@pytest.mark.parametrize(
    ("opening", "prefix", "holder"), [("> a\n> ", "> ", "blockquote"), ("- ", "  ", "li")]
)
def test_a_table_stays_in_its_container(copied, opening, prefix, holder):
    text = copied(opening + TABLE.replace("\n", f"\n{prefix}") + "after\n")
    html = soup(MarkdownIt().enable("table").render(text))
    assert [cell.text for cell in html.select(f"{holder} > table td")] == ["Cell", "3"]
    assert [each.text for each in html.select(f"{holder} > p")][-2:] == ["Made up", "after"]


def test_images_and_downloads_are_files_beside_the_note(copy):
    files = copy(
        {"a b/My note.md": block("{file: s.csv}", alt="Chart", download="[csv]"), "a b/s.csv": SALES}
    )
    image, download = re.findall(r"\]\((.*?)\)", files["a b/My note.md"].decode())
    assert set(files) == {"a b/My note.md", f"a b/{image}", f"a b/{download}"}
    assert b"Lisbon" in files[f"a b/{image}"] and b"var(--" not in files[f"a b/{image}"]
    assert b"Porto,5" in files[f"a b/{download}"]


def test_a_prefix_gives_the_images_address(copy):
    files = copy({"glass.toml": 'image_prefix = "/blog/"', "_posts/a.md": chart(), "b/a.md": chart()})
    places = [re.search(r"\(/blog/(.*)\)", files[name].decode())[1] for name in ("_posts/a.md", "b/a.md")]
    assert len(set(places)) == 2
    assert all(place in files and "_" not in place for place in places)


def test_what_is_private_stays_home(copy):
    note = (
        "---\ntitle: Open %%secret%%\ntags: [a]\n---\n![[shown.png]] [b](b.html) %%![[secret.png]]%%\n"
        f"<!-- secret\n{BROKEN}-->\n[[closed]] <img src='img/raw.png'>\n\n"
        f"{block('{file: s.csv}', alt='Chart')}"
    )
    files = copy(
        dict.fromkeys(
            ["shown.png", "secret.png", "unlinked.png", "img/raw.png", "b.html", "own.png"], "bytes"
        )
        | {"note.md": note, "s.csv": "k,v,other\na,1,secret", ".hidden/a.md": "secret"}
        | {"closed.md": f"---\npublish: false\n---\nsecret ![[own.png]]\n\n{chart()}"}
    )
    [image] = IMAGE.findall(files["note.md"].decode())
    assert set(files) == {"note.md", image, "shown.png", "img/raw.png", "b.html"}
    assert not any(b"secret" in content for content in files.values())
    assert files["note.md"].startswith(b"---\ntitle: Open \ntags: [a]\n---\n")


def test_a_comment_in_the_front_matter_ends_with_its_value(copied):
    text = copied("---\ntitle: Open%%secret\nweight: 3\nnote: Also%%secret\n---\nWords\n")
    assert yaml.safe_load(text.split("---")[1]) == {"title": "Open", "weight": 3, "note": "Also"}
    assert text.endswith("---\nWords\n")


def test_a_broken_block_is_reported_and_its_text_is_not_copied(write, glass, tmp_path):
    result = glass("render", write({"a.md": f"%%\nx\n%%\n{BROKEN}"}), "-o", "copy", "--format", "markdown")
    assert result.exit_code == 1 and "a.md:8: error: " in result.stderr
    text = (tmp_path / "copy/a.md").read_text("utf-8")
    assert text.startswith("**This chart could not be drawn") and "Lost" not in text


def generate(tmp_path, program, *arguments):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not on PATH")
    result = subprocess.run([program, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def test_hugo_builds_the_copy(copy, tmp_path):
    cells = f"```dg\ntype: table\ndata:\n  source:\n    - k: '{TRICKY}'\n```\n"
    tricky = labelled("Lisbon", alt=f"'{TRICKY}'")
    copy(
        {"glass.toml": 'image_prefix = "/"', "My Shops/sales.csv": SALES, "other.md": OTHER}
        | {"My Shops/Report.md": f"---\ntitle: Report\n---\n{REPORT}", "Text/index.md": f"{tricky}\n{cells}"}
    )
    (tmp_path / "config.toml").write_text('contentDir = "copy"', "utf-8")
    (tmp_path / "layouts/_default").mkdir(parents=True)
    (tmp_path / "layouts/_default/single.html").write_text("{{ .Content }}", "utf-8")
    generate(tmp_path, "hugo")
    report, text = (soup(tmp_path / "public" / name / "index.html") for name in ("my-shops/report", "text"))
    pictures = [(tmp_path / "public" / image["src"][1:]).read_text("utf-8") for image in report.select("img")]
    assert len(pictures) == 7 and "Lisbon" in pictures[0] and "Shared" in pictures[2]
    assert report.select("li img") and report.select("blockquote img")
    assert [cell.text for cell in report.select("td")] == ["Cell", "3"]
    assert text.td.text == TRICKY
    assert TRICKY in (text.img["alt"], unescape(text.img["alt"]))


@pytest.mark.slow
def test_the_manuals_hugo_recipe_gives_every_page(glass, tmp_path):
    top = Path(__file__).parents[2]
    recipe = re.search(r"\| Hugo \| `glass (.*) && hugo (.*?)`", (top / "docs/ci.md").read_text("utf-8"))
    notes = shutil.copytree(top / "notes", tmp_path / "notes")
    (notes / "glass.toml").write_text(
        'image_prefix = "/"\n' + (notes / "glass.toml").read_text("utf-8"), "utf-8"
    )
    (tmp_path / "config.toml").write_text('disableKinds = ["taxonomy", "term"]', "utf-8")
    (tmp_path / "layouts/_default").mkdir(parents=True)
    for layout in ("single", "list"):
        (tmp_path / f"layouts/_default/{layout}.html").write_text("<main>{{ .Content }}</main>", "utf-8")
    result = glass(*recipe[1].split())
    assert result.exit_code == 0, result.output
    generate(tmp_path, "hugo", *recipe[2].split())
    pages = [page for page in map(soup, (tmp_path / "site").rglob("*.html")) if page.select("main > *")]
    regions = list((tmp_path / "content/Review/By region").glob("[!_]*.md"))
    assert regions and f"Built {len(pages) - len(regions)} notes" in result.stderr
    charts = [image["src"] for page in pages for image in page.select("img[src*=chart-]")]
    assert charts and all((tmp_path / "site" / chart[1:]).is_file() for chart in charts)


@pytest.mark.parametrize(
    ("name", "settings", "is_hugo"),
    [
        ("hugo.yaml", "contentDir: copy", True),
        ("config/_default/hugo.toml", "[languages.en]\ncontentDir = 'copy'", True),
        ("hugo.toml", "", False),
        ("quartz.config.ts", "", False),
    ],
)
def test_for_hugo_an_index_that_would_hide_other_notes_is_renamed(copy, tmp_path, name, settings, is_hugo):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(settings, "utf-8")
    same = ["a/b/index.md", "c/d.md", "c/_index.md"]
    renamed = {"index.md": "_index.md", "a/Index.md": "a/_index.md", "c/index.md": "c/_index-2.md"}
    files = copy(dict.fromkeys([*same, *renamed], "Words"))
    assert set(files) == {*same, *(renamed.values() if is_hugo else renamed)}
