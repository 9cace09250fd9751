"""The `play` command: choose a game, play it, and save it however the playing ends."""

import datetime
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pazienza._cli.options import PositionOption, SeedOption, chosen_game
from pazienza._cli.output import note
from pazienza._cli.play import screen
from pazienza._cli.play.commands import Session
from pazienza._cli.play.saving import SaveFile
from pazienza._cli.play.shell import own_command, shell_word
from pazienza._cli.streams import standard_input
from pazienza._core import Game
from pazienza._errors import PazienzaError
from pazienza._outcomes import Status
from pazienza._rules import GAMES, AnyRules
from pazienza._seeds import canonical_seed, seed_from_text
from pazienza._solving import winnable_deals


def play(
    rules: AnyRules | None = None,
    seed: SeedOption = None,
    position: PositionOption = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Deal a game that can be won: the first from the seed on.")
    ] = False,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's deal.")] = False,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from this replay, in place of a GAME.")
    ] = None,
) -> None:
    """Play in the terminal. The game shows its rules and gives hints.

    However you leave, the game is saved as a replay, and the last line says how to go on.

    Examples:
      pazienza play roman --winnable
      pazienza play trumps-row --daily
      pazienza play --resume pazienza-roman.json
    """
    stdin = standard_input()
    if resume is not None:
        if rules is not None or seed is not None or position is not None or winnable or daily:
            raise PazienzaError(
                "a saved game has its own rules and deal: "
                "give --resume without GAME, --seed, --position, --winnable or --daily"
            )
        save_file = SaveFile.resumed(resume)
    elif rules is None:
        raise PazienzaError(f"give a GAME ({', '.join(GAMES)}) or --resume FILE")
    else:
        save_file = SaveFile(_new_game(rules, seed, position, winnable, daily))
    with _saved_afterwards(save_file):
        session = Session(save_file)
        lines = screen.typed_lines(stdin, input_was_read=position == "-")
        screen.show(session)
        while not session.is_finished and (line := next(lines, None)) is not None:
            session.obey(line)
            screen.show(session)


def _new_game(rules: AnyRules, seed: str | None, position: str | None, winnable: bool, daily: bool) -> Game:
    if position is not None and (winnable or daily):
        raise PazienzaError("--winnable and --daily choose a deal: give them without --position")
    if daily:
        if seed is not None:
            raise PazienzaError("--daily chooses the seed: give it without --seed")
        seed = str(seed_from_text(datetime.date.today().isoformat()))
    if not winnable:
        return chosen_game(rules, seed, position)
    start = canonical_seed(seed)
    if isinstance(start, str):
        raise PazienzaError(f"--winnable searches from an integer seed, not from {start}")
    for deal in winnable_deals(rules, start=start):
        return rules.deal(deal.seed)
    raise PazienzaError(f"no winnable deal was found from seed {start} on: give a lower one")


@contextmanager
def _saved_afterwards(save_file: SaveFile) -> Iterator[None]:
    """Save when the block ends, also through an error or a signal. A second signal cannot stop the save."""
    leaving = False

    def leave(number: int, _frame: object) -> None:
        nonlocal leaving
        if not leaving:
            leaving = True
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    with _on_ending_signals(leave):
        try:
            yield
        finally:
            leaving = True
            _say_where(save_file.save_somewhere(), save_file.game)


@contextmanager
def _on_ending_signals(handler: Callable[[int, object], None]) -> Iterator[None]:
    known = [
        getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
    ]
    # One that is ignored, as under nohup, stays so.
    before = {one: signal.signal(one, handler) for one in known if signal.getsignal(one) != signal.SIG_IGN}
    try:
        yield
    finally:
        for one, old_handler in before.items():
            signal.signal(one, old_handler)


def _say_where(path: Path, game: Game) -> None:
    if game.status == Status.WON:
        text = f"\nThe game is saved in {shell_word(str(path))}"
    else:
        text = f"\nSaved. To go on: {own_command()} play --resume {shell_word(str(path))}"
    try:
        print(text, flush=True)
    except SystemExit:  # Standard output is gone.
        note(text)
        raise
