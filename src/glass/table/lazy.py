"""Columns of a large source that are read and typed only once a block asks for them."""

from collections.abc import Callable, Iterator, Mapping
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from glass.table.column import Column, ColumnInfo


class LazyColumn:
    def __init__(self, make: Callable[[], Column], expect: Callable[[], None]) -> None:
        self.expect = expect
        """Says that it will be needed, so that the source can read it along with another column."""
        self._value: Column | Callable[[], Column] = make
        self._lock = Lock()

    def get(self) -> Column:
        """The column. It is made once, however many blocks and threads share it."""
        with self._lock:
            if not isinstance(self._value, Column):
                self._value = self._value()
            return self._value

    def take(self, rows: NDArray[np.intp]) -> LazyColumn:
        return LazyColumn(lambda: self.get().take(rows), self.expect)


InfoEntries = dict[str, ColumnInfo | LazyColumn]


class LazyInfo(Mapping[str, ColumnInfo]):
    """A table's `info`, where listing the names reads no column."""

    def __init__(self, entries: InfoEntries) -> None:
        self.entries = entries

    def __getitem__(self, name: str) -> ColumnInfo:
        entry = self.entries[name]
        return entry.get().info if isinstance(entry, LazyColumn) else entry

    def __contains__(self, name: object) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)


def entries_of(columns: Mapping[str, Column | LazyColumn]) -> InfoEntries:
    return {str(name): each.info if isinstance(each, Column) else each for name, each in columns.items()}


def as_info(entries: InfoEntries) -> Mapping[str, ColumnInfo]:
    """A plain dict, which is quicker, unless some column is lazy."""
    known = {name: each for name, each in entries.items() if isinstance(each, ColumnInfo)}
    return known if len(known) == len(entries) else LazyInfo(entries)


def lazy_in(columns: Mapping[str, Column | LazyColumn]) -> dict[str, LazyColumn]:
    return {str(name): each for name, each in columns.items() if isinstance(each, LazyColumn)}
