"""The `hint` command."""

from pazienza import _advice
from pazienza._cli.budget import EffortOption
from pazienza._cli.options import (
    JsonFlag,
    PositionOption,
    ReplayOption,
    SeedOption,
    chosen_game,
    chosen_replay,
    required,
)
from pazienza._cli.output import note, print_json, rules_record
from pazienza._errors import PazienzaError
from pazienza._rules import AnyRules
from pazienza._seeds import canonical_seed
from pazienza._views.steps import line_words


def hint(
    rules: AnyRules | None = None,
    position: PositionOption = None,
    seed: SeedOption = None,
    replay: ReplayOption = None,
    effort: EffortOption = 1.0,
    as_json: JsonFlag = False,
) -> None:
    """Suggest a move and a line to follow, from what a player can see.

    In a Roman position from a real table, write `stock: ?` and list the cards that are gone on a line
    `removed: ...`.

    Examples:
      pazienza hint roman --position table.txt
      pazienza hint montana --seed pysol:24 --effort 10
      pazienza hint --replay game.pso
    """
    if replay is not None:
        game = chosen_replay(replay, rules, seed, position).game()
    elif position is not None:
        canonical_seed(seed)  # Any seed will do: it decides only what a hint does not look at.
        game = chosen_game(required(rules), "0", position)
    elif seed is not None:
        game = required(rules).deal(seed)
    else:
        raise PazienzaError("hint needs a game to look at: give --position FILE, --seed S or --replay FILE")
    advice = _advice.advise(game, effort)
    if as_json:
        print_json(rules_record(game.rules) | {"status": game.status} | _record(advice))
    elif advice is None:
        print(f"No move: the game is {game.status}.")
    else:
        # Scripts take all of standard output for the move.
        print(advice.move, flush=True)
        note(f"Chance of a win: {advice.describe()}.")
        note(f"Line: {line_words(advice.line)}")


def _record(advice: _advice.Advice | None) -> dict[str, object]:
    if advice is None:
        return {"move": None, "chance": None, "line": [], "chances": {}, "losing": []}
    return {
        "move": str(advice.move),
        "chance": advice.chance,
        "line": list(map(str, advice.line)),
        "chances": {str(move): chance for move, chance in advice.chances.items()},
        "losing": [str(move) for move in advice.chances if move in advice.losing],
    }
