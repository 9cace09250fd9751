"""The `crosscheck` call: one game after another, until the engines differ."""

from collections.abc import Callable, Iterable, Sized
from typing import Any

from pazienza._base.progress import progress_bar
from pazienza._base.public import public
from pazienza._base.seeds import Seed, SeedLike, checked_seeds
from pazienza._core import read_flag
from pazienza._crosscheck.game_check import GameCheck, Playable
from pazienza._crosscheck.report import CrosscheckReport
from pazienza._rules import Rules, require_rules


@public
def crosscheck(
    rules: Rules[Any],
    seeds: Iterable[SeedLike],
    engine: Callable[[Any, Seed], Playable] | None = None,
    *,
    ordered: bool = True,
    undo: bool = True,
    progress: bool = False,
) -> CrosscheckReport:
    """Play a game for each seed on the reference and on `engine`, until they differ.

    `engine(rules, seed)` deals a game; the default is the Rust engine. The position, the legal moves,
    the score and the status are compared after every move, after illegal moves and after undo. An
    exception from the engine is a mismatch too. A seed's game is the same in every run.
    `ordered=False` compares the legal moves as a set, and `undo=False` never calls `undo`.

    >>> report = pz.crosscheck(pz.Roman(), range(10))
    >>> report.ok, report.games, report.wins
    (True, 10, 2)
    """
    require_rules(rules)
    if engine is not None and not callable(engine):
        raise TypeError(f"engine is a function (rules, seed) -> game, not {type(engine).__name__}")
    ordered, undo = read_flag("ordered", ordered), read_flag("undo", undo)
    canonical_seeds = checked_seeds(seeds)
    games = moves = wins = 0
    with progress_bar(_count(seeds), progress, "Cross-checking") as show:
        for games, seed in enumerate(canonical_seeds, 1):
            check = GameCheck(rules, seed, ordered=ordered, undo=undo)
            mismatch = check.run(Rules.deal if engine is None else engine)
            moves += check.move_count
            wins += check.won
            if mismatch is not None:
                return CrosscheckReport(games, moves, mismatch, wins)
            show(games)
    return CrosscheckReport(games, moves, None, wins)


def _count(seeds: object) -> int | None:
    try:
        return len(seeds) if isinstance(seeds, Sized) else None
    except OverflowError:  # A range of more than 2**63 seeds.
        return None
