"""`make figures`: the memory of long calls, how soon they stop, and the cost of `verify`.

It needs Linux.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import pazienza as pz
from pages import write_table

HARD = "pz.TrumpsRow(redeals=0, fixed_suits=True)"
# Each call, and after how many seconds it gets a Ctrl-C, if at all.
CALLS: list[tuple[str, float | None]] = [
    ("pz.simulate(pz.Roman(), range(10))", None),
    ("pz.simulate(pz.TrumpsRow(), range(10**7))", None),
    ("pz.trajectories(pz.TrumpsRow(), range(20_000), 'greedy')", None),
    ("pz.trajectories(pz.TrumpsRow(), range(10**6))", 3),
    ("pz.simulate(pz.Roman(), range(10**12), lambda _, masks: masks.argmax(axis=1), keep=False)", 3),
    ("pz.simulate(pz.TrumpsRow(redeals=99), range(10**12), keep=False)", 3),
    ("pz.simulate(pz.TrumpsRow(), range(10**6), 'fair', effort=50)", 3),
    ("pz.solve(pz.TrumpsRow(redeals=0).deal(13), None)", 15),
    (f"pz.survey({HARD}, range(100), None)", 40),
    (f"pz.survey({HARD}, range(100), None, max_memory=2**27)", 15),
]
PROGRAM = """
import resource, time
import pazienza as pz
try:
    {call}
    stopped = 0
except KeyboardInterrupt:
    stopped = time.monotonic()
print(stopped, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024)
"""


def measure(call: str, seconds: float | None) -> list[str]:
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM.format(call=call)], stdout=subprocess.PIPE
    ) as process:
        if seconds is not None:
            time.sleep(seconds)
            process.send_signal(signal.SIGINT)
        sent = time.monotonic()
        stopped, peak = map(float, process.communicate()[0].split())
    return [f"`{call}`", f"{peak / 2**20:,.0f}", f"{1000 * (stopped - sent):.0f}" if stopped else ""]


def measure_verify(count: int) -> list[str]:
    """On whole random games of the three kinds in turn."""
    batches = [pz.simulate(rules, range(100)) for rules in (pz.Roman(), pz.TrumpsRow(), pz.Montana())]
    replays = [games.replay(index) for index in range(100) for games in batches]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        pz.write_replays(path, islice(cycle(replays), count))
        command = [sys.executable, "-m", "pazienza", "verify", str(path)]
        _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.executable, command), 0)
    if status != 0:
        raise SystemExit("verify failed")
    return [f"{count:,}", f"{usage.ru_utime + usage.ru_stime:.1f}", f"{usage.ru_maxrss / 2**10:.0f}"]


if __name__ == "__main__":
    header = ["Call, on all cores", "Peak MiB", "Stops after, ms"]
    write_table("results.md", "footprint", header, [measure(*case) for case in CALLS])
    header = ["Replays", "Processor seconds", "Peak MiB"]
    write_table("results.md", "verify", header, map(measure_verify, (1, 10_000, 100_000)))
