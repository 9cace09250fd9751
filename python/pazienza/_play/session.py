"""A person's games, one after another: all that the terminal and the browser can ask for.

In a *real* game, which is played with physical cards or in another program, the session also asks the
player: for the card that the `awaited` move turns up, or for the whole layout, the *table*, in a `draft`.

Every change raises the session's `version`. A front end with several threads makes its calls inside
`locked`, except for the searches: they take the lock themselves and only briefly, so that a move never waits
for one. A search whose version has passed raises `StaleError` in place of its answer.
"""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pazienza import _core
from pazienza._advice.hints import Advice, advise_player
from pazienza._advice.optimum import Optimum, checked_goal, search_best
from pazienza._advice.reviews import reviewed
from pazienza._base.budget import Budget, checked_threads
from pazienza._base.progress import Progress
from pazienza._base.rewind import rewound
from pazienza._core import Card, Game, IllegalMoveError, Move
from pazienza._play.correction import Correction
from pazienza._play.dealer import Dealer
from pazienza._play.draft import Draft, real_game
from pazienza._play.draft_check import EnteredTable
from pazienza._play.draft_text import take_table
from pazienza._play.messages import ending_words, move_words, took_back_words
from pazienza._play.playthrough import Playthrough
from pazienza._play.saving import SaveFile
from pazienza._play.variations import Variations
from pazienza._rules import AnyRules
from pazienza._views import VIEWS
from pazienza._views.steps import ReviewStep


class StaleError(Exception):
    """The session has changed since the version that a call was meant for."""


class Session:
    """Without a `playthrough`, it starts by asking for a real table. A change gives a message to show."""

    def __init__(self, rules: AnyRules, dealer: Dealer, playthrough: Playthrough | None) -> None:
        self.rules = rules
        self.view = VIEWS[rules.name]
        self._dealer = dealer
        self._variations = Variations(playthrough) if playthrough else None
        # The move that waits for the player to say what it turned up.
        self.awaited: Move | None = None
        # The table that is being entered, and what is done with its text once it is finished.
        self.draft = None if playthrough else Draft.of_deal(rules)
        self._use_table: Callable[[str], str] = self._begin_at
        # It starts at random, so that a page left open from an earlier run cannot have the right one.
        self.version = secrets.randbits(48)
        # Re-entrant, so that `close` cannot hang in a thread that a signal has interrupted inside `locked`.
        self._lock = threading.RLock()
        self._search_lock = threading.Lock()

    @property
    def has_game(self) -> bool:
        return self._variations is not None

    @property
    def variations(self) -> Variations:
        if self._variations is None:
            raise IllegalMoveError("enter the table first")
        return self._variations

    @property
    def playthrough(self) -> Playthrough:
        return self.variations.current

    @property
    def game(self) -> Game:
        return self.playthrough.game

    @property
    def asks_for_cards(self) -> bool:
        """Whether the player must say what turns up, because the program would have to make it up."""
        return self.game.is_real and not _core.knows_stock(self.game)

    def position(self, played: int | None) -> Game:
        """A copy of the game after its first `played` moves. After all of them, or `None`, it is the game."""
        if played is None or played == len(self.game.history):
            return self.game
        if played not in range(len(self.game.history)):
            raise IllegalMoveError(f"the game has no move {played}")
        return rewound(self.game, played)

    # Moves.

    def play(self, move: Move, shown: Card | str | None = None) -> str:
        """`shown` is the card that turns up, or the table's text after a shuffle.

        If it is needed and missing, the move becomes `awaited` and the message is empty.
        """
        if self.asks_for_cards and shown is None and self.game.reveals(move):
            if len(self.game.unseen) != 1:
                self._await(move)
                return ""
            shown = self.game.unseen[0]
        self.playthrough.play(move, shown)
        self.variations.confirm_branch()
        self._changed()
        return move_words(self.game, move)

    def play_from(self, played: int | None, move: Move) -> str:
        """Play after the first `played` moves. If more follow, that starts a variation.

        If a line has the move there already, that line is chosen instead.
        """
        position = self.position(played)
        if position is self.game:
            return self.play(move)
        self._require_no_question()
        if (index := self.variations.index_with(position, move)) is not None:
            return self.choose_line(index)
        position.copy().play(move)  # An illegal move must raise before there is a variation for it.
        self.variations.branch(position)
        return self.play(move)

    def choose_line(self, index: int) -> str:
        self._require_no_question()
        self.variations.choose(index)
        self._changed()
        return ending_words(self.game)

    def undo(self, count: int) -> str:
        """Take back up to `count` moves, or only the one that is `awaited`."""
        if move := self.awaited:
            self.cancel()
            return f"{move} was not played."
        if not self.game.history:
            raise IllegalMoveError("there is no move to take back")
        return took_back_words(self.go_back_to(max(0, len(self.game.history) - count)))

    def go_back_to(self, played: int) -> list[Move]:
        """Take back all but the first `played` moves. Gives them, the last one played first."""
        moves = self.playthrough.take_back(len(self.game.history) - played)
        self._changed()
        return moves

    def redo(self) -> str:
        move = self.playthrough.redo()
        self._changed()
        return move_words(self.game, move)

    def new_game(self, deal: SaveFile | None) -> str:
        """Begin the `deal` that `next_deal` has found. Without one, ask for a new table."""
        if deal is not None:
            return self._begin(deal)
        self._ask_for_table(Draft.of_deal(self.rules), self._begin_at)
        return ""

    def _begin(self, deal: SaveFile) -> str:
        message = "A new game."
        if self.has_game and self.playthrough.has_moves:
            message += f" The last one is saved in {self.playthrough.autosave()}."
        self._variations = Variations(Playthrough(deal))
        self._changed()
        return message

    def _begin_at(self, table: str) -> str:
        return self._begin(SaveFile(real_game(self.rules, table)))

    # Questions about a real table.

    def ask_for_correction(self, draft: Draft | None = None) -> None:
        """Offer the table that was entered last again, in the `draft` that it was entered in or a new one."""
        correction = Correction(self.playthrough)
        self._ask_for_table(draft or correction.draft(), correction.apply)

    def enter(self, table: EnteredTable) -> str:
        """Go on with the finished draft."""
        message = self._use_table(table.strict)
        self._changed()
        return message + table.note

    def cancel(self) -> None:
        """Stop asking for a card or a table. The first table cannot be done without."""
        if not self.has_game or not (self.awaited or self.draft):
            raise IllegalMoveError("there is no question to cancel")
        self.variations.cancel_branch()
        self._changed()

    def _require_no_question(self) -> None:
        if self.awaited or self.draft:
            raise IllegalMoveError("answer the question first, or cancel it")

    def _await(self, move: Move) -> None:
        is_shuffle = self.view.kept_by_shuffle(self.game) is not None
        if is_shuffle:
            self._ask_for_table(self._draft_of_shuffle(move), lambda table: self.play(move, table))
        else:
            self._changed()  # Only a card is needed, and `awaited` alone asks for it.
        self.awaited = move

    def _draft_of_shuffle(self, move: Move) -> Draft:
        draft = Draft.of_shuffle(self.game, move)
        # After an undo, the table that was entered for this shuffle is a better start than an empty one.
        for undone in self.playthrough.redo_stack[-1:]:
            if undone.move is move and isinstance(undone.shown, str):
                take_table(draft, undone.shown)
        return draft

    def _ask_for_table(self, draft: Draft, use_table: Callable[[str], str]) -> None:
        self._changed()
        self.draft = draft
        self._use_table = use_table

    def _changed(self) -> None:
        """Whatever was being asked or searched for the old state no longer holds."""
        self.awaited = self.draft = None
        self.version += 1

    # Searches, each for the state at `version`.

    def advise(self, version: int, played: int | None = None) -> Advice | None:
        with self._searching(version):
            with self.locked(version):
                position = self.position(played)
            # At the end this is the game itself, so that it remembers the lines. That is safe beside a move
            # in another thread: the engine searches a copy, and stores each line under its own position.
            return advise_player(position)

    def solve(self, version: int, played: int | None, goal: str, target: int | None) -> Optimum:
        """The shortest line to the best value of `goal`. It sees the hidden cards of a dealt game."""
        with self._searching(version):
            with self.locked(version):
                position = self.position(played).copy()
            return search_best(
                position,
                checked_goal(position, goal),
                target,
                shorten=True,
                budget=Budget.for_effort(1),
                threads=checked_threads(None),
                show=lambda _: self._require(version),
            )

    def stop_searches(self) -> None:
        """Make every search stale, also one that has been asked for and has not begun."""
        self.version += 1

    def review(self, version: int, progress: Progress | None = None) -> tuple[ReviewStep, ...]:
        def go_on_unless_stale(done: int) -> None:
            self._require(version)
            if progress:
                progress(done)

        with self._searching(version) as game:
            return reviewed(game, 1, _core.knows_stock(game), go_on_unless_stale)

    def next_deal(self, version: int) -> SaveFile | None:
        """Another deal of the same kind; `None` at a real table, where the player deals."""
        with self._searching(version) as game:
            return None if game.is_real else self._dealer.deal(self.rules)

    @contextmanager
    def _searching(self, version: int) -> Iterator[Game]:
        """Gives a copy of the game. Searches take turns, and one that is stale by then does not start."""
        with self._search_lock:
            with self.locked(version):
                game = self.game.copy()
            yield game
        self._require(version)

    # Threads.

    @contextmanager
    def locked(self, version: int | None = None) -> Iterator[None]:
        """Keep other threads out. With a `version`, the session must still be at it."""
        with self._lock:
            if version is not None:
                self._require(version)
            yield

    def close(self) -> None:
        """Wait for the change that is under way, and let no other thread make one ever again."""
        self._lock.acquire()

    def _require(self, version: int) -> None:
        if version != self.version:
            raise StaleError
