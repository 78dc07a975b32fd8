import pytest
from sites import bar, gives_away

from glass import render_folder


@pytest.mark.parametrize(
    "note",
    [
        "Seen %%SECRET%% kept",
        "Seen kept %%SECRET\n\nSECRET",
        "Seen\n%%\n# SECRET\n\n#SECRET [[SECRET]] ![[SECRET.png]]\n%%\nkept",
        "Seen <!-- SECRET\n\nSECRET --> kept",
        "Seen kept\n\n<!-- SECRET",
        "# Seen %%SECRET%%\nkept",
        "> Seen\n> %%\n> SECRET\n> %%\n> kept",
        "Seen\n%%\n```\nSECRET\n%%\nkept %%SECRET%%",
        "Seen ` tick\n\n%%SECRET%% kept ` tock",
        "Seen \\` %%SECRET%% kept \\`",
        "Seen `%%` kept %%SECRET%%",
        "Seen\n```\n%% <!--\n```\nkept %%SECRET%%",
        "|a|b|c|\n|-|-|-|\n| Seen` | %%SECRET%% | `kept |",
        "[Seen](https://example.org/`) %%SECRET%% `kept`",
        "# Seen\n\t- kept %%SECRET%%",
        "Seen\n" + "%%\n```\nSECRET\n```%%\n\nkept\n\n" * 30,
        "<div>\nSeen %%SECRET%% kept\n</div>",
        "[Seen %%SECRET%%](https://example.org) ![kept %%SECRET%%](https://example.org/a.png) kept",
        "---\ntitle: Seen %%SECRET%%\nmood: SECRET\n---\nkept",
        f"Seen\n%%\n{bar('{file: SECRET.csv}')}%%\nkept",
    ],
)
@pytest.mark.parametrize("settings", ["", "sanitize = false"])
@pytest.mark.slow
def test_comments_are_never_published(build, note, settings):
    site = build({"note.md": note, "SECRET.png": "", "glass.toml": settings})
    assert gives_away(site.folder, "SECRET") == []
    assert "Seen" in site.article.text and "kept" in site.article.text
    assert [said for said in site.said if "never closed" not in said] == []


def test_an_unclosed_comment_is_a_warning(build):
    said = build({"note.md": "---\n---\n%%a%%\n100%% sure\n\nrest"}).said
    assert said == ["note.md:4: warning: this comment is never closed, so it hides the rest of the note"]


def test_a_comment_line_leaves_a_table_whole(build):
    article = build({"note.md": "| a |\n|---|\n| 1 |\n%% | 2 | %%\n| 3 |"}).article
    assert [cell.text for cell in article.select("td")] == ["1", "3"]


@pytest.mark.parametrize(
    "head",
    [
        *(
            f"---\n{line}\n---\n"
            for line in ("publish: false", "Publish: FALSE", "publish: 'false'", "publish: no")
        ),
        *(
            f"---\n{line}\n---\n"
            for line in ("publish: 0", "publish: [false]", "publish: flase", "publish:false")
        ),
        *(
            f"---\n{line}\n---\n"
            for line in ("draft: true", 'DRAFT: "Yes"', "draft: 1", "publish: true\ndraft: on")
        ),
        *(
            f"---\n{line}\n---\n"
            for line in ("published: false", "title: a: b: [", "a: 1\na: 2", "made: {{date}}")
        ),
        "\ufeff--- \r\npublish: false\r\n--- \r\n",
        "\n\n---\npublish: false\n---\n",
        "---\npublish: false\n\n",
        "%% to do %%\n---\npublish: false\n---\n",
        "\n---\n# remark\npublish: false\n---\n",
        "---\na: 1\n---\n---\ndraft: true\n---\n",
        "--- # remark\npublish: false\n---\n",
        "+++\na = " + "[" * 2000 + "\n+++\n",
        "+++\ndraft = true\n+++\n",
    ],
)
@pytest.mark.slow
def test_a_private_note_leaves_no_trace(build, head):
    private = f"{head}SECRET #SECRET [[note]] ![[SECRET.png]]"
    public = "[[SECRET diary|my day]] ![[SECRET diary]] [x](SECRET/SECRET%20diary.md)"
    site = build({"SECRET/SECRET diary.md": private, "SECRET.png": "", "note.md": public})
    assert gives_away(site.folder, "SECRET") == []
    assert site.report.ok


@pytest.mark.parametrize("head", ["publish: true", "draft: false", "published: 2026-01-01", ""])
def test_other_front_matter_withholds_nothing(build, head):
    assert "Seen" in build({"note.md": f"---\n{head}\n---\nSeen"}).article.text


def test_front_matter_that_does_not_parse_is_a_warning(build):
    [said] = build({"Bad.md": "---\nok: 1\ntitle: a: b\n---\n"}).said
    assert said.startswith("Bad.md:3: warning: not published: its front matter does not parse")


def test_hidden_excluded_and_unlinked_files_stay_home(build):
    files = {
        "note.md": f"![[a]] ![](.hidden/p.png) ![[q.png]] ![[b]] [c](Work/c.md)\n{bar()}",
        "data.csv": "k,v,SECRET\na,1,SECRET\n",
        "glass.toml": 'exclude = ["private/", "*.secret.md", "/work", "[Old]/", "#inbox"]',
    }
    hidden = [
        ".trash/a.md",
        ".hidden/p.png",
        "x/Private/q.png",
        "Private/b.md",
        "k.SECRET.md",
        "Work/c.md",
        "u.png",
        "[Old]/o.md",
        "#inbox/i.md",
    ]
    site = build(files | dict.fromkeys(hidden, "SECRET"))
    assert gives_away(site.folder, "SECRET") == []


def test_only_marked_notes_when_asked(build):
    site = build(
        {"glass.toml": "marked_only = true", "note.md": "---\npublish: true\n---\n![[B]]", "B.md": "SECRET"}
    )
    assert site.report.notes == 1
    assert gives_away(site.folder, "SECRET") == []


def test_links_lead_nowhere_outside_the_root_or_into_private_places(build, write, tmp_path):
    (tmp_path / "outside").mkdir()
    for name in ("o.md", "o.png", "o.csv"):
        (tmp_path / "outside" / name).write_text("k,v\nSECRET,1\n", "utf-8")
    vault = write({".trash/t.md": "SECRET", "D.md": "---\ndraft: true\n---\nSECRET", "X/x.md": "SECRET"})
    links = {"a.md": "../outside/o.md", "a.png": "../outside/o.png", "data.csv": "../outside/o.csv"}
    links |= {
        "out": "../outside",
        "t.md": ".trash/t.md",
        "d.png": "D.md",
        "y": "X",
        "loop": ".",
        "self": "self",
    }
    for name, target in links.items():
        (vault / name).symlink_to(target)
    note = "![[a]] ![[a.png]] ![](../outside/o.png) ![[o.png]] ![[d.png]]\n"
    note += f"{bar()}{bar('{file: ../outside/o.csv}')}"
    site = build({"note.md": note, "glass.toml": 'exclude = ["X"]'})
    assert gives_away(site.folder, "SECRET") == []
    assert gives_away(site.folder, str(tmp_path)) == []
    assert (site.report.notes, site.report.count("error")) == (1, 2)


def test_a_subfolder_publishes_its_own_notes_and_the_files_they_link(write, tmp_path):
    files = {
        "Blog/post.md": f"![[Diary]] ![[p.png]]\n{bar()}",
        "Diary.md": "SECRET [[post]]",
        "files/p.png": "P",
    }
    vault = write(files | {".obsidian/app.json": "", "data.csv": "k,v\na,1\n"})
    report = render_folder(vault / "Blog", tmp_path / "site")
    assert (report.notes, report.charts, report.count("warning")) == (1, 1, 1)
    assert gives_away(tmp_path / "site", "SECRET") == []
    assert [path.read_bytes() for path in (tmp_path / "site").rglob("p.png")] == [b"P"]


def test_a_canvas_is_not_published(build):
    site = build({"note.md": "![[board.canvas]]", "board.canvas": '{"nodes": [{"file": "SECRET.md"}]}'})
    assert gives_away(site.folder, "SECRET") == []
    assert "only Obsidian can show it" in site.said[0]


@pytest.mark.parametrize(
    ("pattern", "meant"),
    [("Diary", "Diary.md"), ("[[Diary]]", "Diary.md"), ("notes/Work", "/Work"), ("Work, Diary.md", "Work")],
)
def test_an_exclusion_that_just_misses_stops_the_build(glass, write, tmp_path, pattern, meant):
    notes = dict.fromkeys(["notes/Diary.md", "notes/Work/a.md"], "SECRET")
    vault = write(notes | {"notes/glass.toml": f'exclude = ["Absent", "{pattern}"]'})
    result = glass("render", vault / "notes", "-o", tmp_path / "out")
    assert f"glass.toml:1: error: the pattern '{pattern}' in `exclude`" in result.stderr
    assert f"did you mean '{meant}'?" in result.stderr
    assert list(tmp_path.glob("out/**/*.html")) == []


def test_misnamed_settings_that_hide_notes_stop_the_build(glass, write, tmp_path):
    vault = write({"glass.toml.txt": 'exclude = ["a.md"]', "a.md": "SECRET"})
    result = glass("render", vault, "-o", tmp_path / "out")
    assert (result.exit_code, "only a file called glass.toml is read" in result.stderr) == (2, True)


@pytest.mark.parametrize(("settings", "path"), [("glass.toml", "notes"), ("notes/glass.toml", ".")])
def test_settings_that_hide_notes_are_never_passed_over(glass, write, tmp_path, settings, path):
    vault = write(
        {settings: 'exclude = ["Journal"]', "notes/.obsidian/a": "", "notes/Journal/a.md": "SECRET"}
    )
    result = glass("render", vault / path)
    assert (result.exit_code, "glass.toml:1: error: these settings hide notes" in result.stderr) == (2, True)
    assert not (tmp_path / "site").exists()


def test_naming_a_private_note_says_why_nothing_came_of_it(glass, write):
    said = glass("render", write({"a.md": "---\ndraft: true\n---\n"}) / "a.md").stderr
    assert "a.md:1: warning: nothing is published: every note here is private" in said


@pytest.mark.parametrize(
    "note",
    [
        "- item\n\t```ad-note\n\tShown %%SECRET%%\n\t```",
        "````ad-note\n```ad-warning\nShown %%SECRET%%\n```\n````",
        "````ad-note\nShown %%\n```ad-warning\n%% a\n%% SECRET\n```\nSECRET %%\n````",
        "````ad-note\n1. ```sh\n   make\n   ```\n2. Shown %%SECRET%%\n````",
        "~~~ ad-note %%SECRET%%\nShown\n~~~",
        "> ```ad-note\n> Shown %%SECRET%%",
    ],
)
def test_comments_in_an_admonition_stay_home(build, note):
    site = build({"note.md": note})
    assert "Shown" in site.article.text
    assert gives_away(site.folder, "SECRET") == []
