"""Advice from what a player can see: `advise`, and its views `hint` and `chances`."""

from dataclasses import dataclass, field

from pazienza import _core
from pazienza._base.arguments import require_game
from pazienza._base.budget import checked_effort, checked_threads
from pazienza._base.errors import quoted
from pazienza._base.public import public
from pazienza._core import Game, IllegalMoveError, Move, PazienzaError, read_flag
from pazienza._views.steps import line_words, percent


@public
@dataclass(frozen=True, repr=False)
class Advice:
    """What `advise` found: a `line` to play, each legal move's chance, the moves that surely lose, and those
    whose chance is only `estimated`."""

    line: tuple[Move, ...]
    chances: dict[Move, float] = field(hash=False)
    losing: frozenset[Move]
    estimated: frozenset[Move] = frozenset()

    @property
    def move(self) -> Move:
        """The best move."""
        return self.line[0]

    @property
    def chance(self) -> float:
        """The chance of a win after the best move. It is 1 only where the win is certain."""
        return self.chances[self.move]

    def describe(self, move: Move | str | None = None) -> str:
        """A move's chance as a player is told it; by default, the best move's."""
        for legal, chance in self.chances.items():
            if move in (None, legal, str(legal)):
                return percent(chance, is_lost=legal in self.losing, is_estimate=legal in self.estimated)
        raise IllegalMoveError(
            f"{quoted(str(move))} is none of the legal moves: {line_words([*self.chances])}"
        )

    def __repr__(self) -> str:
        return f"<Advice: {self.move}, {self.describe()}>"


@public
def advise(
    game: Game, effort: float = 1.0, *, threads: int | None = 1, known_stock: bool = False
) -> Advice | None:
    """Judge the position from what a player can see; `None` in a finished game.

    The game remembers the lines that are found, so a win that is found once is kept. `effort` scales the
    number of positions that are looked at. `threads` (`None` is one for each core) changes only the time.
    With `known_stock`, the player also knows the order of the stock.

    >>> game = pz.Montana().deal(1)
    >>> for move in pz.advise(game).line:
    ...     game.play(move)
    >>> print(game.status)
    won
    """
    require_game(game)
    effort, threads = checked_effort(effort), checked_threads(threads)
    known_stock = checked_known_stock(game, known_stock)
    choices = _core.advise(game, effort, threads=threads, known_stock=known_stock, only_best=False)
    if not choices:
        return None
    return Advice(
        line=tuple(choices[0][0]),
        chances={line[0]: chance for line, chance, _, _ in choices},
        losing=frozenset(line[0] for line, _, is_lost, _ in choices if is_lost),
        estimated=frozenset(line[0] for line, _, _, is_estimate in choices if is_estimate),
    )


@public
def hint(game: Game, effort: float = 1.0, *, known_stock: bool = False) -> Move | None:
    """The move of `advise`; `None` in a finished game.

    >>> game = pz.Montana().deal(1)
    >>> pz.hint(game) in game.legal_moves()
    True
    """
    require_game(game)
    effort, known_stock = checked_effort(effort), checked_known_stock(game, known_stock)
    legal = game.legal_moves()
    if len(legal) <= 1:
        return legal[0] if legal else None
    choices = _core.advise(game, effort, threads=1, known_stock=known_stock, only_best=True)
    # Another thread may have finished the game since the moves were listed.
    return next((line[0] for line, *_ in choices), None)


@public
def chances(game: Game, effort: float = 1.0, *, known_stock: bool = False) -> dict[Move, float]:
    """The chances of `advise`: each legal move, best first. A finished game has no moves.

    >>> game = pz.Montana().deal(1)
    >>> set(pz.chances(game)) == set(game.legal_moves())
    True
    """
    advice = advise(game, effort, known_stock=known_stock)
    return {} if advice is None else advice.chances


def advise_player(game: Game, effort: float = 1.0, threads: int | None = None) -> Advice | None:
    """The advice of the commands and the board, which use a stock that the player has typed in full."""
    return advise(game, effort, threads=threads, known_stock=_core.knows_stock(game))


def checked_known_stock(game: Game, known_stock: object) -> bool:
    is_known = read_flag("known_stock", known_stock)
    if is_known and _core.unknown_part(game) == "stock":
        raise PazienzaError("known_stock needs the order of the stock, which nobody knows in this real game")
    return is_known
