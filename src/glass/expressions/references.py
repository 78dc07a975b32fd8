"""The column that a name in an expression stands for, and its unit."""

from glass.errors import BlockError, nearest, quoted
from glass.expressions.library import find_property
from glass.expressions.scope import Function
from glass.expressions.units import DerivedUnit
from glass.table import Column, Table
from glass.table.cells.numbers import read_numbers
from glass.table.lookup import loose

_SAMPLE_ROWS = 1000
_FOREIGN_WORDS = {"true": "true", "false": "false"} | dict.fromkeys(["none", "null", "nil", "nan"], "null")


def resolved(reference: str, table: Table) -> tuple[str, Function | None]:
    """A name's column, and the property asked of it. Nested JSON can give a column such as `box.length`."""
    owner, dot, last = reference.rpartition(".")
    if dot:
        known = set(map(loose, table.info))
        if loose(reference) not in known and (last == "length" or loose(owner) in known):
            return table.name(owner), find_property(last)
    try:
        return table.name(reference), None
    except BlockError as error:
        if reference[:1] in "$€£¥" and reference[1:2].isdigit():
            raise BlockError(f"write the number {quoted(reference)} without its currency sign") from None
        if word := _FOREIGN_WORDS.get(reference.lower()):
            raise BlockError(f"unknown column {quoted(reference)}; did you mean `{word}`?") from None
        if nearest(reference, table.info):
            raise
        raise BlockError(f"{error}, or put text in quotes") from None


def unit_named(table: Table, reference: str) -> DerivedUnit:
    name, asked = resolved(reference, table)
    info = table.info[name]
    if asked or not info.is_guessed:
        return DerivedUnit("" if asked else info.unit)
    if not table.means_numbers(name):
        return DerivedUnit()
    # Text such as `70 kg` and `9:30`.
    read = read_numbers(Column(table[name].cells.dropna()[:_SAMPLE_ROWS]).to_arrow(), info.decimal)
    return DerivedUnit(
        read.unit, may_be_hours=read.unit in ("m:ss", "mm:ss") and not (read.values >= 24 * 60).any()
    )
