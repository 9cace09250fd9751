"""A position's text as numbered lines, without comments, rules and quotes. JSON becomes lines too."""

import re

from pazienza._text.shape import GAP
from pazienza._text.words import plain

# No comment starts in a spreadsheet's error, a link, a card's back or "Deal #3": it would hide what follows.
_COMMENT = re.compile(r"#(?!NAME\?|N/A|REF!|VALUE!)|(?<![ps]:)//")
_CARD_BACKS = re.compile(r"\[#++\]|(?<=:) *+##[# ]*+$", re.MULTILINE)
_ENDS_A_VALUE = "stock|waste|removed|unknown|left|remaining|fool|none|null|empty|gap"
_NUMBER_SIGN = re.compile(rf"\b(?!{_ENDS_A_VALUE})((?:[a-z]{{3,}}+|no|nr)[ .,:(-]{{0,3}})#(?= ?\d)", re.I)
_QUOTE_OR_BOLD = re.compile(r"[\"'\u2018\u2019\u201c\u201d]|\*\*\b|(?<=[\w:])\*\*")
# An underline, a border, a code fence, or the line under a Markdown table's header.
_RULE = re.compile(r"[-=_*~+]{3,}|```\w*|\|?(?: *+:?[-=]{3,}+:? *+[|+])++(?: *:?-{3,}:?)?")
_LIST_START = re.compile(r"""\[\s*+(?:["'\[]|null|None)""")
_KEY_OR_OUTER_LIST = re.compile(r"""(?=["']\w[\w -]{0,40}["'] *+:)|\[(?=\s*+\[)""")
_INNER_LIST = re.compile(r"\[[^\[\]]*+\]")
_BREAK = "\0"  # Starts another line with the same number. `plain` has removed the user's own.


def numbered_lines(text: str) -> list[tuple[int, str]]:
    text = re.sub("[│┃║]", "|", "\n".join(map(plain, text.splitlines())))
    if _LIST_START.search(_without_comments(text)):
        text = re.sub(r'"[^"\n]*+"', lambda string: _COMMENT.sub(" ", string[0]), text)
        text = _lists_as_lines(_without_comments(text))
    lines = enumerate(_QUOTE_OR_BOLD.sub("", _without_comments(text)).split("\n"), 1)
    parts = ((number, part) for number, line in lines for part in line.split(_BREAK))
    return [(number, part) for number, part in parts if part.strip(" ") and not _RULE.fullmatch(part.strip())]


def _without_comments(text: str) -> str:
    text = _CARD_BACKS.sub(lambda backs: backs[0].replace("#", "?"), _NUMBER_SIGN.sub(r"\1 ", text))
    return "\n".join(_COMMENT.split(line, maxsplit=1)[0] for line in text.split("\n"))


def _lists_as_lines(text: str) -> str:
    """JSON, or a program's printed lists: each key and each innermost list gets a line."""
    text = _KEY_OR_OUTER_LIST.sub(_BREAK, re.sub(r"\"\"|''|\[ *+\]|\( *+\)", GAP, text))
    text = _INNER_LIST.sub(lambda row: row[0].replace("\n", " ") + _BREAK + "\n" * row[0].count("\n"), text)
    return re.sub(r"[\[\]{},\t]", " ", text)
