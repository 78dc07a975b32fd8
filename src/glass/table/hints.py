"""What to say about a name that is no column's, and about text that is used as numbers."""

import re
from collections.abc import Collection

from glass import booleans
from glass.errors import nearest, quoted, unknown
from glass.table.origin import Origin

_FUNCTIONS = r"p\d\d?|sum|avg|count|min|max|median|std|countDistinct|first|last"
# Mistakes that contain a real column's name, which the group `column` matches, with the hint for each.
_AROUND_A_COLUMN = {
    rf"(?P<function>{_FUNCTIONS})\((?P<column>.+)\)|(?P<column_>.+)_(?P<function_>{_FUNCTIONS})": (
        "the step `- aggregate: {{groupBy: [...], {function}: [{column}]}}` makes '{column}_{function}'"
    ),
    r"(?P<column>.+) desc(ending)?|-(?P<column_>.+)": (
        "to sort downwards, write `- sort: [{{column: {column}, direction: desc}}]`"
    ),
    r"(?P<column>[^,]+),.+": "write several columns as a list, in [ ]",
    r"(?P<column>.+?)( [-+*/] |[*/]|\.\w+\().+": "work it out in a `derive` step, and name the new column",
    r"(d|datum)\.(?P<column>.+)|[“‘\[](?P<column_>.+)[”’\]]": "write just {column}",
}
_WORDS = {
    r"count(\(\*?\))?": "the step `- aggregate: {groupBy: [...], count: true}` makes the column 'count'",
    r"desc(ending)?": "to sort downwards, write `- sort: [{column: ..., direction: desc}]`",
}


def no_such_column(reference: str, names: Collection[str], origin: Origin | None) -> str:
    problem = f"unknown column {quoted(reference)}"
    by_folded = {name.casefold(): name for name in names}
    for pattern, hint in _AROUND_A_COLUMN.items():
        if match := re.fullmatch(pattern, reference[:200], re.IGNORECASE):
            parts = {key.rstrip("_"): text for key, text in match.groupdict().items() if text}
            if column := by_folded.get(parts["column"].casefold()):
                function = parts.get("function", "").lower().replace("distinct", "Distinct")
                return f"{problem}; {hint.format(column=quoted(column)[1:-1], function=function)}"
    for pattern, hint in _WORDS.items():
        if re.fullmatch(pattern, reference, re.IGNORECASE) and not any(
            reference.casefold() in name for name in by_folded
        ):
            return f"{problem}; {hint}"
    if origin and origin.other_sheets and not nearest(reference, names):
        sheet = quoted(origin.other_sheets[0])
        hint = f"this is {origin.source}; to read the next sheet, add `sheet: {sheet}` under `data`"
        return f"{unknown('column', reference, names)} ({hint})"
    if all(re.fullmatch(r"column_\d+", name) for name in names):
        hint = "if the first row names the columns, add `header: true` under `data`"
        return f"{unknown('column', reference, names)} ({hint})"
    return unknown("column", reference, names)


def is_yes_or_no(text: str) -> bool:
    return text.strip().lower() in (*booleans.WORDS, "")


def as_booleans(name: str) -> str:
    return (
        f"to read yes and no as true and false, add `types: {{{quoted(name)[1:-1]}: boolean}}` under `data`"
    )


def as_numbers(name: str, cell: str) -> str:
    """How to get numbers from a column of text such as `cell`."""
    owner = name if name.isidentifier() else f"row[{quoted(name)}]"
    if is_yes_or_no(cell):
        return as_booleans(name)
    if re.fullmatch(r".*\d ?(DR|CR)", cell, re.IGNORECASE):
        return (
            f"`derive` a column from `{owner}.slice(0, -2) * ({owner}.toUpperCase().endsWith('DR') ? -1 : 1)`"
        )
    return "use a column of numbers"
