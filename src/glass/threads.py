"""Working on many pages at once, in one process.

The drawing engine, Arrow and NumPy work outside Python's lock, so threads can keep the cores busy. But they
let go of it for every small array, and the threads would spend their time handing it over. So threads take
turns: one runs Python until its chart goes to the engine, and then the next one does.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
lazy from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait

_PATIENCE_SECONDS = 0.1
"""An item that takes longer is busy with a large table, a download or a lock, so the others go ahead."""
_REPORT_SECONDS = 0.05
_turn = threading.Lock()
_turn_renewed = 0.0
_this_thread = threading.local()


def side_by_side[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], cores: int
) -> Generator[Result]:
    """The results, in the order in which they are ready."""
    waiting, ready = deque(items), deque[Result]()

    def work_through() -> None:
        _this_thread.takes_turns = True
        try:
            while waiting:
                _take_turn()
                try:
                    item = waiting.popleft()
                except IndexError:
                    return
                ready.append(work(item))
        finally:
            _end_turn()

    # More threads than cores, so that the engine has a chart waiting while Python prepares the next.
    count = cores + 2 if cores > 1 else 1
    with ThreadPoolExecutor(count) as pool:
        try:
            running = {pool.submit(work_through) for _ in range(min(count, len(waiting)))}
            while running:
                # Waking for each result would take the processor from the thread that has the turn.
                ended, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
                for thread in ended:
                    thread.result()
                while ready:
                    yield ready.popleft()
        finally:
            waiting.clear()


def in_background[Result](work: Callable[[], Result], name: str) -> Future[Result]:
    """On a daemon thread, which does not keep the process alive if the work never ends."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=name, daemon=True).start()
    return outcome


@contextmanager
def out_of_turn() -> Iterator[None]:
    """Around a wait, during which another thread may run."""
    had_turn = _end_turn()
    try:
        yield
    finally:
        if had_turn:
            _take_turn()


def renew_turn() -> None:
    """Call it between the parts of a long item, so that the other threads stay patient."""
    if getattr(_this_thread, "takes_turns", False):
        _take_turn()


def _take_turn() -> None:
    """A thread keeps its turn from one item to the next, since changing threads is slow."""
    global _turn_renewed
    while not getattr(_this_thread, "has_turn", False):
        patience = max(_turn_renewed + _PATIENCE_SECONDS - time.monotonic(), 0)
        _this_thread.has_turn = _turn.acquire(timeout=patience)
        if not (_this_thread.has_turn or patience):
            return
    _turn_renewed = time.monotonic()


def _end_turn() -> bool:
    had_turn: bool = getattr(_this_thread, "has_turn", False)
    if had_turn:
        _this_thread.has_turn = False
        _turn.release()
    return had_turn
