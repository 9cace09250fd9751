"""What `game.view()` gives: the visible position, in JSON's own types."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypedDict, TypeVar

if TYPE_CHECKING:  # Only a read-only key may become required in a subclass. Python has `ReadOnly` from 3.13.
    from typing_extensions import ReadOnly
else:
    ReadOnly = Annotated[TypeVar("T"), "read-only"]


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
    waste: NotRequired[ReadOnly[list[str]]]
    stock: NotRequired[ReadOnly[list[str]]]
    free: NotRequired[ReadOnly[list[str]]]
    stock_size: NotRequired[ReadOnly[int]]
    sequence_lengths: NotRequired[ReadOnly[list[int]]]
    redeals_left: NotRequired[ReadOnly[int]]


class RomanGameView(GameView):
    """The view of a `RomanGame`."""

    waste: list[str]
    free: list[str]
    stock_size: int


class PyramidGameView(RomanGameView):
    """The view of a `PyramidGame`."""

    stock: list[str]
    redeals_left: int


class GapsGameView(GameView):
    """The view of a `GapsGame`."""

    sequence_lengths: list[int]
    redeals_left: int
