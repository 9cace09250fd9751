"""The `render` command."""

from pathlib import Path
from typing import Annotated

import typer

from pazienza._cli.files import read_replay, refuse_to_overwrite
from pazienza._cli.options import PositionOption, SeedOption, chosen_game
from pazienza._core import Game
from pazienza._errors import PazienzaError
from pazienza._rules import GAMES, AnyRules
from pazienza._saving import atomic_writer


def render(
    rules: AnyRules | None = None,
    seed: SeedOption = None,
    position: PositionOption = None,
    replay: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw this replay, not a GAME; - is standard input.")
    ] = None,
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="Draw the replay after N moves: 0 is its start. Default: its end."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Draw a deal, a position or any move of a replay as SVG.

    Examples:
      pazienza render roman --seed 42 --out deal.svg
      pazienza render --replay game.json --move 12 --out move-12.svg
    """
    refuse_to_overwrite(replay or position, "--out", out)
    if replay is not None:
        if rules is not None or seed is not None or position is not None:
            raise PazienzaError("a replay has its own game: give --replay without GAME, --seed or --position")
        game = _game_after(read_replay(replay).game(), move)
    elif move is not None:
        raise PazienzaError("--move needs --replay FILE")
    elif rules is None:
        raise PazienzaError(f"give a GAME ({', '.join(GAMES)}) or --replay FILE")
    else:
        game = chosen_game(rules, seed, position)
    if out is None:
        print(game.svg(), end="")
        return
    with atomic_writer(out) as file:
        file.write(game.svg())


def _game_after(game: Game, moves: int | None) -> Game:
    played = len(game.history)
    if moves is None:
        return game
    if not 0 <= moves <= played:
        raise PazienzaError(f"--move is 0 to {played} for this replay, not {moves}")
    for _ in range(played - moves):
        game.undo()
    return game
