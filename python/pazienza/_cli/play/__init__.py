"""The `play` command: choose a game, play it, and save it however the playing ends."""

import datetime
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pazienza._advice.levels import checked_level
from pazienza._base.seeds import seed_from_text
from pazienza._cli.options import LevelOption, PositionOption, SeedOption, chosen_game
from pazienza._cli.output import note
from pazienza._cli.play import screen
from pazienza._cli.play.commands import Session
from pazienza._cli.play.dealer import Dealer
from pazienza._cli.play.saving import SaveFile
from pazienza._cli.play.shell import own_command, shell_word
from pazienza._cli.signals import ENDING_SIGNALS, handling
from pazienza._core import Game, PazienzaError
from pazienza._rules import GAMES, AnyRules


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

    However you leave, the game is saved as a replay, and the last line says how to go on or to review it.

    Examples:
      pazienza play roman --winnable
      pazienza play trumps-row --daily --level medium
      pazienza play --resume pazienza-roman.json
    """
    dealer = Dealer(winnable, checked_level(level and level.lower()))
    today = datetime.date.today().isoformat() if daily else None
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
        save_file = SaveFile(_first_game(rules, seed, position, dealer, today))
    occasion = "" if today is None else ", ".join(filter(None, [f"daily deal of {today}", dealer.level]))
    with screen.keyboard(input_was_read=position == "-") as source:
        session = Session(save_file, dealer, is_typed=source.isatty(), occasion=occasion)
        with _saved_afterwards(session):
            lines = screen.typed_lines(source)
            screen.show(session)
            while not session.is_finished and (line := next(lines, None)) is not None:
                session.obey(line)
                screen.show(session)


def _first_game(
    rules: AnyRules, seed: str | None, position: str | None, dealer: Dealer, day: str | None
) -> Game:
    if position is not None:
        if dealer.chooses or day:
            raise PazienzaError("--winnable, --level and --daily choose a deal: give them without --position")
        return chosen_game(rules, seed, position)
    if day:
        if seed is not None:
            raise PazienzaError("--daily chooses the seed: give it without --seed")
        seed = str(seed_from_text(day))
    return dealer.deal(rules, seed)


@contextmanager
def _saved_afterwards(session: Session) -> Iterator[None]:
    """Save when the block ends, also through an error or a signal. A second signal cannot stop the save."""
    leaving = False

    def leave(number: int) -> None:
        nonlocal leaving
        if not leaving:
            leaving = True
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    with handling(["SIGINT", *ENDING_SIGNALS], leave):
        try:
            yield
        finally:
            leaving = True
            _say_where(session.save_file)


def _say_where(save_file: SaveFile) -> None:
    last, is_finished = save_file.save_to_leave()
    text = "".join(_how_to_review(path) for _, path in save_file.records if path != last)
    resume = f"\nSaved. To go on: {own_command()} play --resume {shell_word(str(last))}"
    text += _how_to_review(last) if is_finished else resume
    try:
        print(text, flush=True)
    except SystemExit:  # Standard output is gone.
        note(text)
        raise


def _how_to_review(path: Path) -> str:
    return f"\nThe finished game is saved. To review it: {own_command()} review {shell_word(str(path))}"
