"""What the page asks about a real table: its first layout, the layout after a shuffle, or one card."""

import re
import warnings
from contextlib import suppress
from itertools import islice

from pazienza._base.errors import at_line, escaped, quoted
from pazienza._base.limits import LONGEST_POSITION
from pazienza._core import Game, ParseError, PazienzaError
from pazienza._play.cells import Cells
from pazienza._play.session import Session
from pazienza._rules import AnyRules
from pazienza._text.shape import GAP
from pazienza._text.tokens import is_row, scan_row, written
from pazienza._text.words import plain
from pazienza._views import VIEWS, shapes
from pazienza._views.film import Json, card_data, table_data


class Form:
    """For the move that `session` awaits, or else for a new game.

    An answer is text that the engine takes, or else a reply for the page, which keeps the form open.
    """

    def __init__(self, rules: AnyRules, session: Session | None = None) -> None:
        self._rules, self._session, self._cells = rules, session, Cells(rules)
        self._view, self._widths = VIEWS[rules.name], rules._shape.widths
        self._labels = () if session else rules._shape.labels
        self._kept = session.view.kept_by_shuffle(session.game) if session else [[] for _ in self._widths]

    def data(self) -> Json:
        session, kept, table = self._session, self._kept, self._rules._description
        if session and kept is None:
            return {"question": "Which card turned up?", "palette": list(map(card_data, session.game.unseen))}
        if session and (entered := session.table_to_correct):
            kept = [line.split() for line in entered.splitlines()]
        rows = [row + [""] * (width - len(row)) for row, width in zip(kept or [], self._widths, strict=False)]
        # A face-up top of the stock is one more cell, after the rows.
        stock = [self._view.piles(table)["stock"]] if table.shows_stock_top else []
        return {
            "question": "How do the cards lie after the redeal?" if session else "How do your cards lie?",
            "palette": list(map(card_data, self._cells.cards.values())),
            "table": table_data(self._view, table),
            "rows": rows + [[""] for _ in stock],
            "under": [shapes.pile_label("stock", at) for at in stock],
            "gap": GAP,
            "labels": self._labels,
        }

    def filled(self, cells: list[str], labelled: dict[str, str]) -> str | Json:
        """The answer to a form whose cells are all entered."""
        for word, name in zip(cells, self._view.places(self._rules._description).values(), strict=False):
            if bool(word) == bool(labelled.get(name, "").strip()):
                raise ParseError(
                    f"{name}: {'give its top card or a list' if word else 'nothing is entered yet'}"
                )
        rest = iter(cells)
        rows = "\n".join(" ".join(islice(rest, width)) for width in self._widths)
        try:
            return self._checked(self._completed(rows, labelled, *rest))
        except PazienzaError as error:
            # The lines of that text are the form's rows, and then its labels.
            line = error.line if isinstance(error, ParseError) else None
            row = line if line and line <= len(self._widths) else None
            words = re.sub(r"\bline (\d+:? ?)", r"row \1" if row else "", str(error))
            return {"fault": escaped(words), "row": row}

    def typed(self, text: str, labelled: dict[str, str]) -> str | Json:
        """Less than a whole table gives the words for its cells."""
        if self._kept is None or len(text) > LONGEST_POSITION:
            return self._checked(text)
        for whole in self._completed(text, labelled), self._completed(text, labelled, is_stock_given=True):
            with suppress(PazienzaError):
                return self._checked(whole)
        return self._parts(text)

    def _completed(self, text: str, labelled: dict[str, str], *top: str, is_stock_given: bool = False) -> str:
        unknown = {} if is_stock_given or "stock" not in self._labels else {"stock": " ".join([*top, "?"])}
        lines = unknown | {label: value for label, value in labelled.items() if value.strip()}
        return "\n".join([text, *(f"{label}: {value}" for label, value in lines.items())])

    def _checked(self, text: str) -> str:
        if self._session and (move := self._session.awaited):
            self._session.game.copy().play(move, text)
        else:
            laid_out(self._rules, text)
        return text

    def _parts(self, text: str) -> Json:
        lines, labelled = [], {}
        faults: list[str] = []
        for number, line in enumerate(plain(text).splitlines(), 1):
            label, _, value = line.partition(":")
            cells = written(scan_row(self._rules._shape, number, line))
            if label.strip().lower() in self._labels:
                labelled[label.strip().lower()] = value.strip()
            elif cells:
                row, words = cells[0].place, [self._cells.read(cell.text) for cell in cells]
                is_unknown_row = row not in ("", *map(str, range(1, len(self._widths) + 1)))
                if is_unknown_row or (len(cells) > 2 and not is_row(self._rules._shape, cells)):
                    raise at_line(number, f"{quoted(line)} is no row of cards such as 7h qs 10d")
                lines.append({"row": int(row or 0), "words": words})
                faults += filter(None, map(self._cells.fault, words))
        return {"lines": lines, "labelled": labelled, "fault": next(iter(faults), "")}


def laid_out(rules: AnyRules, text: str) -> tuple[Game, str]:
    """The game at a real table, and what the reader has to say of it."""
    with warnings.catch_warnings(record=True, action="always") as notes:
        game = rules.setup(text)
    return game, "".join(f" Note: {note.message}." for note in notes)
