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


def load(data: Data, context: SourceContext) -> Table:
    assert data.source
    node, options = data.source.node, SourceOptions.of(data, context)
    if isinstance(node, Scalar):
        if re.fullmatch(r"[^\n,;{[]+\.[a-z]+", node.text):
            raise BlockError(
                "`source` is for rows written here; use `file` or `url` to read them from elsewhere"
            )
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
