"""Tells when something that a build might read has changed."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from watchdog import events
from watchdog.observers import Observer

from glass.errors import GlassError
from glass.vault import Vault

# Opening and closing a file are left out, or each build would start the next.
_EVENTS: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]
_IGNORED_FOLDERS = {".git", ".obsidian"}

_PAUSE_AFTER_ONE_SAVE = 0.02
_PAUSE_AFTER_A_BURST = 0.15
_LONGEST_DELAY = 2.0


class Changes(events.FileSystemEventHandler):
    """Iterating waits for the next change. Those that come while the caller is busy are kept."""

    def __init__(self, vault: Vault, output: Path) -> None:
        self._vault, self._output = vault, output
        self._observer = Observer()
        self._paths: SimpleQueue[Path] = SimpleQueue()
        self._themes: set[Path] = set()
        self._root_identity: int | None = None

    def __enter__(self) -> Self:
        self._observer.start()
        self._follow_root()
        self._follow_theme()
        return self

    def __exit__(self, *exception: object) -> None:
        self._observer.stop()
        self._observer.join()

    def __iter__(self) -> Iterator[set[Path]]:
        while True:
            # Short waits, since on Windows Ctrl-C cannot interrupt a long one.
            first = self._next(0.5)
            if self._follow_root() or first:
                yield self._burst(first or self._vault.root)
                # A newly chosen theme may have been saved between being read and being watched.
                if self._follow_theme():
                    self._paths.put(self._vault.theme_path)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for written in filter(None, (event.src_path, event.dest_path)):
            path, root = Path(os.fsdecode(written)), self._vault.root
            is_input = path.is_relative_to(root) and _IGNORED_FOLDERS.isdisjoint(path.relative_to(root).parts)
            if path in self._themes or (is_input and not path.is_relative_to(self._output)):
                self._paths.put(path)

    def _burst(self, first: Path) -> set[Path]:
        paths, deadline = {first}, time.monotonic() + _LONGEST_DELAY
        # One save can touch three names: the file, a temporary one and a backup.
        while path := self._next(_PAUSE_AFTER_ONE_SAVE if len(paths) <= 3 else _PAUSE_AFTER_A_BURST):
            paths.add(path)
            if time.monotonic() > deadline:
                break
        return paths

    def _next(self, patience: float) -> Path | None:
        try:
            return self._paths.get(timeout=patience)
        except Empty:
            return None

    def _follow_root(self) -> bool:
        """Whether the root is a new folder, as after a sync tool has put a fresh copy in its place."""
        try:
            identity = self._vault.root.stat().st_ino
        except OSError:
            identity = None
        is_new, self._root_identity = identity not in (None, self._root_identity), identity
        if is_new:
            self._observer.unschedule_all()
            self._themes.clear()
            self._watch(self._vault.root, recursive=True)
        return is_new

    def _follow_theme(self) -> bool:
        """Whether the theme is one that was not followed before."""
        if (path := self._vault.theme_path) in self._themes:
            return False
        self._themes.add(path)
        if not path.is_relative_to(self._vault.root):
            self._watch(path.parent, recursive=False)
        return True

    def _watch(self, folder: Path, recursive: bool) -> None:
        try:
            self._observer.schedule(self, str(folder), recursive=recursive, event_filter=_EVENTS)
        except OSError as error:
            raise GlassError(f"cannot watch '{folder}': {error.strerror}") from None
