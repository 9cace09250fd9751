"""Seeds from text, and the seeds of an iterable. The native module reads each single one."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeAlias

from pazienza._base.public import public
from pazienza._core import given_seed, read_string

Seed: TypeAlias = int | str
"""The canonical form: an integer below 2**64, ``"pysol:N"`` or ``"pysol:msN"``."""

SeedLike: TypeAlias = SupportsIndex | str
"""Whatever may be given as a seed."""

SEED_COUNT = 2**64


@public
def seed_from_text(text: str) -> int:
    """An integer seed that `text` gives on every platform and in every release.

    It is the first eight bytes, big-endian, of the SHA-256 of the text in UTF-8.

    >>> pz.seed_from_text("2026-01-01")
    12291337640145389864
    """
    import hashlib  # It loads OpenSSL.

    data = read_string("text", text).encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.sha256(data).digest()[:8], "big")


def checked_seeds(seeds: Iterable[SeedLike]) -> Iterator[Seed]:
    """The canonical form of each seed, lazily. A lone seed is refused at once."""
    return map(given_seed, iterate_seeds(seeds))


def iterate_seeds(seeds: Iterable[SeedLike]) -> Iterator[SeedLike]:
    if isinstance(seeds, str | bytes | bytearray) or not isinstance(seeds, Iterable):
        raise TypeError(
            f"seeds is a range, an array or another iterable of seeds, not {type(seeds).__name__}: "
            "write range(1000) for many games, or [seed] for one"
        )
    return iter(seeds)
