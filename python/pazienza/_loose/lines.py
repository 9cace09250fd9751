"""A position's text as numbered lines, without comments, brackets, or the labels of rows and columns."""

import re
from typing import NamedTuple, Self

from pazienza._errors import ParseError
from pazienza._loose.words import GAP, cell_named, plain, with_letter_ranks

_LINE_END = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")
# A spreadsheet's error in a cell is no comment: that would hide the cells after it.
_COMMENT = re.compile(r"#(?!(?:NAME\?|N/A|REF!|VALUE!))|//")
_QUOTE = re.compile("[\"'\u2018\u2019\u201c\u201d]")
_EMPTY_BRACKETS = re.compile(r"\[ *\]|\( *\)")
# An underline, a code fence, or the line under a Markdown table's header.
_DECORATION = re.compile(r"[-=_*~]{3,}|```\w*|(?:\| *:?-{3,}:? *)+\|")
_DELIMITER = re.compile("[,;|]")

_LIST_START = re.compile(r"""\[\s*(?:["'\[]|null|None)""")
_INNER_LIST = re.compile(r"\[[^\[\]]*\]")
_KEY = re.compile(r"""["'](\w[\w -]{0,40})["'] *:( *\[)?""")
_BREAK = "\0"  # Starts another line with the same number. `plain` has removed the user's own.

_COLUMN_LABEL = re.compile(r"(?:c|col|column)?([0-9]{1,2})|([a-z])", re.I | re.A)
_ROW_LABEL = re.compile(
    r"([\s,;|]*+)(?:trumps:|(?:row|line|r)? ?([0-9]{1,2}|[a-f])(?:[.)]| ?[:=]|(?![^\s,;|])))", re.I | re.A
)
_FEWEST_COLUMN_LABELS = 5


class Shape(NamedTuple):
    """What a reader must know of a game's table."""

    game: str
    widths: tuple[int, ...]
    labels: tuple[str, ...]
    has_knights: bool
    dealt_stock_size: int

    @classmethod
    def of_deal(cls, game: str, strict_text: str) -> Self:
        """An engine's own fresh deal shows it all."""
        lines = [line.split() for line in strict_text.splitlines()]
        piles = {first.removesuffix(":"): rest for first, *rest in lines if first.endswith(":")}
        widths = tuple(map(len, lines[: len(lines) - len(piles)]))
        labels = (*piles, "removed") if "stock" in piles else tuple(piles)
        return cls(game, widths, labels, "NH" in strict_text, len(piles.get("stock", ())))


class Line(NamedTuple):
    """One of the user's lines. An empty cell of a spreadsheet is an empty string."""

    number: int
    cells: list[str]

    @property
    def words(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def fault(self, cause: str) -> ParseError:
        return ParseError(f"line {self.number}: {cause}")


def contents(shape: Shape, text: str) -> list[tuple[int, str]]:
    """The number and the text of each line that says something."""
    text = "\n".join(_COMMENT.split(plain(line), maxsplit=1)[0] for line in _LINE_END.split(text))
    text = _EMPTY_BRACKETS.sub(GAP, text)
    if _LIST_START.search(text):
        text = _lists_as_lines(shape, text)
    text = "\n".join("" if _labels_columns(line) else line for line in _QUOTE.sub("", text).split("\n"))
    lines = enumerate(with_letter_ranks(text, shape.has_knights).split("\n"), 1)
    parts = ((number, part) for number, line in lines for part in line.split(_BREAK))
    said = [
        (number, part)
        for number, part in parts
        if part.strip(" ") and not _DECORATION.fullmatch(part.strip())
    ]
    return _without_row_labels(shape, said)


def cells_in(content: str) -> list[str]:
    fields = _DELIMITER.split(content) if _DELIMITER.search(content) else content.split("\t")
    words = [part.split() for part in fields]
    if any(len(part) > 1 for part in words):
        # Spaces set the cells apart, so a tab or a comma beside them is only layout.
        return [word for part in words for word in part]
    return [part[0] if part else "" for part in words]


def is_mostly_cells(content: str) -> bool:
    words = list(filter(None, cells_in(content)))
    cells = [cell for word in words if (cell := cell_named(word))]
    # Gap marks alone do not make a row of "- Sunday -", nor one card of "KS - Sunday".
    return len(cells) == len(words) or 2 * sum(cell != GAP for cell in cells) > len(words)


def _lists_as_lines(shape: Shape, text: str) -> str:
    """JSON, or a program's printed lists: each key and each innermost list becomes a line."""

    def key(match: re.Match[str]) -> str:
        is_heading = match[2] and match[1].lower() not in shape.labels
        return f"{_BREAK}{match[1]}:{_BREAK if is_heading else ''}{match[2] or ''}"

    def on_one_line(match: re.Match[str]) -> str:
        return match[0].replace("\n", " ") + _BREAK + "\n" * match[0].count("\n")

    text = _INNER_LIST.sub(on_one_line, _KEY.sub(key, re.sub("\"\"|''", GAP, text)))
    return re.sub(r"[\[\]{},\t]", " ", text)


def _labels_columns(line: str) -> bool:
    """Whether the words count up, but for one that may stand over the rows' labels."""
    labels = [_COLUMN_LABEL.fullmatch(word) for word in cells_in(line) if word]
    counted = [label[1] or label[2] if label else "" for label in labels]
    return len(counted) >= _FEWEST_COLUMN_LABELS and (_counts_up(counted) or _counts_up(counted[1:]))


def _without_row_labels(shape: Shape, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Numbers or letters before the rows are labels only if they count up: a lone 7 is a mistyped card."""
    labelled = {
        at: match
        for at, (_, content) in enumerate(lines)
        if (match := _ROW_LABEL.match(content)) and is_mostly_cells(content[match.end() :])
    }
    labels = [match[2] for match in labelled.values() if match[2]]
    if labels and not (len(labels) > 1 and _counts_up(labels)):
        if len(labels) >= len(shape.widths):
            first = lines[min(labelled)][0]
            raise ParseError(
                f"line {first}: the rows' labels do not count up from the top: put them in order"
            )
        return lines
    # The separator after a label stays, and so leaves a margin.
    return [
        (number, labelled[at][1] + content[labelled[at].end() :] if at in labelled else content)
        for at, (number, content) in enumerate(lines)
    ]


def _counts_up(labels: list[str]) -> bool:
    if not all(labels):
        return False
    numbers = [int(label) if label.isdigit() else ord(label.lower()) - ord("a") for label in labels]
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
