import gzip
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from glass.errors import BlockError

ROWS = [["k", "v"], ["a", 1]]
CSV = b"k,v\na,1\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        path = self.path.partition("?")[0]
        status, headers, body = self.server.answers.get(path, (404, {}, b"gone"))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        while path == "/drip" and not self.server.is_closing.wait(0.05):
            try:
                self.wfile.write(b"a,1\n")
            except OSError:
                break

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers, server.is_closing = [], {"/d": (200, {}, CSV)}, threading.Event()
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.is_closing.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def only_the_server_is_reached(server, monkeypatch):
    """Any other look-up or connection is stopped here, and fails the test."""
    look_up, others = socket.getaddrinfo, []

    def guarded(host, port, *arguments):
        if (host, port) != server.server_address:
            others.append(host)
            raise OSError("not the test's server")
        return look_up(host, port, *arguments)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    yield
    assert not others


@pytest.fixture
def fetch(rows, server):
    def fetch(url, hosts='"127.0.0.1"', limits=""):
        url = f"http://{server.address}{url}" if url.startswith("/") else url
        settings = f"allow_hosts = [{hosts}]\n[limits]\n{limits}"
        return rows(f"{{id: t, data: {{url: '{url}'}}}}", {"glass.toml": settings})

    return fetch


def test_csv_json_and_a_redirect(fetch, server):
    server.answers["/api"] = (
        200,
        {"Content-Encoding": "gzip"},
        gzip.compress(b'{"data": [{"k": "a", "v": 1}]}'),
    )
    server.answers["/old"] = 302, {"Location": "d"}, b""
    assert fetch("/d?q=K\u00f6ln am Rhein") == fetch("/api") == fetch("/old", f'"{server.address}"') == ROWS
    assert server.requests[0].path == "/d?q=K%C3%B6ln%20am%20Rhein"


@pytest.mark.parametrize(
    ("url", "hosts", "message"),
    [
        ("/d", "", "'127.0.0.1', which is not allowed.*allow_hosts"),
        ("/d", '"127.0.0.1:1"', "not allowed"),
        (
            "https://listed.invalid@other.invalid/d",
            '"listed.invalid"',
            "'other.invalid', which is not allowed",
        ),
        ("https://listed.invalid.other.invalid/d", '"listed.invalid"', "not allowed"),
        ("http://listed.invalid/d", '"listed.invalid"', "plain HTTP"),
        ("file:///rows.csv", "", "no web address"),
        ("https://[broken/d", "", "no web address"),
    ],
)
def test_refused_before_any_connection(fetch, server, url, hosts, message):
    with pytest.raises(BlockError, match=message):
        fetch(url, hosts)
    assert not server.requests


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (
            (302, {"Location": "https://other.invalid/d?key=SECRET"}, b""),
            "redirects to the host 'other.invalid'",
        ),
        ((302, {"Location": "file:///rows.csv"}, b""), "redirects to no web address"),
        ((302, {"Location": "/x"}, b""), "redirects more than 10 times"),
        ((404, {}, b""), "answered 404 Not Found"),
        ((200, {}, b"\n<!doctype html><title>Sign in</title>"), "is an HTML page"),
        ((200, {"Content-Length": "100"}, CSV), "broke off"),
        ((200, {"Content-Length": "5000"}, b""), "is 5,000 bytes.*url_bytes"),
        ((200, {}, CSV * 200), "url_bytes"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(CSV * 200)), "url_bytes"),
        ((200, {}, b"k,v\na,1,2\n"), "row 2 of the data from 127.0.0.1"),
    ],
)
def test_failures_say_why_and_give_away_no_key(fetch, server, answer, message):
    server.answers["/x"] = answer
    with pytest.raises(BlockError, match=message) as caught:
        fetch(f"http://me:SECRET@{server.address}/x?key=SECRET", limits="url_bytes = 1000")
    assert "SECRET" not in caught.value.message
    assert server.requests[0].headers["Authorization"] == "Basic bWU6U0VDUkVU"


def test_the_time_limit_is_for_the_whole_download(fetch, server):
    server.answers["/drip"] = 200, {}, CSV
    with pytest.raises(BlockError, match="url_seconds"):
        fetch("/drip", limits="url_seconds = 1")


def test_a_download_is_kept_for_five_minutes(write, glass, server, monkeypatch, tmp_path):
    block = f"```dg\n{{type: table, data: {{url: 'http://{server.address}/d'}}, title: TITLE}}\n```\n"
    notes = {f"{name}.md": block.replace("TITLE", name) for name in ("a", "b")}
    vault = write(notes | {"glass.toml": 'allow_hosts = ["127.0.0.1"]'})

    def pages():
        assert glass("render", vault, "-o", "site", "--jobs", 1).exit_code == 0
        return [(tmp_path / "site" / f"{name}.html").read_text("utf-8") for name in ("a", "b")]

    pages()
    server.answers["/d"] = 200, {}, b"k,v\nNEWER,2\n"
    assert not any("NEWER" in page for page in pages())
    assert len(server.requests) == 1
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 301)
    assert all("NEWER" in page for page in pages())
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("charset", "text", "saved_as"),
    [("windows-1251", "Жук", "cp1251"), ("ISO-8859-1", "5 €uro", "cp1252"), ("ISO-8859-1", "Жук", "utf-8")],
)
def test_the_charset_of_a_reply(server, fetch, charset, text, saved_as):
    server.answers["/d"] = (
        200,
        {"Content-Type": f"text/csv; charset={charset}"},
        f"k\n{text}\n".encode(saved_as),
    )
    assert fetch("/d") == [["k"], [text]]
