"""What `simulate` and `survey` return."""

import math
import operator
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any, Generic, Literal, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from pazienza._base.budget import Budget
from pazienza._base.outcomes import Status
from pazienza._base.seeds import SeedChunk, seed_array
from pazienza._batch.jobs import Arrays, Job, Player, Policy, SimulationJob, SurveyJob
from pazienza._core import PazienzaError, given_seed
from pazienza._replay.replay import Replay
from pazienza._rules import AnyRules

JobT = TypeVar("JobT", bound=Job)

_Z_95 = NormalDist().inv_cdf(0.975)


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share."""
    if trials == 0:
        return 0.0, 1.0
    centre = hits + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(hits * (trials - hits) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    # Rounding must not push an end off 0 or 1.
    return (centre - spread) / scale if hits else 0.0, (centre + spread) / scale if hits < trials else 1.0


@dataclass(frozen=True, eq=False, repr=False)
class _Results(Generic[JobT]):
    _job: JobT
    _counts: tuple[int, ...]  # Of each of the job's outcomes.
    _kept: tuple[SeedChunk, Arrays] | None

    @property
    def rules(self) -> AnyRules:
        """The rules of every game."""
        return cast(AnyRules, self._job.rules)

    @property
    def games(self) -> int:
        """How many seeds there were."""
        return sum(self._counts)

    @cached_property
    def seeds(self) -> NDArray[Any]:
        """The seeds in the order given: `uint64`, or strings if one is a `pysol:` seed."""
        return seed_array(self._rows[0])

    @property
    def _rows(self) -> tuple[SeedChunk, Arrays]:
        if self._kept is None:
            raise PazienzaError("this result has only its totals, because it was made with keep=False")
        return self._kept

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_job": self._job.for_storing()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Results):
            return NotImplemented
        if (self._job.for_storing(), self._counts) != (other._job.for_storing(), other._counts):
            return False
        if self._kept is None or other._kept is None:
            return self._kept is other._kept
        return all(map(np.array_equal, (self.seeds, *self._kept[1]), (other.seeds, *other._kept[1])))


class Simulation(_Results[SimulationJob]):
    """The games that `simulate` played: totals, and arrays with an entry for each seed."""

    @property
    def player(self) -> Player | Policy | Literal["policy"]:
        """The player's name, or the policy. A pickle or a copy has `"policy"` in place of the policy."""
        return cast(Player | Policy, self._job.player)

    @property
    def wins(self) -> int:
        """How many games were won."""
        return self._counts[True]

    @property
    def unfinished(self) -> int:
        """How many games were stopped at the step limit, neither won nor lost. Only a policy leaves any."""
        return sum(self._counts[2:])

    @property
    def win_rate(self) -> float:
        """The share of the games that were won; NaN if there were none."""
        return self.wins / self.games if self.games else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        return wilson_interval(self.wins, self.games)

    @property
    def won(self) -> NDArray[np.bool_]:
        """Whether each game was won."""
        return self._rows[1][0]

    @property
    def score(self) -> NDArray[np.int32]:
        """Each game's final score."""
        return self._rows[1][1]

    @property
    def moves(self) -> NDArray[np.int32]:
        """How many moves each game took."""
        return self._rows[1][2]

    def columns(self) -> dict[str, NDArray[Any]]:
        """The arrays for pandas or Polars: `seed`, `won`, `score` and `moves`."""
        # Polars sums in the column's own width, which ten million games would overflow.
        score, moves = self.score.astype(np.int64), self.moves.astype(np.int64)
        return {"seed": self.seeds, "won": self.won, "score": score, "moves": moves}

    def replay(self, index: SupportsIndex, /) -> Replay:
        """The game at this place in the arrays.

        >>> games = pz.simulate(pz.Roman(), range(1000))
        >>> print(games.replay(games.won.argmax()).status)
        won
        """
        (seeds, arrays), place = self._rows, operator.index(index)
        if not -self.games <= place < self.games:
            raise IndexError(f"there is no game {place} among {self.games}")
        return Replay.of(self._job.played(given_seed(seeds[place]), tuple(array[place] for array in arrays)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        job = state["_job"]  # The pickles of 0.1 and 0.2 hold the job itself.
        vars(self).update(state, _job=SimulationJob(**job) if isinstance(job, dict) else job)
        if len(self._counts) < len(self._job.outcomes):
            # An older pickle counts a policy's unfinished games as lost. Only their moves can tell.
            at_limit = np.flatnonzero(self.moves == self.rules._description.step_limit) if self._kept else ()
            unfinished = sum(self.replay(index).status is Status.PLAYING for index in at_limit)
            vars(self)["_counts"] = self._counts[False] - unfinished, self.wins, unfinished

    def __repr__(self) -> str:
        stopped = f", {self.unfinished} unfinished at the step limit" if self.unfinished else ""
        share = f" ({self.win_rate:.2%})" if self.games else ""
        player = self._job.settings["player"]
        return f"<Simulation of {self.rules}: {player} won {self.wins} of {self.games}{share}{stopped}>"


class Survey(_Results[SurveyJob]):
    """The deals that `survey` solved: totals, and arrays with an entry for each seed."""

    @property
    def winnable(self) -> int:
        """How many deals were won."""
        return self._counts[0]

    @property
    def unwinnable(self) -> int:
        """How many deals were proved lost."""
        return self._counts[1]

    @property
    def unknown(self) -> int:
        """How many deals the budget left undecided."""
        return self._counts[2]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the winnable share, whichever way the unknown deals fall."""
        at_most = self.winnable + self.unknown
        return wilson_interval(self.winnable, self.games)[0], wilson_interval(at_most, self.games)[1]

    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """Each deal's verdict: `"winnable"`, `"unwinnable"` or `"unknown"`."""
        words: NDArray[np.str_] = np.array(self._job.outcomes)[self._rows[1][0]]
        return words

    @property
    def nodes(self) -> NDArray[np.int64]:
        """How many positions each search looked at."""
        return self._rows[1][1]

    def columns(self) -> dict[str, NDArray[Any]]:
        """The arrays for pandas or Polars: `seed`, `verdict` and `nodes`."""
        return {"seed": self.seeds, "verdict": self.verdicts, "nodes": self.nodes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        job = state["_job"]
        vars(self).update(
            state, _job=SurveyJob(job.pop("rules"), Budget(**job)) if isinstance(job, dict) else job
        )

    def __repr__(self) -> str:
        counts = f"{self.winnable} winnable, {self.unwinnable} unwinnable, {self.unknown} unknown"
        return f"<Survey of {self.rules}: {counts}>"
