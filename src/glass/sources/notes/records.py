"""A note's properties and fields as cells."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from glass.sources.notes.days import Day
from glass.syntax.front_matter import MAY_BE_THOUSANDS
from glass.table.arrays import text_array
from glass.table.cells.numbers import affix_in, looks_like_number
from glass.table.lookup import loose
from glass.table.raw import RawColumn
from glass.vault.names import fold
from glass.yamltree import YamlValue

NoteRow = dict[str, Any]

_WIKILINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")
_THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_COMMA_IN_NUMBER = re.compile(r"\d,\d")


class Spellings:
    """Gathers the first spelling of each key and tag, so that `Sleep` and `sleep` are one column."""

    def __init__(self, columns: dict[str, str]) -> None:
        """`columns` fixes the column names of some keys."""
        self._columns = dict(columns)
        self._tags: dict[str, str] = {}

    def record(self, properties: dict[str, YamlValue], fields: Iterable[tuple[str, str]]) -> NoteRow:
        """A key that has several values gives a list."""
        record: NoteRow = {}
        for key, value in properties.items():
            column = self._column(key)
            record[key if column != key and column in properties else column] = _plain(value)
        repeated: dict[str, list[Any]] = {}
        for key, text in fields:
            repeated.setdefault(self._column(key), []).append(text)
        for column, texts in repeated.items():
            if len(texts) > 1:
                texts = [amount for text in texts for amount in _amounts_in(text)]
            record[column] = _as_cell([*_items(record.get(column)), *filter(None, texts)], is_list=False)
        return record

    def tags(self, tags: Iterable[str]) -> str | None:
        return ", ".join(dict.fromkeys(self._tags.setdefault(fold(tag), tag) for tag in tags)) or None

    def _column(self, key: str) -> str:
        return self._columns.setdefault(loose(key), key)


def date_of(
    day: Day | None, properties: dict[str, YamlValue], fields: Iterable[tuple[str, str]]
) -> YamlValue:
    """A note's date: from its name, or else from a property or a field."""
    if day and day.is_whole_name:
        return day.text
    for pairs in (properties.items(), fields):
        if written := [
            item for key, value in pairs if loose(key) == "date" for item in _items(_plain(value))
        ]:
            return _as_cell(written, is_list=False)
    return day and day.text


def keep_numbers_whole(records: list[NoteRow]) -> None:
    """Among lists, make a lone `$1,200` a list too, or `explode` would cut it at its comma."""
    listed = {key for record in records for key, value in record.items() if isinstance(value, list)}
    for record in records:
        for key in listed & record.keys():
            value = record[key]
            if isinstance(value, str) and ", " not in value and _COMMA_IN_NUMBER.search(value):
                record[key] = [value]


def settle_points(records: list[NoteRow]) -> None:
    """Beside 9.500, the point in 8.125 may mark thousands too. Beside 8.1, neither does."""
    padded = {key for record in records for key, value in record.items() if _is_padded(value)}
    for key in padded:
        fractions = [record for record in records if isinstance(record.get(key), float)]
        if all(_THREE_DECIMALS.fullmatch(str(record[key])) for record in fractions):
            for record in fractions:
                record[key] = str(record[key])
        else:
            for record in (each for each in records if _is_padded(each.get(key))):
                record[key] = float(record[key])


def _is_padded(value: object) -> bool:
    return isinstance(value, str) and bool(MAY_BE_THOUSANDS.fullmatch(value))


def text_cells(texts: list[str | None]) -> RawColumn:
    """Cells that stay text even when each is a day or a number."""
    return RawColumn.empty(len(texts), text_array(texts))


def _plain(value: YamlValue) -> YamlValue:
    """A link gives the text that it shows."""
    match value:
        case str():
            return _WIKILINK.sub(r"\1", value)
        case [[str(unquoted_link)]]:
            return _plain(f"[[{unquoted_link}]]")
        case list():
            return _as_cell([item for each in value for item in _items(_plain(each))], is_list=True)
        case dict():
            return {key: _plain(item) for key, item in value.items()}
    return value


def _amounts_in(text: str) -> list[str]:
    """`$5, $6` is two items of a list, and any other text is one."""
    parts = text.split(", ")
    return parts if all(looks_like_number(part) and affix_in(part) for part in parts) else [text]


def _items(value: YamlValue) -> Iterator[YamlValue]:
    return (item for item in (value if isinstance(value, list) else [value]) if item not in (None, ""))


def _as_cell(items: list[YamlValue], is_list: bool) -> YamlValue:
    """A list of texts is later joined with commas, and one that holds objects is written as JSON."""
    if not items:
        return None
    # In a list, `Smith, Ann` is one item, even if there is no other.
    if len(items) == 1 and not (is_list and isinstance(items[0], str | dict)):
        return items[0]
    if any(isinstance(item, dict) for item in items):
        return items
    return [str(item).lower() if isinstance(item, bool) else str(item) for item in items]
