"""The output folder without its record, and with files that were edited by hand."""

import re
import shutil
import textwrap

import pytest
from sites import bar, contents, gives_away

from glass import render_folder

CHART = textwrap.indent(bar(more="download: csv"), "  ").lstrip()
PLAN = f"WORDS ![[p.png]] <img src='my raw.png'>\n\n- {CHART}"
VAULT = {
    "a/Plan.md": f"---\npublish: true\n---\n{PLAN}",
    "a/Plain.md": "WORDS and no chart\n",
    "note.md": "stays ![[q.svg]]\n",
    "p.png": "PICTURE",
    "a/my raw.png": "PICTURE",
    "q.svg": "<svg>\n</svg>\n",
    "data.csv": "k,v\nROW,1\n",
}
HIDDEN = {
    "a/Plan.md": f"---\npublish: false\n---\n{PLAN}",
    "a/Plain.md": "---\ndraft: true\n---\nWORDS and no chart\n",
}
PAGE = {"html": "a/Plain.html", "markdown": "a/Plain.md"}

both_formats = pytest.mark.parametrize("format", list(PAGE))


def lose_record(folder):
    shutil.rmtree(folder / ".glass")


def change_line_ends(folder):
    for name, content in contents(folder).items():
        (folder / name).write_bytes(re.sub(rb"\r?\n", b"\r\n", content))


def minify(folder):
    for path in folder.rglob("*.html"):
        page = re.sub(rb'="([\w-]+)"(?=[ >])', rb"=\1", re.sub(rb">\s+<", b"><", path.read_bytes()))
        path.write_bytes(page.replace(b"</li>", b""))


def faults(site):
    return [re.sub(r"^site/(.*?):1: (\w+).*", r"\1 \2", message) for message in site.said]


@pytest.mark.parametrize("settings", ["", 'image_prefix = "/"'])
@pytest.mark.parametrize(
    "accidents", [[lose_record], [change_line_ends], [lose_record, change_line_ends], [minify, lose_record]]
)
@both_formats
@pytest.mark.slow
def test_what_became_private_is_removed(build, tmp_path, format, accidents, settings):
    site = build(VAULT | {"glass.toml": settings}, format=format)
    for accident in accidents:
        accident(site.folder)
    (site.folder / "CNAME").write_bytes(b"theirs")
    assert build(HIDDEN, format=format, cache=False).said == []
    render_folder("vault", "cold", format=format, cache=False)
    assert contents(site.folder) == contents(tmp_path / "cold") | {"CNAME": b"theirs"}


@both_formats
def test_what_was_recognised_is_recorded_again(build, format):
    lose_record(build(VAULT, format=format).folder)
    assert build(format=format).said == []
    site = build(dict.fromkeys(HIDDEN, "---\npublish: false\n---\nOther words"), format=format)
    assert (site.said, gives_away(site.folder, "WORDS"), gives_away(site.folder, "PICTURE")) == ([], [], [])


def test_a_site_that_was_built_elsewhere_and_came_without_its_record(build, write, tmp_path):
    site = build({"note.md": "stays"})
    render_folder(write(VAULT), "elsewhere")
    shutil.copytree("elsewhere", site.folder, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    assert (build(HIDDEN).said, gives_away(site.folder, "WORDS")) == ([], [])


def test_an_image_whose_original_is_gone_is_named(build, write):
    lose_record(build(VAULT).folder)
    (write({}) / "p.png").unlink()
    assert faults(build(HIDDEN)) == ["p.png error"]


def test_the_copy_of_a_deleted_note_is_named_until_someone_decides(build, write):
    site = build(VAULT, format="markdown")
    lose_record(site.folder)
    (site.folder / "about.md").write_bytes(b"The generator's own page")
    (write({}) / "a/Plain.md").unlink()
    for _ in range(2):
        assert faults(build(format="markdown")) == ["a/Plain.md error", "about.md error"]
    (site.folder / "a/Plain.md").unlink()
    assert faults(build(format="markdown")) == ["about.md error"]
    (site.folder / ".glass/unverified").unlink()
    assert (build(format="markdown").said, (site.folder / "about.md").exists()) == ([], True)


@both_formats
def test_a_first_build_leaves_the_folders_own_files_alone(build, tmp_path, format):
    theirs = {
        "about.md": b"![](p.png)",
        "about.html": b"<img src=logo.png>",
        "logo.png": b"",
        ".nojekyll": b"\n",
    }
    (tmp_path / "site").mkdir()
    for name, content in theirs.items():
        (tmp_path / "site" / name).write_bytes(content)
    site = build(VAULT | {"logo.png": ""}, format=format)
    assert site.said == []
    assert contents(site.folder).items() >= theirs.items()


def test_pages_that_someone_copied_are_theirs(build):
    site = build(VAULT)
    lose_record(site.folder)
    shutil.copytree(site.folder, site.folder / "2025")
    kept = contents(site.folder / "2025")
    assert (build(HIDDEN).said, contents(site.folder / "2025")) == ([], kept)


@pytest.mark.parametrize("accidents", [[], [lose_record]])
@pytest.mark.parametrize("then", [HIDDEN, {"a/Plain.md": "New words"}], ids=["hidden", "edited"])
@pytest.mark.parametrize("edit", [b"BY HAND chart", b"chart<!-- BY HAND -->", b"c"])
@both_formats
@pytest.mark.slow
def test_a_page_that_was_edited_by_hand_is_kept_and_named(build, format, edit, then, accidents):
    site = build(VAULT, format=format)
    page = site.folder / PAGE[format]
    edited = page.read_bytes().replace(b"no chart", edit)
    page.write_bytes(edited)
    for accident in accidents:
        accident(site.folder)
    for _ in range(2):
        assert (faults(build(then, format=format)), page.read_bytes()) == ([f"{PAGE[format]} error"], edited)
    page.unlink()
    assert build(format=format).said == []


@pytest.mark.parametrize(
    ("format", "settings", "then"),
    [
        ("html", "", "old"),
        ("html", "", "new"),
        ("markdown", "", "new"),
        ("markdown", 'image_prefix = "/"', "new"),
    ],
)
def test_an_old_output_in_the_root_is_not_data(write, format, settings, then):
    note = bar("{file: '**/*.csv'}", "download: csv") + "[Data](data.csv)"
    vault = write({"a/note.md": note, "a/data.csv": "k,v\na,101\n", "glass.toml": settings})
    render_folder(vault, vault / "old", format=format)
    lose_record(vault / "old")
    report = render_folder(vault, vault / then)
    [download] = (vault / then).glob("glass-assets/files/*/*.csv")
    assert download.read_text("utf-8-sig").split() == ["k,v", "a,101"]
    assert report.notes == 1
    assert [each.message[:31] for each in report.diagnostics] == (
        ["not read: it is a Markdown copy"] if format == "markdown" else []
    )


def test_a_site_tells_github_pages_to_keep_its_underscored_folders(build):
    assert ".nojekyll" in contents(build(VAULT).folder)
    assert ".nojekyll" not in contents(build(format="markdown").folder)


def test_a_missing_search_index_costs_no_edited_file(write, tmp_path):
    notes, site = write({"a.md": "x"}), tmp_path / "site"
    render_folder(notes, site)
    (site / "glass-assets/site.css").write_text("/* mine */", "utf-8")
    (site / "glass-assets/search.js").unlink()
    assert not render_folder(notes, site).ok
    assert (site / "glass-assets/site.css").read_text("utf-8") == "/* mine */"
