"""What the page asks about a real table: its first layout, the layout after a shuffle, or one card."""

import re
from itertools import islice

from pazienza._base.errors import at_line, escaped, quoted
from pazienza._base.limits import LONGEST_POSITION
from pazienza._core import ParseError, PazienzaError
from pazienza._play.cells import Cells
from pazienza._play.session import Session
from pazienza._rules import AnyRules
from pazienza._text.scanner import is_row, scan_row, written
from pazienza._text.shape import GAP
from pazienza._text.words import plain
from pazienza._views import VIEWS
from pazienza._views.film import Json, card_data, table_data


class Form:
    """For the move that `session` awaits, or else for a new game."""

    def __init__(self, rules: AnyRules, session: Session | None = None) -> None:
        self._rules, self._session, self._cells = rules, session, Cells(rules)
        self._widths, self._labels = rules._shape.widths, () if session else rules._shape.labels
        # A face-up top of the stock is one more cell, after the rows.
        self._top = [""] if session is None and rules._shape.shows_stock_top else []

    def data(self) -> Json:
        session, palette = self._session, tuple(self._cells.cards.values())
        kept = session.view.kept_by_shuffle(session.game) if session else [[] for _ in self._widths]
        if session and kept is None:
            return {"question": "Which card turned up?", "palette": list(map(card_data, session.game.unseen))}
        if session and (table := session.table_to_correct):
            kept = [line.split() for line in table.splitlines()]
        rows = [row + [""] * (width - len(row)) for row, width in zip(kept or [], self._widths, strict=False)]
        return {
            "question": "How do the cards lie after the redeal?" if session else "How do your cards lie?",
            "palette": list(map(card_data, palette)),
            "table": table_data(VIEWS[self._rules.name], self._rules._description),
            "rows": [*rows, self._top] if self._top else rows,
            "gap": GAP,
            "labels": self._labels,
        }

    def text(self, cells: list[str], labelled: dict[str, str]) -> str:
        """The position that a filled form stands for."""
        lines = {label: value for label, value in labelled.items() if value.strip()}
        names = VIEWS[self._rules.name].places(self._rules._description).values()
        for word, name in zip(cells, names, strict=False):
            if word and name in lines:
                raise ParseError(f"the {name} is entered twice: erase its card on the table, or its list")
            if not (word or name in lines):
                raise ParseError(f"{name}: nothing is entered yet")
        rest = iter(cells)
        rows = [" ".join(islice(rest, width)) for width in self._widths]
        if "stock" in self._labels:
            lines.setdefault("stock", " ".join([*rest, "?"]))
        return "\n".join([*rows, *(f"{label}: {value}" for label, value in lines.items())])

    def reply(self, text: str, *, is_typed: bool) -> Json | None:
        """`None` if the engine takes `text`. Otherwise its reason, or the cells that were typed so far."""
        try:
            if self._session and (move := self._session.awaited):
                self._session.game.copy().play(move, text)
            else:
                self._rules.setup(text, 0)
        except PazienzaError as error:
            is_card = bool(self._session and self._session.game.unseen)
            if is_typed and not is_card and len(text) <= LONGEST_POSITION:
                return self._typed(text)
            return self._fault(error)
        return None

    def _fault(self, error: PazienzaError) -> Json:
        """The lines of a form's text are its rows, and then its labels."""
        line = error.line if isinstance(error, ParseError) else None
        row = line if line and line <= len(self._widths) else None
        words = re.sub(r"\bline (?=\d)", "row ", str(error)) if row else re.sub(r"line \d+: ", "", str(error))
        return {"fault": escaped(words), "row": row}

    def _typed(self, text: str) -> Json:
        lines, labelled = [], {}
        for number, line in enumerate(plain(text).splitlines(), 1):
            label, _, value = line.partition(":")
            cells = written(scan_row(self._rules._shape, number, line))
            if label.strip().lower() in self._labels:
                labelled[label.strip().lower()] = value.strip()
            elif len(cells) > 2 and not is_row(self._rules._shape, cells):
                raise at_line(number, f"{quoted(line)} is no row of cards")
            elif cells:
                lines.append([self._cells.read(cell.text) for cell in cells])
        faults = (self._cells.fault(word) for line in lines for word in line)
        return {"lines": lines, "labelled": labelled, "fault": next(filter(None, faults), "")}
