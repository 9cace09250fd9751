"""The board's server. It answers only its own page, on this machine."""

import os
import socket
import threading
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from pazienza._base.errors import describe_error, escaped
from pazienza._core import PazienzaError
from pazienza._play.browser import protocol
from pazienza._play.browser.guard import LOOPBACK, Guard
from pazienza._play.browser.handler import Handler
from pazienza._play.session import Session, StaleError
from pazienza._views.page import live_page
from pazienza._views.view import title

_LONGEST_REQUEST = 2**18
_REQUESTS = msgspec.json.Decoder(protocol.Request)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_Endpoint = Callable[[Request], Awaitable[Response]]


class Server:
    """`GET` gives the page, and `POST` takes a request of `protocol.py` and gives its reply."""

    def __init__(self, session: Session, note: str, port: int, origin: str | None) -> None:
        self._handler = Handler(session, note)
        self._title = title(session.rules.name)
        self._guard = guard = Guard(origin)
        listener = listen(port)
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={guard.token}"
        self.forwarded_address = guard.origin and f"{guard.origin}/?token={guard.token}"
        routes = [
            self._route("GET", "/", self._board),
            self._route("POST", "/", self._post),
            self._route("GET", "/ping", _ping),
        ]
        app = Starlette(routes=routes, max_body_size=_LONGEST_REQUEST)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="error", ws="none"))
        # Off the main thread, uvicorn leaves the signals to the code that saves the game.
        self._thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.2)  # On Windows, Ctrl-C does not end a longer wait.
        raise PazienzaError("the server has stopped")

    def _route(self, method: str, path: str, endpoint: _Endpoint) -> Route:
        async def guarded(request: Request) -> Response:
            if refusal := self._guard.refusal(request):
                return PlainTextResponse(refusal, HTTPStatus.FORBIDDEN, _HEADERS)
            response = await endpoint(request)
            response.headers.update(_HEADERS)
            return response

        return Route(path, guarded, methods=[method])

    async def _board(self, _request: Request) -> Response:
        return Response(live_page(self._title), media_type="text/html")

    async def _post(self, request: Request) -> Response:
        try:
            decoded: protocol.Request = _REQUESTS.decode(await request.body())
        except (msgspec.DecodeError, UnicodeError, ClientDisconnect) as error:
            return PlainTextResponse(escaped(error), HTTPStatus.BAD_REQUEST)
        try:
            reply = await run_in_threadpool(self._handler.handle, decoded)
        except StaleError:
            return PlainTextResponse("The game has moved on.", HTTPStatus.CONFLICT)
        except (PazienzaError, OSError, MemoryError) as error:
            return PlainTextResponse(escaped(describe_error(error)), HTTPStatus.UNPROCESSABLE_ENTITY)
        return Response(msgspec.json.encode(reply), media_type="application/json")


async def _ping(_request: Request) -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT)


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise PazienzaError(f"cannot use port {port} ({cause}): give another --port, or none") from None
    # Each connection inherits this. Without it, a reply's body waits 40 ms for its headers' acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
