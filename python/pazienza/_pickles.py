"""The modules that the pickles of 0.1 and 0.2 name and that have gone, kept where `pickle` looks for them.

Those pickles also name `SimulationJob` and `SurveyJob` in `_batch/jobs.py`, and the rulebooks, tables,
generators, `Shape` and `Moment` in `reference/`. So these keep their places.

Newer pickles name only public values, `restore_rules` and `restore_game` in `_rules`, and `find_card` and
`find_move` in `_core`. Those four functions never move.
"""

import sys
from importlib import import_module
from types import ModuleType

# The module and the name of each class, as it was stored and as it is now.
_MOVED = {
    ("pazienza._batch.policies", "PolicyJob"): ("types", "SimpleNamespace"),  # Only its fields are read.
    ("pazienza._budget", "Budget"): ("pazienza._base.budget", "Budget"),
    ("pazienza._solving", "WinnableDeals"): ("pazienza._advice.levels", "WinnableDeals"),
}


class _FormerModule(ModuleType):
    """Imports a class only when a pickle asks for it."""

    def __getattr__(self, name: str) -> object:
        if (self.__name__, name) not in _MOVED:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, new_name = _MOVED[self.__name__, name]
        return getattr(import_module(module), new_name)


def keep_released_names() -> None:
    sys.modules.update({module: _FormerModule(module) for module, _ in _MOVED})
