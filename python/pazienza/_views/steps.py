"""The steps of a review, and how they are told."""

from collections.abc import Sequence
from dataclasses import dataclass

from pazienza._core import Move

# A smaller change of the chance is within the noise of its estimate.
NOTABLE = 0.02
# How many mistakes the command and the page put into words.
LISTED_MISTAKES = 5


@dataclass(frozen=True)
class ReviewStep:
    """A `move` and the `best` one. `chance - cost + luck` is the chance after it."""

    __module__ = "pazienza"

    move: Move
    best: Move
    chance: float
    cost: float
    luck: float


def mistakes(steps: Sequence[ReviewStep]) -> list[int]:
    """The indices of the moves with a notable cost, dearest first."""
    found = (index for index, step in enumerate(steps) if step.cost >= NOTABLE)
    return sorted(found, key=lambda index: -steps[index].cost)


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


def mistake_words(index: int, step: ReviewStep) -> str:
    fall = f"from {percent(step.chance)} to {percent(max(0.0, step.chance - step.cost))}"
    return f"Move {index + 1}, {step.move}, took the chance of a win {fall}: {step.best} was better."


def luck_words(index: int, step: ReviewStep) -> str:
    return f"Move {index + 1}, {step.move}, was {'good' if step.luck > 0 else 'bad'} luck: {step.luck:+.0%}."
