"""A file's bytes, which a reader of lines need not hold all at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Self

CHUNK_BYTES = 4 << 20


class Content:
    def __init__(self, size: int, read: Callable[[int], Iterable[bytes]]) -> None:
        """`read` gives all the bytes anew, in chunks of the size that it is asked for."""
        self._size, self._read = size, read

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(len(data), lambda size: (data[at : at + size] for at in range(0, len(data), size or 1)))

    @cached_property
    def whole(self) -> bytes:
        return b"".join(self._read(self._size))

    @cached_property
    def start(self) -> bytes:
        return next(self.chunks(), b"")

    def chunks(self) -> Iterator[bytes]:
        return iter(self._read(CHUNK_BYTES) if self._size > CHUNK_BYTES else [self.whole])

    def pieces(self, ending: bytes = b"\n") -> Iterator[bytes]:
        """Chunks that each stop after an `ending`, except the last. There is at least one."""
        waiting: list[bytes | memoryview] = []
        done = 0
        for chunk in self.chunks():
            done += len(chunk)
            if done < self._size and (found := chunk.rfind(ending)) >= 0:
                end = found + len(ending)
                yield b"".join([*waiting, memoryview(chunk)[:end]])
                waiting = [chunk[end:]]
            else:
                waiting.append(chunk)
        yield b"".join(waiting)
