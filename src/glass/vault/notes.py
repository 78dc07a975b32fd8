"""What pages and blocks ask about a note.

Each question gives one part of the note's outline, so an edit redoes only what used that part.
The parsers are imported late: a build with nothing to redo never needs them.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from glass.errors import BlockError, GlassError, quoted, unknown
from glass.memo import derived
from glass.vault.vault import Vault, limits
lazy from glass import yamltree
lazy from glass.vault.outline import Outline, outline_of
lazy from glass.vault.source import Fence, NotText, read_data_source, read_source
lazy from glass.yamltree import YamlValue


class Unreadable(NamedTuple):
    line: int
    message: str
    is_error: bool


@derived
def outline_or_cause(vault: Vault, path: str) -> Outline | Unreadable:
    try:
        source = read_source(vault, path)
    except GlassError as error:
        return Unreadable(1, error.message, is_error=not isinstance(error, NotText))
    if problem := source.front_matter.problem:
        return Unreadable(problem.line or 1, f"its front matter does not parse: {problem}", is_error=False)
    return outline_of(source)


def outline(vault: Vault, path: str) -> Outline:
    found = outline_or_cause(vault, path)
    if isinstance(found, Unreadable):
        raise BlockError(f"{path}:{found.line}: {found.message}")
    return found


@derived
def properties(vault: Vault, path: str) -> dict[str, YamlValue]:
    return outline(vault, path).properties


@derived
def property_line(vault: Vault, path: str, name: str) -> int:
    head = read_source(vault, path).head
    written = re.search(rf"""^["'\[]?{re.escape(name)}\b""", head, re.IGNORECASE | re.MULTILINE)
    return head.count("\n", 0, written.start() if written else 0) + 1


@derived
def tags(vault: Vault, path: str) -> tuple[str, ...]:
    """From the front matter and from the text, without their `#`."""
    return outline(vault, path).tags


@derived
def named_fences(vault: Vault, path: str) -> dict[str, list[Fence]]:
    return by_id(vault, read_data_source(vault, path).fences())


def by_id(vault: Vault, fences: Iterable[Fence]) -> dict[str, list[Fence]]:
    named: dict[str, list[Fence]] = {}
    for fence in fences:
        try:
            tree = yamltree.parse(fence.text, limits(vault), is_block=True)
            node = tree.items.get("id") if isinstance(tree, yamltree.Mapping) else None
            name = node.text if isinstance(node, yamltree.Scalar) else None
        except GlassError:
            # A reference to a broken block should report it as broken, not as missing.
            name = next(iter(re.findall(r"""^\{?id: *["']?([\w-]+)""", fence.text, re.MULTILINE)), None)
        if name:
            named.setdefault(name, []).append(fence)
    return named


def fence_named(vault: Vault, path: str, name: str) -> Fence:
    return only_fence(named_fences(vault, path), path, name)


def only_fence(named: dict[str, list[Fence]], path: str, name: str) -> Fence:
    if name not in named:
        raise BlockError(f"in {path}: {unknown('block id', name, named)}")
    if len(named[name]) > 1:
        lines = " and ".join(str(fence.line) for fence in named[name])
        raise BlockError(f"in {path}, the blocks at lines {lines} share the id {quoted(name)}; rename one")
    return named[name][0]


@derived
def block_text(vault: Vault, path: str, name: str) -> str:
    """A question of its own, so that what reads the block stays fresh when the block only moves."""
    return fence_named(vault, path, name).text
