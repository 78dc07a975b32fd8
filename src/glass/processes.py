"""Calling functions in another Python process.

`multiprocessing` would run the user's main script again in each child, or fork a process that has threads.
The child runs this file as its script, so it imports nothing of glass.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from importlib import import_module
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any

_RARE_COLLECTIONS = 500_000
"""Importing pandas makes a great many objects that never die, and each collection would visit them."""


class ProcessEnded(Exception):
    def __init__(self, had_begun: bool) -> None:
        self.had_begun = had_begun
        """Whether it ended during this call, and not during an earlier one."""


class Process:
    """Answers calls one at a time, in the order in which they came. It ends with its parent."""

    def __init__(self, module: str) -> None:
        """The child imports `module` at once, so that its first call need not wait for that."""
        # -P keeps this folder, whose modules are named like the standard library's, off the path.
        command = [sys.executable, "-P", __file__, module, *map(str, sys.path)]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._parent = os.getpid()
        self._has_ended = False
        self._lock = Lock()
        self.waiting: deque[Future[Any]] = deque()
        self._reader = Thread(target=self._read_answers, name="glass-answers", daemon=True)
        self._reader.start()
        atexit.register(self.stop)

    @property
    def is_usable(self) -> bool:
        """A fork of the parent has the pipes, but must leave them alone."""
        return not self._has_ended and self._parent == os.getpid()

    def call(self, function: str, *arguments: object, **options: object) -> Future[Any]:
        """Calls `module:function` in the child. The future may hold its exception, or `ProcessEnded`."""
        assert self._child.stdin
        request, answer = pickle.dumps((function, arguments, options)), Future[Any]()
        with self._lock:
            if self._has_ended:
                answer.set_exception(ProcessEnded(had_begun=False))
                return answer
            self.waiting.append(answer)
            with suppress(OSError):  # The reader will find that the child has ended.
                _send(request, self._child.stdin)
        return answer

    def stop(self) -> None:
        if self.is_usable:
            self._child.kill()
            self._reader.join()

    def _read_answers(self) -> None:
        assert self._child.stdout
        with suppress(Exception):
            while True:
                is_error, value = pickle.loads(pickle.load(self._child.stdout))
                answer = self.waiting.popleft()
                answer.set_exception(value) if is_error else answer.set_result(value)
        self._child.kill()
        with self._lock, suppress(OSError), self._child:
            self._has_ended = True
        atexit.unregister(self.stop)
        for place, answer in enumerate(self.waiting):
            answer.set_exception(ProcessEnded(had_begun=place == 0))


def tune_process() -> None:
    """For a process that is glass's own, as the one that imports it as a library is not."""
    gc.set_threshold(_RARE_COLLECTIONS)
    # glass does no linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator takes huge pages, which cost a short-lived process more than they save.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


@contextmanager
def rare_collections() -> Iterator[None]:
    """Around a build in someone else's process, which gets its own setting back."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _RARE_COLLECTIONS))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve(module: str) -> None:
    answers = open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(2, 1)  # What a library prints must not be taken for an answer.
    requests: SimpleQueue[bytes] = SimpleQueue()

    def read_requests() -> None:
        """On a thread, so that the parent never waits to write, and its end is noticed in mid-call."""
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    Thread(target=read_requests, daemon=True).start()
    import_module(module)
    while True:
        function, arguments, options = pickle.loads(requests.get())
        try:
            answer = False, resolve_name(function)(*arguments, **options)
        except Exception as error:
            answer = True, error
        _send(pickle.dumps(answer), answers)


if __name__ == "__main__":
    import signal

    # The parent decides what Ctrl-C ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.path[:] = sys.argv[2:]
    tune_process()
    _serve(sys.argv[1])
