"""One game at a time: `solve`, `hint` and `winnable_deals`."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pazienza import _core
from pazienza._arguments import require_game
from pazienza._budget import (
    DEFAULT_MAX_MEMORY,
    DEFAULT_MAX_NODES,
    DEFAULT_NODES_FOR_A_DEAL,
    Budget,
    checked_effort,
    checked_timeout,
)
from pazienza._core import Game, Move
from pazienza._errors import ParseError
from pazienza._outcomes import Verdict
from pazienza._replay import Replay
from pazienza._rules import Rules, require_rules
from pazienza._seed_lists import given_seed
from pazienza._seeds import SEED_COUNT, SeedLike

_VERDICTS = tuple(Verdict)
_GREEDY_GAMES = 100


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found: a `verdict`, the `moves` that win if there are any, and the `nodes` searched."""

    __module__ = "pazienza"

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int

    def __repr__(self) -> str:
        length = f" in {len(self.moves)} moves" if self.verdict is Verdict.WINNABLE else ""
        return f"<Solution: {self.verdict}{length}, {self.nodes} nodes>"


@dataclass(frozen=True)
class WinnableDeal:
    """A `seed` whose deal can be won, a `solution`, and the share of greedy games lost: its `difficulty`."""

    __module__ = "pazienza"

    seed: int
    solution: Replay = field(repr=False)
    difficulty: float


def solve(
    game: Game,
    max_nodes: int | None = DEFAULT_MAX_NODES,
    *,
    timeout: float | None = None,
    max_memory: int = DEFAULT_MAX_MEMORY,
) -> Solution:
    """Search for a win from here, knowing the order of the stock and the coming redeals.

    The verdict is "unknown" once `max_nodes` positions (`None` is no limit), `timeout` seconds or
    `max_memory` bytes are spent. The game is left as it is.

    >>> game = pz.Roman().deal(6)
    >>> for move in pz.solve(game).moves:
    ...     game.play(move)
    >>> print(game.status)
    won
    """
    require_game(game)
    return search(game, Budget.checked(max_nodes, max_memory), checked_timeout(timeout))


def hint(game: Game, effort: float = 1.0) -> Move | None:
    """The fair player's move, chosen from what a player can see; `None` in a finished game.

    `effort` scales the number of positions that it looks at.

    >>> game = pz.Montana().deal(1)
    >>> pz.hint(game) in game.legal_moves()
    True
    """
    require_game(game)
    return _core.hint(game, checked_effort(effort))


def winnable_deals(
    rules: Rules[Game],
    start: SeedLike = 0,
    *,
    max_nodes: int | None = DEFAULT_NODES_FOR_A_DEAL,
    max_memory: int = DEFAULT_MAX_MEMORY,
) -> Iterator[WinnableDeal]:
    """The deals that can be won, from the seed `start` upwards, each found when it is asked for.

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
    return WinnableDeals(rules, range(first, SEED_COUNT), Budget.checked(max_nodes, max_memory))


@dataclass
class WinnableDeals(Iterator[WinnableDeal]):
    """Unlike a generator, this can be pickled, and goes on after Ctrl-C."""

    _rules: Rules[Game]
    _seeds: range
    _budget: Budget

    def __next__(self) -> WinnableDeal:
        while self._seeds:
            deal = self._deal_if_winnable(self._seeds[0])
            self._seeds = self._seeds[1:]
            if deal is not None:
                return deal
        raise StopIteration

    def _deal_if_winnable(self, seed: int) -> WinnableDeal | None:
        game = self._rules.deal(seed)
        solution = search(game, self._budget)
        if solution.verdict is not Verdict.WINNABLE:
            return None
        difficulty = _core.greedy_losses(game, _GREEDY_GAMES) / _GREEDY_GAMES
        return WinnableDeal(seed, winning_replay(game, solution), difficulty)

    def __repr__(self) -> str:
        return f"<winnable deals of {self._rules} from seed {self._seeds.start}>"


def search(game: Game, budget: Budget, timeout: float | None = None) -> Solution:
    """`solve`, with its arguments already checked."""
    verdict, moves, nodes = _core.solve(game, budget.max_nodes, timeout, budget.max_memory)
    return Solution(_VERDICTS[verdict], tuple(moves), nodes)


def winning_replay(game: Game, solution: Solution) -> Replay:
    won = game.copy()
    for move in solution.moves:
        won.play(move)
    return Replay.of(won)
