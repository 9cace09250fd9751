"""`make figures`: the tables of speed and the chart in docs/results.md, and the README's table.

Machines are noisy, so each figure is the median of several rounds, and things that are compared take turns.
"""

import os
import platform
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import pyspiel

import pazienza as pz
from pages import DOCS, write_table, write_text
from pazienza import _core, reference
from pazienza._cli.bench import PICKS, play_from_python, processor
from test_speed import GAMES, is_a_choice

PAGE = "results.md"
NAMES = ["Roman", "Trumps Row", "Montana", "Addiction", "Pyramid"]
HEADLINES = ["Moves from Python", "Random games", "Deals solved", "Steps of a Gymnasium vector environment"]
PATHS = "avx2", "portable"
# The other rows hardly depend on the instruction set.
VECTORISED = ["Random games", "Random games from a position", "Greedy games", "Fair games", "Deals solved"]
ROUNDS = 11
ENVIRONMENTS = 4096

Rate = Callable[[], float]


def per_second(count: int, work: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return count / (time.perf_counter() - began)


def medians(rates: list[Rate]) -> list[float]:
    return [
        statistics.median(column)
        for column in zip(*([rate() for rate in rates] for _ in range(ROUNDS)), strict=True)
    ]


def shown(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,.0f}"


def picks(count: int) -> list[int]:
    return list(islice(cycle(PICKS), count))


def moves(deal: Callable[[int], Any], count: int) -> Rate:
    return partial(per_second, count, play_from_python, deal, picks(count))


def play_tic_tac_toe(numbers: list[int]) -> None:
    """The loop of `play_from_python`, with OpenSpiel's names for the calls."""
    game = pyspiel.load_game("tic_tac_toe")
    state = game.new_initial_state()
    for number in numbers:
        if actions := state.legal_actions():
            state.apply_action(actions[number % len(actions)])
        else:
            state = game.new_initial_state()


def vector_steps(name: str) -> float:
    """Only `step` is timed, not the choice of random legal actions."""
    envs = gymnasium.make_vec(name, num_envs=ENVIRONMENTS, vectorization_mode="vector_entry_point")
    info, rng, rates = envs.reset(seed=0)[1], np.random.default_rng(0), []
    for _ in range(200):
        if (mask := info.get("action_mask")) is None:
            actions = envs.action_space.sample()
        else:
            actions = (mask * rng.integers(1, 128, mask.shape, dtype=np.int8)).argmax(axis=1)
        began = time.perf_counter()
        info = envs.step(actions)[4]
        rates.append(ENVIRONMENTS / (time.perf_counter() - began))
    return statistics.harmonic_mean(rates)


def batch(
    call: Callable[..., object], rules: pz.Rules[pz.Game] | pz.Game, count: int, **options: object
) -> Rate:
    return partial(per_second, count, call, rules, range(count), **({"threads": 1} | options))


def roll_out(game: pz.Game, count: int) -> None:
    for seed in range(count):
        game.rollout(seed)


def simulate_each(game: pz.Game, count: int) -> None:
    for seed in range(count):
        pz.simulate(game, [seed])


def policy_moves(rules: pz.Rules[pz.Game], count: int) -> float:
    began = time.perf_counter()
    games = pz.simulate(rules, range(count), lambda _, masks: masks.argmax(axis=1))
    return int(games.moves.sum()) / (time.perf_counter() - began)


def recorded_rows(rules: pz.Rules[pz.Game]) -> float:
    """The first call is not timed: a virtual machine is slow to give memory that it has not used lately."""
    record = partial(pz.trajectories, rules, range(10_000), "greedy", threads=1)
    return per_second(len(record().won), record)


def on_path(pool: ProcessPoolExecutor, path: str, rate: Rate) -> float:
    if pool.submit(_core.vector_path).result() != path:
        raise SystemExit(f"this processor has no {path} path")
    return pool.submit(rate).result()


def write_rates() -> None:
    roman, *others = GAMES
    starts = [rules.deal(0) for rules in GAMES]
    rows: dict[str, list[Rate]] = {
        "Moves from Python": [moves(rules.deal, 500_000) for rules in GAMES],
        "The same on the reference engine": [moves(partial(reference.deal, rules), 5_000) for rules in GAMES],
        "Steps of a Gymnasium vector environment": [
            partial(vector_steps, f"pazienza.gym:pazienza/{type(rules).__name__}-v0") for rules in GAMES
        ],
        "Random games": [batch(pz.simulate, rules, 500_000) for rules in GAMES],
        "Random games from a position": [batch(pz.simulate, game, 200_000) for game in starts],
        "Calls of `rollout`": [partial(per_second, 20_000, roll_out, game, 20_000) for game in starts],
        "Calls of `simulate` with one seed": [
            partial(per_second, 5000, simulate_each, game, 5000) for game in starts
        ],
        "Moves of a policy": [
            partial(policy_moves, roman, 50_000),
            *(partial(policy_moves, rules, 1000) for rules in others),
        ],
        "Rows of `trajectories`": [partial(recorded_rows, rules) for rules in GAMES],
        "Greedy games": [batch(pz.simulate, rules, 20_000, player="greedy") for rules in GAMES],
        "Fair games": [batch(pz.simulate, rules, 40, player="fair") for rules in GAMES],
        "Deals solved": [
            batch(pz.survey, roman, 1_000_000),
            *(batch(pz.survey, rules, 1000) for rules in others),
        ],
    }
    peers: dict[str, Rate] = {
        "Moves of OpenSpiel's tic-tac-toe, from Python": partial(
            per_second, 500_000, play_tic_tac_toe, picks(500_000)
        ),
        "Steps of Gymnasium's vector CartPole": partial(vector_steps, "CartPole-v1"),
    }
    # A process chooses its path once, so each path has a process of its own.
    pools = {
        path: ProcessPoolExecutor(1, get_context("spawn"), os.putenv, ("PAZIENZA_VECTOR_PATH", path))
        for path in PATHS
    }
    ours = [
        partial(on_path, pools[path], path, rate) for row in rows.values() for rate in row for path in PATHS
    ]
    rates = map(shown, medians([*peers.values(), *ours]))
    write_table(PAGE, "peers", ["Per second, on one thread", ""], [[name, next(rates)] for name in peers])
    table = [[name, *islice(rates, len(row) * len(PATHS))] for name, row in rows.items()]
    quick, portable = ([[name, *figures[at :: len(PATHS)]] for name, *figures in table] for at in (0, 1))
    heading = "Per second, on one thread with AVX2"
    write_table(PAGE, "rates", [heading, *NAMES], quick)
    write_table("../README.md", "rates", [heading, *NAMES], [row for row in quick if row[0] in HEADLINES])
    portable = [row for row in portable if row[0] in VECTORISED]
    write_table(PAGE, "portable", ["The same with the portable version", *NAMES], portable)


def write_machine() -> None:
    system = f"{platform.system()} and CPython {platform.python_version()}"
    loops = f"the `{_core.vector_path()}` version of the inner loops"
    for page in PAGE, "../README.md":
        write_text(page, "machine", f"Measured on {processor()}, with {loops}, under {system}.")


def choice_times(rules: pz.Rules[pz.Game]) -> list[float]:
    """In milliseconds, at the first choice of each of 100 deals, where advice costs the most."""
    games = islice(filter(is_a_choice, map(rules.deal, range(10_000))), 100)
    return [1000 / per_second(1, pz.advise, game) for game in games]


def sure_line_times(rules: pz.Rules[pz.Game]) -> list[float]:
    times = []
    for deal in islice(pz.winnable_deals(rules), 5):
        game = rules.deal(deal.seed)
        while advice := pz.advise(game):
            game.play(advice.move)
            if advice.chance == 1 and not game.is_over:
                times.append(1000 / per_second(1, pz.advise, game))
    return times


def review_times(rules: pz.Rules[pz.Game]) -> list[float]:
    games = pz.simulate(rules, [deal.seed for deal in islice(pz.winnable_deals(rules), 10)], "greedy")
    return [1000 / per_second(1, pz.review, games.replay(index)) for index in range(games.games)]


def level_times(rules: pz.Rules[pz.Game]) -> list[float]:
    deals = pz.winnable_deals(rules, level="hard")
    return [1000 / per_second(1, next, deals) for _ in range(20)]


def write_hints() -> None:
    measures = {
        "`advise`, at the first choice": choice_times,
        "`advise`, along a sure line": sure_line_times,
        "`review` of a whole game": review_times,
        "The next hard deal": level_times,
    }
    rows = []
    for name, measure in measures.items():
        columns = map(measure, (*GAMES, pz.Roman(draw="any_time")))
        rows.append([name, *(f"{statistics.median(times):,.1f} ({max(times):,.0f})" for times in columns)])
    write_table(PAGE, "hints", ["Milliseconds: median (longest)", *NAMES, "Roman, draw at any time"], rows)


def draw_growth() -> None:
    counts = [10**power for power in range(2, 8)]
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for name, rules, colour in zip(NAMES[:3], GAMES, ["C0", "C1", "C2"], strict=False):
        for threads, style in (1, "o--"), (2, "o-"):
            rates = medians([batch(pz.simulate, rules, count, threads=threads) for count in counts[:-1]])
            rates.append(batch(pz.simulate, rules, counts[-1], threads=threads)())
            axes.loglog(
                counts, rates, style, color=colour, label=f"{name}, {threads} thread{'s' * (threads > 1)}"
            )
    axes.set(xlabel="Seeds in one call of simulate", ylabel="Random games a second")
    axes.grid(which="both", alpha=0.25)
    axes.legend(fontsize="small", ncols=3, loc="lower right")
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": "pazienza"}):
        figure.savefig(DOCS / "images" / "growth.svg", metadata={"Date": None})


if __name__ == "__main__":
    write_machine()
    write_rates()
    write_hints()
    draw_growth()
