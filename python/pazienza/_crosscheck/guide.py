"""The line with which a seed's game begins. Random play alone seldom gets near a win."""

from functools import cache
from random import Random
from typing import Any, NamedTuple

from pazienza._advice.solving import solve
from pazienza._base.outcomes import Verdict
from pazienza._base.seeds import Seed
from pazienza._batch.calls import simulate
from pazienza._batch.jobs import Player
from pazienza._rules import Rules

NEAR_THE_END = 16  # Moves.
_MAX_NODES = 50_000
_FAIR_EFFORT = 0.1
_SAMPLE_SEEDS = range(20)


class Line(NamedTuple):
    """The `moves` of the solver or a player, and whether they are said to win. Random play follows them."""

    moves: list[str]
    wins: bool = False


def opening_line(rules: Rules[Any], seed: Seed, rng: Random) -> Line:
    """Where wins are rare, every one is played out. Elsewhere most games stray from the line or have none."""
    wins_to_spare = _most_deals_are_solved(rules)
    if wins_to_spare and rng.random() < 1 / 2:
        return Line([])
    line = _best_line(rules, seed, rng)
    if (wins_to_spare or not line.wins) and rng.random() < 1 / 2:
        return Line(line.moves[: -rng.randint(1, NEAR_THE_END)])
    return line


def _best_line(rules: Rules[Any], seed: Seed, rng: Random) -> Line:
    solution = solve(rules.deal(seed), _MAX_NODES)
    if solution.verdict is Verdict.WINNABLE:
        return Line([str(move) for move in solution.moves], wins=True)
    if solution.verdict is Verdict.UNWINNABLE and rng.random() < 1 / 2:
        return Line([])
    # The fair player's few wide beams win hard deals in less time than the solver's many.
    player: Player = "fair" if solution.verdict is Verdict.UNKNOWN else "greedy"
    games = simulate(rules, [seed], player, effort=_FAIR_EFFORT, threads=1)
    return Line([str(move) for move in games.replay(0).moves], wins=games.wins == 1)


@cache
def _most_deals_are_solved(rules: Rules[Any]) -> bool:
    verdicts = [solve(rules.deal(seed), _MAX_NODES).verdict for seed in _SAMPLE_SEEDS]
    return verdicts.count(Verdict.WINNABLE) > len(verdicts) / 2
