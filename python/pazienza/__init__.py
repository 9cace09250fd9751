"""A fast, cross-checked solitaire engine for Roman, Trumps Row and Montana."""

from pazienza import _hooks
from pazienza._advice import Advice, Review, advise, chances, hint, review
from pazienza._analysis import Analysis, analyse
from pazienza._batch.calls import simulate, survey
from pazienza._batch.results import Simulation, Survey
from pazienza._batch.trajectories import Trajectories, trajectories
from pazienza._core import Card, Game, GapsGame, Move, RomanGame, __version__
from pazienza._crosscheck import CrosscheckReport, Mismatch, Playable, crosscheck
from pazienza._errors import IllegalMoveError, ParseError, PazienzaError, ReplayError
from pazienza._outcomes import Status, Verdict
from pazienza._replay import Replay, read_replays, write_replays
from pazienza._rules import Montana, Roman, Rules, TrumpsRow, rules
from pazienza._seeds import seed_from_text
from pazienza._solving import Solution, WinnableDeal, solve, winnable_deals
from pazienza._views.data import GameView, MoveView
from pazienza._views.steps import ReviewStep

__all__ = [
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
    "ParseError",
    "PazienzaError",
    "Playable",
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

_hooks.install()
