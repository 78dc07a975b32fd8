"""The seal: digests of a page's address and content in its `generator` tag.

By its seal glass knows an unedited page of its own, even when the manifest is lost.
"""

import re
from html import unescape
from typing import Literal

from glass.vault.files import digest_of
from glass.vault.names import fold

Owner = Literal["glass", "unverified", "other"]
"""Who owns a file in the output. An unverified file may be from glass, but may also hold someone's edits."""

_GENERATOR = b'<meta name="generator" content="glass"'
# A minifier may reorder attributes and drop their quotes.
_ANY_GENERATOR = re.compile(rb"""<meta (?=[^>]*name=["']?generator)[^>]*content=["']?glass\b""")
_SEAL = re.compile(rb""" ?data-seal=["']?(?P<place>\w+)-(?P<all>\w+)-(?P<words>\w+)-(?P<size>\d+)["']?""")
_HEAD_BYTES = 1000
_MARKUP = re.compile(r"<(script|style)\b.*?</\1>|<[a-zA-Z/!][^>]*>", re.DOTALL)


def sealed(page: bytes, address: str) -> bytes:
    plain = page.replace(b"\r", b"")
    seal = b"%s-%s-%s-%d" % (_address_digest(address), _short_digest(plain), _text_digest(plain), len(plain))
    return page.replace(_GENERATOR, b'%s data-seal="%s"' % (_GENERATOR, seal), 1)


def owner_of_page(page: bytes, address: str) -> Owner:
    """A page is still glass's own after git has changed its line ends, or a minifier has been over it."""
    if not _ANY_GENERATOR.search(page, 0, _HEAD_BYTES):
        return "other"
    seal = _SEAL.search(page, 0, _HEAD_BYTES)
    if seal is None:
        return "unverified"
    if seal["place"] != _address_digest(address):
        return "other"  # Someone has made a copy of it.
    plain = (page[: seal.start()] + page[seal.end() :]).replace(b"\r", b"")
    if _short_digest(plain) == seal["all"]:
        return "glass"
    is_minified = len(plain) < int(seal["size"]) and _text_digest(plain) == seal["words"]
    return "glass" if is_minified else "unverified"


def _address_digest(address: str) -> bytes:
    return _short_digest(ascii(fold(address)).encode())


def _text_digest(page: bytes) -> bytes:
    """A digest of what a minifier leaves alone: the text, without its spaces."""
    escaped = _MARKUP.sub("", page.decode(errors="replace"))
    text = unescape(escaped.replace("&#10;", " "))  # Tooltips have hundreds, and `unescape` is slow.
    return _short_digest("".join(text.split()).encode(errors="replace"))


def _short_digest(content: bytes) -> bytes:
    return digest_of(content)[:12].encode()
