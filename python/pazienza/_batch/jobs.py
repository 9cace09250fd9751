"""What is done for each seed. A job is a small value, so that it can travel to another machine."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from types import SimpleNamespace
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget, checked_effort
from pazienza._base.outcomes import Verdict
from pazienza._base.progress import Progress
from pazienza._base.seeds import Seed
from pazienza._batch.seeds import SeedChunk
from pazienza._core import PLAYERS, Game, Origin, PazienzaError, read_flag, read_string, read_word, survey
from pazienza._rules import Rules, engine_of, rules_and_start

Player: TypeAlias = Literal["random", "greedy", "fair"]
Policy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.int8]], ArrayLike]
Columns: TypeAlias = dict[str, NDArray[Any]]
"""The results of some seeds: arrays with an entry for each, by name."""


@dataclass(frozen=True)
class Job(ABC):
    name: ClassVar[str]
    column_types: ClassVar[dict[str, type[np.generic]]]
    # The ways in which a seed's work can end.
    outcomes: ClassVar[tuple[str, ...]]
    # What a study file means where its header leaves a setting out.
    default_settings: ClassVar[dict[str, Any]]
    rules: Rules[Game]

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The solver's budget, or the player and its effort."""

    @abstractmethod
    def fill(self, seeds: SeedChunk, columns: Columns, threads: int, progress: Progress | None) -> None:
        """Unless a policy plays, the results of as many first seeds as `progress` is told are final."""

    @abstractmethod
    def count_outcomes(self, columns: Columns) -> Counter[str]: ...

    def new_columns(self, length: int) -> Columns:
        return {name: np.empty(length, dtype) for name, dtype in self.column_types.items()}

    def for_storing(self) -> dict[str, Any]:
        """The fields of this job that are pickled with its results."""
        return {"rules": self.rules} | self.settings


@dataclass(frozen=True)
class SolverJob(Job):
    """Solves the deal of each seed. The column `verdict` holds a place in `outcomes`."""

    name = "survey"
    column_types: ClassVar = {"verdict": np.uint8, "nodes": np.int64}
    outcomes = tuple(verdict.value for verdict in Verdict)
    default_settings: ClassVar = asdict(Budget(DEFAULT_MAX_NODES, DEFAULT_MAX_MEMORY))
    budget: Budget

    @property
    def settings(self) -> dict[str, Any]:
        return asdict(self.budget)

    def fill(self, seeds: SeedChunk, columns: Columns, threads: int, progress: Progress | None) -> None:
        survey(
            engine_of(self.rules), seeds, self.budget, threads, columns["verdict"], columns["nodes"], progress
        )

    def count_outcomes(self, columns: Columns) -> Counter[str]:
        verdicts = columns["verdict"]
        return Counter({name: _count(verdicts == place) for place, name in enumerate(self.outcomes)})


@dataclass(frozen=True)
class GamesJob(Job):
    """Plays one game for each seed: its deal, or `start` with hidden cards that come from the seed."""

    name = "simulate"
    column_types: ClassVar = {"won": np.bool_, "score": np.int32, "moves": np.int32}
    outcomes: ClassVar[tuple[str, ...]] = ("lost", "won")
    default_settings: ClassVar = {"player": "random", "effort": 1.0}
    start: Game | None
    # Leaves out the moves that could go round in a cycle, such as a Two's from one row's start to another's.
    forward_only: bool

    @property
    def origin(self) -> Origin:
        """What plays these games in the engine."""
        return Origin(engine_of(self.rules), self.start, self.forward_only)

    def count_outcomes(self, columns: Columns) -> Counter[str]:
        wins = _count(columns["won"])
        return Counter(lost=len(columns["won"]) - wins, won=wins)

    def game(self, seed: Seed, columns: Columns, index: int) -> Game:
        """The game whose results `fill` put at this index."""
        game = self.rules.deal(seed) if self.start is None else self.start.resample(seed)
        for move_id in self._move_ids(seed, columns, index):
            game.play(move_id)
        if (game.score, len(game.history)) != (columns["score"][index], columns["moves"][index]):
            raise PazienzaError(
                f"this result comes from another version of pazienza, whose player played seed {seed} "
                "differently: run the simulation again"
            )
        return game

    @abstractmethod
    def _move_ids(self, seed: Seed, columns: Columns, index: int) -> Iterable[int]: ...

    def for_storing(self) -> dict[str, Any]:
        position = None if self.start is None else self.start.position()
        return super().for_storing() | {"position": position, "forward_only": self.forward_only}


@dataclass(frozen=True)
class PlayerJob(GamesJob):
    """The games of a built-in player. They come out the same each time, so their moves are not kept."""

    player: str
    effort: float

    @property
    def settings(self) -> dict[str, Any]:
        return {"player": self.player, "effort": self.effort}

    def fill(self, seeds: SeedChunk, columns: Columns, threads: int, progress: Progress | None) -> None:
        results = columns["won"], columns["score"], columns["moves"]
        self.origin.simulate(seeds, self.player, self.effort, threads, results, progress)

    def _move_ids(self, seed: Seed, columns: Columns, index: int) -> Iterable[int]:
        return self.origin.moves(seed, self.player, self.effort)


@dataclass(frozen=True)
class PolicyJob(GamesJob):
    """The games of a user's function. It may be random or go on learning, so their moves must be kept."""

    column_types: ClassVar = GamesJob.column_types | {"move_ids": np.object_, "unfinished": np.bool_}
    outcomes = (*GamesJob.outcomes, "unfinished")
    # Stored results have none: a function often cannot be pickled, and its code may go.
    policy: Policy | None = None
    # False if only the counts are wanted. `game` cannot then be called.
    keeps_moves: bool = True

    @property
    def settings(self) -> dict[str, Any]:
        return {"player": "policy"}

    def fill(self, seeds: SeedChunk, columns: Columns, threads: int, progress: Progress | None) -> None:
        assert self.policy is not None
        results = columns["won"], columns["score"], columns["moves"]
        move_ids = columns["move_ids"] if self.keeps_moves else None
        self.origin.follow(seeds, self.policy, results, move_ids, columns["unfinished"], progress)

    def count_outcomes(self, columns: Columns) -> Counter[str]:
        counts = super().count_outcomes(columns)
        counts["unfinished"] = _count(columns["unfinished"])
        counts["lost"] -= counts["unfinished"]
        return counts

    def _move_ids(self, seed: Seed, columns: Columns, index: int) -> Iterable[int]:
        move_ids: bytes = columns["move_ids"][index]
        return move_ids


def games_job(
    rules: Rules[Game] | Game,
    player: str | Policy,
    effort: object,
    *,
    keeps_moves: bool = True,
    forward_only: bool = False,
) -> GamesJob:
    """The job for a user's arguments, which it checks."""
    if not callable(player):
        player = read_word("player", read_string("player", player, "a string or a policy"), PLAYERS)
    rules, start = rules_and_start(rules)
    # Later moves in the user's game must change nothing.
    start = None if start is None else start.copy()
    forward_only, effort = read_flag("forward_only", forward_only), checked_effort(effort)
    if callable(player):
        return PolicyJob(rules, start, forward_only, player, keeps_moves)
    return PlayerJob(rules, start, forward_only, player, effort)


def _count(flags: NDArray[np.bool_]) -> int:
    return int(np.count_nonzero(flags))


# The pickles of 0.1 and 0.2 name these classes, of which only the fields are read.
SimulationJob = SurveyJob = SimpleNamespace
