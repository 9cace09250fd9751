"""A user's policy as a player."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pazienza._arguments import action_array
from pazienza._batch.jobs import Arrays, PlayingJob, Progress
from pazienza._seed_lists import SeedChunk
from pazienza._seeds import Seed

Policy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.int8]], ArrayLike]


@dataclass(frozen=True)
class PolicyJob(PlayingJob):
    """A policy may be random or go on learning, so its games cannot be played again: their moves are kept."""

    columns: ClassVar = PlayingJob.columns | {"move_ids": np.object_, "unfinished": np.bool_}
    outcomes: ClassVar = (*PlayingJob.outcomes, "unfinished")
    player: Policy | str = field(compare=False)
    keeps_moves: bool = field(compare=False)

    @property
    def settings(self) -> dict[str, Any]:
        return {"player": "policy"}

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        def choose(observations: NDArray[np.uint8], masks: NDArray[np.int8], done: int) -> NDArray[np.int64]:
            if progress is not None:
                progress(done)
            count = len(masks)
            return action_array(cast(Policy, self.player)(observations, masks), count)

        kept = arrays[3] if self.keeps_moves else None
        self.origin.follow(seeds, choose, self.rules._step_limit, arrays[:3], kept, arrays[4])

    def count_outcomes(self, arrays: Arrays) -> tuple[int, ...]:
        not_won, wins = super().count_outcomes(arrays)
        unfinished = int(np.count_nonzero(arrays[4]))
        return not_won - unfinished, wins, unfinished

    def move_ids(self, seed: Seed, row: tuple[Any, ...]) -> bytes:
        return cast(bytes, row[3])

    def for_storing(self) -> Self:
        """A policy often cannot be pickled, and its code may be gone when a pickle is read."""
        return replace(self, player="policy")
