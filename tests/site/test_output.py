"""The output folder, also when things go wrong."""

import errno
import os
import shutil
import signal
import subprocess
import sys

import pytest
from sites import bar, contents, gives_away

from glass import GlassError, render_folder
from glass.site import pages
from glass.vault.files import digest_of

NOTE = {
    "a/Plan.md": f"WORDS ![[p.png]]\n{bar(more='download: csv')}",
    "p.png": "PICTURE",
    "data.csv": "k,v\nROW,1\n",
}


@pytest.mark.parametrize("change", ["delete", "hide"])
def test_a_page_goes_with_its_attachments_and_downloads(build, write, change):
    site = build(NOTE | {"note.md": "stays"})
    assert any(name.endswith("data.csv") for name in gives_away(site.folder, "ROW"))
    if change == "delete":
        (write({}) / "a/Plan.md").unlink()
    build(
        {"a/Plan.md": "---\npublish: false\n---\n" + NOTE["a/Plan.md"]} if change == "hide" else {},
        cache=False,
    )
    assert [
        name for word in ("Plan", "WORDS", "PICTURE", "ROW") for name in gives_away(site.folder, word)
    ] == []
    assert not (site.folder / "a").exists()


def test_files_of_others_are_neither_replaced_nor_removed(build, tmp_path):
    (tmp_path / "site").mkdir()
    theirs = {"CNAME": b"theirs", "note.html": b"theirs too"}
    for name, content in theirs.items():
        (tmp_path / "site" / name).write_bytes(content)
    site = build({"note.md": "mine", "other.md": "built"})
    assert site.said == [
        "site/note.html:1: error: cannot write this file: "
        "glass did not write the file that is there; move it away"
    ]
    build({"note.md": "---\ndraft: true\n---\n"})
    assert contents(site.folder).items() >= theirs.items()
    assert "other.html" in contents(site.folder)


def test_a_file_that_someone_put_in_a_pages_place_is_theirs(build, write):
    site = build({"note.md": "![[p.png]]", "b.md": "x", "p.png": "same"})
    theirs = {"index.html": b"home", "b.html": b"b", "q.png": b"same"}
    for name, content in theirs.items():
        (site.folder / name).write_bytes(content)
    (write({}) / "b.md").unlink()
    said = build({"note.md": "![[q.png]]", "q.png": "same"}).said
    assert [message.split(": ")[:2] for message in said] == [
        ["site/b.html:1", "warning"],
        ["site/index.html:1", "error"],
    ]
    build({"note.md": "no picture"})
    assert contents(site.folder).items() >= theirs.items()


def test_a_file_can_become_a_folder_and_back(build, write):
    build({"note.md": "[x](x)", "x": "file"})
    (write({}) / "x").unlink()
    assert build({"x/b.md": "note"}).said == []
    shutil.rmtree(write({}) / "x")
    site = build({"x": "file"})
    assert (site.said, (site.folder / "x").read_bytes()) == ([], b"file")


def test_nothing_is_written_or_removed_outside_the_output(build, tmp_path):
    site = build({"note.md": "x"})
    (tmp_path / "away").mkdir()
    (tmp_path / "away/keep").write_bytes(b"kept")
    (site.folder / "a").symlink_to(tmp_path / "away")
    kept = digest_of(b"kept")
    (site.folder / ".glass/files").write_text(
        "".join(f'["{name}", "{kept}"]\n' for name in ("../away/keep", "a/keep")) + "[damaged", "utf-8"
    )
    assert not build({"a/b.md": "y"}).report.ok
    assert contents(tmp_path / "away") == {"keep": b"kept"}


@pytest.mark.parametrize("output", ["vault", ".", "vault/a"])
def test_an_output_folder_that_holds_notes_is_refused(write, output):
    with pytest.raises(GlassError, match="choose another with -o"):
        render_folder(write(NOTE), output)


def test_a_folder_of_data_is_no_output_folder(write):
    vault = write({"a.md": "", "data/sales.csv": "k,v\na,1\n"})
    with pytest.raises(GlassError, match="has data in it"):
        render_folder(vault, vault / "data")
    assert [path.name for path in (vault / "data").iterdir()] == ["sales.csv"]


def test_notes_elsewhere_in_the_root_are_no_output_folder_either(write):
    vault = write({"glass.toml": "", "Blog/a.md": "", "Work/b.md": ""})
    with pytest.raises(GlassError, match="has notes in it"):
        render_folder(vault / "Blog", vault / "Work")


def test_output_among_the_notes_is_never_read(write):
    vault = write({"note.md": bar("{file: '**/*.csv'}", "download: csv"), "data.csv": "k,v\na,1\n"})
    render_folder(vault, vault / "copy", format="markdown")
    render_folder(vault, vault / "site")
    first = contents(vault / "site")
    assert render_folder(vault, vault / "site", cache=False).notes == 1
    assert contents(vault / "site") == first
    assert b"a,1" in next(content for name, content in first.items() if name.endswith(".csv"))


@pytest.mark.slow
def test_a_page_that_was_removed_or_spoilt_is_written_again(build):
    site = build(NOTE | {"note.md": "x"})
    whole = contents(site.folder)
    (site.folder / "note.html").write_bytes(whole["note.html"].replace(b"\n", b"\r\n"))
    (site.folder / "p.png").unlink()
    assert build().report.changed == {"note.html", "p.png"}
    assert contents(site.folder) == whole


def test_a_full_disk_leaves_the_old_pages_whole(build, monkeypatch):
    site = build({"note.md": "old"})
    before = contents(site.folder)

    def write_half(chunks, file):
        file.write(b"".join(chunks)[:100])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as full:
        full.setattr("glass.site.output._writing", write_half)
        assert any("No space left" in message for message in build({"note.md": "new"}).said)
    assert contents(site.folder) == before
    assert "new" in build().article.text


def test_a_note_that_vanishes_during_a_build_spoils_no_other(build, write, monkeypatch):
    note_page = pages.note_page

    def vanish_first(vault, *page):
        (vault.root / "gone.md").unlink(missing_ok=True)
        return note_page(vault, *page)

    monkeypatch.setattr(pages, "note_page", vanish_first)
    site = build({"gone.md": "x", "note.md": "fine"})
    assert (site.said, gives_away(site.folder, "gone")) == ([], [])
    assert "fine" in site.article.text
    assert build().said == []


def test_a_note_that_cannot_be_read_is_an_error_and_spoils_no_other(build, monkeypatch):
    def refuse(path, *arguments, **options):
        if path.endswith("locked.md"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open(path, *arguments, **options)

    monkeypatch.setattr("glass.vault.files.open", refuse, raising=False)
    site = build({"locked.md": "x", "note.md": "fine"})
    assert site.said == ["locked.md:1: error: not published: cannot read 'locked.md': Permission denied"]
    assert "fine" in site.article.text


def test_a_fault_while_drawing_fails_one_block_and_is_not_remembered(build, monkeypatch):
    monkeypatch.delenv("GLASS_DEBUG")
    with monkeypatch.context() as broken:
        broken.setattr("glass.render.draw", lambda *_: {}["/private/path"])
        site = build(NOTE)
    assert "glass failed here (KeyError)" in site.said[0]
    assert gives_away(site.folder, "/private/path") == []
    assert build().said == []


def start_build(vault, site):
    return subprocess.Popen([sys.executable, "-m", "glass", "render", vault, "-o", site, "-q"])


MANY = {f"n{number}.md": f"note {number} [[n{number // 2}]]" for number in range(150)}


@pytest.mark.parametrize("pages_written", [1, 80])
@pytest.mark.parametrize("how", [getattr(signal, "SIGKILL", signal.SIGTERM), signal.SIGINT])
@pytest.mark.slow
def test_after_a_killed_build_pages_are_whole_and_the_next_build_is_right(
    write, tmp_path, pages_written, how
):
    vault, site = write(MANY), tmp_path / "site"
    with start_build(vault, site) as process:
        while process.poll() is None and len(list(site.glob("*.html"))) < pages_written:
            pass
        process.send_signal(how)
    assert all(path.read_text("utf-8").endswith("</html>") for path in site.glob("*.html"))
    (vault / "n0.md").unlink()
    render_folder(vault, site)
    render_folder(vault, tmp_path / "cold", cache=False)
    assert contents(site) == contents(tmp_path / "cold")


@pytest.mark.slow
def test_two_builds_at_once(write, tmp_path):
    vault = write(MANY)
    builds = [start_build(vault, tmp_path / "site") for _ in range(2)]
    assert [process.wait() for process in builds] == [0, 0]
    render_folder(vault, tmp_path / "cold", cache=False)
    assert contents(tmp_path / "site") == contents(tmp_path / "cold")
