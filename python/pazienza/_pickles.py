"""The private names that the pickles of 0.1 and 0.2 hold, kept where `pickle` looks for them.

Newer pickles name only public values, `restore_rules` and `restore_game` in `_rules`, and `find_card` and
`find_move` in `_core`. Those four functions never move.
"""

import sys
from types import ModuleType, SimpleNamespace

from pazienza._advice.levels import WinnableDeals
from pazienza._base.budget import Budget
from pazienza.reference import _game, _gaps, _roman, _shuffle

_RELEASED: dict[str, dict[str, type]] = {
    # Only the fields of these are read.
    "_batch.jobs": {"SimulationJob": SimpleNamespace, "SurveyJob": SimpleNamespace},
    "_batch.policies": {"PolicyJob": SimpleNamespace},
    "_budget": {"Budget": Budget},
    "_solving": {"WinnableDeals": WinnableDeals},
    "reference._game": {"Moment": _game.Moment},
    "reference._gaps": {
        "GapsRulebook": _gaps.GapsRulebook,
        "GapsTable": _gaps.GapsTable,
        "Shape": _gaps.Shape,
    },
    "reference._roman": {"RomanRulebook": _roman.RomanRulebook, "RomanTable": _roman.RomanTable},
    "reference._shuffle": {
        "MersenneTwister": _shuffle.MersenneTwister,
        "Microsoft": _shuffle.Microsoft,
        "SplitMix64": _shuffle.SplitMix64,
    },
}


def keep_released_names() -> None:
    for module, classes in _RELEASED.items():
        name = f"pazienza.{module}"
        vars(sys.modules.setdefault(name, ModuleType(name))).update(classes)
