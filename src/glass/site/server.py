"""Serves the preview on loopback, and tells each open page when it has changed."""

import errno
import json
import os
import posixpath
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote

from glass.errors import Diagnostic, GlassError
from glass.site.addresses import href
from glass.site.preview import Preview
from glass.vault import Vault

_EVENTS = "/.glass/events"
_RELOAD = (Path(__file__).parent / "assets" / "reload.js").read_text("utf-8")
_HEARTBEAT_SECONDS = 15


class Server(ThreadingHTTPServer):
    # On Windows this flag would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, folder: Path, port: int) -> None:
        self.preview = Preview(folder)
        self.builds = 0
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

    def show(self, vault: Vault, diagnostics: list[Diagnostic]) -> None:
        """Call it after each build."""
        self.preview.update(vault, diagnostics)
        self._tell_browsers()

    def show_failure(self, error: GlassError) -> None:
        self.preview.fail(error)
        self._tell_browsers()

    def _tell_browsers(self) -> None:
        with self.rebuilt:
            self.builds += 1
            self.rebuilt.notify_all()


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def __init__(self, request: Any, address: Any, server: Server) -> None:
        with suppress(ConnectionError):  # The browser closed the page.
            super().__init__(request, address, server)

    def do_GET(self) -> None:
        preview, address = self.server.preview, _address_in(self.path)
        # Another site's name can be made to point at loopback; such a request still carries that name.
        if self.headers.get("Host", "localhost").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path.startswith(f"{_EVENTS}/"):
            self._send_events(_address_in(self.path.removeprefix(_EVENTS)))
        elif preview.file(address) and not address.endswith(".html"):
            super().do_GET()
        elif target := preview.moved_to(address) or self._page_meant_by(address):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", _url_of(target))
            self.end_headers()
        else:
            self._send_page(address)

    do_HEAD = do_GET

    def translate_path(self, path: str) -> str:
        """Overridden, so that the file which is sent is the one that `Preview.file` checked."""
        return str(self.server.preview.file(_address_in(path)) or "")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Logs nothing, since the terminal is for the build's messages."""

    def _page_meant_by(self, address: str) -> str | None:
        """Most hosts serve a page without its `.html`, and a folder without its `/`."""
        file = self.server.preview.file
        return (
            None if file(address) else next(filter(file, (f"{address}.html", f"{address}/index.html")), None)
        )

    def _send_page(self, address: str) -> None:
        status, page, version = self.server.preview.reply(address)
        page += f'<script data-events="{_EVENTS}" data-version="{version}">{_RELOAD}</script>'.encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(page)

    def _send_events(self, address: str) -> None:
        """Sends the page's version at once, and again after each build."""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        server, told = self.server, None
        while True:
            with server.rebuilt:
                if server.builds == told:
                    server.rebuilt.wait(_HEARTBEAT_SECONDS)
                is_news, told = server.builds != told, server.builds
            if is_news:
                moved = server.preview.moved_to(address)
                news = {"version": server.preview.reply(address).version, "movedTo": moved and _url_of(moved)}
                self.wfile.write(f"data: {json.dumps(news)}\n\n".encode())
            else:
                self.wfile.write(b":\n\n")  # Writing now and then is how a closed page is noticed.


def _address_in(url: str) -> str:
    path = unquote(url.partition("?")[0], errors="surrogateescape")
    return posixpath.normpath(f"/{path}index.html" if path.endswith("/") else f"/{path}").lstrip("/")


def _url_of(address: str) -> str:
    return f"/{href('', address)}"
