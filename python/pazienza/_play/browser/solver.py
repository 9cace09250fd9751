"""The board's Solve button: the goals that it offers, and the line that it has found."""

from pazienza import _core
from pazienza._advice.optimum import Optimum
from pazienza._advice.optimum_words import proof_words, reached_words
from pazienza._core import Game
from pazienza._play.browser.protocol import Goal, SolutionData
from pazienza._rules import description_of
from pazienza._views.timeline import RANK_NAMES, Timeline
from pazienza._views.view import counted

_GOAL_WORDS = {"score": "Clear the board", "points": "Score points"}


class BoardSolution:
    """The line that was found in `position`, which the player may then follow."""

    def __init__(self, best: Optimum, position: Game, goal: str, target: int | None) -> None:
        self._words = _solution_words(best, position, goal, target)
        self._first = len(position.history)
        self._replay = best.replay

    def rest_from(self, game: Game, timeline: Timeline) -> SolutionData | None:
        """`None` if `game` has left the line, or is of another deal."""
        played, replay = len(game.history), self._replay
        is_on_line = played >= self._first and replay.moves[:played] == game.history
        if not is_on_line or replay.seed != game.seed or replay.at(played).key != game.key:
            return None
        return SolutionData(self._words, timeline.line(game, replay.moves[played:], sees_hidden=True))


def goals_of(game: Game) -> list[Goal]:
    return [
        Goal(name, _GOAL_WORDS.get(name) or f"Remove {RANK_NAMES.get(name, name)}s", name != "score")
        for name in _core.goals(game)
    ]


def _solution_words(best: Optimum, game: Game, goal: str, target: int | None) -> str:
    if goal == "score" and best.value == description_of(game.rules).full_score:
        proof = "None is shorter." if best.is_proved else "There may be a shorter one."
        words = f"A win in {counted(len(best.moves), 'move')}. {proof}"
    else:
        words = f"Best line: {reached_words(best, game, goal)}. {proof_words(best, game, target)}"
        if goal == "score" and target is None:
            words = f"{'There is no win' if best.is_proved else 'No win was found'} from here. {words}"
    return words if game.is_real else f"{words} The solver sees the hidden cards."
