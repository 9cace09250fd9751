"""Playing in the terminal."""

from collections.abc import Iterator
from itertools import chain

from pazienza._cli.leaving import saved_afterwards
from pazienza._play.dealer import Dealer
from pazienza._play.draft import Draft, real_game
from pazienza._play.saving import SaveFile
from pazienza._play.session import Session
from pazienza._play.terminal import screen
from pazienza._play.terminal.dialogue import QUIT, UNDO, Dialogue
from pazienza._play.terminal.entry import TableEntry
from pazienza._rules import AnyRules


def play_in_terminal(
    rules: AnyRules, session: Session | None, dealer: Dealer, *, input_was_read: bool
) -> None:
    """Without a `session`, it asks for a real table."""
    with screen.keyboard(input_was_read=input_was_read) as source, saved_afterwards(lambda: session):
        lines = screen.typed_lines(source)
        entry = None
        if session is None:
            entry = TableEntry(Draft.of_deal(rules))
            lines = _ask_for_first_table(entry, lines)
            if entry.table is not None:
                session = Session(SaveFile(real_game(rules, entry.table.strict)), note=entry.table.note)
        if session is not None:
            dialogue = Dialogue(session, dealer, entry, is_typed=source.isatty())
            screen.show(dialogue)
            while not dialogue.is_finished and (line := next(lines, None)) is not None:
                dialogue.obey(line)
                screen.show(dialogue)


def _ask_for_first_table(entry: TableEntry, lines: Iterator[str]) -> Iterator[str]:
    """Until the table is finished or the player leaves. Gives the lines that are left for the game."""
    screen.show_entry(entry)
    for line in lines:
        if line.lower() in UNDO:
            entry.undo()
        elif line.lower() in QUIT or not entry.wants(line):
            return chain([line] if line else [], lines)
        else:
            entry.take(line)
        screen.show_entry(entry)
    return lines
