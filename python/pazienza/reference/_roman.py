"""Roman."""

from dataclasses import dataclass, replace
from itertools import islice

from pazienza._core import IllegalMoveError, ParseError
from pazienza.reference._cards import EMPTY, FRENCH, ITALIAN, Cards, Rows, cells_of
from pazienza.reference._pairs import check_table, near_misses, removals, uncovered, without
from pazienza.reference._shuffle import Generator, SplitMix64
from pazienza.reference._text import Reader, write

ROW_LENGTHS = (1, 2, 3, 4, 5, 6)
PYRAMID_SIZE = sum(ROW_LENGTHS)
LETTER_VALUES = {"A": 1, "J": 8, "Q": 9, "K": 10}


def value(card: str) -> int:
    rank = card[:-1]
    return LETTER_VALUES[rank] if rank in LETTER_VALUES else int(rank)


MOVES = (*removals(FRENCH, value, 10), "draw")


@dataclass(frozen=True)
class RomanRulebook:
    deck: int
    draw: str

    name = "roman"
    moves = MOVES

    @property
    def fresh_deck(self) -> Cards:
        return FRENCH if self.deck == 52 else ITALIAN

    def deal(self, generator: Generator) -> "RomanTable":
        if not isinstance(generator, SplitMix64):
            raise ParseError("PySolFC has no Roman, so Roman takes no pysol: seed")
        cards = generator.shuffled(self.fresh_deck)
        pyramid = tuple(tuple(islice(cards, length)) for length in ROW_LENGTHS)
        return RomanTable(self, pyramid, stock=tuple(cards), waste=())

    def read(self, text: str, generator: Generator) -> "RomanTable":
        reader = Reader(text, self.fresh_deck)
        pyramid = reader.rows(ROW_LENGTHS)
        stock_words = reader.labelled("stock:")
        stock = None if stock_words == ["?"] else reader.cards(stock_words)
        waste = reader.cards(reader.labelled("waste:"))
        if reader.is_next("removed:"):
            reader.cards(reader.labelled("removed:"))
        reader.end()
        if stock is None:
            stock = tuple(generator.shuffled(reader.unnamed()))
        check_table(pyramid, stock + waste, self.deck - PYRAMID_SIZE)
        return RomanTable(self, pyramid, stock, waste)


@dataclass(frozen=True)
class RomanTable:
    rulebook: RomanRulebook
    pyramid: Rows
    stock: Cards  # The next card is first.
    waste: Cards  # The top card is last.

    def score(self) -> int:
        return cells_of(self.pyramid).count(EMPTY)

    def is_won(self) -> bool:
        return self.score() == PYRAMID_SIZE

    def free_cards(self) -> Cards:
        return uncovered(self.pyramid) + self.waste[-1:]

    def legal_moves(self) -> list[str]:
        if self.is_won():
            return []
        moves = removals(self.free_cards(), value, 10)
        if self.stock and (not moves or self.rulebook.draw == "any_time"):
            moves.append("draw")
        return moves

    def near_misses(self) -> list[str]:
        return near_misses(MOVES, self.free_cards())

    def after(self, move: str, generator: Generator) -> "RomanTable":
        if move == "draw":
            return replace(self, stock=self.stock[1:], waste=(*self.waste, self.stock[0]))
        gone = move.split("+")
        waste = tuple(card for card in self.waste if card not in gone)
        return replace(self, pyramid=without(self.pyramid, gone), waste=waste)

    def reveals(self, move: str) -> bool:
        return move == "draw"

    def unseen(self) -> Cards:
        return tuple(card for card in FRENCH if card in self.stock)

    def after_showing(self, move: str, shown: str) -> "RomanTable":
        if shown not in self.stock:
            raise IllegalMoveError(f"cannot play {move}: {shown} is not in the stock")
        rest = tuple(self.stock[0] if card == shown else card for card in self.stock[1:])
        return replace(self, stock=rest, waste=(*self.waste, shown))

    def text(self) -> str:
        return write(*self.pyramid, ("stock:", *self.stock), ("waste:", *self.waste))
