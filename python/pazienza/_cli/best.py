"""How `solve --best` tells the best that a deal allows."""

from pazienza import _core
from pazienza._advice.optimum import Optimum
from pazienza._cli.output import game_record, game_words, print_json
from pazienza._core import Game
from pazienza._rules import description_of
from pazienza._views import view_of
from pazienza._views.view import counted


def print_best(
    best: Optimum, game: Game, goal: str, target: int | None, condition: str | None, as_json: bool
) -> None:
    """`condition` says what the game's redeals depend on, if the answer rests on them."""
    if as_json:
        asked = {"goal": goal, "target": target}
        found = {"value": best.value, "is_proved": best.is_proved, "moves": list(map(str, best.moves))}
        print_json(game_record(game) | asked | found | {"nodes": best.nodes, "condition": condition})
        return
    reached = f"{_value_words(game, goal, best.value)} in {counted(len(best.moves), 'move')}"
    print(f"{game_words(game)}: {reached} (positions searched: {best.nodes:,})")
    print(_proof_words(best, game, target))
    for step in view_of(game).steps(game, best.moves):
        print(step)
    if condition is not None:
        print(condition)


def _value_words(game: Game, goal: str, value: int) -> str:
    if goal == "score":
        return f"score {value} of {description_of(game.rules).full_score}"
    return f"{value:,} points" if goal == "points" else f"{counted(value, 'card')} of rank {goal}"


def _proof_words(best: Optimum, game: Game, target: int | None) -> str:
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
    return f"Not proved: to look further for {better}, raise --max-nodes, --max-memory or --timeout."
