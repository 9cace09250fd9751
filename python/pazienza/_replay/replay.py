"""The `Replay` value, and files of one or many."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import IO, Any, SupportsIndex, final, overload

from pazienza import _core
from pazienza._base.arguments import require, require_game
from pazienza._base.errors import at_line, naming
from pazienza._base.files import StrPath, atomic_writer, buffered, read_lines
from pazienza._base.limits import LONGEST_META, LONGEST_TEXT
from pazienza._base.outcomes import Status
from pazienza._base.public import PublicType, public
from pazienza._base.seeds import Seed, SeedLike
from pazienza._core import (
    LEVELS,
    Card,
    Game,
    IllegalMoveError,
    Move,
    ParseError,
    PazienzaError,
    ReplayError,
    read_flag,
    read_integer,
    read_string,
)
from pazienza._replay.fields import (
    FORMAT,
    KEYS_OF_VERSION_3,
    check_size_of_tables,
    exact_meta,
    exact_moves,
    exact_shown,
    exact_word,
    first_game,
)
from pazienza._replay.pysol import FROM_THE_TABLE, is_pickle, read_save
from pazienza._replay.split import TOO_LONG, split
from pazienza._rules import AnyRules, GameT, Rules, play_stored, require_rules, stored_start

# Up to 0.3, one of these sentences in `meta` was the only sign that a game began at a real table.
_REAL_GAME_METAS = (
    json.dumps("This game was dealt at a real table."),
    json.dumps(f"{FROM_THE_TABLE} Its redeals are not PySolFC's."),
)
_STATUSES = tuple(Status)
# What `play` can be asked to deal.
PLAY_LEVELS = (*LEVELS, "any")


@final
class Replay(metaclass=PublicType):
    """An immutable record of a game: its rules, its seed or start, and its moves.

    Making or loading one checks only its form. `game()` checks the moves and the claimed status.
    """

    __slots__ = (
        "_began_real",
        "_level",
        "_meta",
        "_moves",
        "_rules",
        "_seed",
        "_shown",
        "_start",
        "_status",
        "_win",
    )

    def __init__(
        self,
        *,
        rules: Rules,
        seed: SeedLike,
        moves: Iterable[Move | SupportsIndex | str],
        start: str | None = None,
        shown: Mapping[int, Card | str] = {},
        status: Status | str | None = None,
        is_real: bool = False,
        win: Iterable[Move | SupportsIndex | str] = (),
        level: str | None = None,
        meta: object = None,
    ) -> None:
        require_rules(rules)
        self._began_real = read_flag("is_real", is_real)
        check_size_of_tables(start, shown)
        first = first_game(rules, seed, start, is_real=self._began_real)
        self._rules, self._seed, self._start = first.rules, first.seed, _core.start_position(first)
        self._moves = exact_moves(rules, moves)
        self._shown = exact_shown(rules, self._moves, shown)
        claimed = exact_word("status", status, _STATUSES)
        self._status = None if claimed is None else Status(claimed)
        self._level = exact_word("level", level, PLAY_LEVELS)
        self._meta = exact_meta(meta)
        self._win = self._checked_win(first, win) if win else ()

    def _checked_win(self, first: Game, win: Iterable[Move | SupportsIndex | str]) -> tuple[Move, ...]:
        """A win only saves a search, so one that does not hold is dropped and the replay still opens."""
        try:
            play_stored(first, self._moves, self._shown)
            _core.restore_win(first, exact_moves(self._rules, win))
        except PazienzaError:
            return ()
        return _core.found_win(first)

    @classmethod
    def of(cls, game: Game, meta: object = None, *, level: str | None = None) -> "Replay":
        """The record of `game` so far. `meta` is any JSON value of your own.

        >>> pz.Replay.of(pz.Roman().deal(7), meta={"seconds": 12}).meta
        {'seconds': 12}
        """
        require_game(game)
        # A copy is one consistent state, even if another thread plays on.
        game = game.copy()
        return cls(
            rules=game.rules,
            seed=game.seed,
            start=_core.start_position(game),
            moves=game.history,
            shown=_core.entered_cards(game),
            status=game.status,
            is_real=_core.began_real(game),
            win=_core.found_win(game),
            level=level,
            meta=meta,
        )

    @property
    def rules(self) -> AnyRules:
        """The game and its options."""
        return self._rules

    @property
    def seed(self) -> Seed:
        """An integer or a ``"pysol:…"`` string."""
        return self._seed

    @property
    def start(self) -> str | None:
        """The first position of a game from `setup` or `resample`; `None` for a deal."""
        return self._start

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves, in the order played."""
        return self._moves

    @property
    def shown(self) -> Mapping[int, Card | str]:
        """What was entered for a move, by its index: a card, or the rows after a shuffle as text."""
        return MappingProxyType(self._shown)

    @property
    def is_real(self) -> bool:
        """Whether the game was dealt elsewhere, so that its seed says nothing of the cards to come."""
        return self._began_real or bool(self._shown) or self._meta in _REAL_GAME_METAS

    @property
    def win(self) -> tuple[Move, ...]:
        """The moves that the advice has found to win from the last position, if it has found any."""
        return self._win

    @property
    def level(self) -> str | None:
        """The level at which `pazienza play` dealt the game, or `None`."""
        return self._level

    @property
    def status(self) -> Status | None:
        """The status that the replay claims after its last move, if it claims one."""
        return self._status

    @property
    def meta(self) -> Any:  # noqa: ANN401 - only its owner knows its type
        """A new copy of your own JSON value, or `None`."""
        return json.loads(self._meta)

    @overload
    def game(self, kind: type[GameT], *, issued: Game | None = None) -> GameT: ...
    @overload
    def game(self, *, issued: GameT) -> GameT: ...
    @overload
    def game(self, *, issued: Game | None = None) -> Game: ...
    def game(self, kind: type[Game] = Game, *, issued: Game | None = None) -> Game:
        """Play the replay through and return the game. Raises `ReplayError` if it does not hold.

        With `kind`, such as `RomanGame`, the game must be of that class, and type checkers know that it is.
        With `issued`, the replay must also have that game's rules, seed and start, and no entered cards.

        >>> pz.Replay(rules=pz.Roman(), seed=7, moves=["KD", "KH"]).game().score
        2
        """
        if issued is not None:
            self._require_same_deal(issued)
        game = self.at(len(self._moves), kind)
        if self._status not in (None, game.status):
            raise ReplayError(
                f"the replay claims the status {self._status}, but its moves give {game.status}"
            )
        return game

    @overload
    def at(self, n: SupportsIndex) -> Game: ...
    @overload
    def at(self, n: SupportsIndex, kind: type[GameT]) -> GameT: ...
    def at(self, n: SupportsIndex, kind: type[Game] = Game) -> Game:
        """The game after `n` moves; 0 is its start. Raises `ReplayError` if one of those is illegal.

        `kind` is as in `game`.

        >>> pz.Replay(rules=pz.Roman(), seed=7, moves=["KD", "KH"]).at(1).score
        1
        """
        count = read_integer("n", n)
        if not 0 <= count <= len(self._moves):
            raise PazienzaError(f"n is 0 to {len(self._moves)} for this replay")
        game = stored_start(self._rules, self._seed, self._start, is_real=self._began_real)
        _require_kind(game, kind)
        try:
            play_stored(game, self._moves[:count], self._shown)
        except IllegalMoveError as cause:
            error = ReplayError(f"move {len(game.history) + 1}: {cause}")
            error.index = len(game.history)
            raise error from None
        if self._meta in _REAL_GAME_METAS or (self._shown and not game.is_real):
            game = _core.as_real(game)
        if self._win and count == len(self._moves):
            _core.restore_win(game, self._win)
        return game

    def html(self) -> str:
        """One web page that steps through the game, and needs nothing else.

        A game of more than 100,000 moves raises `PazienzaError`.

        >>> pz.Replay.of(pz.Roman().deal(7)).html()
        '<!DOCTYPE html>...'
        """
        from pazienza._views.page import page

        return page(self.game(), self.meta)

    def _repr_html_(self) -> str | None:
        from pazienza._views.page import fragment

        try:
            return fragment(self.game(), self.meta)
        except PazienzaError:  # It does not hold, or is too long for a page.
            return None

    def dumps(self) -> str:
        """The replay as one line of JSON, in ASCII."""
        moves: list[object] = list(map(str, self._moves))
        for index, shown in self._shown.items():
            moves[index] = {
                "move": moves[index],
                "shown": shown.split("\n") if isinstance(shown, str) else str(shown),
            }
        record = {
            "format": FORMAT,
            "version": 2 if self._shown else 1,
            "game": self._rules.name,
            "rules": self._rules.options,
            "seed": str(self._seed),
            "start": self._start and self._start.split("\n"),
            "moves": moves,
            "status": self._status,
            "real": self._began_real or None,
            "win": list(map(str, self._win)) or None,
            "level": self._level,
            "meta": self.meta,
        }
        if any(record[key] for key in KEYS_OF_VERSION_3):
            record["version"] = 3
        return json.dumps({key: value for key, value in record.items() if value is not None})

    @classmethod
    def loads(cls, text: str | bytes | bytearray) -> "Replay":
        """The one replay in `text`, or in the bytes of a file. Raises `ParseError` if its form is wrong.

        >>> replay = pz.Replay.of(pz.Roman().deal(7))
        >>> pz.Replay.loads(replay.dumps()) == replay
        True
        """
        if isinstance(text, bytes | bytearray):
            return only_replay(_json_lines(io.BytesIO(text)))
        if len(read_string("text", text, "a string or bytes")) > LONGEST_TEXT:
            raise ParseError(TOO_LONG)
        # Most texts are one object, too short to pass any limit. Then there is no need to find where it ends.
        if len(text) <= LONGEST_META and text.lstrip().startswith("{"):
            with suppress(ValueError):  # The splitter will say what is wrong, and in which line.
                return _decoded(text)
        return only_replay(io.StringIO(text, newline=None))

    def save(self, path: StrPath) -> None:
        """Write the replay to a file. If that fails, an older file there stays whole."""
        write_replays(path, [self])

    @classmethod
    def load(cls, path: StrPath) -> "Replay":
        """The one replay in a file. Raises `ParseError` if its form is wrong.

        >>> pz.Replay.of(pz.Roman().deal(7)).save("game.json")
        >>> pz.Replay.load("game.json").seed
        7
        """
        with Path(path).open("rb") as file, naming(path):
            return only_replay(_json_lines(file))

    @classmethod
    def from_pysol(cls, path: StrPath) -> "Replay":
        """PySolFC's saved game of Trumps Row, Montana, Spaces or Pyramid. Any other raises `ParseError`.

        If the saved moves do not lead to the saved table, `start` is that table, and `meta` says so.
        """
        with Path(path).open("rb") as file, naming(path):
            return replay_of_save(file)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Replay):
            return NotImplemented
        return self._key() == other._key() and self.meta == other.meta

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        origin = f"seed {self._seed}" + ("" if self._start is None else ", from a position")
        moves = f"{len(self._moves)} move{'' if len(self._moves) == 1 else 's'}"
        return f"<Replay of {self._rules!r}, {origin}: {moves}{f', {self._status}' if self._status else ''}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Replay.loads, (self.dumps(),)

    def _key(self) -> tuple[object, ...]:
        """Without the win: asking for a hint does not change which game was played."""
        deal = self._rules, self._seed, self._start, self._began_real, self._level
        return *deal, self._moves, tuple(self._shown.items()), self._status

    def _require_same_deal(self, issued: Game) -> None:
        require_game(issued)
        if self._shown:
            raise ReplayError(
                "the replay has cards that were entered by hand, so it proves nothing of a deal"
            )
        if self._rules != issued.rules:
            raise ReplayError(f"the replay has the rules {self._rules!r}, not the issued {issued.rules!r}")
        if self._seed != issued.seed:
            raise ReplayError(f"the replay has the seed {self._seed}, not the issued {issued.seed}")
        if self._start != _core.start_position(issued):
            raise ReplayError("the replay has another start than the issued game")


def require_replay(value: object) -> None:
    require(value, Replay, "a replay such as pazienza.Replay.of(game)")


def _require_kind(game: Game, kind: type[Game]) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise TypeError(f"kind is a class such as pazienza.RomanGame, not {kind!r}")
    if not isinstance(game, kind):
        raise ReplayError(f"the replay is of {game.rules.name}, not of a {kind.__name__}")


def replay_after(game: Game, moves: Iterable[Move]) -> Replay:
    """The record of `game` and these further moves. The game is left as it is."""
    game = game.copy()
    _core.play_all(game, moves)
    return Replay.of(game)


def replay_of_save(file: IO[bytes]) -> Replay:
    game = read_save(file)
    return Replay.of(game, None if _core.start_position(game) is None else FROM_THE_TABLE)


@public
def read_replays(path: StrPath) -> Iterator[Replay]:
    """The replays in a file, one at a time. The first with a wrong form raises `ParseError`.

    >>> pz.write_replays("games.jsonl", [pz.Replay.of(pz.Roman().deal(seed)) for seed in (7, 8)])
    >>> [replay.seed for replay in pz.read_replays("games.jsonl")]
    [7, 8]
    """
    with Path(path).open("rb") as file, naming(path):
        yield from _until_a_fault(_json_lines(file))


def read_notes(path: Path) -> list[str]:
    """The comments in a file of replays. A pipe has been read already, and PySolFC's saves have none."""
    notes: list[str] = []
    if path.is_file():
        with path.open("rb") as file, suppress(ParseError):
            list(split(_json_lines(file), notes.append))
    return notes


@public
def write_replays(path: StrPath, replays: Iterable[Replay]) -> None:
    """Write one replay a line, as they come. If that fails, an older file there stays whole.

    >>> games = pz.simulate(pz.Roman(), range(100))
    >>> pz.write_replays("wins.jsonl", map(games.replay, games.won.nonzero()[0]))
    """
    with atomic_writer(path) as file:
        for replay in replays:
            require_replay(replay)
            file.write(replay.dumps() + "\n")


def scan_replays(lines: Iterable[str | ParseError]) -> Iterator[tuple[int, Replay | ParseError]]:
    """Each record's first line, with its replay or the reason why it is none."""
    for line, text in split(lines):
        try:
            yield line, text if isinstance(text, ParseError) else _decoded(text)
        except ParseError as error:
            yield line, error


def _decoded(text: str) -> Replay:
    from pazienza._replay.schema import replay_arguments  # Only reading needs msgspec.

    return Replay(**replay_arguments(text))


def _json_lines(file: IO[bytes]) -> Iterator[str | ParseError]:
    buffer = buffered(file)
    if is_pickle(buffer.peek()):
        raise ParseError("this is a pickle, not JSON: Replay.from_pysol reads a game that PySolFC saved")
    return read_lines(buffer)


def _until_a_fault(lines: Iterable[str | ParseError]) -> Iterator[Replay]:
    for line, found in scan_replays(lines):
        if isinstance(found, ParseError):
            raise at_line(line, found)
        yield found


def only_replay(lines: Iterable[str | ParseError]) -> Replay:
    replays = list(islice(_until_a_fault(lines), 2))
    if not replays:
        raise ParseError("no replay found")
    if len(replays) > 1:
        raise ParseError("there is more than one replay: read_replays reads a file of many")
    return replays[0]
