"""Reads a tree into a model, led by the model's annotations."""

import re
from abc import ABC, abstractmethod
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from glass.errors import GlassError, quoted, unknown
from glass.validation.model import Between, ModelKey, NotEmpty, Parsed, key_patterns_of, keys_of
from glass.validation.nodes import Mapping, Node, Scalar, Sequence


class Validator(ABC):
    """Checks keys, lists, choices and bounds. A subclass reads its language's single values.

    Throughout, `what` names the value for messages, as in "`width`".
    """

    @abstractmethod
    def read_type(self, kind: type, node: Node, what: str) -> Any:
        """Read a value whose annotation is a plain class. For a model, call `read_model`."""

    @abstractmethod
    def mapping(self, node: Node, what: str) -> Mapping:
        """The node, or an error that says how a mapping is written."""

    @abstractmethod
    def unknown_key(self, model: type, key: str) -> str: ...

    @abstractmethod
    def error(self, message: str, line: int) -> GlassError: ...

    def read(self, annotation: Any, node: Node, what: str) -> Any:
        if isinstance(annotation, type):
            return self.read_type(annotation, node, what)
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._constrained(arguments[0], arguments[1:], node, what)
        if origin in (Union, UnionType):
            return self.read(_alternative(arguments, node), node, what)
        if origin in (list, tuple):
            return origin(self.read(arguments[0], item, what) for item in as_list(node))
        if origin is dict:
            items = self.mapping(node, what).items.items()
            return dict(self.read_entry(arguments[1], key, item, what) for key, item in items)
        assert origin is Literal, annotation
        return self.choice(self.read_type(str, node, what), arguments, f"value for {what}:", node.line)

    def read_entry(self, annotation: Any, key: str, node: Node, what: str) -> tuple[str, Any]:
        """One pair of a mapping whose keys are the user's own."""
        return key, self.read(annotation, node, quoted(key))

    def read_model(self, model: type, node: Node, what: str) -> tuple[dict[str, Any], dict[str, int]]:
        """The values by field, and the line of each key that was given."""
        keys = keys_of(model)
        values: dict[str, Any] = {}
        lines = {}
        for key, item in self.mapping(node, what).items.items():
            if (details := keys.get(key) or _key_by_pattern(model, key)) is None:
                raise self.error(self.unknown_key(model, key), item.line)
            if not is_empty(item):
                value = self.read(details.annotation, item, f"`{key}`")
                values[details.field] = value if key in keys else values.get(details.field, {}) | {key: value}
                lines[key] = item.line
        for key, details in keys.items():
            if details.is_required and key not in lines:
                raise self.error(f"{what} needs `{key}`", node.line)
        return values, lines

    def choice(self, text: str, choices: tuple[str, ...], what: str, line: int) -> str:
        for choice in choices:
            if choice.lower() == text.lower():
                return choice
        raise self.error(unknown(what, text, choices), line)

    def _constrained(self, annotation: Any, constraints: tuple[object, ...], node: Node, what: str) -> Any:
        parser = next((constraint for constraint in constraints if isinstance(constraint, Parsed)), None)
        value = self._parsed(parser, node, what) if parser else self.read(annotation, node, what)
        for constraint in constraints:
            if isinstance(constraint, Between) and not constraint.least <= value <= constraint.most:
                least, most = constraint
                side = f"at least {least:,}" if value < least else f"at most {most:,}"
                raise self.error(f"{what} must be {side}, not {value:,}", node.line)
            if isinstance(constraint, NotEmpty) and not value:
                raise self.error(f"{what} takes {constraint.wanted}", node.line)
        return value

    def _parsed(self, parser: Parsed, node: Node, what: str) -> Any:
        problem = f"{what} takes {parser.wanted}"
        if not isinstance(node, Scalar):
            raise self.error(problem, node.line)
        if (value := parser.parse(node.text)) is None:
            raise self.error(
                problem if parser.may_be_secret else f"{problem}, not {quoted(node.text)}", node.line
            )
        return value


def as_list(node: Node) -> list[Node]:
    """One value stands for a list of one."""
    return node.items if isinstance(node, Sequence) else [node]


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None


def _key_by_pattern(model: type, key: str) -> ModelKey | None:
    return next((each for pattern, each in key_patterns_of(model).items() if re.match(pattern, key)), None)


def _alternative(alternatives: tuple[Any, ...], node: Node) -> Any:
    """The member of a union that has the node's shape, or else the last."""
    choices = [choice for choice in alternatives if choice is not NoneType]
    for choice in choices:
        if choice is bool and isinstance(node, Scalar) and isinstance(node.value, bool):
            return choice
        if get_origin(choice) is Literal and isinstance(node, Scalar) and node.text in get_args(choice):
            return choice
        if get_origin(choice) is dict and isinstance(node, Mapping):
            return choice
    return choices[-1]
