"""The board's server. It answers only its own page, on this machine."""

import os
import secrets
import socket
import threading
import webbrowser
from http import HTTPStatus

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from pazienza._base.errors import describe_error, escaped
from pazienza._core import PazienzaError
from pazienza._play.browser import protocol
from pazienza._play.browser.handler import Handler
from pazienza._play.session import Session, StaleError
from pazienza._views.page import live_page
from pazienza._views.view import title

_LOOPBACK = "127.0.0.1"
_LONGEST_REQUEST = 2**18
_REQUESTS = msgspec.json.Decoder(protocol.Request)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server:
    """`GET` gives the page, and `POST` takes a request of `protocol.py` and gives its reply."""

    def __init__(self, session: Session, note: str, port: int) -> None:
        self._handler = Handler(session, note)
        self._title = title(session.rules.name)
        try:
            listener = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise PazienzaError(f"cannot use port {port} ({cause}): give another --port, or none") from None
        self._token = secrets.token_urlsafe()
        self.address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?token={self._token}"
        routes = [Route("/", self._answer, methods=["GET", "POST"])]
        app = Starlette(routes=routes, max_body_size=_LONGEST_REQUEST)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="error", ws="none"))
        # Off the main thread, uvicorn leaves the signals to the code that saves the game.
        self._thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)

    def start(self) -> None:
        self._thread.start()

    def open_in_browser(self) -> None:
        webbrowser.open(self.address)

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
            return PlainTextResponse("Open the address that pazienza printed.", HTTPStatus.FORBIDDEN)
        if request.method != "POST":
            return Response(live_page(self._title), media_type="text/html")
        try:
            decoded: protocol.Request = _REQUESTS.decode(await request.body())
        except (msgspec.DecodeError, UnicodeError) as error:
            return PlainTextResponse(escaped(error), HTTPStatus.BAD_REQUEST)
        try:
            reply = await run_in_threadpool(self._handler.handle, decoded)
        except StaleError:
            return PlainTextResponse("The game has moved on.", HTTPStatus.CONFLICT)
        except (PazienzaError, OSError, MemoryError) as error:
            return PlainTextResponse(escaped(describe_error(error)), HTTPStatus.UNPROCESSABLE_ENTITY)
        return Response(msgspec.json.encode(reply), media_type="application/json")

    def _is_from_our_page(self, request: Request) -> bool:
        """Another site can point its own name at this machine (DNS rebinding), but cannot forge headers."""
        host, token = request.headers.get("host", ""), request.query_params.get("token", "")
        name, _, port = host.partition(":")
        return (
            name in (_LOOPBACK, "localhost")
            and (port.isdecimal() or not port)
            and request.headers.get("origin") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self._token.encode())
        )
