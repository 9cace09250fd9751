"""A position, from the user's text to the strict form, and an engine's error back to the user's line."""

import difflib
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pazienza._errors import ParseError, PositionFault
from pazienza._limits import LONGEST_POSITION
from pazienza._loose.lines import Line, Sections, sections
from pazienza._loose.rows import Shape, fit_rows
from pazienza._loose.words import EMPTY_PILE, GAP, UNKNOWN_PILE, card_named, cell_named, why_no_card
from pazienza._messages import quoted

if TYPE_CHECKING:
    from pazienza._rules import Rules

T = TypeVar("T")

_ROMAN = Shape("roman", (1, 2, 3, 4, 5, 6), ("stock", "waste", "removed"), wraps=False)
_TRUMPS_ROW = Shape("trumps-row", (14, 14, 14, 14, 22), ("redeals",), wraps=True)
_MONTANA = Shape("montana", (13, 13, 13, 13), ("redeals",), wraps=True)
_SHAPES = {shape.game: shape for shape in (_ROMAN, _TRUMPS_ROW, _MONTANA)}
# A spreadsheet may give a whole number a decimal point.
_COUNT = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_LONGEST_CARD = 3


class _StrictLine(NamedTuple):
    text: str
    sources: list[Line]


def read_position(rules: "Rules[Any]", text: str, parse_strict: Callable[[str], T]) -> T:
    """Give the strict form of `text` to an engine's `parse_strict`, and return what that returns."""
    if not isinstance(text, str):
        raise TypeError(f"a position is a string, not {type(text).__name__}")
    if len(text) > LONGEST_POSITION:
        raise ParseError(f"the position is too long: the limit is {LONGEST_POSITION:,} characters")
    shape, found = _SHAPES[rules.name], sections(text)
    for label, (line, *_) in found.labelled.items():
        if label not in shape.labels:
            raise line.fault(f"{shape.game} has no '{label}:' line")
    strict = _rows(shape, found)
    _check_title(shape, found)
    strict += _piles(found.labelled) if shape is _ROMAN else _redeals(found.labelled)
    try:
        return parse_strict("\n".join(line.text for line in strict))
    except PositionFault as fault:
        where = "" if fault.line is None else f"line {fault.line}: "
        raise ParseError(_in_users_terms(where + fault.cause, strict)) from None
    except ParseError as error:
        raise ParseError(_in_users_terms(str(error), strict)) from None


def _rows(shape: Shape, found: Sections) -> list[_StrictLine]:
    if len(found.rows) < len(shape.widths):
        _check_lost_row(shape, found)
    if not found.rows:
        is_json = bool(found.title) and found.title[0].words[0].startswith(("{", "["))
        raise ParseError(
            "this is JSON, not a position" if is_json else "no position found: no line is a row of cards"
        )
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
    close = difflib.get_close_matches(line.words[0].lower().split(":")[0], shape.labels, n=1, cutoff=0.75)
    return close[0] if close else None


def _check_title(shape: Shape, found: Sections) -> None:
    """A title is dropped, so it must not be the only place that tells of a pile or of the redeals."""
    for line in found.title:
        label = _label_meant(shape, line)
        if not (":" in line.words[0] or any(card_named(word) or word.isdigit() for word in line.words[1:2])):
            label = None
        if "redeals" in shape.labels and re.search(r"re-?deal", " ".join(line.words), re.IGNORECASE):
            label = "redeals"
        if label and label not in found.labelled:
            raise line.fault(
                f"this title may be about the {label}: give a line '{label}: ...', or start it with #"
            )


def _piles(labelled: dict[str, list[Line]]) -> list[_StrictLine]:
    if "stock" not in labelled:
        raise ParseError("the 'stock:' line is missing: leave it empty, list the cards, or write 'stock: ?'")
    piles = {label: _pile(label, lines) for label, lines in labelled.items()}
    if "waste" not in piles:
        for _, *more in labelled.values():
            if more:
                raise more[0].fault("these cards may be the waste: add a 'waste:' line, even if it is empty")
        piles["waste"] = _StrictLine("waste:", labelled["stock"])
    return [piles[label] for label in _ROMAN.labels if label in piles]


def _pile(label: str, lines: list[Line]) -> _StrictLine:
    words = [word for line in lines for word in line.words]
    if len(words) == 1 and EMPTY_PILE.fullmatch(words[0]):
        return _StrictLine(f"{label}:", lines)
    for line in lines:
        if any(map(UNKNOWN_PILE.fullmatch, line.words)):
            if label == "stock" and len(words) == 1:
                return _StrictLine("stock: ?", lines)
            raise line.fault("only a whole stock can be unknown: write 'stock: ?' with nothing after it")
        _check_words(_ROMAN, line, card_named)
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


def _in_users_terms(message: str, strict: list[_StrictLine]) -> str:
    """An engine's message, with the user's line numbers and the user's names for its cards."""
    named = {word for word in re.findall(r"\w+", message) if card_named(word) == word}

    def users_line(match: re.Match[str]) -> str:
        sources = strict[min(int(match[1]), len(strict)) - 1].sources
        # Of a card that stands twice in one wrapped row, the second is at fault.
        holding = [line for line in sources if named.intersection(map(card_named, line.words))]
        return f"line {(holding[-1] if holding else sources[0]).number}"

    typed = (word for line in strict for source in line.sources for word in source.words)
    renamed = {word: card for word in typed if (card := card_named(word)) in named and word.upper() != card}
    notes = "".join(f" ({quoted(word)} is read as {card})" for word, card in renamed.items())
    return re.sub(r"\bline ([0-9]+)", users_line, message) + notes
