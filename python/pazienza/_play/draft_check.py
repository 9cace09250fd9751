"""Whether a draft is a position, and if it is not, which of its cells are wrong."""

from functools import partial
from typing import NamedTuple

from pazienza._core import PazienzaError
from pazienza._play.draft import Draft, Place
from pazienza._play.messages import note_on
from pazienza._rules import engine_of
from pazienza._text.findings import Fault, Kind
from pazienza._text.position import check_cards, in_one_line, read_sections
from pazienza._text.tokens import Cell
from pazienza._text.words import meanings


class EnteredTable(NamedTuple):
    """A draft that is a position."""

    strict: str  # The position as the engine reads it.
    note: str  # A sentence to append to a message, if the reader has assumed anything.


class EntryError(NamedTuple):
    """Why a draft is no position, with the row and the cells that are in question."""

    kind: Kind
    cause: str
    row: int | None = None
    places: tuple[Place, ...] = ()


def check_draft(draft: Draft) -> EnteredTable | EntryError | None:
    """`None` if nothing is wrong so far, but a cell is still blank."""
    found, place_of = draft.sections()
    try:
        check_cards(found.shape, list(place_of), meanings(found.shape, found.words()))
        if draft.blanks:
            return None
        strict = read_sections(found, partial(_accepted, draft))
    except PazienzaError as error:
        return EntryError(Kind.RULES, str(error))
    except Fault as fault:
        return _located(draft, fault, place_of)
    return EnteredTable(strict, note_on(in_one_line(found.assumptions)))


def _accepted(draft: Draft, strict: str) -> str:
    # The engine goes first, because only its own error says which card is wrong.
    engine_of(draft.rules).setup(draft.rules, strict, 0)
    draft.try_table(strict)
    return strict


def _located(draft: Draft, fault: Fault, place_of: dict[Cell, Place]) -> EntryError:
    places = [place_of[cell] for cell in (fault.cell, fault.twin) if cell in place_of]
    # Of two equal cards, one that a shuffle has left in place is right, so the other comes first.
    places.sort(key=lambda at: at.column < len(draft.kept[at.row]))
    if places:
        return EntryError(fault.kind, fault.cause, places[0].row, tuple(places))
    if fault.kind is Kind.RULES and fault.line and fault.line <= draft.height:
        return EntryError(fault.kind, fault.cause, fault.line - 1)
    return EntryError(fault.kind, fault.cause)
