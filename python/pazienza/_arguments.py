"""Checks of an argument's type that several calls share."""

import operator
from typing import SupportsIndex, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pazienza._core import Game
from pazienza._errors import PazienzaError


def integer(name: str, value: object, expected: str = "an integer") -> int:
    """Anything with `__index__`, such as NumPy's integers, but not a `bool`."""
    if isinstance(value, bool | np.bool_) or not hasattr(type(value), "__index__"):
        raise TypeError(f"{name} is {expected}, not {type(value).__name__}")
    refuse_masked(name, value)
    return operator.index(cast(SupportsIndex, value))


def refuse_masked(name: str, value: object) -> None:
    """NumPy would give the numbers under a mask as if they were meant."""
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise PazienzaError(f"{name} cannot be masked: leave such entries out, or fill them")


def action_array(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    """One integer for each of `count` games, as the native module takes them."""
    refuse_masked("an action", actions)
    move_ids = np.asarray(actions)
    if move_ids.dtype.kind not in "iu":
        raise TypeError(f"actions are integers, not {move_ids.dtype}")
    if move_ids.shape != (count,):
        raise PazienzaError(f"expected actions of shape ({count},), not {move_ids.shape}")
    return move_ids.astype(np.int64)  # A copy, so it is contiguous and aligned.


def require_game(value: object) -> None:
    if not isinstance(value, Game):
        raise TypeError(f"expected a game such as pazienza.Roman().deal(1), not {type(value).__name__}")


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} is True or False, not {type(value).__name__}")
    return bool(value)
