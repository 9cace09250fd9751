"""A game's file. It is written only if it is new, or if it still holds what this game left there."""

import itertools
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from pazienza import _core
from pazienza._base.errors import describe_error
from pazienza._base.files import atomic_writer
from pazienza._core import Game, PazienzaError
from pazienza._replay.replay import Replay, read_notes


class Record(NamedTuple):
    """A file that keeps a finished game, or moves that were taken back. No other game is written to it."""

    path: Path
    game: Replay
    in_file: Replay | None


class SaveFile:
    """A game, and the file that it was last saved in or resumed from."""

    def __init__(
        self, game: Game, *, level: str | None = None, meta: object = None, notes: Sequence[str] = ()
    ) -> None:
        self.game = game
        self.level = level
        self._meta = meta
        self._notes = notes
        self.records: list[Record] = []
        self._path: Path | None = None
        self._is_record = False
        # What the file holds, and what a save at that time would have written. They differ if a person wrote
        # the file. The first shows whether the file has changed since, and the second whether the game has.
        self._in_file: Replay | None = None
        self._as_saved: Replay | None = None

    @classmethod
    def resumed(cls, path: Path, replay: Replay, *, as_real: bool) -> Self:
        game = replay.game()
        self = cls(game, level=replay.level, meta=replay.meta, notes=read_notes(path))
        # A game that is real only through its entered cards would stop being so when they are taken back.
        self.game = _core.as_real(game) if as_real or replay.is_real else game
        self._path, self._is_record = path, game.is_over
        self._in_file, self._as_saved = replay, self._replay(self.game if replay.is_real else game)
        return self

    def for_variation(self, game: Game) -> "SaveFile":
        """For another line of the same deal, which gets a file of its own."""
        return SaveFile(game, level=self.level, meta=self._meta, notes=self._notes)

    def save_as(self, path: Path) -> Path:
        """Save in the file that the player named."""
        replay = self._replay(self.game)
        if self._may_update(path, replay):
            return self._update(path, replay)
        try:
            return self._create(path, replay)
        except FileExistsError:
            raise PazienzaError(f"{path} already exists: choose another name") from None

    def save_somewhere(self, game: Game) -> Path:
        """Save in the game's own file, or else in a new one, in the first folder that takes it."""
        replay = self._replay(game)
        if self._path is not None and self._may_update(self._path, replay):
            with suppress(OSError):
                return self._update(self._path, replay)
        causes = []
        for folder in (Path, Path.home, tempfile.gettempdir):
            try:
                return self._create_in(Path(folder()), replay)
            except (OSError, RuntimeError) as error:  # `Path.home` raises the second if there is no home.
                causes.append(describe_error(error))
        raise PazienzaError(
            f"cannot save the game ({causes[0]}). To keep it, put this in a file:\n{replay.dumps()}"
        )

    def record_of(self, game: Game) -> Path | None:
        """The record that still holds this game, if there is one."""
        replay = self._replay(game)
        return next(
            (kept.path for kept in self.records if kept.game == replay and _holds(kept.path, kept.in_file)),
            None,
        )

    def keep_as_record(self, game: Game) -> Path:
        if (path := self.record_of(game)) is None:
            path = self.save_somewhere(game)
            self.records.append(Record(path, self._replay(game), self._in_file))
            self._is_record = True
        return path

    @property
    def has_own_file(self) -> bool:
        """Whether it was last saved in a file that is no record."""
        return self._path is not None and not self._is_record

    def _replay(self, game: Game) -> Replay:
        return Replay.of(game, self._meta, level=self.level)

    def _may_update(self, path: Path, replay: Replay) -> bool:
        if self._path is None or (self._is_record and replay != self._as_saved):
            return False
        # Another terminal may have resumed the same file, and saved first. PySolFC's files do not load.
        with suppress(OSError):
            return path.is_file() and path.samefile(self._path) and _holds(path, self._in_file)
        return False

    def _create_in(self, folder: Path, replay: Replay) -> Path:
        for number in itertools.count(1):
            suffix = "" if number == 1 else f"-{number}"
            with suppress(FileExistsError):
                return self._create(folder / f"pazienza-{self.game.rules.name}{suffix}.json", replay)
        raise AssertionError("the numbers never end")

    def _create(self, path: Path, replay: Replay) -> Path:
        path.touch(exist_ok=False)  # Atomic, so two games that end together cannot both take the name.
        try:
            self._write(path, replay)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        self._is_record = False
        return path

    def _update(self, path: Path, replay: Replay) -> Path:
        if self._as_saved is None or replay.dumps() != self._as_saved.dumps():
            self._write(path, replay)
        return path

    def _write(self, path: Path, replay: Replay) -> None:
        with atomic_writer(path) as file:
            print(*self._notes, replay.dumps(), sep="\n", file=file)
        self._path, self._in_file, self._as_saved = path, replay, replay


def _holds(path: Path, replay: Replay | None) -> bool:
    try:
        return Replay.load(path) == replay
    except (OSError, PazienzaError):
        return False
