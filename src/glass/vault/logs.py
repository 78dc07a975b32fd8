"""The fields and tasks in a note's text, as a question."""

from typing import TYPE_CHECKING

from glass.memo import derived
from glass.vault.vault import Vault

if TYPE_CHECKING:
    from glass.syntax.log import Log


@derived
def log_in(vault: Vault, path: str) -> "Log":
    from glass.syntax.log import log_of
    from glass.vault.source import read_shown_source

    source = read_shown_source(vault, path)
    return log_of(source.tokens, source.line_of)
