"""`make figures`: the time and the memory of `maximise`. It needs Linux."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pazienza as pz
from memory import peak_mib
from pages import write_table

SEEDS = range(10_000, 11_000)
CASES = {
    "Roman, score": (pz.Roman(), "score"),
    "Roman, draw at any time, score": (pz.Roman(draw="any_time"), "score"),
    "Pyramid, score": (pz.Pyramid(), "score"),
    "Pyramid, points": (pz.Pyramid(), "points"),
    "Pyramid, Jacks": (pz.Pyramid(), "J"),
    "Pyramid, no redeal, points": (pz.Pyramid(redeals=0), "points"),
    "Pyramid, whole deck, score": (pz.Pyramid(clear="deck"), "score"),
}


def measure(name: str) -> list[str]:
    rules, goal = CASES[name]
    milliseconds, total, proved = [], 0, 0
    for seed in SEEDS:
        began = time.process_time()
        best = pz.maximise(rules.deal(seed), goal, shorten=True)
        milliseconds.append(1000 * (time.process_time() - began))
        total += best.value
        proved += best.is_proved
    times = [f"{sum(milliseconds) / len(SEEDS):.2f}", f"{max(milliseconds):,.1f}"]
    return [name, f"{total / len(SEEDS):.2f}", f"{proved:,}", *times, f"{peak_mib():.0f}"]


if __name__ == "__main__":
    header = ["Game and goal", "Mean value", "Proved", "Mean ms", "Longest ms", "Peak MiB"]
    # Each case has a new process, so that the peak is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        write_table("results.md", "best", header, pool.map(measure, CASES))
