"""Which addresses `allow_hosts` permits."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from urllib3.util import Url, parse_url

from glass.errors import BlockError, quoted


def allowed_address(url: str, hosts: tuple[str, ...], leads_to: str) -> Url:
    """The address as urllib3 reads it, so that the host which is checked is the one it connects to."""
    try:
        address = parse_url(url)
    except ValueError:
        address = Url()
    if not address.host or address.scheme not in ("http", "https"):
        raise BlockError(f"{leads_to} no web address; it should start with https://")
    host = address.host.strip("[]")
    if not any(_matches(entry, address) for entry in hosts):
        hint = "if you trust it, add it to `allow_hosts` in glass.toml"
        raise BlockError(f"{leads_to} the host {quoted(host)}, which is not allowed; {hint}")
    if address.scheme == "http" and not is_loopback(host):
        raise BlockError(f"{leads_to} {quoted(host)} over plain HTTP; use https://")
    return address


def origin(address: Url) -> tuple[str | None, str | None, int]:
    return address.scheme, address.host, address.port or (443 if address.scheme == "https" else 80)


def is_loopback(host: str) -> bool:
    number = _ip_address(host)
    return host == "localhost" if number is None else number.is_loopback


def shown(url: str) -> str:
    """An address as messages show it: only the host, since any other part may hold a key."""
    return f"the data from {parse_url(url).host}"


def _matches(entry: str, address: Url) -> bool:
    host = address.host or ""
    name = entry.strip().lower().removeprefix("https://").removeprefix("http://").rstrip("/")
    if f"[{name}]" == host:
        return True
    try:
        listed = parse_url(f"https://{name.removeprefix('*.')}")
    except ValueError:
        return False
    # An entry with a path would seem to allow less than the whole host.
    if listed.path or listed.auth or listed.query or listed.port not in (None, origin(address)[2]):
        return False
    if name.startswith("*."):
        return host.endswith(f".{listed.host}") and _ip_address(host) is None
    return host == listed.host


def _ip_address(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(host.strip("[]"))
    return None
