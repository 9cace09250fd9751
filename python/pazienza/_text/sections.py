"""The lines of a position, sorted into rows, labelled values and remarks."""

import re

from pazienza._base.errors import at_line
from pazienza._text.lines import numbered_lines
from pazienza._text.scanner import Cell, is_row, scan, scan_row, written
from pazienza._text.shape import Shape
from pazienza._text.words import CARD, may_be_card

_REDEAL, _LEFT, _SPACE = "(?:re-?deal|(?:re-?)?shuffle)s?", "(?:left|remaining)", r"[\s,;|]*+"
_REDEALS_LEFT = rf"\b(?:{_REDEAL}[ _-]*+{_LEFT}|{_LEFT}[ _-]*+{_REDEAL})"
_PILE = rf"(?P<pile>stock|waste|removed)(?:[ _]?pile)?(?: +{_LEFT})?(?: ?\((?P<size>\d\d?)(?: cards?)?\))?"
# After a word, as in "max redeals:", a name is no label.
_NAME = rf"(?:(?P<left>{_REDEALS_LEFT})|(?<![a-z]{{3}} )(?<!of |in )(?<![\w-])(?:{_PILE}|re-?deals))"
_LABEL = re.compile(rf"{_NAME} *+[:=]", re.I)
# Without a colon, "Stock market game" is a title, and "2 redeals left 5 moves" is unclear.
_PROSE = r"[\s,;|(]*+(?!none|empty|unknown)(?:[a-z]{3,}|[io][fnst]|up|to)\b"
_NO_COLON = rf"^{_SPACE}(?>{_NAME})(?!\w| *+[:=]|{_PROSE})|{_REDEALS_LEFT}(?={_SPACE}\d++(?! [a-z]))"
_AS_LABELS = {
    rf"^{_SPACE}(\d+|no) ++(?:{_REDEALS_LEFT}|re-?deals?)\W*+$": r"redeals: \1 left",
    rf"(?:^|  |[,;|(\t] ?| - |have )(\d++) {_REDEALS_LEFT}\b(?!\s*+[:=\d])": r"  redeals left: \1 ",
    _NO_COLON: r"\g<0>:",
}
_NEXT_KEY = re.compile(r"\b[a-z_]{3,}+ *+[:=]|(?<=\d)(?:  | ?[,;|\t])\W*+[a-z][a-z ]{2,20}[:=]|$", re.I)
_HEADING = re.compile(r"\W*+(?!(?:row|line) ?[\da-f]\b|trumps:)(?:[a-z_]{3}[\w ]{0,30}|id|[g-z])[:=]", re.I)
_COLUMN_LABELS = "abcdefghijklmnopqrstuvwxyz", *("".join(map(str, range(first, 100))) for first in (0, 1))


class Sections:
    def __init__(self, shape: Shape, text: str) -> None:
        lines = numbered_lines(text)
        rows = (cells for line in lines if is_row(shape, cells := scan_row(shape, *line)))
        has_suits = not shape.is_pyramid or any(CARD.fullmatch(cell.text) for row in rows for cell in row)
        self.shape = shape._replace(has_suits=has_suits)
        self.rows: list[list[Cell]] = []
        self.blanks: list[list[Cell]] = []  # A sheet's spacing, or rows with no card left.
        self.values: dict[str, list[Cell]] = {}  # Each starts with an empty cell in its label's line.
        self.remarks: list[tuple[int, str]] = []
        self._pile: list[Cell] | None = None
        for number, line in lines:
            for spelling, label in _AS_LABELS.items():
                line = re.sub(spelling, label, line, flags=re.I)
            self._add(number, line)
        if shape.stock_size and "stock" not in self.values:
            self._label_a_whole_stock([cell for row in self.rows for cell in written(row)])

    def _add(self, number: int, text: str) -> None:
        heading = _HEADING.match(text)
        pile = self._pile if self.rows else None  # Above the rows, the next line may be the peak.
        cells = (scan if pile else scan_row)(self.shape, number, text[heading.end() if heading else 0 :])
        has_cards = is_row(self.shape, cells)
        # Once the cards have begun, a line of short words is mistyped cards.
        is_prose = not has_cards and (re.search("[A-Za-z]{4}", text) or not (self._pile or self.rows))
        if label := _LABEL.search(text):
            self._add_labelled(number, text, label)
        elif heading and has_cards and len(written(cells)) >= sum(self.shape.widths) - self.shape.gaps:
            self.remarks.append((number, heading[0]))
            self.rows.append(cells)
        elif not heading and not written(cells):
            self.blanks += [cells] if self.rows and not pile and len(cells) > 1 else []
        elif _labels_columns(text) and not (pile and has_cards):
            return
        elif heading or is_prose:
            self.remarks.append((number, text))
            self._pile = None
        elif pile:
            pile += written(cells)
        else:
            self.rows.append(cells)
            self._pile = None

    def _add_labelled(self, number: int, text: str, label: re.Match[str]) -> None:
        """A status line may hold several labels, with remarks between them."""
        name = (label["pile"] or "redeals").lower()
        if name not in self.shape.labels:
            raise at_line(number, f"{self.shape.game} has no '{name}:' line")
        if name in self.values:
            raise at_line(number, f"'{name}:' stands twice, here and in line {self.values[name][0].line}")
        end = next(_NEXT_KEY.finditer(text, label.end())).start()
        cells = written(scan(self.shape, number, text[label.end() : end]))
        if label["size"] and int(label["size"]) != sum(may_be_card(self.shape, cell.text) for cell in cells):
            raise at_line(number, f"the {name} has {label['size']} cards: list each one, or drop the count")
        # After "redeals left" the first number is plain, whatever follows it.
        cells = [*cells[:1], Cell("left", number)] if label["left"] else cells
        self.values[name] = [Cell("", number), *cells]
        for rest in filter(re.compile(r"\w").search, (text[: label.start()], text[end:])):
            self._add(number, rest)
        if end == len(text):
            self._pile = self.values[name] if label["pile"] else None

    def _label_a_whole_stock(self, cells: list[Cell]) -> None:
        """In a fresh deal the cards after the table are the stock, unless a second line may be the waste."""
        table, stock = cells[: sum(self.shape.widths)], cells[sum(self.shape.widths) :]
        rows = [table, stock] if len(self.rows) == 1 else list(map(written, self.rows))
        if len(stock) == self.shape.stock_size and all(may_be_card(self.shape, cell.text) for cell in cells):
            for lines in [stock], [[cell] for cell in stock]:
                if rows[-len(lines) :] == lines:
                    self.rows, start = rows[: -len(lines)], Cell("", stock[0].line)
                    self.values = {"stock": [start, *stock], "waste": [start]} | self.values


def _labels_columns(text: str) -> bool:
    """Whether five or more words count up, but for one that may stand over the rows' labels."""
    labels = re.findall(r"\w+|(?<=:)\S", re.sub(r"\b(?:c|col|column)(?=\d)", "", text.lower()))
    runs = ("".join(labels[skip:]) for skip in (0, 1) if len(labels) >= 5)
    return any(count.startswith(run) for run in runs for count in _COLUMN_LABELS)
