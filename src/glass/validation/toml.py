"""A TOML file, read into a model."""

import re
import tomllib
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from typing import Any

from glass.errors import UsageError, unknown
from glass.validation.model import keys_of
from glass.validation.nodes import Mapping, Node, Scalar, Sequence
from glass.validation.validator import Validator

_WANTED = {str: "text in quotes", bool: "true or false", int: "a whole number", float: "a number"}
_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DOTTED_KEY = rf"[ \t]*+{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY})*+[ \t]*+"
# Strings and comments are matched so that nothing inside them is taken for a key.
_TOKEN = (
    rf"(?m)^[ \t]*+\[++(?P<table>{_DOTTED_KEY})\]|^(?P<key>{_DOTTED_KEY})="
    r'''|"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*+"'''
    r"""|'''[\s\S]*?'{3,5}|'[^']*+'|#.*"""
)

_VALUES = '; put text in straight quotes, as in "My site", and write true and false in lower case'


@dataclass(slots=True)
class _TypedScalar(Scalar):
    """A TOML value, whose type the parser has settled. A YAML scalar's type depends on its key."""

    typed: Any = None

    @property
    def value(self) -> Any:
        return self.typed


class TomlFile[Model](Validator):
    def __init__(
        self, text: str, path: str, model: type[Model], nouns: dict[type, str] | None = None
    ) -> None:
        """`nouns` has the word that messages use for a model's keys, where that is not "key"."""
        self.text, self.path, self.nouns = text, path, nouns or {}
        self.model: type = model
        try:
            self.values = tomllib.loads(text)
        except ValueError as error:
            line = re.search(r"at line (\d+)", str(error))
            last_line = text.rstrip().count("\n") + 1
            hint = _VALUES if "Invalid value" in str(error) else ""
            raise self.error(f"not valid TOML: {error}{hint}", int(line[1]) if line else last_line) from None

    def validated(self, values: dict[str, Any]) -> Model:
        """`values` are the file's own, or those laid over defaults."""
        model: Model = self.read(self.model, self._node(values, ()), "the file")
        return model

    def error_at(self, keys: tuple[str, ...], message: str) -> UsageError:
        return self.error(message, self._line_of(keys))

    def error(self, message: str, line: int) -> UsageError:
        return UsageError(message, line, self.path)

    def read_type(self, kind: type, node: Node, what: str) -> Any:
        if kind not in _WANTED:
            values, _ = self.read_model(kind, node, what)
            return kind(**values)
        is_number = kind is float and isinstance(node.value, int)
        if type(node.value) is not kind and not is_number:
            hint = ", without quotes" if isinstance(node.value, str) else ""
            raise self.error(f"{what} takes {_WANTED[kind]}{hint}", node.line)
        return node.value

    def read_entry(self, annotation: Any, key: str, node: Node, what: str) -> tuple[str, Any]:
        try:
            return super().read_entry(annotation, key, node, what)
        except UsageError:
            table = what.strip("`")
            if isinstance(node, Mapping):
                raise
            if _is_model(annotation):
                problem = f"write `[{table}.NAME]` on a line of its own, with its keys under it"
                raise self.error(problem, node.line) from None
            if key in keys_of(self.model):
                raise self.error(self.misplaced(key, table), node.line) from None
            raise

    def mapping(self, node: Node, what: str) -> Mapping:
        if not isinstance(node, Mapping):
            hint = f"write `[{what[1:-1]}]` on a line of its own, with `name = value` lines under it"
            raise self.error(f"{what} is a table; {hint}", node.line)
        return node

    def unknown_key(self, model: type, key: str) -> str:
        top_keys = keys_of(self.model)
        tables = {name: each.annotation for name, each in top_keys.items() if _is_model(each.annotation)}
        for name, table in tables.items():
            if table is model and key in top_keys and key not in tables:
                return self.misplaced(key, name)
        for name, table in tables.items():
            if model is self.model and key in keys_of(table):
                return f"`{key}` belongs under [{name}]"
        return unknown(self.nouns.get(model, "key"), key, keys_of(model))

    def misplaced(self, key: str, table: str) -> str:
        """In TOML, every line that follows a table's name belongs to that table."""
        return f"`{key}` is a setting, and goes above `[{table}]`"

    def _node(self, value: object, keys: tuple[str, ...]) -> Node:
        line = self._line_of(keys)
        if isinstance(value, dict):
            return Mapping(line, {key: self._node(item, (*keys, key)) for key, item in value.items()})
        if isinstance(value, list):
            return Sequence(line, [self._node(item, keys) for item in value])
        return _TypedScalar(line, str(value).lower() if isinstance(value, bool) else str(value), typed=value)

    def _line_of(self, keys: tuple[str, ...]) -> int:
        """A key of an inline table has the line of that table."""
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return self._lines.get(keys, 1)

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], int]:
        """The first line of each table and key, since tomllib keeps none."""
        lines: dict[tuple[str, ...], int] = {}
        table: tuple[str, ...] = ()
        line, position = 1, 0
        for token in re.finditer(_TOKEN, self.text):
            if not token.lastgroup:
                continue
            line += self.text.count("\n", position, token.start())
            position = token.start()
            keys = tuple(key.strip("\"'") for key in re.findall(_KEY, token[token.lastgroup]))
            if token["table"]:
                table = keys
            else:
                keys = (*table, *keys)
            for length in range(1, len(keys) + 1):
                lines.setdefault(keys[:length], line)
        return lines


def _is_model(annotation: Any) -> bool:
    return is_dataclass(annotation) or hasattr(annotation, "_fields")
