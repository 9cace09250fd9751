"""What each typed line does to the game, and the answer that it gets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pazienza._advice.hints import Advice, advise
from pazienza._advice.reviews import review
from pazienza._base.outcomes import Status
from pazienza._cli.output import describe_error
from pazienza._cli.play.dealer import Dealer
from pazienza._cli.play.entry import TableEntry
from pazienza._cli.play.saving import SaveFile
from pazienza._core import Card, IllegalMoveError, Move, ParseError, PazienzaError, find_card
from pazienza._replay.replay import REAL_TABLE, Replay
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
QUIT, UNDO = ("quit", "q", "exit"), ("undo", "u")
_MOVES_ON_A_PAGE = 250
_CHANCES_IN_A_COLUMN = 12


class Session:
    """Games being played: `message` goes under the table, unless there is a `page` to show instead."""

    def __init__(
        self, save_file: SaveFile, dealer: Dealer, *, is_typed: bool, is_real: bool, occasion: str = ""
    ) -> None:
        self.has_quit = False
        self.page: list[str] = []
        self._dealer, self._is_typed, self.is_real = dealer, is_typed, is_real
        self._begin(save_file, occasion)
        self.message = self._ending() or f"{self.view.aim} New to the game? Type rules."

    def _begin(self, save_file: SaveFile, occasion: str = "") -> None:
        """`occasion` is what the heading says of the deal, such as its date."""
        self.occasion = occasion
        self.save_file, self.game, self.view = save_file, save_file.game, view_of(save_file.game)
        self._taken_back: list[tuple[Move, Card | str | None]] = []
        # In a real game: the move whose card is asked for, or a table being typed and what to do with it.
        self._awaited: Move | None = None
        self.entry: TableEntry | None = None
        self._use_table: Callable[[str], str] = self._new_real_game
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
        if not self._is_typed or self.page or self._awaited or self.entry:
            return None
        return legal[0] if len(legal) == 1 else self._hinted

    def obey(self, line: str) -> None:
        default, self.page = self.default_move, []
        try:
            self.message = self._answer(line.strip(), default)
        except (PazienzaError, OSError) as error:
            self.message = describe_error(error)

    def _answer(self, line: str, default: Move | None) -> str:
        if self.entry is not None and (self.entry.is_ready or line.lower() not in QUIT):
            return self._enter(self.entry, line)
        if not line:
            return self.message if default is None else self._play(default)
        self._hinted = None
        word, *rest = line.split(maxsplit=1)
        if word.lower() in ("save", "s"):
            return self._save(*rest)
        if word.lower() in UNDO:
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
            QUIT: self._quit,
            ("why", "w"): self._why,
            ("back", "b"): self._back,
        }
        for names, command in commands.items():
            if line.lower() in names:
                return command()
        if self.is_real and word.lower() == "draw" and rest:
            return self._play(self.game.rules.move(word), *rest)
        return self._play(self._awaited, line) if self._awaited else self._play(self._move_meant(line))

    def _enter(self, entry: TableEntry, line: str) -> str:
        if line.lower() in UNDO:
            self.entry = entry if entry.undo() else None
            return "The table is as it was."
        if entry.take(line):
            return self.message
        self.entry, self.message = None, self._use_table(entry.text)
        return self._answer(line, None)

    def _ask(self, move: Move) -> str:
        """Ask what a move has turned up at the real table."""
        if len(self.game.unseen) == 1:
            return self._play(move, self.game.unseen[0])
        if (kept := self.view.kept_by_shuffle(self.game)) is None:
            self._awaited = move
            return "Which card turned up? Type it, or undo."
        self.entry = TableEntry(self.game.rules, kept, lambda table: self.game.copy().play(move, table))
        self._use_table = partial(self._play, move)
        # A table that was taken back is offered again, so that a slip in it is quickly mended.
        for taken_back, table in self._taken_back[-1:]:
            if taken_back is move and table is not None:
                self.entry.take(" ".join(str(table).split()))
        return self.message

    def _how_to_move(self) -> str:
        ways = [("2", "the move with that number in the list"), *self.view.move_examples]
        if self.is_real and self.game.unseen:
            ways.append(("draw 7c", "draw, and say which card turned up"))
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

    def _play(self, move: Move, shown: Card | str | None = None) -> str:
        if self.is_real and shown is None and self.game.reveals(move):
            return self._ask(move)
        self.game.play(move, shown)
        self._hinted = self._blamed = self._awaited = None
        played = move, self.game._shown.get(len(self.game.history) - 1) if shown else None
        self._taken_back = self._taken_back[:-1] if self._taken_back[-1:] == [played] else []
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
        if self._awaited:
            move, self._awaited = self._awaited, None
            return f"{move} was not played."
        # At least one, so that a game without moves says why.
        moves = self._take_back(max(1, min(int(count), len(self.game.history))))
        return f"Took back {moves[0] if len(moves) == 1 else counted(len(moves), 'move')}."

    def _take_back(self, count: int) -> list[Move]:
        """Gives the moves, the last one played first."""
        self.save_file.keep_if_finished()
        shown, played = self.game._shown, len(self.game.history)
        moves = [self.game.undo() for _ in range(count)]
        self._taken_back += [(move, shown.get(played - back)) for back, move in enumerate(moves, 1)]
        self._blamed = self._awaited = None
        return moves

    def _redo(self) -> str:
        return self._play(*self._taken_back[-1]) if self._taken_back else "No move has been taken back."

    def _restart(self) -> str:
        self._take_back(len(self.game.history))
        return "Back at the start." + ("" if self.is_real else " The same cards will come again.")

    def _new(self) -> str:
        if not self.is_real:
            return self._change_to(SaveFile(self._dealer.deal(self.game.rules)))
        self.entry, self._use_table = TableEntry.of_a_deal(self.game.rules), self._new_real_game
        return self.message

    def _new_real_game(self, table: str) -> str:
        return self._change_to(SaveFile(self.game.rules.setup(table, 0), REAL_TABLE))

    def _change_to(self, save_file: SaveFile) -> str:
        saved = f" The last one is saved in {self.save_file.save_to_leave()[0]}." if self.game.history else ""
        self._begin(save_file)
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
