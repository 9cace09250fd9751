"""Advice from what a player can see: `advise`, its views `hint` and `chances`, and `review`."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pazienza import _core
from pazienza._arguments import require_game
from pazienza._budget import checked_effort
from pazienza._core import Game, Move
from pazienza._errors import IllegalMoveError
from pazienza._messages import quoted
from pazienza._progress import progress_bar
from pazienza._replay import Replay, require_replay
from pazienza._views.chart import chart
from pazienza._views.page import page, player
from pazienza._views.steps import ReviewStep, line_words, percent


@dataclass(frozen=True, repr=False)
class Advice:
    """What `advise` found: a `line` to play, each legal move's chance, and the moves that surely lose."""

    __module__ = "pazienza"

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


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` found in a `replay`: its `steps`, one for each move."""

    __module__ = "pazienza"

    replay: Replay
    steps: tuple[ReviewStep, ...]

    def columns(self) -> dict[str, NDArray[Any]]:
        """The steps as a dict for pandas or Polars, with the moves as text."""
        kinds = {"move": str, "best": str, "chance": float, "cost": float, "luck": float}
        return {
            name: np.array([kind(getattr(step, name)) for step in self.steps], dtype=kind)
            for name, kind in kinds.items()
        }

    def html(self) -> str:
        """The replay's page, with the chance over the game, the mistakes and the luck."""
        return page(self.replay.game(), self._repr_html_())

    def _repr_html_(self) -> str:
        return player(self.replay.game(), self.replay.meta, chart(self.steps))

    def __repr__(self) -> str:
        cost, luck = sum(step.cost for step in self.steps), sum(step.luck for step in self.steps)
        return f"<Review of {len(self.steps)} moves: cost {cost:.2f}, luck {luck:+.2f}>"


def advise(game: Game, effort: float = 1.0) -> Advice | None:
    """Judge the position from what a player can see; `None` in a finished game.

    The game remembers the lines that are found, so a win that is found once is kept. `effort` scales the
    number of positions that are looked at.

    >>> game = pz.Montana().deal(1)
    >>> for move in pz.advise(game).line:
    ...     game.play(move)
    >>> print(game.status)
    won
    """
    require_game(game)
    choices = _core.advise(game, checked_effort(effort))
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


def review(replay: Replay, effort: float = 1.0, *, progress: bool = False) -> Review:
    """Tell a game's mistakes from its luck. Each move is judged by what its player could see.

    >>> steps = pz.review(pz.simulate(pz.Montana(), [1], "fair").replay(0)).steps
    >>> max(step.cost for step in steps)
    0.0
    """
    require_replay(replay)
    factor, game = checked_effort(effort), replay.game()
    with progress_bar(len(replay.moves), progress, "review") as show:
        found = _core.review(game, factor, show)
    steps = (
        ReviewStep(move, line[0] if line else move, chance, cost, luck, tuple(line), leaves_no_win)
        for move, (chance, cost, luck, line, leaves_no_win) in zip(replay.moves, found, strict=True)
    )
    return Review(replay, tuple(steps))
