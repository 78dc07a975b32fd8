"""Hugo takes a folder with an `index.md` for one page, and builds none of the other notes in or below it."""

import posixpath
import re
from pathlib import Path

from glass.site.addresses import free_name
from glass.vault.names import ancestors, fold

_SETTINGS = [
    f"{folder}{name}.{ending}"
    for folder in ("", "config/_default/")
    for name in ("hugo", "config")
    for ending in ("toml", "yaml", "yml", "json")
]
_CONTENT_DIR = re.compile(rb"""contentDir["']? *[=:] *["']?([^"'\s,]+)""", re.IGNORECASE)


def is_hugo_content(folder: Path) -> bool:
    """Whether the folder is, or lies in, the content folder of a Hugo site."""
    for site in folder.parents:
        for settings in (site / name for name in _SETTINGS):
            try:
                named = _CONTENT_DIR.findall(settings.read_bytes())
            except OSError:
                continue
            names = ["content", *(name.decode(errors="replace") for name in named)]
            if any(folder.is_relative_to(site / name) for name in names):
                return True
    return False


def hugo_names(pages: list[str]) -> list[str]:
    """The same pages, with `_index.md` for each `index.md` that would hide others."""
    sections = {""} | {folder for page in pages for folder in ancestors(posixpath.dirname(page))}
    sections |= {posixpath.dirname(page) for page in pages if not _is_index(page)}
    taken, names = set(map(fold, pages)), []
    for page in pages:
        folder, name = posixpath.split(page)
        if _is_index(page) and folder in sections:
            names.append(free_name(posixpath.join(folder, "_index"), name[len("index") :], taken))
            taken.add(fold(names[-1]))
        else:
            names.append(page)
    return names


def _is_index(page: str) -> bool:
    """True for `index.md`, and for a translation such as `index.fr.md`."""
    return fold(posixpath.basename(page)).startswith("index.")
