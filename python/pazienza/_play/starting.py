"""The ways in which a session starts, for the command's flags and the start screen alike."""

import datetime
from pathlib import Path

from pazienza import _core
from pazienza._base.progress import Progress
from pazienza._base.seeds import seed_from_text
from pazienza._core import Game
from pazienza._play.dealer import Dealer
from pazienza._play.playthrough import Playthrough
from pazienza._play.saving import SaveFile
from pazienza._play.session import Session
from pazienza._replay.replay import Replay
from pazienza._rules import AnyRules


def with_deal(rules: AnyRules, dealer: Dealer, seed: str | None, progress: Progress | None = None) -> Session:
    """A seed gives that very deal, unless the dealer is asked for a certain kind."""
    is_exact = seed is not None and dealer.is_default
    save_file = SaveFile(rules.deal(seed)) if is_exact else dealer.deal(rules, seed, progress)
    return Session(rules, dealer, Playthrough(save_file))


def with_daily_deal(rules: AnyRules, dealer: Dealer, progress: Progress | None = None) -> Session:
    today = datetime.date.today().isoformat()
    save_file = dealer.deal(rules, str(seed_from_text(today)), progress)
    return Session(rules, dealer, Playthrough(save_file, today))


def at_real_table(rules: AnyRules) -> Session:
    return Session(rules, Dealer(), None)


def at_position(game: Game, *, as_real: bool = False) -> Session:
    """Unless `as_real`, a position that hides nothing is a puzzle: the next game is dealt, not asked for."""
    hides_nothing = not (game.unseen or _core.unknown_part(game))
    if game.is_real and hides_nothing and not as_real:
        game = game.resample(0)
    return Session(game.rules, Dealer(), Playthrough(SaveFile(game)))


def resumed(path: Path, replay: Replay, *, as_real: bool = False) -> Session:
    return Session(replay.rules, Dealer(level=replay.level), saved_playthrough(path, replay, as_real=as_real))


def saved_playthrough(path: Path, replay: Replay, *, as_real: bool = False) -> Playthrough:
    return Playthrough(SaveFile.resumed(path, replay, as_real=as_real))
