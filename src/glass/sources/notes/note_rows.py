"""`notes`: a row for each note, from its front matter and, with `fields`, from its text."""

import posixpath

import numpy as np

from glass.block.data import Data
from glass.errors import quoted
from glass.sources.context import SourceContext
from glass.sources.formats.records import columns_of
from glass.sources.notes.choosing import chosen_notes, has_tag, none_tagged
from glass.sources.notes.records import Spellings, date_of, keep_numbers_whole, settle_points, text_cells
from glass.sources.options import SourceOptions
from glass.syntax.front_matter import split_tags
from glass.table import Origin, Table
from glass.table.lookup import loose
from glass.table.raw import RawColumn, RawTable
from glass.table.rules import apply_rules
from glass.vault import names, notes
from glass.vault.logs import log_in


def load_notes(data: Data, context: SourceContext) -> Table:
    assert data.notes is not None
    vault, chosen = context.vault, chosen_notes(data.notes, data, context)
    if data.tag:
        chosen = [note for note in chosen if has_tag(notes.tags(vault, note.path), data.tag)]
        if not chosen:
            raise none_tagged("note", data.notes, data.tag)

    spellings = Spellings({"note": "note_property", "date": "date", "tags": "tags"})
    records, tags, words = [], [], []
    for path, day in chosen:
        properties, log = notes.properties(vault, path), log_in(vault, path) if data.fields else None
        fields = log.fields if log else []
        record = spellings.record(properties, fields)
        if (date := date_of(day, properties, fields)) is not None:
            record = ({"date": date} if day else {}) | record | {"date": date}
        records.append(record)
        tags.append(spellings.tags([*notes.tags(vault, path), *_tags_in(fields)]))
        words.append(log and log.words)
    keep_numbers_whole(records)
    settle_points(records)

    paths = tuple(note.path for note in chosen)
    options, source = SourceOptions.of(data, context), quoted(data.notes)
    columns = {"note": text_cells([names.stem(path) for path in paths])}
    columns |= columns_of(records, source, options)
    if any(tags) or "tags" in columns:
        columns["tags"] = text_cells(tags)
    if data.fields:
        added = {"folder": text_cells([posixpath.dirname(path) or None for path in paths])}
        added["words"] = RawColumn.of(words)
        # A note's own field, such as `words:: 500`, overrides the built-in column.
        taken = set(map(loose, columns))
        columns |= {name: cells for name, cells in added.items() if name not in taken}
    origin = Origin(source, np.arange(len(paths)), paths, tuple(range(len(paths))), is_notes=True)
    return apply_rules(RawTable(columns, origin), options.overrides)


def _tags_in(fields: list[tuple[str, str]]) -> list[str]:
    return [tag for key, value in fields if key.lower() == "tags" for tag in split_tags(value)]
