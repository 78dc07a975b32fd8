"""Fixtures for every test: a folder of notes, one block run in it, and the command."""

import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from glass.cli import commands
from glass.vault import Vault
from glass.vault.blocks import block_in

pytest_plugins = ["browser", "web_server"]


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def own_cache_and_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("glass.memo.store.user_cache_path", lambda *_, **__: tmp_path / "cache" / "glass")
    monkeypatch.setenv("GLASS_DEBUG", "1")
    monkeypatch.delenv("GLASS_CACHE_DIR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    """Writes files into the folder `vault`, and gives that folder."""

    def write(files):
        (tmp_path / "vault").mkdir(exist_ok=True)
        for name, content in files.items():
            path = tmp_path / "vault" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "vault"

    return write


@pytest.fixture
def run(write):
    """Runs a block that stands in `note.md`."""
    from glass.pipeline import Run

    def run(block_text, files=None):
        folder = write({"note.md": f"```data-glass\n{block_text}\n```\n"} | (files or {}))
        vault = Vault(folder, cache=False)
        running = Run(vault, "note.md", block_in(vault, block_text))
        return SimpleNamespace(
            block=running.block, table=running.rows(), warnings=running.warnings, run=running
        )

    return run


@pytest.fixture
def rows(run):
    """A block's final rows as the JSON export gives them, with the header first."""
    from glass.exports import write_rows

    def rows(block_text, files=None):
        table = run(block_text, files).table
        return [list(table.columns), *(list(row.values()) for row in json.loads(write_rows(table, "json")))]

    return rows


@pytest.fixture
def glass():
    return lambda *arguments: CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
