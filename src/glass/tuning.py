"""Settings of the Python process that make a build faster."""

import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_RARE_COLLECTIONS = 500_000
"""Importing pandas makes a great many objects that never die, and each collection would visit them."""

_lock = Lock()
_saved_thresholds: list[tuple[int, int, int]] = []
"""One for each build that is running. The first is the program's own."""


def tune_process() -> None:
    """For glass's own processes. A program that imports glass keeps its settings."""
    gc.set_threshold(_RARE_COLLECTIONS)
    # glass does no linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator takes huge pages, which cost a short-lived process more than they save.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Beautiful Soup only decodes text here, and its CSS selectors are slow to import.
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "The soupsieve package is not installed")


@contextmanager
def rare_collections() -> Iterator[None]:
    """Around a build in another program, which gets its own setting back when the last build ends."""
    with _lock:
        usual = gc.get_threshold()
        _saved_thresholds.append(usual)
        if usual[0]:  # Zero turns collection off.
            gc.set_threshold(max(usual[0], _RARE_COLLECTIONS))
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(*_saved_thresholds.pop())
