from glass.site.changes import Changes
from glass.vault import Vault


def test_a_burst_is_one_change_and_reads_and_ignored_folders_are_none(write, monkeypatch):
    monkeypatch.setattr("glass.site.changes._PAUSE_AFTER_ONE_SAVE", 0.5)
    monkeypatch.setattr("glass.site.changes._PAUSE_AFTER_A_BURST", 0.5)
    ignored = {".git/index": "", ".obsidian/workspace.json": "", "site/a.html": ""}
    folder = write(ignored | {"read.md": "x"})
    with Changes(Vault(folder, cache=False), folder / "site") as changes:
        (folder / "read.md").read_bytes()
        saved = {f"{number}.md": "x" for number in range(20)}
        write(ignored | saved)
        assert next(iter(changes)) == {folder / name for name in saved}


def test_a_root_that_is_replaced_is_still_followed(write, tmp_path):
    folder = write({"a.md": "x"})
    with Changes(Vault(folder, cache=False), tmp_path / "site") as changes:
        folder.rename(tmp_path / "old")
        write({})
        bursts = iter(changes)
        next(bursts)
        write({"b.md": "y"})
        assert any(folder / "b.md" in burst for burst in bursts)
