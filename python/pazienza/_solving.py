"""The solver: `solve` for one game, and `winnable_deals`."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pazienza import _core
from pazienza._arguments import flag, require_game
from pazienza._batch.calls import simulate
from pazienza._budget import (
    DEFAULT_MAX_MEMORY,
    DEFAULT_MAX_NODES,
    DEFAULT_NODES_FOR_A_DEAL,
    Budget,
    checked_timeout,
)
from pazienza._core import Game, Move
from pazienza._difficulty import Level, checked_level, grade
from pazienza._errors import ParseError
from pazienza._outcomes import Status, Verdict
from pazienza._replay import Replay
from pazienza._rules import Rules, require_rules
from pazienza._seed_lists import given_seed
from pazienza._seeds import SEED_COUNT, SeedLike

_VERDICTS = tuple(Verdict)
_NODES_FOR_A_GLANCE = 50_000


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found: a `verdict`, the `moves` that win if there are any, and the `nodes` searched."""

    __module__ = "pazienza"

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int

    @property
    def replay(self) -> Replay | None:
        """The whole game, from its start to the win; `None` without a win."""
        # Not a field: a solution is still its three values, and one from an old pickle has no game.
        solved: Game | None = vars(self).get("_game")
        if solved is None:
            return None
        game = solved.copy()
        for move in self.moves:
            game.play(move)
        return Replay.of(game)

    def _repr_html_(self) -> str | None:
        win = self.replay
        return None if win is None else win._repr_html_()

    def __repr__(self) -> str:
        length = f" in {len(self.moves)} moves" if self.verdict is Verdict.WINNABLE else ""
        return f"<Solution: {self.verdict}{length}, {self.nodes} nodes>"


def solve(
    game: Game,
    max_nodes: int | None = DEFAULT_MAX_NODES,
    *,
    timeout: float | None = None,
    max_memory: int = DEFAULT_MAX_MEMORY,
    shorten: bool = False,
) -> Solution:
    """Search for a win from here, knowing the order of the stock and the coming redeals.

    The verdict is "unknown" once `max_nodes` positions (`None` is no limit), `timeout` seconds or
    `max_memory` bytes are spent. With `shorten`, what a win leaves of them goes on one in fewer moves.
    The game is left as it is.

    >>> game = pz.Roman().deal(6)
    >>> for move in pz.solve(game).moves:
    ...     game.play(move)
    >>> print(game.status)
    won
    """
    require_game(game)
    return search(
        game,
        Budget.checked(max_nodes, max_memory),
        checked_timeout(timeout),
        shorten=flag("shorten", shorten),
    )


def search(game: Game, budget: Budget, timeout: float | None = None, *, shorten: bool = False) -> Solution:
    """`solve`, with its arguments already checked."""
    game = game.copy()
    verdict, moves, nodes = _core.solve(game, budget.max_nodes, timeout, budget.max_memory, shorten)
    return _solution(game, _VERDICTS[verdict], tuple(moves), nodes)


def search_without_redeal_first(
    game: Game, budget: Budget, timeout: float | None, *, shorten: bool
) -> Solution:
    """`search`, where up to half of the budget first goes on a win that needs no further redeal."""
    began, limit = time.monotonic(), budget.max_nodes
    last_round = game.rules.setup(re.sub(r"redeals: \d+", "redeals: 0", game.position()), 0)
    half = replace(budget, max_nodes=limit and limit // 2)
    first = search(last_round, half, timeout and timeout / 2, shorten=shorten)
    if first.verdict is Verdict.WINNABLE:
        return _solution(game.copy(), first.verdict, first.moves, first.nodes)
    rest = replace(budget, max_nodes=limit and max(0, limit - first.nodes))
    second = search(game, rest, timeout and max(0, began + timeout - time.monotonic()), shorten=shorten)
    return _solution(game.copy(), second.verdict, second.moves, first.nodes + second.nodes)


def _solution(game: Game, verdict: Verdict, moves: tuple[Move, ...], nodes: int) -> Solution:
    solution = Solution(verdict, moves, nodes)
    if verdict is Verdict.WINNABLE:
        vars(solution)["_game"] = game
    return solution


@dataclass(frozen=True)
class WinnableDeal:
    """A `seed` whose deal can be won, a `solution`, and the share of easier deals: its `difficulty`."""

    __module__ = "pazienza"

    seed: int
    solution: Replay = field(repr=False)
    difficulty: float


def winnable_deals(
    rules: Rules[Game],
    start: SeedLike = 0,
    *,
    max_nodes: int | None = DEFAULT_NODES_FOR_A_DEAL,
    max_memory: int = DEFAULT_MAX_MEMORY,
    level: Level | None = None,
) -> Iterator[WinnableDeal]:
    """The deals that can be won, from the seed `start` upwards, each found when it is asked for.

    With a `level`, only deals of that difficulty which the fair player wins, with its game as the solution.
    A deal that the budget leaves undecided is skipped, so the sequence may change between versions:
    store a deal's seed, not its place.

    >>> deal = next(pz.winnable_deals(pz.Roman()))
    >>> print(deal.seed, deal.solution.status)
    6 won
    """
    require_rules(rules)
    first = given_seed(start)
    if isinstance(first, str):
        raise ParseError(f"start is an integer seed, not {first}")
    budget = Budget.checked(max_nodes, max_memory)
    return WinnableDeals(rules, range(first, SEED_COUNT), budget, checked_level(level))


@dataclass
class WinnableDeals(Iterator[WinnableDeal]):
    """Unlike a generator, this can be pickled, and goes on after Ctrl-C."""

    _rules: Rules[Game]
    _seeds: range
    _budget: Budget
    _level: Level | None = None

    def __next__(self) -> WinnableDeal:
        while self._seeds:
            deal = self._deal(self._seeds[0])
            self._seeds = self._seeds[1:]
            if deal is not None:
                return deal
        raise StopIteration

    def _deal(self, seed: int) -> WinnableDeal | None:
        if self._level is None:
            win = search(self._rules.deal(seed), self._budget).replay
            return None if win is None else WinnableDeal(seed, win, grade(self._rules, seed)[0])
        difficulty, level = grade(self._rules, seed)
        if level != self._level:
            return None
        # A proof that the deal is lost costs far less than the fair player's game.
        glance = Budget(_NODES_FOR_A_GLANCE, self._budget.max_memory)
        if search(self._rules.deal(seed), glance).verdict is Verdict.UNWINNABLE:
            return None
        played = simulate(self._rules, [seed], "fair", threads=1).replay(0)
        return WinnableDeal(seed, played, difficulty) if played.status is Status.WON else None

    def __repr__(self) -> str:
        return f"<{self._level or 'winnable'} deals of {self._rules} from seed {self._seeds.start}>"
