"""`each` in a note's front matter, which asks for a page for each value of a variable."""

import re
from typing import NamedTuple

from glass.errors import Diagnostic, unknown
from glass.limits import Limits
from glass.memo import derived
from glass.syntax.cutting import LINE_END
from glass.vault.notes import Unreadable, outline_or_cause, property_line
from glass.vault.vault import Vault
lazy from glass import yamltree
lazy from glass.vault.source import Source, read_source
lazy from glass.yamltree import YamlValue

_USAGE = "write `each: {REGION: [North, South]}`, or `each: {REGION: sales.region}` for a dataset's column"
_FENCE = re.compile(r"^(?:-{3,}|\.\.\.)(?=\s*$)", re.MULTILINE)


class Each(NamedTuple):
    line: int
    variable: str
    values: tuple[str, ...] | str
    """The values, or the column that has them, as `sales.region`."""

    @property
    def mention(self) -> re.Pattern[str]:
        """Finds the variable in the note's title."""
        return re.compile(rf"\$\{{\s*{re.escape(self.variable)}\s*\}}")

    def is_unset_in(self, message: str) -> bool:
        """Whether an error comes of running a block outside the pages that set the variable."""
        return unknown("variable", self.variable, ()) in message


@derived
def each_or_mistake(vault: Vault, note: str) -> Each | Diagnostic | None:
    found = outline_or_cause(vault, note)
    keys = [] if isinstance(found, Unreadable) else [key for key in found.properties if key.lower() == "each"]
    if not keys:
        return None
    source = read_source(vault, note)
    line = property_line(vault, note, "each")
    given = source.front_matter.properties[keys[0]]
    if not isinstance(given, dict | list):
        # It may be a property that means something else, such as a price.
        return Diagnostic(note, line, "warning", f"this `each` makes no pages; {_USAGE}") if given else None
    if not isinstance(given, dict) or len(given) != 1:
        return Diagnostic(note, line, "error", f"`each` takes one variable with its values; {_USAGE}")
    [(variable, values)] = given.items()
    if not re.fullmatch(r"[\w.-]+", variable):
        return Diagnostic(note, line, "error", f"name the variable with letters, digits and _; {_USAGE}")
    if isinstance(values, str) and "." in values:
        return Each(line, variable, values)
    if not isinstance(values, list) or any(isinstance(value, list | dict) for value in values):
        return Diagnostic(note, line, "error", f"`each` takes a list of plain values, or a column; {_USAGE}")
    return Each(line, variable, tuple(_as_typed(source, keys[0], variable, values)))


def each_of(vault: Vault, note: str) -> Each | None:
    """None for a note that is one page."""
    found = each_or_mistake(vault, note)
    return found if isinstance(found, Each) else None


def _as_typed(source: Source, key: str, variable: str, values: list[YamlValue]) -> list[str]:
    """The values as they are spelt, since YAML reads the version 3.10 as the number 3.1."""
    if source.head.lstrip().startswith("+"):
        return [str(value).lower() if isinstance(value, bool) else str(value) for value in values]
    node = yamltree.parse(_FENCE.sub("", LINE_END.sub("\n", source.head)), Limits())
    for name in (key, variable):
        assert isinstance(node, yamltree.Mapping)
        node = node.items[name]
    assert isinstance(node, yamltree.Sequence)
    typed = [item.text for item in node.items if isinstance(item, yamltree.Scalar)]
    return [value if isinstance(value, str) else text for value, text in zip(values, typed, strict=True)]
