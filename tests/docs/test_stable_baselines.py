"""What docs/learners.md says of Stable-Baselines3. `make test-sb3` installs it and runs these tests."""

import runpy

import gymnasium
import pytest

from paths import ROOT

sb3_contrib = pytest.importorskip("sb3_contrib", reason="`make test-sb3` runs these tests")
env_util = pytest.importorskip("stable_baselines3.common.env_util")

ROMAN = "pazienza.gym:pazienza/Roman-v0"
EXAMPLE = runpy.run_path(str(ROOT / "examples" / "maskable_ppo.py"))


@pytest.mark.parametrize("make", [gymnasium.make, env_util.make_vec_env], ids=lambda make: make.__name__)
def test_maskable_ppo_needs_no_wrapper_to_keep_to_legal_moves(make):
    illegal = []

    def note_the_step(names, _):
        illegal.extend(info["illegal_action"] for info in names["infos"])
        return True

    sb3_contrib.MaskablePPO("MlpPolicy", make(ROMAN), n_steps=128, seed=0).learn(128, note_the_step)
    assert illegal == [False] * 128


def test_the_native_vector_uses_a_seed_for_one_reset_only():
    envs = EXAMPLE["NativeVector"](ROMAN, 4)
    envs.seed(1)
    first, second = envs.reset(), envs.reset()
    envs.seed(1)
    assert envs.reset().tolist() == first.tolist() != second.tolist()


def test_maskable_ppo_learns_on_the_native_vector():
    scores = EXAMPLE["main"](steps=50_000)
    assert scores["learner"] > scores["random"]
