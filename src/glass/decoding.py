"""Bytes to text, however the file was saved."""

from codecs import BOM_UTF8
from typing import NamedTuple

lazy from bs4.dammit import UnicodeDammit

from glass.errors import quoted


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> str:
    return decode_as(data, "utf-8").text


def decode_as(data: bytes, *encodings: str) -> Decoded:
    """By its byte-order mark, or the first of `encodings` that fits, or else as Windows-1252."""
    if not data.removeprefix(BOM_UTF8):
        return Decoded("", "utf-8")  # The library would log an empty file as a failure.
    # Latin-1 fits any bytes, so the library never gets to ask a detector that happens to be installed.
    found = UnicodeDammit(data, user_encodings=[*encodings, "windows-1252", "latin-1"])
    return Decoded(found.unicode_markup or "", found.original_encoding or "")


def is_encoding(name: str) -> bool:
    try:
        b"a".decode(name, errors="ignore")
    except LookupError, ValueError:
        return False
    return True


def unknown_encoding(name: str) -> str:
    return f"unknown encoding {quoted(name)}; use one such as utf-8, cp1250 or shift_jis"
