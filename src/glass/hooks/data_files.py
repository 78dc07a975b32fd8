"""Which of the files that a host would copy into its site are charts' data."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from glass.hooks.session import Drawn


def data_among(paths: Iterable[Path], drawn: Collection[Drawn]) -> set[Path]:
    used = {path for each in drawn for path in each.files}
    # A block that failed may never have reached its file.
    failed = "\n".join(each.block.text for each in drawn if each.figure.error)
    return {path for path in paths if path in used or _is_named(path.name, failed)}


def _is_named(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])", text))
