"""A fast, cross-checked solitaire engine for Roman, Trumps Row, Montana, Addiction and Pyramid."""

from pazienza import _core, _pickles, _rules, _views
from pazienza._advice.hints import Advice, advise, chances, hint
from pazienza._advice.levels import WinnableDeal, winnable_deals
from pazienza._advice.optimum import Optimum, maximise
from pazienza._advice.reviews import Analysis, Review, analyse, review
from pazienza._advice.solving import Solution, solve
from pazienza._base.outcomes import Status, Verdict
from pazienza._base.seeds import seed_from_text
from pazienza._batch.calls import simulate, survey
from pazienza._batch.results import Simulation, Survey
from pazienza._batch.trajectories import Trajectories, trajectories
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
from pazienza._crosscheck.game_check import Playable
from pazienza._crosscheck.report import CrosscheckReport, Mismatch
from pazienza._crosscheck.run import crosscheck
from pazienza._replay.replay import Replay, read_replays, write_replays
from pazienza._rules import Addiction, Montana, Pyramid, Roman, Rules, TrumpsRow, rules
from pazienza._views.data import GameView, MoveView
from pazienza._views.steps import ReviewStep

__all__ = [
    "Addiction",
    "Advice",
    "Analysis",
    "Card",
    "CrosscheckReport",
    "Game",
    "GameView",
    "GapsGame",
    "IllegalMoveError",
    "Mismatch",
    "Montana",
    "Move",
    "MoveView",
    "Optimum",
    "ParseError",
    "PazienzaError",
    "Playable",
    "Pyramid",
    "PyramidGame",
    "Replay",
    "ReplayError",
    "Review",
    "ReviewStep",
    "Roman",
    "RomanGame",
    "Rules",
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

# Pickles and `help` then name each public value here, wherever its code lives.
for _name in set(__all__) - {"__version__"}:
    globals()[_name].__module__ = __name__

_core.install(tuple(Status), _rules.restore_game, _views.view_of, _rules.strict_text)
_pickles.keep_released_names()
