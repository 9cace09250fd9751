"""Finds a label, such as "stock:" or "redeals:", in one line of a position.

Tolerated:
- "=" for the colon, and no colon after a label that starts its line;
- "stock pile:", "stock left:", and a count as in "stock (24 cards):";
- "Deck:" for the stock;
- "shuffles left:", "remaining redeals:" and the like, and the count first, as in "2 redeals left";
- other text before a label and after its value, as in "Moves: 12  Waste: 3D  Time: 1:05".
"""

import re
from typing import NamedTuple


class Label(NamedTuple):
    name: str  # "stock", "waste", "removed", "redeals" or "deck".
    before: str  # The rest of the line, in its three parts.
    value: str
    after: str
    size: int | None  # How many cards the label says that its pile has.
    says_left: bool  # Whether it says that it counts the redeals left, and not all that the rules give.


_FLAGS = re.IGNORECASE | re.VERBOSE
_SEPARATORS = r"[\s,;|]*+"
_REDEALS = r"(?:re-?deal|(?:re-?)?shuffle)s?"
_LEFT = r"(?:left|remaining)"
_REDEALS_LEFT = rf"\b(?:{_REDEALS}[ _-]*+{_LEFT}|{_LEFT}[ _-]*+{_REDEALS})"
# The name of a pile with what may follow it: "stock pile", "stock left", "stock (24 cards)".
_PILE = rf"""
    (?P<pile>stock|waste|removed|deck) (?:[ _]?pile)? (?:\ +{_LEFT})?
    (?:\ ?\( (?P<count>\d\d?) (?:\ cards?)? \))?"""
# Another word before it changes what a name means, as in "max redeals" or "top of waste".
_NOT_AFTER_A_WORD = r"(?<![a-z]{3}\ )(?<!of\ |in\ )(?<![\w-])"
_NAME = rf"(?: (?P<left>{_REDEALS_LEFT}) | {_NOT_AFTER_A_WORD} (?:{_PILE}|re-?deals) )"
_LABEL = re.compile(rf"{_NAME} \ *+[:=]", _FLAGS)

# A line such as "no redeals" or "1 shuffle left".
_COUNT_ALONE = re.compile(rf"^{_SEPARATORS} (\d+|no) \ ++ (?:{_REDEALS_LEFT}|re-?deals?) \W*+$", _FLAGS)
# The "2 redeals left" of a status line such as "Moves: 9, 2 redeals left".
_COUNT_IN_A_LINE = re.compile(
    rf"""(?: ^ | \ \  | [,;|(\t]\ ? | \ -\  | have\  )  # In "1 of 3 redeals left", 3 is not the count.
        (\d++) \ {_REDEALS_LEFT} \b
        (?! \s*+[:=\d] )                                # Nor is 66 in "Moves  66 Redeals left 1".""",
    _FLAGS,
)
# A word that makes a sentence of a name, as in "Stock market game" or "Waste of time".
_PROSE = r"[\s,;|(]*+ (?!none|empty|unknown) (?:[a-z]{3,}|[io][fnst]|up|to) \b"
_LABEL_WITHOUT_COLON = re.compile(
    rf"""^{_SEPARATORS} (?>{_NAME}) (?! \w | \ *+[:=] | {_PROSE} )  # "stock 7C 2H"
      | {_REDEALS_LEFT} (?= {_SEPARATORS} \d++ (?!\ [a-z]) )        # "Moves 5 redeals left 1" too.""",
    _FLAGS,
)
# A label's value ends where the next key starts, or else with the line.
_END_OF_VALUE = re.compile(
    r"""\b[a-z_]{3,}+ \ *+[:=]                                      # "Time:"
      | (?<=\d) (?:\ \ |\ ?[,;|\t]) \W*+ [a-z][a-z ]{2,20} [:=]     # ", cards placed:" after a number
      | $""",
    _FLAGS,
)


def with_colons(text: str) -> str:
    """The line with each label in the one form that `find_label` knows: its name, a colon and its value."""
    text = _COUNT_ALONE.sub(r"redeals: \1 left", text)
    text = _COUNT_IN_A_LINE.sub(r"  redeals left: \1 ", text)
    return _LABEL_WITHOUT_COLON.sub(r"\g<0>:", text)


def find_label(text: str, start: int = 0) -> Label | None:
    """The first label in a line, from the character `start` on."""
    label = _LABEL.search(text, start)
    if label is None:
        return None
    end = next(_END_OF_VALUE.finditer(text, label.end())).start()
    return Label(
        name=(label["pile"] or "redeals").lower(),
        before=text[: label.start()],
        value=text[label.end() : end],
        after=text[end:],
        size=int(label["count"]) if label["count"] else None,
        says_left=bool(label["left"]),
    )
