"""A game's file. It is written only if it is new, or if it still holds what this game left there."""

import itertools
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from pazienza._base.errors import describe_error
from pazienza._core import Game, PazienzaError
from pazienza._replay.replay import REAL_TABLE, Replay


class SaveFile:
    """A game, and the file that it was last saved in or resumed from."""

    def __init__(self, game: Game, meta: object = None) -> None:
        self.game = game
        self._meta = meta
        # Whether the cards that turn up are asked for, and never made up.
        self.is_real = self._replay()._is_dealt_elsewhere
        self._path: Path | None = None
        self._saved: Replay | None = None
        # The replay of a finished game is a record: taking its moves back starts another file.
        self._is_record = False
        # Each end that this game has come to, with its file.
        self.records: list[tuple[Replay, Path]] = []

    @classmethod
    def at_real_table(cls, game: Game) -> Self:
        return cls(game, REAL_TABLE)

    @classmethod
    def resumed(cls, path: Path, replay: Replay) -> Self:
        self = cls(replay.game(), replay.meta)
        self._path, self._saved, self._is_record = path, replay, self.game.is_over
        return self

    def save_as(self, path: Path) -> Path:
        """Save in the file that the player named."""
        if self._is_ours(path):
            return self._write(path)
        try:
            return self._create(path)
        except FileExistsError:
            raise PazienzaError(f"{path} already exists: choose another name") from None

    def save_somewhere(self) -> Path:
        """Save in the game's own file, or else in a new one, in the first folder that takes it."""
        if self._path is not None and self._is_ours(self._path):
            with suppress(OSError):
                return self._write(self._path)
        causes = []
        for folder in (Path, Path.home, tempfile.gettempdir):
            try:
                return self._create_in(Path(folder()))
            except (OSError, RuntimeError) as error:  # The second: there is no home folder.
                causes.append(describe_error(error))
        raise PazienzaError(
            f"cannot save the game ({causes[0]}). To keep it, put this in a file:\n{self._replay().dumps()}"
        )

    def keep_if_finished(self) -> None:
        """Call this before moves are taken back."""
        if (
            self.game.is_over
            and self.game.history
            and all(self._replay() != kept for kept, _ in self.records)
        ):
            self.records.append((self._replay(), self.save_somewhere()))
            self._is_record = True

    def save_to_leave(self) -> tuple[Path, bool]:
        """A file with every move of the game, which may be a record, and whether its game is finished."""
        history, shown = self.game.history, self.game._shown.items()
        if self._is_record:
            for record, path in reversed(self.records):
                if (
                    record.moves[: len(history)] == history
                    and shown <= record.shown.items()
                    and _holds(path, record)
                ):
                    return path, True
        return self.save_somewhere(), self.game.is_over

    def _replay(self) -> Replay:
        return Replay.of(self.game, self._meta)

    def _is_unchanged(self) -> bool:
        saved = self._saved
        return saved is not None and (saved.moves, saved.shown) == (self.game.history, self.game._shown)

    def _is_ours(self, path: Path) -> bool:
        if self._path is None or (self._is_record and not self._is_unchanged()):
            return False
        # Another terminal may have resumed the same file, and saved first. PySolFC's files do not load.
        with suppress(OSError):
            return path.is_file() and path.samefile(self._path) and _holds(path, self._saved)
        return False

    def _create_in(self, folder: Path) -> Path:
        for number in itertools.count(1):
            suffix = "" if number == 1 else f"-{number}"
            with suppress(FileExistsError):
                return self._create(folder / f"pazienza-{self.game.rules.name}{suffix}.json")
        raise AssertionError("the numbers never end")

    def _create(self, path: Path) -> Path:
        path.touch(exist_ok=False)  # Claims the name in one step, against games that end at the same time.
        try:
            self._save(path)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        self._is_record = False
        return path

    def _write(self, path: Path) -> Path:
        if not self._is_unchanged():
            self._save(path)
        return path

    def _save(self, path: Path) -> None:
        replay = self._replay()
        replay.save(path)
        self._path, self._saved = path, replay


def _holds(path: Path, replay: Replay | None) -> bool:
    try:
        return Replay.load(path) == replay
    except (OSError, PazienzaError):
        return False
