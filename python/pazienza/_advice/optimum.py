"""The best that a deal allows."""

from dataclasses import dataclass

from pazienza import _core
from pazienza._base.arguments import capped_count, require_game
from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget, checked_timeout
from pazienza._base.errors import quoted
from pazienza._base.progress import Progress
from pazienza._base.public import PublicType, public
from pazienza._core import Game, Move, PazienzaError, card_named, read_flag, read_string
from pazienza._replay.replay import Replay, replay_after

# No goal has so high a value, so a search for this target never stops early.
_NO_TARGET = 2**16 - 1
# For an answer that nobody asked for, and that must not keep them waiting.
_QUICK = Budget(max_nodes=300_000, max_memory=2**27)


@dataclass(frozen=True, repr=False)
class Optimum(metaclass=PublicType):
    """What `maximise` found: the goal's `value` after the `moves`, and a `replay` of the game up to there.

    `is_proved` says that no line does better or the target is met, and with `shorten` that none is shorter.
    """

    value: int
    moves: tuple[Move, ...]
    is_proved: bool
    nodes: int
    replay: Replay

    def _repr_html_(self) -> str | None:
        return self.replay._repr_html_()

    def __repr__(self) -> str:
        proof = "proved" if self.is_proved else "not proved"
        return f"<Optimum: {self.value} in {len(self.moves)} moves, {proof}, {self.nodes} nodes>"


@public
def maximise(
    game: Game,
    goal: str = "score",
    *,
    target: int | None = None,
    shorten: bool = False,
    max_nodes: int | None = DEFAULT_MAX_NODES,
    timeout: float | None = None,
    max_memory: int = DEFAULT_MAX_MEMORY,
) -> Optimum:
    """Search for the line from here that takes `goal` highest, knowing the stock and the coming redeals.

    `goal` is "score", and in Pyramid also "points" or a rank such as "J", which counts the cards of that rank
    that are gone. The search stops at `target`. With `shorten`, it takes the fewest moves.
    In a real game, the line needs no unknown card and no shuffle. Once `max_nodes` positions (`None` is no
    limit), `timeout` seconds or `max_memory` bytes are spent, the best line so far is returned unproved.
    The game is left as it is.

    >>> best = pz.maximise(pz.Roman().deal(7))
    >>> best.value, best.is_proved
    (16, True)
    """
    require_game(game)
    budget, seconds = Budget.checked(max_nodes, max_memory), checked_timeout(timeout)
    return search_best(game, checked_goal(game, goal), target, read_flag("shorten", shorten), budget, seconds)


def search_best(
    game: Game,
    goal: str,
    target: int | None,
    shorten: bool,
    budget: Budget,
    timeout: float | None = None,
    threads: int = 1,
    show: Progress | None = None,
) -> Optimum:
    """`maximise`, where all but the target is already checked."""
    game = game.copy()
    enough = _NO_TARGET if target is None else capped_count("target", target, 0, _NO_TARGET)
    wish = (_core.goals(game).index(goal), enough, shorten)
    value, moves, is_proved, nodes = _core.maximise(game, wish, budget, timeout, threads, show)
    return Optimum(value, tuple(moves), is_proved, nodes, replay_after(game, moves))


def quick_best_score(game: Game) -> Optimum:
    """The best score that a search of a few hundredths of a second finds."""
    return search_best(game, "score", None, False, _QUICK)


def checked_goal(game: Game, goal: object) -> str:
    """The name of one of the game's goals, from any case and any spelling of a rank."""
    typed, goals = read_string("goal", goal).strip(), _core.goals(game)
    spade = card_named(_core.plain(typed) + "S")
    name = typed.lower() if spade is None else spade.removesuffix("S")
    if name not in goals:
        raise PazienzaError(f"{game.rules.name} has no goal {quoted(typed)}: it has {', '.join(goals)}")
    return name
