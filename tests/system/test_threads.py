"""Threads that share a game, rules or an environment get a right answer or a clear error."""

import pickle
import subprocess
import sys
import sysconfig
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import numpy as np
import pytest

import pazienza as pz
from pazienza.gym import Env, VectorEnv
from positions import view

THREADS = 8

free_threaded = pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python always has a GIL"
)


@pytest.fixture(autouse=True)
def _frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def together(work):
    """What `work` gives on each of eight threads that start at once. It takes the thread's number."""
    start = Barrier(THREADS)

    def run(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@free_threaded
def test_the_package_leaves_the_gil_off(monkeypatch):
    monkeypatch.delenv("PYTHON_GIL", raising=False)
    program = """if True:
        import sys, pazienza as pz, pazienza.gym
        game = pz.simulate(pz.Roman(), [1], progress=True).replay(0)
        pz.Replay.loads(game.dumps()).html()
        print(sys._is_gil_enabled())
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@free_threaded
def test_threads_count_no_references_to_moves_and_cards():
    move = pz.Montana().deal(1).legal_moves()[0]
    values = [move, move.cards[0]]
    before = list(map(sys.getrefcount, values))
    more = values * 10
    assert list(map(sys.getrefcount, more[:2])) == before


def test_no_move_or_undo_in_a_shared_game_is_lost(default_rules):
    game = default_rules.deal(0)

    def meddle(number):
        net = Counter()
        for _ in range(1500):
            # A move may go stale before it is played, and there may be none to play or to take back.
            with suppress(pz.IllegalMoveError):
                if number % 2:
                    net[game.undo()] -= 1
                else:
                    for move in game.legal_moves()[:1]:
                        game.play(move)
                        net[move] += 1
        return net

    total = Counter()
    for net in together(meddle):
        total.update(net)
    assert total == Counter(game.history)
    assert view(pz.Replay.of(game).game()) == view(game)


def test_what_is_read_from_a_shared_game_is_one_state_of_it():
    rules = pz.Roman()
    win = pz.solve(rules.deal(6)).replay
    states = [win.at(count) for count in range(len(win.moves) + 1)]
    game = win.at(len(win.moves) - 1)
    readers = [
        str,
        pz.hint,
        lambda game: game.position(),
        lambda game: tuple(game.legal_moves()),
        lambda game: game.observation().tobytes(),
        lambda game: pz.Replay.of(game).game().key,
        lambda game: pickle.loads(pickle.dumps(game)).key,
    ]

    def work(number):
        if number < len(readers):
            return {readers[number](game) for _ in range(200)}
        for _ in range(5000):
            game.play(win.moves[-1])
            game.undo()
        return None

    for reader, seen in zip(readers, together(work), strict=False):
        assert seen <= set(map(reader, states[-2:]))


def test_threads_that_share_rules_get_what_one_thread_gets(default_rules):
    def play(_):
        ends = []
        for seed in range(30):
            game = default_rules.deal(seed)
            while moves := game.legal_moves():
                game.play(moves[0])
            ends.append((game.history, default_rules.setup(game.position().lower(), 1).key))
        return ends, pz.simulate(default_rules, range(300), "greedy")

    assert together(play) == [play(0)] * THREADS


def test_no_step_of_a_shared_environment_is_lost():
    env = Env("trumps-row", redeals=99, forward_only=True)
    env.reset(seed=1)

    def act(_):
        steps = [env.step(env.action_masks().argmax()) for _ in range(100)]
        return sum(not step[4]["illegal_action"] for step in steps), sum(step[1] for step in steps)

    moves, rewards = map(sum, zip(*together(act), strict=True))
    replay = env.replay()
    assert (moves, rewards) == (len(replay.moves), replay.game().score - replay.at(0).score)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_shared_vector_environment_takes_whole_steps(mode):
    shared, alone = (
        VectorEnv("roman", num_envs=16, max_episode_steps=7, autoreset_mode=mode) for _ in range(2)
    )
    shared.reset(seed=1)
    alone.reset(seed=1)
    draws = np.full(16, pz.Roman().move("draw").id)

    def steps(envs, count):
        return Counter(b"".join(map(np.ndarray.tobytes, envs.step(draws)[:4])) for _ in range(count))

    assert sum(together(lambda _: steps(shared, 200)), Counter()) == steps(alone, 200 * THREADS)
