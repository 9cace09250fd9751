"""`make figures`: the memory of long calls, how soon they stop, and the cost of `verify`.

It needs Linux.
"""

import signal
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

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
    (f"pz.survey({HARD}, range(100), None, max_memory=2**27, threads=16)", 30),
]
PROGRAM = """
import signal, time
import pazienza as pz
from memory import peak_mib

signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
try:
    {call}
    stopped = 0
except KeyboardInterrupt:
    stopped = time.monotonic()
print(stopped, time.process_time(), peak_mib())
"""


class Footprint(NamedTuple):
    seconds_to_stop: float | None
    processor_seconds: float
    peak_mib: float


def run(call: str, interrupt_after: float | None = None) -> Footprint:
    command = [sys.executable, "-c", PROGRAM.format(call=call)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parent) as process:
        if interrupt_after is not None:
            time.sleep(interrupt_after)
            process.send_signal(signal.SIGINT)
        sent = time.monotonic()
        output, _ = process.communicate()
    if process.returncode != 0:
        raise SystemExit(f"{call} failed")
    stopped, processor_seconds, peak = map(float, output.splitlines()[-1].split())
    return Footprint(stopped - sent if stopped else None, processor_seconds, peak)


def measure(call: str, interrupt_after: float | None) -> list[str]:
    seconds, _, peak = run(call, interrupt_after)
    return [f"`{call}`", f"{peak:,.0f}", "" if seconds is None else f"{1000 * seconds:.0f}"]


def measure_verify(count: int) -> list[str]:
    """On whole random games of the three kinds in turn."""
    batches = [pz.simulate(rules, range(100)) for rules in (pz.Roman(), pz.TrumpsRow(), pz.Montana())]
    replays = [games.replay(index) for index in range(100) for games in batches]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        pz.write_replays(path, islice(cycle(replays), count))
        command = f"app(['verify', {str(path)!r}], standalone_mode=False)"
        _, seconds, peak = run(f"from pazienza._cli.app import app; assert not {command}")
    return [f"{count:,}", f"{seconds:.2f}", f"{peak:.0f}"]


if __name__ == "__main__":
    header = ["Call, on all cores", "Peak MiB", "Stops after, ms"]
    write_table("results.md", "footprint", header, [measure(*case) for case in CALLS])
    header = ["Replays", "Processor seconds", "Peak MiB"]
    write_table("results.md", "verify", header, map(measure_verify, (1, 10_000, 100_000)))
