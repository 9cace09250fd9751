"""`trajectories`: games as arrays to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pazienza._base.budget import Budget, checked_effort, checked_threads
from pazienza._base.progress import Progress, progress_bar
from pazienza._base.public import PublicType, public
from pazienza._base.seeds import SeedLike
from pazienza._batch.jobs import GamesJob, Player, Policy, games_job
from pazienza._batch.seeds import SeedChunk, SeedFeed
from pazienza._core import PLAYERS, Game, Origin, read_flag, read_word
from pazienza._rules import Rules, description_of, engine_of, rules_and_start


@dataclass(frozen=True, eq=False, repr=False)
class Trajectories(metaclass=PublicType):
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
    rewards: NDArray[np.float32]
    """The change in score."""
    terminated: NDArray[np.bool_]
    """Whether the move ended the game."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"rewards": None, "terminated": None} | state)  # The pickles of 0.2 lack these.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Trajectories):
            return NotImplemented
        return all(np.array_equal(array, getattr(other, name)) for name, array in vars(self).items())

    def __repr__(self) -> str:
        return f"<Trajectories of {len(self.actions)} moves>"


@public
def trajectories(
    rules: Rules | Game,
    seeds: Iterable[SeedLike],
    player: Player | Policy | Literal["solver"] = "fair",
    *,
    effort: float = 1.0,
    forward_only: bool = False,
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
    effort, threads = checked_effort(effort), checked_threads(threads)
    described, start = rules_and_start(rules)
    origin = Origin(engine_of(described), start, read_flag("forward_only", forward_only))
    all_seeds = SeedFeed(seeds).take_all()
    try:
        episodes = np.arange(len(all_seeds), dtype=np.int64)
    except (MemoryError, OverflowError, ValueError):
        raise MemoryError("the moves of so many seeds do not fit in memory: take fewer at a time") from None
    with progress_bar(len(all_seeds), progress, "trajectories") as show:
        if callable(player):
            job = games_job(rules, player, effort, forward_only=forward_only)
            arrays = origin.record_given(all_seeds, *_follow(job, all_seeds, show), threads)
        else:
            name = read_word("player", player, [*PLAYERS, "solver"])
            arrays = origin.record(all_seeds, name, effort, Budget.for_effort(effort), threads, show)
    observations, masks, actions, rewards, terminated, lengths, won = arrays
    return Trajectories(
        observations.reshape(-1, len(description_of(described).observation_sizes)),
        masks.reshape(-1, len(described.moves)),
        actions,
        episodes.repeat(lengths),
        won.repeat(lengths),
        rewards,
        terminated,
    )


def _follow(job: GamesJob, seeds: SeedChunk, show: Progress) -> tuple[bytes, NDArray[np.uintp]]:
    """The move ids of a policy's games, and the bounds of each game among them."""
    columns = job.new_columns(len(seeds))
    job.fill(seeds, columns, 1, show)
    return b"".join(columns["move_ids"]), np.pad(columns["moves"], (1, 0)).cumsum(dtype=np.uintp)
