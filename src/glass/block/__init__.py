"""A block's YAML as a typed model that knows the line of each key."""

from glass.block.model import Block
from glass.block.reader import read_block
from glass.block.section import Text

__all__ = ["Block", "Text", "read_block"]
