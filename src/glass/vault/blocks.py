"""A block as this vault reads it."""

from functools import partial

from glass.block import Block, read_block
from glass.vault.vault import Vault, limits, variable


def block_in(vault: Vault, text: str) -> Block:
    return read_block(text, limits(vault), partial(variable, vault))
