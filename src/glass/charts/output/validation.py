"""Checks a block's own spec against Vega-Lite's schema. Vega-Lite itself ignores what it does not know."""

from collections import defaultdict
from typing import Any

lazy from altair.vegalite.v6.schema.core import load_schema
lazy from jsonschema import Draft7Validator  # type: ignore[import-untyped]

from glass.charts.context import Spec
from glass.errors import BlockError, quoted, unknown
from glass.yamltree import Node, Scalar

_VIEWS = {"layer": "Layer", "facet": "Facet", "repeat": "Repeat", "concat": "Concat"}
_VIEWS |= {"hconcat": "HConcat", "vconcat": "VConcat"}


def validate(spec: Spec, tree: Node) -> None:
    """`tree` is the spec as it was written, which has the lines."""
    view = next((name for key, name in _VIEWS.items() if key in spec), "Unit")
    schema = {"definitions": load_schema()["definitions"], "$ref": f"#/definitions/TopLevel{view}Spec"}
    error = next(Draft7Validator(schema).iter_errors(spec | {"data": {"values": []}}), None)
    if error is None:
        return
    first, *_ = causes = _causes(error)
    node: Any = tree
    for key in first.absolute_path:
        node = node if isinstance(node, Scalar) else node.items[key]
    problem = first.message if len(first.message) < 200 else f"{quoted(first.instance)} is not allowed"
    if first.validator == "additionalProperties":
        key = next(key for key in first.instance if key not in first.schema.get("properties", ()))
        problem, node = unknown("key", key, first.schema.get("properties", ())), node.items[key]
    elif choices := [
        str(choice)
        for each in causes
        if each.absolute_path == first.absolute_path
        for choice in _choices(each)
    ]:
        problem = unknown("value", str(first.instance), dict.fromkeys(choices))
    place = f" at `{'.'.join(map(str, first.absolute_path))}`" if first.absolute_path else ""
    raise BlockError(f"the spec is not valid Vega-Lite{place}: {problem}", node.line)


def _choices(error: Any) -> list[object]:
    return {"const": [error.validator_value], "enum": error.validator_value}.get(error.validator, [])  # type: ignore[no-any-return]


def _causes(error: Any) -> list[Any]:
    """Where a value fits none of its alternatives, the faults of those that it comes nearest to."""
    by_alternative: dict[int, list[Any]] = defaultdict(list)
    for each in error.context:
        by_alternative[each.relative_schema_path[0]] += _causes(each)

    def distance(faults: list[Any]) -> tuple[int, ...]:
        is_other_type = any(
            each.validator == "type" and each.absolute_path == error.absolute_path for each in faults
        )
        is_other_kind = any(_choices(each) and each.absolute_path[-1] == "type" for each in faults)
        keys = sum(
            len(each.instance.keys() - each.schema.get("properties", {}).keys())
            for each in faults
            if each.validator == "additionalProperties"
        )
        return is_other_type, is_other_kind, keys, any(each.validator == "required" for each in faults)

    least = min(map(distance, by_alternative.values()), default=None)
    return [each for faults in by_alternative.values() if distance(faults) == least for each in faults] or [
        error
    ]
