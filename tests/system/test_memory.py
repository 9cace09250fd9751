"""Running out of memory is a `MemoryError`: never an abort, and never another result."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")

PRELUDE = """
import contextlib, resource
import numpy as np
import pazienza as pz
from pazienza import *  # Loads every module while there is room.

HARD = pz.TrumpsRow(redeals=0, fixed_suits=True)

@contextlib.contextmanager
def room(megabytes):
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + int(megabytes * 2**20), before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)

def runs_out(megabytes, call):
    try:
        with room(megabytes):
            call()
    except MemoryError:
        return True
    return False
"""


def run(program, *, one_arena=True):
    # An arena that an ended thread has left would lend memory past the limit.
    environment = {"MALLOC_ARENA_MAX": "1"} if one_arena else {}
    environment["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
    command = [sys.executable, "-c", PRELUDE + program]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.parametrize(
    "call",
    [
        "pz.solve(HARD.deal(2), None)",
        "pz.solve(HARD.deal(2), None, threads=4)",
        "pz.survey(HARD, range(8), None, threads=4)",
        "pz.maximise(HARD.deal(2), max_nodes=None)",
        "pz.hint(pz.TrumpsRow().deal(1), effort=1000)",
        "pz.simulate(pz.Montana(), range(4), 'fair', effort=1000, threads=4)",
        "pz.trajectories(HARD, range(8), 'solver', threads=4)",
        "pz.trajectories(pz.Montana(), range(10**5), 'greedy', threads=4)",
        "pz.simulate(pz.Montana(), range(4096), lambda _, masks: masks.argmax(axis=1))",
    ],
)
def test_a_call_that_outgrows_the_machine_is_a_memory_error(call):
    assert run(f"print(*(runs_out(size, lambda: {call}) for size in (0.05, 0.5, 2, 5, 9)))") == ["True"] * 5


def test_a_list_of_seeds_that_cannot_be_converted_is_a_memory_error():
    program = """
from pazienza._core import Origin  # Through `simulate`, Python would run out of memory first.
from pazienza._rules import engine_of

origin, seeds = Origin(engine_of(pz.Montana()), None), ["pysol:1"] * 10**6
arrays = [np.zeros(len(seeds), kind) for kind in (np.bool_, np.int32, np.int32)]
print(runs_out(8, lambda: origin.simulate(seeds, "random", 1.0, 1, tuple(arrays), None)))
"""
    assert run(program) == ["True"]


@pytest.mark.slow
def test_a_verdict_is_the_same_under_every_limit_that_gives_one():
    program = """
survey = lambda: pz.survey(HARD, range(4), 300_000, threads=2)
results = []
for size in (1, 2, 4, 8, 16, 32, 64, 150):
    print(runs_out(size, lambda: results.append(survey())))
expected = survey()
assert all(result == expected for result in results)
"""
    assert set(run(program)) == {"True", "False"}


@pytest.mark.parametrize("megabytes", [20, 70, 200, 400])
def test_threads_that_do_not_fit_are_done_without(megabytes):
    program = f"""
simulate = lambda threads: pz.simulate(pz.Roman(), range(2**21), threads=threads, keep=False)
with room({megabytes}):
    result = simulate(1024)
print(result == simulate(1))
"""
    assert run(program, one_arena=False) == ["True"]


def test_a_vector_that_runs_out_of_memory_has_not_moved():
    program = """
from pazienza.gym import VectorEnv

env = VectorEnv("montana", num_envs=50_000)
print(runs_out(4, env.reset))
actions = env.reset(seed=1)[1]["action_mask"].argmax(axis=1)
kept = []
print(runs_out(30, lambda: kept.extend(env.step(actions) for _ in range(100))))
print(len(kept) > 0)
legal = kept[-1][4]["action_mask"].argmax(axis=1)
after = env.step(legal)[0]
env.reset(seed=1)
for _ in kept:
    env.step(actions)
print(np.array_equal(after, env.step(legal)[0]))
"""
    assert run(program) == ["True"] * 4


def test_a_command_that_runs_out_of_memory_says_so_with_status_2():
    program = """
import sys
from pazienza.__main__ import main

sys.argv[1:] = ["--version"]  # Loads the command line while there is room.
with contextlib.suppress(SystemExit):
    main()
sys.argv[1:] = "survey trumps-row --redeals 0 --fixed-suits --seeds 0..8".split()
sys.stderr = sys.stdout
try:
    with room(20):
        main()
except SystemExit as end:
    print(end.code)
"""
    assert run(program)[-4:] == ["out", "of", "memory", "2"]
