"""Calling functions in another Python process.

`multiprocessing` would run the user's main script again in each child, or fork a process that has threads.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any

from glass.threads import in_background
from glass.tuning import tune_process

_CHILD = "import sys; sys.path[:] = sys.argv[2:]; from glass.processes import serve; serve(sys.argv[1])"
_BUFFER_BYTES = 1 << 18
"""Holds several charts. After each read or write, a thread must win Python's lock back."""

parent: Peer | None = None
"""Set in a child process."""


class ProcessEnded(Exception):
    def __init__(self, had_begun: bool) -> None:
        self.had_begun = had_begun
        """Whether it ended during this call, and not during an earlier one."""


class Peer:
    """The process at the other end of a pair of pipes. Each end can call the other."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._numbers = count()
        self._lock = Lock()
        self._has_ended = False
        self.has_answered = False
        self.waiting: dict[int, Future[Any]] = {}
        """The calls that have no answer yet, oldest first."""

    def call(self, function: str, *arguments: object, **options: object) -> Future[Any]:
        """Calls `module:function` at the other end. The future may hold its exception, or `ProcessEnded`."""
        request, answer = pickle.dumps((function, arguments, options)), Future[Any]()
        with self._lock:
            if self._has_ended:
                answer.set_exception(ProcessEnded(had_begun=False))
            else:
                number = next(self._numbers)
                self.waiting[number] = answer
                self._send("call", number, request)
        return answer

    def listen(self, schedule: Callable[[Callable[[], None]], object]) -> None:
        """Reads until the other end has gone. `schedule` is to run each of its calls on another thread."""
        with suppress(Exception):
            while True:
                kind, number, content = pickle.load(self._incoming)
                if kind == "call":
                    schedule(partial(self._answer, number, content))
                    continue
                value, answer = pickle.loads(content), self.waiting.pop(number)
                self.has_answered = True
                answer.set_exception(value) if kind == "error" else answer.set_result(value)

    def _answer(self, number: int, request: bytes) -> None:
        function, arguments, options = pickle.loads(request)
        try:
            kind, content = "result", pickle.dumps(resolve_name(function)(*arguments, **options))
        except Exception as error:
            kind, content = "error", pickle.dumps(error)
        with self._lock:
            if not self._has_ended:
                self._send(kind, number, content)

    def _send(self, kind: str, number: int, content: bytes) -> None:
        with suppress(OSError):  # `listen` will find that the other end has gone.
            pickle.dump((kind, number, content), self._outgoing)
            self._outgoing.flush()


class Process(Peer):
    """A child that answers calls one at a time, in the order in which they came. It ends with its parent."""

    def __init__(self, module: str) -> None:
        """The child imports `module` at once, so that its first call need not wait for that."""
        command = [sys.executable, "-c", _CHILD, module, *map(str, sys.path)]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=_BUFFER_BYTES
        )
        assert self._child.stdout and self._child.stdin
        super().__init__(self._child.stdout, self._child.stdin)
        self._parent_id = os.getpid()
        self._listener = Thread(target=self._listen_until_end, name="glass-listener", daemon=True)
        self._listener.start()
        atexit.register(self.stop)

    @property
    def is_usable(self) -> bool:
        """A fork of the parent has the pipes, but must leave them alone."""
        return not self._has_ended and self._parent_id == os.getpid()

    def stop(self) -> None:
        if self.is_usable:
            self._child.kill()
            self._listener.join()

    def _listen_until_end(self) -> None:
        self.listen(partial(in_background, name="glass-for-child"))
        self._child.kill()
        with self._lock, suppress(OSError), self._child:
            self._has_ended = True
        atexit.unregister(self.stop)
        for place, answer in enumerate(self.waiting.values()):
            answer.set_exception(ProcessEnded(had_begun=place == 0))


def serve(module: str) -> None:
    """The main function of a child."""
    global parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    tune_process()
    parent = peer = Peer(open(0, "rb", _BUFFER_BYTES), open(os.dup(1), "wb", _BUFFER_BYTES))  # noqa: SIM115
    os.dup2(2, 1)  # What a library prints must not be taken for an answer.
    calls: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def listen() -> None:
        """On a thread, so that the parent never waits to write, and its end is noticed in mid-call."""
        peer.listen(calls.put)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    with suppress(Exception):  # A call that needs the module raises the error again, to its caller.
        import_module(module)
    while True:
        calls.get()()
