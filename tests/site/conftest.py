from types import SimpleNamespace

import pytest
from sites import soup

from glass import render_folder


@pytest.fixture
def build(write, tmp_path):
    """Writes files into the vault and builds it. `article` is that of `note.md`."""

    def build(files=None, **options):
        site = tmp_path / "site"
        report = render_folder(write(files or {}), site, **options)
        return SimpleNamespace(
            folder=site,
            report=report,
            said=[str(each).replace("\\", "/").removeprefix("vault/") for each in report.diagnostics],
            article=soup(site / "note.html").article if (site / "note.html").exists() else None,
        )

    return build
