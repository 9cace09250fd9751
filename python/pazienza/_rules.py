"""The rules objects: a game and its options, from which every game starts."""

from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, cast, get_args

from pazienza import _core, _loose
from pazienza._arguments import flag, integer
from pazienza._core import MOST_REDEALS, Card, Game, GapsGame, Move, RomanGame
from pazienza._errors import PazienzaError, PositionFault
from pazienza._limits import LONGEST_POSITION
from pazienza._messages import quoted
from pazienza._seeds import Seed, SeedLike, integer_seed

Timing: TypeAlias = Literal["when_stuck", "any_time"]
GameT_co = TypeVar("GameT_co", bound=Game, covariant=True)


class Rules(Generic[GameT_co]):
    """What `Roman`, `TrumpsRow` and `Montana` share. Use it in annotations; do not derive from it."""

    name: ClassVar[str]
    _engine: _core.Engine
    # After how many steps a Gymnasium episode is cut short. It allows a whole game under any options.
    _step_limit: ClassVar[int]

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, as `pazienza.rules` takes them."""
        return {field.name: getattr(self, field.name) for field in fields(cast(Any, self))}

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
        """A game at the position `text`. Redeals and an unknown stock come from the integer `seed`.

        >>> text = pz.Montana().deal(1).position()
        >>> pz.Montana().setup(text.lower()).position() == text
        True
        """
        start = integer_seed(seed)
        # Replays, pickles and searches give the engine's own text, which it reads a hundred times faster.
        if isinstance(text, str) and text.isascii() and len(text) <= LONGEST_POSITION:
            with suppress(PositionFault):
                if (game := self._engine.setup(self, text, start)).position() == text:
                    return game
        return _loose.read_position(self._shape, text, lambda strict: self._engine.setup(self, strict, start))

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_rules, (self.name, self.options)

    @cached_property
    def _shape(self) -> _loose.Shape:
        return _loose.Shape.of_deal(self.name, self.options, self.deal(0).position())

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)


@dataclass(frozen=True, kw_only=True)
class Roman(Rules[RomanGame]):
    """A six-row pyramid whose cards go in pairs that sum to ten."""

    name: ClassVar[str] = "roman"
    _step_limit: ClassVar[int] = 200
    deck: Literal[52, 40] = 52
    draw: Timing = "when_stuck"

    def __post_init__(self) -> None:
        self._set("deck", integer("deck", self.deck))
        if self.deck not in (52, 40):
            raise PazienzaError(f"deck is 52 or 40, not {self.deck}")
        any_time = _is_any_time("draw", self.draw)
        self._set("_engine", _core.Engine.roman(italian=self.deck == 40, any_time=any_time))

    def value(self, card: Card | str) -> int:
        """What a card counts towards ten.

        >>> pz.Roman().value("QH")
        9
        """
        return self._engine.value(card)


@dataclass(frozen=True, kw_only=True)
class GapsRules(Rules[GapsGame]):
    """The options that Trumps Row and Montana share."""

    _step_limit: ClassVar[int] = 10_000
    _tarock: ClassVar[bool]
    redeals: int
    redeal: Timing = "when_stuck"
    fixed_suits: bool = False

    def __post_init__(self) -> None:
        self._set("redeals", integer("redeals", self.redeals))
        if not 0 <= self.redeals <= MOST_REDEALS:
            raise PazienzaError(f"redeals is 0 to {MOST_REDEALS}, not {self.redeals}")
        self._set("fixed_suits", flag("fixed_suits", self.fixed_suits))
        any_time = _is_any_time("redeal", self.redeal)
        engine = _core.Engine.gaps(
            tarock=self._tarock, redeals=self.redeals, any_time=any_time, fixed_suits=self.fixed_suits
        )
        self._set("_engine", engine)


@dataclass(frozen=True, kw_only=True)
class TrumpsRow(GapsRules):
    """Montana with a tarock deck and a fifth row for the trumps."""

    name: ClassVar[str] = "trumps-row"
    _tarock: ClassVar[bool] = True
    redeals: int = 4


@dataclass(frozen=True, kw_only=True)
class Montana(GapsRules):
    """Four rows to put in order, by moving cards into the gaps that the Aces leave."""

    name: ClassVar[str] = "montana"
    _tarock: ClassVar[bool] = False
    redeals: int = 2


AnyRules: TypeAlias = Roman | TrumpsRow | Montana

GAMES: dict[str, type[AnyRules]] = {game.name: game for game in get_args(AnyRules)}


def rules(name: str, /, **options: object) -> AnyRules:
    """The rules with this `name` and these `options`: the way back from `rules.name` and `rules.options`.

    >>> pz.rules("roman", deck=40)
    Roman(deck=40, draw='when_stuck')
    """
    if not isinstance(name, str):
        raise TypeError(f"a game's name is a string, not {type(name).__name__}")
    if name not in GAMES:
        raise PazienzaError(f"unknown game {quoted(name)}: the games are {', '.join(GAMES)}")
    known = [field.name for field in fields(GAMES[name])]
    for option in options:
        if option not in known:
            raise PazienzaError(f"{name} has no option {quoted(option)}: its options are {', '.join(known)}")
    return GAMES[name](**cast(dict[str, Any], options))


def require_rules(value: object) -> None:
    """Refuse anything but a rules object, and show what one looks like."""
    if not isinstance(value, AnyRules):
        got = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
        raise TypeError(f"expected a rules object such as pazienza.Roman(), not {got}")


def rules_and_start(value: Rules[Game] | Game) -> tuple[Rules[Game], Game | None]:
    """For the calls that take a game in place of rules."""
    if isinstance(value, Game):
        return value.rules, value
    require_rules(value)
    return value, None


def restore_rules(name: str, options: dict[str, object]) -> AnyRules:
    """Unpickle rules. Stored pickles name this function, so it keeps its place and its arguments."""
    return rules(name, **options)


def restore_game(rules: Rules[Game], seed: Seed, start: str | None, move_ids: bytes) -> Game:
    """Unpickle a game. Stored pickles name this function, so it keeps its place and its arguments."""
    game = rules.deal(seed) if start is None else rules.setup(start, seed)
    for move_id in move_ids:
        game.play(move_id)
    return game


def _is_any_time(option: str, value: object) -> bool:
    if not isinstance(value, str):
        raise TypeError(f"{option} is a string, not {type(value).__name__}")
    if value not in ("when_stuck", "any_time"):
        raise PazienzaError(f"{option} is 'when_stuck' or 'any_time', not {quoted(value)}")
    return value == "any_time"
