"""What `simulate` and `survey` return."""

import math
import operator
from abc import abstractmethod
from collections import Counter
from functools import cached_property
from statistics import NormalDist
from typing import Any, Generic, Literal, NamedTuple, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from pazienza._base.budget import Budget
from pazienza._base.outcomes import Status
from pazienza._base.public import PublicType
from pazienza._batch.jobs import Columns, GamesJob, Job, Player, PlayerJob, Policy, PolicyJob, SolverJob
from pazienza._batch.seeds import SeedChunk, seed_array
from pazienza._core import PazienzaError, given_seed
from pazienza._replay.replay import Replay
from pazienza._rules import AnyRules, description_of, engine_of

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


class Rows(NamedTuple):
    """The seeds, and the arrays with an entry for each."""

    seeds: SeedChunk
    columns: Columns


class _Results(Generic[JobT], metaclass=PublicType):
    """What a simulation and a survey share."""

    def __init__(self, job: JobT, counts: Counter[str], kept: Rows | None) -> None:
        self._job, self._counts, self._kept = job, counts, kept

    @property
    def rules(self) -> AnyRules:
        """The rules of every game."""
        return cast(AnyRules, self._job.rules)

    @property
    def games(self) -> int:
        """How many seeds there were."""
        return self._counts.total()

    @cached_property
    def seeds(self) -> NDArray[Any]:
        """The seeds in the order given: `uint64`, or strings if one is a `pysol:` seed."""
        return seed_array(self._rows.seeds)

    @property
    def _rows(self) -> Rows:
        if self._kept is None:
            raise PazienzaError("this result has only its totals, because it was made with keep=False")
        return self._kept

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the counts and the columns as tuples, in the order in which the job names them."""
        return {
            "_job": self._job.for_storing(),
            "_counts": tuple(self._counts[outcome] for outcome in self._job.outcomes),
            "_kept": self._kept and (self._kept.seeds, tuple(self._kept.columns.values())),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        stored = state["_job"]
        # The pickles of 0.1 and 0.2 hold an object in place of the dict.
        self._job = self._restored_job(stored if isinstance(stored, dict) else vars(stored))
        self._counts = Counter(dict(zip(self._job.outcomes, state["_counts"], strict=False)))
        self._kept = None
        if state["_kept"] is not None:
            seeds, arrays = state["_kept"]
            self._kept = Rows(seeds, dict(zip(self._job.column_types, arrays, strict=False)))

    @abstractmethod
    def _restored_job(self, stored: dict[str, Any]) -> JobT: ...

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Results):
            return NotImplemented
        if (self._job.for_storing(), self._counts) != (other._job.for_storing(), other._counts):
            return False
        if self._kept is None or other._kept is None:
            return self._kept is other._kept
        columns = self._kept.columns.values(), other._kept.columns.values()
        return np.array_equal(self.seeds, other.seeds) and all(map(np.array_equal, *columns))


class Simulation(_Results[GamesJob]):
    """The games that `simulate` played: totals, and arrays with an entry for each seed."""

    @property
    def player(self) -> Player | Policy | Literal["policy"]:
        """The player's name, or the policy. A pickle or a copy has `"policy"` in place of the policy."""
        policy = self._job.policy if isinstance(self._job, PolicyJob) else None
        return cast(Player, self._job.settings["player"]) if policy is None else policy

    @property
    def wins(self) -> int:
        """How many games were won."""
        return self._counts["won"]

    @property
    def unfinished(self) -> int:
        """How many games were stopped at the step limit, neither won nor lost. Only a policy leaves any."""
        return self._counts["unfinished"]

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
        return self._rows.columns["won"]

    @property
    def score(self) -> NDArray[np.int32]:
        """Each game's final score."""
        return self._rows.columns["score"]

    @property
    def moves(self) -> NDArray[np.int32]:
        """How many moves each game took."""
        return self._rows.columns["moves"]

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
        rows, place = self._rows, operator.index(index)
        if not -self.games <= place < self.games:
            raise IndexError(f"there is no game {place} among {self.games}")
        return Replay.of(self._job.game(given_seed(rows.seeds[place]), rows.columns, place))

    def _restored_job(self, stored: dict[str, Any]) -> GamesJob:
        rules, position, forward_only = stored["rules"], stored["position"], stored.get("forward_only", False)
        start = None if position is None else engine_of(rules).setup(rules, position, 0, True)
        if stored["player"] == "policy":
            return PolicyJob(rules, start, forward_only)
        return PlayerJob(rules, start, forward_only, stored["player"], stored["effort"])

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if isinstance(self._job, PolicyJob) and "unfinished" not in self._counts and self._kept:
            # A pickle of 0.2 counts a policy's unfinished games as lost. Only their moves can tell.
            at_limit = np.flatnonzero(self.moves == description_of(self.rules).step_limit)
            unfinished = sum(self.replay(index).status is Status.PLAYING for index in at_limit)
            self._counts.update(unfinished=unfinished, lost=-unfinished)

    def __repr__(self) -> str:
        stopped = f", {self.unfinished} unfinished at the step limit" if self.unfinished else ""
        share = f" ({self.win_rate:.2%})" if self.games else ""
        player = self._job.settings["player"]
        return f"<Simulation of {self.rules}: {player} won {self.wins} of {self.games}{share}{stopped}>"


class Survey(_Results[SolverJob]):
    """The deals that `survey` solved: totals, and arrays with an entry for each seed."""

    @property
    def winnable(self) -> int:
        """How many deals were won."""
        return self._counts["winnable"]

    @property
    def unwinnable(self) -> int:
        """How many deals were proved lost."""
        return self._counts["unwinnable"]

    @property
    def unknown(self) -> int:
        """How many deals the budget left undecided."""
        return self._counts["unknown"]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the winnable share, whichever way the unknown deals fall."""
        at_most = self.winnable + self.unknown
        return wilson_interval(self.winnable, self.games)[0], wilson_interval(at_most, self.games)[1]

    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """Each deal's verdict: `"winnable"`, `"unwinnable"` or `"unknown"`."""
        words: NDArray[np.str_] = np.array(self._job.outcomes)[self._rows.columns["verdict"]]
        return words

    @property
    def nodes(self) -> NDArray[np.int64]:
        """How many positions each search looked at."""
        return self._rows.columns["nodes"]

    def columns(self) -> dict[str, NDArray[Any]]:
        """The arrays for pandas or Polars: `seed`, `verdict` and `nodes`."""
        return {"seed": self.seeds, "verdict": self.verdicts, "nodes": self.nodes}

    def _restored_job(self, stored: dict[str, Any]) -> SolverJob:
        budget = stored.get("budget") or Budget(stored["max_nodes"], stored["max_memory"])
        return SolverJob(stored["rules"], budget)

    def __repr__(self) -> str:
        counts = f"{self.winnable} winnable, {self.unwinnable} unwinnable, {self.unknown} unknown"
        return f"<Survey of {self.rules}: {counts}>"
