"""The commands that judge by what a player can see: `hint` and `review`."""

from pathlib import Path

import click

from pazienza import _core
from pazienza._advice import reviews
from pazienza._advice.hints import Advice, advise_player
from pazienza._base.files import atomic_writer
from pazienza._cli.files import read_replay
from pazienza._cli.options import (
    chosen_game,
    chosen_replay,
    effort_option,
    json_flag,
    position_option,
    replay_argument,
    replay_option,
    required,
    seed_option,
    threads_option,
)
from pazienza._cli.output import note, print_json, rules_record
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._cli.rule_flags import with_rules
from pazienza._core import PazienzaError, canonical_seed
from pazienza._rules import AnyRules
from pazienza._views.steps import line_words, mistake_words, mistakes, summary_lines

# How many mistakes `review` puts into words.
_LISTED_MISTAKES = 5


@click.command
@position_option
@seed_option
@replay_option
@effort_option
@threads_option
@json_flag
@with_rules(required=False)
def hint(
    rules: AnyRules | None,
    position: str | None,
    seed: str | None,
    replay: str | None,
    effort: float,
    threads: int | None,
    as_json: bool,
) -> None:
    """Suggest a move and a line to follow, from what a player can see.

    In a Roman position from a real table, write `stock: ?` and list the cards that are gone on a line
    `removed: ...`. A stock that is typed in full is known, and the advice uses its order.

    Examples:
      pazienza hint roman --position table.txt
      pazienza hint montana --seed pysol:24 --effort 10
      pazienza hint --replay game.pso
    """
    if replay is not None:
        game = chosen_replay(replay, rules, seed, position).game()
    elif position is not None:
        canonical_seed(seed)  # Any seed will do: it decides only what a hint does not look at.
        game = chosen_game(required(rules), None, position)
    elif seed is not None:
        game = required(rules).deal(seed)
    else:
        raise PazienzaError("hint needs a game to look at: give --position FILE, --seed S or --replay FILE")
    advice = advise_player(game, effort, threads)
    if as_json:
        print_json(rules_record(game.rules) | {"status": game.status} | _advice_record(advice))
    elif advice is None:
        print(f"No move: the game is {game.status}.")
    else:
        # Scripts take all of standard output for the move.
        print(advice.move, flush=True)
        note(f"Chance of a win: {advice.describe()}.")
        note(f"Line: {line_words(advice.line)}")


def _advice_record(advice: Advice | None) -> dict[str, object]:
    if advice is None:
        return {"move": None, "chance": None, "line": [], "chances": {}, "losing": [], "estimated": []}
    return {
        "move": str(advice.move),
        "chance": advice.chance,
        "line": list(map(str, advice.line)),
        "chances": {str(move): chance for move, chance in advice.chances.items()},
        "losing": [str(move) for move in advice.chances if move in advice.losing],
        "estimated": [str(move) for move in advice.chances if move in advice.estimated],
    }


@click.command
@replay_argument
@effort_option
@click.option("--out", type=Path, metavar="FILE.html", help="Also write a page that shows the game.")
@json_flag
def review(file: str, effort: float, out: Path | None, as_json: bool) -> None:
    """Tell a game's mistakes from its luck.

    Each move is judged by what its player could see.

    Examples:
      pazienza review game.json
      pazienza review game.pso --out game.html
    """
    refuse_to_overwrite(file, "--out", out)
    replay = read_replay(file)
    if out is not None:
        from pazienza._views.page import refuse_long_page

        refuse_long_page(len(replay.moves))
    found = reviews.review(replay, effort, known_stock=_core.knows_stock(replay.game()), progress=True)
    try:
        # First, because printing ends the command if the reader has gone.
        if out is not None:
            with atomic_writer(out) as page:
                page.write(found.html())
    finally:
        (_print_review_json if as_json else _print_review)(found)


def _print_review_json(found: reviews.Review) -> None:
    steps = [
        vars(step) | {"move": str(step.move), "best": str(step.best), "line": list(map(str, step.line))}
        for step in found.steps
    ]
    print_json(rules_record(found.replay.rules) | {"seed": str(found.replay.seed), "steps": steps})


def _print_review(found: reviews.Review) -> None:
    steps = found.steps
    if not steps:
        print("No move has been played.")
        return
    print(*summary_lines(found.replay.game(), steps, most_listed=_LISTED_MISTAKES), sep="\n")
    for index in mistakes(steps)[:_LISTED_MISTAKES]:
        print(mistake_words(index, steps[index]))
