"""Correcting a real table that was entered wrongly, and playing the later moves again on it."""

from pazienza import _core
from pazienza._base.rewind import rewound
from pazienza._core import Game, IllegalMoveError, PazienzaError
from pazienza._play.draft import Draft, real_game
from pazienza._play.draft_text import take_table
from pazienza._play.playthrough import Playthrough


class Correction:
    """It changes the table that was entered last: the one after the last shuffle, or else the first."""

    def __init__(self, playthrough: Playthrough) -> None:
        game = playthrough.game
        if not game.is_real:
            raise PazienzaError("only the table of a real game can be corrected")
        self._playthrough = playthrough
        # The table that was entered for each shuffle, by the index of its move.
        self._tables = {
            at: shown for at, shown in _core.entered_cards(game).items() if isinstance(shown, str)
        }
        self._index = max(self._tables, default=0)
        self._before = rewound(game, self._index)

    def draft(self) -> Draft:
        """The table as it was entered."""
        if self._tables:
            draft = Draft.of_shuffle(self._before, self._playthrough.game.history[self._index])
            take_table(draft, self._tables[self._index])
        else:
            draft = Draft.of_deal(self._before.rules)
            take_table(draft, self._before.position())
        return draft

    def apply(self, table: str) -> str:
        """Play the moves again from the corrected table, up to the first that does not fit, and report."""
        old = self._playthrough.longest_game()
        if self._tables:
            game = self._before.copy()
            game.play(old.history[self._index], table)
        else:
            game = real_game(old.rules, table)
        _play_later_moves(game, old)
        report = "The table is corrected."
        if (fitting := len(game.history)) < len(old.history):
            path = self._playthrough.save_file.keep_as_record(old)
            misfit = f"Move {fitting + 1}, {old.history[fitting]}, does not fit it"
            report += f" {misfit}, so the game as it was is saved in {path}."
        self._playthrough.replace_game(game)
        return report


def _play_later_moves(game: Game, old: Game) -> None:
    """Play the further moves of `old` in `game`, for as long as they are legal and make up no card."""
    shown = _core.entered_cards(old)
    played = len(game.history)
    for index, move in enumerate(old.history[played:], played):
        try:
            if index not in shown and game.reveals(move) and not _core.knows_stock(game):
                return
            game.play(move, shown.get(index) if game.reveals(move) else None)
        except IllegalMoveError:
            return
