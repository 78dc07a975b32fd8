"""Work that can be paused, written as a generator whose `yield`s are the pauses.

A chart runs through far more code than a processor's cache holds. So charts are drawn faster if several go
through each part of it together, and meanwhile the engine can draw those that it has been given.
"""

import time
from collections import deque
from collections.abc import Generator, Iterable
from contextvars import copy_context
from typing import TypeAlias, TypeVar

from glass.threads import renew_turn

Result = TypeVar("Result")
Resumable: TypeAlias = Generator[None, None, Result]

_SMALL_SECONDS = 0.02
"""Work that runs for longer without a pause may hold a large table, which should be freed soon."""


def finished(work: Resumable[Result]) -> Result:
    """Runs it without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def run_in_step(works: Iterable[Resumable[None]]) -> None:
    """Runs each to its first pause, then each to its second, and so on. Each has its own context."""
    waiting = deque((work, copy_context()) for work in works)
    try:
        while waiting:
            work, context = waiting[0]
            started = time.perf_counter()
            if context.run(next, work, "ended"):
                waiting.popleft()
            elif time.perf_counter() - started > _SMALL_SECONDS:
                context.run(finished, work)
            else:
                waiting.rotate(-1)
            renew_turn()
    finally:
        for work, context in waiting:
            context.run(work.close)
