"""One game as a person plays it. Moves that are taken back can be redone, and no save loses them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pazienza import _core
from pazienza._core import Card, Game, IllegalMoveError, Move
from pazienza._play.saving import SaveFile


class UndoneMove(NamedTuple):
    move: Move
    shown: Card | str | None  # At a real table, the card or the table that the player entered for it.


class Playthrough:
    """`date` is that of a daily deal."""

    def __init__(self, save_file: SaveFile, date: str | None = None) -> None:
        self.save_file = save_file
        self._date = date
        self.redo_stack: list[UndoneMove] = []

    @property
    def game(self) -> Game:
        return self.save_file.game

    @property
    def origin(self) -> str:
        """Where the deal comes from, for a heading."""
        if self.game.is_real:
            return "at a real table"
        if self._date:
            source = f"daily deal of {self._date}"
        elif _core.start_position(self.game) is None:
            source = f"seed {self.game.seed}"
        else:
            source = "from a position"
        return source if self.save_file.level in (None, "any") else f"{source}, {self.save_file.level}"

    @property
    def has_moves(self) -> bool:
        return bool(self.game.history or self.redo_stack)

    def longest_game(self) -> Game:
        """A copy of the game, with every move redone."""
        return self._redone(self.redo_stack)

    def _redone(self, undone: Sequence[UndoneMove]) -> Game:
        game = self.game.copy()
        for move, shown in reversed(undone):
            game.play(move, shown)
        return game

    def variation(self, position: Game) -> "Playthrough":
        """Another line of the same deal, which goes on from `position`."""
        return Playthrough(self.save_file.for_variation(position), self._date)

    # Playing.

    def play(self, move: Move, shown: Card | str | None) -> None:
        """Playing the move that was last taken back counts as a redo. Any other empties the redo stack."""
        is_same_move = bool(self.redo_stack) and self.redo_stack[-1].move is move
        redone = self._redone(self.redo_stack[-1:]) if is_same_move else None
        self.game.play(move, shown)
        # The same card or table can be typed in many ways, so the positions are compared and not the text.
        if redone is not None and redone.key == self.game.key:
            self.redo_stack.pop()
        else:
            self.redo_stack.clear()

    def redo(self) -> Move:
        if not self.redo_stack:
            raise IllegalMoveError("No move has been taken back.")
        move, shown = self.redo_stack.pop()
        self.game.play(move, shown)
        return move

    def take_back(self, count: int) -> list[Move]:
        """Gives the moves, the last one played first."""
        if self.game.is_over and self.game.history:
            self.save_file.keep_as_record(self.game)
        shown, played = _core.entered_cards(self.game), len(self.game.history)
        moves = [self.game.undo() for _ in range(count)]
        self.redo_stack += [UndoneMove(move, shown.get(played - back)) for back, move in enumerate(moves, 1)]
        return moves

    def replace_game(self, longest: Game) -> None:
        """Go on in another version of `longest_game`, after no more moves than are played now."""
        surplus = len(longest.history) - len(self.game.history)
        self.save_file.game = longest
        self.redo_stack.clear()
        if surplus > 0:
            self.take_back(surplus)

    # Saving.

    def save(self, path: Path | None = None) -> Path:
        """Save the game as it stands. The moves that were taken back stay in another file."""
        if self.redo_stack:
            self.save_file.keep_as_record(self.longest_game())
        return self.save_file.save_somewhere(self.game) if path is None else self.save_file.save_as(path)

    def autosave(self) -> Path:
        """Save every move, also those that were taken back, in a single file."""
        longest = self.longest_game()
        return self.save_file.record_of(longest) or self.save_file.save_somewhere(longest)

    def save_to_leave(self) -> tuple[Path, bool]:
        """The file to come back to, and whether its game is finished."""
        longest = self.longest_game()
        if not self.redo_stack:
            return self.autosave(), longest.is_over
        record = self.save_file.keep_as_record(longest)
        # A player who has only taken back moves of a finished game needs no second file.
        if longest.is_over and not self.save_file.has_own_file:
            return record, True
        return self.save(), False
