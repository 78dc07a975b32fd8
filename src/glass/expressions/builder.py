"""Builds the tree as the grammar's rules are matched."""

import re
from collections.abc import Callable

from lark import Token, Transformer, v_args

from glass.errors import BlockError
from glass.expressions import arrays, dates, library
from glass.expressions.operators import INFIX, PREFIX
from glass.expressions.scope import Function
from glass.expressions.tree import Branch, Chain, ChainedCall, Choice, Constant, Name, Term
from glass.expressions.values import Value, convert_to_number, from_utf16, to_utf16
from glass.expressions.vectors import Vector
from glass.table.arrays import Mask

_WORDS: dict[str, Value] = {"true": True, "false": False, "null": None, "undefined": None, "NaN": None}
_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}|(.))", re.S
)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_NO_CLOCK = "today's date would make every build differ; pass it with --var, and write new Date('${TODAY}')"


@v_args(inline=True)
class Builder(Transformer[Token, Term]):
    def number(self, token: Token) -> Term:
        return Constant(convert_to_number(token.replace("_", "")))

    def string(self, token: Token) -> Term:
        return Constant(to_utf16(_ESCAPE.sub(_unescaped, token[1:-1])))

    def name(self, token: Token) -> Term:
        return Constant(_WORDS[token]) if token in _WORDS else Name(str(token))

    def items(self, *nodes: Term) -> tuple[Term, ...]:
        return nodes

    def array(self, items: tuple[Term, ...]) -> Term:
        return _linked(items[0], ChainedCall(arrays.ARRAY, items[1:])) if items else Constant(())

    def index(self, owner: Term, position: Term) -> Term:
        match owner, position:
            case Name("row"), Constant(str(name)):
                return Name(from_utf16(name))
        return _linked(owner, ChainedCall(arrays.INDEX, (position,)))

    def member(self, owner: Term, name: Token) -> Term:
        match owner:
            case Name("Math"):
                return Constant(library.find_constant(f"Math.{name}"))
            case Name("row"):
                return Name(str(name))
            case Name(text):
                return Name(f"{text}.{name}")
        return _linked(owner, ChainedCall(library.find_property(name)))

    def method(self, owner: Term, name: Token, arguments: tuple[Term, ...]) -> Term:
        match owner:
            case Name("Math"):
                return self.call(f"Math.{name}", arguments)
            case Name("Date") if name == "now":
                raise BlockError(_NO_CLOCK)
        return _called(name, library.find_method(name), (owner, *arguments), unwritten=1)

    def call(self, name: str, arguments: tuple[Term, ...]) -> Term:
        return _called(name, library.find_function(name), arguments)

    def new(self, name: Token, arguments: tuple[Term, ...]) -> Term:
        function = library.find_class(name)
        if not arguments:
            raise BlockError(_NO_CLOCK)
        date = _called("new Date", function, arguments)
        # A time that is written in the expression gives what JavaScript does on a machine in UTC.
        return _linked(date, ChainedCall(dates.IN_UTC)) if isinstance(arguments[0], Constant) else date

    def prefixed(self, operator: Token, operand: Term) -> Term:
        return _linked(operand, ChainedCall(PREFIX[operator.lower()]))

    def _infixed(self, first: Term, *rest: Token | Term) -> Term:
        operators = [INFIX[part] for part in rest if isinstance(part, Token)]
        operands = [(part,) for part in rest if not isinstance(part, Token)]
        return _linked(first, *map(ChainedCall, operators, operands, strict=True))

    equality = relation = sum = product = power = _infixed

    def both(self, *operands: Term) -> Term:
        return _first(operands, lambda vector: ~vector.truthy())

    def either(self, *operands: Term) -> Term:
        return _first(operands, lambda vector: vector.truthy())

    def coalescing(self, *operands: Term) -> Term:
        return _first(operands, lambda vector: ~vector.missing())

    def conditional(self, test: Term, result: Term, otherwise: Term) -> Term:
        branch = Branch(test, lambda vector: vector.truthy(), result)
        if isinstance(otherwise, Choice):
            return Choice((branch, *otherwise.branches), otherwise.otherwise)
        return Choice((branch,), otherwise)


def _unescaped(match: re.Match[str]) -> str:
    digits = match[1] or match[2] or match[3]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(match[4], match[4])


def _called(name: str, function: Function, arguments: tuple[Term, ...], unwritten: int = 0) -> Term:
    """`unwritten` counts the arguments outside the brackets: 1 for a method's receiver."""
    if not function.least <= len(arguments) <= function.most:
        is_short = len(arguments) < function.least
        bound = "" if function.least == function.most else "at least " if is_short else "at most "
        count = (function.least if is_short else function.most) - unwritten
        wanted = f"{bound}{count} argument{'' if count == 1 else 's'}"
        hint = "; for two decimals, write `Math.round(x * 100) / 100`" if name == "Math.round" else ""
        raise BlockError(f"{name}() takes {wanted}, not {len(arguments) - unwritten}{hint}")
    return _linked(arguments[0], ChainedCall(function, arguments[1:]))


def _linked(first: Term, *links: ChainedCall) -> Term:
    return Chain(first.first, first.links + links) if isinstance(first, Chain) else Chain(first, links)


def _first(operands: tuple[Term, ...], is_taken: Callable[[Vector], Mask]) -> Term:
    return Choice(tuple(Branch(operand, is_taken) for operand in operands[:-1]), operands[-1])
