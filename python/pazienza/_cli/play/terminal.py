"""Playing in the terminal."""

from collections.abc import Iterator
from itertools import chain

from pazienza._cli.play import screen
from pazienza._cli.play.dialogue import QUIT, UNDO, Dialogue
from pazienza._cli.play.entry import TableEntry
from pazienza._cli.play.leaving import saved_afterwards
from pazienza._play.dealer import Dealer
from pazienza._play.saving import SaveFile
from pazienza._play.session import Session
from pazienza._rules import AnyRules


def play_in_terminal(
    rules: AnyRules, session: Session | None, dealer: Dealer, *, input_was_read: bool
) -> None:
    """Without a `session`, it asks for a real table."""
    with screen.keyboard(input_was_read=input_was_read) as source, saved_afterwards(lambda: session):
        lines = screen.typed_lines(source)
        if session is None:
            session, lines = _at_typed_table(rules, lines)
        if session is not None:
            dialogue = Dialogue(session, dealer, is_typed=source.isatty())
            screen.show(dialogue)
            while not dialogue.is_finished and (line := next(lines, None)) is not None:
                dialogue.obey(line)
                screen.show(dialogue)


def _at_typed_table(rules: AnyRules, lines: Iterator[str]) -> tuple[Session | None, Iterator[str]]:
    """The session, unless the player leaves first, and the lines that are left for it."""
    entry = TableEntry.of_a_deal(rules)
    screen.show_entry(entry)
    for line in lines:
        if line.lower() in UNDO:
            entry.undo()
        elif line.lower() in QUIT or not entry.take(line):
            lines = chain(filter(None, [line]), lines)
            break
        screen.show_entry(entry)
    return Session(SaveFile(rules.setup(entry.text))) if entry.is_ready else None, lines
