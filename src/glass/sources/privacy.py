"""A chart publishes its rows, so it takes them from a private note only when the block says so."""

from glass.block.data import Data
from glass.errors import BlockError
from glass.sources.context import Context
from glass.vault.notes import is_private


def permitted(notes: tuple[str, ...], data: Data, context: Context) -> tuple[str, ...]:
    """The notes that may be read. It is an error if there are none."""
    found = tuple(
        note for note in notes if data.private or note == context.note or not is_private(context.vault, note)
    )
    if not found:
        which = "that note is" if len(notes) == 1 else "all those notes are"
        raise BlockError(f"{which} private; to publish rows from there, add `private: true` under `data`")
    return found
