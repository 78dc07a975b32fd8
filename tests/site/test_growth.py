"""Work is counted in Python's calls, which, unlike time, do not depend on the machine."""

import sys
import threading

import pytest
from sites import block

from glass import render_folder

pytestmark = pytest.mark.slow

VAULTS = {
    "the same names in each folder": lambda n: {
        f"f{n}/index.md": f"![[cover.png]] ![](cover.png) [[f{n // 2}/index]] [[index]]",
        f"f{n}/cover.png": "picture",
    },
    "names that are not beside the note": lambda n: {
        f"f{n}/a.md": f"![[cover.png]] ![[g{n}/cover.png]]",
        f"pictures/g{n}/cover.png": "picture",
    },
    "a glob in each folder": lambda n: {
        f"[f] {n}/a.md": block("id: a\ndata: {file: '*.csv'}")
        + block(f"id: b\ndata: {{file: 'all/{n}-*.csv'}}"),
        f"[f] {n}/own.csv": "v\n1\n",
        f"all/{n}-1.csv": "v\n1\n",
    },
}


def calls_in_names(build):
    """Calls made by the modules that find files by name."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += frame.f_globals.get("__name__") in ("glass.vault.names", "glass.site.addresses")

    threading.setprofile(count)
    sys.setprofile(count)
    try:
        assert build().diagnostics == []
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    return calls


@pytest.mark.parametrize("files_of", VAULTS.values(), ids=VAULTS)
def test_finding_files_grows_in_step_with_the_folders(write, files_of):
    def work(folders):
        root = write(
            {f"{folders}/{name}": text for n in range(folders) for name, text in files_of(n).items()}
        )

        def build():
            return render_folder(root / str(folders), f"site{folders}", jobs=1)

        cold = calls_in_names(build)
        write({f"{folders}/new.md": "One more note"})
        return cold, calls_in_names(build)

    for few, many in zip(work(20), work(60), strict=True):
        assert many < 3.5 * few


def test_the_last_embed_counts_towards_the_limit(build):
    files = {"note.md": "![[long]]", "long.md": "é" * 600, "glass.toml": "[limits]\nembed_bytes = 1000"}
    site = build(files)
    assert [message[:49] for message in site.said] == ["note.md:1: error: the page's embeds are too large"]
    assert "é" not in site.article.text
