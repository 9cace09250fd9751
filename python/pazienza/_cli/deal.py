"""The `deal` command."""

from pazienza._cli.options import JsonFlag, PositionOption, SeedOption, chosen_game
from pazienza._cli.output import print_json, rules_record, rules_words
from pazienza._rules import AnyRules


def deal(
    rules: AnyRules, seed: SeedOption = None, position: PositionOption = None, as_json: JsonFlag = False
) -> None:
    """Print a deal, or check and tidy a position.

    The output is a position that --position reads, hidden cards included. Without --seed, a fresh one
    is chosen.

    Examples:
      pazienza deal roman --seed 42
      pazienza deal montana --seed pysol:24 --json
    """
    game = chosen_game(rules, seed, position)
    if as_json:
        print_json(
            rules_record(rules)
            | {
                "seed": str(game.seed),
                "position": game.position(),
                "status": game.status,
                "score": game.score,
                "legal_moves": [str(move) for move in game.legal_moves()],
            }
        )
    else:
        origin = f" --seed {game.seed}" if position is None else f", from a position, with seed {game.seed}"
        print(f"# {rules_words(rules)}{origin}\n{game.position()}")
