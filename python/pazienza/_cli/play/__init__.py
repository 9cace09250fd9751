"""The `play` command: choose a game, play it, and save it however the playing ends."""

import datetime
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from pazienza._advice.levels import checked_level
from pazienza._base.seeds import seed_from_text
from pazienza._cli.options import LevelOption, PositionOption, SeedOption, chosen_game, game_without_seed
from pazienza._cli.output import note
from pazienza._cli.play import screen
from pazienza._cli.play.commands import QUIT, UNDO, Session
from pazienza._cli.play.dealer import Dealer
from pazienza._cli.play.entry import TableEntry
from pazienza._cli.play.saving import SaveFile
from pazienza._cli.play.shell import own_command, shell_word
from pazienza._cli.signals import ENDING_SIGNALS, handling
from pazienza._core import PazienzaError
from pazienza._replay.replay import REAL_TABLE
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
    real: Annotated[
        bool, typer.Option("--real", help="Follow a game with real cards, or in another app.")
    ] = False,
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
      pazienza play montana --real
      pazienza play --resume pazienza-roman.json
    """
    dealer = Dealer(winnable, checked_level(level and level.lower()))
    today = datetime.date.today().isoformat() if daily else None
    if real and (seed is not None or daily or dealer.chooses):
        raise PazienzaError(
            "a real table has its own deal: give --real without --seed, --winnable, --level or --daily"
        )
    save_file: SaveFile | None = None
    if resume is not None:
        if rules is not None or seed is not None or position is not None or daily or dealer.chooses:
            raise PazienzaError(
                "a saved game has its own rules and deal: "
                "give --resume without GAME, --seed, --position, --winnable, --level or --daily"
            )
        save_file = SaveFile.resumed(resume)
    elif rules is None:
        raise PazienzaError(f"give a GAME ({', '.join(GAMES)}) or --resume FILE")
    elif position is not None:
        if dealer.chooses or daily:
            raise PazienzaError("--winnable, --level and --daily choose a deal: give them without --position")
        save_file = _at_position(rules, seed, position, real)
    elif not real:
        if daily and seed is not None:
            raise PazienzaError("--daily chooses the seed: give it without --seed")
        save_file = SaveFile(dealer.deal(rules, seed if today is None else str(seed_from_text(today))))
    occasion = "" if today is None else ", ".join(filter(None, [f"daily deal of {today}", dealer.level]))
    with screen.keyboard(input_was_read=position == "-") as source:
        lines = screen.typed_lines(source)
        if save_file is None and rules is not None:
            save_file, lines = _at_typed_table(rules, lines)
        if save_file is None:
            note("The table is not complete, so nothing is saved.")
            return
        is_real = real or save_file.is_real
        session = Session(save_file, dealer, is_typed=source.isatty(), is_real=is_real, occasion=occasion)
        with _saved_afterwards(session):
            screen.show(session)
            while not session.is_finished and (line := next(lines, None)) is not None:
                session.obey(line)
                screen.show(session)


def _at_position(rules: AnyRules, seed: str | None, file: str, real: bool) -> SaveFile:
    """No card is invented unless a seed asks for it."""
    if seed is not None:
        return SaveFile(chosen_game(rules, seed, file))
    game, unknown = game_without_seed(rules, file)
    return SaveFile(game, REAL_TABLE if real or unknown else None)


def _at_typed_table(rules: AnyRules, lines: Iterator[str]) -> tuple[SaveFile | None, Iterator[str]]:
    """The game, unless the player leaves first, and the lines that are left for it."""
    entry = TableEntry.of_a_deal(rules)
    screen.show_entry(entry)
    for line in lines:
        if line.lower() in UNDO:
            entry.undo()
        elif line.lower() in QUIT or not entry.take(line):
            lines = chain(filter(None, [line]), lines)
            break
        screen.show_entry(entry)
    return SaveFile(rules.setup(entry.text, 0), REAL_TABLE) if entry.is_ready else None, lines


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
