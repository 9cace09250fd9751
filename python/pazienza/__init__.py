"""A fast, cross-checked solitaire engine for Roman, Trumps Row, Montana, Addiction and Pyramid."""

from importlib import import_module
from typing import TYPE_CHECKING

from pazienza import _core, _pickles, _rules
from pazienza._base.outcomes import Status, Verdict
from pazienza._core import (
    Card,
    Game,
    GapsGame,
    IllegalMoveError,
    Move,
    ParseError,
    PazienzaError,
    PyramidGame,
    ReplayError,
    RomanGame,
    __version__,
)
from pazienza._rules import Addiction, Montana, Pyramid, Roman, Rules, TrumpsRow, rules

# Dealing and playing need only the names above. Each module below is imported once one of its names is used.
_NAMES_BY_MODULE = {
    "_advice.hints": ["Advice", "advise", "chances", "hint"],
    "_advice.levels": ["Level", "WinnableDeal", "winnable_deals"],
    "_advice.optimum": ["Optimum", "maximise"],
    "_advice.reviews": ["Analysis", "Review", "analyse", "review"],
    "_advice.solving": ["Solution", "solve"],
    "_base.seeds": ["SeedLike", "seed_from_text"],
    "_batch.calls": ["simulate", "survey"],
    "_batch.jobs": ["Player", "Policy"],
    "_batch.results": ["Simulation", "Survey"],
    "_batch.trajectories": ["Trajectories", "trajectories"],
    "_crosscheck.game_check": ["Playable"],
    "_crosscheck.report": ["CrosscheckReport", "Mismatch"],
    "_crosscheck.run": ["crosscheck"],
    "_replay.replay": ["Replay", "read_replays", "write_replays"],
    "_views.data": ["GameView", "GapsGameView", "MoveView", "PyramidGameView", "RomanGameView"],
    "_views.steps": ["ReviewStep"],
}

if TYPE_CHECKING:
    from pazienza import reference as reference
    from pazienza._advice.hints import Advice, advise, chances, hint
    from pazienza._advice.levels import Level, WinnableDeal, winnable_deals
    from pazienza._advice.optimum import Optimum, maximise
    from pazienza._advice.reviews import Analysis, Review, analyse, review
    from pazienza._advice.solving import Solution, solve
    from pazienza._base.seeds import SeedLike, seed_from_text
    from pazienza._batch.calls import simulate, survey
    from pazienza._batch.jobs import Player, Policy
    from pazienza._batch.results import Simulation, Survey
    from pazienza._batch.trajectories import Trajectories, trajectories
    from pazienza._crosscheck.game_check import Playable
    from pazienza._crosscheck.report import CrosscheckReport, Mismatch
    from pazienza._crosscheck.run import crosscheck
    from pazienza._replay.replay import Replay, read_replays, write_replays
    from pazienza._views.data import GameView, GapsGameView, MoveView, PyramidGameView, RomanGameView
    from pazienza._views.steps import ReviewStep
else:  # A type checker that saw `__getattr__` would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name == "reference":
            return import_module("pazienza.reference")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"pazienza.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pazienza' has no attribute {name!r}")


__all__ = [
    "Addiction",
    "Advice",
    "Analysis",
    "Card",
    "CrosscheckReport",
    "Game",
    "GameView",
    "GapsGame",
    "GapsGameView",
    "IllegalMoveError",
    "Level",
    "Mismatch",
    "Montana",
    "Move",
    "MoveView",
    "Optimum",
    "ParseError",
    "PazienzaError",
    "Playable",
    "Player",
    "Policy",
    "Pyramid",
    "PyramidGame",
    "PyramidGameView",
    "Replay",
    "ReplayError",
    "Review",
    "ReviewStep",
    "Roman",
    "RomanGame",
    "RomanGameView",
    "Rules",
    "SeedLike",
    "Simulation",
    "Solution",
    "Status",
    "Survey",
    "Trajectories",
    "TrumpsRow",
    "Verdict",
    "WinnableDeal",
    "__version__",
    "advise",
    "analyse",
    "chances",
    "crosscheck",
    "hint",
    "maximise",
    "read_replays",
    "review",
    "rules",
    "seed_from_text",
    "simulate",
    "solve",
    "survey",
    "trajectories",
    "winnable_deals",
    "write_replays",
]


def __dir__() -> list[str]:
    return list({*__all__, "reference", *(name for name in globals() if name.startswith("__"))})


def _view_of(game: Game) -> object:
    return import_module("pazienza._views").view_of(game)


_core.install(tuple(Status), _rules.restore_game, _view_of, _rules.strict_text)
_pickles.keep_released_names()
