"""Placing typed or pasted text in the cells of a draft. Text that raises a `Fault` changes nothing."""

from pazienza._play.draft import Draft, Place
from pazienza._text.findings import Assumption, Fault, Kind
from pazienza._text.position import sections_of
from pazienza._text.sections import Sections
from pazienza._text.shape import GAP
from pazienza._text.table import arrange
from pazienza._text.tokens import Cell, written
from pazienza._views.view import counted

_MOST_REMARKS = 100


def take_table(draft: Draft, text: str) -> None:
    """Takes all the rows from a whole position, in any form that a file may have."""
    found = sections_of(draft.shape, text)
    arrange(found)
    for number, row in enumerate(found.rows):
        draft.typed_rows[number] = [cell.text or GAP for cell in row]
    draft.remarks = remarks_in(found)
    draft.assumptions = found.assumptions
    draft.take_values(found)


def read_part(draft: Draft, text: str) -> Sections:
    """Reads text that need not be a whole position."""
    return sections_of(draft.shape, text, is_part=True)


def take_part(draft: Draft, part: Sections, *, may_wrap: bool = False) -> None:
    """Takes some rows and labelled lines. With `may_wrap`, a lone line may go on into the next rows."""
    if len(draft.remarks) + len(part.remarks) > _MOST_REMARKS:
        raise Fault(Kind.REMARK, f"more than {_MOST_REMARKS} lines are no rows of cards")
    rows_before = [list(row) for row in draft.typed_rows]
    cursor_before = draft.cursor
    try:
        for cells in map(written, part.rows):
            _take_line(draft, cells, may_wrap=may_wrap and len(part.rows) == 1)
    except Fault:
        draft.typed_rows = rows_before
        draft.cursor = cursor_before
        raise
    draft.remarks += remarks_in(part)
    draft.take_values(part)


def more_stock(draft: Draft, text: str) -> list[str]:
    """The words of a text that goes on from a full table into the stock. For any other text, none."""
    if not draft.is_table_full:
        return []
    try:
        part = read_part(draft, text)
    except Fault:
        return []
    cells = [cell for row in part.rows for cell in written(row)]
    if part.values or part.remarks or any(cell.place for cell in cells):
        return []
    words = [cell.text for cell in cells]
    on_table = {word for row in draft.rows[: draft.height] for word in row}
    # One card that is on the table is a typing error, but most of them are a table that is entered again.
    repeats_table = 2 * len(on_table.intersection(draft.understood(words))) > len(words)
    fits = len(draft.stock) + len(words) <= draft.shape.stock_size
    return words if fits and not repeats_table else []


def remarks_in(found: Sections) -> list[str]:
    return [remark.text.strip() for remark in found.remarks]


def repeats_kept_row(draft: Draft, cells: list[Cell]) -> bool:
    """A table that is pasted after a shuffle includes the rows that were finished before it."""
    return len(cells) in draft.widths and draft.understood([cell.text for cell in cells]) in draft.kept


def _take_line(draft: Draft, cells: list[Cell], *, may_wrap: bool) -> None:
    words = [cell.text for cell in cells]
    if label := cells[0].place:
        _take_row(draft, _row_labelled(draft, label), words)
    elif repeats_kept_row(draft, cells):
        return
    elif may_wrap and _starts_with_whole_row(draft, words):
        width = draft.widths[draft.cursor.row]
        _take_row(draft, draft.cursor.row, words[:width])
        _take_line(draft, cells[width:], may_wrap=True)
    elif _continues_at_cursor(draft, len(words), may_wrap=may_wrap):
        _put_all(draft, words)
    else:
        _take_row(draft, _next_whole_row(draft), words)


def _starts_with_whole_row(draft: Draft, words: list[str]) -> bool:
    """Whether a line of several rows repeats the cells that a shuffle has left in the cursor's row."""
    row = draft.cursor.row
    kept = draft.kept[row]
    is_longer = len(words) > draft.widths[row]
    return (
        is_longer and bool(kept) and draft.is_untouched(row) and draft.understood(words)[: len(kept)] == kept
    )


def _continues_at_cursor(draft: Draft, count: int, *, may_wrap: bool) -> bool:
    """Whether a line of `count` words fills the next blank cells, and does not replace a row."""
    row = draft.cursor.row
    if may_wrap and (count != draft.widths[row] or count == len(draft.blanks)):
        return True
    room = sum(at.row == row for at in draft.blanks)
    return not draft.is_untouched(row) and count <= room


def _next_whole_row(draft: Draft) -> int:
    """The cursor's row, unless that was left short: it must not swallow the next line of a paste."""
    row = draft.cursor.row
    rows_with_blanks = [at.row for at in draft.blanks]
    if row not in rows_with_blanks:
        return row
    return next((later for later in rows_with_blanks if later >= row and draft.is_untouched(later)), row)


def _row_labelled(draft: Draft, label: str) -> int:
    rows = {str(number + 1): number for number in range(draft.height)}
    if label not in rows:
        raise Fault(Kind.ROWS, f"there is no row {label}: the rows are 1 to {len(rows)}")
    return rows[label]


def _put_all(draft: Draft, words: list[str]) -> None:
    if len(words) > len({draft.cursor, *draft.blanks}):
        raise Fault(Kind.ROWS, f"{counted(len(words), 'card')} do not fit into the blank cells")
    for word in words:
        draft.put(word)


def _take_row(draft: Draft, row: int, words: list[str]) -> None:
    """`words` are the whole row, or what follows its kept cards, with or without the gap after those."""
    kept, width = draft.kept[row], draft.widths[row]
    understood = draft.understood(words)
    if len(words) < width and understood[: len(kept)] != kept:
        repeats_gap = kept[-1:] == understood[:1] == [GAP]
        words = kept + (words[1:] if repeats_gap else words)
    if len(words) > width:
        raise Fault(Kind.ROWS, f"row {row + 1} has {counted(width, 'cell')}, not {len(words)}")
    draft.set_row(row, words)
    _fill_last_cell(draft, row)


def _fill_last_cell(draft: Draft, row: int) -> None:
    """Where the whole deck is on the table, the cell that is typed last can be left out."""
    last_row = max(number for number, kept in enumerate(draft.kept) if len(kept) < draft.widths[number])
    if draft.shape.stock_size or row != last_row or draft.blanks != [Place(row, draft.widths[row] - 1)]:
        return
    word, *others = draft.missing_cards or [GAP]
    if not others:
        draft.put(word)
        draft.assumptions.append(Assumption(f"only {word} was left, so it is in the last cell"))
