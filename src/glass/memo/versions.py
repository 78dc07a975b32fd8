"""What stored answers depend on beside the vault: glass's own code, and the libraries that it works with."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from xxhash import xxh3_128

LIBRARIES = """altair babel beautifulsoup4 duckdb imagesize jinja2 jsonschema lark latex2mathml markdown_it_py
    markupsafe mdit_py_plugins nh3 numpy orjson pandas pathspec pyarrow pygments python_calamine pyyaml
    sqlalchemy tzdata vl_convert_python xlrd xlsxwriter"""


@cache
def installation_digest() -> str:
    """The same for two installations of the same versions, wherever and whenever they were made."""
    digest = xxh3_128(repr((sys.version_info[:2], sys.platform, _library_versions())).encode())
    for folder, subfolders, names in os.walk(Path(__file__).parent.parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            with open(os.path.join(folder, name), "rb", buffering=0) as file:
                digest.update(file.read())
    return digest.hexdigest()


def _library_versions() -> list[str]:
    """From the names of their metadata folders, which cost far less to list than to read."""
    wanted = set(LIBRARIES.split())
    found: dict[str, str] = {}
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):
                library = name.partition("-")[0].lower()
                if library in wanted and name.endswith((".dist-info", ".egg-info")):
                    found.setdefault(library, name.lower())
    return sorted(found.values())
