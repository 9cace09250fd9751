"""The `play` command: choose a game, play it, and save it however the playing ends."""

import datetime
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pazienza._cli.options import LevelOption, PositionOption, SeedOption, chosen_game
from pazienza._cli.output import note
from pazienza._cli.play import screen
from pazienza._cli.play.commands import Session
from pazienza._cli.play.dealer import Dealer
from pazienza._cli.play.saving import SaveFile
from pazienza._cli.play.shell import own_command, shell_word
from pazienza._cli.streams import standard_input
from pazienza._core import Game
from pazienza._difficulty import checked_level
from pazienza._errors import PazienzaError
from pazienza._outcomes import Status
from pazienza._rules import GAMES, AnyRules
from pazienza._seeds import seed_from_text


def play(
    rules: AnyRules | None = None,
    seed: SeedOption = None,
    position: PositionOption = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Deal a game that can be won: the first from the seed on.")
    ] = False,
    level: LevelOption = None,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's deal.")] = False,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Go on from this replay or .pso file, not a GAME."),
    ] = None,
) -> None:
    """Play in the terminal. The game shows its rules and gives hints.

    However you leave, the game is saved as a replay, and the last line says how to go on.

    Examples:
      pazienza play roman --winnable
      pazienza play trumps-row --daily --level medium
      pazienza play --resume pazienza-roman.json
    """
    stdin, dealer = standard_input(), Dealer(winnable, checked_level(level and level.lower()))
    if resume is not None:
        if rules is not None or seed is not None or position is not None or daily or dealer.chooses:
            raise PazienzaError(
                "a saved game has its own rules and deal: "
                "give --resume without GAME, --seed, --position, --winnable, --level or --daily"
            )
        save_file = SaveFile.resumed(resume)
    elif rules is None:
        raise PazienzaError(f"give a GAME ({', '.join(GAMES)}) or --resume FILE")
    else:
        save_file = SaveFile(_first_game(rules, seed, position, dealer, daily))
    session = Session(save_file, dealer, is_typed=stdin.isatty() or (position == "-" and sys.stdout.isatty()))
    with _saved_afterwards(session):
        lines = screen.typed_lines(stdin, input_was_read=position == "-")
        screen.show(session)
        while not session.is_finished and (line := next(lines, None)) is not None:
            session.obey(line)
            screen.show(session)


def _first_game(rules: AnyRules, seed: str | None, position: str | None, dealer: Dealer, daily: bool) -> Game:
    if position is not None:
        if dealer.chooses or daily:
            raise PazienzaError("--winnable, --level and --daily choose a deal: give them without --position")
        return chosen_game(rules, seed, position)
    if daily:
        if seed is not None:
            raise PazienzaError("--daily chooses the seed: give it without --seed")
        seed = str(seed_from_text(datetime.date.today().isoformat()))
    return dealer.deal(rules, seed)


@contextmanager
def _saved_afterwards(session: Session) -> Iterator[None]:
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
            _say_where(session.save_file.save_somewhere(), session.game)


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
