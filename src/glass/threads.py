"""Working on many pages at once, in one process.

The drawing engine, Arrow and NumPy work outside Python's lock, so threads can keep the cores busy. But they
let go of it for every small array, and the threads would spend their time handing it over. So threads take
turns: one runs Python until its chart goes to the engine, and then the next one does.
"""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# A turn that lasts longer is spent on a large table, a download or a lock, and others need not wait for it.
_PATIENCE_SECONDS = 0.1
_turn = threading.Lock()
_this_thread = threading.local()


def side_by_side(
    work: Callable[[Item], Result], items: Iterable[Item], cores: int
) -> Generator[Result, None, None]:
    """The results, in the order of the items."""

    def in_turn(item: Item) -> Result:
        _take_turn()
        try:
            return work(item)
        finally:
            _end_turn()

    # More threads than cores, so that the engine has a chart waiting while Python prepares the next.
    pool = ThreadPoolExecutor(cores + 2 if cores > 1 else 1)
    try:
        yield from pool.map(in_turn, items)
    finally:
        pool.shutdown(cancel_futures=True)


def in_background(work: Callable[[], Result], name: str) -> Future[Result]:
    """On a thread that can be left behind, as a pool's cannot, if the work never ends."""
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


def _take_turn() -> None:
    _this_thread.has_turn = _turn.acquire(timeout=_PATIENCE_SECONDS)


def _end_turn() -> bool:
    had_turn: bool = getattr(_this_thread, "has_turn", False)
    if had_turn:
        _this_thread.has_turn = False
        _turn.release()
    return had_turn
