"""Checks of arguments, on top of the native module's checks of integers, flags and words."""

import math
import numbers
from types import UnionType

from pazienza._core import Game, PazienzaError, read_integer


def integer_between(name: str, value: object, lowest: int, highest: int) -> int:
    number = read_integer(name, value)
    if not lowest <= number <= highest:
        raise PazienzaError(f"{name} is {lowest} to {highest}, not {number}")
    return number


def capped_count(name: str, value: object, least: int, cap: int) -> int:
    """For a limit, where more than `cap` means the same in practice."""
    number = read_integer(name, value)
    if number < least:
        raise PazienzaError(f"{name} must be at least {least}")
    return min(number, cap)


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, (float, numbers.Real)):
        raise TypeError(f"{name} is a number, not {type(value).__name__}")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def require(value: object, kind: type | UnionType, example: str) -> None:
    if not isinstance(value, kind):
        found = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
        raise TypeError(f"expected {example}, not {found}")


def require_game(value: object) -> None:
    require(value, Game, "a game such as pazienza.Roman().deal(1)")
