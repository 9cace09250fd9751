"""What the reader of positions reports: a fault, which stops it, or an assumption, which does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pazienza._text.tokens import Cell

_MOST_LISTED = 6


class Kind(Enum):
    """What a fault is about."""

    TEXT = auto()  # The text as a whole is no single position.
    CARD = auto()  # A cell holds no card that can be there.
    DUPLICATE = auto()  # A card stands twice.
    MISSING_CARD = auto()  # A card stands nowhere, and play cannot have removed it.
    ROWS = auto()  # The lines do not make the rows of the table.
    ORDER = auto()  # The lines seem to list a pyramid from its base, or by diagonals.
    LABEL = auto()  # A label such as "waste:" is out of place, or what follows it is unclear.
    NO_STOCK = auto()  # The game has a stock, and the text does not give it.
    REMARK = auto()  # Text that would be skipped seems to matter.
    RULES = auto()  # The engine refuses the position for another reason.


@dataclass
class Fault(Exception):
    """Why a text is no position. `cause` does not name the line, so a form can name its own row instead."""

    kind: Kind
    cause: str
    line: int | None = None
    cell: Cell | None = None
    twin: Cell | None = None  # Where a duplicate stands first.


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
