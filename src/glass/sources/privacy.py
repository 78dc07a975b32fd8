"""A chart publishes its rows, so it takes them from a private note only when the block says so."""

import re

from glass.block.data import Data
from glass.errors import BlockError
from glass.sources.context import SourceContext
from glass.vault.names import is_excluded
from glass.vault.withholding import is_kept_out, is_private


def permitted(notes: tuple[str, ...], data: Data, context: SourceContext) -> tuple[str, ...]:
    """The notes that may be read. It is an error if there are none."""
    vault = context.vault
    if data.private:
        # Templates and what Obsidian excludes are read only when nothing else was asked for.
        return tuple(note for note in notes if note == context.note or not is_kept_out(vault, note)) or notes
    found = tuple(note for note in notes if note == context.note or not is_private(vault, note))
    if not found:
        which = "that note is" if len(notes) == 1 else "all those notes are"
        raise BlockError(f"{which} private; to publish rows from there, add `private: true` under `data`")
    return found


def refuse_swept_up(files: tuple[str, ...], data: Data, context: SourceContext) -> None:
    """Refuses a glob that would publish excluded files by accident. Naming them or their folder is fine."""
    folder, _, name = (data.file or "").replace("\\", "/").rpartition("/")
    if data.private or not re.search(r"[*?]", folder + name):
        return
    excluded = sum(is_excluded(context.vault, path) or is_kept_out(context.vault, path) for path in files)
    if excluded and (excluded < len(files) or re.search(r"[*?]", folder) or "**" in name):
        hint = "narrow it, or add `private: true` under `data`"
        raise BlockError(f"the glob also matches files that `exclude` hides, or Obsidian keeps out; {hint}")
