"""What each order from the page does to the session, and the state that the page then draws."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from msgspec import Struct

from pazienza import _core
from pazienza._advice.hints import Advice, advise_player
from pazienza._advice.reviews import reviewed
from pazienza._base.errors import escaped
from pazienza._core import Game, IllegalMoveError, Move
from pazienza._play.browser import forms
from pazienza._play.dealer import Dealer
from pazienza._play.draft import Draft, Entered, real_game
from pazienza._play.saving import SaveFile
from pazienza._play.session import Session, took_back_words
from pazienza._rules import AnyRules
from pazienza._views.page import refuse_long_page
from pazienza._views.timeline import Json, Timeline

_Edit = Literal["put", "erase", "select", "fill", "type", "enter"]


class Order(Struct, forbid_unknown_fields=True):
    """Every order but "look" holds only for the state with this `version`."""

    do: Literal["look", "play", "undo", "redo", "new", "correct", "cancel", "advise", "review"] | _Edit
    version: int = 0
    text: str = ""
    count: int = 1
    box: str = ""
    cell: int = 0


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
        self._first_draft = Draft.of_deal(rules)
        self._timeline: Timeline | None = None
        self._review: Json | None = None
        self._message = (session.ending or session.view.aim) + session.note if session else ""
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
            if (draft := self._draft) and order.do in get_args(_Edit):
                table = forms.edit(draft, order.do, order.text, order.box, order.cell)
                return self._entered(table) if table else {"draft": forms.draft_data(draft)}
            if session is None:
                raise IllegalMoveError("enter the table first")
            return self._changed(self._move(session, order))

    @property
    def _draft(self) -> Draft | None:
        return self._session.draft if self._session else self._first_draft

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
            return {"advice": advice and _advice_data(self._caught_up(game), game, advice), **self._state()}

    def _judge(self, session: Session, game: Game, version: int) -> Json:
        steps = (
            ()
            if self._review
            else reviewed(game, 1, _core.knows_stock(game), lambda _done: self._require(version))
        )
        with self._at(version):
            self._review = self._review or self._caught_up(game).review(steps)
            return self._state()

    def _deal(self, session: Session, game: Game, version: int) -> Json:
        deal = None if game.is_real else self._dealer.deal(game.rules)
        with self._at(version):
            if deal is None:
                session.ask_for_new_table()
                return self._changed("")
            saved = session.change_to(deal)
            return self._replaced(f"A new game.{saved}")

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
            moves, self._timeline = session.take_back(order.count), None
            return took_back_words(moves)
        if order.do == "correct":
            session.ask_for_correction()
            return ""
        if order.do == "type" and session.awaited:
            return session.play(session.awaited, order.text)
        if order.do != "cancel" or not (session.awaited or session.draft):
            raise IllegalMoveError("nothing is asked for")
        session.cancel()
        return ""

    def _entered(self, table: Entered) -> Json:
        if self._session is None:
            self._session = Session(SaveFile(real_game(self.rules, table.strict)))
            return self._replaced(f"A new game.{table.note}")
        return self._replaced(self._session.enter(table))

    def _replaced(self, message: str) -> Json:
        """As `_changed`, where the earlier positions may have changed too."""
        self._timeline, self._saved = None, ""
        return self._changed(message)

    def _changed(self, message: str) -> Json:
        self._version += 1
        self._message, self._review = escaped(message), None
        self._autosave()
        return self._state()

    def _autosave(self) -> None:
        if (session := self._session) and (
            session.game.history or session.taken_back or session.game.is_real
        ):
            self._saved = f"Saved in {escaped(session.autosave())}"

    def _caught_up(self, game: Game) -> Timeline:
        self._timeline = self._timeline or Timeline(game)
        self._timeline.catch_up(game)
        return self._timeline

    def _form(self) -> Json | None:
        session, draft = self._session, self._draft
        if draft:
            return forms.table_form(draft, is_shuffle=bool(session and session.awaited))
        return forms.card_form(session.game) if session and session.awaited else None

    def _state(self) -> Json:
        state = {"version": self._version, "message": self._message, "form": self._form()}
        if (session := self._session) is None:
            return state
        game, view, timeline = session.game, session.view, self._caught_up(session.game)
        return state | {
            "occasion": session.occasion,
            "saved": self._saved,
            "rules": view.lesson(game),
            "piles": "\n".join(view.pile_lines(game)).replace("\n ", " "),
            "legal": [_move_data(timeline, game, move) for move in game.legal_moves()],
            "canRedo": bool(session.taken_back),
            "isReal": game.is_real,
            "game": {"review": self._review, **timeline.data()},
        }


def _move_data(timeline: Timeline, game: Game, move: Move) -> Json:
    return {"text": str(move), "spots": timeline.spots(game, move), "hasCards": bool(move.cards)}


def _advice_data(timeline: Timeline, game: Game, advice: Advice) -> Json:
    moves = [
        _move_data(timeline, game, move) | {"chance": chance, "words": advice.describe(move)}
        for move, chance in advice.chances.items()
    ]
    return {"moves": moves, "line": timeline.line(game, advice.line)}
