"""Finds the cells in one line of a position, and passes over the decoration round them.

Tolerated:
- spaces, tabs, commas, semicolons or bars between cells, and a spreadsheet's empty cells;
- cards without a separator, as in "7h4c", or in "7Q0" where the text has no suits;
- brackets, stars and the lines of boxes round a card;
- empty brackets for a gap, and tags such as ">A<", by which some programs let the player choose a gap;
- a row's number or letter ("Row 2:") and coordinates before a cell ("(0,3)").

In a line with tabs, commas, semicolons or bars, "7h4c" is not split, since its writer does separate cells.
"""

import re
from dataclasses import dataclass

from pazienza._text.shape import GAP, Shape
from pazienza._text.words import FACE_DOWN, GAP_MARK, RANK, SUIT, may_be_card


@dataclass(frozen=True, eq=False)
class Cell:
    """A word at one place in the text. Two cells are never equal, even if a card appears twice."""

    text: str  # As it was typed. A spreadsheet's empty cell has none.
    line: int
    place: str = ""  # Where the text says that it lies: the "2" of "Row 2:", or coordinates as "(0,3)".


# One piece of a line. Spaces, and the brackets round a card, match no group and are passed over.
_TOKEN = re.compile(
    r"""(?P<place>
            (?: [(\[] \d\d?,\ ?\d\d? [)\]] [:=]?                 # (0,3)
              | (?:\[\d\d?\]){1,2} [:=]                          # [0][3]=
              | r\d\d?c\d\d? [:=]?                               # r1c4
              | (?:\d\d?,|[a-z])? \d\d? (?: [:=] | (?=[(\[]) )   # 0,3: or A4: or the 3 of 3[7H]
            ) (?= [\s(\[]*+ [^,;|] )                             # A cell must follow.
        )
      | (?P<empty> [(\[{<] \s*+ [)\]}>] )                        # [ ]
      | (?P<tag> [(\[] \w [)\]] | >\w< | <\w> )                  # [1] or >A<
      | (?P<delimiter> [,;|] )
      | (?P<tab> \t )
      | (?P<word> [^\s,;|()\[\]{}<>`\u2500-\u257f]+ )            # The range is the lines of boxes.""",
    re.IGNORECASE | re.VERBOSE,
)
ROW_NAME = r"(?:\d\d?|[a-g])"  # A row's number or letter. No table has more than seven rows.
# What names a row at its start: "Row 2:", "r2", "2.", "b)", or a bare "2".
_ROW_START = re.compile(
    rf"""(?P<margin> [\s,;|]*+ )
        (?: trumps:                        # The last row of Trumps Row.
          | (?P<word> row | line | r(?=\ ?\d) )? (?:\ ?\#)? \ ?
            (?P<name> {ROW_NAME} )
            (?: (?P<punctuation> [.)] | \ ?[:=] )
              | (?=[\s,;|]) (?!,\d\d?[:=])   # Or a separator, but not that of the coordinates "0,3:".
            )
        )""",
    re.IGNORECASE | re.VERBOSE,
)

# One cell in a word such as "7h4c--": a card with its suit last or first, a trump, or a mark.
_TRUMP_OR_MARK = r"T\d\d?|FOOL|--|\.\.|__|XX|\?\?|[-._+]"
_SUIT_LAST = re.compile(f"{RANK}{SUIT}|{_TRUMP_OR_MARK}", re.IGNORECASE)
_SUIT_FIRST = re.compile(f"{SUIT}{RANK}|{_TRUMP_OR_MARK}", re.IGNORECASE)
# One cell in a word such as "7Q0-". A 1 is left out, because "12" may be a Queen.
BARE_RANK = re.compile(r"10|[02-9ATJQK]|[-._]", re.IGNORECASE)


def scan_row(shape: Shape, line_number: int, text: str) -> list[Cell]:
    """The cells of a line that may start with a row's number or letter."""
    start = _ROW_START.match(text)
    if start is None:
        return scan(shape, line_number, text)
    name = start["name"] or ""
    if name and not start["word"] and not start["punctuation"]:
        # The "name" may be the first card: 7 among ranks without suits, or F for the Fool.
        first_piece = _split_cards(shape, name)[0]
        if may_be_card(shape, first_piece):
            return scan(shape, line_number, text)
    return scan(shape, line_number, start["margin"] + text[start.end() :], place=name)


def scan(shape: Shape, line_number: int, text: str, place: str = "") -> list[Cell]:
    """The cells of a line. The first gets `place`, unless it has coordinates of its own."""
    tokens = [(token.lastgroup, token[0]) for token in _TOKEN.finditer(text)]
    has_delimiter = any(kind == "delimiter" for kind, _ in tokens)
    # Beside commas, semicolons or bars, tabs only align the cells. A tab at either end only indents or pads.
    separator = "delimiter" if has_delimiter else "tab"
    is_spreadsheet = has_delimiter or "\t" in text.strip()
    fields: list[list[Cell]] = [[]]  # The cells between one separator and the next.
    for kind, token in tokens:
        if kind == separator:
            fields.append([])
        elif kind == "place":
            place = token
        elif kind != "tab":
            for word in _words(shape, kind, token, is_spreadsheet):
                fields[-1].append(Cell(word, line_number, place))
                place = ""
    if any(len(field) > 1 for field in fields):
        # Spaces set the cells apart here, so two separators in a row do not mean an empty cell.
        return [cell for field in fields for cell in field]
    return [field[0] if field else Cell("", line_number, place) for field in fields]


def written(cells: list[Cell]) -> list[Cell]:
    """Without a spreadsheet's empty cells."""
    return [cell for cell in cells if cell.text]


def is_row(shape: Shape, cells: list[Cell]) -> bool:
    """Whether the cells are cards and gaps, or mostly cards. "KS - Sunday" is a title."""
    words = [cell.text for cell in written(cells)]
    cards = sum(may_be_card(shape, word) or bool(FACE_DOWN.fullmatch(word)) for word in words)
    gaps = sum(bool(GAP_MARK.fullmatch(word)) for word in words)
    # Gaps do not count towards the majority, because titles have dashes and dots too.
    is_mostly_cards = 2 * cards > len(words)
    return cards + gaps >= len(words) or is_mostly_cards


def _words(shape: Shape, kind: str | None, token: str, is_spreadsheet: bool) -> list[str]:
    """The text of each cell in a token."""
    # In a pyramid, the "[7]" that would mark a gap elsewhere is a rank in brackets.
    if kind == "empty" or (kind == "tag" and not shape.is_pyramid):
        return [GAP]
    word = token.strip("()[]<>*") or token
    is_name = word.isalpha() and word.istitle()  # "Casa" is not the two Aces "Ca" and "sa".
    if GAP_MARK.fullmatch(word) or (shape.has_spaces and (is_spreadsheet or is_name)):
        return [word]
    return _split_cards(shape, word)


def _split_cards(shape: Shape, word: str) -> list[str]:
    """The cards that were written together in `word`, or else the word itself."""
    patterns = [_SUIT_LAST, _SUIT_FIRST] if shape.has_spaces else [BARE_RANK]
    for pattern in patterns:
        pieces = pattern.findall(word)
        if "".join(pieces) == word:
            return ["10" if piece == "0" else piece for piece in pieces]
    return [word]
