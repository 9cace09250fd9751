"""The rules once more, in plain Python, to be read beside docs/rules.md and to check other engines.

This engine is never tuned and shares no rule with the Rust one. They have in common only how loosely typed
seeds, moves and positions are put into their exact form.
"""

from typing import Any

from pazienza._base.seeds import SeedLike
from pazienza._core import canonical_seed, integer_seed
from pazienza._rules import Rules, require_rules, shape_of
from pazienza._text.position import read_position
from pazienza.reference._game import Game

__all__ = ["Game", "deal", "setup"]


def deal(rules: Rules[Any], seed: SeedLike | None = None) -> Game:
    """The game that `rules.deal(seed)` should give.

    >>> pz.reference.deal(pz.Montana(), "pysol:1").legal_moves()
    ['6S', 'QS', '5H']
    """
    require_rules(rules)
    return Game(rules, canonical_seed(seed))


def setup(rules: Rules[Any], text: str, seed: SeedLike | None = None) -> Game:
    """The game that `rules.setup(text, seed)` should give.

    >>> text = pz.Roman().deal(7).position()
    >>> pz.reference.setup(pz.Roman(), text).position() == text
    True
    """
    require_rules(rules)
    start = integer_seed(seed)
    return read_position(shape_of(rules), text, lambda strict: Game(rules, start, strict))
