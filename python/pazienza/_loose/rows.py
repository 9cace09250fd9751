"""From lines of cells to rows of the right widths: wrapped rows joined, a sheet's padding taken off."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import TypeAlias

from pazienza._errors import ParseError
from pazienza._loose.lines import Line, Shape

Row: TypeAlias = list[Line]
"""The cells of one row, on the user's line or lines."""

_MARK_THE_GAPS = "write -- for each gap"


def fit_rows(shape: Shape, lines: list[Line], blanks: list[Line]) -> list[Row]:
    """The one way in which `lines` make the rows of `shape`."""
    is_one_line = len(lines) == 1 and len(lines[0].words) > max(shape.widths)
    if is_one_line or (len(lines) > len(shape.widths) and is_one_column(lines)):
        return cut(_every_cell(shape, lines), shape.widths)
    try:
        # Where every cell is written out, empty ones are only layout.
        return _rows(shape, [Line(line.number, line.words) for line in lines])
    except ParseError:
        if not blanks and not any("" in line.cells for line in lines):
            raise
    # Only the last rows of a pyramid can be empty. After a blank line used as spacing, who knows?
    if _is_pyramid(shape) and blanks and blanks[0].number > lines[-1].number:
        lines = lines + blanks[: max(0, len(shape.widths) - len(lines))]
    # Empty columns on the left are a margin, or gaps that every row has, or some of each.
    empty_columns = min(line.cells.index(line.words[0]) for line in lines if line.words)
    readings, faults = [], []
    for margin in range(max(0, empty_columns - shape.widths[0] + 1), empty_columns + 1):
        try:
            readings.append(_sheet_rows(shape, [Line(line.number, line.cells[margin:]) for line in lines]))
        except ParseError as fault:
            faults.append(fault)
    if len(readings) > 1:
        raise lines[0].fault(f"the empty first column may be gaps or a margin: {_MARK_THE_GAPS}")
    if not readings:
        raise faults[-1]
    return readings[0]


def is_one_column(lines: list[Line]) -> bool:
    return all(len(line.words) == 1 for line in lines)


def cut(lines: list[Line], lengths: Iterable[int]) -> list[Row]:
    """The cells of `lines`, in parts of these lengths."""
    cells = ((at, cell) for at, line in enumerate(lines) for cell in line.cells)
    return [
        [
            Line(lines[at].number, [cell for _, cell in on_a_line])
            for at, on_a_line in groupby(islice(cells, length), key=lambda cell: cell[0])
        ]
        for length in lengths
    ]


def _every_cell(shape: Shape, lines: list[Line]) -> list[Line]:
    """A whole table on one line or in one column, with just its cells."""
    size, (first, *_) = sum(shape.widths), lines
    count = sum(len(line.words) for line in lines)
    if count == size:
        return [Line(line.number, line.words) for line in lines]
    has_a_spare_separator = len(first.cells) == size + 1 and first.cells[0] and not first.cells[-1]
    if len(lines) == 1 and (len(first.cells) == size or has_a_spare_separator):
        return lines
    advice = f": {_MARK_THE_GAPS}" if count < size else ""
    raise first.fault(f"the table has {count} cells, but in {shape.game} it has {size}{advice}")


def _is_pyramid(shape: Shape) -> bool:
    """Its rows are too short for anyone to wrap, and the last ones may be empty."""
    return shape.widths[0] == 1


def _sheet_rows(shape: Shape, lines: list[Line]) -> list[Row]:
    rows = _rows(shape, lines)
    # A delimiter at a line's end is a gap only if the other lines show that it is not a habit.
    lengths = {line.number: len(line.cells) for line in lines}
    whole = [row[0] for row in rows if len(row) == 1]
    all_as_long = len({lengths[line.number] for line in whole}) == 1
    all_padded_alike = len({lengths[line.number] - len(line.cells) for line in whole}) == 1
    for line in whole:
        if not (line.cells[-1] or all_as_long or all_padded_alike):
            raise line.fault(f"the empty cell at the end may be a gap or a spare separator: {_MARK_THE_GAPS}")
    return rows


def _rows(shape: Shape, lines: list[Line]) -> list[Row]:
    remaining = iter(lines)
    rows = []
    for index, width in enumerate(shape.widths):
        line = next(remaining, None)
        if line is None:
            raise lines[-1].fault(f"the rows end after {index}, but {shape.game} has {len(shape.widths)}")
        if len(_trim_end(line.cells)) <= width <= len(line.cells):
            rows.append([Line(line.number, line.cells[:width])])
            continue
        # An empty cell beside a line break is not taken for a gap, so such a row comes out short.
        row = [Line(line.number, _trim_end(line.cells))]
        count = len(row[0].cells)
        while not _is_pyramid(shape) and count < width and (more := next(remaining, None)):
            cells = _trim_end(more.cells)[more.cells.index(more.words[0]) :]
            if count + len(cells) > width:
                break
            row.append(Line(more.number, cells))
            count += len(cells)
        if count != width:
            where = f" up to line {row[-1].number}" if len(row) > 1 else ""
            advice = f": {_MARK_THE_GAPS}" if count < width else ""
            cells_found = f"{count} cell{'' if count == 1 else 's'}{where}"
            raise line.fault(f"row {index + 1} has {cells_found}, but in {shape.game} it has {width}{advice}")
        rows.append(row)
    if extra := next(remaining, None):
        advice = "; a pile starts with its label, such as 'stock:'" if "stock" in shape.labels else ""
        raise extra.fault(f"one row too many: {shape.game} has {len(shape.widths)}{advice}")
    return rows


def _trim_end(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]
