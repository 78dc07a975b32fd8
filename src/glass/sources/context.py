"""What a source or a step may need beyond its own settings."""

from collections.abc import Callable
from dataclasses import dataclass

from glass.limits import Limits
from glass.table import Table
from glass.vault import Vault


@dataclass(frozen=True)
class SourceContext:
    vault: Vault
    note: str
    """The block's note, as a path from the root with `/` between its parts."""
    limits: Limits
    warn: Callable[[str, int | None], None]
    """Takes a message and a line of the block."""
    dataset: Callable[[str, str], Table]
    """The final rows of the block in a note (its path) with an id. It refuses cycles and unknown ids."""
    locale: str = ""
    """The `locale` of the block or the settings, if any. It settles ambiguous dates and numbers."""
    wording: Callable[[], str] = str
    """Gives a text with every name that is written in the block."""
