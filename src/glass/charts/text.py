"""Measuring and wrapping labels without asking a font, so that every machine lays a chart out alike."""

import re
import unicodedata
from functools import lru_cache

SIZE = 13
TITLE_SIZE = 17
LINE = 15
BOLD = 1.12
"""How much wider bold text is."""
SPACE_BREAK = "\u200b"
"""Ends a line that was broken at a space, which Vega would trim away."""

# Helvetica's and Arial's widths in hundredths of an em. The other ASCII characters take 56.
_NARROWER_OR_WIDER = {
    23: "'ijl",
    28: " \xa0\u202f!,./:;I[\\]ft|",
    36: '"()-`r{}*',
    50: "J^cksvxyz",
    61: "+<=>~FTZ−",
    67: "&ABEKPSVXY",
    73: "CDHNRUw",
    78: "GOQ",
    89: "%Mm",
    102: "@W…—ЖШЩЮМФжшщюÆŒæœ",
}
_WIDTHS = {character: width for width, characters in _NARROWER_OR_WIDER.items() for character in characters}
_IDEOGRAPHS = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_WORD = re.compile(f" ?(?:[{_IDEOGRAPHS}][、。，）」ー]*|.(?:[^ /_{_IDEOGRAPHS}-]|[/-](?=\\d))*[/_-]?)")
_LONGEST = 1000


@lru_cache(maxsize=8192)
def width(text: str) -> float:
    """In pixels, at the size of a label."""
    return sum(map(_character_width, text[:_LONGEST])) * SIZE / 100


def widest(lines: list[str]) -> float:
    return max(map(width, lines), default=0)


def as_lines(parts: list[str]) -> list[str]:
    """Words as the lines of one label."""
    return [part + SPACE_BREAK for part in parts[:-1]] + parts[-1:]


def longest_word(text: str) -> float:
    return widest([word.strip() for word in _WORD.findall(text[:_LONGEST])])


def wrap(text: str, room: float, most_lines: int, *, whole_words: bool = False) -> list[str]:
    """Lines no wider than `room`. If they would be too many, the last keeps its end and loses its middle.

    With `whole_words`, a text that would have a word broken or cut gives one empty line.
    """
    if whole_words and longest_word(text) > room:
        return [""]
    lines: list[str] = []
    while width(text) > room and len(text) > 1:
        if len(lines) == most_lines - 1:
            last = _without_words(text, room) if whole_words else _without_letters(text, room)
            return [*lines, last] if lines or last != "…" else [""]
        end = len(_fitting(text, room))
        end = max((word.end() for word in _WORD.finditer(text[: end + 2]) if word.end() <= end), default=end)
        line, text = text[:end], text[end:]
        is_at_space = line.endswith(" ") or text.startswith(" ")
        lines.append(line.rstrip() + (SPACE_BREAK if is_at_space else ""))
        text = text.lstrip()
    return [*lines, text]


def balanced(text: str, room: float, most_lines: int) -> list[str]:
    """Wrapped into as few lines as `room` allows, of about equal length."""
    lines = wrap(text, room, most_lines)
    even = wrap(text, max(width(text) / len(lines) * 1.2, longest_word(text)), most_lines)
    return even if len(even) == len(lines) and widest(even) <= widest(lines) else lines


def _without_letters(text: str, room: float) -> str:
    head, tail = _fitting(text, room / 2 - SIZE / 2), _fitting(text[::-1], room / 2 - SIZE / 2)
    return f"{head.rstrip()}…{tail[::-1].lstrip()}"


def _without_words(text: str, room: float) -> str:
    """As many words as fit, taken from the start and the end in turn."""
    words, line = _WORD.findall(text), "…"
    for count in range(1, len(words)):
        head, tail = "".join(words[: (count + 1) // 2]), "".join(words[len(words) - count // 2 :])
        if width(longer := f"{head}…{tail.lstrip()}") > room:
            break
        line = longer
    return line


def _fitting(text: str, room: float) -> str:
    """The start of `text` that fits, and at least one character."""
    room *= 100 / SIZE
    for index, character in enumerate(text[:_LONGEST]):
        room -= _character_width(character)
        if room < 0:
            return text[: max(index, 1)]
    return text[:_LONGEST]


@lru_cache(maxsize=8192)
def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    base = unicodedata.normalize("NFD", character)[0]
    if base.isascii() or base in _WIDTHS:
        return _WIDTHS.get(base, 56)
    if unicodedata.category(character) == "So":
        return 128
    if unicodedata.east_asian_width(character) in "WF":
        return 100
    return 78 if character.isupper() else 64
