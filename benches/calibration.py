"""`make calibration`: the chances that are claimed, beside the games that the fair player then wins."""

import random
from collections.abc import Iterator
from itertools import islice

import numpy as np
from pages import write_table

import pazienza as pz

# The rules, and how many games are played on from each position.
STUDIES: list[tuple[str, pz.Rules[pz.Game], int]] = [
    ("Roman", pz.Roman(), 10),
    ("Roman, draw at any time", pz.Roman(draw="any_time"), 2),
    ("Trumps Row", pz.TrumpsRow(), 1),
    ("Montana", pz.Montana(), 1),
]
POSITIONS = 400
EDGES = [0.1, 0.5, 0.9]


def positions(rules: pz.Rules[pz.Game], dice: random.Random) -> Iterator[pz.Game]:
    for deal in pz.winnable_deals(rules):
        replay = pz.simulate(rules, [deal.seed], "greedy").replay(0)
        if replay.moves:
            yield replay.at(dice.randrange(len(replay.moves)))


def study(name: str, rules: pz.Rules[pz.Game], games: int) -> list[str]:
    dice, pairs = random.Random(0), []
    for number, game in enumerate(islice(positions(rules, dice), POSITIONS)):
        move, chance = dice.choice(list(pz.chances(game).items()))
        game.play(move)
        pairs.append(
            (chance, pz.simulate(game, range(number * games, (number + 1) * games), "fair").win_rate)
        )
    claimed, real = 100 * np.array(pairs).T
    bins = [np.digitize(claimed / 100, EDGES) == at for at in range(len(EDGES) + 1)]
    return [name, *(f"{claimed[b].mean():.1f} / {real[b].mean():.1f} ({b.sum()})" for b in bins)]


if __name__ == "__main__":
    header = ["Claimed / won, % (positions)", "Under 10%", "10 to 50%", "50 to 90%", "Over 90%"]
    write_table("advice.md", "calibration", header, [study(*case) for case in STUDIES])
