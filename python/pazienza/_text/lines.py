"""Splits the text of a position into numbered lines, and drops what carries no meaning.

Tolerated:
- any line ending, blank lines, terminal colours and invisible characters;
- comments after `#` or `//`;
- quotation marks, and Markdown's bold marks, code fences and rules;
- JSON and printed Python lists, where each key and each innermost list becomes a line;
- slashes between rows that stand on one line, as in "4S / AS 6H / QS 8C KS / ...";
- the "..." with which pazienza's printed board continues a long row.

Face-down cards that are drawn with `#` become question marks, so that they are not lost as a comment.
"""

import re
from typing import NamedTuple

from pazienza import _core
from pazienza._text.shape import GAP
from pazienza._text.words import shorten_italian_names


class Line(NamedTuple):
    number: int  # From 1, as an editor counts. The parts of one line of JSON share a number.
    text: str


_COMMENT = r"(?:\#|//).*"
# Text with a "#" or a "//" that does not start a comment.
_NOT_A_COMMENT = r"""
      \# (?:NAME\?|N/A|REF!|VALUE!)  # A spreadsheet's error.
    | (?:https?|ftp)://              # A link.
    # A word before a number, as in "Deal #3". Some words can end a pile or a row, so a comment may follow.
    | \b (?!stock|waste|removed|unknown|left|remaining|fool|none|null|empty|gap)
      (?:[a-z]{3,}+|no|nr) [ .,:(-]{0,3} \# (?=\ ?\d)
"""
# A string of JSON or Python. The apostrophe of "Bob's" neither starts nor ends one.
_STRING = r"""
      (?<!\\) " (?> (?:[^"\\\n]|\\.)* ) "
    | (?<![\w\\]) ' (?> (?:[^'\\\n]|\\.)* ) ' (?!\w)
"""
# Face-down cards, as in "[##]" or "stock: ## ##".
_CARD_BACKS = r"\[\#++\] | (?<=:) \ *+ \#\# [#\ ]*+ $"
# These match what is not a comment too, so that the search passes over the "#" in it.
_FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE
_COMMENT_IN_TEXT, _COMMENT_IN_JSON = (
    re.compile(f"(?P<kept>{kept}) | (?P<backs>{_CARD_BACKS}) | {_COMMENT}", _FLAGS)
    for kept in (_NOT_A_COMMENT, f"{_STRING} | {_NOT_A_COMMENT}")
)
_QUOTE_OR_BOLD = re.compile(
    r"""["\u201c\u201d\u2018]                          # A double quotation mark, or a curly opening one.
      | (?<![a-z]) ['\u2019] | ['\u2019] (?![a-z])     # A single one, but not the apostrophe of "Bob's".
      | \*\*\b | (?<=[\w:])\*\*                        # The two stars on either side of bold text.""",
    re.IGNORECASE | re.VERBOSE,
)
_BOX_BARS = str.maketrans("│┃║", "|||")
# A line that only decorates.
_DECORATION = re.compile(
    r"""[-=_*~+]{3,}                                              # An underline.
      | ```\w*                                                    # A code fence.
      | \|? (?>(?:\ *+:?[-=]{3,}+:?\ *+[|+])+) (?:\ *:?-{3,}:?)?  # The rule of a table: |---|:---:|""",
    re.VERBOSE,
)
# The printed board ends the first half of a row such as "5 | T2 T3" with "...", and starts the second half
# with "..." too. Only that pair is dropped, because elsewhere three dots are an empty cell.
_CONTINUED_ROW = re.compile(r"^(?P<row> *+\d \|.*) \.\.\. *+\n *+\.\.\.", re.MULTILINE)

# A bracket before a string, a list or a null shows that the text is JSON, or printed by Python.
_LIST_START = re.compile(r"""\[\s*+(?:["'\[]|null|None)""")
# An empty string, list or tuple, which stands for an empty cell or pile.
_EMPTY_VALUE = re.compile(r"\"\"|''|\[ *+\]|\( *+\)")
# The place before a "key":, or a bracket that opens a list of lists.
_KEY_OR_OUTER_LIST = re.compile(r"""(?=["']\w[\w #/-]{0,40}["'] *+:)|\[(?=\s*+\[)""")
_INNERMOST_LIST = re.compile(r"\[[^\[\]]*+\]")
_JSON_PUNCTUATION = re.compile(r"[\[\]{},\t]")
# Marks where a line is to be split without changing its number. `_core.plain` removes the user's own NULs.
_SPLIT = "\0"
# No table has fewer rows, so a line with fewer slashes is a remark, such as "Score 3 / 28".
_FEWEST_ROWS = 4


def numbered_lines(text: str) -> list[Line]:
    # `_core.plain` removes what terminals, word processors and input methods add.
    text = "\n".join(shorten_italian_names(_core.plain(line)) for line in text.splitlines())
    text = _CONTINUED_ROW.sub(r"\g<row>\n", text.translate(_BOX_BARS))
    # In JSON a string may hold a "#". In other text, such as a spreadsheet's, a comment may be in quotes.
    as_json = _COMMENT_IN_JSON.sub(_unless_comment, text)
    is_json = _LIST_START.search(as_json)
    text = _json_as_lines(as_json) if is_json else _COMMENT_IN_TEXT.sub(_unless_comment, text)
    text = _QUOTE_OR_BOLD.sub("", text)
    return [
        Line(number, part)
        for number, line in enumerate(text.split("\n"), 1)
        for part in _parts(line)
        if _has_meaning(part)
    ]


def _parts(line: str) -> list[str]:
    has_rows = len(line.split(" / ")) >= _FEWEST_ROWS
    return (line.replace(" / ", _SPLIT) if has_rows else line).split(_SPLIT)


def _unless_comment(match: re.Match[str]) -> str:
    if match["backs"]:
        return match["backs"].replace("#", "?")
    return match["kept"] or ""


def _has_meaning(line: str) -> bool:
    is_blank = not line.strip(" ")  # A line of tabs is not blank: it is a spreadsheet's row of empty cells.
    return not is_blank and not _DECORATION.fullmatch(line.strip())


def _json_as_lines(text: str) -> str:
    """No JSON parser is used, because lists are often pasted in part, or with a title above them."""
    text = _EMPTY_VALUE.sub(GAP, text)
    text = _KEY_OR_OUTER_LIST.sub(_SPLIT, text)
    text = _INNERMOST_LIST.sub(lambda match: _on_one_line(match[0]), text)
    return _JSON_PUNCTUATION.sub(" ", text)


def _on_one_line(text: str) -> str:
    """The line breaks move to the end, so that the later lines keep their numbers."""
    return text.replace("\n", " ") + _SPLIT + "\n" * text.count("\n")
