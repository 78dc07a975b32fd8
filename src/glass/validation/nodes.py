"""A YAML or TOML document as a tree that knows its lines."""

import re
from dataclasses import dataclass

type YamlValue = bool | int | float | str | list[YamlValue] | dict[str, YamlValue] | None

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
# A leading zero, or more digits than a float holds, marks a code and not a number.
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,14})")
_FLOAT = re.compile(r"-?((0|[1-9][0-9]*)?\.[0-9]+([eE][-+]?[0-9]{1,2})?|(0|[1-9][0-9]*)[eE][-+]?[0-9]{1,2})")


@dataclass(slots=True)
class Scalar:
    line: int
    text: str
    is_quoted: bool = False
    comment: str = ""
    """In a block, the `# comment` that stands where this value was left out."""

    @property
    def value(self) -> bool | int | float | str | None:
        if self.is_quoted:
            return self.text
        if _INTEGER.fullmatch(self.text):
            return int(self.text)
        if _FLOAT.fullmatch(self.text):
            return float(self.text)
        return _WORDS.get(self.text.lower(), self.text)


@dataclass(slots=True)
class Sequence:
    line: int
    items: list[Node]

    @property
    def value(self) -> list[YamlValue]:
        return [item.value for item in self.items]


@dataclass(slots=True)
class Mapping:
    """Each of its values carries the line of its key."""

    line: int
    items: dict[str, Node]

    @property
    def value(self) -> dict[str, YamlValue]:
        return {key: item.value for key, item in self.items.items()}


type Node = Scalar | Sequence | Mapping
