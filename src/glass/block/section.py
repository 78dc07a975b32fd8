"""The pieces that the block model is declared with.

A field's annotation tells both the reader and the JSON Schema what the key takes. Within `Annotated`, a
string describes the key, and `Between` bounds a number.
"""

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, get_args, get_type_hints

NO_KEY = {"is_key": False}
"""The metadata of a field that is not read from the YAML."""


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


class Expression(Text):
    @staticmethod
    def escape(value: str, before: str) -> str:
        is_in_string = re.search("['\"]", re.sub(r"""'(\\.|[^'\\])*'|"(\\.|[^"\\])*\"""", "", before))
        return re.sub(r"""['"\\]""", r"\\\g<0>", value).replace("\n", r"\n") if is_in_string else value


class Sql(Text):
    @staticmethod
    def escape(value: str, before: str) -> str:
        open_quote = re.search("['\"]", re.sub(r"""'[^']*'|"[^"]*"|--.*""", "", before))
        return value.replace(open_quote[0], open_quote[0] * 2) if open_quote else value


class Between(NamedTuple):
    least: float
    most: float = float("inf")


class Matching(NamedTuple):
    """On a dict, which then holds every key of its section that fits the pattern, such as `p95`."""

    pattern: str


class Key(NamedTuple):
    field: str
    annotation: Any
    is_required: bool


@dataclass(frozen=True, kw_only=True)
class Section:
    """A YAML mapping with fixed keys. The field `group_by` is the key `groupBy`, and `as_` is `as`."""

    has_short_form: ClassVar[bool] = False
    """Whether a scalar or a list stands for the first key."""

    line: int = field(default=0, compare=False, repr=False, metadata=NO_KEY)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False, metadata=NO_KEY)
    """The line of each key that was given, in the order written."""

    def line_of(self, key: str) -> int:
        return self.lines.get(key, self.line)


@cache
def keys_of(section: type) -> dict[str, Key]:
    return {name: key for name, key in _fields_of(section).items() if not _pattern_of(key)}


@cache
def key_patterns_of(section: type) -> dict[str, Key]:
    """By pattern. Each annotation is that of one key's value."""
    return {
        pattern: key._replace(annotation=get_args(key.annotation.__origin__)[1])
        for key in _fields_of(section).values()
        if (pattern := _pattern_of(key))
    }


def _pattern_of(key: Key) -> str:
    return next((note.pattern for note in get_args(key.annotation) if isinstance(note, Matching)), "")


@cache
def _fields_of(section: type) -> dict[str, Key]:
    annotations = get_type_hints(section, include_extras=True)
    return {
        re.sub("_(.)", lambda match: match[1].upper(), each.name.rstrip("_")): Key(
            each.name, annotations[each.name], each.default is MISSING and each.default_factory is MISSING
        )
        for each in fields(section)
        if each.metadata.get("is_key", True)
    }
