"""Where in a recorded game the win was thrown away."""

from collections import deque
from dataclasses import dataclass
from itertools import groupby, pairwise

from pazienza._budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget
from pazienza._core import Game, Move
from pazienza._outcomes import Status, Verdict
from pazienza._progress import progress_bar
from pazienza._replay import Replay, require_replay
from pazienza._solving import search


@dataclass(frozen=True, repr=False)
class Analysis:
    """What `analyse` found: `verdicts`, one for the start and one after each move."""

    __module__ = "pazienza"

    verdicts: tuple[Verdict, ...]

    @property
    def losing_move(self) -> int | None:
        """The index of the move proved to have thrown the win away, or `None`."""
        for index, before_and_after in enumerate(pairwise(self.verdicts)):
            if before_and_after == (Verdict.WINNABLE, Verdict.UNWINNABLE):
                return index
        return None

    def __repr__(self) -> str:
        runs = ", ".join(f"{len(list(run))} {verdict}" for verdict, run in groupby(self.verdicts))
        return f"<Analysis: {runs}; losing_move={self.losing_move}>"


def analyse(
    replay: Replay,
    max_nodes: int | None = DEFAULT_MAX_NODES,
    *,
    max_memory: int = DEFAULT_MAX_MEMORY,
    progress: bool = False,
) -> Analysis:
    """Judge every position of a replay, seeing the hidden cards. The budget counts for each position.

    It may blame a move that was sound for a player; `review` does not.

    >>> game = pz.Roman().deal(7)
    >>> print(*pz.analyse(pz.Replay.of(game)).verdicts)
    unwinnable
    """
    require_replay(replay)
    budget = Budget.checked(max_nodes, max_memory)
    game = replay.game()
    played = game.history
    positions = len(played) + 1

    # Each position leads to the next, so all before a winnable one are winnable, and all after an
    # unwinnable one are unwinnable. Only the positions between the two need a search, by bisection.
    winnable_end = positions if game.status is Status.WON else 0
    unwinnable_start = positions - (game.status is Status.LOST)
    # Play can go round in circles, and within one game a position always has the same future.
    undecided: set[bytes] = set()
    spans, pending, now = deque([(0, positions)]), positions, len(played)
    with progress_bar(positions, progress, "analyse") as show:
        while spans:
            start, end = spans.popleft()
            pending -= end - start
            start, end = max(start, winnable_end), min(end, unwinnable_start)
            if start >= end:
                continue
            middle = (start + end) // 2
            _seek(game, played, now, middle)
            now = middle
            if game.key not in undecided:
                solution = search(game, budget)
                if solution.verdict is Verdict.WINNABLE:
                    # As far as the game followed this solution, it stayed winnable.
                    followed = played[middle : middle + len(solution.moves)]
                    winnable_end = middle + 1 + _shared_length(solution.moves, followed)
                elif solution.verdict is Verdict.UNWINNABLE:
                    unwinnable_start = middle
                else:
                    undecided.add(game.key)
            spans += (start, middle), (middle + 1, end)
            pending += end - start - 1
            show(positions - pending)

    return Analysis(
        (Verdict.WINNABLE,) * winnable_end
        + (Verdict.UNKNOWN,) * (unwinnable_start - winnable_end)
        + (Verdict.UNWINNABLE,) * (positions - unwinnable_start)
    )


def _seek(game: Game, played: tuple[Move, ...], now: int, length: int) -> None:
    """Bring `game` from the position after `now` moves to that after `length`."""
    for _ in range(length, now):
        game.undo()
    for move in played[now:length]:
        game.play(move)


def _shared_length(first: tuple[Move, ...], second: tuple[Move, ...]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
