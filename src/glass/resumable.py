"""Work that can be paused, written as a generator whose `yield`s are the pauses.

A chart runs through far more code than a processor's cache holds. So charts are drawn faster if several go
through each part of it together, and meanwhile the engine can draw those that it has been given.
"""

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Any
lazy from concurrent.futures import Future, wait

from glass.threads import out_of_turn, renew_turn

type Resumable[Result] = Generator[Future[Any] | None, None, Result]
"""It may yield a future that it is about to wait for."""

_SMALL_SECONDS = 0.02
"""Work that runs for longer without a pause may hold a large table, so only one such is left waiting."""
_STARTS_IN_A_ROUND = 16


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


@dataclass(eq=False)
class _Task:
    work: Resumable[None]
    later: Iterator[Resumable[None]] | None
    """The rest of its list, until the next of those may start."""
    context: Context = field(default_factory=copy_context)
    is_large: bool = False
    has_ended: bool = False


def run_in_step(lists: Iterable[Iterable[Resumable[None]]]) -> None:
    """Runs each work to its first pause, then each to its second, and so on. Each has its own context.

    A work starts when the one before it in its list has ended or yielded a future. Those that yield one
    go on together in the next round, when all their futures are done.
    """
    with ExitStack() as at_end:
        rounds = _Rounds(deque(map(iter, lists)), at_end)
        while rounds.unstarted or rounds.waiting:
            rounds.run_next()


class _Rounds:
    def __init__(self, unstarted: deque[Iterator[Resumable[None]]], at_end: ExitStack) -> None:
        self.unstarted, self._at_end = unstarted, at_end
        self._has_several_lists = len(unstarted) > 1
        self.waiting: dict[_Task, Future[Any]] = {}
        self._ready: deque[_Task] = deque()

    def run_next(self) -> None:
        if not all(future.done() for future in self.waiting.values()):
            with out_of_turn():
                wait(self.waiting.values())
        self._ready, self.waiting, room = deque(self.waiting), {}, _STARTS_IN_A_ROUND
        while self._ready or (self.unstarted and room):
            if self.unstarted and room:
                room -= self._start(self.unstarted.popleft())
            else:
                self._continue(self._ready.popleft())
                renew_turn()

    def _start(self, works: Iterator[Resumable[None]]) -> int:
        """Gives how many were started: none if the list has ended."""
        if not (work := next(works, None)):
            return 0
        task = _Task(work, works)
        self._at_end.callback(task.context.run, work.close)
        self._ready.append(task)
        return 1

    def _continue(self, task: _Task) -> None:
        future = _advance(task)
        if not (future or task.has_ended):
            self._ready.append(task)
            return
        if future:
            if task.is_large:
                _finish_large(self.waiting)
            self.waiting[task] = future
        later, task.later = task.later, None
        # The rest of its list may share its table, which other lists would push out of memory.
        if later and task.is_large and self._has_several_lists:
            run_in_step([later])
        elif later:
            self.unstarted.append(later)


def _advance(task: _Task) -> Future[Any] | None:
    """Runs it to its next pause, and gives any future that it waits for. Large work pauses only to wait."""
    started = time.perf_counter()
    try:
        future = task.context.run(next, task.work)
        task.is_large = time.perf_counter() - started > _SMALL_SECONDS
        while task.is_large and (future is None or future.done()):
            future = task.context.run(next, task.work)
    except StopIteration:
        task.has_ended, future = True, None
    return future


def _finish_large(waiting: dict[_Task, Future[Any]]) -> None:
    for task in [each for each in waiting if each.is_large]:
        del waiting[task]
        task.context.run(finished, task.work)
