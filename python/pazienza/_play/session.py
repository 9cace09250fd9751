"""A person's games, one after another: playing, taking back, and asking a real table what turned up."""

from pazienza._base.outcomes import Status
from pazienza._core import Card, Move
from pazienza._play.saving import SaveFile
from pazienza._views import view_of
from pazienza._views.view import counted


class Session:
    """`occasion` is what a heading says of the deal, such as its date."""

    def __init__(self, save_file: SaveFile, occasion: str = "") -> None:
        self._begin(save_file, occasion)

    def _begin(self, save_file: SaveFile, occasion: str) -> None:
        self.save_file, self.game, self.view = save_file, save_file.game, view_of(save_file.game)
        self.occasion = "at a real table" if save_file.is_real else occasion
        # The next to be redone is last. Each move has what was entered for it.
        self.taken_back: list[tuple[Move, Card | str | None]] = []
        # The move that waits for the player to say what it turned up.
        self.awaited: Move | None = None

    def play(self, move: Move, shown: Card | str | None = None) -> str:
        """What the move has done; or nothing, if it is now `awaited`."""
        if self.save_file.is_real and shown is None and self.game.reveals(move):
            if len(self.game.unseen) != 1:
                self.awaited = move
                return ""
            shown = self.game.unseen[0]
        self.game.play(move, shown)
        played = move, self.game._shown.get(len(self.game.history) - 1) if shown else None
        self.taken_back = self.taken_back[:-1] if self.taken_back[-1:] == [played] else []
        self.awaited = None
        return f"{self.view.report(self.game, move)} {self.ending}".strip()

    def take_back(self, count: int) -> list[Move]:
        """Gives the moves, the last one played first."""
        self.save_file.keep_if_finished()
        shown, played = self.game._shown, len(self.game.history)
        moves = [self.game.undo() for _ in range(count)]
        self.taken_back += [(move, shown.get(played - back)) for back, move in enumerate(moves, 1)]
        self.awaited = None
        return moves

    def change_to(self, save_file: SaveFile) -> str:
        """Begin another game. Gives a sentence to append, on where the last one is saved if it has a move."""
        saved = self.save_file.save_to_leave()[0] if self.game.history else None
        self._begin(save_file, "")
        return f" The last one is saved in {saved}." if saved else ""

    @property
    def table_to_correct(self) -> str:
        """The table entered for the awaited shuffle before an undo, so that a slip is quickly mended."""
        move, shown = self.taken_back[-1] if self.taken_back else (None, None)
        return shown if move is self.awaited and isinstance(shown, str) else ""

    @property
    def ending(self) -> str:
        if self.game.status == Status.WON:
            return f"You won, in {counted(len(self.game.history), 'move')}!"
        return "No move is left: the game is lost." if self.game.status == Status.LOST else ""


def took_back_words(moves: list[Move]) -> str:
    return f"Took back {moves[0] if len(moves) == 1 else counted(len(moves), 'move')}."
