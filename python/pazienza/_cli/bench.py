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
from typing import Annotated, Any

import numpy as np
import typer

from pazienza import _core, reference
from pazienza._base.budget import checked_threads
from pazienza._base.progress import progress_bar
from pazienza._batch.calls import simulate, survey
from pazienza._cli.options import JsonFlag
from pazienza._cli.output import print_json
from pazienza._core import PazienzaError
from pazienza._rules import GAMES, AnyRules

# Does the work of some seeds, and says how many moves, games or deals that was.
_Work = Callable[[AnyRules, range], int]

# Without a limit, one hard deal could take longer than all the rest.
_MAX_NODES = 1_000_000
# Choices are made beforehand, so that the random module is not what is timed.
PICKS = random.Random(0).choices(range(720720), k=10_007)
_STEPS_A_SEED = 100


def bench(
    seconds: Annotated[float, typer.Option(metavar="S", help="Time each figure for about this long.")] = 0.5,
    as_json: JsonFlag = False,
) -> None:
    """Measure how fast this machine plays and solves.

    Example:
      pazienza bench --json
    """
    if not 0 <= seconds < math.inf:
        raise PazienzaError(f"--seconds is finite and 0 or more, not {seconds}")
    threads = checked_threads(None)
    measures: dict[str, tuple[str, str, _Work]] = {
        "moves": ("moves", "Rust engine", partial(_moves, lambda rules: rules.deal)),
        "reference_moves": (
            "moves",
            "reference",
            partial(_moves, lambda rules: partial(reference.deal, rules)),
        ),
        "games_one_thread": ("random games", "one thread", partial(_games, 1)),
        "games": ("random games", "all threads", partial(_games, threads)),
        "deals_solved": ("deals solved", "all threads", _solved),
    }
    rates: dict[str, dict[str, float]] = {name: {} for name in GAMES}
    with progress_bar(len(GAMES) * len(measures), True, "bench") as show:
        for done, (name, key) in enumerate(product(GAMES, measures), 1):
            rates[name][key] = _rate(measures[key][2], GAMES[name](), seconds)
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
    for line, title in enumerate(["Per second", ""]):
        print(f"{title:<10}" + "".join(f"{measure[line]:>14}" for measure in measures.values()))
    for name, row in rates.items():
        print(f"{name:<10}" + "".join(f"{rate:>14,.0f}" for rate in row.values()))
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


def _moves(dealer: Callable[[AnyRules], Callable[[int], Any]], rules: AnyRules, seeds: range) -> int:
    steps = _STEPS_A_SEED * len(seeds)
    return steps - play_from_python(dealer(rules), islice(cycle(PICKS), steps), seeds.start)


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
