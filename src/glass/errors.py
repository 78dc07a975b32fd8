"""What glass tells a user who made a mistake."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple
lazy from difflib import get_close_matches

Severity = Literal["error", "warning"]


class Diagnostic(NamedTuple):
    """One message about one line of one file."""

    path: str
    line: int
    severity: Severity
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.severity}: {self.message}"


class GlassError(Exception):
    """A mistake that the user can mend, so it is shown without a traceback."""

    def __init__(self, message: str, line: int | None = None, path: str | None = None) -> None:
        super().__init__(message, line, path)
        self.message = message
        self.line = line
        self.path = path

    def __str__(self) -> str:
        return self.message


class UsageError(GlassError):
    """The command cannot start: wrong arguments or settings."""


class BlockError(GlassError):
    """One block cannot be drawn. Its line counts from the opening fence, which is line 0."""


@contextmanager
def located(line: int | None, prefix: str = "") -> Iterator[None]:
    """A `BlockError` raised inside gets `line`, unless it has one, and `prefix` before its message."""
    try:
        yield
    except BlockError as error:
        message = f"{prefix}: {error.message}" if prefix else error.message
        raise BlockError(message, line if error.line is None else error.line) from error


def unexpected(error: Exception) -> str:
    """The message for a bug in glass. It names only the error's type, whose text may hold paths or data."""
    if type(error) is MemoryError and error.args:
        return str(error)
    if os.environ.get("GLASS_DEBUG"):
        raise error
    if isinstance(error, MemoryError):
        return "there is not enough memory for this; filter or aggregate the rows sooner"
    return f"glass failed here ({type(error).__name__}); run with GLASS_DEBUG=1 for details to report"


def quoted(text: object, longest: int = 60) -> str:
    """A user's text, fit for a message of one line."""
    shown = shortened(str(text), longest)
    if not shown.isprintable():
        shown = "".join(c if c.isprintable() else " " for c in shown)
    return f"'{shown}'"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name[:200].casefold(), by_folded, n=1, cutoff=likeness)
    return by_folded[matches[0]] if matches else None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and offer the nearest right name, or else the choices."""
    choices = list(known)
    problem = f"unknown {what} {quoted(name)}"
    if match := nearest(name, choices):
        return f"{problem}; did you mean {quoted(match)}?"
    if not choices:
        return problem
    listed = ", ".join(quoted(choice) for choice in choices[:30])
    return f"{problem}; use one of {listed}{', …' if len(choices) > 30 else ''}"
