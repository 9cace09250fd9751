"""How hard a deal is: how a weak player fares with it, against other deals under the same rules."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from typing import Literal, TypeAlias, get_args

from pazienza import _core, _rules
from pazienza._batch.calls import survey
from pazienza._core import Game
from pazienza._errors import PazienzaError
from pazienza._messages import quoted
from pazienza._rules import Rules

Level: TypeAlias = Literal["easy", "medium", "hard"]

_EASY_BELOW, _HARD_FROM = 0.2, 0.8
_RANDOM_GAMES = 300
# A deal is a puzzle only if a tenth of them go wrong: then a choice matters.
_MOST_WINS_OF_A_PUZZLE = 270
# The scale is so many puzzles from this seed on, without those that so few nodes show to be lost.
_SCALE_DEALS, _SCALE_FIRST_SEED, _SCALE_NODES = 200, 2**62, 1000


def checked_level(level: object) -> Level | None:
    if not isinstance(level, str | None):
        raise TypeError(f"level is a string or None, not {type(level).__name__}")
    known: dict[str | None, Level | None] = {None: None} | {name: name for name in get_args(Level)}
    if level not in known:
        raise PazienzaError(f"level is 'easy', 'medium' or 'hard', not {quoted(str(level))}")
    return known[level]


def grade(rules: Rules[Game], seed: int) -> tuple[float, Level | None]:
    """The share of the puzzles that are easier, and the deal's level if it is a puzzle."""
    ease, scale = _ease(rules, seed), _scale(rules)
    if ease is None:
        return 0.0, None
    difficulty = (len(scale) - bisect_right(scale, ease)) / len(scale)
    return difficulty, "easy" if difficulty < _EASY_BELOW else "medium" if difficulty < _HARD_FROM else "hard"


def _ease(rules: Rules[Game], seed: int) -> int | None:
    """`None` for a deal that is no puzzle."""
    # Even a weak player does not draw at random while there is something to remove.
    options = {name: "when_stuck" if value == "any_time" else value for name, value in rules.options.items()}
    points, wins = _core.ease(_rules.rules(rules.name, **options).deal(seed), _RANDOM_GAMES)
    return points if wins <= _MOST_WINS_OF_A_PUZZLE else None


@cache
def _scale(rules: Rules[Game]) -> list[int]:
    eases = (_ease(rules, seed) for seed in _hopeful_seeds(rules))
    return sorted(islice((ease for ease in eases if ease is not None), _SCALE_DEALS))


def _hopeful_seeds(rules: Rules[Game]) -> Iterator[int]:
    for first in count(_SCALE_FIRST_SEED, _SCALE_DEALS):
        deals = survey(rules, range(first, first + _SCALE_DEALS), _SCALE_NODES, threads=1)
        yield from deals.seeds[deals.verdicts != "unwinnable"].tolist()
