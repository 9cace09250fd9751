"""What every game's view has, and what is drawn alike for all."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pazienza import _core
from pazienza._core import Card, Description, Game, Move
from pazienza._rules import description_of
from pazienza._views import shapes
from pazienza._views.data import GameView, MoveView
from pazienza._views.shapes import MARGIN, Point

GameT = TypeVar("GameT", bound=Game)


@dataclass
class Scene:
    """The cards that show, each with its place and paper, between two layers of SVG elements."""

    under: list[str] = field(default_factory=list)
    cards: dict[Card, tuple[Point, str]] = field(default_factory=dict)
    over: list[str] = field(default_factory=list)


class View(ABC, Generic[GameT]):
    """One game's view. Its text fits a terminal of 80 by 24."""

    aim: str
    """Enough to make a first move."""
    marked: str
    """The cards that `playable_cards` gives."""
    move_examples: tuple[tuple[str, str], ...]
    """Moves as they can be typed, each with what it does."""

    @abstractmethod
    def lesson(self, game: GameT) -> list[str]:
        """The rules in paragraphs, with the options that are in force."""

    @abstractmethod
    def lines(self, game: GameT, marked: Collection[Card]) -> Iterable[str]:
        """The table in ASCII, with a star after each `marked` card."""

    @abstractmethod
    def place(self, table: Description, row: int, column: int) -> Point:
        """Where a picture has this cell."""

    @abstractmethod
    def spots(self, game: GameT, move: Move) -> list[Point]:
        """The places that a person points at to make this legal move."""

    @abstractmethod
    def scene(self, game: GameT) -> Scene:
        """The table as a picture, with the last move marked."""

    @abstractmethod
    def move_words(self, game: GameT, move: Move) -> str:
        """A legal move as the board names it, such as "2♣ to row 4"."""

    def piles(self, table: Description) -> dict[str, Point]:
        return {}

    def pile_lines(
        self, game: GameT, marked: Collection[Card] = (), *, known_stock: bool = False
    ) -> Iterable[str]:
        """What a player knows of the piles. With `known_stock`, that includes the order of the stock."""
        return ()

    def places(self, table: Description) -> dict[Point, str]:
        """Each place with its name: the cells row by row, and then the piles."""
        cells = ((row, column) for row, width in enumerate(table.widths) for column in range(width))
        names = {self.place(table, *at): f"row {at[0] + 1}, column {at[1] + 1}" for at in cells}
        return names | {at: name for name, at in self.piles(table).items()}

    def playable_cards(self, game: GameT) -> Collection[Card]:
        return {card for move in game.legal_moves() for card in move.cards}

    def settled_cards(self, game: GameT) -> Collection[Card]:
        return ()

    def kept_by_shuffle(self, game: GameT) -> list[list[str]] | None:
        """How each row will start after the next shuffle; `None` in a game without shuffles."""
        return None

    def report(self, game: GameT, move: Move) -> str:
        """What the move just played has done."""
        return f"Played {move}."

    def steps(self, game: GameT, moves: Sequence[Move]) -> Iterable[str]:
        """These moves from `game` on, as lines for someone who wants to play them."""
        return textwrap.wrap(" ".join(map(str, moves)), 79)

    def score(self, game: GameT) -> str:
        return f"Score {game.score} of {description_of(game.rules).full_score}"

    def board(self, game: GameT, marked: Collection[Card] = ()) -> str:
        return "\n".join(line.rstrip() for line in [*self.lines(game, marked), self.standing(game)])

    def svg(self, game: GameT) -> str:
        """A picture that stands alone as a file, and inside a web page."""
        scene, caption = self.scene(game), f"{title(game.rules.name)}. {self.caption(game)}"
        right, bottom = map(max, zip(*self.places(description_of(game.rules)), strict=True))
        width = right + shapes.WIDTH + MARGIN
        height = bottom + shapes.HEIGHT + shapes.LINE_HEIGHT + 4 + MARGIN
        return "\n".join(
            [
                shapes.table(width, height, caption),
                *scene.under,
                *(shapes.face(card, at, paper) for card, (at, paper) in scene.cards.items()),
                *scene.over,
                shapes.caption(caption, width, height),
                "</svg>\n",
            ]
        )

    def caption(self, game: GameT) -> str:
        last = _core.last_move(game)
        return f"{self.standing(game)}." + ("" if last is None else f" Last move: {last}.")

    def data(self, game: GameT) -> GameView:
        return {
            "game": game.rules.name,
            "rules": game.rules.options,
            "status": game.status.value,
            "score": game.score,
            "rows": [[None if card is None else str(card) for card in row] for row in _core.table_rows(game)],
            "legal_moves": [_move_data(game, move) for move in game.legal_moves()],
        }

    def board_caption(self, game: GameT) -> str:
        """What the web page says below the table."""
        return self.standing(game)

    def standing(self, game: GameT) -> str:
        return f"{self.score(game)}: {game.status}" if game.is_over else self.score(game)


def _move_data(game: Game, move: Move) -> MoveView:
    def listed(cell: Point | None) -> list[int] | None:
        return None if cell is None else list(cell)

    return {
        "move": str(move),
        "id": move.id,
        "kind": move.kind,
        "cards": list(map(str, move.cards)),
        "cells": [listed(game.locate(card)) for card in move.cards],
        "destination": listed(game.destination(move)),
    }


def title(name: str) -> str:
    """A game's name as it is written in a sentence."""
    return name.replace("-", " ").title()


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 card", "2 cards"."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


def cell(card: Card | None, marked: Collection[Card], empty: str = "--") -> str:
    return (empty if card is None else str(card)) + ("*" if card in marked else " ")
