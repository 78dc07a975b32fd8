"""Numbers that identify something, such as ids and versions, and so are never grouped or rounded."""

import re

from glass.formats.numbers import are_whole
from glass.table import Column
from glass.table.names import as_names

_WORDS = "id|no|nr|number|ref|code|zip|plz|postcode|phone|sku|version|release"
_CODE_NAME = re.compile(rf"(?i:(?<![a-z])(?:{_WORDS})|#)\.?$|[a-z]I[dD]$")
_SURE_NAME = re.compile("version|release|sku|code|id$", re.IGNORECASE)
_VERSION_NAME = re.compile("(?<![a-z])version|^release$", re.IGNORECASE)


def holds_codes(name: str, column: Column) -> bool:
    """Only the name tells the version 3.10 from an amount. A computed fraction is never a code."""
    if column.kind != "number" or column.unit or not _CODE_NAME.search(name):
        return False
    return column.is_written or are_whole(column.floats())


def with_codes_as_text(name: str, column: Column) -> Column:
    """Text if the cells are codes that a number would change, such as the version `3.10`."""
    are_codes = _SURE_NAME.search(name) and holds_codes(name, column)
    return column.as_spelt() if are_codes and as_names(column) is not column else column


def as_versions(name: str, column: Column) -> Column:
    """Text if the cells are versions, among which `3.10` comes after `3.9`."""
    return with_codes_as_text(name, column) if _VERSION_NAME.search(name) else column
