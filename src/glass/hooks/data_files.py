"""Which of the files that a host would copy into its site are charts' data."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from glass.hooks.session import RenderedBlock
from glass.vault.in_place import COMPANION_ENDINGS, DATABASE_ENDINGS


def data_among(paths: Iterable[Path], drawn: Collection[RenderedBlock]) -> set[Path]:
    used = {path for each in drawn for path in each.files}
    # A block that failed may never have reached its file.
    failed = "\n".join(each.block.text for each in drawn if each.figure.error)
    return {path for path in paths if path in used or _may_be_meant(path.name, failed)}


def _may_be_meant(name: str, failed: str) -> bool:
    """Whether failed blocks may read the file, or the database that it is a log of, also by a connection."""
    whole = next((name.removesuffix(ending) for ending in COMPANION_ENDINGS if name.endswith(ending)), name)
    is_database = whole.lower().endswith(DATABASE_ENDINGS)
    return _is_named(name, failed) or _is_named(whole, failed) or (is_database and "connection" in failed)


def _is_named(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])", text))
