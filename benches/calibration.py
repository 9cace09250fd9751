"""`make calibration`: the chances that the advice claims, beside the games that are then won."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice, takewhile
from os import cpu_count

import numpy as np
from numpy.typing import NDArray

import pazienza as pz
from pages import write_table
from pazienza._batch.results import wilson_interval

# The rules, and how many positions are tried.
STUDIES: list[tuple[str, pz.Rules[pz.Game], int]] = [
    ("Roman", pz.Roman(), 600),
    ("Roman, draw at any time", pz.Roman(draw="any_time"), 600),
    *((f"Trumps Row, {count} left", pz.TrumpsRow(redeals=count), 200) for count in range(5)),
    *((f"Montana, {count} left", pz.Montana(redeals=count), 400) for count in range(3)),
    *((f"Addiction, {count} left", pz.Addiction(redeals=count), 400) for count in (1, 3)),
    *((f"Pyramid, {count} left", pz.Pyramid(redeals=count), 400) for count in range(3)),
]
EDGES = [0.5, 0.9]
FEWEST_POSITIONS = 10


def trial(rules: pz.Rules[pz.Game], seed: int) -> tuple[float, bool]:
    """The chance of any move in a greedy game's first round, and whether a new future is won after it."""
    rng, replay = random.Random(seed), pz.simulate(rules, [seed], "greedy").replay(0)
    first_round = list(takewhile(lambda move: move.kind != "redeal", replay.moves))
    game = replay.at(int(len(first_round) * rng.random() ** 2))
    if game.is_over:
        return 0, False
    move, chance = rng.choice(list(pz.chances(game).items()))
    game = game.resample(rng.getrandbits(64))
    game.play(move)
    if isinstance(game, pz.RomanGame):  # The fair player is nearly as good there, and far quicker.
        return chance, pz.simulate(game, [seed], "fair", threads=1).wins == 1
    while advice := pz.advise(game):
        for move in advice.line:
            game.play(move)
    return chance, game.status == "won"


def study(name: str, rules: pz.Rules[pz.Game], count: int) -> list[str]:
    is_roman = isinstance(rules, pz.Roman)
    seeds = [deal.seed for deal in islice(pz.winnable_deals(rules), count)] if is_roman else range(count)
    with ThreadPoolExecutor(cpu_count()) as pool:
        claimed, won = np.array(list(pool.map(partial(trial, rules), seeds))).T
    if not won[claimed == 1].all():
        raise SystemExit(f"{name}: a certain win was lost")
    bins = [(np.digitize(claimed, EDGES) == at) & (claimed < 1) for at in range(len(EDGES) + 1)]
    return [name, str(count), *(cell(claimed[inside], won[inside]) for inside in bins)]


def cell(claimed: NDArray[np.float64], won: NDArray[np.float64]) -> str:
    if len(won) < FEWEST_POSITIONS:
        return ""
    low, high = wilson_interval(int(won.sum()), len(won))
    return f"{100 * claimed.mean():.1f} / {100 * won.mean():.1f} ({100 * low:.0f} to {100 * high:.0f})"


if __name__ == "__main__":
    header = ["Claimed / won, %", "Positions", "Under 50%", "50 to 90%", "Over 90%, not certain"]
    write_table("results.md", "calibration", header, [study(*case) for case in STUDIES])
