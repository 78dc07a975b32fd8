"""The properties at the top of a note."""

import re
import tomllib
from typing import NamedTuple

from glass import yamltree
from glass.errors import GlassError
from glass.limits import Limits
from glass.syntax.comments import without_comments
from glass.syntax.cutting import count_line_ends
from glass.yamltree import YamlValue

_OPENER = re.compile(r"(\s*)(-{3,}|\+\+\+)[ \t]*(?:\r\n?|\n)")
_VERSION_KEY = re.compile("version|release", re.IGNORECASE)
MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d\d0")
"""Obsidian writes no fraction with a closing zero."""
_LOOKS_LIKE_A_PROPERTY = re.compile(r"""\s*+["']?[\w -]++["']?\s*+[:=]""")


class FrontMatter(NamedTuple):
    length: int
    """How many characters of the note it takes up, with its two fences."""
    properties: dict[str, YamlValue]
    problem: GlassError | None = None


def read_front_matter(text: str) -> FrontMatter:
    """Errs towards finding it, since front matter that is missed could be a `publish: false`."""
    opener = _OPENER.match(text)
    if not opener:
        return FrontMatter(0, {})
    is_toml = opener[2] == "+++"
    fence = r"\+\+\+" if is_toml else r"-{3,}|\.\.\."
    closer = re.compile(rf"(?<=[\r\n])(?:{fence})[ \t]*(?:\r\n?|\n|\Z)").search(text, opener.end())
    is_regular = closer and not opener[1] and len(opener[2]) == 3
    if not is_regular and not _LOOKS_LIKE_A_PROPERTY.match(text, opener.end()):
        return FrontMatter(0, {})
    opener_line = count_line_ends(opener[0])
    if not closer:
        return FrontMatter(len(text), {}, GlassError(f"it has no closing `{opener[2]}` line", opener_line))
    try:
        return FrontMatter(closer.end(), _properties(text[opener.end() : closer.start()], is_toml))
    except GlassError as error:
        return FrontMatter(closer.end(), {}, GlassError(error.message, opener_line + (error.line or 0)))


def values_of(properties: dict[str, YamlValue], *keys: str) -> list[str]:
    """The filled values of these keys, in any letter case, as text."""
    found = [value for key, value in properties.items() if key.strip().lower() in keys]
    flat = [item for value in found for item in (value if isinstance(value, list) else [value])]
    return [text for item in flat if item is not None and (text := str(item).strip())]


def property_tags(properties: dict[str, YamlValue]) -> list[str]:
    return [tag for value in values_of(properties, "tags", "tag") for tag in split_tags(value)]


def split_tags(text: str) -> list[str]:
    return [name for tag in re.split(r"[,\s]+", text) if (name := tag.strip("#/"))]


def _properties(text: str, is_toml: bool) -> dict[str, YamlValue]:
    if is_toml:
        try:
            return {key: _plain(value) for key, value in tomllib.loads(text).items()}
        except (ValueError, RecursionError) as error:
            raise GlassError(f"not valid TOML: {error}") from None
    tree = yamltree.parse(text, Limits())
    if not isinstance(tree, yamltree.Mapping):
        raise GlassError("it is not a set of `key: value` lines", tree.line)
    # A title such as 1.10 is not a number, a version such as 3.10 keeps its zero, and 9.500 may be thousands.
    texts = {
        key: node.text
        for key, node in tree.items.items()
        if isinstance(node, yamltree.Scalar) and (key.lower() == "title" or _needs_spelling(key, node))
    }
    return {key: _plain(value) for key, value in (tree.value | texts).items()}


def _needs_spelling(key: str, node: yamltree.Scalar) -> bool:
    return isinstance(node.value, float) and bool(
        _VERSION_KEY.search(key) or MAY_BE_THOUSANDS.fullmatch(node.text)
    )


def _plain(value: object) -> YamlValue:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("a whole number has more than 64 bits")
    return value if isinstance(value, int | float | None) else without_comments(str(value)).text
