"""Writes the rows and the labelled values of a position in the strict words that the engines parse.

Tolerated:
- "-", "empty" or "none" for an empty pile, and no "waste:" line for an empty waste;
- "?" or "unknown" for a stock that the player cannot see;
- a pile over several lines, unless its last line may be the waste;
- "none", "2.0" or "2 left" for a count of redeals, and no "redeals:" line for as many as the rules give;
- ranks without suits, which get made-up suits.
"""

import re
from typing import NamedTuple

from pazienza._base.errors import quoted
from pazienza._text.findings import Assumption, Fault, Kind
from pazienza._text.rows import check_order
from pazienza._text.sections import Sections, Value
from pazienza._text.shape import GAP, Shape
from pazienza._text.tokens import Cell
from pazienza._text.words import why_no_card

UNKNOWN = "?"  # The hidden part of a stock, as the engines read it.

_EMPTY_PILE = re.compile(r"-{1,3}|empty|none|null", re.IGNORECASE)
_UNKNOWN_PILE = re.compile(r"\?+|unknown", re.IGNORECASE)
# In "stock: 7", the number may be a card without a suit, or the size of the stock.
_SMALL_NUMBER = re.compile(r"\W*+\d\d?\W*+")
# A count of redeals. A spreadsheet may write 2 as "2.0".
_COUNT = re.compile(r"(?:(?P<number>[0-9]{1,9})(?:\.0*)?|no|none)(?: left)?", re.IGNORECASE)
# After "redeals left" the first number is the count, also in "1 of 3" or "1/3".
_FIRST_NUMBER = re.compile(r"(?P<number>[0-9]{1,9})(?:\.0*|/\d+)?(?: .*)?")


class Word(NamedTuple):
    strict: str
    cell: Cell  # What the user typed for it.


class StrictLine(NamedTuple):
    label: str  # Empty for a row of the table.
    words: list[Word]
    number: int | None  # Of the user's line, if there is one.

    def __str__(self) -> str:
        start = [f"{self.label}:"] if self.label else []
        return " ".join(start + [word.strict for word in self.words])


def strict_lines(found: Sections, names: dict[str, str]) -> list[StrictLine]:
    """`names` gives the card that each word means. What is filled in is added to `found.assumptions`."""
    shape, values = found.shape, found.values
    lines = [
        StrictLine("", [Word(names[cell.text] if cell.text else GAP, cell) for cell in row], row[0].line)
        for row in found.rows
    ]
    for label in shape.labels:
        if label in values:
            words = _redeals(values[label]) if label == "redeals" else _pile(found, label, names)
            lines.append(StrictLine(label, words, values[label].line))
        elif label == "stock":
            advice = f"leave it empty, list the cards, or write '{shape.unknown_stock}'"
            raise Fault(Kind.NO_STOCK, f"the 'stock:' line is missing: {advice}")
        elif label == "waste":
            lines.append(StrictLine(label, [], None))
        elif label == "redeals" and shape.options["redeals"]:
            clause = f"there is no 'redeals:' line, so the rules' {shape.options['redeals']} are left"
            found.assumptions.append(Assumption(clause))
    if not shape.has_suits and _assign_suits(shape, lines):
        clause = f"suits were assigned to the ranks: they do not matter in {shape.game}"
        found.assumptions.append(Assumption(clause, is_doubtful=True))
    return lines


def _redeals(value: Value) -> list[Word]:
    check_order([value.cells])
    text = " ".join(cell.text for cell in value.cells)
    count = _COUNT.fullmatch(text) or (value.says_left and _FIRST_NUMBER.fullmatch(text))
    if not count:
        raise Fault(
            Kind.LABEL, f"'redeals:' takes the number of redeals left, not {quoted(text)}", value.line
        )
    return [Word(str(int(count["number"] or 0)), value.cells[0])]


def _pile(found: Sections, label: str, names: dict[str, str]) -> list[Word]:
    shape, value = found.shape, found.values[label]
    cells = value.cells
    check_order([cells])
    if len(value.lines) > 1 and "waste" not in found.values:
        _check_last_line_is_no_waste(found, value)
    if len(cells) == 1 and _EMPTY_PILE.fullmatch(cells[0].text):
        return []
    if label != "stock" or not cells:
        return [_card(shape, cell, names) for cell in cells]
    if len(value.lines) == 1 and _SMALL_NUMBER.fullmatch(value.text or " ".join(cell.text for cell in cells)):
        cause = f"{quoted(value.text.strip() or cells[0].text)} may count the stock"
        raise Fault(Kind.LABEL, f"{cause}: write its cards with suits, or '?'", value.line)
    *seen, last = cells
    if _UNKNOWN_PILE.fullmatch(last.text) and (shape.shows_stock_top or not seen):
        return [*(_card(shape, cell, names) for cell in seen), Word(UNKNOWN, last)]
    return [_card(shape, cell, names) for cell in cells]


def _check_last_line_is_no_waste(found: Sections, pile: Value) -> None:
    """Only the whole stock of a fresh deal may wrap without a "waste:" line, and not into one short line."""
    first, last = pile.lines[0], pile.lines[-1]
    has_short_second_line = len(pile.lines) == 2 and 2 * len(last) < len(first)
    # If just one card is lacking, the count of the cards gives a better message, which names it.
    if len(pile.cells) < found.shape.stock_size - 1 or has_short_second_line:
        advice = "write 'stock:' before the stock, and add a 'waste:' line, even an empty one"
        raise Fault(Kind.LABEL, f"these cards may be the waste: {advice}", last[-1].line)
    found.assumptions.append(Assumption("no line was read as the waste", is_doubtful=True))


def _card(shape: Shape, cell: Cell, names: dict[str, str]) -> Word:
    if cell.text not in names:
        raise Fault(Kind.CARD, why_no_card(shape, cell.text), cell.line, cell)
    if names[cell.text] == GAP:
        raise Fault(Kind.CARD, "a pile has no gaps", cell.line, cell)
    return Word(names[cell.text], cell)


def _assign_suits(shape: Shape, lines: list[StrictLine]) -> bool:
    """Gives each bare rank a suit that is still free. Returns whether there was any."""
    cards = [line.words for line in lines if line.label != "redeals"]
    taken = {word.strict for words in cards for word in words}
    free = {rank: [rank + suit for suit in "CSHD" if rank + suit not in taken] for rank in shape.ranks}
    for words in cards:
        for index, (rank, cell) in enumerate(words):
            if rank not in free:
                continue
            if not free[rank]:
                raise Fault(Kind.CARD, f"{quoted(cell.text)} stands more than four times", cell.line, cell)
            words[index] = Word(free[rank].pop(0), cell)
    return not taken.isdisjoint(free)
