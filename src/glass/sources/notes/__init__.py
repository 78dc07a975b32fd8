"""The vault as data. `notes` gives a row for each note, and `tasks` one for each task."""

from glass.sources.notes.note_rows import load_notes
from glass.sources.notes.task_rows import load_tasks

__all__ = ["load_notes", "load_tasks"]
