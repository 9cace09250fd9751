"""What needs a process of its own: imports, vector paths, forks, signals, pipes and terminals."""

import _thread
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only, wait_until


def output_of(command, **environment):
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, timeout=120, check=True)
    return done.stdout.decode("ascii")


DIGEST = """
import hashlib, pazienza as pz
from command_line import run_json
from variants import ROMAN_VARIANTS, VARIANTS
digest = hashlib.sha256()
results = [pz.survey(rules, range(1003)) for rules in ROMAN_VARIANTS]
for rules in VARIANTS:
    results += pz.simulate(rules, range(2**64 - 1003, 2**64)), pz.simulate(rules.deal(1), range(99))
    results += pz.simulate(rules, range(20), "greedy"), pz.simulate(rules, range(2), "fair", effort=0.01)
    results += pz.survey(rules, range(2), max_nodes=5000),
    for array in vars(pz.trajectories(rules, range(20), "random")).values():
        digest.update(array.tobytes())
for result in results:
    for column in result.columns().values():
        digest.update(column.tobytes())
print(run_json("bench --seconds 0")["vector_path"], digest.hexdigest())
"""


def test_every_vector_path_gives_the_same_arrays():
    program = f"import sys; sys.path[:0] = {sys.path!r}\n{DIGEST}"
    outputs = {
        cap: output_of([sys.executable, "-c", program], PAZIENZA_VECTOR_PATH=cap).split()
        for cap in ("portable", "avx2", "avx512")
    }
    assert outputs["portable"][0] == "portable"
    assert outputs["avx2"][0] != "avx512"
    assert len({digest for _, digest in outputs.values()}) == 1


def both_batches():
    return pz.simulate(pz.Montana(), range(3000), threads=2), pz.survey(pz.Roman(), range(3000), threads=2)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_a_call_can_call_again():
    expected = both_batches()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(both_batches).get(timeout=120) == expected


HARD = pz.TrumpsRow(redeals=0)
ENDLESS_CALLS = {
    "simulate": lambda: pz.simulate(pz.Roman(), range(2**64), keep=False),
    "simulate one game": lambda: pz.simulate(pz.TrumpsRow(), range(10**5), "fair", effort=1000, threads=1),
    "survey": lambda: pz.survey(HARD, range(10**6), max_nodes=None, threads=2),
    "solve": lambda: [pz.solve(HARD.deal(seed), max_nodes=None) for seed in range(10**6)],
    "maximise": lambda: pz.maximise(HARD.deal(13), max_nodes=None),
    "advice in a lost game": lambda: pz.hint(pz.Roman(draw="any_time").deal(7), effort=10**9),
    "analyse": lambda: pz.analyse(pz.simulate(HARD, [4], "greedy").replay(0), None, threads=2),
    "survey in little memory": lambda: pz.survey(HARD, range(10**6), None, max_memory=2**22, threads=8),
    "solve on threads": lambda: pz.solve(HARD.deal(13), max_nodes=None, threads=2),
}


@pytest.mark.parametrize("call", ENDLESS_CALLS.values(), ids=ENDLESS_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    # The timer's thread runs only if the call lets go of the GIL.
    timer = threading.Timer(0.1, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
    assert pz.simulate(pz.Roman(), range(10)).games == 10


@posix_only
def test_ctrl_c_ends_a_command_with_130_and_no_words(tmp_path):
    out = tmp_path / "study.csv"
    with subprocess.Popen(
        [*PAZIENZA, "simulate", "montana", "--player", "fair", "--seeds", f"0..{2**64}", "--out", out],
        stderr=subprocess.PIPE,
    ) as process:
        wait_until(lambda: out.exists() and out.read_text().count("\n") > 1)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_the_first_native_calls_run_no_python_code_that_ctrl_c_could_break():
    program = """
import sys
import numpy as np
import pazienza as pz
import pazienza._batch
from pazienza._core import NativeVectorEnv, Origin
from pazienza._rules import engine_of

engine, seeds, calls = engine_of(pz.Roman()), np.zeros(1, np.uint64), []
arrays = np.zeros(1, np.bool_), np.zeros(1, np.int32), np.zeros(1, np.int32)
actions = np.zeros(1, np.int64)
sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
Origin(engine, None).simulate(seeds, "random", 1.0, 1, arrays, None)
NativeVectorEnv(engine, [(0, b"", False, None, None)], None, False).step(actions, True)
sys.setprofile(None)
print(calls)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize("call", ["game.observation()", "game.action_mask()", "game.rollout(1, policy)"])
def test_a_games_first_array_runs_no_python_code_that_ctrl_c_could_break(call):
    program = f"""
import sys
import numpy as np
import pazienza as pz

game, calls = pz.Roman().deal(1), []
policy = lambda _, masks: masks.argmax(axis=1)
sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
{call}
sys.setprofile(None)
print(set(calls) - {{"<lambda>"}})
"""
    assert output_of([sys.executable, "-c", program]).strip() == "set()"
