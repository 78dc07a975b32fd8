import gzip
import logging
import time
import zlib

import pytest

from glass.errors import BlockError
from glass.sources.formats import json_text

ROWS = [["k", "v"], ["a", 1]]
CSV = b"k,v\na,1\n"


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
        ("https://sheets.test/d", '"*.sheets.test"', "not allowed"),
        ("https://badsheets.test/d", '"*.sheets.test"', "not allowed"),
        ("https://a.sheets.test.other.test/d", '"*.sheets.test"', "not allowed"),
        (
            "https://a.sheets.test/d",
            '"*.sheets.test:8443", "sheets.test", "*", "*.", "a.*.test"',
            "not allowed",
        ),
        ("https://other.test\\@api.test/d", '"api.test"', "'other.test', which is not allowed"),
        ("https://api.test/d", '"api.test/public"', "not allowed"),
        ("/d", '"*.0.0.1"', "not allowed"),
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
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(CSV * 9)[:-9]), "broke off"),
        ((200, {"Content-Encoding": "gzip"}, CSV), "made no sense"),
        ((200, {"Transfer-Encoding": "chunked"}, b"8\r\n" + CSV + b"\r\n"), "broke off"),
        ((302, {"Location": "https://[SECRET"}, b""), "made no sense"),
        ((503, {"Retry-After": "soon"}, b""), "answered 503 Service Unavailable; try again"),
        ((429, {"Retry-After": "3600"}, b""), "429, and asks to wait.*url_seconds"),
        ((200, {}, b"k,v\na,1,2\n"), "row 2 of the data from 127.0.0.1"),
    ],
)
@pytest.mark.slow
def test_failures_say_why_and_give_away_no_key(fetch, server, answer, message):
    server.answers["/x"] = answer
    with pytest.raises(BlockError, match=message) as caught:
        fetch(f"http://me:SECRET@{server.address}/x?key=SECRET", limits="url_bytes = 1000")
    assert "SECRET" not in caught.value.message
    assert server.requests[0].headers["Authorization"] == "Basic bWU6U0VDUkVU"


@pytest.mark.slow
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
    [
        ("UTF-16LE", "ab", "utf-16-le"),
        ("ISO-2022-JP", "東京", "iso2022_jp"),
        ("nonsense", "Жук", "utf-8"),
        ("windows-1251", "Жук", "cp1251"),
        ("ISO-8859-1", "5 €uro", "cp1252"),
        ("ISO-8859-1", "Жук", "utf-8"),
    ],
)
def test_the_charset_of_a_reply(server, fetch, charset, text, saved_as):
    server.answers["/d"] = (
        200,
        {"Content-Type": f"text/csv; charset={charset}"},
        f"k\n{text}\n".encode(saved_as),
    )
    assert fetch("/d") == [["k"], [text]]


def passwords(server):
    return [request.headers["Authorization"] for request in server.requests]


def test_a_wildcard_allows_subdomains_at_any_depth(fetch, secure):
    secure.answers["/pub"] = 307, {"Location": "https://a.sheets.test/on"}, b""
    secure.answers["/on"] = 307, {"Location": "https://B.c.sheets.test/d"}, b""
    assert fetch("https://api.test/pub", '"api.test", "*.Sheets.test"') == ROWS


def test_a_host_name_in_other_letters(fetch, secure):
    assert fetch("https://köln.test/d", '"köln.test"') == ROWS


def test_a_password_stays_with_its_host(fetch, secure):
    secure.answers["/1"] = 302, {"Location": "https://api.test/2"}, b""
    secure.answers["/2"] = 302, {"Location": "https://other.test/d"}, b""
    assert fetch("https://me:%C3%A4%40@api.test/1", '"api.test", "other.test"') == ROWS
    assert passwords(secure) == ["Basic bWU6w6RA", "Basic bWU6w6RA", None]


def test_a_password_stays_with_its_port(fetch, server, serve):
    other = serve()
    server.answers["/1"] = 302, {"Location": f"http://{other.address}/d"}, b""
    assert fetch(f"http://me:pw@{server.address}/1") == ROWS
    assert passwords(other) == [None]


def test_next_pages_get_the_password_only_from_their_host(fetch, secure):
    secure.answers["/1"] = 200, {"Link": "<http://api.test/2>; rel=next"}, CSV
    secure.answers["/2"] = 200, {"Link": "<https://other.test/d>; rel=next"}, CSV
    assert len(fetch("https://me:pw@api.test/1", '"api.test", "other.test"')) == 4
    assert passwords(secure) == ["Basic bWU6cHc=", "Basic bWU6cHc=", None]


def test_no_redirect_to_plain_http(fetch, secure):
    secure.answers["/1"] = 302, {"Location": "http://api.test/d"}, b""
    with pytest.raises(BlockError, match=r"redirects to 'api\.test' over plain HTTP"):
        fetch("https://api.test/1", '"api.test"')


def test_certificates_are_checked(fetch, secure, monkeypatch):
    with pytest.raises(BlockError, match=r"not trusted .*mismatch"):
        fetch("https://misnamed.test/d", '"misnamed.test"')
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(BlockError, match=r"not trusted .*SSL_CERT_FILE"):
        fetch("https://api.test/d", '"api.test"')
    assert not secure.requests


def test_a_refused_connection(fetch, server):
    server.shutdown()
    server.socket.close()
    with pytest.raises(BlockError, match=r"cannot fetch the data from 127\.0\.0\.1: .*refused"):
        fetch("/d")


def test_each_host_goes_through_the_proxy_or_past_it(fetch, server, secure, serve, monkeypatch):
    proxy = serve()
    proxy.tunnel_end = secure.server_address
    monkeypatch.setenv("https_proxy", f"http://me:pw@{proxy.address}")
    monkeypatch.setenv("no_proxy", "other.test")
    server.answers["/1"] = 302, {"Location": "https://api.test/2"}, b""
    secure.answers["/2"] = 302, {"Location": "https://other.test/d"}, b""
    assert fetch("/1", '"127.0.0.1", "api.test", "other.test"') == ROWS
    [tunnel] = proxy.requests
    assert (tunnel.path, tunnel.headers["Proxy-Authorization"]) == ("api.test:443", "Basic bWU6cHc=")
    assert [request.headers["Proxy-Authorization"] for request in secure.requests] == [None, None]
    proxy.shutdown()
    proxy.socket.close()
    with pytest.raises(BlockError, match="check HTTPS_PROXY"):
        fetch("/1", '"127.0.0.1", "api.test"')


@pytest.mark.parametrize("location", ["/Köln?q=é".encode().decode("latin-1"), "/K%C3%B6ln?q=%C3%A9"])
def test_a_location_is_escaped_once(fetch, server, location):
    server.answers["/old"] = 302, {"Location": location}, b""
    server.answers["/K%C3%B6ln?q=%C3%A9"] = 200, {}, CSV
    assert fetch("/old") == ROWS


def test_the_endless_body_of_a_redirect_is_not_read(fetch, server):
    server.answers["/drip"] = 302, {"Location": "/d"}, b""
    assert fetch("/drip", limits="url_seconds = 5") == ROWS


@pytest.mark.slow
def test_a_busy_server_is_asked_again(fetch, server):
    packed = 200, {"Content-Encoding": "deflate"}, zlib.compress(CSV)
    server.answers["/x"] = [(429, {"Retry-After": "1"}, b""), (503, {}, b""), packed]
    assert fetch("/x") == ROWS


def test_no_address_is_logged(fetch, server, caplog):
    caplog.set_level(logging.DEBUG)
    server.answers["/x"] = [(503, {}, b""), (302, {"Location": "/d?key=SECRET", "Bad Name": "x"}, b"")]
    assert fetch("/x?key=SECRET") == ROWS
    logging.getLogger("urllib3.connectionpool").debug("another user of urllib3")
    assert "SECRET" not in caplog.text
    assert "another user" in caplog.text


def test_a_large_compressed_reply_is_whole(fetch, server):
    members = gzip.compress(b"k,v\n") + gzip.compress(b"a" * 1000 + b",1\n") * 1500
    server.answers["/x"] = 200, {"Content-Encoding": "gzip", "Content-Length": len(members)}, members
    assert len(fetch("/x")) == 1501


def test_a_json_reply_is_parsed_once(fetch, server, monkeypatch):
    parsed, parse = [], json_text._values
    monkeypatch.setattr(json_text, "_values", lambda *given: parsed.append(given) or parse(*given))
    server.answers["/api"] = 200, {}, b'{"data": [{"k": "a", "v": 1}]}'
    assert fetch("/api") == ROWS
    assert len(parsed) == 1
