"""The steps of a review, and how they are told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pazienza._base.public import PublicType
from pazienza._core import Game, Move
from pazienza._views.view import counted

# A smaller change of the chance is within the noise of its estimate.
NOTABLE = 0.02
_NOTABLE_IN_ALL = 0.1
# How many moves of a better line are put into words.
_SHOWN_MOVES = 8


@dataclass(frozen=True)
class ReviewStep(metaclass=PublicType):
    """A `move` and the `best` one, which starts a better `line` if the move has a cost.

    `chance - cost + luck` is the chance after it, and `leaves_no_win` says that this is a proved 0.
    """

    move: Move
    best: Move
    chance: float
    cost: float
    luck: float
    line: tuple[Move, ...] = ()
    leaves_no_win: bool = False


def mistakes(steps: Sequence[ReviewStep]) -> list[int]:
    """The indices of the moves with a notable cost or that gave up a sure win, worst first."""
    found = (at for at, step in enumerate(steps) if step.cost >= NOTABLE or (step.cost and step.chance == 1))
    return sorted(found, key=lambda index: -steps[index].cost)


def chance_after(step: ReviewStep) -> float:
    return round(step.chance - step.cost + step.luck, 12)


def percent(chance: float, *, is_lost: bool = False, is_estimate: bool = True) -> str:
    """Only what is certain is 0% or 100%, and a guess says "about"."""
    if chance <= 0:
        return "0%" if is_lost else "no win found"
    if chance >= 1:
        return "100%"
    if 0.01 <= chance <= 0.99:
        return f"about {chance:.0%}" if is_estimate else f"{chance:.0%}"
    if is_estimate:
        return f"about {min(max(chance, 0.001), 0.999):.1%}"
    return "under 1%" if chance < 0.01 else "over 99%"


def line_words(line: Sequence[Move], most: int | None = None) -> str:
    shown = line[:most]
    more = f" and {counted(len(line) - len(shown), 'more move')}" if shown != line else ""
    return " ".join(map(str, shown)) + more


def mistake_words(
    index: int, step: ReviewStep, *, with_line: bool = True, name: Callable[[Move], str] = str
) -> str:
    """`name` writes the move that was played, and the better one."""
    after = percent(step.chance - step.cost, is_lost=step.leaves_no_win)
    fall = f"took the chance of a win from {percent(step.chance)} to {after}"
    words = f"Move {index + 1}, {name(step.move)}, {fall}: {name(step.best)} was better"
    rest = line_words(step.line[1:], _SHOWN_MOVES)
    return f"{words}, followed by {rest}." if with_line and rest else f"{words}."


def start_words(steps: Sequence[ReviewStep]) -> str:
    if steps[0].chance == 1:
        return "A sure win was there from the start."
    if steps[0].chance > 0:
        return f"The chance of a win was {percent(steps[0].chance)} at the start."
    return "No win was found at the start."


def summary_lines(game: Game, steps: Sequence[ReviewStep], *, most_listed: int | None = None) -> list[str]:
    """How the reviewed game began and how it stands; and then its luck and the number of its mistakes.

    With `most_listed`, the summary leads into a list of at most so many mistakes, the worst first.
    """
    now = percent(chance_after(steps[-1]), is_lost=steps[-1].leaves_no_win)
    standing = f"The game is {game.status}." if game.is_over else f"Chance of a win now: {now}."
    count = _mistake_count_words(len(mistakes(steps)), most_listed)
    return [f"{start_words(steps)} {standing}", f"{_total_luck_words(steps)} {count}"]


def _mistake_count_words(count: int, most_listed: int | None) -> str:
    if count == 0:
        return "No move was a mistake."
    if count == 1:
        return "There was one mistake."
    if most_listed is None:
        return f"There were {count} mistakes."
    if count > most_listed:
        return f"There were {count} mistakes, and these are the worst {most_listed}."
    return f"There were {count} mistakes, the worst first."


def _total_luck_words(steps: Sequence[ReviewStep]) -> str:
    total = sum(step.luck for step in steps)
    if abs(total) < _NOTABLE_IN_ALL:
        return "Luck played little part."
    return f"The cards that turned up were {'in your favour' if total > 0 else 'against you'}."


def luck_words(index: int, step: ReviewStep, name: Callable[[Move], str] = str) -> str:
    kind = "good" if step.luck > 0 else "bad"
    return f"Move {index + 1}, {name(step.move)}, was {kind} luck: about {step.luck:+.0%}."
