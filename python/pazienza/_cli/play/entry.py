"""A real table, typed row by row. Slips are asked about once every row is in, so a paste goes through."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from pazienza._core import PazienzaError
from pazienza._play.cells import Cells
from pazienza._rules import AnyRules
from pazienza._text.shape import GAP
from pazienza._text.tokens import is_row, scan_row, written
from pazienza._text.words import plain
from pazienza._views.view import counted

_Row = list[str]


class _Slip(NamedTuple):
    """A question about a cell, a whole row, or the whole table."""

    question: str
    row: int | None = None
    column: int | None = None


_STOCK_TOP = _Slip("Which card is on top of the stock?")


class TableEntry:
    """`kept` is how each row is known to start. `check` raises for a table that the rules cannot give."""

    def __init__(self, rules: AnyRules, kept: Sequence[_Row], check: Callable[[str], object]) -> None:
        self._shape, self._kept, self._check = rules._shape, kept, check
        self._cells = Cells(rules)
        self.rows = [list(start) for start in kept]
        self._to_type = [row for row, width in enumerate(self._shape.widths) if len(kept[row]) < width]
        self._waiting = list(self._to_type)
        self._labelled: dict[str, str] = {}
        # Of a card that stands twice, the cell that the player has said is right.
        self._confirmed: set[tuple[int, int]] = set()
        self._slip: _Slip | None = None
        self._remark = ""

    @classmethod
    def of_a_deal(cls, rules: AnyRules) -> "TableEntry":
        entry = cls(rules, [[] for _ in rules._shape.widths], rules.setup)
        if rules._shape.stock_size and not rules._shape.shows_stock_top:
            entry._labelled["stock"] = "stock: ?"
        return entry

    @property
    def text(self) -> str:
        return "\n".join([*map(" ".join, self.rows), *self._labelled.values()])

    @property
    def is_ready(self) -> bool:
        return not self._waiting and self._slip is None

    @property
    def question(self) -> str:
        if self._waiting:
            row = self._waiting[0]
            left = counted(self._shape.widths[row] - len(self.rows[row]), "cell")
            ask = f"Type {'the rest of ' if self.rows[row] else ''}row {row + 1}: {left}, as in 7h qs 10d --."
        elif self._slip is not None:
            ask = self._slip.question
        else:
            lines = " or ".join(f"'{label}:'" for label in self._shape.labels if label != "stock")
            under_way = "" if any(self._kept) else f" For a game under way, add a line {lines}."
            ask = f"Press Enter if this is your table, or correct a row as in '2: 7h ...'.{under_way}"
        return f"{self._remark} {ask}".strip()

    def take(self, line: str) -> bool:
        """Whether the line was meant for the table. One that is not ready takes every line."""
        line, self._remark = plain(line).strip().strip(".") if "..." in line else plain(line), ""
        cells = written(scan_row(self._shape, 0, line))
        words, place = [self._cells.read(cell.text) for cell in cells], cells[0].place if cells else ""
        if (label := re.match(r"\s*(\w+)\s*:", line.lower())) and label[1] in self._shape.labels:
            self._labelled[label[1]] = line
        elif words and not is_row(self._shape, cells) and (len(words) > 2 or place or self.is_ready):
            self._remark = "" if self.is_ready else "That is no row of cards."
            return not self.is_ready
        elif place.isdecimal() and 1 <= int(place) <= len(self.rows):
            self._set_row(int(place) - 1, words)
        elif self.is_ready:
            return False
        elif words and self._waiting:
            self._add(words)
        elif words:
            self._correct(words)
        self._slip = None if self._waiting else self._find_slip()
        return True

    def undo(self) -> bool:
        """Ask again for the last row that was typed, if there is one."""
        typed = [row for row in self._to_type if self.rows[row] != self._kept[row]]
        for row in typed[-1:]:
            self.rows[row], self._waiting = list(self._kept[row]), sorted({row, *self._waiting})
        return bool(typed)

    def _add(self, words: _Row) -> None:
        row, widths = self._waiting[0], self._shape.widths
        if len(words) == sum(widths):
            cells = iter(words)
            self.rows, self._waiting = [list(islice(cells, width)) for width in widths], []
        elif words not in self._kept or len(words) < widths[row]:  # A pasted table repeats the finished rows.
            so_far = self.rows[row][len(self._kept[row]) :]
            self._set_row(row, so_far + words if len(self.rows[row]) + len(words) <= widths[row] else words)

    def _set_row(self, row: int, words: _Row) -> None:
        """`words` are the whole row, or what follows its sequence, with or without the gap after that."""
        kept, width = self._kept[row], self._shape.widths[row]
        if len(words) < width and words[: len(kept)] != kept:
            words = kept + words[1:] if kept[-1:] == words[:1] == [GAP] else kept + words
        self.rows[row] = words
        # Only the last row may go on in another line: any other would swallow the next one of a paste.
        if self._waiting != [row] or len(words) >= width or self._fill_in(row):
            self._waiting = [other for other in self._waiting if other != row]

    def _fill_in(self, row: int) -> bool:
        """Where the whole deck is on the table, its last cell need not be typed."""
        missing = self._missing() or [GAP]
        if self._shape.stock_size or len(missing) > 1 or len(self.rows[row]) + 1 != self._shape.widths[row]:
            return False
        self.rows[row] += missing
        self._remark = f"Only {missing[0]} was left, so it is in the last cell."
        return True

    def _correct(self, words: _Row) -> None:
        _, row, column = self._slip or _Slip("")
        if self._slip is _STOCK_TOP:
            if len(words) == 1 and words[0] in self._missing():
                self._labelled["stock"] = f"stock: {words[0]} ?"
            else:
                self._remark = "It must be one card that is not in the pyramid."
        elif row is not None and column is not None and len(words) == 1:
            if self.rows[row][column] == words[0]:
                self._confirmed = {(row, column)}
            self.rows[row][column] = words[0]
        elif row is not None:
            self._set_row(row, words)

    def _missing(self) -> _Row:
        return [card for card in self._cells.cards if all(card not in row for row in self.rows)]

    def _find_slip(self) -> _Slip | None:
        missing = self._missing()
        hint = f" Missing: {' '.join(missing)}." if 0 < len(missing) < 6 else ""
        places: dict[str, tuple[int, int]] = {}
        for row, (cells, width) in enumerate(zip(self.rows, self._shape.widths, strict=True)):
            if len(cells) != width:
                return _Slip(
                    f"Row {row + 1} has {counted(len(cells), 'cell')}, not {width}.{hint} Type it again.", row
                )
            for column, word in enumerate(cells):
                here = row, column
                if word in places:
                    here, other = (places[word], here) if self._is_certain(*here) else (here, places[word])
                    fault = f"{word} is also in row {other[0] + 1}, column {other[1] + 1}."
                elif not (fault := self._cells.fault(word)):
                    places |= {} if word == GAP else {word: here}
                    continue
                return _Slip(f"{fault}{hint} What is in row {here[0] + 1}, column {here[1] + 1}?", *here)
        if self._shape.shows_stock_top and "stock" not in self._labelled:
            return _STOCK_TOP
        try:
            self._check(self.text)
        except PazienzaError as error:
            return _Slip(
                f"This cannot be the table: {error}. Type a line again, as in '2: 7h ...' for row 2."
            )
        return None

    def _is_certain(self, row: int, column: int) -> bool:
        return (row, column) in self._confirmed or column < len(self._kept[row])
