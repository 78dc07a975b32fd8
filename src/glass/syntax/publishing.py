"""The marks by which a note says that it is private, in glass's spelling and in those of other tools."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import groupby

from glass.booleans import SHORT_FORMS
from glass.syntax.cutting import LINE_END
lazy from glass.yamltree import YamlValue

_YES = {word for word, is_yes in SHORT_FORMS.items() if is_yes}
_NO = SHORT_FORMS.keys() - _YES
# Any other value of these withholds the note, also an empty one.
_PUBLIC_VALUES = {"publish": _YES, "dg-publish": _YES, "draft": _NO, "private": _NO}
# `published` is often a date and `share` a number, so only a plain no counts.
_PRIVATE_VALUES = {"published": _NO, "share": _NO - {"0"}}
_OPT_IN_VALUES = {"publish": _YES, "dg-publish": _YES, "share": {"true"}}

_KEY = r"(?P<key>(?:dg[-_])?publish|published|draft|private|share)"
_KEY_WORDS = ("publish", "draft", "private", "share")
"""Every key contains one of these, and they are far quicker to look for than a pattern."""
_MENTION = re.compile(rf"{_KEY}[\"'*_ \t]*+[:=]", re.IGNORECASE)
_INLINE_FIELD = re.compile(
    rf"(?:^[\s>*_+\d.-]*+(?:\[.\] )?|[\[(]|%%|<!--)[\s*_]*+{_KEY}[\s*_]*+::(?P<value>[^\])%<>\[(]*+)",
    re.IGNORECASE,
)
_PROPERTY = re.compile(rf"""(?P<indent>\s*+)["']?{_KEY}["']?\s*+[:=](?P<value>[^#]*+)""", re.IGNORECASE)
_LIKE_FRONT_MATTER = re.compile(r"""$|[\s#]|- |<%|%%|["']?[\w -]++["']?\s*+[:=]""")
_FENCE_MARKS = ("---", "+++", "—", "–")


def says_publish(properties: dict[str, YamlValue]) -> bool:
    return any(key == "publish" and value in _YES for key, value in _settings(properties))


def opts_in(properties: dict[str, YamlValue]) -> bool:
    """Like `says_publish`, but the marks of other tools count too."""
    return any(value in _OPT_IN_VALUES.get(key, ()) for key, value in _settings(properties))


def may_opt_in(broken_front_matter: str) -> bool:
    marks = filter(None, map(_PROPERTY.match, LINE_END.split(broken_front_matter)))
    return any(_word(mark["value"]) in _OPT_IN_VALUES.get(_word(mark["key"]), ()) for mark in marks)


def says_private(properties: dict[str, YamlValue]) -> bool:
    if any(_withholds(key, value) for key, value in _settings(properties)):
        return True
    # A mark that was indented by mistake belongs to the key above it.
    nested = (each for value in properties.values() if isinstance(value, dict) for each in _settings(value))
    return any(_withholds(key, value) and value in _YES | _NO for key, value in nested)


def lines_to_search(body: str, code_lines: Container[int]) -> list[str]:
    """For `has_private_field` and `misplaced_mark`: the lines, with code masked. Empty if no key occurs."""
    plain = _plain(body)
    lowered = plain.lower()
    has_mark = any(word in lowered for word in _KEY_WORDS) and _MENTION.search(plain)
    lines = LINE_END.split(plain) if has_mark else []
    return ["`code`" if index in code_lines else line for index, line in enumerate(lines)]


def has_private_field(lines: list[str]) -> bool:
    """Dataview's `publish:: false` and `[publish:: false]`, which people also keep in comments."""
    outside_code = (re.sub("`[^`]*`", "`", line) for line in lines if "::" in line)
    fields = (field for line in outside_code for field in _INLINE_FIELD.finditer(line))
    return any(_withholds(_word(field["key"]), _word(field["value"])) for field in fields)


def misplaced_mark(lines: list[str]) -> int | None:
    """The index of a private mark in what was meant as front matter, but is not where that has to be."""
    runs = [list(run) for _, run in groupby(range(len(lines)), lambda index: _kind_of(lines[index]))]
    for run in runs:
        before, after = (
            _kind_of(lines[at]) if 0 <= at < len(lines) else "" for at in (run[0] - 1, run[-1] + 1)
        )
        if before == "prose" and after != "fence":
            continue
        for index in run:
            if (mark := _PROPERTY.match(lines[index])) and _is_meant(mark, before == after == "fence"):
                return index
    return None


def _kind_of(line: str) -> str:
    if line.lstrip().startswith(_FENCE_MARKS) or line.rstrip().endswith(("---", "+++")):
        return "fence"
    return "properties" if _LIKE_FRONT_MATTER.match(line) else "prose"


def _is_meant(mark: re.Match[str], is_between_fences: bool) -> bool:
    """A line such as "Draft: the second chapter" is prose. An indented `private` is a key of a block."""
    key, value = _word(mark["key"]), _word(mark["value"])
    if mark["indent"] and key == "private":
        return False
    is_one_word = is_between_fences and mark["key"].islower() and not mark["indent"] and " " not in value
    return _withholds(key, value) and (value in _YES | _NO or is_one_word)


def _withholds(key: str, value: str) -> bool:
    if key in _PUBLIC_VALUES:
        return value not in _PUBLIC_VALUES[key]
    return value in _PRIVATE_VALUES.get(key, ())


def _settings(properties: dict[str, YamlValue]) -> Iterator[tuple[str, str]]:
    for key, value in properties.items():
        if (name := _word(key)) in _PUBLIC_VALUES or name in _PRIVATE_VALUES:
            for item in value if isinstance(value, list) and value else [value]:
                yield name, "" if item is None else _word(str(item))


def _word(text: str) -> str:
    return _plain(text).lower().replace("_", "-").strip(" \t\r\n\"'*-:.,[]")


def _plain(text: str) -> str:
    """Without invisible characters, and with plain spaces and colons for their look-alikes."""
    if text.isascii() and "\0" not in text:
        return text
    invisible = (c for c in set(text) if unicodedata.category(c) == "Cf" or c in "\0\u034f\ufe0e\ufe0f")
    return unicodedata.normalize("NFKC", text.translate(dict.fromkeys(map(ord, invisible))))
