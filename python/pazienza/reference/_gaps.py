"""Trumps Row, Montana and Addiction."""

from dataclasses import dataclass, replace
from itertools import islice, pairwise

from pazienza._core import IllegalMoveError, PositionFault
from pazienza.reference._cards import (
    EMPTY,
    FRENCH_RANKS,
    TAROCK_RANKS,
    TRUMPS,
    Cards,
    Rows,
    cells_of,
    suits_of,
)
from pazienza.reference._shuffle import Generator, generator_for
from pazienza.reference._text import Reader, write

TWOS = ("2C", "2S", "2H", "2D")
TRUMP_ROW = 4


class Shape:
    """What sets the tables apart. It all follows from the suits, among which the trumps count."""

    def __init__(self, name: str, suits: Rows) -> None:
        self.name = name
        self.fresh_deck = cells_of(suits)
        self.row_lengths = [len(suit) for suit in suits]
        self.taken_out = [suit[0] for suit in suits]
        self.in_play = [card for card in self.fresh_deck if card not in self.taken_out]
        self.next_higher = {low: high for suit in suits for low, high in pairwise(suit)}
        card_moves: list[str] = []
        for card in self.in_play:
            card_moves += [f"{card}@{row}" for row in "1234"] if card in TWOS else [card]
        self.moves = (*card_moves, "redeal")


MONTANA = Shape("montana", suits_of(FRENCH_RANKS))
ADDICTION = Shape("addiction", suits_of(FRENCH_RANKS))
TRUMPS_ROW = Shape("trumps-row", (*suits_of(TAROCK_RANKS), TRUMPS))


def moved_card(move: str) -> str:
    return move.partition("@")[0]


@dataclass(frozen=True)
class GapsRulebook:
    shape: Shape
    redeals: int
    redeal: str
    fixed_suits: bool = False
    locked: bool = False

    @property
    def name(self) -> str:
        return self.shape.name

    @property
    def moves(self) -> tuple[str, ...]:
        return self.shape.moves

    def deal(self, generator: Generator) -> "GapsTable":
        cards = generator.shuffled(generator.fresh(self.shape.fresh_deck))
        rows = tuple(tuple(islice(cards, length)) for length in self.shape.row_lengths)
        return GapsTable(self, self._without_aces(rows), self.redeals)

    def read(self, text: str, generator: Generator) -> "GapsTable":
        reader = Reader(text, self.shape.fresh_deck)
        rows = reader.rows(self.shape.row_lengths)
        redeals_left = reader.redeals(self.redeals)
        reader.end()
        if missing := [card for card in reader.unnamed() if card in self.shape.in_play]:
            raise PositionFault(f"missing from the rows: {' '.join(missing)}", None, None)
        return GapsTable(self, self._without_aces(rows), redeals_left)

    def _without_aces(self, rows: Rows) -> Rows:
        return tuple(tuple(EMPTY if card in self.shape.taken_out else card for card in row) for row in rows)


@dataclass(frozen=True)
class GapsTable:
    rulebook: GapsRulebook
    rows: Rows
    redeals_left: int

    def sequence(self, row: int) -> Cards:
        cards = self.rows[row]
        if cards[0] not in (("T2",) if row == TRUMP_ROW else TWOS):
            return ()
        length = 1
        while cards[length] == self.rulebook.shape.next_higher.get(cards[length - 1]):
            length += 1
        return cards[:length]

    def score(self) -> int:
        return sum(len(self.sequence(row)) for row in range(len(self.rows)))

    def is_won(self) -> bool:
        return self.score() == len(self.rulebook.shape.in_play)

    def moves_into(self, row: int, column: int) -> list[str]:
        """The moves that fill the gap in this cell."""
        if column > 0:
            higher = self.rulebook.shape.next_higher.get(self.rows[row][column - 1])
            return [] if higher is None else [higher]
        if row == TRUMP_ROW:
            return ["T2"]
        twos = [TWOS[row]] if self.rulebook.fixed_suits else TWOS
        locked = self.standing_twos() if self.rulebook.locked else []
        return [f"{two}@{row + 1}" for two in twos if two not in locked]

    def standing_twos(self) -> list[str]:
        return [cards[0] for cards in self.rows[:TRUMP_ROW] if cards[0] in TWOS]

    def card_moves(self) -> dict[str, tuple[int, int]]:
        """Each legal move of a card, with the gap that it fills."""
        return {
            move: (row, column)
            for row, cards in enumerate(self.rows)
            for column, card in enumerate(cards)
            if card == EMPTY
            for move in self.moves_into(row, column)
        }

    def legal_moves(self) -> list[str]:
        if self.is_won():
            return []
        standing_twos = self.standing_twos()
        moves = sorted(
            self.card_moves(),
            key=lambda move: (moved_card(move) in standing_twos, self.rulebook.moves.index(move)),
        )
        if self.redeals_left and (not moves or self.rulebook.redeal == "any_time"):
            moves.append("redeal")
        return moves

    def near_misses(self) -> tuple[str, ...]:
        """For the cross-check: the moves that fail one condition at most. Any card lacks only its gap."""
        return self.rulebook.moves

    def after(self, move: str, generator: Generator) -> "GapsTable":
        if move == "redeal":
            return self.redealt(generator)
        moved = moved_card(move)
        row, column = self.card_moves()[move]
        rows = [[EMPTY if card == moved else card for card in cards] for cards in self.rows]
        rows[row][column] = moved
        return replace(self, rows=tuple(tuple(cards) for cards in rows))

    def redealt(self, generator: Generator) -> "GapsTable":
        sequences = tuple(self.sequence(row) for row in range(len(self.rows)))
        staying = {EMPTY, *cells_of(sequences)}
        pile = generator.shuffled(card for card in cells_of(self.rows) if card not in staying)
        cells = [
            (row, column)
            for row, sequence in enumerate(sequences)
            for column in range(len(sequence), len(self.rows[row]))
        ]
        gaps = self.gaps_after_redeal(cells, generator)
        rows = [list(sequence) for sequence in sequences]
        for row, column in cells:
            rows[row].append(EMPTY if (row, column) in gaps else next(pile))
        return replace(self, rows=tuple(map(tuple, rows)), redeals_left=self.redeals_left - 1)

    def gaps_after_redeal(self, cells: list[tuple[int, int]], generator: Generator) -> set[tuple[int, int]]:
        if self.rulebook.name != "addiction":
            return {(row, len(self.sequence(row))) for row in range(len(self.rows))}
        gaps: set[tuple[int, int]] = set()
        while len(gaps) < len(self.rows):
            gaps.add(cells[generator.below(len(cells))])
        return gaps

    def reveals(self, move: str) -> bool:
        return move == "redeal"

    def unseen(self) -> Cards:
        return ()

    def after_showing(self, move: str, shown: str) -> "GapsTable":
        table = replace(self.rulebook, redeals=self.redeals_left - 1).read(shown, generator_for(0))
        for row, cards in enumerate(table.rows):
            length = len(self.sequence(row))
            if cards[:length] != self.sequence(row):
                raise IllegalMoveError(f"cannot play {move}: it leaves each sequence in place")
            if self.rulebook.name != "addiction" and cards[length] != EMPTY:
                raise IllegalMoveError(f"cannot play {move}: it leaves a gap after each sequence")
        if table.redeals_left != self.redeals_left - 1:
            raise IllegalMoveError(f"cannot play {move}: it uses one redeal")
        return replace(table, rulebook=self.rulebook)

    def text(self) -> str:
        return write(*self.rows, ("redeals:", str(self.redeals_left)))
