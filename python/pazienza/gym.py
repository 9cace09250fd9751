"""Gymnasium environments. Importing this module registers them.

The ids are ``pazienza/Roman-v0``, ``pazienza/TrumpsRow-v0``, and so on for each game. Rule options are
keyword arguments of `gymnasium.make` and `gymnasium.make_vec`.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, repeat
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
from pazienza._base.arguments import integer_between, require_game
from pazienza._base.seeds import SEED_COUNT, checked_seeds
from pazienza._core import Game, NativeVectorEnv, PazienzaError, read_flag, read_word
from pazienza._replay.replay import Replay
from pazienza._rules import description_of, engine_of
from pazienza._views.frames import frame

__all__ = ["Env", "VectorEnv"]

_Cards: TypeAlias = NDArray[np.uint8]
_Flags: TypeAlias = NDArray[np.bool_]
_Info: TypeAlias = dict[str, Any]
_Start: TypeAlias = tuple[int | str | None, Game | None]
_Shown: TypeAlias = tuple[_Cards, NDArray[np.int8], NDArray[np.int32], _Flags]

_NO_LIMIT = -1
_RENDER_MODES = ["ansi", "rgb_array"]


class _NativeEnv:
    """What both environments are made of: native games, dealt anew by each reset."""

    # What older pickles lack.
    forward_only = False
    _max_steps: int | None = None

    def __init__(self, game: str, render_mode: str | None, forward_only: bool, options: _Info) -> None:
        self.render_mode = (
            None if render_mode is None else read_word("render_mode", render_mode, _RENDER_MODES)
        )
        self.rules = _rules.rules(game, **options)
        self.forward_only = read_flag("forward_only", forward_only)
        self._native: NativeVectorEnv | None = None

    def _spaces(self) -> tuple[spaces.Space[_Cards], spaces.Space[np.int64]]:
        observations = spaces.MultiDiscrete(description_of(self.rules).observation_sizes, dtype=np.uint8)
        # Stable-Baselines3 adds the sizes up to shape its first layer, and a sum of uint8 would wrap.
        observations.nvec = cast(Any, observations.nvec.astype(np.int64))
        return observations, spaces.Discrete(len(self.rules.moves))

    def _starts(self, count: int, deals: Any, games: Any) -> list[_Start]:  # noqa: ANN401
        """For each game, the deal or the position that `reset` was given."""
        if deals is not None and games is not None:
            raise PazienzaError("reset takes a deal or a game for each environment, not both")
        starts: Iterable[_Start] = repeat((None, None), count)
        if deals is not None:
            starts = ((deal, None) for deal in checked_seeds(deals))
        elif games is not None:
            starts = zip(repeat(None), self._checked(games))
        chosen = list(islice(starts, count + 1))
        if len(chosen) != count:
            found = len(chosen) if len(chosen) < count else "more"
            raise PazienzaError(
                f"{count} environments need as many {'deals' if games is None else 'games'}, not {found}"
            )
        return chosen

    def _checked(self, games: Iterable[Game]) -> Iterator[Game]:
        known = self.rules  # Comparing rules is slow, and the games usually share one object.
        for game in games:
            if not isinstance(game, Game) or game.rules is not known:
                require_game(game)
                if game.rules != self.rules:
                    raise PazienzaError(
                        f"the game has the rules {game.rules!r}, and the environment {self.rules!r}"
                    )
                known = game.rules
            yield game

    def _deal(self, generator: np.random.Generator, starts: list[_Start]) -> NativeVectorEnv:
        seeds = generator.integers(SEED_COUNT, size=len(starts), dtype=np.uint64).tolist()
        return self._restore((seed, b"", False, *start) for seed, start in zip(seeds, starts, strict=True))

    def _restore(self, states: Iterable[Any]) -> NativeVectorEnv:
        self._native = NativeVectorEnv(engine_of(self.rules), states, self._max_steps, self.forward_only)
        return self._native

    def _pickled(self, games: object) -> dict[str, Any]:
        """The attributes, with the state of the native games under the key that stored pickles use."""
        return vars(self) | {"_native": None, "_tables": games}

    def _unpickle(self, state: dict[str, Any]) -> Any:  # noqa: ANN401 - each environment has its own form
        """Set the attributes, and give the state of the native games."""
        vars(self).update(state, _native=None)
        return vars(self).pop("_tables")

    def _dealt(self) -> NativeVectorEnv:
        if self._native is None:
            raise ResetNeeded("no game has been dealt yet: call reset() first")
        return self._native

    def _game(self, index: int) -> Game:
        return self._dealt().episode(index, engine_of(self.rules), self.rules)

    def _picture(self, index: int) -> str | NDArray[np.uint8]:
        return str(self._game(index)) if self.render_mode == "ansi" else frame(self._game(index))


class Env(_NativeEnv, _gymnasium.Env[_Cards, SupportsIndex]):
    """One game. An action is a move's id, and the reward is the change in score."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, game: str, *, render_mode: str | None = None, forward_only: bool = False, **options: object
    ) -> None:
        super().__init__(game, render_mode, forward_only, options)
        self.observation_space, self.action_space = self._spaces()

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Cards, _Info]:
        """Start at the deal of the seed `options["deal"]`, at `options["game"]`, or at a random deal."""
        deal, game = _options(options, "deal", "game")
        starts = self._starts(1, None if deal is None else [deal], None if game is None else [game])
        super().reset(seed=seed)
        return self._show(self._deal(self.np_random, starts).observe_one(), illegal=False)

    def step(self, action: SupportsIndex) -> tuple[_Cards, float, bool, bool, _Info]:
        """Play the move with this id. An illegal one changes nothing, and sets `info["illegal_action"]`."""
        native = self._dealt()
        move_id = integer_between("an action", action, 0, len(self.rules.moves) - 1)
        row, reward, terminated, illegal = native.step_one(move_id)
        observation, info = self._show(row, illegal)
        return observation, reward, terminated, False, info

    def action_masks(self) -> _Flags:
        """Which actions are legal, as sb3-contrib's MaskablePPO asks for it."""
        return self._dealt().observe_one()[1].view(np.bool_)

    def replay(self) -> Replay:
        """The episode so far, with its deal's seed and without its illegal actions."""
        return Replay.of(self._game(0))

    def render(self) -> Any:  # noqa: ANN401
        """The board as text or as a picture, if there is a `render_mode`."""
        return self._picture(0) if self.render_mode else None

    def __repr__(self) -> str:
        return f"<pazienza.gym.Env of {self.rules!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._pickled(self._native and self._native.state(0))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (saved := self._unpickle(state)) is not None:
            # Older pickles hold only the deal and the moves.
            self._restore([(0, saved[1], False, saved[0], None) if len(saved) == 2 else saved])

    def _show(self, row: tuple[_Cards, NDArray[np.int8], int, bool], illegal: bool) -> tuple[_Cards, _Info]:
        observation, mask, score, won = row
        return observation, {"action_mask": mask, "illegal_action": illegal, "score": score, "won": won}


class VectorEnv(_NativeEnv, _gymnasium.vector.VectorEnv[_Cards, ArrayLike, NDArray[Any]]):
    """Many games that step in one native call. A game whose episode has ended is dealt anew."""

    metadata = Env.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        forward_only: bool = False,
        **options: object,
    ) -> None:
        super().__init__(game, render_mode, forward_only, options)
        modes = [AutoresetMode.NEXT_STEP.value, AutoresetMode.SAME_STEP.value]
        mode = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        self.metadata = self.metadata | {
            "autoreset_mode": AutoresetMode(read_word("autoreset_mode", mode, modes))
        }
        self.num_envs = integer_between("num_envs", num_envs, 1, 2**31 - 1)
        if max_episode_steps is None:
            max_episode_steps = description_of(self.rules).step_limit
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
        """Start at the deals of the seeds `options["deals"]`, at `options["games"]`, or at random deals."""
        starts = self._starts(self.num_envs, *_options(options, "deals", "games"))
        super().reset(seed=seed)
        return self._show(self._deal(self.np_random, starts).observe(), ~self._everywhere)

    def step(self, actions: ArrayLike) -> tuple[_Cards, NDArray[np.float32], _Flags, _Flags, _Info]:
        """Play a move in every game. No array that this returns is written again."""
        native, resets_later = self._dealt(), self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
        shown, (rewards, terminated, truncated, illegal), fresh = native.step(actions, resets_later)
        observations, info = self._show(shown, illegal)
        if fresh is not None:
            ended = terminated | truncated
            info |= _final_info(observations, info, ended)
            observations[ended], info["action_mask"][ended], info["score"][ended], info["won"][ended] = fresh
            illegal[ended] = False
        return observations, rewards, terminated, truncated, info

    def replay(self, index: SupportsIndex) -> Replay:
        """One game's episode. A finished one is there until the game is dealt anew."""
        return Replay.of(self._game(integer_between("an environment's index", index, 0, self.num_envs - 1)))

    def render(self) -> Any:  # noqa: ANN401
        """Each game's board as text or as a picture, if there is a `render_mode`."""
        return tuple(map(self._picture, range(self.num_envs))) if self.render_mode else None

    def __repr__(self) -> str:
        return f"<pazienza.gym.VectorEnv of {self.num_envs} games of {self.rules!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._pickled(self._native and list(map(self._native.state, range(self.num_envs))))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (saved := self._unpickle(state)) is not None:
            # Older pickles lack the last entries, the deal and the position that were chosen.
            self._restore((*game, None, None)[:5] for game in saved)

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


def _final_info(observations: _Cards, info: _Info, ended: _Flags) -> _Info:
    """How the episodes stood that have ended, in the form of Gymnasium's own vectors."""
    last = np.full(len(ended), None, object)
    for index, observation in zip(np.flatnonzero(ended), observations[ended], strict=True):
        last[index] = observation
    final = {key: (ended if key.startswith("_") else array).copy() for key, array in info.items()}
    return {"final_obs": last, "_final_obs": ended, "final_info": final, "_final_info": ended.copy()}


def _options(options: _Info | None, *names: str) -> list[Any]:
    if unknown := [key for key in options or () if key not in names]:
        raise PazienzaError(
            f"reset takes only the options {' and '.join(map(repr, names))}, not {unknown[0]!r}"
        )
    return [(options or {}).get(name) for name in names]


for _name, _kind in _rules.GAMES.items():
    _gymnasium.register(
        f"pazienza/{_kind.__name__}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        # `gymnasium.make` never tells an environment the user's limit, so this one cannot follow the options.
        max_episode_steps=description_of(_kind()).step_limit,
        kwargs={"game": _name},
    )
