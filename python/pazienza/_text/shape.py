"""What the reader of positions must know of a game, and of the way in which one text writes its cards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from pazienza._core import Engine

GAP = "--"  # An empty cell, as the engines write it.


@dataclass(frozen=True)
class Shape:
    """The layout and the deck of a game. The last two fields describe the text that is being read."""

    game: str  # Its name, for messages.
    options: dict[str, object]  # The rules in force, such as {"redeals": 2}.
    widths: tuple[int, ...]  # How many cells each row of the table has.
    labels: tuple[str, ...]  # The labels that the game has, such as "stock", in the order of strict text.
    deck: tuple[str, ...]  # Every card, as the engines write it: "AC", "2C" and so on.
    ranks: tuple[str, ...]  # The ranks of one suit, from low to high.
    gaps: int  # How many cells a deal leaves empty.
    stock_size: int  # How many cards a deal leaves over for drawing.
    shows_stock_top: bool  # Whether the top card of the stock lies face up.
    is_pyramid: bool  # If so, cards leave the table in play, and their suits do not matter.
    # Play removes cards in pairs. Given the cards still in play, this names the removed ones without a pair.
    odd_cards: Callable[[list[str]], list[str]]
    # Only in a pyramid game may a text leave out the suits, and only then may it leave out the spaces too.
    has_suits: bool = True  # False for "7 Q 10".
    has_spaces: bool = True  # False for "7Q0", which is a Seven, a Queen and a Ten.

    @classmethod
    def of(cls, game: str, options: dict[str, object], engine: Engine) -> Self:
        table = engine.describe()
        return cls(
            game=game,
            options=options,
            widths=table.widths,
            labels=table.labels,
            deck=tuple(map(str, table.deck)),
            ranks=tuple(card.rank for card in table.deck if card.suit == "C"),
            gaps=table.gaps,
            stock_size=table.stock_size,
            shows_stock_top=table.shows_stock_top,
            is_pyramid=table.is_pyramid,
            odd_cards=engine.odd_cards,
        )

    @property
    def size(self) -> int:
        """How many cells the table has."""
        return sum(self.widths)

    @property
    def unknown_stock(self) -> str:
        """An example, for messages, of the line for a stock that the player cannot see."""
        return "stock: 7C ?" if self.shows_stock_top else "stock: ?"
