"""Pyramid."""

from dataclasses import dataclass, replace
from itertools import islice

from pazienza._core import IllegalMoveError, PositionFault
from pazienza.reference._cards import EMPTY, FRENCH, FRENCH_RANKS, Cards, Rows, cells_of
from pazienza.reference._pairs import check_table, near_misses, removals, uncovered, without
from pazienza.reference._shuffle import Generator, generator_for
from pazienza.reference._text import Reader, write

ROW_LENGTHS = (1, 2, 3, 4, 5, 6, 7)
PYRAMID_SIZE = sum(ROW_LENGTHS)
REMOVAL_POINTS = 5
ROW_POINTS = (500, 250, 150, 100, 75, 50, 25)


def value(card: str) -> int:
    return FRENCH_RANKS.index(card[:-1]) + 1


MOVES = (*removals(FRENCH, value, 13), "draw", "redeal")


@dataclass(frozen=True)
class PyramidRulebook:
    redeals: int
    clear: str

    name = "pyramid"
    moves = MOVES

    def deal(self, generator: Generator) -> "PyramidTable":
        cards = generator.shuffled(generator.fresh(FRENCH))
        pyramid = tuple(tuple(islice(cards, length)) for length in ROW_LENGTHS)
        return PyramidTable(self, pyramid, tuple(cards), (), self.redeals)

    def read(self, text: str, generator: Generator) -> "PyramidTable":
        reader = Reader(text, FRENCH)
        pyramid = reader.rows(ROW_LENGTHS)
        words = reader.labelled("stock:")
        is_unknown = "?" in words
        if is_unknown and words[1:] != ["?"]:
            raise reader.fault("an unknown stock is its top card and then ?")
        stock = reader.cards(words[:1] if is_unknown else words)
        waste = reader.cards(reader.labelled("waste:"))
        if reader.is_next("removed:"):
            reader.cards(reader.labelled("removed:"))
        redeals_left = reader.redeals(self.redeals)
        reader.end()
        has_redealt = redeals_left < self.redeals
        if is_unknown:
            if has_redealt and len(reader.unnamed()) > 1:
                raise PositionFault("after a redeal the whole stock has been seen", len(pyramid) + 1, None)
            stock += tuple(generator.shuffled(reader.unnamed()))
        check_table(pyramid, stock + waste, len(FRENCH) - PYRAMID_SIZE)
        return PyramidTable(self, pyramid, stock, waste, redeals_left, has_redealt)


@dataclass(frozen=True)
class PyramidTable:
    rulebook: PyramidRulebook
    pyramid: Rows
    stock: Cards  # The top card is first.
    waste: Cards  # The top card is last.
    redeals_left: int
    has_redealt: bool = False

    def to_remove(self) -> Cards:
        in_pyramid = tuple(card for card in cells_of(self.pyramid) if card != EMPTY)
        return in_pyramid + self.stock + self.waste if self.rulebook.clear == "deck" else in_pyramid

    def score(self) -> int:
        return (len(FRENCH) if self.rulebook.clear == "deck" else PYRAMID_SIZE) - len(self.to_remove())

    def points(self) -> int:
        on_the_table = cells_of(self.pyramid) + self.stock + self.waste
        gone = [card for card in FRENCH if card not in on_the_table]
        kings = sum(value(card) == 13 for card in gone)
        pairs = (len(gone) - kings) // 2
        rows = zip(self.pyramid, ROW_POINTS, strict=True)
        return REMOVAL_POINTS * (kings + pairs) + sum(points for row, points in rows if set(row) == {EMPTY})

    def is_won(self) -> bool:
        return not self.to_remove()

    def free_cards(self) -> Cards:
        return uncovered(self.pyramid) + self.stock[:1] + self.waste[-1:]

    def legal_moves(self) -> list[str]:
        if self.is_won():
            return []
        moves = removals(self.free_cards(), value, 13)
        if self.stock:
            moves.append("draw")
        elif self.waste and self.redeals_left:
            moves.append("redeal")
        return moves

    def near_misses(self) -> list[str]:
        return near_misses(MOVES, self.free_cards())

    def after(self, move: str, generator: Generator) -> "PyramidTable":
        if move == "draw":
            return replace(self, stock=self.stock[1:], waste=(*self.waste, self.stock[0]))
        if move == "redeal":
            return replace(
                self, stock=self.waste, waste=(), redeals_left=self.redeals_left - 1, has_redealt=True
            )
        gone = move.split("+")
        stock, waste = (tuple(card for card in pile if card not in gone) for pile in (self.stock, self.waste))
        return replace(self, pyramid=without(self.pyramid, gone), stock=stock, waste=waste)

    def reveals(self, move: str) -> bool:
        return bool(self.unseen()) and (move == "draw" or self.stock[0] in move.split("+"))

    def unseen(self) -> Cards:
        return () if self.has_redealt else tuple(card for card in FRENCH if card in self.stock[1:])

    def after_showing(self, move: str, shown: str) -> "PyramidTable":
        if shown not in self.unseen():
            raise IllegalMoveError(
                f"cannot play {move}: {shown} is not one of the cards that are still unseen"
            )
        swapped = {shown: self.stock[1], self.stock[1]: shown}
        stock = tuple(swapped.get(card, card) for card in self.stock)
        return replace(self, stock=stock).after(move, generator_for(0))

    def text(self) -> str:
        piles = ("stock:", *self.stock), ("waste:", *self.waste)
        return write(*self.pyramid, *piles, ("redeals:", str(self.redeals_left)))
