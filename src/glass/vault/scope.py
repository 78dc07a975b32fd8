"""What a page adds to the vault's variables and blocks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from glass.errors import GlassError
from glass.memo import derived
from glass.syntax.references import unwrap
from glass.vault import notes
from glass.vault.files import exists
from glass.vault.names import find_note
from glass.vault.vault import Vault, limits, variable
lazy from glass import yamltree
lazy from glass.vault.source import Fence
lazy from glass.yamltree import Mapping, Node, Scalar, Sequence

type _Fences = tuple[Fence, ...]
"""Named, since a NamedTuple would evaluate the annotation and so import the parser."""


class PageScope(NamedTuple):
    """Like `--var`, it applies to all that the page shows, including embeds and other notes' datasets."""

    variables: tuple[tuple[str, str], ...] = ()
    page: str = ""
    unsaved: _Fences = ()
    """Blocks of the `page` that are not in its file: a host may be given mere text, or add snippets."""

    def with_variable(self, name: str, value: str) -> PageScope:
        return self._replace(variables=tuple(sorted((dict(self.variables) | {name: value}).items())))

    def variable(self, vault: Vault, name: str) -> str:
        own = dict(self.variables)
        return own[name] if name in own else variable(vault, name)

    def needed_by(self, vault: Vault, note: str, text: str) -> PageScope:
        """Only the part of the scope that a block uses, so that pages which agree on it share one figure."""
        if self.unsaved:
            return self if "from" in text or "dg:" in text else PageScope(self.variables)
        used = (pair for pair in self.variables if _may_use(vault, note, text, pair[0]))
        return self._replace(variables=tuple(used))

    def named_fences(self, vault: Vault, note: str) -> dict[str, list[Fence]]:
        if note != self.page:
            return notes.named_fences(vault, note)
        saved = notes.named_fences(vault, note) if exists(vault, note) else {}
        return saved | notes.by_id(vault, self.unsaved)

    def fence_named(self, vault: Vault, note: str, name: str) -> Fence:
        return notes.only_fence(self.named_fences(vault, note), note, name)

    def block_text(self, vault: Vault, note: str, name: str) -> str:
        if note == self.page:
            return self.fence_named(vault, note, name).text
        return notes.block_text(vault, note, name)


NO_SCOPE = PageScope()


@derived
def _may_use(vault: Vault, note: str, text: str, name: str) -> bool:
    """Whether the variable is in the block or in a dataset that it is built on. True when unsure."""
    mention, blocks = re.compile(rf"\$\{{\s*{re.escape(name)}\s*\}}|`\s*dg:"), [(note, text)]
    try:
        for place, written in blocks:
            if mention.search(written):
                return True
            for source in _datasets_in(yamltree.parse(written, limits(vault), is_block=True)):
                reference, is_wikilink = unwrap(source)
                other, _, block_id = reference.rpartition("#")
                if (found := find_note(vault, place, other, is_wikilink)) is None:
                    return True
                if (block := (found, notes.block_text(vault, found, block_id.strip()))) not in blocks:
                    blocks.append(block)
    except GlassError:
        return True
    return False


def _datasets_in(node: Node) -> Iterator[str]:
    """What each `from` names. Unquoted, `[[Note#id]]` is a list in YAML; that gives an empty name."""
    if isinstance(node, Sequence):
        for item in node.items:
            yield from _datasets_in(item)
    elif isinstance(node, Mapping):
        for key, item in node.items.items():
            if key == "from":
                yield item.text if isinstance(item, Scalar) else ""
            elif key != "source":
                yield from _datasets_in(item)
