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
from pazienza._views.steps import LISTED_MISTAKES, mistake_words, mistakes, percent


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
    steps = [vars(step) | {"move": str(step.move), "best": str(step.best)} for step in found.steps]
    print_json(rules_record(found.replay.rules) | {"seed": str(found.replay.seed), "steps": steps})


def _print(found: _advice.Review) -> None:
    steps = found.steps
    if not steps:
        print("No move has been played.")
        return
    cost, luck = sum(step.cost for step in steps), sum(step.luck for step in steps)
    game = found.replay.game()
    last = percent(steps[0].chance - cost + luck)
    now = f"The game is {game.status}" if game.is_over else f"The chance is now {last}"
    print(f"The chance of a win was {percent(steps[0].chance)} at the start.")
    print(f"The moves cost {cost:.0%} in all, and luck brought {luck:+.0%}. {now}.")
    dearest = mistakes(steps)[:LISTED_MISTAKES]
    for index in dearest:
        print(mistake_words(index, steps[index]))
    if not dearest:
        print("No move was a mistake.")
