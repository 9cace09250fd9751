"""The board's server in this process, and a client that talks to it as the page does."""

import base64
import http.client
import json
import re
from functools import cache
from http import HTTPStatus
from urllib.parse import urlsplit

import pazienza as pz
from pazienza._play.browser.server import Server


@cache
def _server() -> Server:
    server = Server(None, "", 0, None)
    server.start()
    return server


class Board:
    def __init__(self, replay: pz.Replay) -> None:
        self._address = urlsplit(_server().address)
        self.rules = {"game": replay.rules.name, "options": replay.rules.options}
        self.upload = base64.b64encode(replay.dumps().encode()).decode()
        self._position = replay.at(0).position()

    def ping(self) -> None:
        self._post("/ping", {})

    def start(self, kind: str, **fields: object) -> None:
        self._post("/start", {"kind": kind, **fields})

    def send(self, kind: str, **fields: object) -> None:
        self._post("/", {"kind": kind, "version": _server().session.version, **fields})

    def open_game(self) -> None:
        self.start("OpenUpload", rules=self.rules, name="game.json", content=self.upload)
        self.send("GetState")

    def open_form(self) -> None:
        self.start("EnterTable", rules=self.rules)

    def open_real_game(self) -> None:
        self.open_form()
        self.send("TypeText", text=self._position)

    def draw_unknown_card(self) -> None:
        self.open_form()
        self.send("TypeText", text=re.sub(r"(stock: \w+).*", r"\1 ?", self._position))
        self.send("Play", move="draw")

    def _post(self, path: str, request: dict[str, object]) -> None:
        connection = http.client.HTTPConnection(self._address.hostname, self._address.port)
        connection.request("POST", f"{path}?{self._address.query}", json.dumps(request))
        response = connection.getresponse()
        reply = response.read()
        connection.close()
        if response.status not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
            raise RuntimeError(f"{request}: {reply.decode()}")
