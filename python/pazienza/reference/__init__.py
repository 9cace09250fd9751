"""The rules once more, in plain Python, to be read beside docs/rules.md and to check other engines.

This engine is never tuned and shares no logic with the Rust one: it takes only the name and the options
from a rules object.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from pazienza import _loose
from pazienza._rules import Rules, require_rules
from pazienza._seeds import SeedLike, canonical_seed, integer_seed
from pazienza.reference._game import Game, Rulebook
from pazienza.reference._gaps import MONTANA, TRUMPS_ROW, GapsRulebook
from pazienza.reference._roman import RomanRulebook
from pazienza.reference._shuffle import generator_for

__all__ = ["Game", "deal", "setup"]

_RULEBOOKS: dict[str, Callable[..., Rulebook]] = {
    "roman": RomanRulebook,
    "trumps-row": partial(GapsRulebook, TRUMPS_ROW),
    "montana": partial(GapsRulebook, MONTANA),
}


def deal(rules: Rules[Any], seed: SeedLike | None = None) -> Game:
    """The game that `rules.deal(seed)` should give.

    >>> pz.reference.deal(pz.Montana(), "pysol:1").legal_moves()
    ['6S', 'QS', '5H']
    """
    rulebook = _rulebook(rules)
    seed = canonical_seed(seed)
    generator = generator_for(seed)
    return Game(rulebook, rulebook.deal(generator), generator, f"{rules!r}, seed {seed}")


def setup(rules: Rules[Any], text: str, seed: SeedLike | None = None) -> Game:
    """The game that `rules.setup(text, seed)` should give.

    >>> text = pz.Roman().deal(7).position()
    >>> pz.reference.setup(pz.Roman(), text).position() == text
    True
    """
    rulebook = _rulebook(rules)
    start = integer_seed(seed)

    def game_at(strict: str) -> Game:
        generator = generator_for(start)
        table = rulebook.read(strict, generator)
        return Game(rulebook, table, generator, f"{rules!r}, set up with seed {start}")

    shape = _loose.Shape.of_deal(rules.name, rules.options, deal(rules, 0).position())
    return _loose.read_position(shape, text, game_at)


def _rulebook(rules: Rules[Any]) -> Rulebook:
    require_rules(rules)
    return _RULEBOOKS[rules.name](**rules.options)
