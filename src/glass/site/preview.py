"""The site as its author sees it in watch mode: with whole messages, and a reason where a page is missing."""

import os
import posixpath
import re
from html import escape, unescape
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from glass.errors import Diagnostic, GlassError
from glass.figure import card_key
from glass.site.page_history import LostPages, PageHistory
from glass.vault import Vault
from glass.vault.files import digest_of, stamp_of
from glass.vault.vault import shown

_ASSETS = Path(__file__).parent / "assets"
_CARD = re.compile(rb'(?P<start> data-card="(?P<key>\w+)"><strong>[^<]*</strong><p>)[^<]*')
_LOADED = re.compile(r'(?: src| data| poster|"stylesheet" href)="([^"#?:]+)["#?]')


class PreviewReply(NamedTuple):
    status: HTTPStatus
    page: bytes
    version: str
    """Changes with the page, and with the style sheet, the script and the media that it loads."""


class Preview:
    """The build's thread updates it while the server's threads read it, so fields are replaced whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.failure = ""
        """Why the last build could not run. Nothing is served then, since what is private is not known."""
        self._cards: dict[str, str] = {}
        self._history = PageHistory()
        self._lost = LostPages({}, {}, set())

    def update(self, vault: Vault, diagnostics: list[Diagnostic]) -> None:
        self._cards = {
            card_key(Path(os.path.relpath(path, vault.root)).as_posix(), line): f"{path}:{line}: {message}"
            for path, line, severity, message in diagnostics
            if severity == "error"
        }
        self._lost = self._history.lost_pages(vault)
        self.failure = ""

    def fail(self, error: GlassError) -> None:
        place = f"{shown(Path(error.path))}:{error.line or 1}: " if error.path else ""
        self.failure = place + error.message

    def file(self, address: str) -> Path | None:
        """The real path of a file of the site. None if there is none, or it is hidden or lies outside."""
        try:
            path = Path(os.path.realpath(self.folder / address))
            is_hidden = any(part.startswith(".") for part in path.relative_to(self.folder).parts)
            return path if path.is_file() and not is_hidden and not self.failure else None
        except OSError, ValueError:
            return None

    def moved_to(self, address: str) -> str | None:
        if self.file(address) or address in self._lost.reasons:
            return None
        moved, (folder, name) = self._lost.moved, posixpath.split(address)
        new = moved.get(address) or (moved[f"{folder}/"] + name if f"{folder}/" in moved else None)
        return new if new and self.file(new) else None

    def reply(self, address: str) -> PreviewReply:
        if failure := self.failure:
            return _problem(HTTPStatus.SERVICE_UNAVAILABLE, "The site cannot be built", failure)
        lost = self._lost
        if address not in lost.broken and (page := self._read(address)) is not None:
            page = _CARD.sub(self._with_message, page)
            return PreviewReply(
                HTTPStatus.OK, page, digest_of(page + ascii(self._stamps(address, page)).encode())
            )
        # A value's page lies in a folder that is named after its note's.
        if reason := lost.reasons.get(address) or lost.reasons.get(f"{posixpath.dirname(address)}.html"):
            return _problem(HTTPStatus.NOT_FOUND, "This note has no page", reason)
        page = self._read("404.html") or b"<!doctype html>"
        return PreviewReply(HTTPStatus.NOT_FOUND, page, digest_of(page))

    def _read(self, address: str) -> bytes | None:
        try:
            return path.read_bytes() if (path := self.file(address)) else None
        except OSError:
            return None

    def _with_message(self, card: re.Match[bytes]) -> bytes:
        """Adds an error card's message, which the file on disk lacks since it may quote private data."""
        message = self._cards.get(card["key"].decode())
        return card["start"] + escape(message).encode(errors="replace") if message else card[0]

    def _stamps(self, address: str, page: bytes) -> list[tuple[int, ...] | None]:
        urls = dict.fromkeys(_LOADED.findall(page.decode(errors="replace")))
        paths = (
            self.file(posixpath.join(posixpath.dirname(address), unquote(unescape(url)))) for url in urls
        )
        return [stamp_of(str(path)) for path in paths if path]


def _problem(status: HTTPStatus, heading: str, message: str) -> PreviewReply:
    html = (_ASSETS / "problem.html").read_text("utf-8")
    page = html.replace("$heading", heading).replace("$message", escape(message)).encode(errors="replace")
    return PreviewReply(status, page, digest_of(page))
