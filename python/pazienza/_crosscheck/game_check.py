"""One seed's game, compared step by step."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, NamedTuple, Protocol, runtime_checkable

from pazienza import reference
from pazienza._base.outcomes import Status
from pazienza._base.seeds import Seed
from pazienza._core import Game, IllegalMoveError, PyramidGame
from pazienza._crosscheck.guide import NEAR_THE_END, Line, opening_line
from pazienza._crosscheck.protocol import ProgramGame
from pazienza._crosscheck.report import Mismatch, contrasted
from pazienza._crosscheck.shown import shown_to_try
from pazienza._replay.replay import Replay
from pazienza._rules import Rules

# The share of the positions in which every illegal move is tried. Elsewhere only nearly legal ones are.
_EVERY_MOVE_SHARE = 0.1
# The share of the moves that are taken back and played again, besides every redeal.
_UNDO_SHARE = 0.1
_OTHER_ENDINGS_OF_A_WIN = 3


@runtime_checkable
class Playable(Protocol):
    """What `crosscheck` needs of a game. It refuses a move or an undo by raising a `ValueError`."""

    @property
    def status(self) -> str:
        """`"playing"`, `"won"` or `"lost"`."""

    @property
    def score(self) -> int:
        """Pyramid cards removed, or cards in sequences."""

    def position(self) -> str:
        """The position in the strict form."""

    def legal_moves(self) -> Iterable[object]:
        """The legal moves in the order of the rules, as anything whose `str` is the move's text."""

    def play(self, move: str, /) -> object:
        """Play the move with this text."""

    def undo(self) -> object:
        """Take back the last move."""


class _View(NamedTuple):
    """What is compared, causes before their effects."""

    position: str
    legal_moves: list[str]
    score: int
    status: str


class _DifferenceError(Exception):
    """Ends a game's check. Its arguments are what differed, what was expected and what was found."""


class GameCheck:
    """Plays a game on both engines, and keeps its `move_count` and whether it was `won`."""

    game: Playable

    def __init__(self, rules: Rules[Any], seed: Seed, *, ordered: bool, undo: bool) -> None:
        self.rules, self.seed, self.ordered, self.undo = rules, seed, ordered, undo
        self.reference_game = reference.deal(rules, seed)
        self.rng = Random(f"crosscheck {seed}")
        self.shown_rng = Random(f"outcomes {seed}")  # Apart, so that every engine meets the same game.
        self.played: list[str] = []
        self.views = [self._view(self.reference_game)]
        self.move_count = 0
        self.won = False

    def run(self, engine: Callable[[Any, Seed], Playable]) -> Mismatch | None:
        line = opening_line(self.rules, self.seed, self.rng)
        try:
            with self._leading_to(self.views[0], "the deal"):
                self.game = engine(self.rules, self.seed)
            self._try_refusals_at_the_start()
            self._follow(line)
            self._play_to_the_end()
            if self.undo:
                for _ in range(_OTHER_ENDINGS_OF_A_WIN if self.won else 1):
                    self._take_back(self.rng.randint(1, NEAR_THE_END))
                    self._play_to_the_end()
                self._take_back(len(self.played))
        except _DifferenceError as difference:
            what, expected, found = difference.args
            replay = Replay(rules=self.rules, seed=self.seed, moves=self.played)
            return Mismatch(what, *contrasted(expected, found), replay)
        return None

    def _follow(self, line: Line) -> None:
        """The line comes from the *guide*, the Rust solver or a player, so it is under test too."""
        for move in line.moves:
            if move not in self.views[-1].legal_moves:
                raise _DifferenceError(f"{move} in the guide's line", "refused", "played")
            self._play(move)
        if line.wins and not self.won:
            raise _DifferenceError("status after the guide's line", self.views[-1].status, Status.WON)

    def _play_to_the_end(self) -> None:
        while legal := self.views[-1].legal_moves:
            self._play(self.rng.choice(legal))

    def _try_shown_cards(self, game: Game, move: str) -> None:
        """Play `move` with chosen cards turning up, and undo it. Only the Rust engine must allow that."""
        expected = self.reference_game.reveals(move), self.reference_game.unseen
        if (found := (game.reveals(move), tuple(map(str, game.unseen)))) != expected:
            raise _DifferenceError(f"whether {move} reveals, and the unseen cards", expected, found)
        for shown in shown_to_try(self.reference_game, move, self.shown_rng) if expected[0] else ():
            step = f"{move} that shows {shown!r}"
            try:
                self.reference_game.play(move, shown)
            except IllegalMoveError:
                with self._leading_to(self.views[-1], f"the refusal of {step}"), suppress(IllegalMoveError):
                    game.play(move, shown)
                    raise _DifferenceError(step, "refused", "accepted") from None
                continue
            with self._leading_to(self._view(self.reference_game), step):
                game.play(move, shown)
            self.reference_game.undo()
            with self._leading_to(self.views[-1], f"undo of {step}"):
                game.undo()

    def _play(self, move: str) -> None:
        if isinstance(self.game, Game) and self.undo:
            self._try_shown_cards(self.game, move)
        self.reference_game.play(move)
        self.played.append(move)
        self.views.append(view := self._view(self.reference_game))
        self.move_count += 1
        with self._leading_to(view, move):
            self.game.play(move)
            self._compare_points(move)
        self.won |= view.status == Status.WON
        # The number is drawn without undo too, so that the game stays the same.
        if (self.rng.random() < _UNDO_SHARE or move == "redeal") and self.undo:
            with self._leading_to(self.views[-2], f"undo of {move}"):
                self.game.undo()
            with self._leading_to(view, f"undo and {move} again"):
                self.game.play(move)
        self._require_refusal(self._illegal_moves(), "illegal moves")

    def _compare_points(self, move: str) -> None:
        """Only the Rust engine must count Pyramid's points."""
        if isinstance(self.game, PyramidGame) and self.game.points != self.reference_game.points:
            raise _DifferenceError(f"points after {move}", self.reference_game.points, self.game.points)

    def _take_back(self, count: int) -> None:
        earlier_views = self.views[-2::-1][:count]
        for number, view in enumerate(earlier_views, 1):
            with self._leading_to(view, f"undo number {number} from the end"):
                self.game.undo()
        for _ in earlier_views:  # Only now, so that a mismatch above has the whole game as its replay.
            self.reference_game.undo()
            del self.played[-1], self.views[-1]

    def _try_refusals_at_the_start(self) -> None:
        if self.undo:
            with self._leading_to(self.views[0], "undo at the start"), suppress(ValueError):
                self.game.undo()
                raise _DifferenceError("undo at the start", "refused", "accepted")
        # Comparing after each refusal names the one at fault, but is too slow for every position.
        for move in self._illegal_moves():
            self._require_refusal([move], f"illegal move {move}")

    def _illegal_moves(self) -> list[str]:
        game, legal = self.reference_game, self.views[-1].legal_moves
        every_move = not legal or self.rng.random() < _EVERY_MOVE_SHARE
        candidates = game._rulebook.moves if every_move else game._table.near_misses()
        return [move for move in candidates if move not in legal]

    def _require_refusal(self, moves: list[str], step: str) -> None:
        if isinstance(self.game, ProgramGame):
            self.game.send_ahead(moves)
        with self._leading_to(self.views[-1], f"the refusal of {step}"):
            for move in moves:
                try:
                    self.game.play(move)
                except ValueError:
                    continue
                except Exception as error:
                    raise _DifferenceError(f"illegal move {move}", "refused", error) from None
                raise _DifferenceError(f"illegal move {move}", "refused", "accepted")

    @contextmanager
    def _leading_to(self, expected: _View, step: str) -> Iterator[None]:
        """The engine must raise nothing in the block, and leave the game as expected."""
        try:
            yield
            found = self._view(self.game)
        except _DifferenceError:
            raise
        except Exception as error:
            raise _DifferenceError(f"error at {step}", "none", error) from None
        for aspect, wanted, got in zip(_View._fields, expected, found, strict=True):
            if got != wanted:
                raise _DifferenceError(f"{aspect.replace('_', ' ')} after {step}", wanted, got)

    def _view(self, game: Playable) -> _View:
        moves = list(map(str, game.legal_moves()))
        return _View(game.position(), moves if self.ordered else sorted(set(moves)), game.score, game.status)
