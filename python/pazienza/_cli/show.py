"""The commands that show a game: `deal` and `render`."""

from pathlib import Path

import click

from pazienza._base.arguments import integer_between
from pazienza._base.files import atomic_writer
from pazienza._base.rewind import rewound
from pazienza._cli.options import (
    chosen_game,
    chosen_replay,
    json_flag,
    position_option,
    replay_option,
    required,
    seed_option,
)
from pazienza._cli.output import print_json, rules_record, rules_words
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._cli.rule_flags import with_rules
from pazienza._core import Game, PazienzaError
from pazienza._replay.replay import Replay
from pazienza._rules import AnyRules


@click.command
@seed_option
@position_option
@json_flag
@with_rules(required=True)
def deal(rules: AnyRules, seed: str | None, position: str | None, as_json: bool) -> None:
    """Print a deal, or check and tidy a position.

    The output is a position that --position reads, hidden cards included. Without --seed, a deal
    gets a fresh one, and a position keeps its unknown stock.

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
        with_seed = "" if game.is_real else f", with seed {game.seed}"
        origin = f" --seed {game.seed}" if position is None else f", from a position{with_seed}"
        print(f"# {rules_words(rules)}{origin}\n{game.position()}")


@click.command
@seed_option
@position_option
@replay_option
@click.option(
    "--move", type=int, metavar="N", help="Draw the replay after N moves: 0 is its start. Default: its end."
)
@click.option(
    "--out", type=Path, metavar="FILE", help="Write here. A replay in FILE.html is a page to watch."
)
@with_rules(required=False)
def render(
    rules: AnyRules | None,
    seed: str | None,
    position: str | None,
    replay: str | None,
    move: int | None,
    out: Path | None,
) -> None:
    """Draw a deal, a position or any move of a replay as SVG, or a whole replay as a web page.

    Examples:
      pazienza render roman --seed 42 --out deal.svg
      pazienza render --replay game.json --move 12 --out move-12.svg
      pazienza render --replay game.json --out game.html
    """
    refuse_to_overwrite(replay or position, "--out", out)
    as_page = out is not None and out.suffix.lower() in (".html", ".htm")
    if replay is not None:
        record = chosen_replay(replay, rules, seed, position)
        text = record.html() if as_page and move is None else _game_after(record, move).svg()
    elif move is not None:
        raise PazienzaError("--move needs --replay FILE")
    else:
        text = chosen_game(required(rules), seed, position).svg()
    if out is None:
        print(text, end="")
        return
    with atomic_writer(out) as file:
        file.write(text)


def _game_after(replay: Replay, moves: int | None) -> Game:
    game = replay.game()
    return game if moves is None else rewound(game, integer_between("--move", moves, 0, len(replay.moves)))
