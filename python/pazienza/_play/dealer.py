"""Which deals `play` deals."""

from dataclasses import dataclass

from pazienza._advice.levels import Level, winnable_deals
from pazienza._core import Game, PazienzaError, canonical_seed
from pazienza._rules import AnyRules


@dataclass(frozen=True)
class Dealer:
    winnable: bool
    level: Level | None

    @property
    def chooses(self) -> bool:
        return self.winnable or self.level is not None

    def deal(self, rules: AnyRules, seed: str | None = None) -> Game:
        """The first deal of its kind from this seed on, or from a fresh one."""
        start = canonical_seed(seed)
        if not self.chooses:
            return rules.deal(start)
        if isinstance(start, str):
            raise PazienzaError(f"--winnable and --level search from an integer seed, not from {start}")
        for deal in winnable_deals(rules, start, level=self.level):
            return rules.deal(deal.seed)
        raise PazienzaError(f"no winnable deal was found from seed {start} on: give a lower one")
