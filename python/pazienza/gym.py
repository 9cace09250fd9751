"""Gymnasium environments. Importing this module registers them.

The ids are ``pazienza/Roman-v0``, ``pazienza/TrumpsRow-v0`` and ``pazienza/Montana-v0``. Rule options are
keyword arguments of `gymnasium.make` and `gymnasium.make_vec`.
"""

from typing import Any, SupportsIndex, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium as _gymnasium
except ModuleNotFoundError as _error:
    if _error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "pazienza.gym needs Gymnasium: install pazienza with its [gym] extra, or run `pip install gymnasium`",
        name="gymnasium",
    ) from None

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from pazienza import _rules
from pazienza._base.arguments import integer_between
from pazienza._base.seeds import SEED_COUNT, SeedChunk, SeedFeed
from pazienza._core import Game, PazienzaError, Tables, given_seed
from pazienza._replay.replay import Replay

__all__ = ["Env", "VectorEnv"]

_Cards: TypeAlias = NDArray[np.uint8]
_Flags: TypeAlias = NDArray[np.bool_]
_Info: TypeAlias = dict[str, Any]
_Shown: TypeAlias = tuple[_Cards, NDArray[np.int8], NDArray[np.int32], _Flags]

_NO_LIMIT = -1


class _RenderModeError(PazienzaError, TypeError):
    """Stable-Baselines3 asks for "rgb_array" first, and does without it only after a `TypeError`."""


class _NativeEnv:
    """What both environments are made of: some native tables, dealt anew by each reset."""

    def __init__(self, game: str, render_mode: str | None, options: dict[str, object]) -> None:
        if render_mode not in (None, "ansi"):
            raise _RenderModeError(f"render_mode is 'ansi' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.rules = _rules.rules(game, **options)
        self._tables: Tables | None = None

    def _spaces(self) -> tuple[spaces.Space[_Cards], spaces.Space[np.int64]]:
        observations = spaces.MultiDiscrete(self.rules._description.observation_sizes, dtype=np.uint8)
        # Stable-Baselines3 adds the sizes up to shape its first layer, and a sum of uint8 would wrap.
        observations.nvec = cast(Any, observations.nvec.astype(np.int64))
        return observations, spaces.Discrete(len(self.rules.moves))

    def _deal(
        self, generator: np.random.Generator, games: int, max_steps: int | None, deals: SeedChunk | None
    ) -> Tables:
        seeds = generator.integers(SEED_COUNT, size=games, dtype=np.uint64)
        self._tables = Tables(self.rules._engine, seeds, max_steps, deals)
        return self._tables

    def _dealt(self) -> Tables:
        if self._tables is None:
            raise ResetNeeded("no game has been dealt yet: call reset() first")
        return self._tables

    def _game(self, index: int) -> Game:
        seed, move_ids = self._dealt().episode(index)
        return _rules.restore_game(self.rules, seed, None, move_ids)


class Env(_NativeEnv, _gymnasium.Env[_Cards, SupportsIndex]):
    """One game. An action is a move's id, and the reward is the change in score."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, game: str, *, render_mode: str | None = None, **options: object) -> None:
        super().__init__(game, render_mode, options)
        self.observation_space, self.action_space = self._spaces()

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Cards, _Info]:
        """Deal a new game: that of the seed `options["deal"]`, or of one drawn from `np_random`."""
        deal = _only_option(options, "deal")
        deals = None if deal is None else [given_seed(deal)]
        super().reset(seed=seed)
        return self._show(self._deal(self.np_random, 1, None, deals).observe(), illegal=False)

    def step(self, action: SupportsIndex) -> tuple[_Cards, float, bool, bool, _Info]:
        """Play the move with this id. An illegal one changes nothing, and sets `info["illegal_action"]`."""
        tables = self._dealt()
        move_id = integer_between("an action", action, 0, len(self.rules.moves) - 1)
        shown, rewards, terminated, _, illegal = tables.step(np.array([move_id], np.int64), False)
        observation, info = self._show(shown, bool(illegal[0]))
        return observation, float(rewards[0]), bool(terminated[0]), False, info

    def action_masks(self) -> _Flags:
        """Which actions are legal, as sb3-contrib's MaskablePPO asks for it."""
        mask: _Flags = self._dealt().observe()[1][0].astype(np.bool_)
        return mask

    def replay(self) -> Replay:
        """The episode so far, with its deal's seed and without its illegal actions."""
        return Replay.of(self._game(0))

    def render(self) -> Any:  # noqa: ANN401
        """The board as text, if `render_mode` is "ansi"."""
        return str(self._game(0)) if self.render_mode else None

    def __repr__(self) -> str:
        return f"<pazienza.gym.Env of {self.rules!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tables": self._tables and self._tables.episode(0)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_tables"] is not None:
            seed, move_ids = state["_tables"]
            self._tables = Tables(self.rules._engine, np.zeros(1, np.uint64), None, [seed])
            for move_id in move_ids:
                self.step(move_id)

    def _show(self, shown: _Shown, illegal: bool) -> tuple[_Cards, _Info]:
        observations, masks, score, won = shown
        info = {
            "action_mask": masks[0],
            "illegal_action": illegal,
            "score": int(score[0]),
            "won": bool(won[0]),
        }
        return observations[0], info


class VectorEnv(_NativeEnv, _gymnasium.vector.VectorEnv[_Cards, ArrayLike, NDArray[Any]]):
    """Many games that step in one native call. The step after an episode's end deals its table anew."""

    metadata = Env.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        super().__init__(game, render_mode, options)
        self.num_envs = integer_between("num_envs", num_envs, 1, 2**31 - 1)
        if max_episode_steps is None:
            max_episode_steps = self.rules._description.step_limit
        self._max_steps = (
            None
            if max_episode_steps == _NO_LIMIT
            else integer_between("max_episode_steps", max_episode_steps, 1, 2**31 - 1)
        )
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._everywhere = np.ones(self.num_envs, np.bool_)

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Cards, _Info]:
        """Deal every table anew: the seeds `options["deals"]`, or ones drawn from `np_random`."""
        deals = _only_option(options, "deals")
        if deals is not None:
            deals = SeedFeed(deals).take(self.num_envs + 1)
            if len(deals) != self.num_envs:
                count = len(deals) if len(deals) < self.num_envs else "more"
                raise PazienzaError(f"{self.num_envs} tables need as many deals, not {count}")
        super().reset(seed=seed)
        tables = self._deal(self.np_random, self.num_envs, self._max_steps, deals)
        return self._show(tables.observe(), ~self._everywhere)

    def step(self, actions: ArrayLike) -> tuple[_Cards, NDArray[np.float32], _Flags, _Flags, _Info]:
        """Play a move at every table. No array that this returns is written again."""
        shown, rewards, terminated, truncated, illegal = self._dealt().step(actions, True)
        observations, info = self._show(shown, illegal)
        return observations, rewards, terminated, truncated, info

    def replay(self, index: SupportsIndex) -> Replay:
        """The episode at one table. A finished one is there until the next step."""
        return Replay.of(self._game(integer_between("a table's index", index, 0, self.num_envs - 1)))

    def render(self) -> Any:  # noqa: ANN401
        """Each table's board as text, if `render_mode` is "ansi"."""
        return tuple(str(self._game(index)) for index in range(self.num_envs)) if self.render_mode else None

    def __repr__(self) -> str:
        return f"<pazienza.gym.VectorEnv of {self.num_envs} games of {self.rules!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tables": self._tables and list(map(self._tables.state, range(self.num_envs)))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_tables"] is not None:
            # Older pickles lack the last entry, the deal that was chosen.
            saved: list[Any] = [(*table, None)[:4] for table in state["_tables"]]
            self._tables = Tables.restore(self.rules._engine, saved, self._max_steps)

    def _show(self, shown: _Shown, illegal: _Flags) -> tuple[_Cards, _Info]:
        observations, masks, score, won = shown
        everywhere = self._everywhere.copy
        return observations, {
            "action_mask": masks,
            "_action_mask": everywhere(),
            "illegal_action": illegal,
            "_illegal_action": everywhere(),
            "score": score,
            "_score": everywhere(),
            "won": won,
            "_won": everywhere(),
        }


def _only_option(options: _Info | None, name: str) -> Any:  # noqa: ANN401
    if unknown := [key for key in options or () if key != name]:
        raise PazienzaError(f"reset takes only the option {name!r}, not {', '.join(map(repr, unknown))}")
    return options.get(name) if options else None


for _name, _kind in _rules.GAMES.items():
    _gymnasium.register(
        f"pazienza/{_kind.__name__}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        # `gymnasium.make` never tells an environment the user's limit, so this one cannot follow the options.
        max_episode_steps=_kind()._description.step_limit,
        kwargs={"game": _name},
    )
