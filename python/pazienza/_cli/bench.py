"""The `bench` command."""

import math
import platform
import random
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from rich.console import Console
from rich.table import Column, Table

from pazienza import _core, reference
from pazienza._base.budget import checked_threads
from pazienza._base.progress import progress_bar
from pazienza._batch.calls import simulate, survey
from pazienza._cli.options import json_flag
from pazienza._cli.output import print_json
from pazienza._core import PazienzaError
from pazienza._rules import GAMES, AnyRules, Rules

# Does the work of some seeds, and says how many moves, games or deals that was.
_Work = Callable[[AnyRules, range], int]


class _Measure(NamedTuple):
    key: str
    heading: str
    work: _Work


_TABLE_WIDTH = 80
# Without a limit, one hard deal could take longer than all the rest.
_MAX_NODES = 1_000_000
# Choices are made beforehand, so that the random module is not what is timed.
PICKS = random.Random(0).choices(range(720720), k=10_007)
_STEPS_A_SEED = 100


@click.command
@click.option(
    "--seconds",
    type=float,
    default=0.5,
    show_default=True,
    metavar="S",
    help="Time each figure for about this long.",
)
@json_flag
def bench(seconds: float, as_json: bool) -> None:
    """Measure how fast this machine plays and solves.

    Example:
      pazienza bench --json
    """
    if not 0 <= seconds < math.inf:
        raise PazienzaError(f"--seconds is finite and 0 or more, not {seconds}")
    threads = checked_threads(None)
    measures = [
        _Measure("moves", "moves\nRust engine", partial(_moves, Rules.deal)),
        _Measure("reference_moves", "moves\nreference", partial(_moves, reference.deal)),
        _Measure("games_one_thread", "random games\none thread", partial(_games, 1)),
        _Measure("games", "random games\nall threads", partial(_games, threads)),
        _Measure("deals_solved", "deals solved\nall threads", _solved),
    ]
    rates: dict[str, dict[str, float]] = {name: {} for name in GAMES}
    with progress_bar(len(GAMES) * len(measures), True, "bench") as show:
        for done, (name, measure) in enumerate(product(GAMES, measures), 1):
            rates[name][measure.key] = _rate(measure.work, GAMES[name](), seconds)
            show(done)

    if as_json:
        versions = {
            "pazienza": _core.__version__,
            "python": platform.python_version(),
            "numpy": np.__version__,
        }
        machine = {"processor": processor(), "platform": platform.platform(), "threads": threads}
        print_json({"per_second": rates, "vector_path": _core.vector_path(), "versions": versions} | machine)
        return
    table = Table("Per second", *(Column(measure.heading, justify="right") for measure in measures), box=None)
    for name, row in rates.items():
        table.add_row(name, *(f"{rate:,.0f}" for rate in row.values()))
    Console(width=_TABLE_WIDTH).print(table)
    print(f"\nThreads: {threads}. Vector path: {_core.vector_path()}.")


def _rate(work: _Work, rules: AnyRules, seconds: float) -> float:
    """Double the work until `seconds` have gone by."""
    seeds, done, began = range(1), 0, time.perf_counter()
    while True:
        done += work(rules, seeds)
        if (elapsed := time.perf_counter() - began) > seconds:
            return done / elapsed
        seeds = range(seeds.stop, 2 * seeds.stop)


def play_from_python(deal: Callable[[int], Any], picks: Iterable[int], first_seed: int = 0) -> int:
    """For each pick, play a move or deal the next game. Returns how many games were finished."""
    seed = first_seed
    game = deal(seed)
    for pick in picks:
        if moves := game.legal_moves():
            game.play(moves[pick % len(moves)])
        else:
            seed += 1
            game = deal(seed)
    return seed - first_seed


def _moves(deal: Callable[[Any, int], Any], rules: AnyRules, seeds: range) -> int:
    steps = _STEPS_A_SEED * len(seeds)
    return steps - play_from_python(partial(deal, rules), islice(cycle(PICKS), steps), seeds.start)


def _games(threads: int, rules: AnyRules, seeds: range) -> int:
    return simulate(rules, seeds, threads=threads, keep=False).games


def _solved(rules: AnyRules, seeds: range) -> int:
    result = survey(rules, seeds, _MAX_NODES, keep=False)
    return result.games - result.unknown


def processor() -> str:
    with suppress(OSError):  # On Linux, `platform` gives only the architecture.
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
