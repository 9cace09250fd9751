"""What every game's view has, and what is drawn alike for all."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from html import escape
from typing import Generic, TypeVar

from pazienza._core import Card, Game, Move
from pazienza._views import shapes
from pazienza._views.shapes import MARGIN, Point

GameT = TypeVar("GameT", bound=Game)

SUITS = "A card is its rank and its suit: C clubs, S spades, H hearts, D diamonds."


class View(ABC, Generic[GameT]):
    """One game's view. Its text fits a terminal of 80 by 24."""

    aim: str
    """Enough to make a first move."""

    @abstractmethod
    def lesson(self, game: GameT) -> list[str]:
        """The rules in paragraphs, with the options that are in force."""

    @abstractmethod
    def lines(self, game: GameT, marked: Collection[Card]) -> Iterable[str]:
        """The table in ASCII, with a star after each `marked` card."""

    @abstractmethod
    def drawing(self, game: GameT) -> tuple[Iterable[str], Point]:
        """The table as SVG elements, with the last move marked, and their lower right corner."""

    def playable_cards(self, game: GameT) -> Collection[Card]:
        return {card for move in game.legal_moves() for card in move.cards}

    def settled_cards(self, game: GameT) -> Collection[Card]:
        return ()

    def report(self, game: GameT, move: Move) -> str:
        """What the move just played has done."""
        return f"Played {move}."

    def score(self, game: GameT) -> str:
        return f"Score {game.score} of {game.rules._engine.full_score}"

    def board(self, game: GameT, marked: Collection[Card] = ()) -> str:
        return "\n".join(line.rstrip() for line in [*self.lines(game, marked), self._standing(game)])

    def svg(self, game: GameT) -> str:
        """A picture that stands alone as a file, and inside a web page."""
        elements, (right, bottom) = self.drawing(game)
        caption = f"{title(game)}. {self._standing(game)}."
        if game.history:
            caption += f" Last move: {game.history[-1]}."
        width, height = right + MARGIN, bottom + shapes.LINE_HEIGHT + 4 + MARGIN
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
                'font-family="Helvetica, Arial, sans-serif" font-weight="bold">',
                f"<title>{escape(caption)}</title>",
                f'<rect width="{width}" height="{height}" rx="8" fill="#256b4a"/>',
                *elements,
                shapes.label(caption, (MARGIN, height - MARGIN + 2), anchor="start"),
                "</svg>\n",
            ]
        )

    def _standing(self, game: GameT) -> str:
        return f"{self.score(game)}: {game.status}" if game.is_over else self.score(game)


def title(game: Game) -> str:
    """The game's name as it is written in a sentence."""
    return game.rules.name.replace("-", " ").title()


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 card", "2 cards"."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


def cell(card: Card | None, marked: Collection[Card], empty: str = "--") -> str:
    return (empty if card is None else str(card)) + ("*" if card in marked else " ")
