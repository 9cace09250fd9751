"""The board's server. It answers only its own page, on this machine."""

import os
import secrets
import socket
import threading

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from pazienza._base.errors import describe_error, escaped
from pazienza._core import PazienzaError
from pazienza._play.browser.handler import Board, Order, Overtaken
from pazienza._views.page import live_page
from pazienza._views.view import title

_LOOPBACK = "127.0.0.1"
_LONGEST_REQUEST = 2**18
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server:
    """`GET` gives the page, and `POST` takes an `Order` and gives the board's state."""

    def __init__(self, board: Board, port: int) -> None:
        try:
            listener = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise PazienzaError(f"cannot use port {port} ({cause}): give another --port, or none") from None
        self._board, self._token = board, secrets.token_urlsafe()
        self.address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?token={self._token}"
        routes = [Route("/", self._answer, methods=["GET", "POST"])]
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

    async def _answer(self, request: Request) -> Response:
        response = await self._response(request)
        response.headers.update(_HEADERS)
        return response

    async def _response(self, request: Request) -> Response:
        if not self._is_from_our_page(request):
            return PlainTextResponse("Open the address that pazienza printed.", 403)
        if request.method != "POST":
            return Response(live_page(title(self._board.rules.name)), media_type="text/html")
        try:
            order = msgspec.json.decode(await request.body(), type=Order)
        except (msgspec.DecodeError, UnicodeError) as error:
            return PlainTextResponse(escaped(error), 400)
        try:
            return JSONResponse(await run_in_threadpool(self._board.obey, order))
        except Overtaken:
            return PlainTextResponse("The game has moved on.", 409)
        except (PazienzaError, OSError, MemoryError) as error:
            return PlainTextResponse(escaped(describe_error(error)), 422)

    def _is_from_our_page(self, request: Request) -> bool:
        """Another site can point its own name at this machine, but it cannot forge these headers."""
        host, token = request.headers.get("host", ""), request.query_params.get("token", "")
        name, _, port = host.partition(":")
        return (
            name in (_LOOPBACK, "localhost")
            and (port.isdecimal() or not port)
            and request.headers.get("origin") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self._token.encode())
        )
