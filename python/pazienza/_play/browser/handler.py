"""What each request from the page does to the session, and the reply that the page then draws."""

from pazienza._base.errors import escaped
from pazienza._core import IllegalMoveError
from pazienza._play.browser import forms, protocol, replies
from pazienza._play.browser.protocol import AdviceReply, DraftReply, SolutionReply, State
from pazienza._play.browser.solver import BoardSolution
from pazienza._play.messages import ending_words
from pazienza._play.session import Session
from pazienza._views.page import refuse_long_page
from pazienza._views.signs import with_signs
from pazienza._views.timeline import ReviewData, Timeline
from pazienza._views.view import counted


class Handler:
    """Any thread may call `handle`. The session's lock also guards the fields here.

    `note` says what was assumed about the first table.
    """

    def __init__(self, session: Session, note: str) -> None:
        self._session = session
        self._message = ""
        self._saved = ""
        self._solution: BoardSolution | None = None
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
                return self._advise(request)
            case protocol.Solve():
                return self._solve(request)
            case protocol.Review():
                return self._review(request.version)
            case protocol.NewGame():
                return self._new_game(request.version)
        with self._session.locked(request.version):
            if isinstance(request, protocol.GetPosition):
                return replies.position_reply(self._session.position(request.at), self._timeline())
            if isinstance(request, protocol.Stop):
                return self._stop()
            if isinstance(request, protocol.Edit):
                return self._edit(request)
            line = self._session.playthrough
            message = self._change(request)
            is_same_line = self._session.playthrough is line
            return self._after_change(message) if is_same_line else self._after_replacement(message)

    # The searches. The game may change while one runs, so each takes the lock only for its reply.

    def _advise(self, request: protocol.Advise) -> AdviceReply:
        advice = self._session.advise(request.version, request.at)
        with self._session.locked(request.version):
            self._autosave()  # The file also keeps a win that the search has found.
            position, timeline = self._session.position(request.at), self._timeline()
            advice_data = None if advice is None else replies.advice_data(position, advice, timeline)
            return AdviceReply(advice_data, timeline.data(self._kept_review))

    def _solve(self, request: protocol.Solve) -> SolutionReply:
        best = self._session.solve(request.version, request.at, request.goal, request.target)
        with self._session.locked(request.version):
            position, timeline = self._session.position(request.at), self._timeline()
            self._solution = BoardSolution(best, position, request.goal, request.target)
            whole = self._solution.rest_from(position, timeline)
            return SolutionReply(whole, timeline.data(self._kept_review))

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
                return with_signs(session.play_from(request.at, session.rules.move(request.move)))
            case protocol.ChooseLine():
                return session.choose_line(request.line)
            case protocol.Undo():
                played = len(session.game.history)
                session.undo(request.count)
                return f"Took back {counted(played - len(session.game.history), 'move')}."
            case protocol.Redo():
                return with_signs(session.redo())
            case protocol.EnterCard():
                if session.awaited is None or session.draft is not None:
                    raise IllegalMoveError("no card is asked for")
                return with_signs(session.play(session.awaited, request.card))
            case protocol.Correct():
                session.ask_for_correction()
            case protocol.Cancel():
                session.cancel()
        return ""

    def _stop(self) -> State:
        self._session.stop_searches()
        return self._state()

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
        if self._session.awaited:
            return  # Its move has not been played, and a variation that it starts may yet be cancelled.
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
        game = None
        if session.has_game:
            timeline = self._timeline()
            rest = self._solution.rest_from(session.game, timeline) if self._solution else None
            game = replies.game_data(session, timeline, self._kept_review, rest, self._saved)
        return State(session.version, self._message, forms.form_of(session), game)
