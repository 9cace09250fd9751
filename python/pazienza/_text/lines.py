"""Splits the text of a position into numbered lines, and drops what carries no meaning.

Tolerated:
- any line ending, blank lines, terminal colours and invisible characters;
- comments after `#` or `//`;
- quotation marks, and Markdown's bold marks, code fences and rules;
- JSON and printed Python lists, where each key and each innermost list becomes a line;
- the "..." with which our own printed board continues a long row.
"""

import re
from typing import NamedTuple

from pazienza._text.shape import GAP
from pazienza._text.words import plain


class Line(NamedTuple):
    number: int  # From 1, as an editor counts. The parts of one line of JSON share a number.
    text: str


# The start of a comment. A spreadsheet's error (#NAME?) and a link (https://) are none.
_COMMENT = re.compile(r"#(?!NAME\?|N/A|REF!|VALUE!)|(?<![ps]:)//")
# Face-down cards drawn as "[##]" or "stock: ## ##". As comments they would vanish without a word.
_CARD_BACKS = re.compile(r"\[#++\]|(?<=:) *+##[# ]*+$", re.MULTILINE)
# The "#" of "Deal #3", which is no comment either.
_NUMBER_SIGN = re.compile(
    r"""\b (?!stock|waste|removed|unknown|left|remaining|fool|none|null|empty|gap)  # A line may end in these.
        (?P<word> (?:[a-z]{3,}+|no|nr) [ .,:(-]{0,3} )
        \# (?=\ ?\d)""",
    re.IGNORECASE | re.VERBOSE,
)
# A quotation mark, straight or curly, or the two stars on either side of bold text.
_QUOTE_OR_BOLD = re.compile(r"[\"'\u2018\u2019\u201c\u201d]|\*\*\b|(?<=[\w:])\*\*")
_BOX_BARS = str.maketrans("│┃║", "|||")
# A line that only decorates.
_DECORATION = re.compile(
    r"""[-=_*~+]{3,}                                           # An underline.
      | ```\w*                                                 # A code fence.
      | \|? (?:\ *+:?[-=]{3,}+:?\ *+[|+])++ (?:\ *:?-{3,}:?)?  # The rule of a table: |---|:---:|""",
    re.VERBOSE,
)
# A numbered row that ends in "...", above a line that starts so. Elsewhere three dots are an empty cell.
_CONTINUED_ROW = re.compile(r"^(?P<row> *+\d \|.*) \.\.\. *+\n *+\.\.\.", re.MULTILINE)

# A bracket before a string, a list or a null shows that the text is JSON, or printed by Python.
_LIST_START = re.compile(r"""\[\s*+(?:["'\[]|null|None)""")
_STRING = re.compile(r'"[^"\n]*+"')
# An empty string, list or tuple, which stands for an empty cell or pile.
_EMPTY_VALUE = re.compile(r"\"\"|''|\[ *+\]|\( *+\)")
# The place before a "key":, or a bracket that opens a list of lists.
_KEY_OR_OUTER_LIST = re.compile(r"""(?=["']\w[\w -]{0,40}["'] *+:)|\[(?=\s*+\[)""")
_INNERMOST_LIST = re.compile(r"\[[^\[\]]*+\]")
_JSON_PUNCTUATION = re.compile(r"[\[\]{},\t]")
# Marks where a line is to be split without changing its number. `plain` has removed any NUL of the user's.
_SPLIT = "\0"


def numbered_lines(text: str) -> list[Line]:
    text = "\n".join(map(plain, text.splitlines())).translate(_BOX_BARS)
    text = _CONTINUED_ROW.sub(r"\g<row>\n", text)
    if _LIST_START.search(_without_comments(text)):
        text = _json_as_lines(text)
    text = _QUOTE_OR_BOLD.sub("", _without_comments(text))
    return [
        Line(number, part)
        for number, line in enumerate(text.split("\n"), 1)
        for part in line.split(_SPLIT)
        if part.strip(" ") and not _DECORATION.fullmatch(part.strip())
    ]


def _without_comments(text: str) -> str:
    text = _NUMBER_SIGN.sub(r"\g<word> ", text)
    text = _CARD_BACKS.sub(lambda backs: backs[0].replace("#", "?"), text)
    return "\n".join(_COMMENT.split(line, maxsplit=1)[0] for line in text.split("\n"))


def _json_as_lines(text: str) -> str:
    """No JSON parser is used, because lists are often pasted in part, or with a title above them."""
    # Inside a string, a "#" starts no comment.
    text = _STRING.sub(lambda string: _COMMENT.sub(" ", string[0]), text)
    text = _EMPTY_VALUE.sub(GAP, _without_comments(text))
    text = _KEY_OR_OUTER_LIST.sub(_SPLIT, text)
    text = _INNERMOST_LIST.sub(lambda found: _on_one_line(found[0]), text)
    return _JSON_PUNCTUATION.sub(" ", text)


def _on_one_line(text: str) -> str:
    """The line breaks move to the end, so that the later lines keep their numbers."""
    return text.replace("\n", " ") + _SPLIT + "\n" * text.count("\n")
