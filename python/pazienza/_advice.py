"""Advice from what a player can see: `hint`, `chances` and `review`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pazienza import _core
from pazienza._arguments import flag, require_game
from pazienza._budget import checked_effort
from pazienza._core import Game, Move
from pazienza._progress import progress_bar
from pazienza._replay import Replay, require_replay
from pazienza._views.chart import chart
from pazienza._views.page import page, player
from pazienza._views.steps import ReviewStep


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


def hint(game: Game, effort: float = 1.0) -> Move | None:
    """The fair player's move, chosen from what a player can see; `None` in a finished game.

    `effort` scales the number of positions that it looks at.

    >>> game = pz.Montana().deal(1)
    >>> pz.hint(game) in game.legal_moves()
    True
    """
    require_game(game)
    return _core.hint(game, checked_effort(effort))


def chances(game: Game, effort: float = 1.0) -> dict[Move, float]:
    """Each legal move, best first, with the chance that the fair player wins after it.

    Like `hint`, it depends on the visible position and `effort` alone. A finished game has no moves.

    >>> game = pz.Montana().deal(1)
    >>> set(pz.chances(game)) == set(game.legal_moves())
    True
    """
    require_game(game)
    return dict(_core.chances(game, checked_effort(effort)))


def review(replay: Replay, effort: float = 1.0, *, progress: bool = False) -> Review:
    """Tell a game's mistakes from its luck. Each move is judged by what its player could see.

    >>> steps = pz.review(pz.simulate(pz.Roman(), [6], "fair").replay(0)).steps
    >>> max(step.cost for step in steps)
    0.0
    """
    require_replay(replay)
    factor, game = checked_effort(effort), replay.game()
    with progress_bar(len(replay.moves), flag("progress", progress), "review") as show:
        found = _core.review(game, factor, show)
    return Review(
        replay, tuple(ReviewStep(move, *rest) for move, rest in zip(replay.moves, found, strict=True))
    )
