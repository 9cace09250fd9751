"""The `render` command."""

from pathlib import Path
from typing import Annotated

import typer

from pazienza._cli.options import (
    PositionOption,
    ReplayOption,
    SeedOption,
    chosen_game,
    chosen_replay,
    required,
)
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._core import Game
from pazienza._errors import PazienzaError
from pazienza._replay import Replay
from pazienza._rules import AnyRules
from pazienza._saving import atomic_writer


def render(
    rules: AnyRules | None = None,
    seed: SeedOption = None,
    position: PositionOption = None,
    replay: ReplayOption = None,
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="Draw the replay after N moves: 0 is its start. Default: its end."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write here. A replay in FILE.html is a page to watch."),
    ] = None,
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
    whole = replay.game()
    if moves is None:
        return whole
    if not 0 <= moves <= len(replay.moves):
        raise PazienzaError(f"--move is 0 to {len(replay.moves)} for this replay, not {moves}")
    return replay.at(moves)
