"""What Roman and Pyramid share: rows that cover each other, and cards that go by their sum."""

from collections.abc import Callable
from itertools import combinations

from pazienza._core import PositionFault
from pazienza.reference._cards import EMPTY, FRENCH, Cards, Rows


def removals(cards: Cards, value: Callable[[str], int], total: int) -> list[str]:
    """Every way to make the total of one or two of these cards, in the order of the move ids."""
    alone = sorted((card for card in cards if value(card) == total), key=FRENCH.index)
    pairs = [
        sorted(pair, key=lambda card: (value(card), card))
        for pair in combinations(cards, 2)
        if value(pair[0]) + value(pair[1]) == total
    ]
    pairs.sort(key=lambda pair: (FRENCH.index(pair[0]), FRENCH.index(pair[1])))
    return alone + ["+".join(pair) for pair in pairs]


def near_misses(moves: Cards, free: Cards) -> list[str]:
    """For the cross-check: the moves that fail one condition at most. So a pair has a free card."""
    return [move for move in moves if "+" not in move or not set(free).isdisjoint(move.split("+"))]


def covering(pyramid: Rows, row: int, column: int) -> list[str]:
    """The cards that still lie on this cell."""
    if row == len(pyramid) - 1:
        return []
    return [card for card in pyramid[row + 1][column : column + 2] if card != EMPTY]


def uncovered(pyramid: Rows) -> Cards:
    return tuple(
        card
        for row, cards in enumerate(pyramid)
        for column, card in enumerate(cards)
        if card != EMPTY and not covering(pyramid, row, column)
    )


def without(pyramid: Rows, gone: list[str]) -> Rows:
    return tuple(tuple(EMPTY if card in gone else card for card in row) for row in pyramid)


def check_table(pyramid: Rows, piles: Cards, most_in_piles: int) -> None:
    for row, cards in enumerate(pyramid):
        for column, card in enumerate(cards):
            if card == EMPTY and (covers := covering(pyramid, row, column)):
                cause = f"card {column + 1} is gone, but {covers[0]} covers it"
                raise PositionFault(cause, row + 1, covers[0])
    if len(piles) > most_in_piles:
        cause = f"the stock and the waste hold {len(piles)} cards, but at most {most_in_piles} fit"
        raise PositionFault(cause, None, None)
