"""Serves the output folder on loopback, and tells open pages when to reload."""

import errno
import os
import re
import threading
import time
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

from glass.errors import Diagnostic, GlassError
from glass.figure import card_key

_EVENTS = "/.glass/events"
_CARD = re.compile(rb'(?P<start> data-card="(?P<key>\w+)"><strong>[^<]*</strong><p>)[^<]*')
# A browser has few connections for one host, so a tab listens only while it is in view. A reload keeps the
# scroll position by itself.
_RELOAD = """<script>(() => {
  let events;
  const listen = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("%s");
    events.onmessage = ({ data }) => data !== "%d" && location.reload();
  };
  document.addEventListener("visibilitychange", listen);
  listen();
})()</script>"""


class Server(ThreadingHTTPServer):
    # On Windows this flag would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, folder: Path, port: int) -> None:
        self.folder = folder
        self._messages: dict[str, str] = {}
        self.version = time.time_ns()
        self.rebuilt = threading.Condition()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            why = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise GlassError(f"cannot serve on port {port}: {why}; choose another with --port") from None
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def show_errors(self, root: Path, diagnostics: list[Diagnostic]) -> None:
        """Put whole messages on the error cards of the pages as they are served. The files have none."""
        messages = {
            card_key(Path(os.path.relpath(path, root)).as_posix(), line): f"{path}:{line}: {message}"
            for path, line, severity, message in diagnostics
            if severity == "error"
        }
        if messages != self._messages:
            self._messages = messages
            self.reload_browsers()

    def with_messages(self, page: bytes) -> bytes:
        def fill(card: re.Match[bytes]) -> bytes:
            message = self._messages.get(card["key"].decode())
            return card["start"] + escape(message).encode(errors="replace") if message else card[0]

        return _CARD.sub(fill, page)

    def reload_browsers(self) -> None:
        with self.rebuilt:
            self.version += 1
            self.rebuilt.notify_all()


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def __init__(self, request: Any, address: Any, server: Server) -> None:
        with suppress(ConnectionError):  # A page that was closed is no news.
            super().__init__(request, address, server, directory=str(server.folder))

    def do_GET(self) -> None:
        # Another site's name can be made to point at loopback; such a request still carries that name.
        if self.headers.get("Host", "localhost").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == _EVENTS:
            self._send_events()
        elif (path := self._path_in_site()) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path.suffix == ".html" or self.translate_path(self.path).endswith("/"):
            self._send_page(path)
        else:
            super().do_GET()

    do_HEAD = do_GET

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is for the build's messages."""

    def _path_in_site(self) -> Path | None:
        """What is asked for, with all links followed. None if that is hidden, outside, or no path at all."""
        try:
            asked = self.translate_path(self.path)
            path = Path(os.path.realpath(f"{asked}index.html" if asked.endswith("/") else asked))
            parts = path.relative_to(self.server.folder).parts
        except (OSError, ValueError):
            return None
        return None if any(part.startswith(".") for part in parts) else path

    def _send_page(self, path: Path) -> None:
        # The version is taken first: a page read during a build is then reloaded after it.
        script = (_RELOAD % (_EVENTS, self.server.version)).encode()
        try:
            status, page = HTTPStatus.OK, self.server.with_messages(path.read_bytes())
        except OSError:
            status, page = HTTPStatus.NOT_FOUND, b'<!doctype html><p>No such page. <a href="/">Home</a></p>'
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page + script)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(page + script)

    def _send_events(self) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        while True:
            sent = self.server.version
            self.wfile.write(f"data: {sent}\n\n".encode())
            # Sending again now and then is how a closed page is noticed.
            with self.server.rebuilt:
                if self.server.version == sent:
                    self.server.rebuilt.wait(15)
