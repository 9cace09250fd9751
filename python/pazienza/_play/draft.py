"""A real table while a person enters it: its cells, a cursor, and labelled values such as the waste.

The terminal and the browser both edit this one draft. It only holds words. `draft_text.py` places typed
lines in it, and `draft_check.py` asks the reader of positions whether they make a position, so a table
reads here as it does in a file.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from pazienza._core import Game, Move
from pazienza._rules import AnyRules, description_of, setup_with_note, shape_of
from pazienza._text.findings import Assumption
from pazienza._text.lines import Line
from pazienza._text.position import sections_of
from pazienza._text.sections import Sections, Value
from pazienza._text.shape import GAP
from pazienza._text.tokens import Cell, written
from pazienza._text.words import CARD, meanings
from pazienza._views import view_of

BLANK = ""  # A cell that has not been entered.


class Place(NamedTuple):
    row: int
    column: int


def real_game(rules: AnyRules, strict: str) -> Game:
    return setup_with_note(rules, strict, 0, is_real=True)[0]


class Draft:
    """`try_table` gets a position as strict text, and raises if the game cannot go on from it.

    `kept` has the cards at the start of each row that a shuffle has left in place.
    """

    def __init__(
        self, rules: AnyRules, try_table: Callable[[str], object], kept: Sequence[list[str]] = ()
    ) -> None:
        self.rules = rules
        self.shape = shape_of(rules)
        self.try_table = try_table
        movable = {card for move in rules.moves for card in move.cards}
        # The cards that can lie on the table. The others, such as Montana's Aces, stand for gaps.
        self.cards = {str(card): card for card in description_of(rules).deck if card in movable}
        # Where the stock's top card is face up, it is entered as one more row, of a single cell.
        self.widths = (*self.shape.widths, *([1] if self.shape.shows_stock_top else []))
        self.kept = list(kept) or [[] for _ in self.widths]
        self.typed_rows = [self._padded(row, start) for row, start in enumerate(self.kept)]
        self._values: dict[str, Value] = {}
        self.assumptions: list[Assumption] = []
        self.remarks: list[str] = []  # Typed lines that hold no cards, such as a title.
        self.cursor = Place(0, 0)  # The cell that the next card goes into.
        self.is_at_stock = False  # Once every cell is entered, the next card goes into the stock instead.
        self._advance()

    @classmethod
    def of_deal(cls, rules: AnyRules) -> Self:
        return cls(rules, lambda strict: real_game(rules, strict))

    @classmethod
    def of_shuffle(cls, game: Game, move: Move) -> Self:
        """The table after `move`, which is about to shuffle in `game`."""
        before = game.copy()
        kept = view_of(game).kept_by_shuffle(game) or ()
        self = cls(game.rules, lambda strict: before.copy().play(move, strict), kept)
        self.set_value("redeals", str(game.view()["redeals_left"] - 1))
        return self

    # What has been entered.

    @property
    def height(self) -> int:
        """The number of rows, without the one for the stock's top card."""
        return len(self.shape.widths)

    @property
    def rows(self) -> list[list[str]]:
        """Each cell as it is understood: a card, a gap, `BLANK`, or else the word that was typed."""
        found, _ = self.sections()
        names = meanings(found.shape, found.words())
        return [[self._on_table(names.get(word, word)) for word in row] for row in self.typed_rows]

    @property
    def values(self) -> dict[str, str]:
        """The text after each label that has been given, such as "waste"."""
        return {label: " ".join(cell.text for cell in value.cells) for label, value in self._values.items()}

    @property
    def places(self) -> list[Place]:
        return [Place(row, column) for row, width in enumerate(self.widths) for column in range(width)]

    @property
    def blanks(self) -> list[Place]:
        """The cells that are still to be entered. A listed stock includes its top card."""
        rows = self.height if "stock" in self._values else len(self.widths)
        return [at for at in self.places if at.row < rows and self.typed_rows[at.row][at.column] == BLANK]

    @property
    def is_table_full(self) -> bool:
        """The stock's top card does not count."""
        return all(at.row == self.height for at in self.blanks)

    @property
    def stock(self) -> list[str]:
        """The words that have been entered for the cards of the stock, top card first."""
        top = [word for row in self.typed_rows[self.height :] for word in row]
        words = self.values["stock"].split() if "stock" in self._values else top
        return [word for word in words if word not in (BLANK, "?")]

    @property
    def missing_cards(self) -> list[str]:
        entered = {word for row in self.rows for word in row}
        return [card for card in self.cards if card not in entered]

    def is_untouched(self, row: int) -> bool:
        return self.typed_rows[row] == self._padded(row, self.kept[row])

    def understood(self, words: list[str]) -> list[str]:
        """What these words would be as cells of `rows`."""
        names = meanings(self.shape, words)
        return [self._on_table(names.get(word, word)) for word in words]

    def sections(self) -> tuple[Sections, dict[Cell, Place]]:
        """The draft as the reader of positions takes a file, and the place of each of its cells.

        Each row counts as the line of its number, so that an error in a line points at a row.
        """
        shape, height = self.shape, self.height
        rows = [[Cell(word, number) for word in row] for number, row in enumerate(self.typed_rows, 1)]
        place_of = {rows[at.row][at.column]: at for at in self.places}
        values = {label: replace(value, line=height + 1) for label, value in self._values.items()}
        if shape.stock_size and "stock" not in values:
            top = [cell for row in rows[height:] for cell in written(row)]
            values["stock"] = Value(height + 1, "?", [[*top, Cell("?", height + 1)]])
        remarks = [Line(0, text) for text in self.remarks]
        found = Sections(shape, rows[:height], [], values, remarks, list(self.assumptions))
        if shape.is_pyramid and not any(map(CARD.fullmatch, found.words())):
            found.shape = replace(shape, has_suits=False)
        return found, place_of

    # Edits.

    def select(self, place: Place) -> None:
        self.cursor = place
        self.is_at_stock = False

    def put(self, word: str) -> None:
        """The word goes into the cell at the cursor, which moves on to the next blank one."""
        if self.is_at_stock:
            self.set_stock([*self.stock, word])
            return
        row, column = self.cursor
        if row == self.height:
            self.set_stock([word, *self.stock[1:]])
            return
        self.typed_rows[row][column] = word
        self._advance()

    def erase(self) -> None:
        """Clears the cell at the cursor, or the one before it if that is blank already."""
        if self.is_at_stock and self.stock:
            self.set_stock(self.stock[:-1])
            return
        index = self.places.index(self.cursor)
        if index and self.cursor in self.blanks:
            index -= 1
        self.select(self.places[index])
        self.typed_rows[self.cursor.row][self.cursor.column] = BLANK

    def set_row(self, row: int, words: list[str]) -> None:
        """The row starts with these words, and the rest of it is blank."""
        self.typed_rows[row] = self._padded(row, words)
        self.cursor = Place(row, 0)
        self._advance()

    def clear_row(self, row: int) -> None:
        self.set_row(row, self.kept[row])

    def skip_row(self) -> None:
        self.cursor = next((at for at in self.blanks if at.row > self.cursor.row), self.cursor)

    def set_stock(self, words: list[str]) -> None:
        """A face-up top card that is entered alone lies on unknown cards."""
        is_only_top = self.shape.shows_stock_top and len(words) <= 1
        self.set_value("stock", "" if is_only_top else " ".join(words))
        if is_only_top:
            self.set_row(self.height, words)

    def set_value(self, label: str, text: str) -> None:
        """Without `text`, the label counts as not given."""
        given = sections_of(self.shape, f"{label}: {text}")
        self._values.pop(label, None)
        if text.strip():
            self.take_values(given)

    def take_values(self, found: Sections) -> None:
        deck = found.values.pop("deck", None)
        if deck and deck.cells:
            self._values["stock"] = deck
        self._values |= found.values
        if "stock" in self._values and self.shape.shows_stock_top:
            self.typed_rows[-1] = [BLANK]
        self._advance()

    def _advance(self) -> None:
        """Move the cursor to the next blank cell, going round from the last row to the first."""
        blanks = self.blanks
        later = [at for at in blanks if at >= self.cursor]
        self.cursor = (later or blanks or [self.cursor])[0]
        self.is_at_stock = self.shape.stock_size > 0 and not blanks

    def _padded(self, row: int, words: list[str]) -> list[str]:
        return words + [BLANK] * (self.widths[row] - len(words))

    def _on_table(self, name: str) -> str:
        return GAP if name in self.shape.deck and name not in self.cards else name
