"""How the command and the board tell the best that a deal allows."""

from pazienza import _core
from pazienza._advice.optimum import Optimum
from pazienza._core import Game
from pazienza._rules import description_of
from pazienza._views.view import counted


def reached_words(best: Optimum, game: Game, goal: str) -> str:
    """Such as "1,290 points in 49 moves"."""
    return f"{_value_words(game, goal, best.value)} in {counted(len(best.moves), 'move')}"


def _value_words(game: Game, goal: str, value: int) -> str:
    if goal == "score":
        return f"score {value} of {description_of(game.rules).full_score}"
    return f"{value:,} points" if goal == "points" else f"{counted(value, 'card')} of rank {goal}"


def proof_words(best: Optimum, game: Game, target: int | None, remedy: str | None = None) -> str:
    """`remedy` says how to search for longer, if the reader can."""
    meets_target = target is not None and best.value >= target
    if best.is_proved:
        if meets_target:
            return "That meets the target."
        return "It is proved that no line does better" + (
            "." if target is None else ", so the target is out of reach."
        )
    better = "a shorter line" if meets_target else "a better line"
    if _core.unknown_part(game):
        return f"Not proved: there may be {better} with cards that nobody knows yet."
    if remedy is None:
        return f"Not proved: there may be {better}."
    return f"Not proved: to look further for {better}, {remedy}."
