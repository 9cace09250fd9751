"""MaskablePPO on the native vector environment. It needs the [gym] extra, and `pip install sb3-contrib`.

Stable-Baselines3 has a vector interface of its own, and would otherwise step one game at a time in Python.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

import pazienza as pz

RULES = pz.Roman(draw="any_time")  # By default most moves are forced, which leaves little to choose.


class NativeVector(VecEnv):  # type: ignore[misc]
    def __init__(self, name: str, count: int, **options: Any) -> None:  # noqa: ANN401
        self.envs = gymnasium.make_vec(
            name, count, autoreset_mode=AutoresetMode.SAME_STEP, forward_only=True, **options
        )
        super().__init__(count, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self) -> object:
        observations, self.info = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()  # A seed is for one reset only, or each would bring the same deals.
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[object, ...]:
        observations, rewards, terminated, truncated, self.info = self.envs.step(self.actions)
        infos: list[dict[str, object]] = [{} for _ in range(self.num_envs)]
        for at in np.flatnonzero(terminated | truncated):
            infos[at] = {
                "terminal_observation": self.info["final_obs"][at],
                "TimeLimit.truncated": not terminated[at],
            }
        return observations, rewards, terminated | truncated, infos

    def env_method(self, *_: object, **__: object) -> object:
        """MaskablePPO calls only `action_masks`."""
        return self.info["action_mask"].astype(bool)

    def get_attr(self, *_: object, **__: object) -> list[None]:
        return [None] * self.num_envs

    set_attr = env_is_wrapped = get_attr

    def close(self) -> None:
        self.envs.close()


def main(steps: int = 100_000) -> dict[str, float]:
    """Train, then print and return the mean scores on other deals."""
    envs = VecMonitor(NativeVector("pazienza.gym:pazienza/Roman-v0", 128, **RULES.options))
    model = MaskablePPO("MlpPolicy", envs, n_steps=32, batch_size=512, n_epochs=2, learning_rate=1e-3, seed=0)
    model.learn(steps)

    def policy(observations: NDArray[np.uint8], masks: NDArray[np.int8]) -> Any:  # noqa: ANN401
        return model.predict(observations, action_masks=masks.astype(bool), deterministic=True)[0]

    seeds = range(2000)
    scores = {
        "learner": float(pz.simulate(RULES, seeds, policy, forward_only=True).score.mean()),
        "random": float(pz.simulate(RULES, seeds).score.mean()),
    }
    print(scores)
    return scores


if __name__ == "__main__":
    main()
