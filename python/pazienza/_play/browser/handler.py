"""What each request from the page does to the session, and the reply that the page then draws."""

from pazienza._advice.hints import Advice
from pazienza._base.errors import escaped
from pazienza._core import IllegalMoveError, Move
from pazienza._play.browser import forms, protocol
from pazienza._play.browser.protocol import (
    AdviceData,
    AdviceReply,
    DraftReply,
    GameData,
    LegalMove,
    RatedMove,
    State,
)
from pazienza._play.messages import ending_words
from pazienza._play.session import Session
from pazienza._views.page import refuse_long_page
from pazienza._views.timeline import ReviewData, Timeline


class Handler:
    """Any thread may call `handle`. The session's lock also guards the fields here.

    `note` says what was assumed about the first table.
    """

    def __init__(self, session: Session, note: str) -> None:
        self._session = session
        self._message = ""
        self._saved = ""
        # Both are kept between requests, because they are slow to make for a long game.
        self._kept_timeline: Timeline | None = None
        self._kept_review: ReviewData | None = None
        if session.has_game:
            refuse_long_page(len(session.game.history))
            self._message = (ending_words(session.game) or session.view.aim) + note

    def handle(self, request: protocol.Request) -> protocol.Reply:
        """Raises `StaleError` if the session is no longer at the request's version."""
        match request:
            case protocol.GetState():
                with self._session.locked():
                    return self._state()
            case protocol.Advise():
                return self._advise(request.version)
            case protocol.Review():
                return self._review(request.version)
            case protocol.NewGame():
                return self._new_game(request.version)
        with self._session.locked(request.version):
            if isinstance(request, protocol.Edit):
                return self._edit(request)
            return self._after_change(self._change(request))

    # The searches. The game may change while one runs, so each takes the lock only for its reply.

    def _advise(self, version: int) -> AdviceReply:
        advice = self._session.advise(version)
        with self._session.locked(version):
            self._autosave()  # The file also keeps a win that the search has found.
            advice_data = None if advice is None else self._advice_data(advice)
            return AdviceReply(advice_data, self._timeline().data(self._kept_review))

    def _review(self, version: int) -> State:
        steps = () if self._kept_review else self._session.review(version)
        with self._session.locked(version):
            self._kept_review = self._kept_review or self._timeline().review(steps)
            return self._state()

    def _new_game(self, version: int) -> State:
        deal = self._session.next_deal(version)
        with self._session.locked(version):
            return self._after_replacement(self._session.new_game(deal))

    # The other requests, which run under the lock.

    def _change(self, request: protocol.Change) -> str:
        """Gives the message for the player."""
        session = self._session
        match request:
            case protocol.Play():
                return session.play(session.rules.move(request.move))
            case protocol.Undo():
                message = session.undo(request.count)
                self._kept_timeline = None  # A timeline can only grow.
                return message
            case protocol.Redo():
                return session.redo()
            case protocol.EnterCard():
                if session.awaited is None or session.draft is not None:
                    raise IllegalMoveError("no card is asked for")
                return session.play(session.awaited, request.card)
            case protocol.Correct():
                session.ask_for_correction()
            case protocol.Cancel():
                session.cancel()
        return ""

    def _edit(self, request: protocol.Edit) -> State | DraftReply:
        draft = self._session.draft
        if draft is None:
            raise IllegalMoveError("no table is asked for")
        table = forms.edit(draft, request)
        if table is None:
            return DraftReply(forms.draft_data(draft))
        return self._after_replacement(self._session.enter(table))

    def _after_replacement(self, message: str) -> State:
        """As `_after_change`, where the game may be another one, or differ in its earlier positions."""
        self._kept_timeline = None
        self._saved = ""
        return self._after_change(message)

    def _after_change(self, message: str) -> State:
        self._message = escaped(message)
        self._kept_review = None
        self._autosave()
        return self._state()

    def _autosave(self) -> None:
        playthrough = self._session.playthrough
        # A real table is worth a file before its first move, because it took work to enter.
        if playthrough.has_moves or playthrough.game.is_real:
            self._saved = f"Saved in {escaped(playthrough.autosave())}"

    # The parts of a reply.

    def _timeline(self) -> Timeline:
        game = self._session.game
        self._kept_timeline = self._kept_timeline or Timeline(game)
        self._kept_timeline.catch_up(game)
        return self._kept_timeline

    def _state(self) -> State:
        session = self._session
        game = self._game_data() if session.has_game else None
        return State(session.version, self._message, forms.form_of(session), game)

    def _game_data(self) -> GameData:
        playthrough, view = self._session.playthrough, self._session.view
        game, timeline = playthrough.game, self._timeline()
        return GameData(
            origin=playthrough.origin,
            saved=self._saved,
            rules=view.lesson(game),
            # A long pile goes on in indented lines, which are joined because the page wraps text itself.
            piles="\n".join(view.pile_lines(game)).replace("\n ", " "),
            legal_moves=[self._legal_move(timeline, move) for move in game.legal_moves()],
            can_redo=bool(playthrough.redo_stack),
            is_real=game.is_real,
            timeline=timeline.data(self._kept_review),
        )

    def _advice_data(self, advice: Advice) -> AdviceData:
        timeline = self._timeline()
        moves = [
            RatedMove(self._legal_move(timeline, move), chance, advice.describe(move))
            for move, chance in advice.chances.items()
        ]
        return AdviceData(moves, timeline.line(self._session.game, advice.line))

    def _legal_move(self, timeline: Timeline, move: Move) -> LegalMove:
        return LegalMove(str(move), timeline.spots(self._session.game, move), has_cards=bool(move.cards))
