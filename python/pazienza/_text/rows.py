"""From lines of cells to rows of the right widths: wrapped rows joined, a sheet's padding taken off."""

import re
from itertools import islice
from operator import sub

from pazienza._base.errors import at_line, quoted
from pazienza._core import ParseError
from pazienza._text.scanner import Cell, written
from pazienza._text.shape import Shape

_Lines = list[list[Cell]]
_MARK_THE_GAPS = "write -- for each gap"


def fit_rows(shape: Shape, lines: _Lines, blanks: _Lines) -> _Lines:
    """The one way in which `lines` make the rows of `shape`."""
    if not lines:
        raise ParseError("no position found: no line or JSON list is a row of cards")
    marked = list(map(written, lines))
    is_one_line = len(lines) == 1 and len(marked[0]) > max(shape.widths)
    is_tall = len(lines) > len(shape.widths) or len(lines + blanks) >= sum(shape.widths)
    if len(shape.widths) > 1 and (is_one_line or (is_tall and max(map(len, marked)) == 1)):
        one_row = shape._replace(widths=(sum(shape.widths),), is_pyramid=False)
        cells = iter(fit_rows(one_row, lines if is_one_line else marked, [])[0])
        return [list(islice(cells, width)) for width in shape.widths]
    try:
        return _rows(shape, marked)  # Where every cell is written out, empty ones are only layout.
    except ParseError:
        if marked == lines and not blanks:
            raise
    # Only the last rows of a pyramid can be empty. After a blank line used as spacing, who knows?
    if shape.is_pyramid and blanks and blanks[0][0].line > lines[-1][0].line:
        lines = lines + blanks[: max(0, len(shape.widths) - len(lines))]
    # Empty columns on the left are a margin, or gaps that every row has, or some of each.
    empty_columns = min(line.index(written(line)[0]) for line in lines if written(line))
    readings, faults = [], []
    for margin in range(max(0, empty_columns - shape.widths[0] + 1), empty_columns + 1):
        try:
            readings.append(_sheet_rows(shape, [line[margin:] or line for line in lines]))
        except ParseError as fault:
            faults.append(fault)
    if len(readings) > 1:
        raise at_line(lines[0][0].line, f"the empty first column may be gaps or a margin: {_MARK_THE_GAPS}")
    if not readings:
        raise faults[-1]
    return readings[0]


def check_order(rows: _Lines) -> None:
    """Labels and coordinates are dropped, so each of their parts must follow the order of reading."""
    cells = [cell for row in rows for cell in row if cell.place]
    if len(set(cells)) == 1:  # A lone 7 is a mistyped card, or a count.
        raise at_line(cells[0].line, f"{quoted(cells[0].place)} is not a card, nor one of several labels")
    spots = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell.place]
    orders = [0] * len(cells), range(len(cells)), *zip(*spots, strict=True)
    for part in zip(*(re.findall(r"\d+|[a-z]", cell.place.lower()) for cell in cells), strict=False):
        numbers = [int(sign) if sign.isdigit() else ord(sign) for sign in part]
        if all(len(set(map(sub, numbers, order))) > 1 for order in orders):
            raise at_line(cells[0].line, "the labels do not count up from the top: put them in order")


def _sheet_rows(shape: Shape, lines: _Lines) -> _Lines:
    rows = _rows(shape, lines)
    # A delimiter at a line's end is a gap only if the other lines show that it is not a habit.
    lengths = {line[0].line: len(line) for line in lines}
    whole = [(lengths[row[0].line], row) for row in rows if row[0].line == row[-1].line]
    if len({length for length, _ in whole}) > 1 and len({length - len(row) for length, row in whole}) > 1:
        for last in (row[-1] for _, row in whole if not row[-1].text):
            raise at_line(last.line, f"the empty last cell may be a spare separator: {_MARK_THE_GAPS}")
    return rows


def _rows(shape: Shape, lines: _Lines) -> _Lines:
    rows, remaining, count = [], iter(lines), len(shape.widths)
    for index, width in enumerate(shape.widths):
        if (line := next(remaining, None)) is None:
            raise at_line(lines[-1][0].line, f"the rows end after {index}, but {shape.game} has {count}")
        # An empty cell beside a line break is not taken for a gap, so such a row comes out short.
        row = line[:width] if len(_trim_end(line)) <= width <= len(line) else _trim_end(line)
        while not shape.is_pyramid and len(row) < width and (more := next(remaining, None)):
            cells = _trim_end(more)[more.index(written(more)[0]) :]
            if count > 1 and len(row) + len(cells) > width:
                break
            row += cells
        if len(row) != width:
            what = f"row {index + 1}" if count > 1 else "the table"
            where = f" up to line {row[-1].line}" if row and row[-1].line > row[0].line else ""
            found = f"{len(row)} cell{'' if len(row) == 1 else 's'}{where}"
            advice = f": {_MARK_THE_GAPS}" if len(row) < width else ""
            raise at_line(line[0].line, f"{what} has {found}, but in {shape.game} it has {width}{advice}")
        rows.append(row)
    if extra := next(remaining, None):
        advice = "; a pile starts with its label, such as 'stock:'" if shape.stock_size else ""
        raise at_line(extra[0].line, f"one row too many: the table of {shape.game} has ended{advice}")
    return rows


def _trim_end(cells: list[Cell]) -> list[Cell]:
    return cells[: max((count for count, cell in enumerate(cells, 1) if cell.text), default=0)]
