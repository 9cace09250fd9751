"""A position, from the user's text to the strict form, and an engine's error back to the user's line."""

import difflib
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pazienza._errors import ParseError, PositionFault
from pazienza._limits import LONGEST_POSITION
from pazienza._loose.lines import Line, Shape
from pazienza._loose.rows import cut, fit_rows, is_one_column
from pazienza._loose.sections import Sections, sections
from pazienza._loose.words import (
    EMPTY_PILE,
    GAP,
    UNKNOWN_PILE,
    card_named,
    cell_named,
    may_count_redeals,
    why_no_card,
)
from pazienza._messages import quoted

T = TypeVar("T")

_UNKNOWN_STOCK = "stock: ?"
# A spreadsheet may give a whole number a decimal point.
_COUNT = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_LONGEST_CARD = 3


class _StrictLine(NamedTuple):
    text: str
    sources: list[Line]


def read_position(shape: Shape, text: str, parse_strict: Callable[[str], T]) -> T:
    """Give the strict form of `text` to an engine's `parse_strict`, and return what that returns."""
    strict = _strict_lines(shape, text)
    try:
        return parse_strict("\n".join(line.text for line in strict))
    except PositionFault as fault:
        raise _in_users_terms(fault, strict) from None


def has_unknown_stock(shape: Shape, text: str) -> bool:
    return any(line.text == _UNKNOWN_STOCK for line in _strict_lines(shape, text))


def _strict_lines(shape: Shape, text: str) -> list[_StrictLine]:
    if not isinstance(text, str):
        raise TypeError(f"a position is a string, not {type(text).__name__}")
    if len(text) > LONGEST_POSITION:
        raise ParseError(f"the position is too long: the limit is {LONGEST_POSITION:,} characters")
    if '"pazienza-replay"' in text and text.lstrip().startswith(("{", "[")):
        raise ParseError("this is a replay, not a position")
    found = sections(shape, text)
    for label, (line, *_) in found.labelled.items():
        if label not in shape.labels:
            raise line.fault(f"{shape.game} has no '{label}:' line")
    _label_a_whole_stock(shape, found)
    rows = _rows(shape, found)
    _check_title(shape, found)
    return (
        rows + (_piles(shape, found.labelled) if "stock" in shape.labels else []) + _redeals(found.labelled)
    )


def _label_a_whole_stock(shape: Shape, found: Sections) -> None:
    """In a fresh deal the cards after the table can only be the stock, unless a second line is the waste."""
    lines, lengths = (
        [Line(line.number, line.words) for line in found.rows],
        (sum(shape.widths), shape.dealt_stock_size),
    )
    cards = [card_named(word) for line in lines for word in line.cells]
    if shape.dealt_stock_size and "stock" not in found.labelled and len(cards) == sum(lengths) and all(cards):
        table, stock = cut(lines, lengths)
        if len(stock) == 1 or is_one_column(stock):
            found.rows, found.labelled["stock"] = table, stock
            found.labelled.setdefault("waste", [Line(stock[0].number, [])])


def _rows(shape: Shape, found: Sections) -> list[_StrictLine]:
    if len(found.rows) < len(shape.widths):
        _check_lost_row(shape, found)
    if not found.rows:
        raise ParseError("no position found: no line or JSON list is a row of cards")
    for line in found.rows:
        _check_words(shape, line, cell_named)
    try:
        rows = fit_rows(shape, found.rows, found.blanks)
    except ParseError as error:
        if not found.title:
            raise
        raise ParseError(f"{error} (line {found.title[-1].number} was read as a title)") from None
    cells = ([cell_named(cell) or GAP for line in row for cell in line.cells] for row in rows)
    return [_StrictLine(" ".join(row), sources) for row, sources in zip(cells, rows, strict=True)]


def _check_lost_row(shape: Shape, found: Sections) -> None:
    """Where a row is lacking, a "title" that looks like one is a mistyped row."""
    for line in found.title[-1:] if found.rows else found.title:
        short_words = sum(len(word) <= _LONGEST_CARD for word in line.words)
        cards = sum(bool(card_named(word)) for word in line.words)
        if len(line.words) <= shape.widths[0] < 2 * short_words or shape.widths[0] < 2 * cards:
            _check_words(shape, line, cell_named)


def _check_words(shape: Shape, line: Line, read: Callable[[str], str | None]) -> None:
    for word in line.words:
        if read(word):
            continue
        if label := _label_meant(shape, line):
            raise line.fault(f"cannot read {quoted(line.words[0])}: write '{label}:'")
        if cell_named(word):
            raise line.fault(f"a pile has no gaps, so {quoted(word)} cannot stand in it")
        is_prose = word.isalpha() and len(word) > _LONGEST_CARD
        raise line.fault(why_no_card(word) + ("; a remark starts with #" if is_prose else ""))


def _label_meant(shape: Shape, line: Line) -> str | None:
    if _may_count_redeals(shape, line):
        return "redeals"
    close = difflib.get_close_matches(line.words[0].lower().split(":")[0], shape.labels, n=1, cutoff=0.75)
    return close[0] if close else None


def _may_count_redeals(shape: Shape, line: Line) -> bool:
    return "redeals" in shape.labels and may_count_redeals(" ".join(line.words))


def _check_title(shape: Shape, found: Sections) -> None:
    """A title is dropped, so it must not be the only place that tells of a pile or of the redeals."""
    for line in found.title:
        label = _label_meant(shape, line)
        has_a_value = ":" in line.words[0] or any(
            card_named(word) or word.isdigit() for word in line.words[1:2]
        )
        if label and label not in found.labelled and (has_a_value or _may_count_redeals(shape, line)):
            raise line.fault(
                f"this title may be about the {label}: give a line '{label}: ...', or start it with #"
            )


def _piles(shape: Shape, labelled: dict[str, list[Line]]) -> list[_StrictLine]:
    if "stock" not in labelled:
        raise ParseError("the 'stock:' line is missing: leave it empty, list the cards, or write 'stock: ?'")
    piles = {label: _pile(shape, label, lines) for label, lines in labelled.items() if label != "redeals"}
    if "waste" not in piles:
        for _, *more in labelled.values():
            if more:
                raise more[0].fault("these cards may be the waste: add a 'waste:' line, even if it is empty")
        piles["waste"] = _StrictLine("waste:", labelled["stock"])
    return [piles[label] for label in shape.labels if label in piles]


def _pile(shape: Shape, label: str, lines: list[Line]) -> _StrictLine:
    words = [word for line in lines for word in line.words]
    if len(words) == 1 and EMPTY_PILE.fullmatch(words[0]):
        return _StrictLine(f"{label}:", lines)
    for line in lines:
        if any(map(UNKNOWN_PILE.fullmatch, line.words)):
            if label == "stock" and len(words) == 1:
                return _StrictLine(_UNKNOWN_STOCK, lines)
            raise line.fault("only a whole stock can be unknown: write 'stock: ?' with nothing after it")
        _check_words(shape, line, card_named)
    return _StrictLine(" ".join([f"{label}:", *filter(None, map(card_named, words))]), lines)


def _redeals(labelled: dict[str, list[Line]]) -> list[_StrictLine]:
    if "redeals" not in labelled:
        return []
    (line,) = labelled["redeals"]
    count = " ".join(line.words)
    match = _COUNT.fullmatch(count)
    if match is None:
        raise line.fault(f"'redeals:' takes the number of redeals left, not {quoted(count)}")
    return [_StrictLine(f"redeals: {int(match[1])}", [line])]


def _in_users_terms(fault: PositionFault, strict: list[_StrictLine]) -> ParseError:
    """An engine's fault, at the user's line and with the user's names for its card."""

    def spellings(line: Line) -> list[str]:
        return [word for word in line.words if fault.card and card_named(word) == fault.card]

    typed = dict.fromkeys(word for line in strict for source in line.sources for word in spellings(source))
    notes = (f" ({quoted(word)} is read as {fault.card})" for word in typed if word.upper() != fault.card)
    cause = fault.cause + "".join(notes)
    if fault.line is None:
        return ParseError(cause)
    sources = strict[min(fault.line, len(strict)) - 1].sources
    # Of a card that stands twice in one wrapped row, the second is at fault.
    return next(filter(spellings, reversed(sources)), sources[0]).fault(cause)
