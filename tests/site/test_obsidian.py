import json
import shutil

import pytest
from hooks.hosts import run
from sites import bar, gives_away, labels

from glass import render_folder, render_note
from glass.errors import UsageError

MARKED = "---\npublish: true\n---\n"


def settings(name, **values):
    return {f".obsidian/{name}.json": json.dumps(values)}


def pages(site):
    found = (path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    return sorted(
        name.removesuffix(".html") for name in found if not name.endswith(("index.html", "404.html"))
    )


@pytest.mark.parametrize(
    ("files", "withheld", "kept"),
    [
        (settings("app", userIgnoreFilters=["Archive/"]), "archive/x/a", "Work/Archive/a"),
        (settings("app", userIgnoreFilters=["", " Old "]), "Old things/a", "Gold"),
        (settings("app", userIgnoreFilters=[r"/(?<d>\d{4})-log/"]), "Work/2026-LOG", "Work/log"),
        (settings("app", userIgnoreFilters=["Cafe\u0301/"]), "Caf\u00e9/a", "Cafe/a"),
        (settings("publish", included=[], excluded=["My life"]), "My life/a", "My lifeboat/a"),
        (settings("templates", folder="/Meta/Forms/"), "Meta/Forms/a", "Meta/a"),
        (settings("daily-notes", folder="Days", template="Days/Blank"), "Days/Blank", "Days/Blanket"),
        (settings("plugins/templater-obsidian/data", templates_folder=".x/../T"), "T/a", "Tea"),
        (
            settings(
                "plugins/templater-obsidian/data",
                templates_folder="",
                folder_templates=[{"folder": "Books", "template": "Forms/Book.md"}, {"template": ""}],
            ),
            "Forms/Book",
            "Books/a",
        ),
        (settings("plugins/periodic-notes/data", weekly={"template": "Week.md"}), "Week", "Weeks/a"),
    ],
)
def test_what_obsidian_keeps_out_is_withheld(build, files, withheld, kept):
    site = build(files | {f"{withheld}.md": f"{MARKED}SECRET", f"{kept}.md": "Seen"})
    assert (pages(site.folder), site.said, gives_away(site.folder, "SECRET")) == ([kept], [], [])


def test_unset_folders_and_excluded_attachments_take_nothing_away(build):
    files = settings("templates", folder="/") | settings("app", userIgnoreFilters=["Files/"])
    site = build(files | settings("publish", excluded=None) | {"note.md": "![[a.png]]", "Files/a.png": "P"})
    assert (site.folder / "Files/a.png").read_bytes() == b"P"


@pytest.mark.parametrize(("root", "path"), [("", ""), ("", "V"), ("V/Blog/", "V/Blog")])
def test_the_settings_count_wherever_the_root_is(write, tmp_path, root, path):
    files = {"V/.obsidian/templates.json": '{"folder": "Blog/Forms"}', f"{root}glass.toml": ""}
    vault = write(files | {"V/Blog/Forms/a.md": "SECRET", "V/Blog/b.md": "Seen"})
    assert render_folder(vault / path, tmp_path / "site").notes == 1
    assert gives_away(tmp_path / "site", "SECRET") == []


def test_names_with_accents_are_withheld_under_an_ascii_locale(write):
    files = settings("templates", folder="Café") | {"glass.toml": 'exclude = ["Tagebücher"]'}
    vault = write(files | {"Café/a.md": "", "Tagebücher/a.md": "", "note.md": ""})
    run("glass", "render", ".", "-o", "site", cwd=vault, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert pages(vault / "site") == ["note"]


def test_a_link_to_a_template_is_withheld_too(build, write):
    vault = write(settings("templates", folder="Forms") | {"Forms/a.md": "SECRET", "note.md": ""})
    (vault / "b.md").symlink_to("Forms/a.md")
    assert pages(build().folder) == ["note"]


def test_an_exception_in_exclude_publishes_what_obsidian_keeps_out(build):
    files = settings("app", userIgnoreFilters=["A"]) | {"A1/a.md": "", "A2/a.md": ""}
    assert pages(build(files | {"glass.toml": 'exclude = ["!a1/"]'}).folder) == ["A1/a"]


@pytest.mark.parametrize("more", ["", ", private: true"])
def test_none_of_it_is_counted_as_data(build, more):
    files = settings("templates", folder="N/Forms") | settings("app", userIgnoreFilters=["N/Old"])
    files |= {f"N/{name}.md": f"---\nk: {name[:4]}\nv: 1\n---\n" for name in ("Read", "Forms/a", "Olds/a")}
    site = build(files | {"note.md": bar(f"{{notes: N{more}}}")})
    assert [label for label in labels(str(site.article)) if len(label) == 4] == ["Read"]


def test_a_changed_setting_is_followed(build):
    assert pages(build({"a.md": "", "b.md": ""}).folder) == ["a", "b"]
    assert pages(build(settings("app", userIgnoreFilters=["a"])).folder) == ["b"]
    assert pages(build(settings("app", userIgnoreFilters=["b"])).folder) == ["a"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{\n"userIgnoreFilters": ["A/"\n<<<<<<< HEAD', "app.json:3: error: cannot tell which notes"),
        ('["A/"]', "not a valid JSON object"),
        ('{"userIgnoreFilters": ["/*.md/"]}', "/*.md/ cannot be read"),
    ],
)
def test_settings_that_cannot_be_read_stop_the_build(glass, write, tmp_path, text, said):
    result = glass("render", write({".obsidian/app.json": text, "A/a.md": "SECRET"}))
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "site").exists()


MARKING = settings("app") | {"note.md": f"{MARKED}![[a]]", "J/a.md": "SECRET", "J/b.md": "SECRET"}


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_vault_that_marks_notes_publishes_only_those(build, format):
    site = build(MARKING | {"c.md": "---\ndraft: true\n---\n"}, format=format)
    [said] = site.said
    assert "warning: 2 notes are withheld" in said and "`marked_only = false`" in said
    assert (site.report.notes, gives_away(site.folder, "SECRET")) == (1, [])


@pytest.mark.parametrize(("choice", "notes"), [("true", 1), ("false", 3)])
def test_marked_only_settles_it(build, choice, notes):
    site = build(MARKING | {"glass.toml": f"marked_only = {choice}"})
    assert (site.report.notes, site.said) == (notes, [])


def test_the_first_mark_withholds_the_rest_and_only_in_obsidian(build):
    assert build({"a.md": MARKED, "b.md": ""}).report.notes == 2
    assert build(settings("app") | {"a.md": ""}).report.notes == 2
    assert pages(build({"a.md": MARKED}).folder) == ["a"]


def test_a_note_that_is_named_is_rendered_but_not_its_folder(write, tmp_path):
    vault = write(MARKING | settings("templates", folder="Forms") | {"Forms/a.md": "Seen"})
    assert "SECRET" in render_note(vault / "J/a.md").html and "Seen" in render_note(vault / "Forms/a.md").html
    named = render_folder(vault / "J/a.md", tmp_path / "one")
    assert (named.notes, named.diagnostics) == (1, [])
    assert render_folder(vault / "J", tmp_path / "all").notes == 0


@pytest.mark.parametrize(
    "files",
    [
        {"Blog/a.md": "---\ndg-publish: true\n---\n"},
        {"Blog/a.md": "---\nshare: true\n---\n"},
        {"Blog/a.md": "Hello"} | settings("publish", included=["Blog"]),
    ],
)
def test_other_tools_marks_withhold_the_rest_too(build, files):
    site = build(settings("app") | files | {"diary.md": "Dear diary"})
    assert pages(site.folder) == ["Blog/a"]
    assert "1 note is withheld" in site.said[0]
    assert pages(build({"glass.toml": "marked_only = true"}).folder) == []


def test_a_typo_in_the_only_marked_note_publishes_no_other(build):
    site = build(
        settings("app") | {"a.md": "---\npublish: true\ntitle: a: b\n---\n", "diary.md": "Dear diary"}
    )
    assert pages(site.folder) == []


def test_taking_off_the_last_mark_stops_the_build(build):
    site = build(settings("app") | {"a.md": MARKED, "diary.md": "Dear diary"})
    with pytest.raises(UsageError, match="no note says `publish: true` any more"):
        build({"a.md": "---\npublish: false\n---\n"})
    assert pages(site.folder) == []
    assert pages(build({"glass.toml": "marked_only = true"}).folder) == []
    assert pages(build({"glass.toml": "marked_only = false"}).folder) == ["diary"]


def test_a_glob_does_not_sweep_up_what_obsidian_excludes(build):
    note = '```data-glass\n{type: table, data: {file: "**/*.csv"}}\n```\n'
    files = {"note.md": note, "a.csv": "k,v\nash,1\n", "Own/b.csv": "k,v\nheron,1\n"}
    site = build(settings("app", userIgnoreFilters=["Own/"]) | files)
    assert "Obsidian keeps out" in site.said[0]
    assert "heron" not in site.article.text


def test_lost_settings_stop_the_build_and_keep_the_site(build, tmp_path):
    site = build(settings("app") | {"a.md": MARKED, "diary.md": "Dear diary"})
    shutil.rmtree(tmp_path / "vault/.obsidian")
    with pytest.raises(UsageError, match="is gone"):
        build({})
    assert pages(site.folder) == ["a"]
