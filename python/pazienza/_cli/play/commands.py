"""What each typed line does to the game, and the answer that it gets."""

from collections.abc import Callable
from pathlib import Path

from pazienza import _loose
from pazienza._analysis import analyse
from pazienza._cli.output import describe_error
from pazienza._cli.play.saving import SaveFile
from pazienza._core import Move
from pazienza._errors import IllegalMoveError, ParseError, PazienzaError
from pazienza._outcomes import Status, Verdict
from pazienza._replay import Replay
from pazienza._solving import hint
from pazienza._views import view_of
from pazienza._views.view import counted

# For each position of the game, so that `why` answers within seconds.
_WHY_NODES = 2_000_000

_HELP = """\
How to play a move

  2            the move with that number in the list
  3h 7c, ks    a move by its cards, in any letter case and any order
  7h           one card is enough, if it has only one move
  2h@3         a Two to the first cell of row 3

Commands (the first letter is enough; ? is help)

  hint         a good move, found without looking at any hidden card
  undo         take back the last move
  rules        how this game goes
  save [FILE]  save and play on
  quit         save and leave; so does Ctrl-C
  why          after a loss: find the move that lost the game
  back         after why: go back to just before that move\
"""


class Session:
    """A game being played: `message` goes under its table, unless there is a `page` to show instead."""

    def __init__(self, save_file: SaveFile) -> None:
        self.game = save_file.game
        self.view = view_of(self.game)
        self.message = self._ending() or f"{self.view.aim} New to the game? Type rules."
        self.page: list[str] = []
        self.has_quit = False
        self._save_file = save_file
        self._last_chance: int | None = None

    @property
    def is_finished(self) -> bool:
        """A lost game goes on, because its moves can be taken back."""
        return self.has_quit or self.game.status == Status.WON

    def obey(self, line: str) -> None:
        self.page = []
        try:
            self.message = self._answer(line.strip())
        except (PazienzaError, OSError) as error:
            self.message = describe_error(error)

    def _answer(self, line: str) -> str:
        if not line:
            return self.message
        word, *rest = line.split(maxsplit=1)
        if word.lower() in ("save", "s"):
            return self._save(*rest)
        commands: dict[tuple[str, ...], Callable[[], str]] = {
            ("hint", "h"): self._hint,
            ("undo", "u"): self._undo,
            ("rules", "r"): lambda: self._open(self.view.lesson(self.game)),
            ("help", "?"): lambda: self._open([_HELP]),
            ("quit", "q", "exit"): self._quit,
            ("why", "w"): self._why,
            ("back", "b"): self._back,
        }
        for names, command in commands.items():
            if line.lower() in names:
                return command()
        return self._play(self._move_meant(line))

    def _move_meant(self, text: str) -> Move:
        legal = self.game.legal_moves()
        if not legal:
            raise IllegalMoveError(self._ending())
        if text.isascii() and text.isdigit():
            if not 1 <= int(text) <= len(legal):
                raise IllegalMoveError(f"There is no move {text}: the list ends at {len(legal)}.")
            return legal[int(text) - 1]
        try:
            return self.game.rules.move(text)
        except ParseError as error:
            unreadable = error
        try:
            card = _loose.strict_card(text)
        except ParseError:
            raise unreadable from None
        its_moves = [move for move in legal if card in map(str, move.cards)]
        if len(its_moves) == 1:
            return its_moves[0]
        choices = " or ".join(map(str, its_moves))
        raise IllegalMoveError(f"Which one: {choices}?" if its_moves else f"{card} has no move now.")

    def _play(self, move: Move) -> str:
        self.game.play(move)
        self._last_chance = None
        return f"{self.view.report(self.game, move)} {self._ending()}".strip()

    def _ending(self) -> str:
        if self.game.status == Status.WON:
            return f"You won, in {counted(len(self.game.history), 'move')}!"
        if self.game.status == Status.LOST:
            return "No move is left: the game is lost. Type why to find the move that lost it."
        return ""

    def _hint(self) -> str:
        move = hint(self.game)
        if move is None:
            return self._ending()
        return f"Hint: {move} (number {self.game.legal_moves().index(move) + 1})."

    def _undo(self) -> str:
        self._last_chance = None
        return f"Took back {self.game.undo()}."

    def _open(self, page: list[str]) -> str:
        self.page = page
        return self.message

    def _save(self, name: str | None = None) -> str:
        if name is None:
            return f"Saved in {self._save_file.save_somewhere()}."
        try:
            path = Path(name.strip("\"'")).expanduser()
        except RuntimeError:
            raise PazienzaError(f"{name}: there is no such home folder") from None
        return f"Saved in {self._save_file.save_as(path)}."

    def _quit(self) -> str:
        self.has_quit = True
        return ""

    def _why(self) -> str:
        if self.game.status != Status.LOST:
            return "The game is not lost. Type hint for a good move."
        analysis = analyse(Replay.of(self.game), _WHY_NODES, progress=True)
        # Position N is the one after N moves. The winnable ones come first, and the unwinnable ones last.
        first_suspect = analysis.verdicts.count(Verdict.WINNABLE)
        last_suspect = analysis.verdicts.index(Verdict.UNWINNABLE)
        if last_suspect == 0:
            return "No move was to blame: this game could not be won."
        if first_suspect == 0:
            return (
                f"The game was lost after move {last_suspect}, and a short search cannot tell if it could "
                "ever be won. Save it, and try pazienza analyse."
            )
        self._last_chance = first_suspect - 1
        culprit = (
            f"One of the moves {first_suspect} to {last_suspect}"
            if analysis.losing_move is None
            else f"Move {last_suspect}, {self.game.history[analysis.losing_move]},"
        )
        return (
            f"{culprit} lost the game: until then it could be won, by someone who knew every card to come. "
            "Type back to try again from there."
        )

    def _back(self) -> str:
        if self._last_chance is None:
            return "Use back after why has found the losing move. To take back one move, type undo."
        moves = self.game.history[self._last_chance :]
        for _ in moves:
            self._undo()
        return (
            f"Took back {counted(len(moves), 'move')}. The game can be won from here. You played {moves[0]}."
        )
