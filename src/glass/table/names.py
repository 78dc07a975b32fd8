"""Numbers that are names, such as the version `3.10` or the part `12E3`."""

import re
from dataclasses import replace

import pyarrow.compute as pc

from glass.table.column import Column

_CODE = re.compile(r"\d+E\d+")
_DIGITS = re.compile(r"\d+(\.\d+)?")
_CLOSING_ZERO = re.compile(r"\d+\.\d*[1-9]0+")


def as_names(column: Column) -> Column:
    """Text where reading the cells as numbers would lose their spelling. Otherwise the column as it is."""
    if column.kind != "number" or column.spelling is None:
        return column
    spelt = column.as_spelt()
    spelt = Column(spelt.values.str.strip().where(~column.cells.isna()).array)
    texts: list[str] = pc.unique(spelt.to_arrow()).drop_null().to_pylist()
    if any(map(_CODE.fullmatch, texts)):
        return spelt
    # Nothing is named 9.00, so such a column holds amounts.
    are_digits = all(_DIGITS.fullmatch(text) and not text.endswith(".00") for text in texts)
    if not are_digits or column.decimal != "." or not any(map(_CLOSING_ZERO.fullmatch, texts)):
        return column
    # With equally many decimals they may be prices too, and stay usable as numbers.
    return replace(spelt, is_guessed=len({len(text.partition(".")[2]) for text in texts}) == 1)
