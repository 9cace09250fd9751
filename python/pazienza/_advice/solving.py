"""The solver."""

import time
from dataclasses import KW_ONLY, InitVar, dataclass, replace
from typing import ClassVar

from pazienza import _core
from pazienza._base.arguments import require_game
from pazienza._base.budget import (
    DEFAULT_MAX_MEMORY,
    DEFAULT_MAX_NODES,
    Budget,
    checked_threads,
    checked_timeout,
)
from pazienza._base.outcomes import VERDICTS, Verdict
from pazienza._base.progress import Progress
from pazienza._base.public import PublicType, public
from pazienza._core import Game, Move, read_flag
from pazienza._replay.replay import Replay, replay_after


@dataclass(frozen=True, repr=False)
class Solution(metaclass=PublicType):
    """What `solve` found: a `verdict`, the `moves` that win if there are any, and the `nodes` searched."""

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int
    _: KW_ONLY
    # Not a field, so that a solution is still its three values. One from an old pickle has no game.
    solved: InitVar[Game | None] = None
    _game: ClassVar[Game | None] = None

    def __post_init__(self, solved: Game | None) -> None:
        if self.verdict is Verdict.WINNABLE:
            object.__setattr__(self, "_game", solved)

    @property
    def replay(self) -> Replay | None:
        """The whole game, from its start to the win; `None` without a win."""
        return None if self._game is None else replay_after(self._game, self.moves)

    def _repr_html_(self) -> str | None:
        win = self.replay
        return None if win is None else win._repr_html_()

    def __repr__(self) -> str:
        length = f" in {len(self.moves)} moves" if self.verdict is Verdict.WINNABLE else ""
        return f"<Solution: {self.verdict}{length}, {self.nodes} nodes>"


@public
def solve(
    game: Game,
    max_nodes: int | None = DEFAULT_MAX_NODES,
    *,
    timeout: float | None = None,
    max_memory: int = DEFAULT_MAX_MEMORY,
    shorten: bool = False,
    threads: int | None = 1,
) -> Solution:
    """Search for a win from here, knowing the order of the stock and the coming redeals.

    In a real game, a verdict holds whatever the unknown cards and the coming redeals are, or is "unknown".
    The verdict is "unknown" once `max_nodes` positions (`None` is no limit), `timeout` seconds or
    `max_memory` bytes are spent. With `shorten`, what a win leaves of them goes on one in fewer moves.
    `threads` (`None` is one for each core) changes only the time. The game is left as it is.

    >>> game = pz.Roman().deal(6)
    >>> for move in pz.solve(game).moves:
    ...     game.play(move)
    >>> print(game.status)
    won
    """
    require_game(game)
    budget, seconds = Budget.checked(max_nodes, max_memory), checked_timeout(timeout)
    return search(game, budget, seconds, read_flag("shorten", shorten), checked_threads(threads))


def search(
    game: Game,
    budget: Budget,
    timeout: float | None = None,
    shorten: bool = False,
    threads: int = 1,
    show: Progress | None = None,
) -> Solution:
    """`solve`, with its arguments already checked."""
    game = game.copy()
    verdict, moves, nodes = _core.solve(game, budget, timeout, shorten, threads, show)
    return Solution(VERDICTS[verdict], tuple(moves), nodes, solved=game)


def search_without_redeal_first(
    game: Game, budget: Budget, timeout: float | None, shorten: bool, threads: int, show: Progress
) -> Solution:
    """`search`, where up to half of the budget first goes on a win that needs no further redeal."""
    began, limit = time.monotonic(), budget.max_nodes
    half = replace(budget, max_nodes=limit and limit // 2)
    first = search(_core.without_shuffles(game), half, timeout and timeout / 2, shorten, threads, show)
    if first.verdict is Verdict.WINNABLE:
        return Solution(first.verdict, first.moves, first.nodes, solved=game.copy())
    rest = replace(budget, max_nodes=limit and max(0, limit - first.nodes))
    second = search(
        game, rest, timeout and max(0, began + timeout - time.monotonic()), shorten, threads, show
    )
    return Solution(second.verdict, second.moves, first.nodes + second.nodes, solved=game.copy())
