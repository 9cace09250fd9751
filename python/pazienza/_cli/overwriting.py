"""The files that a command must not write over."""

import os
import re
from contextlib import suppress
from pathlib import Path

from pazienza._base.errors import escaped
from pazienza._base.files import redirected_to
from pazienza._base.limits import LONGEST_TEXT
from pazienza._cli.streams import standard_input
from pazienza._core import PazienzaError
from pazienza._replay.pysol import is_from_pysol

# Files are recognised by a pattern and not parsed, so that a damaged or newer one is protected too.
_REPLAY_MARK = re.compile(rb'"format"\s*:\s*"\s*pazienza[\s_-]+replay', re.IGNORECASE)
_STUDY_MARK = re.compile(rb"version\W{1,20}pazienza-study=")


def refuse_to_overwrite(
    source: str | None, flag: str, target: str | Path | None, *, writes_replay: bool = False
) -> None:
    """The file that `flag` names must be neither the command's input nor a record of another kind."""
    if target is None or not (path := Path(target)).is_file():
        return
    if source is not None and _is_same_file(source, path):
        raise PazienzaError(f"{flag} {escaped(target)} would overwrite the file that is being read")
    if redirected_to(path) is None and (record := _record_in(path, writes_replay)):
        raise PazienzaError(
            f"{flag} {escaped(target)} would overwrite {record}: choose another file, or delete that one"
        )


def _is_same_file(source: str, path: Path) -> bool:
    with suppress(OSError):  # Reading the source will say what is wrong with it.
        read = os.fstat(standard_input().fileno()) if source == "-" else Path(source).stat()
        return os.path.samestat(read, path.stat())
    return False


def _record_in(path: Path, writes_replay: bool) -> str | None:
    """What would be lost with the file, judged by its content and not by its name."""
    with path.open("rb") as file:
        start = file.read(LONGEST_TEXT)
    if is_from_pysol(start):
        return "a game that PySolFC saved"
    text = start.replace(b"\0", b"")  # The marks are ASCII, which this uncovers in UTF-16 and UTF-32.
    if _STUDY_MARK.search(text):
        return "a study"
    replays = len(_REPLAY_MARK.findall(text))
    if replays > 1:
        return "a file of many saved games"
    return "a saved game" if replays and not writes_replay else None
