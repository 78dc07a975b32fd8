"""The block model as JSON Schema, with the short forms that the reader takes."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from glass.block.conditions import OPERATORS, Condition
from glass.block.data import Inline
from glass.block.model import Block
from glass.block.section import Between, Markdown, Text, key_patterns_of, keys_of
from glass.block.steps import STEPS, Step
from glass.yamltree import Scalar

Schema = dict[str, Any]

_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_VARIABLE: Schema = {"type": "string", "pattern": r"\$\{.+\}"}
_WIKILINK: Schema = {"type": "array", "items": {"type": "array", "items": _SCALAR}, "maxItems": 1}
_LEAVES: dict[type, Schema] = {
    bool: {"anyOf": [{"type": "boolean"}, _VARIABLE]},
    int: {"anyOf": [{"type": "integer"}, _VARIABLE]},
    float: {"anyOf": [{"type": "number"}, _VARIABLE]},
    Text: {"anyOf": [_SCALAR, _WIKILINK]},
    Markdown: {"anyOf": [_SCALAR, _WIKILINK]},
    Scalar: _SCALAR,
    Inline: {"type": ["string", "array", "object"]},
    Step: {"$ref": "#/$defs/step"},
    Condition: {"$ref": "#/$defs/condition"},
}


def block_schema(kinds: Mapping[str, type]) -> Schema:
    """`kinds` has the settings class of each kind of chart."""
    block, by_kind = _schema(Block), {name: _schema(settings) for name, settings in kinds.items()}
    common = list(block["properties"])
    block["properties"]["type"] = {"description": block["properties"]["type"]["description"]} | {
        "anyOf": [{"enum": list(kinds)}, _VARIABLE]
    }
    # A key is described once if all kinds agree on it, and otherwise by each kind.
    shared: dict[str, Schema] = {}
    for kind in by_kind.values():
        for key, schema in kind["properties"].items():
            shared[key] = schema if shared.get(key, schema) == schema else {}
    block["properties"] |= shared
    block["allOf"] = [
        {
            "if": {"properties": {"type": {"const": name}}, "required": ["type"]},
            "then": {
                "propertyNames": {"enum": [*common, *kind["properties"]]},
                "properties": {key: schema for key, schema in kind["properties"].items() if not shared[key]},
                "required": kind["required"],
            },
        }
        for name, kind in by_kind.items()
    ]
    configurations = {f"{name}Step": _schema(step) for name, step in STEPS.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A data-glass block",
        **block,
        "anyOf": [{"required": ["type"]}, {"required": ["id"]}],
        "$defs": {"step": _step(), "condition": _condition(), **configurations},
    }


def _schema(annotation: Any) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        schema = dict(_schema(arguments[0]))
        for note in arguments[1:]:
            schema |= _bounds(note) if isinstance(note, Between) else {"description": note}
        return schema
    if origin in (Union, UnionType):
        choices = [_schema(choice) for choice in arguments if choice is not NoneType]
        return choices[0] if len(choices) == 1 else {"anyOf": choices}
    if origin is list:
        return _one_or_many(_schema(arguments[0]))
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1])}
    if origin is Literal:
        return {"anyOf": [{"enum": list(arguments)}, _VARIABLE]}
    if annotation in _LEAVES:
        return _LEAVES[annotation]
    return _SCALAR if issubclass(annotation, Text) else _section(annotation)


def _section(section: Any) -> Schema:
    keys = keys_of(section)
    properties = {key: _schema(details.annotation) for key, details in keys.items()}
    schema = _object(properties, required=[key for key, details in keys.items() if details.is_required])
    if patterns := key_patterns_of(section):
        schema["patternProperties"] = {pattern: _schema(key.annotation) for pattern, key in patterns.items()}
    if not section.has_short_form:
        return schema
    return {"if": {"type": "object"}, "then": schema, "else": next(iter(properties.values()))}


def _step() -> Schema:
    references = {name: {"$ref": f"#/$defs/{name}Step"} for name in STEPS}
    long_forms = [
        _object({"type": {"const": name}, "configuration": reference}, required=["type"])
        for name, reference in references.items()
    ]
    return {
        "anyOf": [_object(references, required=[]) | {"minProperties": 1, "maxProperties": 1}, *long_forms]
    }


def _condition() -> Schema:
    itself, operands = _LEAVES[Condition], _one_or_many(_SCALAR)
    tests = {
        "type": "object",
        "properties": dict.fromkeys(("and", "or", "not"), itself),
        "additionalProperties": {
            "anyOf": [operands, _object(dict.fromkeys(OPERATORS, operands), required=[])]
        },
    }
    return {"anyOf": [_SCALAR, {"type": "array", "items": itself}, tests]}


def _object(properties: dict[str, Schema], required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _one_or_many(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def _bounds(bounds: Between) -> Schema:
    return {"minimum": bounds.least} | ({"maximum": bounds.most} if bounds.most < float("inf") else {})
