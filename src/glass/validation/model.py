"""A model is a dataclass or named tuple. Its fields are its keys, and annotations say what each takes."""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

NO_KEY = {"is_key": False}
"""The metadata of a field that is not read from the document."""


class Between(NamedTuple):
    least: float
    most: float = float("inf")


class NotEmpty(NamedTuple):
    """Annotates a list that must have an item. `wanted` describes the list, for the message."""

    wanted: str


class Parsed(NamedTuple):
    """`parse` turns a scalar's text into the value, or gives None if the text is not what is `wanted`."""

    parse: Callable[[str], object]
    wanted: str
    may_be_secret: bool = False
    """Whether messages must not repeat the text."""

    @classmethod
    def by_pattern(cls, pattern: re.Pattern[str], wanted: str, may_be_secret: bool = False) -> Parsed:
        return cls(lambda text: text if pattern.fullmatch(text) else None, wanted, may_be_secret)


class Matching(NamedTuple):
    """Annotates a dict field, which then collects each key that fits the pattern, such as `p95`."""

    pattern: str


class ModelKey(NamedTuple):
    field: str
    annotation: Any
    is_required: bool


@cache
def keys_of(model: type) -> dict[str, ModelKey]:
    return {name: key for name, key in _fields_of(model).items() if not _pattern_of(key)}


@cache
def key_patterns_of(model: type) -> dict[str, ModelKey]:
    """The `Matching` fields by their patterns, each with the annotation of one key's value."""
    return {
        pattern: key._replace(annotation=get_args(key.annotation.__origin__)[1])
        for key in _fields_of(model).values()
        if (pattern := _pattern_of(key))
    }


def _pattern_of(key: ModelKey) -> str:
    return next((note.pattern for note in get_args(key.annotation) if isinstance(note, Matching)), "")


@cache
def _fields_of(model: Any) -> dict[str, ModelKey]:
    if is_dataclass(model):
        is_required = {
            each.name: each.default is MISSING and each.default_factory is MISSING
            for each in fields(model)
            if each.metadata.get("is_key", True)
        }
    else:
        is_required = {name: name not in model._field_defaults for name in model._fields}
    annotations = get_type_hints(model, include_extras=True)
    return {
        _key_name(model, name): ModelKey(name, annotations[name], is_required[name]) for name in is_required
    }


def _key_name(model: object, field: str) -> str:
    if not getattr(model, "has_camel_case_keys", False):
        return field
    return re.sub("_(.)", lambda match: match[1].upper(), field.rstrip("_"))
