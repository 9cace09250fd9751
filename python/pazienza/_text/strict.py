"""Writes the rows and the labelled values of a position in the strict words that the engines parse.

Tolerated:
- "-", "empty" or "none" for an empty pile, and no "waste:" line for an empty waste;
- "?" or "unknown" for a stock that the player cannot see, after its top card if that is face up: "7C ?";
- a pile over several lines, unless its last line may be the waste;
- "none", "2.0" or "2 left" for a count of redeals, and no "redeals:" line for as many as the rules give;
- ranks without suits, which get made-up suits.
"""

import re
from typing import NamedTuple

from pazienza._base.errors import quoted
from pazienza._text.findings import Assumption, Fault, Kind
from pazienza._text.rows import check_order
from pazienza._text.sections import Sections, Value, check_size
from pazienza._text.shape import GAP, Shape
from pazienza._text.tokens import Cell
from pazienza._text.words import LONE_NUMBER, why_no_card

UNKNOWN = "?"  # The hidden part of a stock, as the engines read it.
NO_LABEL = ""  # The label of a row of the table.

_EMPTY_PILE = re.compile(r"-{1,3}|empty|none|null", re.IGNORECASE)
_UNKNOWN_PILE = re.compile(r"\?+|unknown", re.IGNORECASE)
# A count of redeals. A spreadsheet may write 2 as "2.0".
_COUNT = re.compile(r"(?:(?P<number>[0-9]{1,9})(?:\.0*)?|no|none)(?: left)?", re.IGNORECASE)
# After "redeals left" the first number is the count, also in "1 of 3" or "1/3".
_FIRST_NUMBER = re.compile(r"(?P<number>[0-9]{1,9})(?:\.0*|/\d+)?(?: .*)?")


class Word(NamedTuple):
    strict: str
    cell: Cell  # What the user typed for it.


class StrictLine(NamedTuple):
    label: str
    words: list[Word]
    number: int | None  # Of the user's line, if there is one.

    def __str__(self) -> str:
        start = [f"{self.label}:"] if self.label else []
        return " ".join(start + [word.strict for word in self.words])


def strict_lines(sections: Sections, meaning_of: dict[str, str]) -> list[StrictLine]:
    """`meaning_of` gives the card of each word. What is filled in is added to `sections.assumptions`."""
    shape, values = sections.shape, sections.values
    lines = [_row(row, meaning_of) for row in sections.rows]
    for label in shape.labels:
        if label in values:
            words = _redeals(values[label]) if label == "redeals" else _pile(sections, label, meaning_of)
            lines.append(StrictLine(label, words, values[label].line))
        elif label == "stock":
            advice = f"leave it empty, list the cards, or write '{shape.unknown_stock}'"
            raise Fault(Kind.NO_STOCK, f"the 'stock:' line is missing: {advice}")
        elif label == "waste":
            lines.append(StrictLine(label, [], None))
        elif label == "redeals" and shape.options["redeals"]:
            # Without the line, the engine gives the game all the redeals that its rules allow.
            clause = f"the redeals left are not given, so there are {shape.options['redeals']}"
            sections.assumptions.append(Assumption(clause))
    if not shape.has_suits and _assign_suits(shape, lines):
        clause = f"suits were assigned to the ranks: they do not matter in {shape.game}"
        sections.assumptions.append(Assumption(clause, is_doubtful=True))
    return lines


def _row(cells: list[Cell], meaning_of: dict[str, str]) -> StrictLine:
    words = [Word(meaning_of[cell.text] if cell.text else GAP, cell) for cell in cells]
    return StrictLine(NO_LABEL, words, cells[0].line)


def _redeals(value: Value) -> list[Word]:
    # The 2 of "redeals: 2(1)" has been taken for a coordinate. This refuses it, or the count would be 1.
    check_order([value.cells])
    text = " ".join(cell.text for cell in value.cells)
    count = _COUNT.fullmatch(text) or (value.says_left and _FIRST_NUMBER.fullmatch(text))
    if not count:
        raise Fault(
            Kind.LABEL, f"'redeals:' takes the number of redeals left, not {quoted(text)}", value.line
        )
    return [Word(str(int(count["number"] or 0)), value.cells[0])]


def _pile(sections: Sections, label: str, meaning_of: dict[str, str]) -> list[Word]:
    shape, value = sections.shape, sections.values[label]
    cells = value.cells
    check_order([cells])
    check_size(shape, label, value)
    # A count in the label shows where the pile ends, and so does a "waste:" line.
    if len(value.lines) > 1 and value.size is None and "waste" not in sections.values:
        _check_last_line_is_not_waste(sections, label, value)
    if len(cells) == 1 and _EMPTY_PILE.fullmatch(cells[0].text):
        return []
    if label != "stock" or not cells:
        return [_card(shape, cell, meaning_of) for cell in cells]
    # In "stock: 7", the number may be a card without a suit, or the size of the stock. A longer number,
    # such as 789, can only be ranks without spaces.
    lone = LONE_NUMBER.fullmatch(value.text)
    if lone and len(value.lines) == 1 and len(lone["number"]) <= len(str(shape.stock_size)):
        cause = f"{quoted(value.text.strip())} may count the stock"
        raise Fault(Kind.LABEL, f"{cause}: write its cards with suits, or '?'", value.line)
    *seen, last = cells
    if _UNKNOWN_PILE.fullmatch(last.text) and (shape.shows_stock_top or not seen):
        return [*(_card(shape, cell, meaning_of) for cell in seen), Word(UNKNOWN, last)]
    return [_card(shape, cell, meaning_of) for cell in cells]


def _check_last_line_is_not_waste(sections: Sections, label: str, pile: Value) -> None:
    """Without a "waste:" line, the last line of a wrapped pile may be a waste that lacks its label.

    The pile is accepted only if it is the stock of a fresh deal, since a fresh deal has no waste.
    """
    first, last = pile.lines[0], pile.lines[-1]
    advice = "add a 'waste:' line, even an empty one"
    if label != "stock":
        raise Fault(Kind.LABEL, f"these cards may be the waste: {advice}", last[-1].line)
    # A stock that lacks just one card passes here, because the later count of the cards can name that card.
    is_fresh = len(pile.cells) >= sections.shape.stock_size - 1
    has_short_second_line = len(pile.lines) == 2 and 2 * len(last) < len(first)
    if not is_fresh or has_short_second_line:
        cause = f"these cards may be the waste: write 'stock:' before the stock, and {advice}"
        raise Fault(Kind.LABEL, cause, last[-1].line)
    sections.assumptions.append(Assumption("no line was read as the waste", is_doubtful=True))


def _card(shape: Shape, cell: Cell, meaning_of: dict[str, str]) -> Word:
    if cell.text not in meaning_of:
        raise Fault(Kind.CARD, why_no_card(shape, cell.text), cell.line, cell)
    if meaning_of[cell.text] == GAP:
        raise Fault(Kind.CARD, "a pile has no gaps", cell.line, cell)
    return Word(meaning_of[cell.text], cell)


def _assign_suits(shape: Shape, lines: list[StrictLine]) -> bool:
    """Gives each bare rank a suit that is still free. Returns whether there was any."""
    words_by_line = [line.words for line in lines if line.label != "redeals"]
    taken = {word.strict for words in words_by_line for word in words}
    free = {rank: [rank + suit for suit in "CSHD" if rank + suit not in taken] for rank in shape.ranks}
    has_bare_rank = any(rank in taken for rank in shape.ranks)
    for words in words_by_line:
        for index, (rank, cell) in enumerate(words):
            if rank not in free:
                continue
            if not free[rank]:
                raise Fault(Kind.CARD, f"{quoted(cell.text)} appears more than four times", cell.line, cell)
            words[index] = Word(free[rank].pop(0), cell)
    return has_bare_rank
