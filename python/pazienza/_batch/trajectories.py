"""`trajectories`: games as arrays to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pazienza._base.budget import Budget, checked_effort, checked_threads
from pazienza._base.progress import progress_bar
from pazienza._base.seeds import SeedFeed, SeedLike
from pazienza._batch.jobs import Player
from pazienza._core import PLAYERS, Game, Origin, read_word
from pazienza._rules import Rules, rules_and_start


@dataclass(frozen=True, eq=False, repr=False)
class Trajectories:
    """Arrays with a row for each move, game after game in the order of the seeds."""

    observations: NDArray[np.uint8]
    """What the player saw before the move."""
    masks: NDArray[np.int8]
    """An entry for each move id: 1 if the move was legal."""
    actions: NDArray[np.int64]
    """The move's id."""
    episode: NDArray[np.int64]
    """The place of the game's seed among the seeds."""
    won: NDArray[np.bool_]
    """Whether the game was won in the end."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Trajectories):
            return NotImplemented
        return all(np.array_equal(array, getattr(other, name)) for name, array in vars(self).items())

    def __repr__(self) -> str:
        return f"<Trajectories of {len(self.actions)} moves>"


def trajectories(
    rules: Rules[Game] | Game,
    seeds: Iterable[SeedLike],
    player: Player | Literal["solver"] = "fair",
    *,
    effort: float = 1.0,
    threads: int | None = None,
    progress: bool = False,
) -> Trajectories:
    """Record each move of the games that `simulate` plays, with what the player saw.

    The `"solver"` gives rows only for the deals that it wins, and `effort` scales its default budget.

    >>> data = pz.trajectories(pz.Roman(), range(100), "greedy")
    >>> len(data.actions) == pz.simulate(pz.Roman(), range(100), "greedy").moves.sum().item()
    True
    >>> data.observations.shape[1], data.masks.shape[1]
    (105, 111)
    """
    name, effort = read_word("player", player, [*PLAYERS, "solver"]), checked_effort(effort)
    rules, start = rules_and_start(rules)
    origin, threads = Origin(rules._engine, start), checked_threads(threads)
    all_seeds = SeedFeed(seeds).take_all()
    try:
        episodes = np.arange(len(all_seeds), dtype=np.int64)
    except (MemoryError, OverflowError, ValueError):
        raise MemoryError("the moves of so many seeds do not fit in memory: take fewer at a time") from None
    with progress_bar(len(all_seeds), progress, "trajectories") as show:
        move_ids, lengths, won = origin.record(
            all_seeds, name, effort, Budget.for_effort(effort), threads, show
        )
        observations = np.empty((len(move_ids), len(rules._description.observation_sizes)), np.uint8)
        masks = np.empty((len(move_ids), len(rules.moves)), np.int8)
        origin.observe_games(all_seeds, move_ids, lengths, observations, masks, threads)
    actions = move_ids.astype(np.int64)
    return Trajectories(observations, masks, actions, episodes.repeat(lengths), won.repeat(lengths))
