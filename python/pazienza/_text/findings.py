"""What the reader of positions reports: a fault, which stops it, or an assumption, which does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pazienza._text.tokens import Cell

_MOST_LISTED = 6


class Kind(Enum):
    """What a fault is about."""

    TEXT = auto()  # The text as a whole is not a single position.
    CARD = auto()  # A cell's word is not a card that can be there.
    DUPLICATE = auto()  # A card appears twice.
    MISSING_CARD = auto()  # A card appears nowhere, and play cannot have removed it.
    ROWS = auto()  # The lines do not make the rows of the table.
    ORDER = auto()  # The lines seem to list a pyramid from its base, or by diagonals.
    LABEL = auto()  # A label such as "waste:" is out of place, or what follows it is unclear.
    NO_STOCK = auto()  # The game has a stock, and the text does not give it.
    REMARK = auto()  # Text that would be skipped seems to matter.
    RULES = auto()  # The engine refuses the position for another reason.


@dataclass
class Fault(Exception):
    """Why a text is not a position.

    `cause` leaves out the line's number, because a table that is entered cell by cell has rows and no lines.
    """

    kind: Kind
    cause: str
    line: int | None = None
    cell: Cell | None = None
    twin: Cell | None = None  # If `cell` repeats a card, the earlier cell with the same card.


@dataclass(frozen=True)
class Assumption:
    """A choice that the text left to the reader, as a clause for a message.

    The commands report every assumption. Python code gets a warning only for one that `is_doubtful`.
    """

    clause: str
    is_doubtful: bool = False


def listed(items: Sequence[str], most: int = _MOST_LISTED) -> str:
    """The first few items for a message: "7H, 2C and 5 more"."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
