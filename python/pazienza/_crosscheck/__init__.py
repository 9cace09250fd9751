"""The cross-check: the same games, played in step on the reference engine and on the engine under test."""

from pazienza._crosscheck.game_check import Playable
from pazienza._crosscheck.report import CrosscheckReport, Mismatch
from pazienza._crosscheck.run import crosscheck

__all__ = ["CrosscheckReport", "Mismatch", "Playable", "crosscheck"]
