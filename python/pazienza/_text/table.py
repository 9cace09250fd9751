"""Arranges the cards of a position as the table and the stock, where its lines do not say which are which.

Tolerated, each with an assumption that says how it was read:
- all the cells in one line, or one in each line, or a pyramid's cards wrapped like a paragraph;
- a whole deal without a label, where the cards after the table are the stock.

A pyramid is always read from its peak, and lines that suggest otherwise are refused. A stock is always read
from its top, since its cards cannot show their direction.
"""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, islice

from pazienza._text.findings import Assumption, Fault, Kind, listed
from pazienza._text.rows import Lines, Rows, check_order, fit_rows
from pazienza._text.sections import Sections, Value
from pazienza._text.shape import Shape
from pazienza._text.tokens import Cell, written
from pazienza._text.words import may_be_card, meanings

# The lines of a paragraph differ by a card or two, because "10H" is longer than "7H".
_RAGGED_EDGE = 2


def arrange(sections: Sections) -> None:
    """Leaves exactly the table's rows in `sections.rows`, and any stock in `sections.values`."""
    if not sections.rows:
        raise Fault(Kind.TEXT, "no position found: no line or JSON list is a row of cards")
    _check_peak_is_first(sections.shape, sections.rows)
    if sections.shape.stock_size and "stock" not in sections.values:
        _separate_stock(sections)
    if sequence := _as_one_sequence(sections):
        sections.rows = _cut_into_rows(sections.shape, sequence)
        order = "from the peak down" if sections.shape.is_pyramid else "from the top"
        sections.assumptions.append(Assumption(f"the table was read row by row, {order}"))
    else:
        sections.rows = fit_rows(sections.shape, sections.rows, sections.empty_rows)
    check_order(sections.rows)


def _check_peak_is_first(shape: Shape, lines: Lines) -> None:
    lengths = tuple(len(written(line)) for line in lines[:3])
    widths_from_base = shape.widths[::-1]
    if shape.is_pyramid and lengths == widths_from_base[:3]:
        cause = "the lines get shorter, as if from the base or by diagonals"
        raise Fault(Kind.ORDER, f"{cause}: write the rows from the peak down", lines[0][0].line)


def _separate_stock(sections: Sections) -> None:
    """If the rows hold a whole deal, moves the cards after the table into the stock."""
    shape, lines = sections.shape, [written(line) for line in sections.rows]
    cells = [cell for line in lines for cell in line]
    if not all(may_be_card(shape, cell.text) for cell in cells):
        return
    if len(cells) != len(shape.deck):
        # With over half of a stock beyond the table, this is a miscounted deal rather than a miscounted row.
        is_meant_as_deal = len(cells) > shape.size + shape.stock_size // 2
        if is_meant_as_deal and not sections.values.keys() & {"waste", "removed"}:
            raise _wrong_count(shape, cells)
        return
    line_ends = list(accumulate(map(len, lines)))
    may_start_with_stock = len(lines[0]) == shape.stock_size
    if shape.size in line_ends:
        table_lines = line_ends.index(shape.size) + 1
        sections.rows, stock = lines[:table_lines], lines[table_lines:]
    elif _is_paragraph(lines) and not may_start_with_stock:
        sections.rows, stock = [cells[: shape.size]], [cells[shape.size :]]
    else:
        advice = "start at the peak, and write 'stock:' before the stock"
        raise Fault(Kind.ROWS, f"the lines do not show which cards are the stock: {advice}", cells[0].line)
    sections.values["stock"] = Value(stock[0][0].line, "", stock)
    sections.assumptions.append(
        Assumption(f"the last {shape.stock_size} cards were read as the stock, top first")
    )


def _wrong_count(shape: Shape, cells: list[Cell]) -> Fault:
    if len(cells) >= len(shape.deck) + shape.size:
        cause = f"there are {len(cells)} cards, which is several deals: give each its own file"
        return Fault(Kind.TEXT, cause, cells[len(shape.deck)].line)
    meaning_of = meanings(shape, [cell.text for cell in cells])
    typed = Counter(meaning_of.get(cell.text, cell.text) for cell in cells)
    deck = Counter(shape.deck if shape.has_suits else shape.ranks * 4)
    count = f"there are {len(cells)} cards and no 'stock:' line, but a whole deal has {len(shape.deck)}"
    if len(cells) < len(shape.deck):
        return Fault(Kind.MISSING_CARD, f"{count}. Missing: {listed([*(deck - typed).elements()])}")
    return Fault(Kind.DUPLICATE, f"{count}. Too many: {listed([*(typed - deck).elements()])}")


def _as_one_sequence(sections: Sections) -> Lines | None:
    """The lines, if they list the cells one after another with no regard to the rows."""
    shape, lines = sections.shape, [written(line) for line in sections.rows]
    if len(lines) == 1 and len(lines[0]) > max(shape.widths):
        return sections.rows  # A spreadsheet's empty cells are gaps here.
    is_tall = len(lines) > len(shape.widths) or len(lines + sections.empty_rows) >= shape.size
    is_column = is_tall and all(len(line) == 1 for line in lines)
    is_wrapped = shape.is_pyramid and sum(map(len, lines)) == shape.size and _is_paragraph(lines)
    # Empty rows in a column may be gaps or mere spacing. They are dropped, so gaps there must be written.
    return lines if is_column or is_wrapped else None


def _is_paragraph(lines: Lines) -> bool:
    """Whether every line but the last is about as long as the longest."""
    longest = max(map(len, lines))
    return all(len(line) >= longest - _RAGGED_EDGE for line in lines[:-1])


def _cut_into_rows(shape: Shape, lines: Lines) -> Rows:
    # To `fit_rows`, a sequence is a table of one row that may wrap. It then checks the number of cells.
    one_long_row = replace(shape, widths=(shape.size,), is_pyramid=False)
    cells = iter(fit_rows(one_long_row, lines, [])[0])
    return [list(islice(cells, width)) for width in shape.widths]
