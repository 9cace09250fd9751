"""An earlier position of a game."""

from pazienza._core import Game


def rewound(game: Game, played: int = 0) -> Game:
    """A copy of the game after its first `played` moves."""
    game = game.copy()
    for _ in game.history[played:]:
        game.undo()
    return game
