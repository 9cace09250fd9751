"""How `solve --best` tells the best that a deal allows."""

from pazienza._advice.optimum import Optimum
from pazienza._advice.optimum_words import proof_words, reached_words
from pazienza._cli.output import game_record, game_words, print_json
from pazienza._core import Game
from pazienza._views import view_of

_REMEDY = "raise --max-nodes, --max-memory or --timeout"


def print_best(
    best: Optimum, game: Game, goal: str, target: int | None, condition: str | None, as_json: bool
) -> None:
    """`condition` says what the game's redeals depend on, if the answer rests on them."""
    if as_json:
        asked = {"goal": goal, "target": target}
        found = {"value": best.value, "is_proved": best.is_proved, "moves": list(map(str, best.moves))}
        print_json(game_record(game) | asked | found | {"nodes": best.nodes, "condition": condition})
        return
    print(f"{game_words(game)}: {reached_words(best, game, goal)} (positions searched: {best.nodes:,})")
    print(proof_words(best, game, target, _REMEDY))
    for step in view_of(game).steps(game, best.moves):
        print(step)
    if condition is not None:
        print(condition)
