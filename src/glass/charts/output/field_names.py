"""Names in an exported spec that Vega would fail on, and the nearest that it takes."""

from typing import Any

_RESERVED = {"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "__proto__"}
_RESERVED |= {"toLocaleString", "toString", "valueOf"}
_RESERVED |= {"__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"}
"""Every JavaScript object has these, so Vega finds them in its lookup tables before it has put them there."""
_LOOKALIKES = str.maketrans({"\\": "\N{REVERSE SOLIDUS OPERATOR}", '"': "\N{DOUBLE PRIME}"})


def field_name(name: str) -> str:
    """Vega-Lite writes fields and titles into expressions, and does not escape `\\` and `"` there."""
    return name.translate(_LOOKALIKES)


def without_reserved_names(part: Any) -> Any:
    """Adds a space, which Vega does not draw, after each reserved name in rows, fields and domains."""
    if isinstance(part, dict):
        return {without_reserved_names(key): without_reserved_names(each) for key, each in part.items()}
    if isinstance(part, list):
        return list(map(without_reserved_names, part))
    return f"{part} " if isinstance(part, str) and part in _RESERVED else part
