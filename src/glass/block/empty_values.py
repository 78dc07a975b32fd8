"""Keys that have no value. Often YAML has read the value as a comment, because it starts with `#`."""

import re
from collections.abc import Callable
from itertools import pairwise

from glass.errors import BlockError, quoted
from glass.yamltree import Mapping, Node, Scalar, Sequence

Warn = Callable[[str, int], None]

# A value that is lost under one of these keys would change the chart's numbers, so it is an error.
_DECIDE_THE_NUMBERS = {"data", "transformations", "checks", "x", "y"}
_LOST_VALUE = re.compile(r"#[^\s#]")


def ignore(message: str, line: int) -> None:
    """For a block that is read again, such as a dataset. Its warnings are reported where it is written."""


def report_empty_values(node: Node, warn: Warn, keys: tuple[str, ...] = ()) -> None:
    """`keys` lead from the top of the block to `node`."""
    match node:
        case Mapping(items=items):
            for key, item in items.items():
                report_empty_values(item, warn, (*keys, key))
        case Sequence(items=items):
            for item in items:
                report_empty_values(item, warn, keys)
        case Scalar(text="", is_quoted=False):
            _report(node, warn, keys)
        case Scalar(comment=comment) if _LOST_VALUE.match(comment):
            warn(f"YAML reads {quoted(comment)} as a comment; put the whole text in quotes", node.line)


def _report(empty: Scalar, warn: Warn, keys: tuple[str, ...]) -> None:
    is_cell = ("data", "source") in pairwise(keys[:-1])
    problem = f"`{keys[-1]}` is empty"
    if _LOST_VALUE.match(empty.comment):
        problem += (
            f": YAML reads {quoted(empty.comment)} as a comment; a value that starts with # needs quotes"
        )
        if keys[0] in _DECIDE_THE_NUMBERS and not is_cell:
            raise BlockError(problem, empty.line)
        warn(problem, empty.line)
    elif not is_cell:
        warn(f"{problem}; give it a value, or remove it", empty.line)
