"""Finds the cells of a line, and passes over the decoration round them."""

import re
from typing import NamedTuple

from pazienza._text.shape import GAP, Shape
from pazienza._text.words import FACE_DOWN, GAP_MARK, RANK, SUIT, may_be_card

_TOKEN = re.compile(
    r"""(?P<place> (?: [(\[] \d\d?,\ ?\d\d? [)\]] | (?:\[\d\d?\]){1,2}(?=[:=]) | r\d\d?c\d\d? ) [:=]?
        | (?:\d\d?,|[a-z])? \d\d? (?:[:=]|(?=[(\[])) ) (?=[\s(\[]*+[^,;|])  # (0,3), r1c4, A4: or 3[
    | (?P<empty> [(\[{<] \s*+ [)\]}>] )
    | (?P<tag> [(\[] \w [)\]] | >\w< | <\w> )
    | (?P<delimiter> [,;|] )
    | (?P<tab> \t )
    | (?P<word> [^\s,;|()\[\]{}<>`\u2500-\u257f]+ )""",
    re.I | re.VERBOSE,
)
_ROW_LABEL = re.compile(
    r"""(?P<margin> [\s,;|]*+ ) (?: trumps: | (?P<word> row | line | r(?=\ ?\d) )? \ ?
        (?P<name> \d\d? | [a-g] ) (?: (?P<mark> [.)] | \ ?[:=] ) | (?=[\s,;|]) (?!,\d\d?[:=]) ) )""",
    re.I | re.VERBOSE,
)
_OTHER_PIECES = r"T\d\d?|FOOL|--|\.\.|__|XX|\?\?|[-._+]"
_PIECES = [re.compile(f"{card}|{_OTHER_PIECES}", re.I) for card in (RANK + SUIT, SUIT + RANK)]


class Cell(NamedTuple):
    text: str  # As it was typed. A sheet's empty cell has none.
    line: int
    place: str = ""  # A label or coordinates before it.


def scan_row(shape: Shape, number: int, text: str) -> list[Cell]:
    """The cells after a row's label, whose separator leaves a margin. A bare 7 or F may be a card instead."""
    label = _ROW_LABEL.match(text)
    if label is None or (not (label["word"] or label["mark"]) and may_be_card(shape, label["name"] or "")):
        return scan(shape, number, text)
    return scan(shape, number, label["margin"] + text[label.end() :], label["name"] or "")


def scan(shape: Shape, number: int, text: str, place: str = "") -> list[Cell]:
    tokens = [(token.lastgroup, token[0]) for token in _TOKEN.finditer(text)]
    separator = "delimiter" if any(kind == "delimiter" for kind, _ in tokens) else "tab"
    is_sheet = separator == "delimiter" or "\t" in text.strip()
    fields: list[list[Cell]] = [[]]
    for kind, token in tokens:
        if kind == separator:
            fields.append([])
        elif kind == "place":
            place = token
        elif kind != "tab":
            # Programs tag a gap with a letter or a digit, but in a pyramid that may be a rank.
            is_gap = kind == "empty" or (kind == "tag" and not shape.is_pyramid)
            for word in [GAP] if is_gap else _pieces(token.strip("()[]<>*") or token, is_sheet):
                fields[-1].append(Cell(word, number, place))
                place = ""
    if any(len(field) > 1 for field in fields):
        # Spaces set the cells apart, so a tab or a comma beside them is only layout.
        return [cell for field in fields for cell in field]
    return [field[0] if field else Cell("", number, place) for field in fields]


def written(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.text]


def is_row(shape: Shape, cells: list[Cell]) -> bool:
    words = [cell.text for cell in written(cells)]
    cards = sum(may_be_card(shape, word) or bool(FACE_DOWN.fullmatch(word)) for word in words)
    gaps = sum(bool(GAP_MARK.fullmatch(word)) for word in words)
    # Gap marks alone do not make a row of "- Sunday -", nor one card of "KS - Sunday".
    return cards + gaps >= len(words) or 2 * cards > len(words)


def _pieces(word: str, is_sheet: bool) -> list[str]:
    """The cells in a word, which may be cards without spaces. "Casa" is not, nor "7H." in a sheet."""
    is_whole = is_sheet or GAP_MARK.fullmatch(word) or (word.isalpha() and word.istitle())
    readings = (piece.findall(word) for piece in _PIECES if not is_whole)
    return next((pieces for pieces in readings if "".join(pieces) == word), [word])
