"""What `game.view()` gives: the visible position, in JSON's own types."""

from typing import Any, Literal, NotRequired, TypedDict


class MoveView(TypedDict):
    """A legal move. A cell is `[row, column]`, from 0."""

    move: str
    id: int
    kind: Literal["remove", "draw", "move", "redeal"]
    cards: list[str]
    cells: list[list[int] | None]
    """Where each of the cards lies; `None` on a pile."""
    destination: list[int] | None


class GameView(TypedDict):
    """A position as a player sees it. The last keys are there if the game has an attribute of that name."""

    game: str
    rules: dict[str, Any]
    status: str
    score: int
    rows: list[list[str | None]]
    legal_moves: list[MoveView]
    waste: NotRequired[list[str]]
    stock: NotRequired[list[str]]
    free: NotRequired[list[str]]
    stock_size: NotRequired[int]
    sequence_lengths: NotRequired[list[int]]
    redeals_left: NotRequired[int]
