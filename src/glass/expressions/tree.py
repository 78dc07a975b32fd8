"""A parsed expression. Long chains are lists, so only brackets make it deep."""

from collections.abc import Callable
from typing import NamedTuple

from glass.expressions.scope import Function
from glass.expressions.values import Value
from glass.expressions.vectors import Vector
from glass.table.arrays import Mask

type Term = Constant | Name | Chain | Choice


class Constant(NamedTuple):
    value: Value


class Name(NamedTuple):
    """A column. With dots, it may also be a column's `.length`."""

    text: str


class ChainedCall(NamedTuple):
    function: Function
    arguments: tuple[Term, ...] = ()


class Chain(NamedTuple):
    """Each link takes the result so far as its first argument: `a + b - c`, `Math.abs(a).toFixed(1)`."""

    first: Term
    links: tuple[ChainedCall, ...]


class Branch(NamedTuple):
    test: Term
    is_taken: Callable[[Vector], Mask]
    result: Term | None = None
    """Without one, the result is the tested value."""


class Choice(NamedTuple):
    """Each row takes the first branch that suits it: `?:`, `&&`, `||` and `??`."""

    branches: tuple[Branch, ...]
    otherwise: Term


def parts_of(node: Term) -> list[Term]:
    match node:
        case Chain(first, links):
            return [first, *(argument for link in links for argument in link.arguments)]
        case Choice(branches, otherwise):
            return [*(part for each in branches for part in (each.test, each.result) if part), otherwise]
    return []


def names_in(node: Term) -> list[str]:
    if isinstance(node, Name):
        return [node.text]
    return [name for part in parts_of(node) for name in names_in(part)]
