"""A cache that CI keeps: it serves another checkout and another installation of the same versions."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sites import bar, contents

import glass as package
from glass import render_folder

FILES = {"a.md": bar(), "b.md": bar(more="title: B"), "data.csv": "k,v\nplover,1\n"}


def test_a_fresh_checkout_elsewhere_runs_no_block(write, tmp_path):
    assert render_folder(write(FILES), "site", cache_dir="kept").redrawn == 2
    checkout = shutil.copytree("vault", tmp_path / "elsewhere" / "other name", copy_function=shutil.copy)
    assert render_folder(checkout, "restored", cache_dir=shutil.copytree("kept", "moved")).redrawn == 0
    render_folder(checkout, "cold", cache=False)
    assert contents(Path("restored")) == contents(Path("cold"))
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_another_installation_shares_the_cache_unless_its_code_differs(write, tmp_path):
    render_folder(write(FILES), "site", cache_dir="kept")
    source = Path(package.__file__).parent
    copy = shutil.copytree(source, tmp_path / "checkout" / "src" / "glass", copy_function=shutil.copy)
    shutil.copytree(source.parent.parent / "themes", tmp_path / "checkout" / "themes")

    def check():
        environment = os.environ | {"PYTHONPATH": str(copy.parent), "GLASS_CACHE_DIR": "kept"}
        command = [sys.executable, "-m", "glass", "check", "vault"]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr

    assert "0 blocks run" in check()
    (copy / "version.py").write_text('__version__ = "9"\n', "utf-8")
    assert "2 blocks run" in check()


def test_a_vault_cannot_name_a_cache(glass, write):
    result = glass("render", write(FILES | {"glass.toml": 'cache_dir = "planted"'}))
    assert result.exit_code == 2 and "unknown setting 'cache_dir'" in result.stderr


def test_other_files_in_the_folder_are_never_evicted(glass, write, monkeypatch):
    monkeypatch.setattr("glass.memo.store.CACHE_BYTES", 1)
    Path("kept").mkdir()
    Path("kept/mine.sqlite").write_bytes(b"mine")
    assert glass("render", write(FILES), "--cache-dir", "kept").exit_code == 0
    assert os.listdir("kept") == ["mine.sqlite"]
