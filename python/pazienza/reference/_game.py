"""A game in progress: what is the same whichever rules lie on the table."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol, Self, SupportsIndex, cast

from pazienza import _rules
from pazienza._base.outcomes import Status
from pazienza._base.public import PublicType
from pazienza._base.seeds import Seed
from pazienza._core import (
    Card,
    IllegalMoveError,
    Move,
    PazienzaError,
    canonical_seed,
    find_card,
    read_integer,
)
from pazienza._rules import strict_text
from pazienza.reference._gaps import ADDICTION, MONTANA, TRUMPS_ROW, GapsRulebook
from pazienza.reference._pyramid import PyramidRulebook, PyramidTable
from pazienza.reference._roman import RomanRulebook
from pazienza.reference._shuffle import Generator, generator_for


class Table(Protocol):
    """A position, which never changes."""

    def score(self) -> int: ...
    def is_won(self) -> bool: ...
    def legal_moves(self) -> list[str]: ...
    def near_misses(self) -> Sequence[str]: ...
    def after(self, move: str, generator: Generator) -> "Table": ...
    def reveals(self, move: str) -> bool: ...
    def unseen(self) -> tuple[str, ...]: ...
    def after_showing(self, move: str, shown: str) -> "Table": ...
    def text(self) -> str: ...


class Rulebook(Protocol):
    """One game with its options: its moves by id, and the two ways to a first position."""

    @property
    def name(self) -> str: ...
    @property
    def moves(self) -> tuple[str, ...]: ...
    def deal(self, generator: Generator) -> Table: ...
    def read(self, text: str, generator: Generator) -> Table: ...


_RULEBOOKS: dict[str, Callable[..., Rulebook]] = {
    "roman": RomanRulebook,
    "trumps-row": partial(GapsRulebook, TRUMPS_ROW),
    "montana": partial(GapsRulebook, MONTANA),
    "addiction": partial(GapsRulebook, ADDICTION),
    "pyramid": PyramidRulebook,
}


@dataclass(frozen=True)
class Moment:
    """A position with the generator as it stood then, and the move that led there."""

    table: Table
    generator: Generator
    move: str = ""
    shown: str | None = None

    @cached_property
    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self.table.legal_moves())


class Game(metaclass=PublicType):
    """A game on the reference engine, made by `reference.deal` or `reference.setup`. Moves are texts."""

    def __init__(self, rules: _rules.Rules[Any], seed: Seed, start: str | None = None) -> None:
        self._rules, self._seed, self._start = rules, seed, start
        self._rulebook = _RULEBOOKS[rules.name](**rules.options)
        generator = generator_for(seed)
        table = self._rulebook.deal(generator) if start is None else self._rulebook.read(start, generator)
        self._moments = [Moment(table, generator)]

    @property
    def status(self) -> Status:
        """Playing, won or lost."""
        if self.legal_moves():
            return Status.PLAYING
        return Status.WON if self._table.is_won() else Status.LOST

    @property
    def is_over(self) -> bool:
        """Whether no move is legal."""
        return self.status != Status.PLAYING

    @property
    def score(self) -> int:
        """The cards removed that count, or the cards in sequences."""
        return self._table.score()

    @property
    def points(self) -> int:
        """In Pyramid, Microsoft's points for the removals and the cleared rows so far."""
        if not isinstance(self._table, PyramidTable):
            raise AttributeError(f"{self._rulebook.name} has no points")
        return self._table.points()

    @property
    def unseen(self) -> tuple[str, ...]:
        """The cards whose place a player does not know, in the order of a fresh deck."""
        return self._table.unseen()

    def position(self) -> str:
        """The position as text, the order of the stock included."""
        return self._table.text()

    def legal_moves(self) -> list[str]:
        """The legal moves, in an order in which always playing the first ends the game."""
        return list(self._moments[-1].legal_moves)

    def reveals(self, move: Move | SupportsIndex | str) -> bool:
        """Whether this move is legal, and turns up a stock card or shuffles."""
        text = self._text_of(move)
        return text in self.legal_moves() and self._table.reveals(text)

    def play(self, move: Move | SupportsIndex | str, /, shown: Card | str | None = None) -> None:
        """Play a move, given as its text, its id or a `Move`. An illegal one changes nothing.

        `shown` is what really turned up: a card, or after a shuffle the new table as text.
        """
        text = self._text_of(move)
        legal = self.legal_moves()
        if text not in legal:
            cause = f"the legal moves are {', '.join(legal)}" if legal else "the game is over"
            raise IllegalMoveError(f"cannot play {text}: {cause}")
        generator = self._moments[-1].generator
        if text == "redeal":
            # Only a redeal turns the generator, and earlier moments must keep theirs as it was.
            generator = copy.deepcopy(generator)
        table = self._table.after(text, generator)
        if shown is not None:
            shown = self._exact(text, shown)
            table = self._table.after_showing(text, shown)
        self._moments.append(Moment(table, generator, text, shown))

    def undo(self) -> str:
        """Take back the last move and return it. The same redeal comes again."""
        if len(self._moments) == 1:
            raise IllegalMoveError("there is no move to take back")
        return self._moments.pop().move

    def copy(self) -> Self:
        """An independent game with the same history and the same future."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _moments=list(self._moments))
        return twin

    __copy__ = copy

    def perft(self, depth: SupportsIndex) -> int:
        """The number of move sequences of exactly this length."""
        length = read_integer("a depth", depth)
        if length < 0:
            raise PazienzaError("a depth cannot be negative")
        if length == 0:
            return 1
        count = 0
        for move in self.legal_moves():
            following = self.copy()
            following.play(move)
            count += following.perft(length - 1)
        return count

    def __repr__(self) -> str:
        origin = f"{self._rules!r}, {'' if self._start is None else 'set up with '}seed {self._seed}"
        return f"<reference game of {origin}: {len(self._moments) - 1} moves, {self.status}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return (
            self._rules,
            self._seed,
            self._start,
            [(moment.move, moment.shown) for moment in self._moments[1:]],
        )

    def __setstate__(self, state: tuple[Any, ...] | dict[str, Any]) -> None:
        rules, seed, start, moves = _state_of_attributes(state) if isinstance(state, dict) else state
        Game.__init__(self, rules, seed, start)
        for move, shown in moves:
            self.play(move, shown)

    @property
    def _table(self) -> Table:
        return self._moments[-1].table

    def _exact(self, move: str, shown: Card | str) -> str:
        if not self._table.reveals(move):
            raise IllegalMoveError(f"cannot play {move}: it turns up nothing")
        return strict_text(self._rules, cast(str, shown)) if move == "redeal" else str(find_card(shown))

    def _text_of(self, move: Move | SupportsIndex | str) -> str:
        name, moves = self._rulebook.name, self._rulebook.moves
        if isinstance(move, str):
            # Exact text needs no tidying, so that a cross-check does not rest on the other engine.
            return move if move in moves else str(self._rules.move(move))
        if isinstance(move, Move):
            if (move.id, str(move)) not in enumerate(moves):
                raise IllegalMoveError(f"{move} is a move of another game than {name}")
            return str(move)
        move_id = read_integer("a move", move, "a Move, its id or its text")
        if not 0 <= move_id < len(moves):
            raise IllegalMoveError(f"the move ids of {name} are 0 to {len(moves) - 1}")
        return moves[move_id]


def _state_of_attributes(game: dict[str, Any]) -> tuple[Any, ...]:
    """The pickles of 0.1 and 0.2 hold every moment of a game, and its seed only in its description."""
    rulebook, (first, *later), origin = game["_rulebook"], game["_moments"], game["_origin"]
    options = {name: value for name, value in vars(rulebook).items() if name != "shape"}
    seed, start = canonical_seed(origin.split()[-1]), first.table.text() if "set up" in origin else None
    return _rules.rules(rulebook.name, **options), seed, start, [(moment.move, None) for moment in later]
