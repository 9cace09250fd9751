"""The files that a command is given. `-` is standard input."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO

from pazienza._base.errors import escaped, naming
from pazienza._base.files import read_position_text
from pazienza._cli.output import note
from pazienza._cli.streams import standard_input
from pazienza._replay.reading import read_saved_game
from pazienza._replay.replay import Replay


def name_of(file: str) -> str:
    return "standard input" if file == "-" else escaped(file)


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    with nullcontext(standard_input().buffer) if file == "-" else Path(file).open("rb") as binary:
        yield binary


def read_position(file: str) -> str:
    with opened(file) as binary, naming(name_of(file)):
        return read_position_text(binary)


def read_replay(file: str) -> Replay:
    """One replay, or a game that PySolFC saved."""
    with opened(file) as binary, naming(name_of(file)):
        return read_saved_game(file, binary, partial(note_about, file))


def note_about(file: str, sentence: str) -> None:
    note(f"Note: {name_of(file)}: {sentence}")
