"""Requests to allowed hosts, within one size and one time for all of them."""

import logging
import re
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from email.message import Message
from http.client import HTTPException, responses
from io import BytesIO
from typing import Any, NamedTuple, Self
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

from urllib3 import BaseHTTPResponse, HTTPConnectionPool, PoolManager, ProxyManager, Retry, make_headers
from urllib3.exceptions import HTTPError, InvalidHeader, ProxyError, ReadTimeoutError
from urllib3.util import Url, parse_url

from glass.errors import BlockError
from glass.limits import Limits
from glass.sources.web.hosts import allowed_address, is_loopback, origin, shown
from glass.threads import in_background
from glass.version import __version__

_MOST_REDIRECTS = 10
_MOST_RETRIES = 3
_BUSY = (429, 503)
_THREAD_NAME = "glass-download"

# urllib3 logs whole addresses, which may hold a key. Its other users in this process keep their logs.
for _module in ("connection", "connectionpool", "poolmanager", "response", "util.retry"):
    logging.getLogger(f"urllib3.{_module}").addFilter(
        lambda _: threading.current_thread().name != _THREAD_NAME
    )


class Response(NamedTuple):
    url: str
    """The address after all redirects."""
    headers: dict[str, str]
    """The headers, by their lower-case names."""
    content: bytes

    @property
    def charset(self) -> str:
        message = Message()
        message["Content-Type"] = self.headers.get("content-type", "")
        return message.get_content_charset("")


def escaped(header: str) -> str:
    """An address from a header, whose bytes arrive as Latin-1, with each of those bytes escaped once."""
    return re.sub(r"[\x80-\xff]", lambda byte: quote(byte[0], encoding="latin-1"), header)


class Download(PoolManager):
    """All the requests for one `url`."""

    def __init__(self, url: str, hosts: tuple[str, ...], limits: Limits) -> None:
        super().__init__(timeout=limits.url_seconds)
        self.start = allowed_address(url, hosts, "`url` names")
        self._hosts, self._limits = hosts, limits
        self._deadline = time.monotonic() + limits.url_seconds
        self._size = 0
        self._latest = self.start
        self._proxy: ProxyManager | None = None

    def get(self, url: str) -> Response:
        """The reply at the first address, or at that of a later page."""
        address = allowed_address(url, self._hosts, "`url` has its next page at")
        try:
            seconds = self._seconds_left()
            # A socket's time-out bounds each wait, but not a slow look-up or a reply of a byte at a time.
            return in_background(lambda: self._fetch(address), _THREAD_NAME).result(seconds)
        except (HTTPError, HTTPException, OSError, ValueError, EOFError) as error:
            raise self._failure(error) from None

    def urlopen(  # type: ignore[override]
        self, method: str, url: str, redirect: bool = True, **options: Any
    ) -> BaseHTTPResponse:
        """urllib3 calls this again for each redirect."""
        self._seconds_left()
        self._latest = address = allowed_address(escaped(url), self._hosts, "`url` redirects to")
        is_first_origin = origin(address) == origin(self.start)
        options["headers"] = {"Accept": "application/json, text/csv, */*;q=0.5"} | make_headers(
            user_agent=f"data-glass/{__version__}",
            accept_encoding="gzip",
            basic_auth=(self.start if is_first_origin and not address.auth else address).auth_decoded_joined,
            basic_auth_encoding="utf-8",
        )
        return super().urlopen(method, address._replace(auth=None).url, redirect, **options)

    def connection_from_host(
        self,
        host: str | None,
        port: int | None = None,
        scheme: str | None = "http",
        pool_kwargs: dict[str, Any] | None = None,
    ) -> HTTPConnectionPool:
        """The proxy is chosen for each host, since a redirect may lead to one that `NO_PROXY` names."""
        proxy = getproxies().get("https")
        if not proxy or is_loopback(host or "") or proxy_bypass(f"{host}:{port}" if port else host or ""):
            return super().connection_from_host(host, port, scheme, pool_kwargs)
        self._proxy = self._proxy or _proxy_manager(proxy, self._limits.url_seconds)
        return self._proxy.connection_from_host(host, port, scheme, pool_kwargs)

    def clear(self) -> None:
        super().clear()
        if self._proxy:
            self._proxy.clear()

    def _fetch(self, address: Url) -> Response:
        retries = _Retry(
            total=None,
            connect=False,
            read=False,
            other=0,
            redirect=_MOST_REDIRECTS,
            status=_MOST_RETRIES,
            status_forcelist=_BUSY,
            backoff_factor=0.25,
            retry_after_max=int(self._seconds_left()) + 1,
            raise_on_redirect=False,
            raise_on_status=False,
        )
        with closing(self.urlopen("GET", address.url, retries=retries, preload_content=False)) as response:
            if response.get_redirect_location():
                hint = "give the address of the data itself"
                raise BlockError(f"`url` redirects more than {_MOST_REDIRECTS} times; {hint}")
            if response.status != 200:
                status = f"{response.status} {responses.get(response.status, '')}".strip()
                hint = "try again later" if response.status in _BUSY else "check the address"
                raise BlockError(f"{self._latest.host} answered {status}; {hint}")
            headers = {name.lower(): value for name, value in response.headers.itermerged()}
            return Response(self._latest._replace(auth=None).url, headers, self._body(response))

    def _body(self, response: Any) -> bytes:
        name, body = shown(self.start.url), BytesIO()
        promised = self._size + (response.length_remaining or 0)
        self._limits.enforce(
            "url_bytes", promised, f"{name} is {'at least ' if self._size else ''}{{}} bytes"
        )
        while piece := response.read1(1 << 20, decode_content=True):
            self._size += body.write(piece)
            self._limits.enforce("url_bytes", self._size, f"{name} is at least {{}} bytes")
            self._seconds_left()
        # urllib3 takes a compressed stream that breaks off for a whole one, and has no public way to tell.
        decompressor = getattr(getattr(response, "_decoder", None), "_obj", None)
        if response.length_remaining or not getattr(decompressor, "eof", True):
            raise EOFError
        return body.getvalue()

    def _seconds_left(self) -> float:
        seconds = self._deadline - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return seconds

    def _failure(self, error: Exception) -> BlockError:
        """urllib3's own messages hold the address, so only the system's reason is quoted."""
        name, causes = shown(self._latest.url), list(_causes(error))
        if any(isinstance(cause, TimeoutError | ReadTimeoutError) for cause in causes):
            return self._limits.refusal("url_seconds", f"{name} takes too many seconds")
        reason, hint = "the answer broke off or made no sense", "check the address and the network"
        for cause in causes:
            reason = getattr(cause, "strerror", None) or reason
            if isinstance(cause, ProxyError):
                reason, hint = "the proxy gave no connection", "check HTTPS_PROXY"
            elif isinstance(cause, ssl.SSLCertVerificationError):
                reason = f"its certificate is not trusted ({cause.verify_message.rstrip('.')})"
                hint = "check the address, or name your own authority's certificate in SSL_CERT_FILE"
        return BlockError(f"cannot fetch {name}: {reason}; {hint}")


class _Retry(Retry):
    def increment(self, *arguments: Any, **options: Any) -> Self:
        if response := options.get("response"):
            # urllib3 would read the body of a redirect or a refusal to its end, past every limit.
            response.close()
        return super().increment(*arguments, **options)

    def parse_retry_after(self, retry_after: str) -> float:
        try:
            seconds = super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0
        if seconds >= self.retry_after_max:
            problem = f"the server answered {self.history[-1].status}, and asks to wait past the time limit"
            raise BlockError(
                f"{problem}; try again later, or raise `url_seconds` under [limits] in glass.toml"
            )
        return seconds


def _proxy_manager(proxy: str, seconds: int) -> ProxyManager:
    try:
        address = parse_url(proxy if "://" in proxy else f"http://{proxy}")
        headers = make_headers(
            proxy_basic_auth=address.auth_decoded_joined, proxy_basic_auth_encoding="utf-8"
        )
        return ProxyManager(address._replace(auth=None).url, proxy_headers=headers, timeout=seconds)
    except ValueError:
        raise BlockError("HTTPS_PROXY is no proxy's address; write it as http://host:port") from None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
