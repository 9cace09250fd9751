"""The requests that the page posts, and the server's replies. Both are JSON, with the class's name in `kind`.

Every request but `GetState` names the `version` of the session that the page shows, and is refused as stale
if the session has changed since. A request that changes the game is answered with the new `State`.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from pazienza._views.timeline import CardData, FrameIndex, PageData, PlaceIndex, TableLayout, TimelineData

# A position of the current line, as the number of moves before it. `None` is the line's last position.
At: TypeAlias = Annotated[int, Meta(ge=0)] | None

# Requests.


class _Request(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    version: int = 0


class GetState(_Request, frozen=True):
    pass


class GetPosition(_Request, frozen=True):
    """It is answered with a `PositionReply`."""

    at: At = None


class Play(_Request, frozen=True):
    """A move in an earlier position starts a variation."""

    move: str
    at: At = None


class ChooseLine(_Request, frozen=True):
    line: int  # Its index in `GameData.lines`.


class Undo(_Request, frozen=True):
    count: Annotated[int, Meta(ge=1)] = 1


class Redo(_Request, frozen=True):
    pass


class EnterCard(_Request, frozen=True):
    """The answer to a `CardForm`."""

    card: str


class Correct(_Request, frozen=True):
    """Opens the form again for the table that was entered last."""


class Cancel(_Request, frozen=True):
    """Closes the form."""


class NewGame(_Request, frozen=True):
    pass


class Advise(_Request, frozen=True):
    """It is answered with an `AdviceReply`."""

    at: At = None


class Solve(_Request, frozen=True):
    """It is answered with a `SolutionReply`."""

    at: At = None
    goal: str = "score"  # The name of one of `GameData.goals`.
    target: Annotated[int, Meta(ge=0)] | None = None


class Stop(_Request, frozen=True):
    """Ends every search, which is then refused as stale. It is answered with the `State`."""


class Review(_Request, frozen=True):
    """It is answered with the `State`, whose timeline then has a review."""


class PutCard(_Request, frozen=True):
    card: str  # A card or the gap, for the cell at the cursor.


class Erase(_Request, frozen=True):
    pass


class SelectCell(_Request, frozen=True):
    cell: PlaceIndex


class FillBox(_Request, frozen=True):
    box: str
    text: str


class TypeText(_Request, frozen=True):
    text: str  # Some cards, rows or a whole position.


class SubmitTable(_Request, frozen=True):
    pass


Change: TypeAlias = Play | ChooseLine | Undo | Redo | EnterCard | Correct | Cancel
Search: TypeAlias = NewGame | Advise | Solve | Review
# An edit of a `TableForm` is answered with a `DraftReply`, or with the `State` if it has finished the table.
Edit: TypeAlias = PutCard | Erase | SelectCell | FillBox | TypeText | SubmitTable
Request: TypeAlias = GetState | GetPosition | Stop | Change | Search | Edit


# The parts of replies.


class DraftData(PageData, frozen=True):
    cells: list[str]  # What has been entered at each place.
    blanks: list[PlaceIndex]
    cursor: PlaceIndex
    stock: list[str]  # The cards that have been entered for it.
    prompt: str  # What to enter next.
    boxes: dict[str, str]  # The text for each label, such as "waste".
    error: str  # Why this is no position, or else empty.
    error_cells: list[PlaceIndex]


class CardForm(PageData, frozen=True, tag_field="kind"):
    """Asks which card of the `palette` has turned up at a real table."""

    question: str
    palette: list[CardData]


class TableForm(PageData, frozen=True, tag_field="kind"):
    """Asks for a whole real table."""

    question: str
    palette: list[CardData]
    table: TableLayout
    under: list[str]  # The SVG below the cards.
    gap: str  # The text of a cell that is a gap.
    draft: DraftData


class LegalMove(PageData, frozen=True):
    text: str  # Its notation, for `Play`.
    words: str
    spots: tuple[PlaceIndex, ...]  # The places that a person points at to make it.
    drop: PlaceIndex | None  # Where its card is dragged, if it has only one spot.
    has_cards: bool  # False for a draw or a redeal.


class Goal(PageData, frozen=True):
    name: str
    words: str
    takes_target: bool


class PlayedLine(PageData, frozen=True):
    words: str
    is_current: bool


class SolutionData(PageData, frozen=True):
    words: str
    line: list[FrameIndex]


class GameData(PageData, frozen=True):
    origin: str  # Where the deal comes from.
    saved: str  # Where the game is saved.
    rules: list[str]  # Paragraphs.
    piles: str
    legal_moves: list[LegalMove]
    can_redo: bool
    is_real: bool
    goals: list[Goal]  # What `Solve` can aim for.
    lines: list[PlayedLine]  # The main line, and then each variation.
    solution: SolutionData | None  # The rest of the last solution, for as long as the game follows it.
    timeline: TimelineData


class RatedMove(PageData, frozen=True):
    move: LegalMove
    chance: float
    words: str  # The chance as a player is told it.


class AdviceData(PageData, frozen=True):
    moves: list[RatedMove]  # Best first.
    line: list[FrameIndex]


# Replies.


class State(PageData, frozen=True, tag_field="kind"):
    version: int
    message: str
    form: CardForm | TableForm | None
    game: GameData | None  # There is none before the first real table is entered.


class DraftReply(PageData, frozen=True, tag_field="kind"):
    draft: DraftData


class AdviceReply(PageData, frozen=True, tag_field="kind"):
    advice: AdviceData | None  # A finished game has none.
    timeline: TimelineData  # With the frames of the advised line.


class PositionReply(PageData, frozen=True, tag_field="kind"):
    legal_moves: list[LegalMove]
    piles: str


class SolutionReply(PageData, frozen=True, tag_field="kind"):
    solution: SolutionData | None
    timeline: TimelineData  # With the frames of its line.


Reply: TypeAlias = State | DraftReply | PositionReply | AdviceReply | SolutionReply
