"""Work that can be paused, written as a generator whose `yield`s are the pauses.

A chart runs through far more code than a processor's cache holds. So charts are drawn faster if several go
through each part of it together, and meanwhile the engine can draw those that it has been given.
"""

import time
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from typing import Any
lazy from concurrent.futures import Future, wait

from glass.threads import out_of_turn, renew_turn

type Resumable[Result] = Generator[Future[Any] | None, None, Result]
"""It may yield a future that it is about to wait for."""

_SMALL_SECONDS = 0.02
"""Work that runs for longer without a pause may hold a large table, which should be freed soon."""


def finished[Result](work: Resumable[Result]) -> Result:
    """Runs it without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def after_the_others() -> Future[None]:
    """Yield it to pause until all the other work in step waits too."""
    done = Future[None]()
    done.set_result(None)
    return done


def run_in_step(works: Iterable[Resumable[None]]) -> None:
    """Runs each to its first pause, then each to its second, and so on. Each has its own context.

    Those that yield a future go on together, when no other is left and all their futures are done.
    """
    ready, waiting, futures = deque((work, copy_context()) for work in works), [], []
    with ExitStack() as at_end:
        for work, context in ready:
            at_end.callback(context.run, work.close)
        while ready:
            work, context = entry = ready.popleft()
            started = time.perf_counter()
            with suppress(StopIteration):
                future = context.run(next, work)
                if time.perf_counter() - started > _SMALL_SECONDS:
                    context.run(finished, work)
                elif future:
                    waiting.append(entry)
                    futures.append(future)
                else:
                    ready.append(entry)
            renew_turn()
            if waiting and not ready:
                if not all(future.done() for future in futures):
                    with out_of_turn():
                        wait(futures)
                ready, waiting, futures = deque(waiting), [], []
