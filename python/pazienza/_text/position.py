"""Runs the stages of the reader: from a user's text to a game, or to an error at the user's line."""

import warnings
from collections.abc import Callable
from typing import TypeVar

from pazienza._base.errors import at_line, quoted
from pazienza._base.limits import LONGEST_POSITION
from pazienza._core import ParseError, PositionFault, read_string
from pazienza._text.findings import Assumption, Fault, Kind
from pazienza._text.missing import check_missing_cards
from pazienza._text.remarks import check_remarks
from pazienza._text.sections import Sections, sort_lines
from pazienza._text.shape import Shape
from pazienza._text.strict import StrictLine, strict_lines
from pazienza._text.table import arrange
from pazienza._text.tokens import Cell, scan_row, written
from pazienza._text.words import meanings, why_no_card

T = TypeVar("T")

_LONGEST_CARD = len("10H")


def read_position(
    shape: Shape, text: str, parse_strict: Callable[[str], T], *, counts_cards: bool = True
) -> T:
    """What an engine's `parse_strict` makes of `text`. A doubtful assumption gives a warning.

    `counts_cards` turns on the check for missing cards. It is off for a stored game, which must always open.
    """
    result, assumptions = read_with_assumptions(shape, text, parse_strict, counts_cards=counts_cards)
    if doubtful := [assumption for assumption in assumptions if assumption.is_doubtful]:
        warnings.warn(in_one_line(doubtful), stacklevel=3)
    return result


def read_with_assumptions(
    shape: Shape, text: str, parse_strict: Callable[[str], T], *, counts_cards: bool = True
) -> tuple[T, list[Assumption]]:
    """Like `read_position`, but returns all the assumptions and gives no warning."""
    try:
        sections = sections_of(shape, text)
        return read_sections(sections, parse_strict, counts_cards=counts_cards), sections.assumptions
    except Fault as fault:
        cause = fault.cause
        # UTF-16 without a byte-order mark is decoded as other text, whose cards make no sense to the user.
        if "\0" in text:
            cause += " (the text has NUL bytes: it is damaged, or must be saved as UTF-8)"
        raise (ParseError(cause) if fault.line is None else at_line(fault.line, cause)) from None


def in_one_line(assumptions: list[Assumption]) -> str:
    return "; ".join(assumption.clause for assumption in assumptions)


def sections_of(shape: Shape, text: str, *, is_part: bool = False) -> Sections:
    """The first half of the reader, which sorts the lines. It raises a `Fault`."""
    text = read_string("a position", text)  # Raises a `TypeError` for anything but a string.
    if len(text) > LONGEST_POSITION:
        raise Fault(Kind.TEXT, f"the position is too long: the limit is {LONGEST_POSITION:,} characters")
    if '"pazienza-replay"' in text and text.lstrip().startswith(("{", "[")):
        raise Fault(Kind.TEXT, "this is a replay, not a position")
    return sort_lines(shape, text, is_part=is_part)


def read_sections(sections: Sections, parse_strict: Callable[[str], T], *, counts_cards: bool = True) -> T:
    """The second half, which makes and checks the table. It raises a `Fault`, or adds its assumptions."""
    meaning_of = meanings(sections.shape, sections.words())
    check_remarks(sections, set(meaning_of.values()))
    _check_title_is_not_a_row(sections)
    check_cards(sections.shape, [cell for row in sections.rows for cell in row], meaning_of)
    title = sections.title
    try:
        arrange(sections)
    except Fault as fault:
        if title is not None and fault.kind is Kind.ROWS:  # The user may have meant that line as a row.
            fault.cause += f" (line {title.number} was read as a title)"
        raise
    lines = strict_lines(sections, meaning_of)
    try:
        result = parse_strict("\n".join(map(str, lines)))
    except PositionFault as fault:
        raise _in_users_terms(lines, *fault.args) from None
    if counts_cards and sections.shape.is_pyramid:
        check_missing_cards(sections, lines)
    return result


def check_cards(shape: Shape, cells: list[Cell], meaning_of: dict[str, str]) -> None:
    cell = next((cell for cell in written(cells) if cell.text not in meaning_of), None)
    if cell is not None:
        raise Fault(Kind.CARD, why_no_card(shape, cell.text), cell.line, cell)


def _check_title_is_not_a_row(sections: Sections) -> None:
    """If a row is lacking, a title of short words is probably that row, badly mistyped."""
    shape, title = sections.shape, sections.title
    if title is None or len(sections.rows) >= len(shape.widths):
        return
    if any(len(written(row)) > max(shape.widths) for row in sections.rows):
        return  # One line holds several rows, so the number of lines shows nothing.
    cells = written(scan_row(shape, *title))
    short_words = sum(len(cell.text) <= _LONGEST_CARD for cell in cells)
    is_mostly_short_words = 2 * short_words > len(cells)
    fills_most_of_a_row = 2 * short_words > shape.widths[0]
    if is_mostly_short_words and fills_most_of_a_row:
        check_cards(shape, cells, meanings(shape, [cell.text for cell in cells]))


def _in_users_terms(lines: list[StrictLine], cause: str, number: int | None, card: str | None) -> Fault:
    """An engine's complaint about line `number` of the strict text, moved to the cell that the user typed."""
    cells = [word.cell for line in lines for word in line.words if word.strict == card]
    for spelling in dict.fromkeys(cell.text for cell in cells if cell.text.upper() != card):
        cause += f" ({quoted(spelling)} is read as {card})"
    if number is None:
        return Fault(Kind.RULES, cause)
    # An engine that expects more text names the line after the last.
    line = lines[min(number, len(lines)) - 1]
    in_line = [word.cell for word in line.words if word.strict == card]
    if not in_line:
        return Fault(Kind.RULES, cause, line.number)
    # If the card also appears before the cell at fault, the complaint is that it appears twice.
    first, at_fault = cells[0], in_line[-1]
    if at_fault is first:
        return Fault(Kind.CARD, cause, at_fault.line, at_fault)
    return Fault(Kind.DUPLICATE, cause, at_fault.line, at_fault, twin=first)
