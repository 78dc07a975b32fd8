"""Other processes that work ahead on a long list of questions.

A worker only fills the memo. Its answers are checked as the cache's are, and nobody waits for it, so one that
is slow, wrong or dead costs time alone, and the output has the same bytes without it.
"""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, Self, TypeVar

from glass.errors import GlassError
from glass.memo import PortableAnswer, is_fresh
from glass.processes import Process
from glass.threads import side_by_side
from glass.vault.vault import Vault

Result = TypeVar("Result")
Arguments = tuple[Any, ...]

QUESTIONS_PER_WORKER = 100
"""The main process answers fewer than this in the time that a worker takes to start."""
_MOST_WORKERS = 7
_BATCH = 8
_BATCHES_AHEAD = 3


class Workers:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._processes: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes:
            process.stop()

    def ask_all(self, question: Callable[..., Any], calls: Iterable[Arguments]) -> None:
        """Fill the memo with the answers that it lacks."""
        stale = [call for call in dict.fromkeys(calls) if not is_fresh(question, self._vault, *call)]
        for _ in self.share(question, stale, partial(question, self._vault)):
            pass

    def share(
        self, question: Callable[..., Any], calls: Sequence[Arguments], use: Callable[..., Result]
    ) -> Generator[tuple[Arguments, Result], None, None]:
        """Runs `use` in this process with each call's arguments, in any order. It should ask the question."""
        queue = _Queue(self._vault, self._ready(len(calls)), question, calls)

        def use_next(_: object) -> tuple[Arguments, Result]:
            call = queue.take()
            return call, use(*call)

        return side_by_side(use_next, calls, self._vault.jobs)

    def _ready(self, questions: int) -> list[Process]:
        vault = self._vault
        wanted = min(vault.jobs - 1, _MOST_WORKERS, questions // QUESTIONS_PER_WORKER)
        with suppress(OSError):
            while len(self._processes) < wanted:
                self._processes.append(Process(__name__))
                self._processes[-1].call(f"{__name__}:open_vault", vault.root / vault.target, vault.choices)
        known = vault.memo.known() if wanted else []
        for process in self._processes[:wanted]:
            process.call(f"{__name__}:learn", known)
        return self._processes[:wanted]


class _Batch(NamedTuple):
    calls: list[Arguments]
    answer: Future[list[PortableAnswer]]


class _Queue:
    """This process takes calls from the front, and the workers from the back."""

    def __init__(
        self, vault: Vault, processes: list[Process], question: Callable[..., Any], calls: Sequence[Arguments]
    ) -> None:
        self._vault, self._question = vault, question
        self._open = deque(calls)
        self._answered: list[Arguments] = []
        self._batches: dict[Process, deque[_Batch]] = {process: deque() for process in processes}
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
            calls = [self._open.pop() for _ in range(min(_BATCH, len(self._open)))]
            answer = process.call(f"{__name__}:answer", question.__module__, question.__name__, calls)
            batches.append(_Batch(calls, answer))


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


def answer(module: str, name: str, calls: list[Arguments]) -> list[PortableAnswer]:
    assert _own_vault
    question = getattr(import_module(module), name)

    def ask(arguments: Arguments) -> None:
        with suppress(GlassError, _LeftToMain):
            question(_own_vault, *arguments)

    with _own_vault.memo.recording() as records:
        # On several threads, so that one can go on while another waits for the engine.
        list(side_by_side(ask, calls, cores=2))
    return records
