"""`source`: rows written in the block."""

import re

from glass.block.data import Data
from glass.errors import BlockError
from glass.sources.context import SourceContext
from glass.sources.formats import read_text
from glass.sources.formats.content import Content
from glass.sources.formats.records import read_value
from glass.sources.options import SourceOptions
from glass.sources.reading import LoadedTable
from glass.table import Table
from glass.yamltree import Mapping, Node, Scalar, YamlValue

_NAME = "the inline data"
_REFERENCE = re.compile(r"[^\n,;{[]+\.[a-z]+|\[\[[^\W\d][^\n,\[\]]*\]\]|#[^\n,;]+")
_STRAY_KEY = re.compile(
    r"\n(transformations|checks|scales|marks|title|type|x|y|color|types|dateFormat|decimal):(?: |$)",
    re.MULTILINE,
)


def load(data: Data, context: SourceContext) -> Table:
    assert data.source
    node, options = data.source.node, SourceOptions.of(data, context)
    if isinstance(node, Scalar):
        if _REFERENCE.fullmatch(node.text):
            raise BlockError("`source` is for rows written here; use `file`, `from` or `url` for others")
        # Rows that are YAML themselves may have such keys, and so may a cell in quotes.
        key = ":" not in node.text.partition("\n")[0] and _STRAY_KEY.search(node.text)
        if key and node.text.count('"', 0, key.start()) % 2 == 0:
            raise BlockError(f"`{key[1]}` is indented so far that it is one of the rows; move it left")
        if not node.is_quoted and " " in node.text:
            raise BlockError("YAML joins these rows into one line; write `source: |` above them")
        raw = read_text(Content.of(node.text.encode(errors="replace")), _NAME, "", options)
    else:
        raw = read_value(_as_written(node), _NAME, options)
    return LoadedTable.of(raw, options).reported(data, context)


def _as_written(node: Node) -> YamlValue:
    """Scalars stay text for the typing rules, so that 1.10 among version numbers keeps its zero."""
    if isinstance(node, Scalar):
        return None if node.value is None else node.text
    if isinstance(node, Mapping):
        return {key: _as_written(item) for key, item in node.items.items()}
    return [_as_written(item) for item in node.items]
