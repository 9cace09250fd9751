"""Many seeds, in the chunks that the native module takes."""

from array import array
from collections.abc import Iterable, Iterator, Sized
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pazienza._base.seeds import SEED_COUNT, Seed, SeedLike, checked_seeds, iterate_seeds
from pazienza._core import given_seed, pack_seeds, refuse_masked

SeedChunk: TypeAlias = range | NDArray[np.uint64] | list[Seed]
"""Checked seeds in a form of the native module. Only a PySolFC seed makes it a list."""

_GATHERED_AT_ONCE = 2**16


class SeedFeed:
    """Hands out a user's seeds in order, a chunk at a time. No chunk shares memory with the user's."""

    total: int | None
    """How many seeds there are, if that is known beforehand."""

    def __init__(self, seeds: Iterable[SeedLike]) -> None:
        refuse_masked("a seed", seeds)
        self._rest: range | NDArray[Any] | Iterator[SeedLike]
        if isinstance(seeds, range):
            self._rest = _checked_range(seeds)
            # `len` fails beyond sys.maxsize.
            self.total = seeds.index(seeds[-1]) + 1 if seeds else 0
        elif isinstance(seeds, np.ndarray) and seeds.ndim != 1:
            raise TypeError(f"an array of seeds has one dimension, not {seeds.ndim}")
        elif isinstance(seeds, np.ndarray) and seeds.dtype.kind in "iu":
            given_seed(seeds.min() if len(seeds) else 0)
            self._rest, self.total = seeds, len(seeds)
        else:
            self._rest = iterate_seeds(seeds)
            self.total = len(seeds) if isinstance(seeds, Sized) else None

    def take(self, count: int) -> SeedChunk:
        """The next `count` seeds, or fewer at the end."""
        if isinstance(self._rest, range | np.ndarray):
            chunk, self._rest = self._rest[:count], self._rest[count:]
            return _checked_range(chunk) if isinstance(chunk, range) else np.array(chunk, np.uint64)
        return pack_seeds(list(islice(self._rest, count)))

    def take_all(self) -> SeedChunk:
        """Every seed that is left."""
        if isinstance(self._rest, range | np.ndarray):
            return self.take(SEED_COUNT if isinstance(self._rest, range) else len(self._rest))
        chunk = self.take(_GATHERED_AT_ONCE)
        if len(chunk) < _GATHERED_AT_ONCE:
            return chunk
        integers = array("Q")  # It grows in place, where joining chunks would need twice the memory.
        while len(chunk):
            if not isinstance(chunk, np.ndarray):
                return [*integers, *chunk, *checked_seeds(self._rest)]
            integers.frombytes(chunk.tobytes())
            chunk = self.take(_GATHERED_AT_ONCE)
        return np.frombuffer(integers, np.uint64)


def seed_array(seeds: SeedChunk) -> NDArray[Any]:
    """Seeds as results show them: `uint64`, or strings if one is PySolFC's."""
    if isinstance(seeds, list):
        return np.array([str(seed) for seed in seeds], dtype=object)
    if isinstance(seeds, np.ndarray):
        return seeds
    # `np.arange` goes through floats near 2**64. Wrapping arithmetic is exact, for negative steps too.
    numbers = np.arange(len(seeds), dtype=np.uint64)
    numbers *= np.uint64(seeds.step % SEED_COUNT)
    numbers += np.uint64(seeds.start)
    return numbers


def _checked_range(seeds: range) -> range:
    """The same seeds, without the wild bounds or step that a range of none or one may have."""
    if not seeds:
        return range(0)
    return range(seeds[0], seeds[0] + 1) if given_seed(seeds[0]) == given_seed(seeds[-1]) else seeds
