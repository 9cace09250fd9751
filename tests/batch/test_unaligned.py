"""Arrays that do not start at a multiple of their item size, as they come out of a network's buffers."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

import pazienza as pz
from pazienza.gym import VectorEnv

ROMAN = pz.Roman()


def unaligned(array):
    shifted = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)
    assert not shifted.flags.aligned
    return shifted


class UnaligningExecutor(ThreadPoolExecutor):
    """Delivers the arrays of a task as Dask may, and counts them."""

    arrays = 0

    def submit(self, function, /, *arguments):
        return super().submit(function, *map(self.delivered, arguments))

    def delivered(self, argument):
        if not isinstance(argument, np.ndarray):
            return argument
        self.arrays += 1
        return unaligned(argument)


def test_seeds_here_and_on_a_worker():
    seeds, expected = unaligned(np.arange(9, dtype=np.uint64)), pz.simulate(ROMAN, range(9))
    assert pz.simulate(ROMAN, seeds) == expected
    assert pz.trajectories(ROMAN, seeds, "random") == pz.trajectories(ROMAN, range(9), "random")
    with UnaligningExecutor(1) as executor:
        assert pz.simulate(ROMAN, seeds, executor=executor) == expected
    assert executor.arrays > 0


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
