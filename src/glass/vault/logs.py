"""The fields and tasks in a note's text, as a question."""

from glass.memo import derived
from glass.vault.vault import Vault
lazy from glass.syntax.log import NoteData, data_of
lazy from glass.vault.source import read_shown_source


@derived
def log_in(vault: Vault, path: str) -> NoteData:
    source = read_shown_source(vault, path)
    return data_of(source.tokens, source.line_of)
