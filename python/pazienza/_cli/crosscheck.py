"""The `crosscheck` command."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from typing import Any

import click

from pazienza._cli.options import chosen_seeds, json_flag, seed_option, seeds_option
from pazienza._cli.output import CHECK_FAILED, print_json, rules_record, rules_words
from pazienza._cli.rule_flags import with_rules
from pazienza._cli.signals import ENDING_SIGNALS, handling
from pazienza._crosscheck import run
from pazienza._crosscheck.program import Program
from pazienza._crosscheck.protocol import ProgramGame
from pazienza._crosscheck.report import Mismatch
from pazienza._rules import AnyRules


@click.command
@seed_option
@seeds_option
@click.option("--engine", "command", metavar="COMMAND", help="Check this program, which speaks JSON lines.")
@click.option("--any-order", is_flag=True, help="Compare legal moves as a set.")
@click.option("--no-undo", is_flag=True, help="Never take a move back.")
@json_flag
@with_rules(required=True)
def crosscheck(
    rules: AnyRules,
    seed: str | None,
    seeds: str | None,
    command: str | None,
    any_order: bool,
    no_undo: bool,
    as_json: bool,
) -> None:
    """Check the Rust engine, or your own, against the pure-Python reference.

    Both play the same games, by default on the seeds 0..100. The first difference is printed with a
    replay that leads to it, and the exit status is then 1.

    Examples:
      pazienza crosscheck roman --seeds 0..10000
      pazienza crosscheck trumps-row --redeal any_time --json
      pazienza crosscheck montana --engine "node montana.js" --any-order --no-undo
    """
    chosen = chosen_seeds(seed, seeds, range(100))
    with nullcontext() if command is None else _running(command) as program:
        engine = None if program is None else partial(ProgramGame, program)
        report = run.crosscheck(rules, chosen, engine, ordered=not any_order, undo=not no_undo, progress=True)
    if as_json:
        counts = {"ok": report.ok, "games": report.games, "moves": report.moves, "wins": report.wins}
        print_json(rules_record(rules) | counts | {"mismatch": _record(report.mismatch)})
    elif report.mismatch is None:
        games = "1 game" if report.games == 1 else f"{report.games:,} games"
        print(
            f"{rules_words(rules)}: the engines agree in {games}, {report.moves:,} moves, {report.wins:,} won"
        )
        if report.wins == 0:
            print("No game was won, so winning was not checked: try more seeds.")
    else:
        print(f"Mismatch in {report.mismatch}\nreplay:\n{report.mismatch.replay.dumps()}")
    if not report.ok:
        click.get_current_context().exit(CHECK_FAILED)


@contextmanager
def _running(command: str) -> Iterator[Program]:
    """Run the program, and kill it if a signal ends this command. It has its own session, so gets none."""

    def leave(number: int) -> None:
        program.kill()
        sys.exit(128 + number)

    # Signals wait while the program starts or closes, so that it is never left running.
    held: list[int] = []
    with (
        handling(ENDING_SIGNALS, held.append),
        closing(Program(command)) as program,
        handling(ENDING_SIGNALS, leave),
    ):
        if held:
            leave(held[0])
        yield program


def _record(mismatch: Mismatch | None) -> dict[str, Any] | None:
    if mismatch is None:
        return None
    return {
        "what": mismatch.what,
        "expected": mismatch.expected,
        "found": mismatch.found,
        "replay": json.loads(mismatch.replay.dumps()),
    }
