"""The limits on a query: its time, and the size of its result."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import pyarrow as pa

from glass.errors import BlockError
from glass.limits import Limits

BATCH_ROWS = 8192


class QueryLimiter:
    """Wraps a query. After `sql_seconds` it calls `stop`, and any outcome becomes the time limit's error."""

    def __init__(self, limits: Limits, stop: Callable[[], object] = lambda: None) -> None:
        self.limits = limits
        self.stop = stop
        self.seconds = min(limits.sql_seconds, 2_000_000)
        """Servers take a time-out as milliseconds in 32 bits."""
        self._rows = self._text_bytes = 0
        self._is_done, self._is_late = threading.Event(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._is_done.set()
        # Stopping a query on a server that has gone silent never returns.
        self._watcher.join(1)
        if kind is None or issubclass(kind, Exception):
            self.check_time()

    def check_time(self) -> None:
        if self._is_late.is_set():
            what = f"the query is still running after {self.limits.sql_seconds:,} s"
            raise self.limits.refusal("sql_seconds", what) from None

    def count(self, rows: int, columns: list[pa.Array]) -> None:
        """Call it for each batch of the result."""
        self.check_time()
        self._rows += rows
        self._text_bytes += sum(cells.nbytes for cells in columns if not pa.types.is_primitive(cells.type))
        try:
            self.limits.enforce("rows", self._rows, "the query gives {} rows or more")
            self.limits.enforce("text_bytes", self._text_bytes, "the query gives {} bytes of text or more")
        except BlockError as error:
            raise BlockError(f"{error}; aggregate or filter in the query") from None

    def start_count_again(self) -> None:
        self._rows = self._text_bytes = 0

    def _watch(self) -> None:
        # An interruption that falls between two calls is lost, so it is repeated.
        while not self._is_done.wait(0.1 if self._is_late.is_set() else self.seconds):
            self._is_late.set()
            with suppress(Exception):
                self.stop()
