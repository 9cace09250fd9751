"""The native module. Only the classes that `pazienza` exports are public."""

from collections.abc import Callable, Iterable, Sequence
from io import BufferedReader
from typing import Any, Final, Literal, Never, Protocol, Self, SupportsIndex, TypeAlias, TypeVar, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from pazienza import (
    Addiction,
    GameView,
    GapsGameView,
    Montana,
    Player,
    Policy,
    Pyramid,
    PyramidGameView,
    Roman,
    RomanGameView,
    Rules,
    SeedLike,
    Status,
    TrumpsRow,
)

__all__ = [
    "LEVELS",
    "MOST_THREADS",
    "PLAYERS",
    "Card",
    "Description",
    "Engine",
    "Game",
    "GapsGame",
    "IllegalMoveError",
    "Move",
    "NativeVectorEnv",
    "Origin",
    "ParseError",
    "PazienzaError",
    "PositionFault",
    "PyramidGame",
    "ReplayError",
    "RomanGame",
    "Scale",
    "Transcoder",
    "__version__",
    "advise",
    "analyse",
    "as_real",
    "began_real",
    "canonical_seed",
    "card_named",
    "decode",
    "entered_cards",
    "find_card",
    "find_move",
    "found_win",
    "given_seed",
    "goals",
    "has_odd_cards",
    "install",
    "integer_seed",
    "knows_stock",
    "last_move",
    "last_move_cells",
    "maximise",
    "pack_seeds",
    "plain",
    "play_all",
    "prove",
    "puzzle_solution",
    "rank_and_suit",
    "read_flag",
    "read_integer",
    "read_string",
    "read_word",
    "refuse_masked",
    "restore_win",
    "review",
    "set_up_numpy",
    "solve",
    "start_position",
    "survey",
    "table_rows",
    "tidy_position",
    "unknown_part",
    "vector_path",
    "why_no_card",
    "without_shuffles",
]

__version__: str
LEVELS: Final[list[str]]
PLAYERS: Final[list[str]]
MOST_THREADS: Final[int]

_GameT = TypeVar("_GameT", bound=Game)
# A list holds canonical seeds, and is needed only where one of them is PySolFC's.
_Seeds: TypeAlias = range | NDArray[np.uint64] | list[int | str]
# Called on the caller's thread, some twenty times a second, with the number of seeds done in this call.
_Progress: TypeAlias = Callable[[int], object]
# Observations, action masks, scores, and whether each game is won.
_Shown: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.int8], NDArray[np.int32], NDArray[np.bool_]]
_Row: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.int8], int, bool]
# Rewards, terminated, truncated and illegal.
_StepResults: TypeAlias = tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], NDArray[np.bool_]]
# A table's seed, its action in each step since the deal, whether the last step ended the episode, and the
# deal or the position that was chosen in place of the seed's deal.
_EnvState: TypeAlias = tuple[int, bytes, bool, int | str | None, Game | str | None]

class _Budget(Protocol):
    @property
    def max_nodes(self) -> int | None: ...
    @property
    def max_memory(self) -> int: ...

class PazienzaError(ValueError):
    """The base of every error that pazienza raises for a bad value."""

class IllegalMoveError(PazienzaError):
    """A move that the rules do not allow here, or an undo with nothing to take back."""

class ParseError(PazienzaError):
    """A card, move, seed, position or replay that cannot be read or is invalid."""

    line: int | None
    """The line at fault, from 1, if the cause lies in one."""

class ReplayError(PazienzaError):
    """A readable replay that does not hold: an illegal move, a false status, or another deal."""

    index: int | None
    """The illegal move's place in the replay's moves, from 0."""

class PositionFault(Exception):
    """What an engine finds wrong with strict text, for the reader to put in terms of what was typed."""

    args: tuple[str, int | None, str | None]
    """The cause, and the line and the card at fault."""

@final
class Card:
    """A playing card, such as `Card("AH")`. Cards with the same text are the same object in every game.

    Cards sort in the order of a fresh deck.
    """

    __match_args__: Final = ("text",)
    def __new__(cls, text: Card | str, /) -> Self: ...
    @property
    def text(self) -> str:
        """The same as `str(card)`."""
    @property
    def rank(self) -> str:
        """`"A"`, `"2"` … `"10"`, `"J"`, `"N"`, `"Q"`, `"K"`; for a trump `"1"` … `"21"` or `"FOOL"`."""
    @property
    def suit(self) -> Literal["C", "S", "H", "D", "T"]:
        """The suit's letter; `"T"` for a trump."""
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Move:
    """One of a game's moves. `str(move)` is its text."""

    __match_args__: Final = ("text",)
    def __new__(cls, _: Never, /) -> Self:
        """Not to be called: a move comes from `rules.move` or from a game."""
    @property
    def text(self) -> str:
        """The same as `str(move)`."""
    @property
    def id(self) -> int:
        """The move's place in `rules.moves`, the same in every release."""
    @property
    def kind(self) -> Literal["remove", "draw", "move", "redeal"]:
        """What the move does."""
    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the move's text names."""
    def __lt__(self, other: Move, /) -> bool: ...
    def __le__(self, other: Move, /) -> bool: ...
    def __gt__(self, other: Move, /) -> bool: ...
    def __ge__(self, other: Move, /) -> bool: ...

@disjoint_base
class Game:
    """A game in progress, made by `rules.deal` or `rules.setup`."""

    def __new__(cls, _: Never, /) -> Self:
        """Not to be called: a game comes from `rules.deal` or `rules.setup`."""
    @property
    def rules(self) -> Roman | TrumpsRow | Montana | Addiction | Pyramid:
        """The rules that made this game."""
    @property
    def seed(self) -> int | str:
        """An integer or a `"pysol:…"` string, also when it was chosen fresh."""
    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played so far."""
    @property
    def status(self) -> Status:
        """Playing, won or lost."""
    @property
    def is_over(self) -> bool:
        """Whether no move is legal."""
    @property
    def score(self) -> int:
        """The cards removed of those that must go, or the cards in sequences."""
    @property
    def key(self) -> bytes:
        """Equal, under the same rules, exactly when `position()` is. Not for storing."""
    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place a player does not know, in the order of a fresh deck."""
    @property
    def is_real(self) -> bool:
        """Whether the game was dealt elsewhere, so that its seed says nothing of the cards to come."""
    def legal_moves(self) -> list[Move]:
        """The legal moves, in an order in which always playing the first ends the game."""
    def forward_moves(self) -> list[Move]:
        """The legal moves but those that let a Two go round in circles. Any choice ends the game."""
    def observation(self) -> NDArray[np.uint8]:
        """What a player can see, as the Gymnasium environments show it."""
    def action_mask(self, *, forward_only: bool = False) -> NDArray[np.int8]:
        """An entry for each move id: 1 if the move is legal, or with `forward_only` a forward move."""
    def rollout(self, seed: SeedLike, player: Player | Policy = "random") -> int:
        """The final score of `pazienza.simulate(game, [seed], player)`. The game itself does not move."""
    def play(self, move: Move | SupportsIndex | str, /, shown: Card | str | None = None) -> None:
        """Play a move, given as itself, its id or its text. An illegal one changes nothing.

        `shown` is what really turned up: a card, or after a shuffle the new table as text.
        """
    def reveals(self, move: Move | SupportsIndex | str) -> bool:
        """Whether this move is legal, and turns up a stock card or shuffles."""
    def undo(self) -> Move:
        """Take back the last move and return it. The same redeal comes again."""
    def position(self) -> str:
        """The position as text, with the order of the stock unless nobody knows it."""
    def copy(self) -> Self:
        """An independent game with the same history and the same future."""
    def resample(self, seed: SeedLike | None = None) -> Self:
        """A game at the same visible position, whose hidden future comes from `seed` alone."""
    def perft(self, depth: SupportsIndex) -> int:
        """The number of move sequences of exactly this length."""
    def locate(self, card: Card | str) -> tuple[int, int] | None:
        """The row and column, from 0, of a card in the pyramid or the rows."""
    def destination(self, move: Move | SupportsIndex | str) -> tuple[int, int] | None:
        """The gap that a legal move would fill; `None` for every other move."""
    def svg(self) -> str:
        """A picture of the table, with the last move marked."""
    def view(self) -> GameView:
        """What a player can see, as a dict that `json.dumps` takes."""
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class RomanGame(Game):
    """A game of Roman."""

    @property
    def rules(self) -> Roman: ...
    @property
    def pyramid(self) -> tuple[tuple[Card | None, ...], ...]:
        """Six rows, peak first, with `None` for a removed card."""
    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste, top card last."""
    @property
    def free(self) -> tuple[Card, ...]:
        """The uncovered cards of the pyramid, row by row, then the top of the waste."""
    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
    def view(self) -> RomanGameView:
        """What a player can see, with the keys that this game has."""

@final
class PyramidGame(Game):
    """A game of Pyramid."""

    @property
    def rules(self) -> Pyramid: ...
    @property
    def pyramid(self) -> tuple[tuple[Card | None, ...], ...]:
        """Seven rows, peak first, with `None` for a removed card."""
    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste, top card last."""
    @property
    def stock(self) -> tuple[Card, ...]:
        """The part of the stock that has been seen, top card first."""
    @property
    def free(self) -> tuple[Card, ...]:
        """The uncovered cards of the pyramid, row by row, then the tops of the stock and the waste."""
    @property
    def stock_size(self) -> int:
        """How many cards the stock has, with its top card."""
    @property
    def points(self) -> int:
        """The points that Microsoft's Pyramid gives for the removals and the cleared rows so far."""
    @property
    def redeals_left(self) -> int:
        """How many redeals may still be made."""
    def view(self) -> PyramidGameView:
        """What a player can see, with the keys that this game has."""

@final
class GapsGame(Game):
    """A game of Trumps Row, Montana or Addiction."""

    @property
    def rules(self) -> TrumpsRow | Montana | Addiction: ...
    @property
    def rows(self) -> tuple[tuple[Card | None, ...], ...]:
        """The rows, with `None` for a gap."""
    @property
    def sequence_lengths(self) -> tuple[int, ...]:
        """The length of each row's sequence."""
    @property
    def redeals_left(self) -> int:
        """How many redeals may still be made."""
    def view(self) -> GapsGameView:
        """What a player can see, with the keys that this game has."""

@final
class Description:
    """The facts of a game under its options."""

    widths: Final[tuple[int, ...]]
    """How many cells each row has."""
    is_pyramid: Final[bool]
    deck: Final[tuple[Card, ...]]
    """In the order of a fresh deck, with the cards that a deal takes out."""
    gaps: Final[int]
    stock_size: Final[int]
    shows_stock_top: Final[bool]
    labels: Final[tuple[str, ...]]
    """The lines that may follow the rows in a position's text."""
    full_score: Final[int]
    """The score of a won game, and of no other."""
    step_limit: Final[int]
    """After how many moves a policy's game or an episode is stopped."""
    observation_sizes: Final[list[int]]
    """How many values each entry of an observation can take."""
    option_help: Final[dict[str, str]]
    """A sentence for each option, with its values."""

@final
class Engine:
    """The Rust side of one rules object."""

    def __new__(cls, name: str, options: dict[str, Any]) -> Self: ...
    @property
    def options(self) -> dict[str, Any]: ...
    @property
    def moves(self) -> tuple[Move, ...]: ...
    def describe(self) -> Description: ...
    def move(self, text: str) -> Move: ...
    def read_moves(self, moves: list[Move | SupportsIndex | str], /) -> tuple[Move, ...]:
        """The moves of a replay, each as `game.play` takes it. An error gives the number of its move."""
    def value(self, card: Card | str) -> int: ...
    def odd_cards(self, present: Sequence[Card | str]) -> list[str]:
        """The other cards that play cannot all have removed, because too few of their partners are gone."""
    def deal(self, rules: Rules[_GameT], seed: SeedLike | None, /) -> _GameT: ...
    def setup(self, rules: Rules[_GameT], strict_text: str, seed: int, is_real: bool = False, /) -> _GameT:
        """Raises `PositionFault`."""

@final
class Scale:
    """How hard the deals of some rules are."""

    def __new__(cls, engine: Engine) -> Self: ...
    def grade(self, deal: Game) -> tuple[float, str | None]:
        """The share of the puzzles that are easier, and the deal's level if it is a puzzle."""

@final
class Origin:
    """Where each seed's game starts: its deal, or the present position of `start`, resampled."""

    def __new__(cls, engine: Engine, start: Game | None, forward_only: bool = False) -> Self: ...
    def simulate(
        self,
        seeds: _Seeds,
        player: str,
        effort: float,
        threads: int,
        arrays: tuple[NDArray[Any], ...],
        progress: _Progress | None,
    ) -> None:
        """Fill the arrays `won`, `score` and `moves`: contiguous, and as long as `seeds`."""
    def moves(self, seed: int | str, player: str, effort: float) -> bytes:
        """The move ids of the game that `simulate` plays for this seed."""
    def follow(
        self,
        seeds: _Seeds,
        choose: Policy,
        arrays: tuple[NDArray[Any], ...],
        move_ids: NDArray[np.object_] | None,
        unfinished: NDArray[np.bool_],
        progress: _Progress | None,
    ) -> None:
        """As `simulate`, with the moves that `choose` gives, up to the step limit."""
    def record(
        self,
        seeds: _Seeds,
        player: str,
        effort: float,
        budget: _Budget,
        threads: int,
        progress: _Progress | None,
    ) -> tuple[NDArray[Any], ...]:
        """Flat observations and masks, actions, rewards and ends; then each game's length and if it was won.

        The budget is the `"solver"`'s.
        """
    def record_given(
        self, seeds: _Seeds, move_ids: bytes, bounds: NDArray[np.uintp], threads: int
    ) -> tuple[NDArray[Any], ...]:
        """As `record`, for games whose legal moves lie between consecutive `bounds` of `move_ids`."""

@final
class NativeVectorEnv:
    """Many games that step together, for the Gymnasium environments."""

    def __new__(
        cls, engine: Engine, saved: Iterable[_EnvState], max_steps: int | None, forward_only: bool
    ) -> Self:
        """Games that go on from these states. A game's next seed follows from its last."""
    def state(self, index: int) -> _EnvState:
        """What to pickle of one game. Stored pickles hold it."""
    def observe(self) -> _Shown:
        """New arrays, with a row for each game."""
    def observe_one(self) -> _Row:
        """`observe` where there is one game."""
    def step(self, actions: ArrayLike, resets_later: bool) -> tuple[_Shown, _StepResults, _Shown | None]:
        """What `observe` gives after the step, its results, and the rows of any games that were dealt anew.

        The reward is the change in score. An illegal action changes nothing but counts as a step. A game that
        ends is dealt anew at once, or with `resets_later` in the next step, which ignores its action. Any
        other action that is no move's id is a `ValueError`, and then no game steps.
        """
    def step_one(self, action: int) -> tuple[_Row, float, bool, bool]:
        """Step the only game, and never deal it anew. Gives its row, the reward, terminated and illegal."""
    def episode(self, index: int, engine: Engine, rules: Rules[_GameT]) -> _GameT:
        """The game with this index."""

def start_position(game: Game) -> str | None:
    """The first position of a game from `setup` or `resample`; `None` for a deal."""

def play_all(game: Game, moves: Iterable[Move | int]) -> None:
    """`play` for each move in turn. The moves before an illegal one stay played."""

def entered_cards(game: Game) -> dict[int, Card | str]:
    """What `play` was shown, by the move's index: a card, or a table after a shuffle."""

def found_win(game: Game) -> tuple[Move, ...]:
    """The moves of a win that the advice has found from here and that turns up no card, if any."""

def restore_win(game: Game, moves: Sequence[Move | int]) -> None:
    """Give the game back its `found_win`. Moves that are no such win are ignored."""

def table_rows(game: Game) -> tuple[tuple[Card | None, ...], ...]:
    """The rows of any game's table, with `None` for an empty cell."""

def last_move(game: Game) -> Move | None: ...
def last_move_cells(game: Game) -> tuple[tuple[int, int], ...]:
    """The cells that the last move emptied."""

def has_odd_cards(game: Game) -> bool:
    """Whether `Engine.odd_cards` would name any."""

def began_real(game: Game) -> bool:
    """Whether the game stays real when all its moves are taken back."""

def knows_stock(game: Game) -> bool:
    """Whether this is a real game whose whole stock was typed."""

def unknown_part(game: Game) -> Literal["stock", "redeals"] | None:
    """What only the real table can tell, in a real game that is not over."""

def as_real(game: _GameT) -> _GameT:
    """The game as one that began at a real table."""

def without_shuffles(game: _GameT) -> _GameT:
    """A game that starts at this table and has no redeal left."""

def solve(
    game: Game,
    budget: _Budget,
    timeout: float | None,
    shorten: bool,
    threads: int,
    progress: _Progress | None,
) -> tuple[int, list[Move], int]:
    """The verdict's place in `Verdict`, the winning moves, and the nodes searched."""

def goals(game: Game) -> list[str]: ...
def maximise(
    game: Game,
    wish: tuple[int, int, bool],
    budget: _Budget,
    timeout: float | None,
    threads: int,
    progress: _Progress | None,
) -> tuple[int, list[Move], bool, int]:
    """`wish` is the goal's place in `goals`, the target, and whether to shorten.

    Gives the value, the moves, whether they are proved best, and the nodes searched.
    """

def survey(
    engine: Engine,
    seeds: _Seeds,
    budget: _Budget,
    threads: int,
    verdicts: NDArray[np.uint8],
    nodes: NDArray[np.int64],
    progress: _Progress | None,
) -> None:
    """Fill the two arrays. A verdict is its place in `Verdict`."""

def prove(game: Game, max_nodes: int) -> tuple[int, list[Move]]:
    """For tests: the verdict and the moves of the complete search alone."""

def advise(
    game: Game, effort: float, *, threads: int, known_stock: bool, only_best: bool
) -> list[tuple[list[Move], float, bool, bool]]:
    """For each legal move, best first: its line, its chance, whether it is proved to lose, and whether the
    chance is an estimate. With `only_best`, the moves after a certain win may be left out."""

def review(
    game: Game, effort: float, known_stock: bool, progress: _Progress
) -> list[tuple[float, float, float, list[Move], bool]]:
    """For each move of the history: the fields of a `ReviewStep` from `chance` on."""

def analyse(game: Game, budget: _Budget, timeout: float | None, threads: int, progress: _Progress) -> bytes:
    """The verdict's place in `Verdict` at the start of the history, and after each move."""

def puzzle_solution(game: Game, max_memory: int) -> list[Move] | None:
    """The fair player's win within the memory, if the hints win too or a shuffle is to come."""

def vector_path() -> Literal["avx512", "avx2", "portable"]:
    """The vector code in use. `PAZIENZA_VECTOR_PATH` in the environment can name another."""

def set_up_numpy() -> None:
    """Import NumPy. This must come before any call that is given an array."""

def install(
    statuses: Sequence[Status],
    restore_game: Callable[..., Game],
    view_of: Callable[[Game], object],
    strict_text: Callable[[Rules, str], str],
) -> None: ...
def find_card(text: Card | str) -> Card: ...
def find_move(game_name: str, move_id: int) -> Move: ...

# The checks of arguments. `name` and `expected` are for the error.
def read_integer(name: str, value: object, expected: str = "an integer") -> int: ...
def read_string(name: str, value: object, expected: str = "a string") -> str: ...
def read_flag(name: str, value: object) -> bool: ...
def read_word(name: str, value: object, words: Sequence[str]) -> str: ...
def refuse_masked(name: str, value: object) -> None: ...
def given_seed(seed: SeedLike) -> int | str:
    """The canonical form: an integer, `"pysol:N"` or `"pysol:msN"`."""

def canonical_seed(seed: SeedLike | None) -> int | str:
    """As `given_seed`, where `None` gives a fresh one."""

def integer_seed(seed: SeedLike | None) -> int:
    """As `canonical_seed`, for a game that starts from a position, which cannot be one of PySolFC's."""

def pack_seeds(seeds: list[Any]) -> NDArray[np.uint64] | list[int | str]:
    """An array of these seeds; or a list of their canonical forms, if one is PySolFC's."""

def decode(data: bytes) -> str: ...

@final
class Transcoder:
    def __new__(cls, stream: BufferedReader) -> Self: ...
    def read(self, size: int) -> bytes: ...

def tidy_position(text: str) -> str | None:
    """`text` in the case and spacing of strict text, without comments; `None` unless it is plain ASCII."""

def plain(text: str) -> str:
    """`text` in its plainest characters, with each card as one word."""

def rank_and_suit(word: str) -> tuple[str, str]:
    """A plain word's two parts in capitals; or else the whole word and `""`."""

def card_named(word: str) -> str | None:
    """The exact text of the card, of any deck, that a plain word names by itself."""

def why_no_card(word: str) -> str: ...
