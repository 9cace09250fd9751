"""A person's games, one after another: playing, taking back, and asking a real table what turned up."""

from collections.abc import Callable
from pathlib import Path

from pazienza import _core
from pazienza._advice.optimum import quick_best_score
from pazienza._base.outcomes import Status
from pazienza._core import Card, Game, IllegalMoveError, Move, PazienzaError
from pazienza._play.draft import Draft, Entered, real_game
from pazienza._play.saving import SaveFile
from pazienza._rules import description_of
from pazienza._views import view_of
from pazienza._views.view import counted


class Session:
    """`date` is that of a daily deal. `note` tells the player how the first table was read."""

    def __init__(self, save_file: SaveFile, date: str | None = None, note: str = "") -> None:
        self.note = note
        self._begin(save_file, date)

    def _begin(self, save_file: SaveFile, date: str | None) -> None:
        self.save_file, self.game, self.view = save_file, save_file.game, view_of(save_file.game)
        self._date = date
        # The next to be redone is last. Each move has what was entered for it.
        self.taken_back: list[tuple[Move, Card | str | None]] = []
        # The move that waits for the player to say what it turned up.
        self.awaited: Move | None = None
        # The table that is being entered, and what is then done with its text.
        self.draft: Draft | None = None
        self._use_table: Callable[[str], str] = self._begin_at

    @property
    def occasion(self) -> str:
        """What a heading says of where the deal comes from."""
        if self.game.is_real:
            return "at a real table"
        source = f"seed {self.game.seed}" if _core.start_position(self.game) is None else "from a position"
        source = f"daily deal of {self._date}" if self._date else source
        return source if self.save_file.level in (None, "any") else f"{source}, {self.save_file.level}"

    @property
    def asks_for_cards(self) -> bool:
        """Whether the player must say what turns up, because the program would have to make it up."""
        return self.game.is_real and not _core.knows_stock(self.game)

    def play(self, move: Move, shown: Card | str | None = None) -> str:
        """What the move has done; or nothing, if it is now `awaited`."""
        if self.asks_for_cards and shown is None and self.game.reveals(move):
            if len(self.game.unseen) != 1:
                self._await(move)
                return ""
            shown = self.game.unseen[0]
        redone = self._with_moves(self.taken_back[-1:]) if self.taken_back else None
        self.game.play(move, shown)
        # Entering the card that came last time is a redo too, so the tables are compared and not the entries.
        is_redo = redone is not None and move is self.taken_back[-1][0] and redone.key == self.game.key
        self.taken_back = self.taken_back[:-1] if is_redo else []
        return self._report(move)

    def redo(self) -> str:
        move, shown = self.taken_back.pop()
        self.game.play(move, shown)
        return self._report(move)

    def _report(self, move: Move) -> str:
        self.cancel()
        return f"{self.view.report(self.game, move)} {self.ending}".strip()

    def take_back(self, count: int) -> list[Move]:
        """Gives the moves, the last one played first."""
        if self.game.is_over and self.game.history:
            self.save_file.keep_as_record(self.game)
        shown, played = _core.entered_cards(self.game), len(self.game.history)
        moves = [self.game.undo() for _ in range(count)]
        self.taken_back += [(move, shown.get(played - back)) for back, move in enumerate(moves, 1)]
        self.cancel()
        return moves

    def cancel(self) -> None:
        """Stop asking for a card or a table."""
        self.awaited = self.draft = None

    def ask_for_new_table(self) -> None:
        self.cancel()
        self.draft, self._use_table = Draft.of_deal(self.game.rules), self._begin_at

    def ask_for_correction(self, draft: Draft | None = None) -> None:
        """Offer the last table that was entered again: that after the last shuffle, or else the first.

        `draft` is the one that it was entered in, if that is still at hand.
        """
        if not self.game.is_real:
            raise PazienzaError("only the table of a real game can be corrected")
        self.cancel()
        tables = {
            index: shown for index, shown in _core.entered_cards(self.game).items() if isinstance(shown, str)
        }
        index, before = max(tables, default=0), self.game.copy()
        while len(before.history) > index:
            before.undo()
        if draft is None:
            draft = (
                Draft.of_shuffle(before, self.game.history[index]) if tables else Draft.of_deal(before.rules)
            )
            draft.take_table(tables.get(index) or before.position())
        self.draft = draft
        self._use_table = lambda table: self._correct(before if tables else None, table)

    def enter(self, table: Entered) -> str:
        """Go on with the finished draft, and say what that has done."""
        return self._use_table(table.strict) + table.note

    def _await(self, move: Move) -> None:
        self.awaited = move
        if self.view.kept_by_shuffle(self.game) is None:
            return
        self.draft, self._use_table = Draft.of_shuffle(self.game, move), lambda table: self.play(move, table)
        # After an undo, the table that was entered for this shuffle is a better start than an empty one.
        undone, shown = self.taken_back[-1] if self.taken_back else (None, None)
        if undone is move and isinstance(shown, str):
            self.draft.take_table(shown)

    def _begin_at(self, table: str) -> str:
        return "A new game." + self.change_to(SaveFile(real_game(self.game.rules, table)))

    def _correct(self, before_shuffle: Game | None, table: str) -> str:
        """Play the moves again from the corrected table, up to the first that does not fit it."""
        old, played = self._with_moves(self.taken_back), len(self.game.history)
        if before_shuffle is None:
            game = real_game(old.rules, table)
        else:
            game = before_shuffle.copy()
            game.play(old.history[len(game.history)], table)
        _follow(game, old)
        report = "The table is corrected."
        if len(game.history) < len(old.history):
            misfit = f"Move {len(game.history) + 1}, {old.history[len(game.history)]}, does not fit it"
            report += f" {misfit}, so the game as it was is saved in {self.save_file.keep_as_record(old)}."
        self.save_file.game = game
        self._begin(self.save_file, self._date)
        if len(game.history) > played:
            self.take_back(len(game.history) - played)
        return report

    def save(self, path: Path | None = None) -> Path:
        """Save the game as it stands. The moves that were taken back stay in another file."""
        if self.taken_back:
            self.save_file.keep_as_record(self._with_moves(self.taken_back))
        return self.save_file.save_somewhere(self.game) if path is None else self.save_file.save_as(path)

    def autosave(self) -> Path:
        """Save every move, also those that were taken back, in a single file."""
        longest = self._with_moves(self.taken_back)
        return self.save_file.record_of(longest) or self.save_file.save_somewhere(longest)

    def save_to_leave(self) -> tuple[Path, bool]:
        """The file to come back to, and whether its game is finished."""
        longest = self._with_moves(self.taken_back)
        if not self.taken_back:
            return self.autosave(), longest.is_over
        record = self.save_file.keep_as_record(longest)
        # A look back through a finished game needs no file of its own.
        if longest.is_over and not self.save_file.has_own_file:
            return record, True
        return self.save(), False

    def change_to(self, save_file: SaveFile) -> str:
        """Begin another game. Gives a sentence to append, on where the last one is saved if it has a move."""
        saved = self.autosave() if self.game.history or self.taken_back else None
        self._begin(save_file, None)
        return f" The last one is saved in {saved}." if saved else ""

    def _with_moves(self, taken_back: list[tuple[Move, Card | str | None]]) -> Game:
        game = self.game.copy()
        for move, shown in reversed(taken_back):
            game.play(move, shown)
        return game

    @property
    def ending(self) -> str:
        if self.game.status == Status.WON:
            return f"You won, in {counted(len(self.game.history), 'move')}!"
        if self.game.status != Status.LOST:
            return ""
        return "No move is left: the game is lost." + ("" if self.game.is_real else f" {self._shortfall()}")

    def _shortfall(self) -> str:
        """The score beside the best that a quick search finds from the start."""
        start = self.game.copy()
        for _ in self.game.history:
            start.undo()
        best = quick_best_score(start)
        reached = f"You reached {self.game.score} of {description_of(self.game.rules).full_score}"
        if best.is_proved:
            return f"{reached}; this deal allowed {best.value}."
        return (
            f"{reached}; this deal allowed at least {best.value}."
            if best.value > self.game.score
            else f"{reached}."
        )


def _follow(game: Game, old: Game) -> None:
    """Play the further moves of `old` in `game`, for as long as they are legal and make up no card."""
    shown = _core.entered_cards(old)
    for index, move in list(enumerate(old.history))[len(game.history) :]:
        try:
            if index not in shown and game.reveals(move) and not _core.knows_stock(game):
                return
            game.play(move, shown.get(index) if game.reveals(move) else None)
        except IllegalMoveError:
            return


def took_back_words(moves: list[Move]) -> str:
    return f"Took back {moves[0] if len(moves) == 1 else counted(len(moves), 'move')}."
