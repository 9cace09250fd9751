"""What each request from the start screen does, and the session that the last one has started."""

import io
import os
import threading
from pathlib import Path
from typing import IO, NamedTuple

from pazienza import _rules
from pazienza._base.errors import escaped, naming
from pazienza._base.files import read_position_text
from pazienza._base.progress import Progress
from pazienza._core import ParseError, PazienzaError, decode, read_word
from pazienza._play import starting
from pazienza._play.browser import folder, replies, start_protocol
from pazienza._play.browser.handler import Handler
from pazienza._play.browser.start_protocol import ChosenRules, Done, RulesReply
from pazienza._play.dealer import Dealer
from pazienza._play.messages import note_on
from pazienza._play.session import Session, StaleError
from pazienza._replay.fields import FORMAT
from pazienza._replay.reading import is_pysol_file, read_saved_game
from pazienza._replay.replay import PLAY_LEVELS, Replay
from pazienza._rules import AnyRules, setup_with_note
from pazienza._views.view import title


class Board(NamedTuple):
    """A session with its handler. A page names the `number`, so that it cannot act on a later session."""

    number: int
    session: Session
    handler: Handler


class StartHandler:
    """Any thread may call `handle`. Of several requests that start a game, the one that came last counts."""

    def __init__(self, session: Session | None, note: str) -> None:
        self.board = None if session is None else Board(0, session, Handler(session, note))
        self._last_request = 0
        self._lock = threading.Lock()

    def handle(self, request: start_protocol.Request) -> start_protocol.Reply:
        if isinstance(request, start_protocol.GetRules):
            rules = _checked(request.rules)
            return RulesReply(replies.lesson(rules.deal(0)))
        with self._lock:
            self._last_request += 1
            number = self._last_request
        if not isinstance(request, start_protocol.Stop):
            session, note = _new_session(request, lambda _tried: self._require_last(number))
            self._replace(number, session, note)
        return Done()

    def _replace(self, number: int, session: Session, note: str) -> None:
        """If the open game cannot be saved, this raises and that game stays open."""
        with self._lock:
            self._require_last(number)
            if self.board is None:
                self.board = Board(number, session, Handler(session, note))
                return
            old = self.board.session
            with old.locked():
                if old.has_game and old.playthrough.has_moves:
                    old.playthrough.autosave()
                self.board = Board(number, session, Handler(session, note))
                old.version += 1  # A request that is still under way for the old game is now stale.

    def _require_last(self, number: int) -> None:
        if number != self._last_request:
            raise StaleError


def _new_session(request: start_protocol.Start, progress: Progress) -> tuple[Session, str]:
    """Also gives a note for the board's first message."""
    if isinstance(request, start_protocol.OpenSaved):
        path = folder.path_of(request.name)
        with path.open("rb") as file:
            session, note = _resumed(request.name, file, path)
        for other in folder.other_lines(path, Replay.of(session.game)):
            session.variations.add(starting.saved_playthrough(*other))
        return session, note
    rules = _checked(request.rules)
    match request:
        case start_protocol.DealPuzzle():
            dealer = Dealer(level=read_word("level", request.level, PLAY_LEVELS))
            if request.daily:
                return starting.with_daily_deal(rules, dealer, progress), ""
            return starting.with_deal(rules, dealer, None, progress), ""
        case start_protocol.DealSeed():
            return starting.with_deal(rules, Dealer(), request.seed), ""
        case start_protocol.EnterTable():
            return starting.at_real_table(rules), ""
        case start_protocol.OpenUpload():
            return _uploaded(request.name, request.content, rules)


def _uploaded(name: str, content: bytes, rules: AnyRules) -> tuple[Session, str]:
    if is_pysol_file(name, content) or FORMAT in decode(content):
        # The name is not a file of ours, so the game is saved in a new one.
        return _resumed(name, io.BytesIO(content), Path(os.devnull))
    try:
        with naming(name):
            game, assumed = setup_with_note(rules, read_position_text(io.BytesIO(content)), 0, is_real=True)
    except ParseError as error:
        raise ParseError(
            f"{error}. The file is no saved game, so it was read as a position of {title(rules.name)}."
        ) from None
    return starting.at_position(game), escaped(note_on(assumed))


def _resumed(name: str, file: IO[bytes], path: Path) -> tuple[Session, str]:
    notes: list[str] = []
    try:
        session = starting.resumed(path, read_saved_game(name, file, notes.append))
    except PazienzaError as error:
        raise PazienzaError(f"{name}: {error}") from None
    return session, "".join(f" {note}" for note in notes)


def _checked(chosen: ChosenRules) -> AnyRules:
    try:
        return _rules.rules(chosen.game, **chosen.options)
    except TypeError as error:
        raise PazienzaError(str(error)) from None
