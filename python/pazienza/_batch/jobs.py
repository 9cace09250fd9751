"""What is done for each seed. A job is a small value, so that it can travel to another machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self, TypeAlias, cast, get_args

import numpy as np
from numpy.typing import NDArray

from pazienza._budget import Budget, checked_effort
from pazienza._core import Game
from pazienza._errors import PazienzaError
from pazienza._messages import quoted
from pazienza._outcomes import Verdict
from pazienza._rules import Rules, require_rules
from pazienza._seed_lists import SeedChunk
from pazienza._seeds import Seed

Player: TypeAlias = Literal["random", "greedy", "fair"]
Arrays: TypeAlias = tuple[NDArray[Any], ...]
Progress: TypeAlias = Callable[[int], object]


@dataclass(frozen=True)
class Job(ABC):
    """It gives one array for each of its `columns`. The first holds a place in `outcomes`."""

    name: ClassVar[str]
    columns: ClassVar[dict[str, type[np.generic]]]
    outcomes: ClassVar[tuple[str, ...]]
    rules: Rules[Game]

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """What the results depend on, besides the rules and the seeds."""

    @abstractmethod
    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None: ...

    def new_arrays(self, length: int) -> Arrays:
        return tuple(np.empty(length, dtype) for dtype in self.columns.values())

    def count_outcomes(self, arrays: Arrays) -> NDArray[np.int64]:
        places = arrays[0].view(np.uint8)
        return np.array([np.count_nonzero(places == place) for place in range(len(self.outcomes))])


@dataclass(frozen=True)
class SimulationJob(Job):
    name = "simulate"
    columns: ClassVar = {"won": np.bool_, "score": np.int32, "moves": np.int32}
    outcomes = ("0", "1")
    position: str | None  # As text, so that later moves in the user's game change nothing.
    player: Player
    effort: float

    @classmethod
    def checked(cls, rules: Rules[Game] | Game, player: object, effort: object) -> Self:
        if not isinstance(player, str):
            raise TypeError(f"player is a string, not {type(player).__name__}")
        if player not in get_args(Player):
            players = ", ".join(get_args(Player))
            raise PazienzaError(f"unknown player {quoted(player)}: the players are {players}")
        rules, position = (rules.rules, rules.position()) if isinstance(rules, Game) else (rules, None)
        require_rules(rules)
        return cls(rules, position, cast(Player, player), checked_effort(effort))

    @property
    def settings(self) -> dict[str, Any]:
        return {"player": self.player, "effort": self.effort}

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        won, score, moves = arrays
        self.rules._engine.simulate(
            seeds, self._start(), self.player, self.effort, threads, won, score, moves, progress
        )

    def played(self, seed: Seed) -> Game:
        """The finished game that `fill` counts for this seed."""
        start = self._start()
        game = self.rules.deal(seed) if start is None else start.resample(seed)
        for move in self.rules._engine.playout(seed, start, self.player, self.effort):
            game.play(move)
        return game

    def _start(self) -> Game | None:
        return None if self.position is None else self.rules._engine.setup(self.rules, self.position, 0)


@dataclass(frozen=True)
class SurveyJob(Job):
    name = "survey"
    columns: ClassVar = {"verdict": np.uint8, "nodes": np.int64}
    outcomes = tuple(verdict.value for verdict in Verdict)
    budget: Budget

    @property
    def settings(self) -> dict[str, Any]:
        return {"max_nodes": self.budget.max_nodes, "max_memory": self.budget.max_memory}

    def fill(self, seeds: SeedChunk, arrays: Arrays, threads: int, progress: Progress | None) -> None:
        verdicts, nodes = arrays
        self.rules._engine.survey(
            seeds, self.budget.max_nodes, self.budget.max_memory, threads, verdicts, nodes, progress
        )
