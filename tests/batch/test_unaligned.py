"""Arrays that do not start at a multiple of their item size, as they come out of a network's buffers."""

import numpy as np

import pazienza as pz
from pazienza._batch.jobs import games_job
from pazienza._batch.runners import run_task
from pazienza.gym import VectorEnv

ROMAN = pz.Roman()


def unaligned(array):
    shifted = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)
    assert not shifted.flags.aligned
    return shifted


def test_seeds_here_and_on_a_worker():
    seeds, expected = unaligned(np.arange(9, dtype=np.uint64)), pz.simulate(ROMAN, range(9))
    assert pz.simulate(ROMAN, seeds) == expected
    assert pz.trajectories(ROMAN, seeds, "random") == pz.trajectories(ROMAN, range(9), "random")
    columns, _ = run_task(games_job(ROMAN, "random", 1), seeds, pz.__version__)
    assert columns["score"].tolist() == expected.score.tolist()


def test_a_policys_actions():
    games = pz.simulate(ROMAN, range(9), lambda _, masks: unaligned(masks.argmax(axis=1)))
    assert games == pz.simulate(ROMAN, range(9), lambda _, masks: masks.argmax(axis=1))


def test_a_vectors_deals_and_actions():
    envs = VectorEnv("roman", num_envs=3)
    _, info = envs.reset(options={"deals": unaligned(np.arange(3, dtype=np.uint64))})
    actions = info["action_mask"].argmax(axis=1)
    envs.step(unaligned(actions))
    for seed, action in enumerate(actions):
        assert envs.replay(seed) == pz.Replay(rules=ROMAN, seed=seed, moves=[action], status="playing")
