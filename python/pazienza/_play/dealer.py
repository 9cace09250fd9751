"""Which deals `play` deals."""

from dataclasses import dataclass

from pazienza._advice.levels import WinnableDeals, checked_level
from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_NODES_FOR_A_DEAL, Budget
from pazienza._base.progress import Progress, progress_bar
from pazienza._base.seeds import SEED_COUNT
from pazienza._core import PazienzaError, canonical_seed
from pazienza._play.saving import SaveFile
from pazienza._rules import AnyRules

DEFAULT_LEVEL = "medium"


@dataclass(frozen=True)
class Dealer:
    """Deals puzzles of a `level`. The level "any" gives a plain deal, or a `winnable` one."""

    winnable: bool = False
    level: str | None = None

    @property
    def is_default(self) -> bool:
        return not self.winnable and self.level is None

    def deal(self, rules: AnyRules, seed: str | None = None, progress: Progress | None = None) -> SaveFile:
        """The first deal of its kind from this seed on, or from a fresh one.

        `progress` takes the place of the bar in the terminal, and can end the search by raising.
        """
        start = canonical_seed(seed)
        level = DEFAULT_LEVEL if self.is_default else self.level
        if level == "any" and not self.winnable:
            return SaveFile(rules.deal(start), level=level)
        if isinstance(start, str):
            raise PazienzaError(f"--winnable and --level search from an integer seed, not from {start}")
        level = None if level == "any" else level
        budget = Budget.checked(DEFAULT_NODES_FOR_A_DEAL, DEFAULT_MAX_MEMORY)
        deals = WinnableDeals(rules, range(start, SEED_COUNT), budget, checked_level(level))
        with progress_bar(None, progress is None, "deals tried") as show:
            deal = deals.find_next(progress or show)
        if deal is None:
            raise PazienzaError(f"no winnable deal was found from seed {start} on: give a lower one")
        return SaveFile(rules.deal(deal.seed), level=level)
