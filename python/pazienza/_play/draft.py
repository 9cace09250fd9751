"""A real table while a person enters it. The terminal and the browser both edit this one draft.

The draft only places words in cells. What they mean, and whether they make a position, is for the reader of
positions to say, so a table reads here as it does in a file.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from pazienza._core import Game, Move, PazienzaError
from pazienza._rules import AnyRules, description_of, engine_of, setup_with_note, shape_of
from pazienza._text.findings import Assumption, Fault, Kind
from pazienza._text.lines import Line
from pazienza._text.position import check_cards, in_one_line, read_sections, sections_of
from pazienza._text.sections import Sections, Value
from pazienza._text.shape import GAP
from pazienza._text.table import arrange
from pazienza._text.tokens import Cell, written
from pazienza._text.words import CARD, meanings
from pazienza._views import view_of
from pazienza._views.view import counted

BLANK = ""  # A cell that has not been entered.
_MOST_REMARKS = 100


class Place(NamedTuple):
    row: int
    column: int


class Entered(NamedTuple):
    """A draft that is a position."""

    strict: str
    assumed: str  # What the reader assumed, in one line.

    @property
    def note(self) -> str:
        return note_on(self.assumed)


def note_on(assumed: str) -> str:
    """A sentence to append to a message, if the reader of a position has assumed anything."""
    return f" Note: {assumed}." if assumed else ""


class Problem(NamedTuple):
    """Why the draft is no position, with the row and the cells that are in question."""

    kind: Kind
    cause: str
    row: int | None = None
    places: tuple[Place, ...] = ()


def real_game(rules: AnyRules, strict: str) -> Game:
    return setup_with_note(rules, strict, 0, is_real=True)[0]


class Draft:
    """`check` raises for strict text that cannot be this table. `kept` is how each row is known to start."""

    def __init__(
        self, rules: AnyRules, check: Callable[[str], object], kept: Sequence[list[str]] = ()
    ) -> None:
        self.rules, self._shape, self._check = rules, shape_of(rules), check
        movable = {card for move in rules.moves for card in move.cards}
        # The cards that can lie on the table. The others, such as Montana's Aces, stand for gaps.
        self.cards = {str(card): card for card in description_of(rules).deck if card in movable}
        # A face-up top of the stock is one more row, of a single cell.
        self.widths = (*self._shape.widths, *([1] if self._shape.shows_stock_top else []))
        self._kept = list(kept) or [[] for _ in self.widths]
        self._rows = [self._padded(row, start) for row, start in enumerate(self._kept)]
        self._values: dict[str, Value] = {}
        self._assumed: list[Assumption] = []
        self.remarks: list[str] = []
        self.cursor = Place(0, 0)  # The cell that the next card goes into.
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
    def rows(self) -> list[list[str]]:
        """Each cell as it is understood: a card, a gap, `BLANK`, or else the word that was typed."""
        found = self._sections()[0]
        names = meanings(found.shape, found.words())
        return [[self._on_table(names.get(word, word)) for word in row] for row in self._rows]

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
        rows = len(self._shape.widths) if "stock" in self._values else len(self.widths)
        return [at for at in self.places if at.row < rows and self._rows[at.row][at.column] == BLANK]

    @property
    def missing_cards(self) -> list[str]:
        entered = {word for row in self.rows for word in row}
        return [card for card in self.cards if card not in entered]

    def is_untouched(self, row: int) -> bool:
        return self._rows[row] == self._padded(row, self._kept[row])

    def repeats_kept_row(self, cells: list[Cell]) -> bool:
        """A table that is pasted after a shuffle includes the rows that were finished before it."""
        return len(cells) in self.widths and self._understood([cell.text for cell in cells]) in self._kept

    # Edits. One that raises a `Fault` changes nothing.

    def put(self, word: str) -> None:
        """The word goes into the cell at the cursor, which moves on to the next blank one."""
        row, column = self.cursor
        self._rows[row][column] = word
        if row == len(self._shape.widths):
            self._values.pop("stock", None)
        self._advance()

    def erase(self) -> None:
        """Clears the cell at the cursor, or the one before it if that is blank already."""
        index = self.places.index(self.cursor)
        if index and self.cursor in self.blanks:
            self.cursor = self.places[index - 1]
        self._rows[self.cursor.row][self.cursor.column] = BLANK

    def clear_row(self, row: int) -> None:
        self._rows[row] = self._padded(row, self._kept[row])
        self.cursor = Place(row, 0)
        self._advance()

    def skip_row(self) -> None:
        self.cursor = next((at for at in self.blanks if at.row > self.cursor.row), self.cursor)

    def set_value(self, label: str, text: str) -> None:
        """Without `text`, the label counts as not given."""
        given = sections_of(self._shape, f"{label}: {text}")
        self._values.pop(label, None)
        if text.strip():
            self._take_values(given)

    def take_table(self, text: str) -> None:
        """Takes all the rows from a whole position, in any form that a file may have."""
        found = sections_of(self._shape, text)
        arrange(found)
        for number, row in enumerate(found.rows):
            self._rows[number] = [cell.text or GAP for cell in row]
        self.remarks, self._assumed = [remark.text.strip() for remark in found.remarks], found.assumptions
        self._take_values(found)

    def take_part(self, part: Sections, *, runs_on: bool = False) -> None:
        """Takes some rows and labelled lines. With `runs_on`, a lone line may go on into the next rows."""
        if len(self.remarks) + len(part.remarks) > _MOST_REMARKS:
            raise Fault(Kind.REMARK, f"more than {_MOST_REMARKS} lines are no rows of cards")
        before = [list(row) for row in self._rows], self.cursor
        try:
            for cells in map(written, part.rows):
                self._take_line(cells, runs_on=runs_on and len(part.rows) == 1)
        except Fault:
            self._rows, self.cursor = before
            raise
        self.remarks += [remark.text.strip() for remark in part.remarks]
        self._take_values(part)

    def part_of(self, text: str) -> Sections:
        return sections_of(self._shape, text, is_part=True)

    # The verdict.

    def read(self) -> Entered | Problem | None:
        """`None` if nothing is wrong so far, but a cell is still blank."""
        found, place_of = self._sections()
        try:
            check_cards(found.shape, list(place_of), meanings(found.shape, found.words()))
            if self.blanks:
                return None
            return Entered(read_sections(found, self._checked), in_one_line(found.assumptions))
        except PazienzaError as error:
            return Problem(Kind.RULES, str(error))
        except Fault as fault:
            places = [place_of[cell] for cell in (fault.cell, fault.twin) if cell in place_of]
            # A cell that a shuffle cannot have changed is the last to be doubted.
            places.sort(key=lambda at: at.column < len(self._kept[at.row]))
            is_in_a_row = fault.kind is Kind.RULES and fault.line in range(1, len(found.rows) + 1)
            row = places[0].row if places else fault.line - 1 if fault.line and is_in_a_row else None
            return Problem(fault.kind, fault.cause, row, tuple(places))

    def _checked(self, strict: str) -> str:
        engine_of(self.rules).setup(self.rules, strict, 0)  # Only this names the card at fault.
        self._check(strict)
        return strict

    def _sections(self) -> tuple[Sections, dict[Cell, Place]]:
        """The draft as the sections of a file: the remarks, then the rows, then the labelled lines."""
        shape, height = self._shape, len(self._shape.widths)
        rows = [[Cell(word, number) for word in row] for number, row in enumerate(self._rows, 1)]
        place_of = {rows[at.row][at.column]: at for at in self.places}
        values = {label: replace(value, line=height + 1) for label, value in self._values.items()}
        if shape.stock_size and "stock" not in values:
            top = [cell for row in rows[height:] for cell in written(row)]
            values["stock"] = Value(height + 1, "?", [[*top, Cell("?", height + 1)]])
        remarks = [Line(0, text) for text in self.remarks]
        found = Sections(shape, rows[:height], [], values, remarks, list(self._assumed))
        if shape.is_pyramid and not any(map(CARD.fullmatch, found.words())):
            found.shape = replace(shape, has_suits=False)
        return found, place_of

    # Where a typed line goes.

    def _take_values(self, found: Sections) -> None:
        deck = found.values.pop("deck", None)
        self._values |= ({"stock": deck} if deck and deck.cells else {}) | found.values
        if "stock" in self._values and self._shape.shows_stock_top:
            self._rows[-1] = [BLANK]
        self._advance()

    def _take_line(self, cells: list[Cell], *, runs_on: bool) -> None:
        words, label, row = [cell.text for cell in cells], cells[0].place, self.cursor.row
        room = [at for at in self.blanks if at.row == row]
        if label:
            self._set_row(self._row_labelled(label), words)
        elif self.repeats_kept_row(cells):
            return
        elif (runs_on and (len(words) != self.widths[row] or len(words) == len(self.blanks))) or (
            not self.is_untouched(row) and len(words) <= len(room)
        ):
            self._run_on(words)
        else:
            # A row that was left short must not swallow the next line of a paste.
            untouched = (at.row for at in self.blanks if at.row >= row and self.is_untouched(at.row))
            self._set_row(next(untouched, row) if room else row, words)

    def _row_labelled(self, label: str) -> int:
        rows = {str(number + 1): number for number in range(len(self._shape.widths))}
        if label not in rows:
            raise Fault(Kind.ROWS, f"there is no row {label}: the rows are 1 to {len(rows)}")
        return rows[label]

    def _run_on(self, words: list[str]) -> None:
        if len(words) > len({self.cursor, *self.blanks}):
            raise Fault(Kind.ROWS, f"{counted(len(words), 'card')} do not fit into the blank cells")
        for word in words:
            self.put(word)

    def _set_row(self, row: int, words: list[str]) -> None:
        """`words` are the whole row, or what follows its kept cards, with or without the gap after those."""
        kept, width = self._kept[row], self.widths[row]
        understood = self._understood(words)
        if len(words) < width and understood[: len(kept)] != kept:
            repeats_gap = kept[-1:] == understood[:1] == [GAP]
            words = kept + (words[1:] if repeats_gap else words)
        if len(words) > width:
            raise Fault(Kind.ROWS, f"row {row + 1} has {counted(width, 'cell')}, not {len(words)}")
        self._rows[row] = self._padded(row, words)
        self.cursor = Place(row, 0)
        self._advance()
        self._fill_last_cell(row)

    def _fill_last_cell(self, row: int) -> None:
        """Where the whole deck is on the table, the cell that is typed last can be left out."""
        last_row = max(number for number, kept in enumerate(self._kept) if len(kept) < self.widths[number])
        if self._shape.stock_size or row != last_row or self.blanks != [Place(row, self.widths[row] - 1)]:
            return
        word, *others = self.missing_cards or [GAP]
        if not others:
            self.put(word)
            self._assumed.append(Assumption(f"only {word} was left, so it is in the last cell"))

    def _advance(self) -> None:
        blanks = self.blanks
        later = [at for at in blanks if at >= self.cursor]
        self.cursor = (later or blanks or [self.cursor])[0]

    def _padded(self, row: int, words: list[str]) -> list[str]:
        return words + [BLANK] * (self.widths[row] - len(words))

    def _understood(self, words: list[str]) -> list[str]:
        names = meanings(self._shape, words)
        return [self._on_table(names.get(word, word)) for word in words]

    def _on_table(self, name: str) -> str:
        return GAP if name in self._shape.deck and name not in self.cards else name
