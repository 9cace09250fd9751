"""Makes lines of cells into rows that have the widths of the game's table.

Tolerated:
- a row that wraps onto further lines, except in a pyramid;
- a spreadsheet's empty cells for gaps, and empty rows and columns round its table;
- row numbers and coordinates, if they count up in the order of reading.

An empty cell becomes a gap only where it can be nothing else, because it may hide a forgotten card.
"""

import re
from collections import deque
from collections.abc import Sequence

from pazienza._base.errors import quoted
from pazienza._text.findings import Fault, Kind
from pazienza._text.shape import Shape
from pazienza._text.tokens import Cell, written

Lines = list[list[Cell]]  # The cells of each line of the text, however many there are.
Rows = list[list[Cell]]  # The cells of each row of the table, with the widths that the game has.

_MARK_THE_GAPS = "write -- for each gap"
# One number or letter of a cell's place: "b12" has two.
_COORDINATE = re.compile(r"\d+|[a-z]")


def fit_rows(shape: Shape, lines: Lines, empty_rows: Lines) -> Rows:
    """The one way in which `lines` make the table. `empty_rows` are the spreadsheet's rows without a card."""
    without_empty_cells = [written(line) for line in lines]
    try:
        return _joined(shape, without_empty_cells)
    except Fault:
        if without_empty_cells == lines and not empty_rows:
            raise
    # The written cells alone do not fill the table, so some of the empty ones must be gaps.
    are_empty_rows_last = bool(empty_rows) and empty_rows[0][0].line > lines[-1][0].line
    if shape.is_pyramid and are_empty_rows_last:
        cleared = max(0, len(shape.widths) - len(lines))  # Play clears a pyramid from its last row up.
        lines = lines + empty_rows[:cleared]
    return _without_margin(shape, lines)


def check_order(rows: Rows) -> None:
    """Cells are taken in the order of reading, so any row numbers or coordinates must agree with it."""
    cells, row_numbers, column_numbers = [], [], []
    for row_number, row in enumerate(rows):
        for column_number, cell in enumerate(row):
            if cell.place:
                cells.append(cell)
                row_numbers.append(row_number)
                column_numbers.append(column_number)
    if not cells:
        return
    first = cells[0]
    # Nobody numbers just one row, so a single number is more likely a card that has lost its suit.
    if all((cell.text, cell.line, cell.place) == (first.text, first.line, first.place) for cell in cells):
        cause = f"{quoted(first.place)} is not a card: correct it, or remove it if it only numbers a row"
        raise Fault(Kind.CARD, cause, first.line)
    constant, consecutive = [0] * len(cells), range(len(cells))
    allowed = constant, consecutive, row_numbers, column_numbers
    # For the places (0,0), (0,1) and (1,0), this checks the series 0 0 1 and then the series 0 1 0.
    for series in zip(*map(_coordinates, cells), strict=False):
        if not any(_from_zero(series) == _from_zero(numbers) for numbers in allowed):
            cause = "the row numbers or coordinates do not count up from the top: put them in order"
            raise Fault(Kind.ROWS, cause, first.line)


def _from_zero(numbers: Sequence[int]) -> list[int]:
    """People start counting at 0, at 1 or at "a", so only the distance from the first number matters."""
    return [number - numbers[0] for number in numbers]


def _coordinates(cell: Cell) -> list[int]:
    return [int(part) if part.isdigit() else ord(part) for part in _COORDINATE.findall(cell.place.lower())]


def _without_margin(shape: Shape, lines: Lines) -> Rows:
    """Empty columns on the left may be a margin, gaps that every row has, or some of each.

    Every width of the margin is tried, and exactly one must give a table.
    """
    empty_columns = min(_indent(line) for line in lines if written(line))
    most_gaps = shape.widths[0] - 1  # The first row must keep room for a card.
    narrowest = max(0, empty_columns - most_gaps)
    tables, faults = [], []
    for margin in range(narrowest, empty_columns + 1):
        # An empty row that ends within the margin is kept whole, because its cells hold its line's number.
        trimmed = [line[margin:] if len(line) > margin else line for line in lines]
        try:
            tables.append(_spreadsheet_rows(shape, trimmed))
        except Fault as fault:
            faults.append(fault)
    if not tables:
        raise faults[-1]
    if len(tables) > 1:
        cause = f"the empty first column may be gaps or a margin: {_MARK_THE_GAPS}"
        raise Fault(Kind.ROWS, cause, lines[0][0].line)
    return tables[0]


def _spreadsheet_rows(shape: Shape, lines: Lines) -> Rows:
    rows = _joined(shape, lines)
    # A separator at the end of a line is a gap only if all lines are padded alike: to one length, or by one
    # number of cells. Otherwise it may be a stray one, in a row that lacks a card.
    length_of = {line[0].line: len(line) for line in lines}
    unwrapped = [row for row in rows if row[0].line == row[-1].line]
    lengths = {length_of[row[0].line] for row in unwrapped}
    paddings = {length_of[row[0].line] - len(row) for row in unwrapped}
    empty_end = next((row[-1] for row in unwrapped if not row[-1].text), None)
    if empty_end and len(lengths) > 1 and len(paddings) > 1:
        cause = f"the empty last cell may be a spare separator: {_MARK_THE_GAPS}"
        raise Fault(Kind.ROWS, cause, empty_end.line)
    return rows


def _joined(shape: Shape, lines: Lines) -> Rows:
    """Each row from the next line, or from the next few if it wraps."""
    rows, unread = [], deque(lines)
    for number, width in enumerate(shape.widths, 1):
        if not unread:
            cause = f"the rows end after {number - 1}, but {shape.game} has {len(shape.widths)}"
            raise Fault(Kind.ROWS, cause, lines[-1][0].line)
        first_line = unread[0][0].line
        row = _next_row(shape, unread, width)
        if len(row) != width:
            raise Fault(Kind.ROWS, _wrong_width(shape, number, row), first_line)
        rows.append(row)
    if unread:
        advice = "; a pile starts with its label, such as 'stock:'" if shape.stock_size else ""
        cause = f"one row too many: the table of {shape.game} has ended{advice}"
        raise Fault(Kind.ROWS, cause, unread[0][0].line)
    return rows


def _next_row(shape: Shape, unread: deque[list[Cell]], width: int) -> list[Cell]:
    line = unread.popleft()
    row = _without_padding(line)
    if len(row) <= width <= len(line):  # The line's words fit, and its empty cells fill the rest of the row.
        return line[:width]
    # Empty cells beside a line break are not taken for gaps, so a row that has one there comes out short.
    while not shape.is_pyramid and len(row) < width and unread:
        indent = _indent(unread[0])
        rest = _without_padding(unread[0])[indent:]
        if len(shape.widths) > 1 and len(row) + len(rest) > width:
            break  # That line is the next row, and this one is short.
        row += rest
        unread.popleft()
    return row


def _wrong_width(shape: Shape, number: int, row: list[Cell]) -> str:
    width = shape.widths[number - 1]
    subject = f"row {number}" if len(shape.widths) > 1 else "the table"
    cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
    extent = f" up to line {row[-1].line}" if row and row[-1].line > row[0].line else ""
    advice = f": {_MARK_THE_GAPS}" if len(row) < width else ""
    return f"{subject} has {cells}{extent}, but in {shape.game} it has {width}{advice}"


def _indent(line: list[Cell]) -> int:
    """How many empty cells come before the first word."""
    return line.index(written(line)[0])


def _without_padding(line: list[Cell]) -> list[Cell]:
    """The cells up to the last word."""
    words = written(line)
    return line[: line.index(words[-1]) + 1] if words else []
