"""The loop of a game in the terminal: show the screen, read a line, and handle it."""

from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from pazienza._play.session import Session
from pazienza._play.terminal import screen
from pazienza._play.terminal.dialogue import QUIT, UNDO, Dialogue
from pazienza._play.terminal.entry import TableEntry
from pazienza._play.terminal.keyboard import typed_lines


def play_in_terminal(session: Session, source: TextIO, note: str) -> None:
    """Until the player quits or `source` ends. `note` says what was assumed about the first table."""
    lines = typed_lines(source)
    entry = None
    if session.draft is not None:
        entry = TableEntry(session.draft)
        lines = _ask_for_first_table(entry, lines)
        if entry.table is None:
            return
        session.enter(entry.table)
        note = entry.table.note
    dialogue = Dialogue(session, note, entry, is_typed=source.isatty())
    screen.show(dialogue)
    while not dialogue.is_finished and (line := next(lines, None)) is not None:
        dialogue.handle(line)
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
