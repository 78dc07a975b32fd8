"""The methods of text."""

import re
from collections.abc import Callable
from functools import partial

from glass.expressions.scope import Function, SizeEstimate, on_values
from glass.expressions.values import SPACES, Value, from_utf16, to_integer, to_text, to_utf16

_DOLLAR_PATTERN = re.compile(r"\$[$&`']")
# What Python spends on one more string in an array.
_PIECE_BYTES = 57


def byte_size(value: Value) -> int:
    """How many bytes the value takes as text."""
    if isinstance(value, str):
        return len(value) if value.isascii() else len(value.encode(errors="surrogatepass"))
    return sum(map(byte_size, value)) + len(value) if isinstance(value, tuple) else len(to_text(value))


def _split(text: str, separator: str | None = None, limit: int = -1) -> Value:
    pieces = [text] if separator is None else text.split(separator) if separator else text
    return tuple(pieces if limit < 0 else pieces[:limit])


def _split_size(text: str, separator: str | None = None, limit: int = -1) -> int:
    return len(text) + (0 if separator is None else text.count(separator) * _PIECE_BYTES)


def _substring(text: str, start: int = 0, end: int | None = None) -> str:
    first, last = sorted((max(start, 0), len(text) if end is None else max(end, 0)))
    return text[first:last]


def _clamped(position: int, text: str) -> int:
    return min(max(position, 0), len(text))


def find(text: str, part: str, start: int = 0) -> int:
    return text.find(part, _clamped(start, text))


def _starts_with(text: str, part: str, start: int = 0) -> bool:
    return text.startswith(part, _clamped(start, text))


def _ends_with(text: str, part: str, end: int | None = None) -> bool:
    return text.endswith(part, 0, None if end is None else _clamped(end, text))


def _recasing(change: Callable[[str], str]) -> Function:
    return on_values(
        lambda text: change(text) if text.isascii() else to_utf16(change(from_utf16(text))), to_text
    )


def _replace(text: str, old: str, new: str, *, every: bool) -> str:
    if not _DOLLAR_PATTERN.search(new):
        return text.replace(old, new, -1 if every else 1)

    def expanded(match: re.Match[str]) -> str:
        spans = {"$&": match.span(), "$`": (0, match.start()), "$'": (match.end(), None)}
        return _DOLLAR_PATTERN.sub(lambda code: "$" if code[0] == "$$" else text[slice(*spans[code[0]])], new)

    return re.sub(re.escape(old), expanded, text, count=0 if every else 1)


def _replaced_size(text: str, old: str, new: str, *, every: bool) -> int:
    size, matches = byte_size(text), text.count(old) if every else int(old in text)
    repeats = (new.count("$`") + new.count("$'")) * size + (new.count("$&") - 1) * byte_size(old)
    return size + matches * (byte_size(new) + repeats)


def _replacing(every: bool) -> Function:
    size = SizeEstimate(partial(_replaced_size, every=every))
    return on_values(partial(_replace, every=every), to_text, to_text, to_text, size=size)


def _padding(text: str, length: int, filler: str) -> str:
    whole, rest = divmod(length - len(text), len(filler)) if filler and length > len(text) else (0, 0)
    return filler * whole + filler[:rest]


def _padded_size(text: str, length: int, filler: str = " ") -> float:
    return byte_size(text) + max(length - len(text), 0) * (byte_size(filler) / max(len(filler), 1))


def _padder(pad: Callable[..., str]) -> Function:
    return on_values(pad, to_text, to_integer, to_text, optional=1, size=SizeEstimate(_padded_size))


def _char_at(text: str, position: int = 0) -> str:
    return text[position : position + 1] if position >= 0 else ""


METHODS = {
    "split": on_values(
        _split,
        to_text,
        to_text,
        to_integer,
        optional=2,
        size=SizeEstimate(_split_size, is_for_every_row=False),
    ),
    "substring": on_values(_substring, to_text, to_integer, to_integer, optional=2),
    "trim": on_values(lambda text: text.strip(SPACES), to_text),
    "toUpperCase": _recasing(str.upper),
    "toLowerCase": _recasing(str.lower),
    "startsWith": on_values(_starts_with, to_text, to_text, to_integer, optional=1),
    "endsWith": on_values(_ends_with, to_text, to_text, to_integer, optional=1),
    "replace": _replacing(every=False),
    "replaceAll": _replacing(every=True),
    "padStart": _padder(lambda text, length, filler=" ": _padding(text, length, filler) + text),
    "padEnd": _padder(lambda text, length, filler=" ": text + _padding(text, length, filler)),
    "charAt": on_values(_char_at, to_text, to_integer, optional=1),
}
