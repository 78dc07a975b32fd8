"""The pieces that the block model is declared with.

A field's annotation tells both the reader and the JSON Schema what the key takes. Within `Annotated`, a
string describes the key, and `Between` bounds a number.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self
from urllib.parse import quote

from glass.validation.model import NO_KEY, Between, Matching, ModelKey, key_patterns_of, keys_of

__all__ = [
    "NO_KEY",
    "Between",
    "Expression",
    "Matching",
    "ModelKey",
    "Section",
    "Sql",
    "Text",
    "Url",
    "key_patterns_of",
    "keys_of",
]


class Text(str):
    """A string from a block, which remembers its line."""

    line: int | None = None

    @classmethod
    def at(cls, text: str, line: int | None) -> Self:
        made = cls(text)
        made.line = line
        return made

    @staticmethod
    def escape(value: str, before: str) -> str:
        """How a variable's `value` is written when it follows `before`."""
        return value


class Markdown(Text):
    @staticmethod
    def escape(value: str, before: str) -> str:
        """Escape the signs of emphasis, code, entities and links, including those of a bare address."""
        return re.sub(r"(?i)[\\`*_~&<>\[\]()!@]|:(?=/|$)|(?<=www)\.", r"\\\g<0>", value)


class Expression(Text):
    @staticmethod
    def escape(value: str, before: str) -> str:
        is_in_string = re.search("['\"]", re.sub(r"""'(\\.|[^'\\])*'|"(\\.|[^"\\])*\"""", "", before))
        return re.sub(r"""['"\\]""", r"\\\g<0>", value).replace("\n", r"\n") if is_in_string else value


class Url(Text):
    @staticmethod
    def escape(value: str, before: str) -> str:
        """A value within a parameter stays in it. Anywhere else it may be a whole part of the address."""
        return quote(value, safe="%,:/") if re.search(r"\?(.*&)?[^&]*=[^&]*$", before) else value


class Sql(Text):
    @staticmethod
    def escape(value: str, before: str) -> str:
        open_quote = re.search("['\"]", re.sub(r"""'[^']*'|"[^"]*"|--.*""", "", before))
        return value.replace(open_quote[0], open_quote[0] * 2) if open_quote else value


@dataclass(frozen=True, kw_only=True)
class Section:
    """A YAML mapping with fixed keys. The field `group_by` is the key `groupBy`, and `as_` is `as`."""

    has_camel_case_keys: ClassVar[bool] = True
    has_short_form: ClassVar[bool] = False
    """Whether a scalar or a list stands for the first key."""

    line: int = field(default=0, compare=False, repr=False, metadata=NO_KEY)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False, metadata=NO_KEY)
    """The line of each key that was given, in the order written."""

    def line_of(self, key: str) -> int:
        return self.lines.get(key, self.line)
