"""A position, from the user's text to the strict form, and an engine's error back to the user's line."""

import re
import warnings
from collections.abc import Callable
from typing import TypeVar

from pazienza._base.errors import at_line, quoted, with_line
from pazienza._base.limits import LONGEST_POSITION
from pazienza._core import ParseError, PositionFault, read_string
from pazienza._text.remarks import check_remarks
from pazienza._text.rows import check_order, fit_rows
from pazienza._text.scanner import Cell, scan_row, written
from pazienza._text.sections import Sections
from pazienza._text.shape import GAP, RANKS, Shape
from pazienza._text.words import meanings, why_no_card

T = TypeVar("T")
_StrictLine = list[tuple[str, Cell]]  # Each word for the engine, with what the user typed for it.
_EMPTY_PILE = re.compile(r"-{1,3}|empty|none|null", re.I)
_UNKNOWN_PILE = re.compile(r"\?+|unknown", re.I)
_COUNT = re.compile(r"(?:([0-9]{1,9})(?:\.0*|/\d+(?= left))?|no|none)(?: left)?", re.I)  # Also 2.0 or 2/3.


def read_position(shape: Shape, text: str, parse_strict: Callable[[str], T]) -> T:
    """Give the strict form of `text` to an engine's `parse_strict`, and return what that returns."""
    typed = _strict_lines(shape, text)
    if (lines := _with_suits(typed)) != typed:
        warnings.warn(f"suits were assigned to the ranks: they do not matter in {shape.game}", stacklevel=3)
    try:
        return parse_strict("\n".join(" ".join(word for word, _ in line) for line in lines))
    except PositionFault as fault:
        raise _in_users_terms(fault, lines) from None


def _strict_lines(shape: Shape, text: str) -> list[_StrictLine]:
    if len(read_string("a position", text)) > LONGEST_POSITION:
        raise ParseError(f"the position is too long: the limit is {LONGEST_POSITION:,} characters")
    if '"pazienza-replay"' in text and text.lstrip().startswith(("{", "[")):
        raise ParseError("this is a replay, not a position")
    found = Sections(shape, text)
    piles = [cells for label, cells in found.values.items() if label != "redeals"]
    names = meanings(found.shape, [cell.text for cells in found.rows + piles for cell in written(cells)])
    check_remarks(found, {*names, *names.values()})
    check_order(rows := _rows(found, names))
    table = [[(names.get(cell.text, GAP), cell) for cell in row] for row in rows]
    if shape.stock_size and "stock" not in found.values:
        unknown = "stock: 7C ?" if shape.shows_stock_top else "stock: ?"
        raise ParseError(
            f"the 'stock:' line is missing: leave it empty, list the cards, or write '{unknown}'"
        )
    for *_, last in (pile for pile in piles if pile[-1].line > pile[0].line and "waste" not in found.values):
        raise at_line(last.line, "these cards may be the waste: add a 'waste:' line, even an empty one")
    values = {"waste": found.values.get("stock", [])[:1]} | found.values
    labels = (label for label in shape.labels if label in values)
    return table + [_labelled_line(shape, label, values[label], names) for label in labels]


def _rows(found: Sections, names: dict[str, str]) -> list[list[Cell]]:
    lines, widths = found.rows, found.shape.widths
    titles = [remark for remark in found.remarks if not lines or remark[0] < lines[0][0].line]
    title = written(scan_row(found.shape, *titles[-1])) if titles else []
    lacks_a_row = len(lines) < len(widths) and all(len(written(line)) <= max(widths) for line in lines)
    if lacks_a_row and 2 * sum(len(cell.text) < 4 for cell in title) > max(len(title), widths[0]):  # A typo?
        lines, names = [title, *lines], names | meanings(found.shape, [cell.text for cell in title])
    for cell in (cell for line in lines for cell in written(line) if cell.text not in names):
        raise at_line(cell.line, why_no_card(cell.text))
    try:
        return fit_rows(found.shape, found.rows, found.blanks)
    except ParseError as error:
        note = f" (line {titles[-1][0]} was read as a title)" if titles and lines else ""
        raise with_line(error.line, f"{error}{note}") from None


def _labelled_line(shape: Shape, label: str, value: list[Cell], names: dict[str, str]) -> _StrictLine:
    start, *cells = value
    check_order([cells])
    line, text = [(f"{label}:", start)], " ".join(cell.text for cell in cells)
    if label == "redeals":
        if (count := _COUNT.fullmatch(text)) is None:
            raise at_line(start.line, f"'redeals:' takes the number of redeals left, not {quoted(text)}")
        return [(f"redeals: {int(count[1] or 0)}", start)]
    if label == "stock" and text.isdigit():
        raise at_line(start.line, f"{quoted(text)} may count the stock: write its cards with suits, or '?'")
    if label == "stock" and _UNKNOWN_PILE.fullmatch(text):
        return [*line, ("?", start)]
    if label == "stock" and shape.shows_stock_top and cells and _UNKNOWN_PILE.fullmatch(cells[-1].text):
        return [*line, *_pile(cells[:-1], names), ("?", start)]
    return line if _EMPTY_PILE.fullmatch(text) else line + _pile(cells, names)


def _pile(cells: list[Cell], names: dict[str, str]) -> _StrictLine:
    for cell in (cell for cell in cells if names.get(cell.text, GAP) == GAP):
        raise at_line(cell.line, "a pile has no gaps" if cell.text in names else why_no_card(cell.text))
    return [(names[cell.text], cell) for cell in cells]


def _with_suits(lines: list[_StrictLine]) -> list[_StrictLine]:
    """Each bare rank gets a suit that is still free."""
    taken = {word for line in lines for word, _ in line}
    free = {rank: [rank + suit for suit in "DHSC" if rank + suit not in taken] for rank in RANKS}

    def card(word: str, cell: Cell) -> str:
        if free.get(word) == []:
            raise at_line(cell.line, f"{quoted(cell.text)} stands more than four times")
        return free[word].pop() if word in free else word

    return [[(card(word, cell), cell) for word, cell in line] for line in lines]


def _in_users_terms(fault: PositionFault, lines: list[_StrictLine]) -> ParseError:
    """An engine's fault, at the user's line and with the user's names for its card."""
    cause, number, card = fault.args
    typed = dict.fromkeys(cell.text for line in lines for word, cell in line if word == card)
    cause += "".join(f" ({quoted(word)} is read as {card})" for word in typed if word.upper() != card)
    if number is None:
        return ParseError(cause)
    line = lines[min(number, len(lines)) - 1]
    # Of a card that stands twice in one wrapped row, the second is at fault.
    at_fault = [cell for word, cell in line if word == card] or [line[0][1]]
    return at_line(at_fault[-1].line, cause)
