"""`tasks`: a row for each `- [ ]` item."""

from itertools import accumulate

import numpy as np
import pyarrow as pa

from glass.block.data import Data
from glass.errors import quoted
from glass.sources.context import SourceContext
from glass.sources.formats.records import columns_of
from glass.sources.notes.choosing import ChosenNote, chosen_notes, has_tag, none_tagged
from glass.sources.notes.records import NoteRow, Spellings, date_of, keep_numbers_whole, text_cells
from glass.sources.options import SourceOptions
from glass.syntax.front_matter import property_tags
from glass.syntax.log import Task
from glass.table import Origin, Table
from glass.table.raw import RawColumn, RawTable
from glass.table.rules import apply_rules
from glass.vault import names, notes
from glass.vault.logs import log_in
from glass.yamltree import YamlValue

_COLUMNS = {name: f"{name}_field" for name in ("note", "text", "done", "tags")}
_COLUMNS |= {name: name for name in ("date", "due", "completion", "status")}
_STATUSES = {"/": "in progress", "-": "cancelled"}
_DONE = ("x", "X")


def load_tasks(data: Data, context: SourceContext) -> Table:
    assert data.tasks is not None
    vault, spellings = context.vault, Spellings(_COLUMNS)
    found: list[tuple[ChosenNote, Task]] = []
    records = []
    for note in chosen_notes(data.tasks, data, context):
        properties, log = notes.properties(vault, note.path), log_in(vault, note.path)
        tasks = log.tasks
        # The tags in a note's text are not looked at, since they may be those of its other tasks.
        if data.tag and not has_tag(property_tags(properties), data.tag):
            tasks = [task for task in tasks if has_tag(task.tags, data.tag)]
        date = date_of(note.day, properties, log.fields)
        found += [(note, task) for task in tasks]
        records += [_record(task, None if isinstance(date, list) else date, spellings) for task in tasks]
    if data.tag and not found:
        raise none_tagged("task", data.tasks, data.tag)
    context.limits.enforce("rows", len(found), "there are {} tasks")
    keep_numbers_whole(records)

    options, source = SourceOptions.of(data, context), quoted(data.tasks)
    fields = columns_of(records, source, options)
    done = pa.chunked_array([[task.mark in _DONE for _, task in found]], pa.bool_())
    columns = {
        "note": text_cells([names.stem(note.path) for note, _ in found]),
        "text": text_cells([task.text for _, task in found]),
        "done": RawColumn.empty(len(found), done),
        "date": fields.pop("date", RawColumn.empty(len(found))),
        "due": fields.pop("due", RawColumn.empty(len(found))),
        "tags": text_cells([spellings.tags(task.tags) for _, task in found]),
    }
    return apply_rules(RawTable(columns | fields, _origin(source, found)), options.overrides)


def _record(task: Task, note_date: YamlValue, spellings: Spellings) -> NoteRow:
    record = spellings.record({}, task.fields)
    # A date may be written twice, as a sign and as a field.
    record |= {key: record[key][0] for key in ("completion", "due") if isinstance(record.get(key), list)}
    record["date"] = record.get("completion") or record.get("date") or note_date
    if task.mark not in (" ", *_DONE):
        record.setdefault("status", _STATUSES.get(task.mark, task.mark))
    return record


def _origin(source: str, found: list[tuple[ChosenNote, Task]]) -> Origin:
    last_lines = {note.path: task.line for note, task in found}
    offsets = accumulate((line + 1 for line in last_lines.values()), initial=0)
    starts = dict(zip(last_lines, offsets, strict=False))
    rows = np.array([starts[note.path] + task.line for note, task in found], np.intp)
    return Origin(source, rows, tuple(starts), tuple(starts.values()), unit="line", is_notes=True)
