"""The questions that the terminal asks about a draft of a real table, and what each typed line does to it."""

from pazienza._core import PazienzaError, card_named
from pazienza._play.draft import BLANK, Draft, Place
from pazienza._play.draft_check import EnteredTable, EntryError, check_draft
from pazienza._play.draft_text import read_part, repeats_kept_row, take_part, take_table
from pazienza._text.findings import Fault, Kind
from pazienza._text.sections import Sections
from pazienza._text.tokens import Cell, written
from pazienza._views.view import counted

# In lines. The whole paste is read again after each of them, so its length needs a limit.
_LONGEST_PASTE = 200
_MOST_MISSING_NAMED = 5
_MOST_CARDS_OF_A_MOVE = 2


class TableEntry:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        # A paste arrives line by line, and some forms of a position can only be read as a whole.
        self._pasted: list[str] = []
        self.refusal = ""  # Why the last line was not taken.
        self._check()

    @property
    def table(self) -> EnteredTable | None:
        """The finished table, once nothing is wrong with it."""
        return self._checked if isinstance(self._checked, EnteredTable) else None

    @property
    def lines(self) -> list[str]:
        """The table as it is understood."""
        draft = self.draft
        rows = [" ".join(word or "?" for word in _without_blank_end(row)) for row in draft.rows]
        lines = [f"{number}: {row}" for number, row in enumerate(rows[: draft.height], 1)]
        lines += [f"stock: {top} ?" for top in rows[draft.height :] if top]
        return lines + [f"{label}: {text}" for label, text in draft.values.items()]

    @property
    def question(self) -> str:
        if self._error:
            return f"{self.refusal} {self._ask_about(self._error)}".strip()
        if self.draft.blanks:
            return f"{self.refusal} {self._ask_for_row()}".strip()
        labels = [label for label in self.draft.shape.labels if label != "stock"]
        lines = " or ".join(f"'{label}:'" for label in labels if label not in self.draft.values)
        under_way = f" For a game under way, add a line {lines}." if lines else ""
        ask = f"Press Enter if this is your table, or correct a row as in '2: 7h ...'.{under_way}"
        return f"{self.refusal} {ask}".strip()

    @property
    def _error(self) -> EntryError | None:
        """What is wrong, but only once every row is in: a paste's next line must not pass for an answer."""
        return self._checked if isinstance(self._checked, EntryError) and self.draft.is_table_full else None

    def wants(self, line: str) -> bool:
        """Whether a line is for the table, and no move or command. An unfinished table wants every line."""
        if self.table is None:
            return True
        try:
            part = read_part(self.draft, line)
        except Fault:
            return True
        cells = [cell for row in part.rows for cell in written(row)]
        if part.values or ": " in line or any(cell.place for cell in cells):
            return True
        # A card that is not on the table cannot be a move, so the line must continue a pasted stock.
        new_cards = self.draft.cards.keys() - self.table.strict.split()
        if any(card_named(cell.text) in new_cards for cell in cells):
            return True
        return len(cells) > _MOST_CARDS_OF_A_MOVE and not self._is_move(line)

    def take(self, line: str) -> None:
        try:
            self._take(line, read_part(self.draft, line))
        except Fault as fault:
            self.refusal = _sentence(fault.cause)
            if fault.kind is Kind.ORDER:
                self._drop_rows()
            if fault.kind is Kind.ROWS:
                self.draft.skip_row()  # Or the next line of a paste would land in this row.
            self._check()

    def undo(self) -> bool:
        """Ask again for the last row that was typed, if there is one."""
        typed = [row for row in range(len(self.draft.widths)) if not self.draft.is_untouched(row)]
        if typed:
            self.draft.clear_row(typed[-1])
        self._pasted, self.refusal = [], ""
        self._check()
        return bool(typed)

    def _drop_rows(self) -> None:
        """Clear the table: a paste has turned out to be in the wrong order, so its rows are misplaced."""
        for row in reversed(range(len(self.draft.widths))):
            self.draft.clear_row(row)
        self.refusal += " Type undo to start again."

    def _is_move(self, line: str) -> bool:
        try:
            self.draft.rules.move(line)
        except PazienzaError:
            return False
        return True

    def _take(self, line: str, part: Sections) -> None:
        draft, error = self.draft, self._error
        cells = [cell for row in part.rows for cell in written(row)]
        is_full = not draft.blanks
        if is_full:
            self.refusal = ""
        if error and error.places and len(cells) == 1 and not cells[0].place:
            self._answer(error, cells[0].text)
            return
        if error and error.kind is Kind.REMARK and line.lower() == "skip":
            draft.remarks, self._pasted = [], []
        elif self._corrects_a_row(cells):
            self._pasted = []
            take_part(draft, part)
        elif not self._completes_a_paste(line):
            if is_full and cells and not repeats_kept_row(draft, cells):
                raise Fault(Kind.ROWS, "the table is full: to replace a row, start with its number")
            take_part(draft, part)
        self._check()

    def _corrects_a_row(self, cells: list[Cell]) -> bool:
        """Whether the line is the row that is asked about, or a numbered row of a table that is full."""
        is_numbered = bool(cells and cells[0].place)
        fits_the_row = len(cells) == self.draft.widths[self.draft.cursor.row]
        return (is_numbered and not self.draft.blanks) or (self._error is not None and fits_the_row)

    def _answer(self, error: EntryError, word: str) -> None:
        """If the player confirms one of two equal cards, the other is asked about."""
        before = self.draft.rows
        self._pasted = []
        self.draft.put(word)
        if self.draft.rows == before:
            self._ask_first(error._replace(places=error.places[::-1]))
        else:
            self._check()

    def _completes_a_paste(self, line: str) -> bool:
        self._pasted = [*self._pasted[-_LONGEST_PASTE:], line]
        # The line may also be a whole table by itself, whatever came before it.
        for lines in self._pasted, [line]:
            try:
                take_table(self.draft, "\n".join(lines))
            except Fault as fault:
                if fault.kind is Kind.ORDER:
                    raise
                continue
            self._pasted, self.refusal = lines, ""
            return True
        return False

    def _check(self) -> None:
        self._checked = check_draft(self.draft)
        if self._error:
            self._ask_first(self._error)

    def _ask_first(self, error: EntryError) -> None:
        """Point the draft at the error's first cell, so that an answer goes there."""
        self._checked = error
        if error.row is not None:
            self.draft.select(error.places[0] if error.places else Place(error.row, 0))

    def _ask_for_row(self) -> str:
        draft, row = self.draft, self.draft.cursor.row
        if row == draft.height:
            return "Which card is on top of the stock?"
        blanks = draft.rows[row].count(BLANK)
        if draft.is_untouched(row):
            rest = "the rest of " if blanks < draft.widths[row] else ""
            return f"Type {rest}row {row + 1}: {counted(blanks, 'cell')}, as in 7h qs 10d --."
        has = f"Row {row + 1} has {counted(draft.widths[row] - blanks, 'cell')}, not {draft.widths[row]}."
        return f"{has}{self._missing()} Type the rest, or all of it again."

    def _ask_about(self, error: EntryError) -> str:
        if error.kind is Kind.REMARK:
            return f"{_sentence(error.cause)} Or type skip to leave it out."
        if not error.places:
            return f"This cannot be the table: {error.cause}. Type a line again, as in '2: 7h ...' for row 2."
        here, *twins = error.places
        cause = _sentence(error.cause)
        if twins:
            cause = f"{self.draft.rows[here.row][here.column]} is also {self._where(twins[0])}."
        return f"{cause}{self._missing()} What is {self._where(here)}?"

    def _where(self, place: Place) -> str:
        if place.row == self.draft.height:
            return "on top of the stock"
        return f"in row {place.row + 1}, column {place.column + 1}"

    def _missing(self) -> str:
        cards = self.draft.missing_cards
        return f" Missing: {' '.join(cards)}." if 0 < len(cards) <= _MOST_MISSING_NAMED else ""


def _without_blank_end(row: list[str]) -> list[str]:
    length = max((count for count, word in enumerate(row, 1) if word != BLANK), default=0)
    return row[:length]


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}."
