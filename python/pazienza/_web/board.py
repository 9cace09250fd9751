"""What each order from the page does to the session, and the state that the page then draws."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from pazienza._advice.hints import Advice, advise_player
from pazienza._advice.reviews import reviewed
from pazienza._base.errors import escaped
from pazienza._core import Game, IllegalMoveError, Move
from pazienza._play.dealer import Dealer
from pazienza._play.saving import SaveFile
from pazienza._play.session import Session, took_back_words
from pazienza._rules import AnyRules
from pazienza._views.film import Film, Json
from pazienza._views.page import refuse_long_page
from pazienza._web.form import Form, laid_out


class Order(Struct, forbid_unknown_fields=True):
    """Every order but "look" holds only for the state with this `version`."""

    do: Literal["look", "play", "undo", "redo", "new", "cancel", "type", "enter", "advise", "review"]
    version: int = 0
    text: str = ""
    count: int = 1
    cells: list[str] = []
    labelled: dict[str, str] = {}


class Overtaken(Exception):
    """The game has changed since the page last saw it."""


class Board:
    """Any thread may call it. A search holds no lock that a move needs."""

    def __init__(self, rules: AnyRules, session: Session | None, dealer: Dealer) -> None:
        refuse_long_page(len(session.game.history) if session else 0)
        self.rules, self._session, self._dealer = rules, session, dealer
        self._lock, self._search_lock = threading.Lock(), threading.Lock()
        # It starts at random, so that nothing from an earlier run fits.
        self._version = secrets.randbits(48)
        self._form = None if session else Form(rules)
        self._film: Film | None = None
        self._review: Json | None = None
        self._message = (session.ending or session.view.aim) if session else ""
        self._saved = ""

    def close(self) -> Session | None:
        """Let the order in hand finish, and take no other."""
        self._lock.acquire()
        return self._session

    def obey(self, order: Order) -> Json:
        session, searches = self._session, {"advise": self._advise, "review": self._judge, "new": self._deal}
        if session and order.do in searches:
            with self._search_lock:
                with self._at(order.version):
                    game = session.game.copy()
                return searches[order.do](session, game, order.version)
        if order.do == "look":
            with self._lock:
                return self._state()
        with self._at(order.version):
            if self._form and order.do in ("type", "enter"):
                form, is_typed = self._form, order.do == "type"
                answer = (
                    form.typed(order.text, order.labelled)
                    if is_typed
                    else form.filled(order.cells, order.labelled)
                )
                return self._entered(answer) if isinstance(answer, str) else answer
            if session is None:
                raise IllegalMoveError("enter the table first")
            return self._changed(self._move(session, order))

    @contextmanager
    def _at(self, version: int) -> Iterator[None]:
        """The lock, for a game that is still at this version."""
        with self._lock:
            self._require(version)
            yield

    def _require(self, version: int) -> None:
        if version != self._version:
            raise Overtaken

    def _advise(self, session: Session, game: Game, version: int) -> Json:
        # A copy would not hand back the lines that it remembers.
        advice = advise_player(session.game)
        with self._at(version):
            self._autosave()
            return {"advice": advice and _advice_data(self._filmed(game), game, advice), **self._state()}

    def _judge(self, session: Session, game: Game, version: int) -> Json:
        steps = (
            () if self._review else reviewed(game, 1, game._knows_stock, lambda _done: self._require(version))
        )
        with self._at(version):
            self._review = self._review or self._filmed(game).review(steps)
            return self._state()

    def _deal(self, session: Session, game: Game, version: int) -> Json:
        deal = None if game.is_real else self._dealer.deal(game.rules)
        with self._at(version):
            session.awaited = None
            return self._begin(deal) if deal else self._changed("", Form(self.rules))

    def _move(self, session: Session, order: Order) -> str:
        if order.do == "play":
            return session.play(self.rules.move(order.text))
        if order.do == "redo":
            if not session.taken_back:
                raise IllegalMoveError("no move has been taken back")
            return session.redo()
        if order.do == "undo":
            if not 1 <= order.count <= len(session.game.history):
                raise IllegalMoveError(f"there is no move {order.count} from the end to take back")
            moves, self._film = session.take_back(order.count), None
            return took_back_words(moves)
        if self._form is None:
            raise IllegalMoveError("nothing is asked for")
        session.awaited = None
        return ""

    def _entered(self, shown: str) -> Json:
        if self._session and (move := self._session.awaited):
            return self._changed(self._session.play(move, shown))
        game, notes = laid_out(self.rules, shown)
        return self._begin(SaveFile(game), notes)

    def _begin(self, save_file: SaveFile, notes: str = "") -> Json:
        saved = self._session.change_to(save_file) if self._session else ""
        self._session, self._film, self._saved = self._session or Session(save_file), None, ""
        return self._changed(f"A new game.{notes}{saved}")

    def _changed(self, message: str, form: Form | None = None) -> Json:
        self._version += 1
        session, self._message, self._review = self._session, escaped(message), None
        self._form = Form(self.rules, session) if session and session.awaited else form
        self._autosave()
        return self._state()

    def _autosave(self) -> None:
        if (session := self._session) and (
            session.game.history or session.taken_back or session.game.is_real
        ):
            self._saved = f"Saved in {escaped(session.autosave())}"

    def _filmed(self, game: Game) -> Film:
        self._film = self._film or Film(game)
        self._film.catch_up(game)
        return self._film

    def _state(self) -> Json:
        state = {"version": self._version, "message": self._message, "form": self._form and self._form.data()}
        if (session := self._session) is None:
            return state
        game, view, film = session.game, session.view, self._filmed(session.game)
        return state | {
            "occasion": session.occasion,
            "saved": self._saved,
            "rules": view.lesson(game),
            "piles": "\n".join(view.pile_lines(game)).replace("\n ", " "),
            "legal": [_move_data(film, game, move) for move in game.legal_moves()],
            "canRedo": bool(session.taken_back),
            "game": {"review": self._review, **film.data()},
        }


def _move_data(film: Film, game: Game, move: Move) -> Json:
    return {"text": str(move), "spots": film.spots(game, move), "hasCards": bool(move.cards)}


def _advice_data(film: Film, game: Game, advice: Advice) -> Json:
    moves = [
        _move_data(film, game, move) | {"chance": chance, "words": advice.describe(move)}
        for move, chance in advice.chances.items()
    ]
    return {"moves": moves, "line": film.line(game, advice.line)}
