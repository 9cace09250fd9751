"""The `play` command: choose a game, and where to play it."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from pazienza._base.arguments import integer_between
from pazienza._cli.files import read_replay
from pazienza._cli.leaving import saved_afterwards
from pazienza._cli.options import game_at_position, position_option, seed_option
from pazienza._cli.output import CLOSED_TERMINAL, note
from pazienza._cli.rule_flags import with_rules
from pazienza._cli.streams import standard_input
from pazienza._core import PazienzaError, read_word
from pazienza._play import starting
from pazienza._play.browser.launch import opened_in_browser
from pazienza._play.dealer import Dealer
from pazienza._play.messages import note_on
from pazienza._play.session import Session
from pazienza._play.terminal.keyboard import TerminalClosedError, open_keyboard
from pazienza._play.terminal.loop import play_in_terminal
from pazienza._replay.replay import PLAY_LEVELS
from pazienza._rules import GAMES, AnyRules


@click.command
@seed_option
@position_option
@click.option("--winnable", is_flag=True, help="Deal a game that can be won: the first from the seed on.")
@click.option("--level", metavar="WORD", help="easy, medium (the default) or hard; any is a plain deal.")
@click.option("--daily", is_flag=True, help="Play today's deal.")
@click.option("--real", is_flag=True, help="Follow a game with real cards, or in another app.")
@click.option("--resume", type=Path, metavar="FILE", help="Go on from this replay or .pso file, not a GAME.")
@click.option("--web", is_flag=True, help="Play in the browser. It needs no GAME.")
@click.option("--port", type=int, metavar="N", help="The port for --web. Default: any free one.")
@click.option("--origin", metavar="URL", help="With --web, also answer at this address of a forwarded port.")
@click.option("--no-browser", is_flag=True, help="With --web, only print the board's address.")
@with_rules(required=False)
def play(
    rules: AnyRules | None,
    seed: str | None,
    position: str | None,
    winnable: bool,
    level: str | None,
    daily: bool,
    real: bool,
    resume: Path | None,
    web: bool,
    port: int | None,
    origin: str | None,
    no_browser: bool,
) -> None:
    """Play in the terminal or the browser. The game shows its rules and gives hints.

    However you leave, the game is saved as a replay, and the last line says how to go on or to review it.

    Examples:
      pazienza play roman
      pazienza play trumps-row --daily --level hard
      pazienza play montana --real
      pazienza play --web
      pazienza play --resume pazienza-roman.json
    """
    dealer = Dealer(winnable, None if level is None else read_word("level", level.lower(), PLAY_LEVELS))
    if real and (seed is not None or daily or not dealer.is_default):
        raise PazienzaError(
            "a real table has its own deal: give --real without --seed, --winnable, --level or --daily"
        )
    web_flags = {"--port": port is not None, "--origin": origin is not None, "--no-browser": no_browser}
    for flag, is_given in web_flags.items():
        if is_given and not web:
            raise PazienzaError(f"{flag} is for the board in the browser: give it with --web")
    port = integer_between("--port", port or 0, 0, 65535)
    has_deal_flag = seed is not None or position is not None or daily or not dealer.is_default
    assumed = ""
    if resume is not None:
        if rules is not None or has_deal_flag:
            raise PazienzaError(
                "a saved game has its own rules and deal: "
                "give --resume without GAME, --seed, --position, --winnable, --level or --daily"
            )
        # Here "-" names a file: standard input is for the moves.
        replay = read_replay("./-" if str(resume) == "-" else str(resume))
        session = starting.resumed(resume, replay, as_real=real)
    elif rules is None:
        if not web or has_deal_flag or real:
            raise PazienzaError(f"give a GAME ({', '.join(GAMES)}), --resume FILE, or only --web")
        _in_browser(None, "", port, origin, no_browser=no_browser)
        return
    elif position is not None:
        if not dealer.is_default or daily:
            raise PazienzaError("--winnable, --level and --daily choose a deal: give them without --position")
        game, assumed = game_at_position(rules, seed, position)
        session = starting.at_position(game, as_real=real)
    elif daily:
        if seed is not None:
            raise PazienzaError("--daily chooses the seed: give it without --seed")
        session = starting.with_daily_deal(rules, dealer)
    elif real:
        session = starting.at_real_table(rules)
    else:
        session = starting.with_deal(rules, dealer, seed)
    if web:
        _in_browser(session, note_on(assumed), port, origin, no_browser=no_browser)
    else:
        _in_terminal(session, note_on(assumed), input_was_read=position == "-")


def _in_terminal(session: Session, first_note: str, *, input_was_read: bool) -> None:
    keyboard = open_keyboard(standard_input(), input_was_read=input_was_read)
    with keyboard as source, saved_afterwards(lambda: session):
        try:
            play_in_terminal(session, source, first_note)
        except TerminalClosedError:
            sys.exit(CLOSED_TERMINAL)


def _in_browser(
    session: Session | None, first_note: str, port: int, origin: str | None, *, no_browser: bool
) -> None:
    """Without a session, it shows the start screen. It ends only through a signal."""
    try:
        from pazienza._play.browser.server import Server  # Only --web waits for this import.
    except ImportError as error:
        raise PazienzaError(
            f'--web needs the [web] extra, and {error.name} is missing: run pip install ".[web]" in a clone'
        ) from None
    server = Server(session, first_note, port, origin)
    with saved_afterwards(lambda: server.session):
        server.start()
        print(server.address, flush=True)
        note("The board is at this address. Each move is saved. Press Ctrl-C to stop.")
        if server.forwarded_address:
            note(f"Through the forwarded port, it is at {server.forwarded_address}")
        with nullcontext() if no_browser else opened_in_browser(server.address):
            server.wait()
