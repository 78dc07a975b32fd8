"""Fetching a URL from allowed hosts only, within a size and a time."""

import gzip
import threading
import time
import zlib
from base64 import b64encode
from concurrent.futures import Future
from http.client import HTTPException, HTTPResponse, responses
from io import BytesIO
from ipaddress import ip_address
from urllib.error import URLError
from urllib.parse import SplitResult, quote, unquote, urljoin, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from glass.errors import BlockError, quoted
from glass.limits import Limits
from glass.version import __version__

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 10


def shown(url: str) -> str:
    """For messages, which are published. Any other part of an address may hold a key."""
    return f"the data from {urlsplit(url).hostname}"


def download(url: str, hosts: tuple[str, ...], limits: Limits) -> tuple[bytes, str]:
    """The body, and the charset that the reply names, if any."""
    _allowed(url, hosts, "`url` names")
    outcome: Future[tuple[bytes, str]] = Future()
    deadline = time.monotonic() + limits.url_seconds

    def fetch() -> None:
        try:
            outcome.set_result(_follow(url, hosts, limits, deadline))
        except Exception as error:
            outcome.set_exception(error)

    # A socket's time-out bounds each wait, but not a slow look-up or a server that sends a byte at a time.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        return outcome.result(limits.url_seconds)
    except (OSError, HTTPException, ValueError, EOFError, zlib.error) as error:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            raise limits.refusal("url_seconds", f"{shown(url)} takes too many seconds") from None
        reason = getattr(cause, "strerror", None) or "the answer broke off or made no sense"
        raise BlockError(f"cannot fetch {shown(url)}: {reason}; check the address and the network") from None


def _follow(url: str, hosts: tuple[str, ...], limits: Limits, deadline: float) -> tuple[bytes, str]:
    for _ in range(_MOST_REDIRECTS + 1):
        address = _allowed(url, hosts, "`url` redirects to")
        with _open(address, limits.url_seconds) as response:
            if response.status in _REDIRECTS and (location := response.headers["Location"]):
                url = urljoin(url, location)
            elif response.status == 200:
                return _body(response, shown(url), limits, deadline), response.headers.get_content_charset("")
            else:
                status = f"{response.status} {responses.get(response.status, '')}".strip()
                raise BlockError(f"{address.hostname} answered {status}; check the address")
    raise BlockError(
        f"`url` redirects more than {_MOST_REDIRECTS} times; give the address of the data itself"
    )


def _allowed(url: str, hosts: tuple[str, ...], leads_to: str) -> SplitResult:
    try:
        address = urlsplit(url)
        host, port = address.hostname, address.port or (443 if address.scheme == "https" else 80)
    except ValueError:
        host = None
    if not host or address.scheme not in ("http", "https"):
        raise BlockError(f"{leads_to} no web address; it should start with https://")
    listed = {each.lower().removeprefix("https://").removeprefix("http://").rstrip("/") for each in hosts}
    written = f"[{host}]" if ":" in host else host
    if listed.isdisjoint((host, written, f"{written}:{port}")):
        advice = "if you trust it, add it to `allow_hosts` in glass.toml"
        raise BlockError(f"{leads_to} the host {quoted(host)}, which is not allowed; {advice}")
    if address.scheme == "http" and not _is_loopback(host):
        raise BlockError(f"{leads_to} {quoted(host)} over plain HTTP; use https://")
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _open(address: SplitResult, seconds: int) -> HTTPResponse:
    """One request. This opener follows no redirect and knows no other scheme."""
    opener = OpenerDirector()
    opener.add_handler(HTTPSHandler() if address.scheme == "https" else HTTPHandler())
    if not _is_loopback(address.hostname or ""):
        opener.add_handler(ProxyHandler())
    headers = {"User-Agent": f"data-glass/{__version__}", "Accept": "application/json, text/csv, */*;q=0.5"}
    credentials, _, host = address.netloc.rpartition("@")
    if credentials:
        headers["Authorization"] = f"Basic {b64encode(unquote(credentials).encode()).decode()}"
    target = quote(f"{address.path}?{address.query}".removesuffix("?"), safe="%/:=&?~+!$,;'@()*[]")
    request = Request(f"{address.scheme}://{host}{target}", headers=headers)
    response: HTTPResponse = opener.open(request, timeout=seconds)
    return response


def _body(response: HTTPResponse, name: str, limits: Limits, deadline: float) -> bytes:
    promised = response.length or 0
    limits.enforce("url_bytes", promised, f"{name} is {{}} bytes")
    # Some servers compress whether or not they are asked to.
    stream = gzip.GzipFile(fileobj=response) if response.headers["Content-Encoding"] == "gzip" else response
    body = BytesIO()
    while piece := stream.read1(1 << 20):
        body.write(piece)
        limits.enforce("url_bytes", body.tell(), f"{name} is at least {{}} bytes")
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise EOFError
    return body.getvalue()
