"""A saved game from a file that a player names: a replay, or a game that PySolFC saved."""

from collections.abc import Callable
from io import BufferedReader
from typing import IO

from pazienza._base.files import buffered, read_lines
from pazienza._replay.pysol import is_pickle
from pazienza._replay.replay import Replay, only_replay, replay_of_save


def read_saved_game(name: str, binary: IO[bytes], note: Callable[[str], None]) -> Replay:
    """`note` gets a sentence for the player, if the game could not be read as it was saved."""
    buffer = buffered(binary)
    return saved_by_pysol(name, buffer, note) or only_replay(read_lines(buffer))


def saved_by_pysol(name: str, buffer: BufferedReader, note: Callable[[str], None]) -> Replay | None:
    """The game in a `.pso` file. Any other file gives `None`, and stays unread."""
    if not is_pysol_file(name, buffer.peek()):
        return None
    replay = replay_of_save(buffer)
    if replay.start is not None:
        note(replay.meta)
    return replay


def is_pysol_file(name: str, start: bytes) -> bool:
    return is_pickle(start) or name.lower().endswith(".pso")
