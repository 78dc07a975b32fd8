"""Other processes that work ahead on a long list of questions.

A worker only fills the memo. Its answers are checked as the cache's are, and nobody waits for it, so one that
is slow, wrong or dead costs time alone, and the output has the same bytes without it.
"""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, Self

from glass.errors import GlassError
from glass.memo import PortableAnswer, is_fresh
from glass.processes import Process
from glass.threads import renew_turn, side_by_side
from glass.vault.vault import Vault

Arguments = tuple[Any, ...]
Prepare = Callable[[Vault, list[Any]], None]
"""Does for a batch of calls whatever is quicker done for all at once. Workers import it by its name."""

QUESTIONS_PER_WORKER = 100
"""The main process answers fewer than this in the time that a worker takes to start."""
QUESTIONS_FOR_LAST_CORE = 500
"""With fewer, the engine needs that core: V8 takes hundreds of charts to reach its full speed."""
_MOST_WORKERS = 7
_BATCH = 16
_BATCHES_AHEAD = 2


class Workers:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._processes: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes:
            process.stop()

    def ask_all(
        self, question: Callable[..., Any], calls: Iterable[Arguments], prepare: Prepare | None = None
    ) -> None:
        """Fill the memo with the answers that it lacks."""
        stale = [call for call in dict.fromkeys(calls) if not is_fresh(question, self._vault, *call)]
        for _ in self.share(question, stale, partial(question, self._vault), prepare):
            pass

    def share(
        self,
        question: Callable[..., Any],
        calls: Sequence[Arguments],
        use: Callable[..., object],
        prepare: Prepare | None = None,
    ) -> Generator[Arguments]:
        """Runs `use` in this process with each call's arguments, in any order. It should ask the question.

        Gives each call when it is done.
        """
        vault = self._vault
        queue = _Queue(vault, self._ready(len(calls)), question, calls, prepare)
        # A short list is spread over all the threads, in case its calls wait for servers.
        size = min(max(len(calls) // (2 * vault.jobs), 1), _BATCH)

        def use_batch(start: int) -> list[Arguments]:
            batch = [queue.take() for _ in calls[start : start + size]]
            if prepare:
                prepare(vault, [call for call in batch if not is_fresh(question, vault, *call)])
            for call in batch:
                use(*call)
                renew_turn()
            return batch

        with closing(side_by_side(use_batch, range(0, len(calls), size), vault.jobs)) as batches:
            for batch in batches:
                yield from batch

    def _ready(self, questions: int) -> list[Process]:
        vault = self._vault
        spare_cores = vault.jobs - 1 if questions >= QUESTIONS_FOR_LAST_CORE else max(vault.jobs - 2, 0)
        wanted = min(spare_cores, _MOST_WORKERS, questions // QUESTIONS_PER_WORKER)
        with suppress(OSError):
            while len(self._processes) < wanted:
                self._processes.append(Process(__name__))
                self._processes[-1].call(f"{__name__}:open_vault", vault.root / vault.target, vault.choices)
        known = vault.memo.known() if wanted else []
        for process in self._processes[:wanted]:
            process.call(f"{__name__}:learn", known)
        return self._processes[:wanted]


class _WorkerBatch(NamedTuple):
    calls: list[Arguments]
    answer: Future[list[PortableAnswer]]


class _Queue:
    """This process takes calls from the front, and the workers from the back."""

    def __init__(
        self,
        vault: Vault,
        processes: list[Process],
        question: Callable[..., Any],
        calls: Sequence[Arguments],
        prepare: Prepare | None,
    ) -> None:
        self._vault, self._question, self._prepare = vault, question, prepare
        self._open = deque(calls)
        self._answered: list[Arguments] = []
        self._batches: dict[Process, deque[_WorkerBatch]] = {process: deque() for process in processes}
        self._lock = threading.Lock()

    def take(self) -> Arguments:
        with self._lock:
            for process in self._batches:
                self._collect(process)
                self._supply(process)
            if self._answered:
                return self._answered.pop()
            if self._open:
                return self._open.popleft()
            # The call that a worker would come to last.
            latest = (batch.calls for batches in self._batches.values() for batch in reversed(batches))
            calls: list[Arguments] = next(filter(None, latest))
            return calls.pop()

    def _collect(self, process: Process) -> None:
        batches = self._batches[process]
        while batches and batches[0].answer.done():
            calls, answer = batches.popleft()
            if not answer.exception():
                self._vault.memo.adopt(answer.result())
            self._answered += calls

    def _supply(self, process: Process) -> None:
        batches, question = self._batches[process], self._question
        while self._open and process.is_usable and len(batches) < _BATCHES_AHEAD:
            calls = [self._open.pop() for _ in range(min(_BATCH, len(self._open)))][::-1]
            answer = process.call(
                f"{__name__}:answer", question.__module__, question.__name__, calls, self._prepare
            )
            batches.append(_WorkerBatch(calls, answer))


# The rest runs in a worker.


class _LeftToMain(BaseException):
    """Not an `Exception`, since those are made into error cards."""


_own_vault: Vault | None = None


def leave_to_main() -> None:
    """Call it before work that a build must do only once, such as a request or reading a large file."""
    if _own_vault:
        raise _LeftToMain


def open_vault(path: str, choices: dict[str, Any]) -> None:
    global _own_vault
    _own_vault = Vault(path, **choices, cache=False, jobs=1)


def learn(known: list[PortableAnswer]) -> None:
    assert _own_vault
    _own_vault.memo.adopt(known, is_checked=True)


def answer(module: str, name: str, calls: list[Arguments], prepare: Prepare | None) -> list[PortableAnswer]:
    assert _own_vault
    question = getattr(import_module(module), name)

    def ask(batch: list[Arguments]) -> None:
        if prepare:
            with suppress(_LeftToMain):
                prepare(_own_vault, batch)
        for arguments in batch:
            with suppress(GlassError, _LeftToMain):
                question(_own_vault, *arguments)

    with _own_vault.memo.recording() as records:
        # On two threads, so that one can go on while the other waits for the engine.
        list(side_by_side(ask, (calls[: _BATCH // 2], calls[_BATCH // 2 :]), cores=2))
    return records
