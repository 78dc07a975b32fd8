"""Web servers on loopback, and a resolver that leads made-up host names to them and nowhere else."""

import json
import socket
import ssl
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

NAMES = ("api.test", "other.test", "a.sheets.test", "b.c.sheets.test", "xn--kln-sna.test")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """An answer is a status, headers and a body; or a list of these, which are given in turn."""
        self.server.requests.append(self)
        answers, path = self.server.answers, self.path.partition("?")[0]
        answer = answers.get(self.path) or answers.get(path, (404, {}, b"gone"))
        answer = answer(self) if callable(answer) else answer
        status, headers, body = answer.pop(0) if isinstance(answer, list) else answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())
            while path == "/drip" and not self.server.is_closing.wait(0.05):
                self.wfile.write(b"a,1\n")

    def do_CONNECT(self):
        """As a proxy, which leads every host to the test's HTTPS server."""
        self.server.requests.append(self)
        with socket.create_connection(self.server.tunnel_end) as far:
            self.send_response(200)
            self.end_headers()
            threading.Thread(target=_copy, args=(self.connection, far), daemon=True).start()
            _copy(far, self.connection)
            self.connection.shutdown(socket.SHUT_WR)

    def log_message(self, *arguments):
        pass


def _copy(source, target):
    with suppress(OSError):
        while piece := source.recv(65536):
            target.sendall(piece)


@contextmanager
def _serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.requests, server.is_closing = [], threading.Event()
        server.answers = {"/d": (200, {}, b"k,v\na,1\n")}
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.is_closing.set()
        server.shutdown()


@pytest.fixture
def serve(monkeypatch):
    """Starts a server. Any look-up of another is stopped here, and fails the test."""
    look_up, places, others = socket.getaddrinfo, {}, []

    def guarded(host, port, *arguments):
        if (host, port) not in places:
            others.append(host)
            raise OSError("not the test's server")
        return look_up(*places[host, port], *arguments)

    def serve(tls=None, names=()):
        server = servers.enter_context(_serving(tls))
        for place in (server.server_address, *((name, 443) for name in names)):
            places[place] = server.server_address
        return server

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    for name in ("https_proxy", "no_proxy", "HTTPS_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    # With any proxy variable set, macOS and Windows do not fall back on the system's proxy.
    monkeypatch.setenv("no_proxy", "none.invalid")
    with ExitStack() as servers:
        yield serve
    assert not others


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def secure(serve, tmp_path, monkeypatch):
    """An HTTPS server for `NAMES`, and for `misnamed.test`, which its certificate does not name."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(*NAMES).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return serve(tls, (*NAMES, "misnamed.test"))


@pytest.fixture
def fetch(rows, server):
    def fetch(url, hosts='"127.0.0.1"', limits="", options=""):
        url = f"http://{server.address}{url}" if url.startswith("/") else url
        settings = f"allow_hosts = [{hosts}]\n[limits]\n{limits}"
        return rows(f"{{id: t, data: {{url: '{url}', {options}}}}}", {"glass.toml": settings})

    return fetch
