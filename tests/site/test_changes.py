import shutil
import sys
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest
from watchdog import events

from glass.site.changes import Changes
from glass.vault import Vault


@pytest.mark.slow
def test_a_burst_is_one_change_and_reads_and_ignored_folders_are_none(write, monkeypatch):
    monkeypatch.setattr("glass.site.changes._PAUSE_AFTER_ONE_SAVE", 0.5)
    monkeypatch.setattr("glass.site.changes._PAUSE_AFTER_A_BURST", 0.5)
    ignored = {".git/index": "", ".obsidian/workspace.json": "", "site/a.html": ""}
    folder = write(ignored | {"read.md": "x"})
    with Changes(Vault(folder, cache=False), folder / "site") as changes:
        (folder / "read.md").read_bytes()
        saved = {f"{number}.md": "x" for number in range(20)}
        write(ignored | saved)
        assert next(changes.until(Event())) == {folder / name for name in saved}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells when a file is closed")
@pytest.mark.parametrize(("name", "waits"), [("a.csv", False), ("a.md", True), ("glass.toml", True)])
def test_only_a_data_file_is_taken_as_soon_as_it_is_closed(write, monkeypatch, name, waits):
    monkeypatch.setattr("glass.site.changes._PAUSE_AFTER_ONE_SAVE", 0.3)
    folder, pauses, wait = write({name: "# a\n", "opened.sqlite": "x"}), [], Changes._next
    monkeypatch.setattr(Changes, "_next", lambda self, pause: pauses.append(pause) or wait(self, pause))
    with Changes(Vault(folder, cache=False), folder / "site") as changes:
        (folder / "opened.sqlite").open("r+b").close()
        with (folder / name).open("ab") as file:
            file.write(b"# b\n")
        assert next(changes.until(Event())) == {folder / name}
    assert (pauses[-1] == 0.3) == waits


@pytest.fixture(params=[{}, {"poll": True}], ids=["events", "poll"])
def watching(request, write, tmp_path, monkeypatch):
    """`sees` waits for a change to a path. A watcher that has gone deaf fails it in the end."""
    monkeypatch.setattr("glass.site.changes._POLL_SECONDS", 0.05, raising=False)
    folder, waits, wait = write({"a.md": "x", ".obsidian/app.json": "{}"}), iter(range(60)), Changes._next

    def counted_wait(changes, patience):
        found = wait(changes, patience)
        assert found or next(waits, None) is not None, "the change was never seen"
        return found

    monkeypatch.setattr(Changes, "_next", counted_wait)
    with Changes(Vault(folder, cache=False), tmp_path / "site", **request.param) as changes:
        bursts = changes.until(Event())
        yield SimpleNamespace(
            folder=folder, changes=changes, sees=lambda name: any(folder / name in burst for burst in bursts)
        )


@pytest.mark.slow
def test_a_root_that_is_replaced_is_still_followed(watching, write, tmp_path):
    watching.folder.rename(tmp_path / "old")
    write({})
    assert watching.sees("")
    write({"b.md": "y"})
    assert watching.sees("b.md")


def test_a_root_that_is_made_again_with_the_same_inode_is_still_followed(watching, write, monkeypatch):
    status, stat = watching.folder.stat(), Path.stat
    monkeypatch.setattr(
        Path, "stat", lambda path, **how: status if path == watching.folder else stat(path, **how)
    )
    shutil.rmtree(watching.folder)
    write({})
    assert watching.sees("a.md")
    write({"b.md": "y"})
    assert watching.sees("b.md")


def test_a_folder_that_was_moved_in_is_followed(watching, write, tmp_path):
    (tmp_path / "outside/deep").mkdir(parents=True)
    (tmp_path / "outside").rename(watching.folder / "inside")
    assert watching.sees("inside")
    write({"inside/deep/b.md": "y"})
    assert watching.sees("inside/deep/b.md")


def test_obsidians_settings_are_followed(watching, write):
    write({".obsidian/app.json": '{"userIgnoreFilters": ["a.md"]}'})
    assert watching.sees(".obsidian/app.json")


@pytest.mark.skipif(not hasattr(events, "EventsLostEvent"), reason="watchdog 6 does not report them")
def test_lost_events_start_a_build(watching):
    for emitter in watching.changes._observer.emitters:
        if emitter.watch.path == str(watching.folder):
            emitter.queue_event(events.EventsLostEvent(emitter.watch.path, is_directory=True))
    assert watching.sees("")


@pytest.mark.slow
def test_settings_outside_the_root_are_watched(write, tmp_path, monkeypatch):
    monkeypatch.setattr("glass.site.changes._PAUSE_AFTER_ONE_SAVE", 0.5)
    folder = write({".obsidian/app.json": "{}", "shared.toml": "", "blog/a.md": "x"})
    (folder / "blog/glass.toml").symlink_to(folder / "shared.toml")
    with Changes(Vault(folder / "blog", cache=False), tmp_path / "site") as changes:
        for name, text in {".obsidian/app.json": '{"a": 1}', "shared.toml": "# b"}.items():
            write({name: text, "blog/a.md": name})
            assert folder / name in next(changes.until(Event()))


def test_a_cache_in_the_root_is_no_change(write, tmp_path):
    folder = write({".cache/other": ""})
    with Changes(Vault(folder, cache=False), tmp_path / "site") as changes:
        write({f".cache/{'a' * 32}.sqlite-journal": "x", "a.md": "x"})
        assert next(changes.until(Event())) == {folder / "a.md"}
