"""What each typed line does to the game, and the answer that it gets."""

from collections.abc import Callable
from pathlib import Path

from pazienza._advice.hints import Advice, advise
from pazienza._advice.reviews import review
from pazienza._base.outcomes import Status
from pazienza._cli.output import describe_error
from pazienza._cli.play.dealer import Dealer
from pazienza._cli.play.saving import SaveFile
from pazienza._core import IllegalMoveError, Move, ParseError, PazienzaError, find_card
from pazienza._replay.replay import Replay
from pazienza._views import view_of
from pazienza._views.steps import line_words, mistake_words, mistakes, start_words
from pazienza._views.view import counted

_COMMANDS = """\
Commands (? is help)

  hint, h       a good move and its chance, found without any hidden card
  line, chances the whole line that the hint starts; the chance of every move
  undo, u [N]   take back the last move, or the last N; redo plays one again
  restart, new  this deal from its start; save, and take another deal
  rules, r      how this game goes
  save [FILE]   save and play on
  quit, q       save and leave; so does Ctrl-C
  why, back     after a loss: find the worst mistake; go back to before it\
"""
_MOVES_ON_A_PAGE = 250
_CHANCES_IN_A_COLUMN = 12


class Session:
    """Games being played: `message` goes under the table, unless there is a `page` to show instead."""

    def __init__(self, save_file: SaveFile, dealer: Dealer, *, is_typed: bool, occasion: str = "") -> None:
        self.has_quit = False
        self.page: list[str] = []
        self._dealer, self._is_typed = dealer, is_typed
        self._begin(save_file, occasion)
        self.message = self._ending() or f"{self.view.aim} New to the game? Type rules."

    def _begin(self, save_file: SaveFile, occasion: str = "") -> None:
        """`occasion` is what the heading says of the deal, such as its date."""
        self.occasion = occasion
        self.save_file, self.game, self.view = save_file, save_file.game, view_of(save_file.game)
        self._taken_back: list[Move] = []
        self._hinted: Move | None = None
        # The index of the move that `why` has blamed, and the better one.
        self._blamed: tuple[int, Move] | None = None

    @property
    def is_finished(self) -> bool:
        """A lost game goes on, because its moves can be taken back. A person who wins is offered another."""
        return self.has_quit or (self.game.status == Status.WON and not self._is_typed)

    @property
    def default_move(self) -> Move | None:
        """What Enter plays. An empty line from a pipe plays nothing."""
        legal = self.game.legal_moves()
        if not self._is_typed or self.page:
            return None
        return legal[0] if len(legal) == 1 else self._hinted

    def obey(self, line: str) -> None:
        default, self.page = self.default_move, []
        try:
            self.message = self._answer(line.strip(), default)
        except (PazienzaError, OSError) as error:
            self.message = describe_error(error)

    def _answer(self, line: str, default: Move | None) -> str:
        if not line:
            return self.message if default is None else self._play(default)
        self._hinted = None
        word, *rest = line.split(maxsplit=1)
        if word.lower() in ("save", "s"):
            return self._save(*rest)
        if word.lower() in ("undo", "u"):
            return self._undo(*rest)
        commands: dict[tuple[str, ...], Callable[[], str]] = {
            ("hint", "h"): lambda: self._advise(self._hint),
            ("line",): lambda: self._advise(self._line),
            ("chances",): lambda: self._advise(self._chances),
            ("redo",): self._redo,
            ("restart",): self._restart,
            ("new",): self._new,
            ("rules", "r"): lambda: self._open(self.view.lesson(self.game)),
            ("help", "?"): lambda: self._open([self._how_to_move(), _COMMANDS]),
            ("quit", "q", "exit"): self._quit,
            ("why", "w"): self._why,
            ("back", "b"): self._back,
        }
        for names, command in commands.items():
            if line.lower() in names:
                return command()
        return self._play(self._move_meant(line))

    def _how_to_move(self) -> str:
        ways = [("2", "the move with that number in the list"), *self.view.move_examples]
        if self._is_typed:
            ways.append(("Enter", "the only move, or the hint just shown"))
        return "How to play a move\n" + "".join(f"\n  {typed:<14}{meaning}" for typed, meaning in ways)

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
            card = find_card(text)
        except ParseError:
            raise unreadable from None
        its_moves = [move for move in legal if card in move.cards]
        if len(its_moves) == 1:
            return its_moves[0]
        choices = " or ".join(map(str, its_moves))
        raise IllegalMoveError(f"Which one: {choices}?" if its_moves else f"{card} has no move now.")

    def _play(self, move: Move) -> str:
        self.game.play(move)
        self._hinted = self._blamed = None
        self._taken_back = self._taken_back[:-1] if self._taken_back[-1:] == [move] else []
        return f"{self.view.report(self.game, move)} {self._ending()}".strip()

    def _ending(self) -> str:
        if self.game.status == Status.WON:
            return f"You won, in {counted(len(self.game.history), 'move')}!"
        if self.game.status == Status.LOST:
            return "No move is left: the game is lost. Type why to see if a move was to blame."
        return ""

    def _advise(self, tell: Callable[[Advice], str]) -> str:
        advice = advise(self.game)
        return self._ending() if advice is None else tell(advice)

    def _hint(self, advice: Advice) -> str:
        self._hinted, number = advice.move, self.game.legal_moves().index(advice.move) + 1
        more = (
            "Type why to see if a move was to blame"
            if advice.move in advice.losing
            else "For more, type line or chances"
        )
        return f"Hint: {advice.move} (number {number}). Chance of a win: {advice.describe()}. {more}."

    def _line(self, advice: Advice) -> str:
        heading = f"A line of {counted(len(advice.line), 'move')}. Chance of a win: {advice.describe()}."
        self.page = [heading, line_words(advice.line, _MOVES_ON_A_PAGE)]
        return self._hint(advice)

    def _chances(self, advice: Advice) -> str:
        legal = self.game.legal_moves()
        rated = [
            f"{legal.index(move) + 1:>2}) {move!s:<8}{advice.describe(move):<16}" for move in advice.chances
        ]
        rows = ("".join(rated[first::_CHANCES_IN_A_COLUMN]).rstrip() for first in range(_CHANCES_IN_A_COLUMN))
        self.page = ["The chance of a win after each move\n\n" + "\n".join(filter(None, rows))]
        return self._hint(advice)

    def _undo(self, count: str = "1") -> str:
        if not (count.isascii() and count.isdigit() and int(count) > 0):
            raise ParseError("Type undo, or undo and a number of moves.")
        # At least one, so that a game without moves says why.
        moves = self._take_back(max(1, min(int(count), len(self.game.history))))
        return f"Took back {moves[0] if len(moves) == 1 else counted(len(moves), 'move')}."

    def _take_back(self, count: int) -> list[Move]:
        """Gives the moves, the last one played first."""
        self.save_file.keep_if_finished()
        moves = [self.game.undo() for _ in range(count)]
        self._taken_back += moves
        self._blamed = None
        return moves

    def _redo(self) -> str:
        return self._play(self._taken_back[-1]) if self._taken_back else "No move has been taken back."

    def _restart(self) -> str:
        self._take_back(len(self.game.history))
        return "Back at the start. The same cards will come again."

    def _new(self) -> str:
        game = self._dealer.deal(self.game.rules)
        saved = f" The last one is saved in {self.save_file.save_to_leave()[0]}." if self.game.history else ""
        self._begin(SaveFile(game))
        return f"A new game.{saved}"

    def _open(self, page: list[str]) -> str:
        self.page = page
        return self.message

    def _save(self, name: str | None = None) -> str:
        if name is None:
            return f"Saved in {self.save_file.save_somewhere()}."
        if not name.isprintable():
            raise PazienzaError(f"{name}: a file's name has no control characters")
        try:
            path = Path(name.strip("\"'")).expanduser()
        except RuntimeError:
            raise PazienzaError(f"{name}: there is no such home folder") from None
        return f"Saved in {self.save_file.save_as(path)}."

    def _quit(self) -> str:
        self.has_quit = True
        return ""

    def _why(self) -> str:
        advice = advise(self.game)
        if self.game.status != Status.LOST and not (advice and advice.move in advice.losing):
            return "The game is not lost. Type hint for a good move."
        steps = review(Replay.of(self.game), progress=True).steps
        if not (worst := mistakes(steps)):
            if not steps or steps[0].chance == 0:
                return "No move was to blame: no way to a win could be seen."
            return f"No move was to blame. {start_words(steps)} The rest was luck."
        index = worst[0]
        self._blamed = index, steps[index].best
        return f"{mistake_words(index, steps[index])} Type back to try again from there."

    def _back(self) -> str:
        if self._blamed is None:
            return "Use back after why has found a mistake. To take back one move, type undo."
        index, better = self._blamed
        moves = self._take_back(len(self.game.history) - index)
        self._hinted = better
        return f"Took back {counted(len(moves), 'move')}. You played {moves[-1]}, and {better} is better."
