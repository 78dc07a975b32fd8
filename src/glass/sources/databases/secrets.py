"""What to say about a server's failure without giving its address away."""

import re
from urllib.parse import unquote, unquote_plus

from glass.errors import BlockError, shortened

_CAUSES = {
    r"authentication failed|access denied for user|no password supplied|\.UNAUTHENTICATED|error 401"
    r"|login failed|incorrect username|no pg_hba": "the server refused the user or the password; check both",
    r'database "[^"]*" does not exist|unknown database': "the server has no such database; check its name",
    r"resolve host|translate host|name or service not known|name resolution|nodename nor|getaddrinfo"
    r"|dns resolution|errors resolving": "its host is not known; check the address and the network",
    r"connection refused|could not connect|failed to connect|can't connect|is unreachable|no route to host"
    r"|connect\w* timeout|max retries exceeded": "the server cannot be reached; check it and the address",
    r"certificate verify|does not support ssl|ssl error|ssl handshake": "TLS failed; check its options",
}
_DROPPED = re.compile(
    r"(?i)closed the connection|terminating connection|lost connection|connection (is lost|reset|was killed)"
    r"|gone away|socket closed|stream removed|StatusCode\.UNAVAILABLE"
)


class ConnectionFailure(BlockError):
    """The fault lies with the connection, and not with the query."""


def connection_failure(error: BaseException) -> ConnectionFailure:
    """Drivers repeat the address in many spellings, so none of their words are passed on."""
    unknown = f"it failed ({type(error).__name__}); check the address with the database's own client"
    return ConnectionFailure(_cause(str(error)) or unknown)


def query_failure(message: str, address: str, sql: str, is_dropped: bool = False) -> BlockError:
    """The error for a failed query. It may be a failure to connect, since some drivers connect only then."""
    if is_dropped or (not _cause(message) and _DROPPED.search(message)):
        return ConnectionFailure("it was lost before the whole result had come; build again")
    if cause := _cause(message):
        return ConnectionFailure(cause)
    # The lines that are left out repeat the query, or are the server's stack.
    first, *others = _without_address(message, address, sql).strip().splitlines() or [""]
    problem = " ".join([first, *(line for line in others if line.startswith("HINT:"))])
    return BlockError(shortened(" ".join(problem.split()), 400))


def _cause(message: str) -> str:
    return next((cause for signs, cause in _CAUSES.items() if re.search(signs, message, re.IGNORECASE)), "")


def _without_address(message: str, address: str, sql: str) -> str:
    rest = address.partition("://")[2]
    credentials, _, place = rest.rpartition("@")
    secrets = [address, rest, credentials.partition(":")[2]]
    secrets += re.findall(r"(?i)(?:password|pwd|token|secret|key)\w*=([^&;]+)", rest)
    # Other parts of the address, such as the user and the database. One that is in the query is no secret.
    names = [part for part in re.split(r"[:@/?&;=]", unquote(f"{credentials}/{place}")) if len(part) > 2]
    patterns = [
        r"\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}\b",  # The host's IP address.
        *(re.escape(spell(each)) for each in secrets if each for spell in (str, unquote, unquote_plus)),
        *(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names if name not in re.findall(r"\w+", sql)),
    ]
    return re.sub("|".join(sorted(patterns, key=len, reverse=True)), "…", message, flags=re.IGNORECASE)
