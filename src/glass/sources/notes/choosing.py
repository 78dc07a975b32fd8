"""Which notes give rows."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from glass.block.data import Data
from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.sources.notes.days import Day, day_finder
from glass.sources.privacy import permitted
from glass.syntax.references import unwrap
from glass.vault import Vault, names, notes
from glass.vault.logs import log_in
from glass.vault.withholding import withholding

_PLACEHOLDER = re.compile(r"\{\{.*\}\}|<%.*%>")
_TEMPLATE = re.compile("(?<!con)template", re.IGNORECASE)


class ChosenNote(NamedTuple):
    path: str
    day: Day | None
    """The day in its name."""


def chosen_notes(place: Text, data: Data, context: SourceContext) -> list[ChosenNote]:
    paths = _notes_at(place, context)
    for path in () if data.private else paths:
        if isinstance(cause := withholding(context.vault, path), notes.Unreadable):
            context.warn(f"{path} is left out of the rows: {cause.message}", place.line)
    if data.tag == "":
        context.warn(f"`tag` is empty, so {data.key} with any tag or none are counted", data.line_of("tag"))
    day_of = day_finder(data, context)
    found = [ChosenNote(path, day_of(path)) for path in permitted(paths, data, context)]
    return _without_templates(found, place, context)


def has_tag(tags: Iterable[str], wanted: str) -> bool:
    """As in Obsidian, case is ignored and `work` takes in `work/meetings`."""
    return any(names.is_within(names.fold(tag), names.fold(wanted.lstrip("#"))) for tag in tags)


def none_tagged(what: str, place: Text, tag: Text) -> BlockError:
    problem = f"no {what} in {quoted(place)} has the tag {quoted(tag)}"
    return BlockError(f"{problem}; mend the tag, or leave it out", tag.line)


def _notes_at(place: Text, context: SourceContext) -> tuple[str, ...]:
    name, is_wikilink = unwrap(place)
    if not is_wikilink and (paths := names.notes_in(context.vault, context.note, place)):
        return paths
    if path := names.find_note(context.vault, context.note, name, is_wikilink):
        return (path,)
    raise BlockError(f"there are no notes in {quoted(place, 200)}; give a folder, a glob or a note")


def _without_templates(found: list[ChosenNote], place: Text, context: SourceContext) -> list[ChosenNote]:
    """Leaves out the template for daily notes, whose default values are not data."""
    undated = [note.path for note in found if not note.day]
    if 2 * len(undated) >= len(found):
        return found
    templates = [path for path in undated if _is_template(context.vault, path)]
    for path in templates:
        hint = "move it, or name the notes with a glob"
        context.warn(f"{path} is left out of the rows: it is a template; {hint}", place.line)
    left_out = set(templates)
    return [note for note in found if note.path not in left_out]


def _is_template(vault: Vault, path: str) -> bool:
    values = [*notes.properties(vault, path).values(), *(value for _, value in log_in(vault, path).fields)]
    texts = (value for value in values if isinstance(value, str))
    return bool(_TEMPLATE.search(path)) or any(map(_PLACEHOLDER.fullmatch, texts))
