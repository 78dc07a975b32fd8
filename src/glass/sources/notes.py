"""`notes`: a row for each note, from its front matter."""

import re
from typing import Any

import numpy as np

from glass.block.data import Data
from glass.errors import BlockError, quoted
from glass.sources.context import Context
from glass.sources.formats.records import columns_of
from glass.sources.options import Options
from glass.sources.privacy import permitted
from glass.table import Origin, Table
from glass.table.arrays import text_array
from glass.table.cells.dates import date_meanings
from glass.table.raw import Cells, RawTable
from glass.table.rules import apply_rules
from glass.table.table import loose
from glass.vault import names, notes
from glass.vault.withholding import withholding
from glass.yamltree import Value

_PLACEHOLDER = re.compile(r"\{\{.*\}\}|<%.*%>")
_WIKILINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")


def load(data: Data, context: Context) -> Table:
    assert data.notes is not None
    paths = names.notes_in(context.vault, context.note, data.notes)
    if not paths:
        raise BlockError(f"there are no notes in {quoted(data.notes, 200)}; give a folder or a glob")
    for path in () if data.private else paths:
        if isinstance(cause := withholding(context.vault, path), notes.Unreadable):
            context.warn(f"{path} is left out of the rows: {cause.message}", data.notes.line)
    paths = permitted(paths, data, context)
    if data.tag == "":
        context.warn("`tag` is empty, so notes with any tag or none are counted", data.line_of("tag"))
    if data.tag:
        paths = tuple(path for path in paths if _has_tag(notes.tags(context.vault, path), data.tag))
        if not paths:
            problem = f"no note in {quoted(data.notes)} has the tag {quoted(data.tag)}"
            raise BlockError(f"{problem}; mend the tag, or leave it out", data.tag.line)
    paths = _without_templates(paths, data, context)

    spellings = {"note": "note_property", "date": "date"}
    records = [_record(path, notes.properties(context.vault, path), spellings) for path in paths]
    options, source = Options.of(data, context), quoted(data.notes)
    # A name stays text even when every note is named after a day or a number.
    columns = {"note": Cells.empty(len(paths), text_array(map(names.stem, paths)))}
    columns |= columns_of(records, source, options)
    origin = Origin(source, np.arange(len(paths)), paths, tuple(range(len(paths))))
    return apply_rules(RawTable(columns, origin), options.overrides)


def _without_templates(paths: tuple[str, ...], data: Data, context: Context) -> tuple[str, ...]:
    """The template that daily notes are made from is no day, and its defaults are no readings."""
    assert data.notes is not None
    undated = [path for path in paths if not date_meanings(names.stem(path))]
    if 2 * len(undated) >= len(paths):
        return paths
    templates = [path for path in undated if _is_template(path, notes.properties(context.vault, path))]
    for path in templates:
        advice = "move it, or name the notes with a glob"
        context.warn(f"{path} is left out of the rows: it is a template; {advice}", data.notes.line)
    return tuple(path for path in paths if path not in templates)


def _is_template(path: str, properties: dict[str, Value]) -> bool:
    texts = (value for value in properties.values() if isinstance(value, str))
    return "template" in path.lower() or any(map(_PLACEHOLDER.fullmatch, texts))


def _has_tag(tags: tuple[str, ...], wanted: str) -> bool:
    """As in Obsidian, case is ignored and `work` takes in `work/meetings`."""
    return any(names.is_within(names.fold(tag), names.fold(wanted.lstrip("#"))) for tag in tags)


def _record(path: str, properties: dict[str, Value], spellings: dict[str, str]) -> dict[str, Any]:
    """`spellings` gathers the first spelling of each property, so that `Sleep` and `sleep` are one column."""
    name = names.stem(path)
    record: dict[str, Any] = {"date": name} if date_meanings(name) else {}
    for key, value in properties.items():
        column = spellings.setdefault(loose(key), key)
        if column == "date" and column in record:
            continue
        record[key if column != key and column in properties else column] = _plain(value)
    return record


def _plain(value: Value) -> Value:
    """A link gives the text that it shows."""
    match value:
        case str():
            return _WIKILINK.sub(r"\1", value)
        case [[str(unquoted_link)]]:
            return _plain(f"[[{unquoted_link}]]")
        case list():
            return [_plain(item) for item in value]
    return value
