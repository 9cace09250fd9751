"""Which requests come from the board's own page."""

import re
import secrets

from starlette.requests import Request

from pazienza._base.errors import escaped, quoted
from pazienza._core import PazienzaError

LOOPBACK = "127.0.0.1"
_ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<name>[a-z0-9_.-]+)(?P<port>:[0-9]{1,5})?/?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Guard:
    """`origin` is where the browser finds the board, if a proxy forwards its port."""

    def __init__(self, origin: str | None) -> None:
        self.token = secrets.token_urlsafe()
        self.origin = None if origin is None else _checked_origin(origin)

    def refusal(self, request: Request) -> str | None:
        """Why the request gets no answer, or `None` if it is welcome."""
        token = request.query_params.get("token", "")
        if not secrets.compare_digest(token.encode(), self.token.encode()):
            return "Open the address that pazienza printed."
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if self._is_our_page(host, origin):
            return None
        stranger = escaped(origin or f"https://{host}")
        return (
            f"pazienza does not answer a page at {stranger}. "
            f"If you have forwarded its port to that address, start it again with --origin {stranger}"
        )

    def _is_our_page(self, host: str, origin: str | None) -> bool:
        """Another site can point its own name at this machine (DNS rebinding), but cannot forge headers."""
        name, _, port = host.partition(":")
        # Some proxies put the local address in the Host header, and others leave their own.
        if name in (LOOPBACK, "localhost") and (port.isdecimal() or not port):
            return origin in (None, f"http://{host}", self.origin)
        return self.origin in (f"http://{host}", f"https://{host}") and origin in (None, self.origin)


def _checked_origin(text: str) -> str:
    """As a browser writes it: in lower case, and without the scheme's default port."""
    match = _ORIGIN.fullmatch(text.lower())
    if match is None:
        raise PazienzaError(
            f"cannot read --origin {quoted(text)}: write it without a path, as in https://board.example.org"
        )
    return match[0].removesuffix("/").removesuffix(_DEFAULT_PORTS[match["scheme"]])
