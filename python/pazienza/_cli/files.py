"""The files that a command is given. `-` is standard input."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BufferedReader
from pathlib import Path
from typing import IO

from pazienza._base.errors import escaped, naming
from pazienza._base.files import buffered, read_lines, refuse_packed
from pazienza._base.limits import LONGEST_POSITION
from pazienza._cli.output import note
from pazienza._cli.streams import standard_input
from pazienza._core import ParseError, decode
from pazienza._replay.pysol import is_pickle
from pazienza._replay.replay import Replay, only_replay, replay_of_save

# A character takes up to four bytes, and a byte-order mark counts as one more character.
_MOST_POSITION_BYTES = 4 * (LONGEST_POSITION + 1)


def name_of(file: str) -> str:
    return "standard input" if file == "-" else escaped(file)


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    with nullcontext(standard_input().buffer) if file == "-" else Path(file).open("rb") as binary:
        yield binary


def read_position(file: str) -> str:
    with opened(file) as binary, naming(name_of(file)):
        data = binary.read(_MOST_POSITION_BYTES + 1)
        refuse_packed(data)
        if len(data) > _MOST_POSITION_BYTES:
            raise ParseError(f"the position is too long: the limit is {LONGEST_POSITION:,} characters")
        return decode(data)


def read_replay(file: str) -> Replay:
    """One replay, or a game that PySolFC saved."""
    with opened(file) as binary, naming(name_of(file)):
        buffer = buffered(binary)
        return saved_by_pysol(file, buffer) or only_replay(read_lines(buffer))


def saved_by_pysol(file: str, buffer: BufferedReader) -> Replay | None:
    """The game in a `.pso` file. Any other file gives `None`, and stays unread."""
    if not (is_pickle(buffer.peek()) or file.lower().endswith(".pso")):
        return None
    replay = replay_of_save(buffer)
    if replay.start is not None:
        note(f"Note: {name_of(file)}: {replay.meta}")
    return replay
