"""Tells when something that a build might read has changed."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event
from typing import NamedTuple, Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserverVFS

from glass.errors import GlassError
from glass.vault import Vault
from glass.vault.settings import FILE_NAME

# Reading a file is left out, or each build would start the next.
_EVENTS: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileMovedEvent, events.FileDeletedEvent, events.FileAttribEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent, events.DirAttribEvent),
    *(events.FileModifiedEvent, events.FileClosedEvent, events.EventsLostEvent),
]

_POLL_SECONDS = 1
_PAUSE_AFTER_SAVED_DATA = 0.002
_PAUSE_AFTER_ONE_SAVE = 0.02
_PAUSE_AFTER_A_BURST = 0.15
_PAUSE_AFTER_EMPTYING = 1.0
_LONGEST_DELAY = 2.0
_DATA_ENDINGS = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet", ".xlsx")
"""Files that have no say in what is private. Obsidian's settings are `.json`."""
_CACHE_FILE = re.compile(r"[0-9a-f]{32}\.sqlite")
"""`--cache-dir` may lie in the root."""


class _Change(NamedTuple):
    path: Path
    is_closing: bool
    """The file was closed by a program that had opened it for writing. Only Linux tells of this."""

    @property
    def may_matter(self) -> bool:
        """SQLite opens a file for writing even to read it. A writer unlocks a DuckDB file by closing it."""
        return not self.is_closing or self.path.suffix == ".duckdb"


class Changes(events.FileSystemEventHandler):
    def __init__(self, vault: Vault, output: Path, poll: bool = False) -> None:
        self._vault, self._output, self._poll = vault, output, poll
        self._observer: BaseObserver | None = None
        self._queue: SimpleQueue[_Change] = SimpleQueue()
        self._watched: dict[Path, int] = {}
        self._settings = self._find_settings()
        self._may_miss_events = False

    def __enter__(self) -> Self:
        self._watch()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def until(self, stopped: Event) -> Iterator[set[Path]]:
        """Waits for each change in turn. Changes made while the caller is busy are queued."""
        while not stopped.is_set():
            # Short waits, since on Windows Ctrl-C cannot interrupt a long one.
            first = self._next(0.5)
            paths = self._burst(first) if first and first.may_matter else set()
            # Watching starts before the build does, so the build sees whatever was missed.
            if self._is_watch_outdated():
                self._watch()
                paths.add(self._vault.root)
            if paths:
                yield paths

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        inputs = paths if event.event_type == "events_lost" else list(filter(self._is_input, paths))
        # Among the lost events may be a new folder's, which then has no watch.
        self._may_miss_events |= event.event_type == "events_lost"
        for path in inputs:
            # Run as root, SQLite sets the owner of a log whenever it opens one.
            if event.event_type == "attrib" and path.name.endswith(("-wal", "-shm")):
                continue
            self._queue.put(_Change(path, is_closing=event.event_type == "closed"))

    def _is_input(self, path: Path) -> bool:
        if path in self._settings or (
            path.parent in self._settings and not path.name.startswith("workspace")
        ):
            return True
        if not path.is_relative_to(self._vault.root) or path.is_relative_to(self._output):
            return False
        if _CACHE_FILE.match(path.name):
            return False
        parts = path.relative_to(self._vault.root).parts
        # Obsidian's settings say what is private, but it saves its workspace at every click.
        return ".git" not in parts and not (".obsidian" in parts and path.name.startswith("workspace"))

    def _burst(self, first: _Change) -> set[Path]:
        """Collects changes until there is a pause."""
        paths, deadline = {first.path}, time.monotonic() + _LONGEST_DELAY
        change: _Change | None = first
        while change and time.monotonic() < deadline:
            if not change.is_closing:
                paths.add(change.path)
            change = self._next(_pause_after(paths, change))
        return paths | {change.path} if change else paths

    def _next(self, patience: float) -> _Change | None:
        try:
            return self._queue.get(timeout=patience)
        except Empty:
            return None

    def _find_settings(self) -> list[Path]:
        """The settings that may lie outside the root, or be links to there."""
        root = self._vault.root
        obsidian = (folder / ".obsidian" for folder in (root, *root.parents))
        paths = [root / FILE_NAME, *filter(os.path.isdir, obsidian)]
        return [self._vault.theme_path, *(Path(os.path.realpath(path)) for path in paths)]

    def _folders(self) -> dict[Path, int]:
        """The folders to watch that are there, each with its inode."""
        root, found = self._vault.root, {}
        outside = (path for path in self._find_settings() if not path.is_relative_to(root))
        for folder in [root, *(path if path.is_dir() else path.parent for path in outside)]:
            with suppress(OSError):
                found[folder] = folder.stat().st_ino
        return found

    def _is_watch_outdated(self) -> bool:
        assert self._observer
        # An emitter ends when its folder is deleted, and a new folder may be given the same inode.
        has_ended = not all(emitter.is_alive() for emitter in self._observer.emitters)
        has_moved = (self._folders(), self._find_settings()) != (self._watched, self._settings)
        return self._may_miss_events or has_ended or has_moved

    def _watch(self) -> None:
        self._stop()
        self._may_miss_events, self._watched, self._settings = False, self._folders(), self._find_settings()
        self._observer = (
            PollingObserverVFS(os.stat, self._inputs_in, polling_interval=_POLL_SECONDS)
            if self._poll
            else Observer()
        )
        self._observer.start()
        for folder in self._watched:
            try:
                self._observer.schedule(
                    self, str(folder), recursive=folder == self._vault.root, event_filter=_EVENTS
                )
            except FileNotFoundError, NotADirectoryError:
                self._may_miss_events = True  # It is being replaced this very moment.
            except OSError as error:
                self._stop()
                hint = "" if self._poll else "; try --poll"
                raise GlassError(f"cannot watch '{folder}': {error.strerror}{hint}") from None

    def _stop(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join()
        self._observer = None

    def _inputs_in(self, folder: str | None) -> Iterator[os.DirEntry[str]]:
        """Links to folders are left out: what they lead to is polled where it lies, and they can loop."""
        for entry in os.scandir(folder):
            if self._is_input(Path(entry.path)) and not (entry.is_symlink() and entry.is_dir()):
                yield entry


def _pause_after(paths: set[Path], last: _Change) -> float:
    # One save can touch three names: the file, a temporary one and a backup.
    if len(paths) > 3:
        return _PAUSE_AFTER_A_BURST
    # A slow save empties the file first, and an empty note or glass.toml keeps nothing private.
    if any(map(_is_empty, paths)):
        return _PAUSE_AFTER_EMPTYING
    is_saved_data = last.is_closing and paths == {last.path} and last.path.suffix.lower() in _DATA_ENDINGS
    return _PAUSE_AFTER_SAVED_DATA if is_saved_data else _PAUSE_AFTER_ONE_SAVE


def _is_empty(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and not path.stat().st_size
    return False
