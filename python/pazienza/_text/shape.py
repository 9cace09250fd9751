"""What the reader must know of a game."""

from typing import Any, NamedTuple, Self

from pazienza._core import Description

GAP = "--"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")


class Shape(NamedTuple):
    game: str
    options: dict[str, Any]
    widths: tuple[int, ...]
    labels: tuple[str, ...]
    ranks: tuple[str, ...]
    gaps: int
    stock_size: int
    shows_stock_top: bool
    is_pyramid: bool  # Its rows are too short to wrap, the last may be empty, and suits do not matter.
    has_suits: bool = True  # False while a pyramid in ranks alone is read.

    @classmethod
    def of(cls, game: str, options: dict[str, object], table: Description) -> Self:
        ranks = tuple(card.rank for card in table.deck if card.suit == "C")
        stock = table.stock_size, table.shows_stock_top
        return cls(game, options, table.widths, table.labels, ranks, table.gaps, *stock, table.is_pyramid)
