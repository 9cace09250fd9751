"""The lines that the player types at the terminal, or pipes in."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

from pazienza._play.terminal.screen import PROMPT, echo

_LONGEST_LINE = 1000


class TerminalClosedError(Exception):
    """The terminal has gone while the program waited for a line."""


@contextmanager
def open_keyboard(source: TextIO, *, input_was_read: bool) -> Iterator[TextIO]:
    """`source`, which is standard input; or the terminal, if a position has used standard input up."""
    with ExitStack() as stack:
        if input_was_read and sys.stdout.isatty() and not source.isatty():
            with suppress(OSError):
                source = stack.enter_context(Path("CON" if os.name == "nt" else "/dev/tty").open())
        elif isinstance(source, io.TextIOWrapper):
            source.reconfigure(errors="replace")
        yield source


def typed_lines(source: TextIO) -> Iterator[str]:
    is_terminal = source.isatty()
    can_edit = is_terminal and source is sys.stdin and sys.stdout.isatty() and _load_line_editor()
    read_line = _edited_line if can_edit else partial(_plain_line, source)
    try:
        while line := read_line():
            line = line.strip().removeprefix("\ufeff")
            if not is_terminal:
                echo(line)
            yield line
    except OSError:
        if not is_terminal:
            raise
        raise TerminalClosedError from None
    # A closed terminal gives an error or the end of input, and either may come before its signal.
    if is_terminal and not source.isatty():
        raise TerminalClosedError


def _load_line_editor() -> bool:
    """Whether `input` now edits lines with GNU readline. The console of Windows edits them itself."""
    try:
        import readline
    except ImportError:
        return False
    # libedit reads a closed terminal for ever and lets no signal in, so the game would not be saved.
    return "libedit" not in (readline.__doc__ or "")


def _edited_line() -> str:
    """Read through readline, whose arrow keys bring back earlier lines."""
    try:
        return input(PROMPT)[:_LONGEST_LINE] + "\n"
    except EOFError:
        return ""


def _plain_line(source: TextIO) -> str:
    print(PROMPT, end="", flush=True)
    rest = line = source.readline(_LONGEST_LINE)
    while rest and not rest.endswith("\n"):  # The end of an overlong line is no command of its own.
        rest = source.readline(_LONGEST_LINE)
    return line
