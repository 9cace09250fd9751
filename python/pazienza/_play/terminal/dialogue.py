"""What each typed line does to the game, and the answer that it gets."""

from collections.abc import Callable
from pathlib import Path

from pazienza._advice.hints import Advice
from pazienza._base.errors import describe_error
from pazienza._base.outcomes import Status
from pazienza._base.progress import progress_bar
from pazienza._core import Card, Game, IllegalMoveError, Move, ParseError, PazienzaError, find_card
from pazienza._play.messages import ending_words
from pazienza._play.session import Session
from pazienza._play.terminal.entry import TableEntry
from pazienza._views.steps import mistake_words, mistakes, start_words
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
_SUITS = "A card is its rank and its suit: C clubs, S spades, H hearts, D diamonds."
QUIT, UNDO = ("quit", "q", "exit"), ("undo", "u")
_STEPS_ON_A_PAGE = 16
_CHANCES_IN_A_COLUMN = 12


class Dialogue:
    """A session in the terminal: `message` goes under the table, unless there is a `page` to show instead."""

    def __init__(self, session: Session, note: str, entry: TableEntry | None, *, is_typed: bool) -> None:
        self.session = session
        self._is_typed = is_typed  # False if the lines come from a pipe or a file.
        self.has_quit = False
        self.page: list[str] = []
        # The table that is being typed, or that has been typed just now.
        self._entry = entry
        # The move that `hint` or `back` has just suggested.
        self._hinted: Move | None = None
        # The index of the move that `why` has blamed, and the better one.
        self._blamed: tuple[int, Move] | None = None
        start = f"{session.view.aim} A star marks {session.view.marked}. New to the game? Type rules."
        self.message = note.strip() or self._ending() or start

    @property
    def entry(self) -> TableEntry | None:
        """The questions about the session's draft, while it has one."""
        draft = self.session.draft
        if draft is None:
            return None
        if self._entry is None or self._entry.draft is not draft:
            self._entry = TableEntry(draft)
        return self._entry

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def is_finished(self) -> bool:
        """Only quitting ends the dialogue, or a win by piped lines. A person can undo, or deal again."""
        return self.has_quit or (self.game.status == Status.WON and not self._is_typed)

    @property
    def default_move(self) -> Move | None:
        """What Enter plays. An empty line from a pipe plays nothing."""
        legal = self.game.legal_moves()
        if not self._is_typed or self.page or self.session.awaited or self.entry:
            return None
        return legal[0] if len(legal) == 1 else self._hinted

    def handle(self, line: str) -> None:
        default = self.default_move
        self.page = []
        try:
            self.message = self._answer(line.strip(), default)
        except (PazienzaError, OSError) as error:
            self.message = describe_error(error)

    def _answer(self, line: str, default: Move | None) -> str:
        if self.entry is not None:
            return self._enter(self.entry, line)
        if not line:
            return self.message if default is None else self._play(default)
        if self._entry is not None and self._entry.wants(line):
            return self._add_to_table(self._entry, line)
        self._hinted = self._entry = None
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
            ("correct",): self._correct,
            ("rules", "r"): lambda: self._open([*self.session.view.lesson(self.game), _SUITS]),
            ("help", "?"): lambda: self._open([self._how_to_move(), _COMMANDS]),
            QUIT: self._quit,
            ("why", "w"): self._why,
            ("back", "b"): self._back,
        }
        for names, command in commands.items():
            if line.lower() in names:
                return command()
        if self.game.is_real and word.lower() == "draw" and rest:
            return self._play(self.game.rules.move(word), *rest)
        awaited = self.session.awaited
        return self._play(awaited, line) if awaited else self._play(self._move_meant(line))

    def _enter(self, entry: TableEntry, line: str) -> str:
        if line.lower() in UNDO:
            if not entry.undo():
                self.session.cancel()
                self._entry = None
            return "The table is as it was."
        if entry.table is None and line.lower() in QUIT:
            return self._quit()
        if entry.table is None or entry.wants(line):
            entry.take(line)
            return self.message
        self.message = self._after_move(self.session.enter(entry.table))
        return self._answer(line, None)

    def _add_to_table(self, entry: TableEntry, line: str) -> str:
        """Take a further line of a table whose game has already started.

        That happens when a pasted table has an empty line, which starts the game as Enter does.
        """
        self.session.ask_for_correction(entry.draft)
        entry.take(line)
        if entry.table is None or entry.refusal:
            return self.message
        return self.session.enter(entry.table)

    def _how_to_move(self) -> str:
        ways = [("2", "the move with that number in the list"), *self.session.view.move_examples]
        if self.session.asks_for_cards and self.game.unseen:
            ways.append(("draw 7c", "draw, and say which card turned up"))
        if self.game.is_real:
            ways.append(("correct", "change the table that you entered, and keep your moves"))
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
        self._entry = None
        if not (report := self.session.play(move, shown)):
            return self.message if self.entry else "Which card turned up? Type it, or undo."
        return self._after_move(report)

    def _after_move(self, report: str) -> str:
        self._hinted = self._blamed = None
        return self._with_offer_of_why(report)

    def _ending(self) -> str:
        return self._with_offer_of_why(ending_words(self.game))

    def _with_offer_of_why(self, words: str) -> str:
        return (
            f"{words} Type why to see if a move was to blame." if self.game.status == Status.LOST else words
        )

    def _advise(self, tell: Callable[[Advice], str]) -> str:
        advice = self.session.advise(self.session.version)
        return self._ending() if advice is None else tell(advice)

    def _hint(self, advice: Advice) -> str:
        self._hinted = advice.move
        number = self.game.legal_moves().index(advice.move) + 1
        more = (
            "Type why to see if a move was to blame"
            if advice.move in advice.losing
            else "For more, type line or chances"
        )
        return f"Hint: {advice.move} (number {number}). Chance of a win: {advice.describe()}. {more}."

    def _line(self, advice: Advice) -> str:
        heading = f"A line of {counted(len(advice.line), 'move')}. Chance of a win: {advice.describe()}."
        steps = list(self.session.view.steps(self.game, advice.line))
        rest = ["..."] if len(steps) > _STEPS_ON_A_PAGE else []
        self.page = [heading, "\n".join(steps[:_STEPS_ON_A_PAGE] + rest)]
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
        if not self.session.awaited:
            self._blamed = None
        return self.session.undo(int(count))

    def _redo(self) -> str:
        return self._after_move(self.session.redo())

    def _restart(self) -> str:
        self._blamed = None
        self.session.go_back_to(0)
        same_cards = "" if self.session.asks_for_cards else " The same cards will come again."
        return f"Back at the start.{same_cards}"

    def _new(self) -> str:
        report = self.session.new_game(self.session.next_deal(self.session.version))
        if not report:  # The session asks for a real table.
            return self.message
        self._blamed = None
        return report

    def _correct(self) -> str:
        self.session.ask_for_correction()
        return self.message

    def _open(self, page: list[str]) -> str:
        self.page = page
        return self.message

    def _save(self, name: str | None = None) -> str:
        if name is None:
            return f"Saved in {self.session.playthrough.save()}."
        if not name.isprintable():
            raise PazienzaError(f"{name}: a file's name has no control characters")
        try:
            path = Path(name.strip("\"'")).expanduser()
        except RuntimeError:
            raise PazienzaError(f"{name}: there is no such home folder") from None
        return f"Saved in {self.session.playthrough.save(path)}."

    def _quit(self) -> str:
        self.has_quit = True
        return ""

    def _why(self) -> str:
        advice = self.session.advise(self.session.version)
        if self.game.status != Status.LOST and not (advice and advice.move in advice.losing):
            return "The game is not lost. Type hint for a good move."
        with progress_bar(len(self.game.history), True, "review") as show:
            steps = self.session.review(self.session.version, show)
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
        moves = self.session.go_back_to(index)
        self._blamed = None
        self._hinted = better
        return f"Took back {counted(len(moves), 'move')}. You played {moves[-1]}, and {better} is better."
