"""The rules objects: a game and its options, from which every game starts.

The reader of loose text is slow to import, and few programs need it. So it is imported where it is called.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
    overload,
)

from pazienza import _core
from pazienza._base.arguments import require
from pazienza._base.errors import quoted
from pazienza._base.limits import LONGEST_POSITION
from pazienza._base.public import PublicType, public
from pazienza._base.seeds import Seed, SeedLike
from pazienza._core import (
    Card,
    Description,
    Engine,
    Game,
    GapsGame,
    Move,
    ParseError,
    PazienzaError,
    PositionFault,
    PyramidGame,
    RomanGame,
    integer_seed,
    read_string,
)
from pazienza._text.shape import Shape

Timing: TypeAlias = Literal["when_stuck", "any_time"]
GameT = TypeVar("GameT", bound=Game)
if TYPE_CHECKING:  # The default lets users write a bare `Rules`. Python's own `TypeVar` takes one from 3.13.
    import typing_extensions

    GameT_co = typing_extensions.TypeVar("GameT_co", bound=Game, covariant=True, default=Game)
else:
    GameT_co = TypeVar("GameT_co", bound=Game, covariant=True)


class Rules(Generic[GameT_co], metaclass=PublicType):
    """What the rules of all games share. Use it in annotations; do not derive from it."""

    name: ClassVar[str]
    _engine: Engine

    @abstractmethod
    def __init__(self) -> None:
        raise TypeError("Rules is only a base class: take a game's rules, such as pazienza.Roman()")

    def __post_init__(self) -> None:
        """The engine checks the options, and gives them back as Python's own types."""
        engine = Engine(self.name, self.options)
        for name, value in (engine.options | {"_engine": engine}).items():
            object.__setattr__(self, name, value)

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, as `pazienza.rules` takes them."""
        return {name: getattr(self, name) for name in _OPTION_NAMES[self.name]}

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move of this game. A move's `id` is its place here."""
        return self._engine.moves

    def move(self, text: str) -> Move:
        """The move with this text, which may be typed loosely.

        >>> pz.Roman().move("7c 3h")
        <Move 3H+7C>
        """
        return self._engine.move(text)

    def deal(self, seed: SeedLike | None = None) -> GameT_co:
        """A new game from an integer, a ``"pysol:N"`` game number, or a fresh seed.

        >>> pz.Montana().deal("pysol:1").legal_moves()
        [<Move 6S>, <Move QS>, <Move 5H>]
        """
        return self._engine.deal(self, seed)

    def setup(self, text: str, seed: SeedLike | None = None) -> GameT_co:
        """A game at the position `text`. Without a seed, it is a real game.

        An integer `seed` decides the redeals and an unknown stock.

        >>> text = pz.Montana().deal(1).position()
        >>> pz.Montana().setup(text.lower()).position() == text
        True
        """
        start, is_real = integer_seed(seed), seed is None
        game = _at_own_text(self, text, start, is_real)
        if game is None or _core.has_odd_cards(game):
            from pazienza._text.position import read_position

            game = read_position(shape_of(self), text, _strict_parser(self, start, is_real))
        return _within_its_redeals(game)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_rules, (self.name, self.options)


@dataclass(frozen=True, kw_only=True)
class Roman(Rules[RomanGame]):
    """A six-row pyramid whose cards go in pairs that sum to ten."""

    name: ClassVar[str] = "roman"
    deck: Literal[52, 40] = 52
    draw: Timing = "when_stuck"

    def value(self, card: Card | str) -> int:
        """What a card counts towards ten.

        >>> pz.Roman().value("QH")
        9
        """
        return self._engine.value(card)


@dataclass(frozen=True, kw_only=True)
class GapsRules(Rules[GapsGame]):
    """The options that Trumps Row and Montana share."""

    redeals: int
    redeal: Timing = "when_stuck"
    fixed_suits: bool = False


@dataclass(frozen=True, kw_only=True)
class TrumpsRow(GapsRules):
    """Montana with a tarock deck and a fifth row for the trumps."""

    name: ClassVar[str] = "trumps-row"
    redeals: int = 4


@dataclass(frozen=True, kw_only=True)
class Montana(GapsRules):
    """Four rows to put in order, by moving cards into the gaps that the Aces leave."""

    name: ClassVar[str] = "montana"
    redeals: int = 2


@dataclass(frozen=True, kw_only=True)
class Addiction(Rules[GapsGame]):
    """Montana as web sites play it: you may redeal at any time, and the gaps then fall at random."""

    name: ClassVar[str] = "addiction"
    redeals: int = 3
    redeal: Timing = "any_time"
    locked: bool = False


@dataclass(frozen=True, kw_only=True)
class Pyramid(Rules[PyramidGame]):
    """A seven-row pyramid whose cards go in pairs that sum to thirteen."""

    name: ClassVar[str] = "pyramid"
    redeals: int = 2
    clear: Literal["pyramid", "deck"] = "pyramid"

    def value(self, card: Card | str) -> int:
        """What a card counts towards thirteen.

        >>> pz.Pyramid().value("QH")
        12
        """
        return self._engine.value(card)


AnyRules: TypeAlias = Roman | TrumpsRow | Montana | Addiction | Pyramid

GAMES: dict[str, type[AnyRules]] = {game.name: game for game in get_args(AnyRules)}
_OPTION_NAMES = {name: [field.name for field in fields(game)] for name, game in GAMES.items()}
# These names stand for more than one game elsewhere, so they are explained and not accepted.
_OTHER_NAMES = {
    "gaps": "Gaps is called montana here, or addiction if a redeal leaves its gaps at random",
    "spaces": "PySolFC's Spaces is called addiction here, with 2 redeals",
}


@overload
def rules(name: Literal["roman"], /, **options: object) -> Roman: ...
@overload
def rules(name: Literal["trumps-row"], /, **options: object) -> TrumpsRow: ...
@overload
def rules(name: Literal["montana"], /, **options: object) -> Montana: ...
@overload
def rules(name: Literal["addiction"], /, **options: object) -> Addiction: ...
@overload
def rules(name: Literal["pyramid"], /, **options: object) -> Pyramid: ...
@overload
def rules(name: str, /, **options: object) -> AnyRules: ...
@public
def rules(name: str, /, **options: object) -> AnyRules:
    """The rules with this `name` and these `options`: the way back from `rules.name` and `rules.options`.

    >>> pz.rules("roman", deck=40)
    Roman(deck=40, draw='when_stuck')
    """
    if read_string("a game's name", name) not in GAMES:
        advice = _OTHER_NAMES.get(name.lower(), f"the games are {', '.join(GAMES)}")
        raise PazienzaError(f"unknown game {quoted(name)}: {advice}")
    known = _OPTION_NAMES[name]
    for option in options:
        if option not in known:
            raise PazienzaError(f"{name} has no option {quoted(option)}: its options are {', '.join(known)}")
    return GAMES[name](**cast(dict[str, Any], options))


def engine_of(rules: Rules) -> Engine:
    """The Rust side of the rules."""
    return rules._engine


@cache
def description_of(rules: Rules) -> Description:
    return engine_of(rules).describe()


@cache
def shape_of(rules: Rules) -> Shape:
    """What the reader of positions must know of the rules."""
    return Shape.of(rules.name, rules.options, engine_of(rules))


def setup_with_note(rules: Rules[GameT], text: str, seed: int, *, is_real: bool) -> tuple[GameT, str]:
    """As `Rules.setup`, but in place of a warning it gives all that the reader assumed, in one line."""
    from pazienza._text.position import in_one_line, read_with_assumptions

    game, assumptions = read_with_assumptions(shape_of(rules), text, _strict_parser(rules, seed, is_real))
    return _within_its_redeals(game), in_one_line(assumptions)


def strict_text(rules: Rules, text: str) -> str:
    """A position as the engine reads it, with no line added."""

    def checked(strict: str) -> str:
        engine_of(rules).setup(rules, strict, 0)
        return strict

    if isinstance(text, str) and len(text) <= LONGEST_POSITION:
        with suppress(PositionFault):
            return checked(text)
    from pazienza._text.position import read_position

    return read_position(shape_of(rules), text, checked)


def _at_own_text(rules: Rules[GameT], text: str, seed: int, is_real: bool) -> GameT | None:
    """The game, if `text` is as the engine writes it but for case, spacing and comments.

    That is read a hundred times faster than loose text.
    """
    if not isinstance(text, str) or len(text) > LONGEST_POSITION:
        return None
    if (tidy := _core.tidy_position(text)) is None:
        return None
    try:
        game = engine_of(rules).setup(rules, tidy, seed, is_real)
    except PositionFault:
        return None
    return game if game.position() == tidy else None


def _strict_parser(rules: Rules[GameT], seed: int, is_real: bool) -> Callable[[str], GameT]:
    return lambda strict: engine_of(rules).setup(rules, strict, seed, is_real)


def require_rules(value: object) -> None:
    require(value, AnyRules, "a rules object such as pazienza.Roman()")


def rules_and_start(value: Rules | Game) -> tuple[Rules, Game | None]:
    """For the calls that take a game in place of rules."""
    if isinstance(value, Game):
        return value.rules, value
    require_rules(value)
    return value, None


def restore_rules(name: str, options: dict[str, object]) -> AnyRules:
    """Unpickle rules. Stored pickles name this function, so it keeps its place and its arguments."""
    return rules(name, **options)


def restore_game(
    rules: Rules,
    seed: Seed,
    start: str | None,
    move_ids: bytes,
    shown: Mapping[int, Card | str] = {},
    is_real: bool = False,
    win_ids: bytes = b"",
) -> Game:
    """Unpickle a game. Stored pickles name this function, so it keeps its place and its arguments."""
    game = stored_start(rules, seed, start, is_real=is_real)
    play_stored(game, move_ids, shown)
    _core.restore_win(game, list(win_ids))
    return game


def stored_start(rules: Rules, seed: SeedLike, start: str | None, *, is_real: bool) -> Game:
    """The game of a replay or a pickle before its first move. It opens even where `setup` would refuse it."""
    if start is None:
        dealt = rules.deal(seed)
        return _core.as_real(dealt) if is_real else dealt
    integer = integer_seed(seed)
    game = _at_own_text(rules, start, integer, is_real)
    if game is None:
        from pazienza._text.position import read_position

        parser = _strict_parser(rules, integer, is_real)
        game = read_position(shape_of(rules), start, parser, counts_cards=False)
    if (left := _excess_redeals(game)) is None:
        return game
    # Releases up to 0.3 stored such games. The rules that allow the redeals give the same play.
    return stored_start(replace(cast(Any, rules), redeals=left), seed, start, is_real=is_real)


def play_stored(game: Game, moves: Sequence[Move | int], shown: Mapping[int, Card | str]) -> None:
    if shown:
        for index, move in enumerate(moves):
            game.play(move, shown.get(index))
    else:
        _core.play_all(game, moves)


def _within_its_redeals(game: GameT) -> GameT:
    if (left := _excess_redeals(game)) is not None:
        raise ParseError(
            f"the position has {left} redeals left, but the rules give only {game.rules.options['redeals']}: "
            f"give --redeals {left}, or in Python redeals={left}"
        )
    return game


def _excess_redeals(game: Game) -> int | None:
    """The redeals that are left, if they are more than the game's rules give."""
    left: int = getattr(game, "redeals_left", 0)
    return left if left > getattr(game.rules, "redeals", 0) else None
