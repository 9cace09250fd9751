"""The three generators and the shuffle."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pazienza._base.seeds import Seed
from pazienza.reference._cards import FRENCH, FRENCH_RANKS, Cards


class Generator(ABC):
    """The source of all chance in one game."""

    @abstractmethod
    def below(self, n: int) -> int:
        """The next integer in 0 … n-1."""

    def fresh(self, deck: Cards) -> Cards:
        """The order of a deck before its first shuffle."""
        return deck

    def shuffled(self, cards: Iterable[str]) -> Iterator[str]:
        """Shuffle the cards, and give them in the order in which they are dealt: from the end."""
        pile = list(cards)
        for i in range(len(pile) - 1, 0, -1):
            j = self.below(i + 1)
            pile[i], pile[j] = pile[j], pile[i]
        return reversed(pile)


@dataclass
class SplitMix64(Generator):
    state: int

    def below(self, n: int) -> int:
        self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        x = self.state
        x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ (x >> 27)) * 0x94D049BB133111EB % 2**64
        x = x ^ (x >> 31)
        return (x * n) >> 64


class MersenneTwister(Generator):
    def __init__(self, number: int) -> None:
        self.random = random.Random(number)

    def below(self, n: int) -> int:
        return int(self.random.random() * n)


class Microsoft(Generator):
    def __init__(self, number: int) -> None:
        self.number = number
        self.state = number % 2**32

    def below(self, n: int) -> int:
        self.state = (self.state * 214013 + 2531011) % 2**32
        high = self.state >> 16
        if self.number < 2**31:
            return (high & 0x7FFF) % n
        if self.number < 2**32:
            return (high | 0x8000) % n
        return (high + 1) % n

    def fresh(self, deck: Cards) -> Cards:
        if deck == FRENCH:
            return tuple(rank + suit for rank in FRENCH_RANKS for suit in "CDHS")
        return deck


def generator_for(seed: Seed) -> Generator:
    """The generator that a canonical seed stands for."""
    if isinstance(seed, int):
        return SplitMix64(seed)
    name = seed.removeprefix("pysol:")
    number = int(name.removeprefix("ms"))
    if name.startswith("ms") or number < 32000:
        return Microsoft(number)
    return MersenneTwister(number)
