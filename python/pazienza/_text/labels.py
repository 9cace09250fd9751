"""Finds a label, such as "stock:" or "redeals:", in one line of a position.

Tolerated:
- "=" for the colon, and no colon after a label that starts its line;
- "stock pile:", "stock left:", and a count as in "stock (24 cards):";
- "Deck:" for the stock;
- "shuffles left:", "remaining redeals:" and the like, and the count first, as in "2 redeals left";
- other text before a label and after its value, as in "Moves: 12  Waste: 3D  Time: 1:05".

Any other name before a colon, such as "Moves" or "Time", is called a key.
"""

import re
from typing import NamedTuple


class Label(NamedTuple):
    name: str  # "stock", "waste", "removed", "redeals" or "deck".
    before: str  # The text before the label.
    value: str  # The text from its colon up to the next label or key.
    after: str  # The rest of the line.
    size: int | None  # The 24 of "stock (24 cards):".
    says_left: bool  # True for "redeals left:". A plain "redeals:" might give the total instead.


_FLAGS = re.IGNORECASE | re.VERBOSE
_SEPARATORS = r"[\s,;|]*+"
_REDEALS = r"(?:re-?deal|(?:re-?)?shuffle)s?"
_LEFT = r"(?:left|remaining)"
_REDEALS_LEFT = rf"\b(?:{_REDEALS}[ _-]*+{_LEFT}|{_LEFT}[ _-]*+{_REDEALS})"
# The name of a pile with what may follow it: "stock pile", "stock left", "stock (24 cards)".
_PILE = rf"""
    (?P<pile>stock|waste|removed|deck) (?:[ _]?pile)? (?:\ +{_LEFT})?
    (?:\ ?\( (?P<count>\d\d?) (?:\ cards?)? \))?"""
# Another word before a name changes what it means. The shortest words are allowed, since they may be cards.
_NOT_AFTER_A_WORD = r"""
    (?<! [a-z]{3}\  )         # "max redeals"
    (?<! of\  | in\  )        # "top of waste"
    (?<! ['\u2019]s\  )       # "yesterday's waste"
    (?<! [\w-] )              # "restock", "non-stock"
"""
_NAME = rf"(?: (?P<left>{_REDEALS_LEFT}) | {_NOT_AFTER_A_WORD} (?:{_PILE}|re-?deals) )"
_LABEL = re.compile(rf"{_NAME} \ *+[:=]", _FLAGS)

# A whole line such as "no redeals" or "1 shuffle left".
_COUNT_ALONE = re.compile(
    rf"^{_SEPARATORS} (?P<count>\d+|no) \ ++ (?: (?P<left>{_REDEALS_LEFT}) | re-?deals? ) \W*+$", _FLAGS
)
# The "2 redeals left" of a longer line, such as "Moves: 9, 2 redeals left" or "You have 2 redeals left".
_COUNT_IN_A_LINE = re.compile(
    rf"""(?: ^ | \ \  | [,;|(\t]\ ? | \ -\  | have\  )  # In "1 of 3 redeals left", 3 is not the count.
        (\d++) \ {_REDEALS_LEFT} \b
        (?! \s*+[:=\d] )                                # Nor is 66 in "Moves  66 Redeals left 1".""",
    _FLAGS,
)
_PILE_STATE = r"(?:none|null|empty|unknown)"  # Words that may take the place of a pile's cards.
# A word after a name that makes it part of a sentence, as in "Stock market game" or "Waste of time".
_PROSE = rf"[\s,;|(]*+ (?!{_PILE_STATE}) (?:[a-z]{{3,}}|if|in|is|it|of|on|up|to) \b"
_LABEL_WITHOUT_COLON = re.compile(
    rf"""# A name that starts the line, if it is a whole word and neither a colon nor prose follows.
        ^{_SEPARATORS} (?>{_NAME}) (?! \w | \ *+[:=] | {_PROSE} )
        # Or "redeals left 1" anywhere, unless the number counts something else, as in "5 points".
      | {_REDEALS_LEFT} (?= {_SEPARATORS} \d++ (?!\ [a-z]) )""",
    _FLAGS,
)
# A word that may belong to a pile: its state, a rank's name, or only letters of ranks and suits ("khqs").
_WORD_OF_A_PILE = rf"(?!cards?\b) (?:{_PILE_STATE}|ace|jack|queen|king|[atxjqkfrcshdb]++) \b"
_KEY = re.compile(
    rf"""\b [a-z_]{{3,}}+ \ *+[:=]  # "Time:"
        # A key of several words, such as "Best score:", must be set off by more than one space.
      | (?: (?<=[\ ,;|]\ ) | (?<=[,;|\t]) )
        (?!{_WORD_OF_A_PILE}) [a-z]{{3,}}+ (?:\ [a-z]{{2,}}+){{1,3}} \ *+[:=]""",
    _FLAGS,
)


def with_colons(text: str) -> str:
    """The line with each label in the one form that `find_label` knows: its name, a colon and its value."""
    if alone := _COUNT_ALONE.match(text):
        name = "redeals left" if alone["left"] else "redeals"
        return f"{name}: {alone['count']}"
    text = _COUNT_IN_A_LINE.sub(r"  redeals left: \1 ", text)
    return _LABEL_WITHOUT_COLON.sub(r"\g<0>:", text)


def find_label(text: str, start: int = 0) -> Label | None:
    """The first label in a line, from the character `start` on."""
    label = _LABEL.search(text, start)
    if label is None:
        return None
    following = _LABEL.search(text, label.end()), _KEY.search(text, label.end())
    end = min((match.start() for match in following if match), default=len(text))
    return Label(
        name=(label["pile"] or "redeals").lower(),
        before=text[: label.start()],
        value=text[label.end() : end],
        after=text[end:],
        size=int(label["count"]) if label["count"] else None,
        says_left=bool(label["left"]),
    )
