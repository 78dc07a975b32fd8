"""Finding the column that a block names."""

from collections.abc import Collection

from glass.errors import BlockError, quoted
from glass.table.hints import no_such_column
from glass.table.origin import Origin


class UnknownColumn(BlockError):
    reference = ""


def match_name(reference: str, names: Collection[str], origin: Origin | None = None) -> str:
    if reference in names:
        return str(reference)
    if not names:
        raise BlockError(f"the data is empty, so it has no column {quoted(reference)}", line_of(reference))
    matches = [name for name in names if loose(name) == loose(reference)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        both = " or ".join(map(quoted, matches))
        raise BlockError(f"{quoted(reference)} could be {both}; write it exactly", line_of(reference))
    error = UnknownColumn(no_such_column(reference, names, origin), line_of(reference))
    error.reference = reference
    raise error


def loose(name: str) -> str:
    """A column name without case, spaces or underscores, for matching other spellings of it."""
    return name.replace("_", " ").strip().casefold()


def line_of(reference: str) -> int | None:
    """The line in its block, if the reference is a block's `Text`."""
    return getattr(reference, "line", None)
