"""Sorts the lines of a position into rows of cards, labelled values such as "stock: 7C", and remarks.

Tolerated:
- labelled lines above or below the rows, and several labels in one line;
- a pile that goes on in the lines below its label;
- "Deck" as the label of the stock, or of a whole deal;
- a heading before a table that fills one line, as in "Table: 7H 2C ...";
- a line that numbers or letters the columns;
- titles, status lines and unknown keys, which are set aside as remarks.
"""

import re
from dataclasses import dataclass, field, replace

from pazienza._text.findings import Assumption, Fault, Kind
from pazienza._text.labels import Label, find_label, with_colons
from pazienza._text.lines import Line, numbered_lines
from pazienza._text.shape import Shape
from pazienza._text.tokens import BARE_RANK, ROW_NAME, Cell, is_row, scan, scan_row, written
from pazienza._text.words import CARD, LONE_NUMBER, may_be_card

# A key and its colon at the start of a line, which make it a status line unless a whole table follows.
_HEADING = re.compile(
    rf"""\W*+ (?! (?:row|line) (?:\ ?\#)? \ ? {ROW_NAME} \b | trumps: )  # "Row 2:" and "Trumps:" start rows.
        (?: [a-z_]{{3}} [\w #'\u2019]{{0,30}}                            # "Moves:", "Game #24:"
          | id | (?!{ROW_NAME}) [a-z]                                    # "id:", "n:"
        ) [:=]""",
    re.IGNORECASE | re.VERBOSE,
)
# Four consecutive letters are too many for a mistyped card, so they show that a line is prose.
_LONG_WORD = re.compile("[A-Za-z]{4}")
_PILE_WORD = re.compile(r"\b(?:stock|waste)\b", re.IGNORECASE)
# A word of three or more ranks without suits or spaces, such as "7Q0". It must not be all gaps, as "---" is.
_JOINED_RANKS = re.compile(rf"(?<!\S)(?=\S*?\w)(?>(?:{BARE_RANK.pattern}){{3,}})(?!\S)", re.IGNORECASE)
# A date such as "2024" is such a word too, so it takes this many characters of them to make a table.
_FEWEST_JOINED_CHARACTERS = 15
# The "c" or "col" of "c1 c2 c3".
_COLUMN_PREFIX = re.compile(r"\b(?:c|col|column)(?=\d)")
# A column's number or letter. What follows a colon counts too, so that the row "1:-- 2:--" is not a header.
_COLUMN_NAME = re.compile(r"\w+|(?<=:)\S")
_FEWEST_COLUMNS = 5
_NUMBERS_FROM_ONE = "".join(map(str, range(1, 100)))
# The names of the columns, joined together, are the start of one of these: "abcde", "12345" or "01234".
_COLUMN_SEQUENCES = "abcdefghijklmnopqrstuvwxyz", _NUMBERS_FROM_ONE, "0" + _NUMBERS_FROM_ONE


@dataclass
class Value:
    """What follows a label."""

    line: int
    text: str  # Its first line that has any cells, as it was typed.
    lines: list[list[Cell]]  # The cells of each line that has any.
    says_left: bool = False  # Whether the label is "redeals left", and not just "redeals".
    size: int | None = None  # How many cards the label says that the pile has.

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in self.lines for cell in line]


@dataclass
class Sections:
    shape: Shape
    rows: list[list[Cell]] = field(default_factory=list)
    empty_rows: list[list[Cell]] = field(default_factory=list)  # A spreadsheet's, below the first row.
    values: dict[str, Value] = field(default_factory=dict)  # By the name of their label.
    remarks: list[Line] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)

    @property
    def title(self) -> Line | None:
        """The last remark above the rows."""
        above = [line for line in self.remarks if not self.rows or line.number < self.rows[0][0].line]
        return above[-1] if above else None

    def words(self) -> list[str]:
        """Every word that should be a card or a gap."""
        piles = [value.cells for name, value in self.values.items() if name != "redeals"]
        return [cell.text for cells in self.rows + piles for cell in written(cells)]


def sort_lines(shape: Shape, text: str, *, is_part: bool = False) -> Sections:
    """With `is_part`, the text is only some lines of a position, from anywhere in it."""
    lines = numbered_lines(text)
    sorter = _Sorter(_with_notation(shape, lines), is_part)
    for line in lines:
        sorter.add(Line(line.number, with_colons(line.text)))
    if not is_part:
        _resolve_deck(sorter.sections)
    return sorter.sections


def check_size(shape: Shape, label: str, pile: Value) -> None:
    """A label such as "stock (24 cards):" must have that many cards, in all the lines of its pile."""
    if pile.size is not None and pile.size != sum(may_be_card(shape, cell.text) for cell in pile.cells):
        cause = f"the {label} has {pile.size} cards: list each one, or drop the count"
        raise Fault(Kind.LABEL, cause, pile.line)


def _resolve_deck(sections: Sections) -> None:
    """A "deck" is the stock if the table is given beside it, and otherwise the whole deal."""
    deck = sections.values.pop("deck", None)
    if deck is None:
        return
    if not deck.cells:  # The label was only a heading above the rows.
        check_size(sections.shape, "deck", replace(deck, lines=sections.rows))
        return
    check_size(sections.shape, "deck", deck)
    if "stock" in sections.values:
        raise Fault(Kind.LABEL, "'deck:' and 'stock:' both list cards: keep one of them", deck.line)
    if sections.rows:
        sections.values["stock"] = deck
        sections.assumptions.append(Assumption("the deck was read as the stock, from its top"))
    else:
        sections.rows = deck.lines


def _with_notation(shape: Shape, lines: list[Line]) -> Shape:
    """`shape`, told whether these lines write their cards with suits and with spaces."""
    if not shape.is_pyramid:
        return shape
    scanned = (scan_row(shape, *line) for line in lines)
    if any(CARD.fullmatch(cell.text) for cells in scanned if is_row(shape, cells) for cell in cells):
        return shape
    joined = sum(len(word) for line in lines for word in _JOINED_RANKS.findall(line.text))
    return replace(shape, has_suits=False, has_spaces=joined < _FEWEST_JOINED_CHARACTERS)


class _Sorter:
    def __init__(self, shape: Shape, is_part: bool) -> None:
        self.shape, self.sections, self._is_part = shape, Sections(shape), is_part
        self._open_pile: Value | None = None  # The pile that the next line may continue.
        self._is_label_alone = False  # Whether nothing follows that pile's label in its own line.

    def add(self, line: Line) -> None:
        if label := self._label_in(line):
            self._add_labelled(line.number, label)
        elif heading := _HEADING.match(line.text):
            self._add_headed(line, heading[0])
        else:
            self._add_bare(line)

    def _label_in(self, line: Line) -> Label | None:
        label = find_label(line.text)
        if label is None or label.name != "deck":
            return label
        # "Deck: 40" and "Deck: Bicycle" name no pile.
        holds_cards = is_row(self.shape, scan(self.shape, line.number, label.value))
        if self.shape.stock_size and holds_cards and not LONE_NUMBER.fullmatch(label.value):
            return label
        # A real label may still follow, as in "Deck: 40  Waste: 3D".
        value_start = len(line.text) - len(label.value + label.after)
        later = find_label(line.text, value_start)
        return None if later is None or later.name == "deck" else later

    def _add_labelled(self, number: int, label: Label) -> None:
        name, values = label.name, self.sections.values
        if name not in (*self.shape.labels, "deck"):
            raise Fault(Kind.LABEL, f"{self.shape.game} has no '{name}:' line", number)
        if name in values:
            twice = f"'{name}:' appears twice, here and in line {values[name].line}"
            raise Fault(Kind.LABEL, f"{twice}: if these are several deals, give each its own file", number)
        # The digits of a count of redeals are never cards that were written together.
        shape = replace(self.shape, has_spaces=True) if name == "redeals" else self.shape
        cells = written(scan(shape, number, label.value))
        values[name] = Value(number, label.value, [cells] if cells else [], label.says_left, label.size)
        # The text on either side is sorted like a line of its own, since it may hold another label.
        for rest in label.before, label.after:
            if any(map(str.isalnum, rest)):
                self.add(Line(number, rest))
        if not label.after:  # Only the pile that ends a line can go on in the next.
            self._open_pile = None if name == "redeals" else values[name]
            self._is_label_alone = not label.value.strip()

    def _add_headed(self, line: Line, heading: str) -> None:
        cells = scan_row(self.shape, line.number, line.text.removeprefix(heading))
        cards_in_a_deal = self.shape.size - self.shape.gaps
        if is_row(self.shape, cells) and len(written(cells)) >= cards_in_a_deal:  # As in "Table: 7H 2C ...".
            self.sections.remarks.append(Line(line.number, heading))
            self.sections.rows.append(cells)
        elif not _is_column_header(line.text):
            self._add_remark(line)

    def _add_bare(self, line: Line) -> None:
        pile = self._pile_continued_by(line)
        cells = scan(self.shape, *line) if pile else scan_row(self.shape, *line)
        if not written(cells):
            if self.sections.rows and not pile and len(cells) > 1:
                self.sections.empty_rows.append(cells)
        elif _is_column_header(line.text) and not (pile and is_row(self.shape, cells)):
            return
        elif self._is_remark(line, cells):
            self._add_remark(line)
        elif pile:
            if not pile.lines:
                pile.text = line.text
            pile.lines.append(written(cells))
        else:
            self.sections.rows.append(cells)
            self._open_pile = None

    def _pile_continued_by(self, line: Line) -> Value | None:
        pile = self._open_pile
        if pile is None or self.sections.rows:
            return pile
        # Above the rows, only a label that stands alone takes more lines, and never the table's first.
        cells = scan_row(self.shape, *line)
        is_peak = len(written(cells)) == 1
        is_whole_table = self.shape.size in (len(written(cells)), len(cells))
        starts_table = is_peak or is_whole_table
        return pile if self._is_label_alone and not starts_table else None

    def _is_remark(self, line: Line, cells: list[Cell]) -> bool:
        if is_row(self.shape, cells):
            return bool(_PILE_WORD.search(line.text))  # As in "top of the stock -> 7C 2H 5D 9S".
        # Once the cards have begun, a line of short words is a row of mistyped cards.
        have_cards_begun = self._is_part or self.sections.rows or self._open_pile
        return not have_cards_begun or bool(_LONG_WORD.search(line.text))

    def _add_remark(self, line: Line) -> None:
        self.sections.remarks.append(line)
        self._open_pile = None


def _is_column_header(text: str) -> bool:
    """Whether the words count up, as in "a b c d e". The first may instead head the rows' numbers."""
    names = _COLUMN_NAME.findall(_COLUMN_PREFIX.sub("", text.lower()))
    if len(names) < _FEWEST_COLUMNS:
        return False
    runs = "".join(names), "".join(names[1:])
    return any(sequence.startswith(run) for run in runs for sequence in _COLUMN_SEQUENCES)
