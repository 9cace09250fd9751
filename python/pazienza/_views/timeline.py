"""A game as the board in the browser gets it: a frame to draw for each move, and nothing of the rules.

Places, cards, strings and frames are each sent once, in a list, and are then named by their index in it. That
keeps the page of a long game small. `board/timeline.js` reads the data, with the fields' names in camel case.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from pazienza import _core
from pazienza._base.rewind import rewound
from pazienza._core import Card, Description, Game, Move
from pazienza._rules import description_of
from pazienza._views import shapes, view_of
from pazienza._views import steps as words
from pazienza._views.view import Scene, View, counted

PlaceIndex: TypeAlias = int
CardIndex: TypeAlias = int
StringIndex: TypeAlias = int
FrameIndex: TypeAlias = int

_Item = TypeVar("_Item", bound=Hashable)

RANK_NAMES = {"A": "Ace", "J": "Jack", "N": "Knight", "Q": "Queen", "K": "King"}
_SUITS = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}


class PageData(Struct, frozen=True, rename="camel", omit_defaults=True):
    """The base of all that is sent to the page. A field that has its default is left out."""


class TablePlace(PageData, frozen=True):
    x: int
    y: int
    name: str


class TableLayout(PageData, frozen=True):
    places: list[TablePlace]
    card_width: int
    card_height: int


class CardData(PageData, frozen=True):
    text: str  # "QH"
    suit: str
    name: str  # "Queen of hearts"
    face: str  # SVG


class PlacedCard(PageData, frozen=True):
    card: CardIndex
    place: PlaceIndex
    paper: StringIndex = 0  # The colour of its background.


class Frame(PageData, frozen=True):
    """A move, and how it changes the picture."""

    move: StringIndex  # In words.
    notation: StringIndex  # As a request or a file has it.
    caption: StringIndex
    is_redeal: bool = False
    spots: tuple[PlaceIndex, ...] = ()  # The places that a person points at to make the move.
    placed: tuple[PlacedCard, ...] = ()  # The cards that have appeared, moved or changed their colour.
    removed: tuple[CardIndex, ...] = ()  # The cards that no longer show.
    under: tuple[StringIndex, ...] = ()  # All the SVG below the cards, such as gaps.
    over: tuple[StringIndex, ...] = ()  # All the SVG above them.


class Mistake(PageData, frozen=True):
    at: int  # The number of moves before it.
    words: str
    line: list[FrameIndex]  # A better way to play.


class Luck(PageData, frozen=True):
    at: int  # The number of moves up to and with the one that turned the cards up.
    words: str
    is_good: bool


class ReviewData(PageData, frozen=True):
    summary: str
    chances: list[float]  # The chance of a win at the start, and after each move.
    chance_words: list[StringIndex]
    mistakes: list[Mistake]
    luck: list[Luck]


class TimelineData(PageData, frozen=True):
    table: TableLayout
    cards: list[CardData]  # Only those that have shown.
    strings: list[str]
    frames: list[Frame]
    main_line: list[FrameIndex]  # The start, and then each move of the game.
    result: str
    review: ReviewData | None


class _ShownMove(NamedTuple):
    """What a frame says of its move. It is worked out in the position before the move."""

    words: str
    notation: str
    is_redeal: bool
    spots: tuple[PlaceIndex, ...]


_NO_MOVE = _ShownMove("", "", False, ())


def table_layout(view: View[Any], table: Description) -> TableLayout:
    places = [TablePlace(x, y, name) for (x, y), name in view.places(table).items()]
    return TableLayout(places, shapes.WIDTH, shapes.HEIGHT)


@cache
def card_data(card: Card) -> CardData:
    name = f"{RANK_NAMES.get(card.rank, card.rank)} of {_SUITS.get(card.suit, 'trumps')}"
    face = shapes.face(card, (0, 0), "currentColor")
    return CardData(str(card), card.suit, "Fool" if card.rank == "FOOL" else name, face)


class Timeline:
    """Makes the frames of a game, and of other lines that could be played in it."""

    def __init__(self, game: Game) -> None:
        self._view = view_of(game)
        self._table = description_of(game.rules)
        self._places = {at: index for index, at in enumerate(self._view.places(self._table))}
        self._layout = table_layout(self._view, self._table)
        self._cards: dict[Card, CardIndex] = {}
        # Most cards are white, so that colour gets the index which `PlacedCard` leaves out.
        self._strings: dict[str, StringIndex] = {shapes.WHITE: 0}
        self._frames: dict[Frame, FrameIndex] = {}
        # The game and its picture after the last frame of the main line.
        self._game = rewound(game)
        self._scene = self._view.scene(self._game)
        self._main_line = [self._frame(_NO_MOVE, Scene(), self._scene, self._view.board_caption(self._game))]
        self.catch_up(game)

    def catch_up(self, game: Game) -> None:
        """Add the moves that `game` has played since the last call, or drop those that it has taken back."""
        if len(game.history) < len(self._game.history):
            self._game = game.copy()
            self._scene = self._view.scene(game)
            del self._main_line[len(game.history) + 1 :]
        known, shown = len(self._main_line) - 1, _core.entered_cards(game)
        for index, move in enumerate(game.history[known:], known):
            frame, self._scene = self._play(self._game, self._scene, move, shown.get(index))
            self._main_line.append(frame)

    def data(self, review: ReviewData | None) -> TimelineData:
        """It includes the frames of every line that has been made so far."""
        game = self._game
        result = f"{game.status.title()} in {counted(len(game.history), 'move')}" if game.is_over else ""
        return TimelineData(
            table=self._layout,
            cards=list(map(card_data, self._cards)),
            strings=list(self._strings),
            frames=list(self._frames),
            main_line=list(self._main_line),
            result=result,
            review=review,
        )

    def spots(self, game: Game, move: Move) -> tuple[PlaceIndex, ...]:
        return tuple(self._places[at] for at in self._view.spots(game, move))

    def drop_place(self, game: Game, move: Move) -> PlaceIndex | None:
        """Where a card is dragged for a move that has only one spot, such as a draw."""
        waste = self._view.piles(self._table).get("waste")
        return self._places[waste] if waste and len(self.spots(game, move)) == 1 else None

    def line(self, game: Game, moves: Iterable[Move], *, sees_hidden: bool = False) -> list[FrameIndex]:
        """The frames of moves that could be played in `game`, up to the first that turns up unknown cards.

        With `sees_hidden`, the hidden cards of a dealt game are known. Those of a real game are made up.
        """
        knows_cards = _core.knows_stock(game) or (sees_hidden and not game.is_real)
        game, scene = game.copy(), self._view.scene(game)
        frames: list[FrameIndex] = []
        for move in moves:
            if game.reveals(move) and not knows_cards:
                return [*frames, self._frame(self._shown(game, move), scene, scene, "New cards turn up")]
            frame, scene = self._play(game, scene, move, None)
            frames.append(frame)
        return frames

    def review(self, steps: Sequence[words.ReviewStep]) -> ReviewData | None:
        """`steps` has one for each move of the main line."""
        if not steps:
            return None
        game, shown = rewound(self._game), _core.entered_cards(self._game)
        blamed = set(words.mistakes(steps))
        mistakes, luck = [], []
        chances = [steps[0].chance]
        chance_words = [self._string(words.percent(steps[0].chance))]
        for at, step in enumerate(steps):
            name = partial(self._view.move_words, game)
            if at in blamed:
                better = self.line(game, step.line or [step.best])
                mistakes.append(
                    Mistake(at, words.mistake_words(at, step, with_line=False, name=name), better)
                )
            if abs(step.luck) >= words.NOTABLE:
                luck.append(Luck(at + 1, words.luck_words(at, step, name), is_good=step.luck > 0))
            game.play(step.move, shown.get(at))
            chance = words.chance_after(step)
            chances.append(round(chance, 3))
            is_lost = step.leaves_no_win or game.is_over
            chance_words.append(self._string(words.percent(chance, is_lost=is_lost)))
        return ReviewData(" ".join(words.summary_lines(game, steps)), chances, chance_words, mistakes, luck)

    def _play(
        self, game: Game, before: Scene, move: Move, shown: Card | str | None
    ) -> tuple[FrameIndex, Scene]:
        """Play the move in `game`. Gives its frame, and the picture after it."""
        shown_move = self._shown(game, move)
        game.play(move, shown)
        after = self._view.scene(game)
        return self._frame(shown_move, before, after, self._view.board_caption(game)), after

    def _shown(self, game: Game, move: Move) -> _ShownMove:
        move_words = self._view.move_words(game, move)
        return _ShownMove(move_words, str(move), move.kind == "redeal", self.spots(game, move))

    def _frame(self, move: _ShownMove, before: Scene, after: Scene, caption: str) -> FrameIndex:
        placed = tuple(
            PlacedCard(_interned(self._cards, card), self._places[at], self._string(paper))
            for card, (at, paper) in after.cards.items()
            if before.cards.get(card) != (at, paper)
        )
        frame = Frame(
            move=self._string(move.words),
            notation=self._string(move.notation),
            caption=self._string(caption),
            is_redeal=move.is_redeal,
            spots=move.spots,
            placed=placed,
            removed=tuple(self._cards[card] for card in before.cards if card not in after.cards),
            under=tuple(map(self._string, after.under)),
            over=tuple(map(self._string, after.over)),
        )
        return _interned(self._frames, frame)

    def _string(self, text: str) -> StringIndex:
        return _interned(self._strings, text)


def _interned(indices: dict[_Item, int], item: _Item) -> int:
    """The item's index among those seen so far. A new one gets the next."""
    return indices.setdefault(item, len(indices))
