"""What is done for each seed. A job is a small value, so that it can travel to another machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from pazienza._budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget, checked_effort
from pazienza._core import Game, Origin
from pazienza._errors import PazienzaError
from pazienza._messages import quoted
from pazienza._outcomes import Verdict
from pazienza._rules import Rules, rules_and_start
from pazienza._seed_lists import SeedChunk
from pazienza._seeds import Seed

Player: TypeAlias = Literal["random", "greedy", "fair"]
PLAYERS = get_args(Player)
Arrays: TypeAlias = tuple[NDArray[Any], ...]
Progress: TypeAlias = Callable[[int], object]


@dataclass(frozen=True)
class Job(ABC):
    """It gives one array for each of its `columns`. The first holds a place in `outcomes`."""

    name: ClassVar[str]
    columns: ClassVar[dict[str, type[np.generic]]]
    outcomes: ClassVar[tuple[str, ...]]
    default_settings: ClassVar[dict[str, Any]] = {}
    rules: Rules[Game]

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

    def for_storing(self) -> Self:
        """This job as a pickle of its results holds it."""
        return self


@dataclass(frozen=True)
class PlayingJob(Job):
    """One game for each seed: its deal, or `position` with a hidden future that comes from the seed."""

    name = "simulate"
    columns: ClassVar[dict[str, type[np.generic]]] = {"won": np.bool_, "score": np.int32, "moves": np.int32}
    outcomes: ClassVar[tuple[str, ...]] = ("0", "1")
    position: str | None  # As text, so that later moves in the user's game change nothing.
    player: object

    @classmethod
    def of(cls, rules_or_game: Rules[Game] | Game, *fields: object) -> Self:
        rules, start = rules_and_start(rules_or_game)
        job = cls(rules, None if start is None else start.position(), *fields)
        vars(job)["origin"] = Origin(rules._engine, start)  # Quicker than reading the text again.
        return job

    @cached_property
    def origin(self) -> Origin:
        return Origin(self.rules._engine, self._start())

    @abstractmethod
    def move_ids(self, seed: Seed, row: tuple[Any, ...]) -> bytes:
        """The moves of the game for which `fill` gave this row."""

    def count_outcomes(self, arrays: Arrays) -> tuple[int, ...]:
        wins = int(np.count_nonzero(arrays[0]))
        return len(arrays[0]) - wins, wins

    def played(self, seed: Seed, row: tuple[Any, ...]) -> Game:
        start = self._start()
        game = self.rules.deal(seed) if start is None else start.resample(seed)
        for move_id in self.move_ids(seed, row):
            game.play(move_id)
        return game

    def _start(self) -> Game | None:
        return None if self.position is None else self.rules._engine.setup(self.rules, self.position, 0)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "origin"}


@dataclass(frozen=True)
class SimulationJob(PlayingJob):
    default_settings: ClassVar = {"player": "random", "effort": 1.0}
    player: str
    effort: float

    @classmethod
    def checked(cls, rules: Rules[Game] | Game, player: object, effort: object) -> Self:
        return cls.of(rules, checked_player(player, PLAYERS, "a string or a policy"), checked_effort(effort))

    @property
    def settings(self) -> dict[str, Any]:
        return {"player": self.player, "effort": self.effort}

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        self.origin.simulate(seeds, self.player, self.effort, threads, arrays, progress)

    def move_ids(self, seed: Seed, row: tuple[Any, ...]) -> bytes:
        return self.origin.moves(seed, self.player, self.effort)


def checked_player(player: object, names: tuple[str, ...], expected: str = "a string") -> str:
    if not isinstance(player, str):
        raise TypeError(f"player is {expected}, not {type(player).__name__}")
    if player not in names:
        raise PazienzaError(f"unknown player {quoted(player)}: the players are {', '.join(names)}")
    return player


@dataclass(frozen=True)
class SurveyJob(Job):
    name = "survey"
    columns: ClassVar = {"verdict": np.uint8, "nodes": np.int64}
    outcomes = tuple(verdict.value for verdict in Verdict)
    default_settings: ClassVar = {"max_nodes": DEFAULT_MAX_NODES, "max_memory": DEFAULT_MAX_MEMORY}
    budget: Budget

    @property
    def settings(self) -> dict[str, Any]:
        return {"max_nodes": self.budget.max_nodes, "max_memory": self.budget.max_memory}

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        verdicts, nodes = arrays
        self.rules._engine.survey(
            seeds, self.budget.max_nodes, self.budget.max_memory, threads, verdicts, nodes, progress
        )
