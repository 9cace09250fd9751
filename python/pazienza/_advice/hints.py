"""Advice from what a player can see: `advise`, and its views `hint` and `chances`."""

from dataclasses import dataclass, field

from pazienza import _core
from pazienza._base.arguments import require_game
from pazienza._base.budget import checked_effort, checked_threads
from pazienza._base.errors import quoted
from pazienza._core import Game, IllegalMoveError, Move
from pazienza._views.steps import line_words, percent


@dataclass(frozen=True, repr=False)
class Advice:
    """What `advise` found: a `line` to play, each legal move's chance, and the moves that surely lose."""

    line: tuple[Move, ...]
    chances: dict[Move, float] = field(hash=False)
    losing: frozenset[Move]

    @property
    def move(self) -> Move:
        """The best move."""
        return self.line[0]

    @property
    def chance(self) -> float:
        """The chance of a win after the best move. It is 1 only where the win is certain."""
        return self.chances[self.move]

    def describe(self, move: Move | str | None = None) -> str:
        """A move's chance as a player is told it; by default, the best move's."""
        for legal, chance in self.chances.items():
            if move in (None, legal, str(legal)):
                return percent(chance, is_lost=legal in self.losing)
        raise IllegalMoveError(
            f"{quoted(str(move))} is none of the legal moves: {line_words([*self.chances])}"
        )

    def __repr__(self) -> str:
        return f"<Advice: {self.move}, {self.describe()}>"


def advise(game: Game, effort: float = 1.0, *, threads: int | None = 1) -> Advice | None:
    """Judge the position from what a player can see; `None` in a finished game.

    The game remembers the lines that are found, so a win that is found once is kept. `effort` scales the
    number of positions that are looked at. `threads` (`None` is one for each core) changes only the time.

    >>> game = pz.Montana().deal(1)
    >>> for move in pz.advise(game).line:
    ...     game.play(move)
    >>> print(game.status)
    won
    """
    require_game(game)
    choices = _core.advise(game, checked_effort(effort), checked_threads(threads))
    if not choices:
        return None
    return Advice(
        line=tuple(choices[0][0]),
        chances={line[0]: chance for line, chance, _ in choices},
        losing=frozenset(line[0] for line, _, is_lost in choices if is_lost),
    )


def hint(game: Game, effort: float = 1.0) -> Move | None:
    """The move of `advise`; `None` in a finished game.

    >>> game = pz.Montana().deal(1)
    >>> pz.hint(game) in game.legal_moves()
    True
    """
    require_game(game)
    effort, legal = checked_effort(effort), game.legal_moves()
    # No line goes beyond new cards, so here a search would add nothing.
    if len(legal) == 1 and not legal[0].cards:
        return legal[0]
    advice = advise(game, effort)
    return None if advice is None else advice.move


def chances(game: Game, effort: float = 1.0) -> dict[Move, float]:
    """The chances of `advise`: each legal move, best first. A finished game has no moves.

    >>> game = pz.Montana().deal(1)
    >>> set(pz.chances(game)) == set(game.legal_moves())
    True
    """
    advice = advise(game, effort)
    return {} if advice is None else advice.chances
