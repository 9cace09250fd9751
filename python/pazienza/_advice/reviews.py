"""Judging a recorded game: `review` by what its player could see, and `analyse` with the hidden cards."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pazienza import _core
from pazienza._advice.hints import checked_known_stock
from pazienza._base.budget import (
    DEFAULT_MAX_MEMORY,
    DEFAULT_MAX_NODES,
    Budget,
    checked_effort,
    checked_threads,
    checked_timeout,
)
from pazienza._base.outcomes import VERDICTS, Verdict
from pazienza._base.progress import Progress, progress_bar
from pazienza._base.public import PublicType, public
from pazienza._core import Game
from pazienza._replay.replay import Replay, require_replay
from pazienza._views.steps import ReviewStep

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False)
class Review(metaclass=PublicType):
    """What `review` found in a `replay`: its `steps`, one for each move."""

    replay: Replay
    steps: tuple[ReviewStep, ...]

    def columns(self) -> dict[str, "NDArray[Any]"]:
        """The steps as a dict for pandas or Polars, with the moves as text."""
        import numpy as np

        kinds = {"move": str, "best": str, "chance": float, "cost": float, "luck": float}
        return {
            name: np.array([kind(getattr(step, name)) for step in self.steps], dtype=kind)
            for name, kind in kinds.items()
        }

    def html(self) -> str:
        """The replay's page, with the chance over the game, the mistakes and the luck."""
        from pazienza._views.page import page

        return page(self.replay.game(), self.replay.meta, self.steps)

    def _repr_html_(self) -> str:
        from pazienza._views.page import fragment

        return fragment(self.replay.game(), self.replay.meta, self.steps)

    def __repr__(self) -> str:
        cost, luck = sum(step.cost for step in self.steps), sum(step.luck for step in self.steps)
        return f"<Review of {len(self.steps)} moves: cost {cost:.2f}, luck {luck:+.2f}>"


@public
def review(
    replay: Replay, effort: float = 1.0, *, known_stock: bool = False, progress: bool = False
) -> Review:
    """Tell a game's mistakes from its luck. Each move is judged by what its player could see.

    With `known_stock`, the player also knew the order of the stock.

    >>> steps = pz.review(pz.simulate(pz.Montana(), [1], "fair").replay(0)).steps
    >>> max(step.cost for step in steps)
    0.0
    """
    require_replay(replay)
    factor, game = checked_effort(effort), replay.game()
    known_stock = checked_known_stock(replay.at(0), known_stock)
    with progress_bar(len(replay.moves), progress, "review") as show:
        return Review(replay, reviewed(game, factor, known_stock, show))


def reviewed(game: Game, effort: float, known_stock: bool, progress: Progress) -> tuple[ReviewStep, ...]:
    """An error in `progress` stops the search."""
    found = _core.review(game, effort, known_stock, progress)
    return tuple(
        ReviewStep(move, line[0] if line else move, chance, cost, luck, tuple(line), leaves_no_win)
        for move, (chance, cost, luck, line, leaves_no_win) in zip(game.history, found, strict=True)
    )


@dataclass(frozen=True, repr=False)
class Analysis(metaclass=PublicType):
    """What `analyse` found: `verdicts`, one for the start and one after each move."""

    verdicts: tuple[Verdict, ...]

    @property
    def losing_move(self) -> int | None:
        """The index of the move proved to have thrown the win away, or `None`."""
        # The unwinnable positions come last.
        first_lost = bisect_left(self.verdicts, True, key=Verdict.UNWINNABLE.__eq__)
        turn = self.verdicts[first_lost - 1 : first_lost + 1]
        return first_lost - 1 if turn == (Verdict.WINNABLE, Verdict.UNWINNABLE) else None

    def __repr__(self) -> str:
        runs = ", ".join(f"{len(list(run))} {verdict}" for verdict, run in groupby(self.verdicts))
        return f"<Analysis: {runs}; losing_move={self.losing_move}>"


@public
def analyse(
    replay: Replay,
    max_nodes: int | None = DEFAULT_MAX_NODES,
    *,
    timeout: float | None = None,
    max_memory: int = DEFAULT_MAX_MEMORY,
    threads: int | None = 1,
    progress: bool = False,
) -> Analysis:
    """Judge every position of a replay, seeing the hidden cards.

    `max_nodes` counts for each search, and `timeout` for the whole call. A position that they leave
    undecided is "unknown". `threads` (`None` is one for each core) changes only the time.

    It may blame a move that was sound for a player; `review` does not. In a real game, a verdict
    that would rest on cards which nobody knows is "unknown".

    >>> game = pz.Roman().deal(7)
    >>> print(*pz.analyse(pz.Replay.of(game)).verdicts)
    unwinnable
    """
    require_replay(replay)
    budget, game = Budget.checked(max_nodes, max_memory), replay.game()
    seconds, threads = checked_timeout(timeout), checked_threads(threads)
    with progress_bar(len(replay.moves) + 1, progress, "analyse") as show:
        places = _core.analyse(game, budget, seconds, threads, show)
    return Analysis(tuple(VERDICTS[place] for place in places))
