"""The board's server. It answers only its own page, on this machine."""

import os
import socket
import threading
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from pazienza._base.errors import describe_error, escaped
from pazienza._base.limits import LONGEST_SAVE
from pazienza._core import PazienzaError
from pazienza._play.browser import folder, protocol, start_protocol
from pazienza._play.browser.guard import LOOPBACK, Guard
from pazienza._play.browser.start import StartHandler
from pazienza._play.dealer import DEFAULT_LEVEL
from pazienza._play.session import Session, StaleError
from pazienza._replay.replay import PLAY_LEVELS
from pazienza._views.page import live_page
from pazienza._views.start import start_page
from pazienza._views.view import title

_LONGEST_REQUEST = 2**18
# The start screen sends a file in Base64, which has four characters for three bytes.
_LONGEST_START_REQUEST = LONGEST_SAVE * 4 // 3 + _LONGEST_REQUEST
_REQUESTS = msgspec.json.Decoder(protocol.Request)
_START_REQUESTS = msgspec.json.Decoder(start_protocol.Request)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_Endpoint = Callable[[Request], Awaitable[Response]]
_Decoded = TypeVar("_Decoded")


class Server:
    """The board is at `/` and the start screen at `/start`. Each page posts requests to its own address."""

    def __init__(self, session: Session | None, note: str, port: int, origin: str | None) -> None:
        self._start = StartHandler(session, note)
        self._guard = guard = Guard(origin)
        listener = listen(port)
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={guard.token}"
        self.forwarded_address = guard.origin and f"{guard.origin}/?token={guard.token}"
        routes = [
            self._route("GET", "/", self._board_page),
            self._route("POST", "/", self._board_request),
            self._route("GET", "/start", self._start_page),
            self._route("POST", "/start", self._start_request, _LONGEST_START_REQUEST),
            self._route("POST", "/ping", _ping),
        ]
        app = Starlette(routes=routes)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="error", ws="none"))
        # Off the main thread, uvicorn leaves the signals to the code that saves the game.
        self._thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)

    @property
    def session(self) -> Session | None:
        """The one that is open now."""
        board = self._start.board
        return board.session if board else None

    def start(self) -> None:
        self._thread.start()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.2)  # On Windows, Ctrl-C does not end a longer wait.
        raise PazienzaError("the server has stopped")

    def _route(self, method: str, path: str, endpoint: _Endpoint, longest: int = _LONGEST_REQUEST) -> Route:
        async def guarded(request: Request) -> Response:
            if refusal := self._guard.refusal(request):
                return PlainTextResponse(refusal, HTTPStatus.FORBIDDEN, _HEADERS)
            response = await endpoint(request)
            response.headers.update(_HEADERS)
            return response

        return Route(path, guarded, methods=[method], max_body_size=longest)

    async def _board_page(self, request: Request) -> Response:
        board, query = self._start.board, f"?token={self._guard.token}"
        if board is None:
            return RedirectResponse(f"start{query}")
        # The page posts to its own address, which thus says which session it was made for.
        if request.query_params.get("session") != str(board.number):
            return RedirectResponse(f"{query}&session={board.number}")
        return HTMLResponse(live_page(title(board.session.rules.name)))

    async def _board_request(self, request: Request) -> Response:
        board = self._start.board
        if board is None or request.query_params.get("session") not in (None, str(board.number)):
            return PlainTextResponse("This game is not open.", HTTPStatus.GONE)
        return await _reply(request, _REQUESTS, board.handler.handle)

    async def _start_page(self, _request: Request) -> Response:
        saved = await run_in_threadpool(folder.saved_games)
        open_rules = self.session.rules if self.session else None
        return HTMLResponse(start_page(open_rules, saved, PLAY_LEVELS, DEFAULT_LEVEL))

    async def _start_request(self, request: Request) -> Response:
        return await _reply(request, _START_REQUESTS, self._start.handle)


async def _reply(
    request: Request, decoder: "msgspec.json.Decoder[_Decoded]", handle: Callable[[_Decoded], object]
) -> Response:
    try:
        decoded = decoder.decode(await request.body())
    except (msgspec.DecodeError, UnicodeError, ClientDisconnect) as error:
        return PlainTextResponse(escaped(error), HTTPStatus.BAD_REQUEST)
    try:
        reply = await run_in_threadpool(handle, decoded)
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
