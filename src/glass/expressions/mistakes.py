"""Expressions that run, but surely do not mean what was intended."""

from collections.abc import Iterator
from itertools import pairwise

from glass.errors import quoted
from glass.expressions.arrays import ARRAY
from glass.expressions.dates import NEW_DATE
from glass.expressions.library import METHODS
from glass.expressions.operators import INFIX, ORDERINGS, PREFIX
from glass.expressions.spellings import LOOSE_EQUALITIES
from glass.expressions.tree import Branch, Chain, ChainedCall, Choice, Constant, Name, Term, parts_of
from glass.table import Table
from glass.table.hints import as_booleans, is_yes_or_no
from glass.table.lookup import loose

_EQUALITIES = {INFIX["=="], INFIX["==="]}
_MATCHES = _EQUALITIES | {METHODS[name] for name in ("includes", "startsWith", "endsWith")}
_ARITHMETIC = {INFIX[sign] for sign in "-*/"}
_FOR_DATES = {
    INFIX["+"]: "and `+` joins its text; to add 30 days, write `new Date(day.getTime() + 30 * 86400000)`",
    **{INFIX[sign]: "which equals no number; put the year in quotes" for sign in ("==", "!=")},
}


def likely_mistakes(node: Term, table: Table, is_tested: bool, is_whole: bool = True) -> Iterator[str]:
    """`is_tested` says whether only the truth of the node's value is asked for."""
    tested: list[Term] = []
    yield from _habits(node, table, is_whole)
    match node:
        case Name(text) if is_tested and _says_no(table, text):
            yield f"the text 'no' in {quoted(text)} counts as true; {as_booleans(text)}"
        case Chain(Name(name), [ChainedCall(function, [Constant(float())]), *_]) if (
            function in _FOR_DATES and _is_date(table, name)
        ):
            yield f"{quoted(name)} is a date, {_FOR_DATES[function]}"
        case Chain(first, links):
            tested = [first] if links[0].function is PREFIX["!"] else []
            if any(a.function in ORDERINGS and b.function in ORDERINGS for a, b in pairwise(links)):
                yield "`a < x < b` compares true or false with b; write `a < x and x < b`"
        case Choice(branches, otherwise):
            tested = [branch.test for branch in branches if is_tested or branch.result is not None]
            if is_tested:
                tested.append(otherwise)
            match branches[-1], otherwise:
                case (Chain(_, [*_, last]), _, None), Constant(str(text)) if last.function in _EQUALITIES:
                    yield f"{quoted(text)} is compared with nothing; write `x == 'a' or x == 'b'`"
    for part in parts_of(node):
        yield from likely_mistakes(part, table, any(part is each for each in tested), is_whole=False)


def _habits(node: Term, table: Table, is_whole: bool) -> Iterator[str]:
    """What SQL or a spreadsheet would read in another way. `is_whole` if no other test stands beside it."""
    match node:
        case Choice([_, Branch(Constant(str()), _, None), *_]):
            yield "`||` and `&&` give one of their sides; join text with +"
        case Chain(Constant(float(year)), [ChainedCall(function), *_]) if (
            function is NEW_DATE and 1900 <= year <= 2100
        ):
            yield f"`new Date` takes a number for milliseconds; write new Date('{year:.0f}')"
        case Chain(Constant(float(day)), [first, ChainedCall(second, [Constant(float(year))])]) if (
            first.function is second is INFIX["/"] and day in range(1, 32) and 1900 <= year <= 2100
        ):
            yield "this divides three numbers; write a date in quotes, as in '2026-10-01'"
        case Chain(Name(name), [ChainedCall(function, [Constant("")])]) if (
            is_whole and function is INFIX["!="]
        ):
            if any(table[each].cells.isna().any() for each in _called(table, name)):
                yield f"an empty cell is null, and not ''; write `{name} != null`"
        case Chain(Name(), [ChainedCall(function, [Chain(_, [ChainedCall(inner, [_, *_])])])]) if (
            function in LOOSE_EQUALITIES and inner is ARRAY
        ):
            yield "a value equals no list; write `['a', 'b'].includes(x)`, with `not` before it for the rest"
        case Chain(Constant(str(text)), [ChainedCall(function, [Constant(other)])]) if (
            # A variable may hold a column's name, and be compared with another.
            function in LOOSE_EQUALITIES | ORDERINGS and text in table.info and other not in table.info
        ):
            yield f'{quoted(text)} in quotes is text; for the column, write row["{text}"]'
        case Chain(_, links):
            for link in links:
                match link:
                    case ChainedCall(function, [Chain(Name(name), [ChainedCall(inner, [])])]) if (
                        function is INFIX["+"] and inner is ARRAY
                    ):
                        yield f"[{name}] is a list, which `+` joins as text; leave out the brackets"
                    case ChainedCall(function, [Constant(str(text))]) if (
                        function in _ARITHMETIC and text in table.info
                    ):
                        yield f'{quoted(text)} in quotes is text; for the column, write row["{text}"]'


def near_misses(node: Term, table: Table) -> Iterator[str]:
    """Why a test may have held for no row."""
    match node:
        case Chain(Name(name), [ChainedCall(function, [other])]) if function in _MATCHES:
            match other:
                case Constant(str(text)):
                    yield from other_case(table, name, text, is_whole=function in _EQUALITIES)
                case Constant(bool()) if _says_no(table, name):
                    yield f"{quoted(name)} holds the words yes and no; {as_booleans(name)}"
                case Name(text) if text in _texts(table, name):
                    yield f"{text} without quotes is a column; write {quoted(text)} for the text"
    for part in parts_of(node):
        yield from near_misses(part, table)


def other_case(table: Table, name: str, text: str, is_whole: bool) -> Iterator[str]:
    """A cell that would have matched `text` but for its letter case or outer spaces."""
    cells, folded = _texts(table, name), text.strip().casefold()
    if not any(text == cell if is_whole else text in cell for cell in cells):
        for cell in cells:
            if folded == cell.strip().casefold() if is_whole else folded in cell.casefold():
                yield f"{quoted(name)} has {quoted(cell)}, not {quoted(text)}; letter case and spaces matter"


def _is_date(table: Table, reference: str) -> bool:
    return any(table.kind(name) == "date" for name in _called(table, reference))


def _called(table: Table, reference: str) -> list[str]:
    return [name for name in table.info if loose(name) == loose(reference)]


def _says_no(table: Table, name: str) -> bool:
    cells = _texts(table, name, most=200)
    return all(map(is_yes_or_no, cells)) and "no" in map(str.lower, cells)


def _texts(table: Table, reference: str, most: int | None = None) -> list[str]:
    """The different cells of a column of text, or of its first `most` rows."""
    for name in _called(table, reference):
        if table.kind(name) == "text":
            texts: list[str] = table[name].cells[:most].factorize()[1].tolist()
            return texts
    return []
