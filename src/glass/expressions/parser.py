"""An expression's text as a tree, or an error that shows the place."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock

from lark import Lark, UnexpectedInput, UnexpectedToken

from glass.errors import BlockError, quoted
from glass.expressions.builder import Builder
from glass.expressions.tree import Term
from glass.limits import Limits

_DEPTH_CHANGES = {"(": 1, "[": 1, ")": -1, "]": -1}
# By the text around the place where parsing stopped, which is marked with a NUL.
_HINTS = {
    r"\0(\d{4}-\d\d-|0\d)": "put a date or a code in quotes",
    r"\0['\"]": "close the quotation mark, or put an operator before it",
    r"\0[‘’“”]": "use straight quotation marks",
    r"\0`": 'join text with +, and write a column with spaces as row["Net Sales"]',
    r"\0\*\*": "put brackets around what stands before **",
    r"\0\^": "write a power with **",
    r"\0[&|]": "write && or ||, or join text with +",
    r"\0/": "there are no regular expressions; use text in quotes",
    r"^\0=(?!>)": "leave out the = at the start",
    r"\0=>": "write >= to compare; an expression cannot define a function, so leave out `d =>` and `d.`",
    r"\0(?i:is)\b": "write `x == null` or `x != null`",
    r"\0(?i:(not\s+)?in)\b": "write `['a', 'b'].includes(x)`",
    r"\0(?i:(not\s+)?i?like)\b": "write `x.includes('a')`, `x.startsWith('a')` or `x.endsWith('a')`",
    r"\0(?i:(not\s+)?between)\b": "write `x >= 1 and x <= 9`",
    r"(?i:case\s*\0|\0then\b)": "write `test ? a : b`",
    r"\0(?i:as)\b": "give the name as the key, as in `net: a * b`",
    r"\d\0,\d": "write numbers as 1200.5, with no commas",
    r"\0[≥≤≠]": "write >=, <= or !=",
    r"\0(?i:if)\b": "write `test ? a : b`",
    r"\w\s*\0\w": 'put an operator between them, or write a column with spaces as row["Net Sales"]',
}
_lock = Lock()


@lru_cache(maxsize=1024)
def parse(text: str, limits: Limits) -> Term:
    limits.enforce("expression_length", len(text), "the expression is {} characters long")
    # One thread builds the grammar and its lexer; the others wait rather than build them too.
    with _lock:
        return _parsed(text, limits)


def _parsed(text: str, limits: Limits) -> Term:
    parser = _lark().parse_interactive(text)
    depth = 0
    try:
        for token in parser.iter_parse():
            depth += _DEPTH_CHANGES.get(token, 0)
            limits.enforce("expression_depth", depth, "the expression is nested {} deep")
        tree: Term = parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        raise BlockError(_complaint(text, error, depth)) from None
    return tree


@cache
def _lark() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, start="conditional", parser="lalr", lexer="basic", transformer=Builder())


def _complaint(text: str, error: UnexpectedInput, depth: int) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if re.search(r"\d ?%\s*$", text):
            return "% gives a remainder; write 50% as 0.5"
        if "NAME" in error.expected:
            return "it ends too soon; a value must follow"
        return f"it ends too soon; {'close the bracket' if depth else 'a `?` needs its `:`'}"
    position = error.pos_in_stream or 0
    marked = f"{text[:position]}\0{text[position:]}"
    hint = next((f"; {hint}" for symptom, hint in _HINTS.items() if re.search(symptom, marked)), "")
    return f"cannot read it from character {position + 1}, {quoted(text[position:], 20)}{hint}"
