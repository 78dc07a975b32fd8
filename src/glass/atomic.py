"""Replacing a file so that nobody ever sees half of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, scratch_folder: Path) -> Iterator[Path]:
    """Yield a temporary path to write to. It replaces `path` if no error is raised."""
    temporary = scratch_folder / f".{os.urandom(8).hex()}.tmp"
    try:
        yield temporary
        temporary.replace(path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
