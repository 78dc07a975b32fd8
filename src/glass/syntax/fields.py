"""Values written in a note's text: Dataview's fields, Tracker's value tags, and the signs of Tasks."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from glass.syntax.lines import CODE, TextLine

_BRACKETED_KEY = re.compile(r"[\[(]([^\[\]()\0:]++)::")
_BRACKET = re.compile(r"[\[\]()]")
_OPENERS = {"]": "[", ")": "("}
# Punctuation before the `::` makes it a sentence. A unit may stand in brackets: `Weight (kg):: 72`.
_LINE_KEY = re.compile(r"""((?:[^\0:;,.="<>{}\[\]()|]|\([^\0:()]*+\))++)::""")
_DECORATION = re.compile(r"\W*+(?=\w)")
_TAG_VALUE = re.compile(r":([^\s\0#]++)")
# A tag cannot hold the space of `20 USD`.
_CURRENCY_CODE = re.compile(r"(?<=\d)[A-Z]{3}$")
_SENTENCE_MARKS = ".,;:!?~)。、"

_DATE_SIGNS = {
    "✅": "completion", "📅": "due", "📆": "due", "🗓": "due", "⏳": "scheduled", "⌛": "scheduled",
    "🛫": "start", "➕": "created", "❌": "cancelled",
}  # fmt: skip
_PRIORITIES = {"🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest"}
_OTHER_SIGNS = {
    "🔁": ("repeat", r"[A-Za-z0-9, !]+"),
    "🏁": ("onCompletion", r"(?:keep|delete)\b"),
    "🆔": ("id", r"[\w-]+"),
    "⛔": ("dependsOn", r"[\w-]+(?:, *[\w-]+)*"),
}
_VALUE_SIGNS = {sign: (key, r"\d{4}-\d\d-\d\d") for sign, key in _DATE_SIGNS.items()} | _OTHER_SIGNS
_SIGN = re.compile(f"([{''.join([*_VALUE_SIGNS, *_PRIORITIES])}])\ufe0f?\\s*")


class InlineField(NamedTuple):
    key: str
    value: str
    start: int
    end: int


def fields_in(line: TextLine, is_task: bool = False) -> list[InlineField]:
    """The fields, in order. As in Dataview, a line that has fields in brackets is no field itself."""
    found = list(_bracketed(line.prose) if "::" in line.prose else ())
    found = found or list(_whole_line(line.prose, is_task))
    return sorted([*found, *_value_tags(line)], key=lambda field: field.start)


def signs_in(line: TextLine) -> Iterator[InlineField]:
    """The Tasks plugin's signs, such as `📅 2026-03-20` and `⏫`, under their keys in Dataview's syntax."""
    for sign in _SIGN.finditer(line.prose):
        if sign[1] in _PRIORITIES:
            yield InlineField("priority", _PRIORITIES[sign[1]], *sign.span())
            continue
        key, pattern = _VALUE_SIGNS[sign[1]]
        if value := re.compile(pattern).match(line.prose, sign.end()):
            yield InlineField(key, value[0].strip(), sign.start(), value.end())


def text_without(line: TextLine, fields: Iterable[InlineField]) -> str:
    kept, position = [], 0
    for field in sorted(fields, key=lambda field: field.start):
        kept.append(line.text[position : field.start])
        position = max(position, field.end)
    return "".join(kept) + line.text[position:]


def _bracketed(prose: str) -> Iterator[InlineField]:
    """`[key:: value]` and `(key:: value)`. A value may hold brackets of its own, in pairs."""
    closers: dict[int, int] = {}
    unclosed: dict[str, list[int]] = {"[": [], "(": []}
    for bracket in _BRACKET.finditer(prose):
        if bracket[0] in unclosed:
            unclosed[bracket[0]].append(bracket.start())
        elif openers := unclosed[_OPENERS[bracket[0]]]:
            closers[openers.pop()] = bracket.start()
    end = 0
    for key in _BRACKETED_KEY.finditer(prose):
        if key.start() >= end and key.start() in closers and key[1].strip():
            end = closers[key.start()] + 1
            yield InlineField(key[1].strip(), _value(prose[key.end() : end - 1]), key.start(), end)


def _whole_line(prose: str, is_task: bool) -> Iterator[InlineField]:
    key = _LINE_KEY.match(prose)
    # In a task, `::` with no space after it is prose, as in "Replace std::sort".
    if not key or not key[1].strip() or (is_task and prose[key.end() : key.end() + 1].strip()):
        return
    decoration = _DECORATION.match(key[1])
    name = key[1][decoration.end() if decoration else 0 :].strip()
    yield InlineField(name, _value(prose[key.end() :]), 0, len(prose))


def _value_tags(line: TextLine) -> Iterator[InlineField]:
    """Tags such as `#weight:72kg`. A value needs a digit: `#idea:sell` is a tag and a word."""
    for start, tag in line.tags:
        written = _TAG_VALUE.match(line.prose, start + len(tag))
        if written and written[1][0] != ":" and any(map(str.isdigit, written[1])):
            value = written[1].rstrip(_SENTENCE_MARKS)
            end = written.start(1) + len(value)
            yield InlineField(tag.strip("#/"), _CURRENCY_CODE.sub(r" \g<0>", value), start, end)


def _value(prose: str) -> str:
    value = prose.replace(CODE, "").strip()
    is_quoted = value.count('"') == 2 and value[0] == value[-1] == '"'
    return value[1:-1] if is_quoted else value
