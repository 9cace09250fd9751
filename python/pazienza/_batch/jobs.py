"""What is done for each seed. A job is a small value, so that it can travel to another machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget, checked_effort
from pazienza._base.outcomes import Verdict
from pazienza._base.progress import Progress
from pazienza._base.seeds import Seed, SeedChunk
from pazienza._core import PLAYERS, Game, Origin, read_flag, read_string, read_word, survey
from pazienza._rules import Rules, rules_and_start

Player: TypeAlias = Literal["random", "greedy", "fair"]
Policy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.int8]], ArrayLike]
Arrays: TypeAlias = tuple[NDArray[Any], ...]


@dataclass(frozen=True)
class Job(ABC):
    name: ClassVar[str]
    default_settings: ClassVar[dict[str, Any]]
    rules: Rules[Game]

    @property
    @abstractmethod
    def columns(self) -> dict[str, type[np.generic]]:
        """The arrays that `fill` fills. The first holds a place in `outcomes`."""

    @property
    @abstractmethod
    def outcomes(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """What the results depend on, besides the rules and the seeds."""

    @abstractmethod
    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None: ...

    def new_arrays(self, length: int) -> Arrays:
        return tuple([np.empty(length, dtype) for dtype in self.columns.values()])

    def count_outcomes(self, arrays: Arrays) -> tuple[int, ...]:
        places = arrays[0].view(np.uint8)
        return tuple(int(np.count_nonzero(places == place)) for place in range(len(self.outcomes)))

    def for_storing(self) -> dict[str, Any]:
        """This job as a pickle of its results holds it."""
        return {"rules": self.rules} | self.settings


@dataclass(frozen=True)
class SimulationJob(Job):
    """One game for each seed: its deal, or `position` with a hidden future that comes from the seed."""

    name = "simulate"
    default_settings: ClassVar = {"player": "random", "effort": 1.0}
    position: str | None  # As text, so that later moves in the user's game change nothing.
    player: str | Policy
    effort: float = 1.0
    # A policy may be random or go on learning, so its games cannot be played again.
    keeps_moves: bool = True
    forward_only: bool = False

    @classmethod
    def checked(
        cls,
        rules: Rules[Game] | Game,
        player: str | Policy,
        effort: object,
        keep: bool = True,
        forward_only: bool = False,
    ) -> Self:
        if not callable(player):
            player = read_word("player", read_string("player", player, "a string or a policy"), PLAYERS)
        rules, start = rules_and_start(rules)
        position, forward_only = (
            None if start is None else start.position(),
            read_flag("forward_only", forward_only),
        )
        job = cls(rules, position, player, checked_effort(effort), keep, forward_only)
        vars(job)["origin"] = Origin(
            rules._engine, start, forward_only
        )  # Quicker than reading the text again.
        return job

    @property
    def has_policy(self) -> bool:
        """Results are stored with "policy" in its place: often it cannot be pickled, and its code may go."""
        return callable(self.player) or self.player == "policy"

    @property
    def columns(self) -> dict[str, type[np.generic]]:
        of_policy = {"move_ids": np.object_, "unfinished": np.bool_} if self.has_policy else {}
        return {"won": np.bool_, "score": np.int32, "moves": np.int32, **of_policy}

    @property
    def outcomes(self) -> tuple[str, ...]:
        return ("0", "1", "unfinished") if self.has_policy else ("0", "1")

    @property
    def settings(self) -> dict[str, Any]:
        return {"player": "policy"} if self.has_policy else {"player": self.player, "effort": self.effort}

    @cached_property
    def origin(self) -> Origin:
        return Origin(self.rules._engine, self._start(), self.forward_only)

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        if callable(self.player):
            kept = arrays[3] if self.keeps_moves else None
            self.origin.follow(seeds, self.player, arrays[:3], kept, arrays[4], progress)
        else:
            self.origin.simulate(seeds, self.player, self.effort, threads, arrays, progress)

    def count_outcomes(self, arrays: Arrays) -> tuple[int, ...]:
        wins = int(np.count_nonzero(arrays[0]))
        unfinished = [int(np.count_nonzero(arrays[4]))] if self.has_policy else []
        return len(arrays[0]) - wins - sum(unfinished), wins, *unfinished

    def played(self, seed: Seed, row: tuple[Any, ...]) -> Game:
        """The game for which `fill` gave this row."""
        start = self._start()
        game = self.rules.deal(seed) if start is None else start.resample(seed)
        for move_id in (
            row[3] if self.has_policy else self.origin.moves(seed, cast(str, self.player), self.effort)
        ):
            game.play(move_id)
        return game

    def for_storing(self) -> dict[str, Any]:
        return super().for_storing() | {"position": self.position, "forward_only": self.forward_only}

    def _start(self) -> Game | None:
        return None if self.position is None else self.rules._engine.setup(self.rules, self.position, 0)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "origin"}


@dataclass(frozen=True)
class SurveyJob(Job):
    name = "survey"
    columns: ClassVar = {"verdict": np.uint8, "nodes": np.int64}
    outcomes = tuple(verdict.value for verdict in Verdict)
    default_settings: ClassVar = vars(Budget(DEFAULT_MAX_NODES, DEFAULT_MAX_MEMORY))
    budget: Budget

    @property
    def settings(self) -> dict[str, Any]:
        return vars(self.budget)

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        survey(self.rules._engine, seeds, self.budget, threads, arrays[0], arrays[1], progress)
