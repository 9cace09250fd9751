"""The `review` command."""

from pathlib import Path
from typing import Annotated

import typer

from pazienza import _advice
from pazienza._cli.budget import EffortOption
from pazienza._cli.files import read_replay
from pazienza._cli.options import JsonFlag
from pazienza._cli.output import print_json, rules_record
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._saving import atomic_writer
from pazienza._views.page import refuse_long_page
from pazienza._views.steps import LISTED_MISTAKES, mistake_words, mistakes, percent, start_words

_NOTABLE_LUCK = 0.1


def review(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A replay or a .pso file; - is standard input.")
    ],
    effort: EffortOption = 1.0,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page that shows the game.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Tell a game's mistakes from its luck.

    Each move is judged by what its player could see.

    Examples:
      pazienza review game.json
      pazienza review game.pso --out game.html
    """
    refuse_to_overwrite(file, "--out", out)
    replay = read_replay(file)
    if out is not None:
        refuse_long_page(len(replay.moves))
    found = _advice.review(replay, effort, progress=True)
    try:
        # First, because printing ends the command if the reader has gone.
        if out is not None:
            with atomic_writer(out) as page:
                page.write(found.html())
    finally:
        (_print_json if as_json else _print)(found)


def _print_json(found: _advice.Review) -> None:
    steps = [
        vars(step) | {"move": str(step.move), "best": str(step.best), "line": list(map(str, step.line))}
        for step in found.steps
    ]
    print_json(rules_record(found.replay.rules) | {"seed": str(found.replay.seed), "steps": steps})


def _print(found: _advice.Review) -> None:
    steps = found.steps
    if not steps:
        print("No move has been played.")
        return
    game, last, worst = found.replay.game(), steps[-1], mistakes(steps)
    now = percent(round(last.chance - last.cost + last.luck, 12), is_lost=last.leaves_no_win)
    print(
        start_words(steps), f"The game is {game.status}." if game.is_over else f"Chance of a win now: {now}."
    )
    print(_luck(sum(step.luck for step in steps)), _count_of_mistakes(len(worst)))
    for index in worst[:LISTED_MISTAKES]:
        print(mistake_words(index, steps[index]))


def _count_of_mistakes(count: int) -> str:
    if count > LISTED_MISTAKES:
        return f"There were {count} mistakes, and these are the worst {LISTED_MISTAKES}."
    return (
        "No move was a mistake.",
        "There was one mistake.",
        f"There were {count} mistakes, the worst first.",
    )[min(count, 2)]


def _luck(total: float) -> str:
    if abs(total) < _NOTABLE_LUCK:
        return "Luck played little part."
    return f"The cards that turned up were {'in your favour' if total > 0 else 'against you'}."
