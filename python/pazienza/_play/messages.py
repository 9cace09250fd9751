"""Sentences that both the terminal and the browser tell the player."""

from pazienza._advice.optimum import quick_best_score
from pazienza._base.outcomes import Status
from pazienza._base.rewind import rewound
from pazienza._core import Game, Move
from pazienza._rules import description_of
from pazienza._views import view_of
from pazienza._views.view import counted


def note_on(assumed: str) -> str:
    """A sentence to append to a message, if the reader of a position has assumed anything."""
    return f" Note: {assumed}." if assumed else ""


def move_words(game: Game, move: Move) -> str:
    """What the move just played has done, and how the game has ended if it has."""
    return f"{view_of(game).report(game, move)} {ending_words(game)}".strip()


def took_back_words(moves: list[Move]) -> str:
    return f"Took back {moves[0] if len(moves) == 1 else counted(len(moves), 'move')}."


def ending_words(game: Game) -> str:
    """Empty while the game goes on."""
    if game.status == Status.WON:
        return f"You won, in {counted(len(game.history), 'move')}!"
    if game.status != Status.LOST:
        return ""
    return "No move is left: the game is lost." + ("" if game.is_real else f" {_score_words(game)}")


def _score_words(game: Game) -> str:
    """The score beside the best that a quick search finds from the start."""
    best = quick_best_score(rewound(game))
    reached = f"You reached {game.score} of {description_of(game.rules).full_score}"
    if best.is_proved:
        return f"{reached}; this deal allowed {best.value}."
    if best.value > game.score:
        return f"{reached}; this deal allowed at least {best.value}."
    return f"{reached}."
