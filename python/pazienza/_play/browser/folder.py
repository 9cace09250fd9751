"""The saved games of the current folder. They are the only files that the page can have opened."""

import datetime
import os
from contextlib import suppress
from pathlib import Path

from pazienza._base.errors import describe_error, escaped, quoted
from pazienza._base.outcomes import Status
from pazienza._core import PazienzaError
from pazienza._replay.reading import read_saved_game
from pazienza._replay.replay import Replay
from pazienza._views.start import SavedGame, SavedGames
from pazienza._views.view import counted, title

_SUFFIXES = (".json", ".pso")
# The start screen waits while the files are read, so these two keep a folder of large data from stalling it.
_MOST_LISTED = 100
_LARGEST_SUMMARISED = 2**18


def saved_games() -> SavedGames:
    """The newest first."""
    try:
        files = _files()
    except OSError as error:
        return SavedGames(error=describe_error(error))
    listed = [_saved_game(path, files[path]) for path in _newest(files)]
    return SavedGames(listed, unlisted=len(files) - len(listed))


def path_of(name: str) -> Path:
    """The file that the list calls `name`. The name is only compared, so it cannot lead out of the folder."""
    for path in _files():
        if escaped(path) == name:
            return path
    raise PazienzaError(f"this folder has no saved game {quoted(name)}")


def other_lines(opened: Path, replay: Replay) -> list[tuple[Path, Replay]]:
    """The other listed games of the same deal, such as the variations that were played in this one."""
    files, lines = _files(), []
    for path in reversed(_newest(files)):
        if path != opened and files[path].st_size <= _LARGEST_SUMMARISED:
            with suppress(OSError, PazienzaError):
                other = _read(path)
                if _deal_of(other) == _deal_of(replay) and other.moves != replay.moves:
                    other.game()  # One with an illegal move must not keep `replay` from opening.
                    lines.append((path, other))
    return lines


def _deal_of(replay: Replay) -> tuple[object, ...]:
    return replay.rules, replay.seed, replay.start, replay.is_real


def _newest(files: dict[Path, os.stat_result]) -> list[Path]:
    return sorted(files, key=lambda path: files[path].st_mtime, reverse=True)[:_MOST_LISTED]


def _read(path: Path) -> Replay:
    with path.open("rb") as file:
        return read_saved_game(escaped(path), file, lambda _note: None)


def _files() -> dict[Path, os.stat_result]:
    """A symbolic link is left out, because it can point anywhere."""
    files = {}
    with os.scandir() as entries:
        for entry in entries:
            with suppress(FileNotFoundError):  # It was deleted just now.
                if entry.name.lower().endswith(_SUFFIXES) and entry.is_file(follow_symlinks=False):
                    files[Path(entry.name)] = entry.stat()
    return files


def _saved_game(path: Path, status: os.stat_result) -> SavedGame:
    name, changed = escaped(path), f"{datetime.datetime.fromtimestamp(status.st_mtime):%Y-%m-%d %H:%M}"
    if status.st_size > _LARGEST_SUMMARISED:
        return SavedGame(name, changed, "A large file")
    try:
        replay = _read(path)
    except (OSError, PazienzaError) as error:
        return SavedGame(name, changed, error=escaped(describe_error(error)))
    return SavedGame(name, changed, _summary(replay))


def _summary(replay: Replay) -> str:
    parts = [title(replay.rules.name), counted(len(replay.moves), "move")]
    if replay.is_real:
        parts.append("at a real table")
    if replay.status in (Status.WON, Status.LOST):
        parts.append(str(replay.status))
    return ", ".join(parts)
