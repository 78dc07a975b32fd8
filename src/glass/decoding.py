"""Bytes to text, however the file was saved."""

from codecs import BOM_UTF8


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    if not data.removeprefix(BOM_UTF8):
        return ""  # The library would log an empty file as a failure.
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
