"""The data in a folder, each as a block's `data`."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from glass.suggestions.charts import BlockKeys
from glass.vault import Vault
from glass.vault.in_place import DATABASE_ENDINGS
from glass.vault.names import is_note, is_within, matching, notes_in, public_files
from glass.vault.withholding import is_private

_ENDINGS = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".xls", *DATABASE_ENDINGS)
_PARTITION = re.compile(r"(.+?)/[^/]+=[^/]*/.*\.parquet")
_NUMBERING = re.compile(r"(?P<version>[\W_][vV]\d[\d.]*)|\d+(?:[-_.]\d+)*")
"""Versions of one file, such as `_v2`, must not be added up."""
_FEWEST_NOTES = 3


def sources_in(vault: Vault, folder: str) -> Iterator[BlockKeys]:
    """Files whose names differ only in their digits are one source, as are the notes' properties."""
    alike = defaultdict(list)
    for path in public_files(vault):
        if is_within(path, folder) and path.lower().endswith(_ENDINGS) and "/~$" not in f"/{path}":
            parent, name = posixpath.split(path)
            pattern = posixpath.join(parent, _NUMBERING.sub(lambda found: found["version"] or "*", name))
            alike[whole[1] if (whole := _PARTITION.fullmatch(path)) else pattern].append(path)
    for pattern, paths in alike.items():
        is_glob = len(paths) > 1 and not pattern.lower().endswith(DATABASE_ENDINGS)
        if _PARTITION.fullmatch(paths[0]) or (is_glob and set(matching(vault, "", pattern)) == set(paths)):
            yield {"file": pattern}
        else:
            yield from ({"file": path} for path in paths)
    notes = notes_in(vault, "", folder or ".")
    if sum(is_note(note) and not is_private(vault, note) for note in notes) >= _FEWEST_NOTES:
        yield {"notes": folder or ".", "fields": True}
