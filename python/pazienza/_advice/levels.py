"""The deals that can be won, and how hard each is."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal, Self, TypeAlias, cast

from pazienza._advice.solving import search
from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_NODES_FOR_A_DEAL, Budget
from pazienza._base.progress import Progress
from pazienza._base.public import PublicType, public
from pazienza._base.seeds import SEED_COUNT, SeedLike
from pazienza._core import LEVELS, ParseError, Scale, given_seed, puzzle_solution, read_word
from pazienza._replay.replay import Replay, replay_after
from pazienza._rules import Rules, engine_of, require_rules

Level: TypeAlias = Literal["easy", "medium", "hard"]
"""How hard a winnable deal is."""


@dataclass(frozen=True)
class WinnableDeal(metaclass=PublicType):
    """A `seed` whose deal can be won, a `solution`, and the share of easier deals: its `difficulty`."""

    seed: int
    solution: Replay = field(repr=False)
    difficulty: float


@public
def winnable_deals(
    rules: Rules,
    start: SeedLike = 0,
    *,
    max_nodes: int | None = DEFAULT_NODES_FOR_A_DEAL,
    max_memory: int = DEFAULT_MAX_MEMORY,
    level: Level | None = None,
) -> Iterator[WinnableDeal]:
    """The deals that can be won, from the seed `start` upwards, each found when it is asked for.

    With a `level`, only deals of that difficulty which the fair player wins, with its game as the solution.
    Where no shuffle is to come, following the hints wins them too.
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
    """Unlike a generator, this can be pickled, goes on after Ctrl-C, and can be shared by threads."""

    _rules: Rules
    _seeds: range
    _budget: Budget
    _level: Level | None = None
    _lock: threading.Lock = field(init=False, compare=False)

    def __new__(cls, *_arguments: object) -> Self:
        # Unpickling skips `__init__`, and the pickles of 0.2 hold this class.
        self = super().__new__(cls)
        self._lock = threading.Lock()
        return self

    def __next__(self) -> WinnableDeal:
        if (deal := self.find_next(lambda _tried: None)) is None:
            raise StopIteration
        return deal

    def find_next(self, show: Progress) -> WinnableDeal | None:
        """`show` gets the number of seeds that were tried."""
        with self._lock:
            first = self._seeds.start
            while self._seeds:
                deal = self._deal(self._seeds[0])
                self._seeds = self._seeds[1:]
                if deal is not None:
                    return deal
                show(self._seeds.start - first)
        return None

    def _deal(self, seed: int) -> WinnableDeal | None:
        game = self._rules.deal(seed)
        if self._level is None:
            win = search(game, self._budget).replay
            return None if win is None else WinnableDeal(seed, win, _scale(self._rules).grade(game)[0])
        difficulty, level = _scale(self._rules).grade(game)
        moves = puzzle_solution(game, self._budget.max_memory) if level == self._level else None
        return None if moves is None else WinnableDeal(seed, replay_after(game, moves), difficulty)

    def __reduce__(self) -> tuple[Any, ...]:
        rest = partial(
            winnable_deals, self._rules, self._seeds.start, level=self._level, **vars(self._budget)
        )
        return (rest, ()) if self._seeds else (iter, ((),))

    def __repr__(self) -> str:
        return f"<{self._level or 'winnable'} deals of {self._rules} from seed {self._seeds.start}>"


def checked_level(level: object) -> Level | None:
    return None if level is None else cast(Level, read_word("level", level, LEVELS))


@cache
def _scale(rules: Rules) -> Scale:
    return Scale(engine_of(rules))
