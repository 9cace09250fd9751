"""Seeds: what users may pass, and the one form that the engines take."""

import hashlib
import re
import secrets
from typing import SupportsIndex, TypeAlias

from pazienza._arguments import integer
from pazienza._errors import ParseError

Seed: TypeAlias = int | str
"""The canonical form: an integer below 2**64, ``"pysol:N"`` or ``"pysol:msN"``."""

SeedLike: TypeAlias = SupportsIndex | str

SEED_COUNT = 2**64
_LONGEST_TEXT = 100
_DECIMAL = re.compile(r"[0-9]+")
_PYSOL = re.compile(r"pysol:\s*#?(ms)?#?([0-9]+)", re.IGNORECASE | re.ASCII)


def canonical_seed(seed: SeedLike | None) -> Seed:
    """Check `seed` and give its canonical form. `None` gives a fresh one."""
    if seed is None:
        return secrets.randbits(64)
    if isinstance(seed, str):
        return _read_seed(seed)
    number = integer("a seed", seed, "an integer or a string")
    if not 0 <= number < SEED_COUNT:
        shown = number if number.bit_length() < 256 else f"of {number.bit_length()} bits"
        raise ParseError(f"seed {shown} is out of range: an integer seed is 0 to 2**64 - 1")
    return number


def integer_seed(seed: SeedLike | None) -> int:
    """The seed of a game that starts from a position, which cannot be one of PySolFC's."""
    canonical = canonical_seed(seed)
    if isinstance(canonical, str):
        raise ParseError(
            f"a game that starts from a position needs an integer seed, not {canonical}: "
            "its redeals would not be PySolFC's"
        )
    return canonical


def seed_from_text(text: str) -> int:
    """An integer seed that `text` gives on every platform and in every release.

    It is the first eight bytes, big-endian, of the SHA-256 of the text in UTF-8.

    >>> pz.seed_from_text("2026-01-01")
    12291337640145389864
    """
    if not isinstance(text, str):
        raise TypeError(f"seed_from_text takes a string, not {type(text).__name__}")
    return int.from_bytes(hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:8], "big")


def _read_seed(text: str) -> Seed:
    if len(text) > _LONGEST_TEXT:
        raise ParseError(f"a seed has at most {_LONGEST_TEXT} characters, not {len(text)}")
    text = text.strip()
    if _DECIMAL.fullmatch(text):
        return canonical_seed(int(text))
    match = _PYSOL.fullmatch(text)
    if match is None:
        raise ParseError(f"cannot read the seed {text!r}: write an integer from 0, pysol:N or pysol:msN")
    number = int(match[2])
    prefix, highest, shown = ("ms", 2**33 - 1, "2**33 - 1") if match[1] else ("", 10**20, "10**20")
    if not 1 <= number <= highest:
        raise ParseError(f"seed {text!r} is out of range: in pysol:{prefix}N, N is 1 to {shown}")
    return f"pysol:{prefix}{number}"
