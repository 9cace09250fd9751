"""The spellings of a card, of a gap, of a pile with no cards to show, and of a count of rounds."""

import re
import unicodedata

from pazienza._messages import quoted

GAP = "--"
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")
EMPTY_PILE = re.compile(r"-{1,3}|\(?(?:empty|none)\)?", re.IGNORECASE)
UNKNOWN_PILE = re.compile(r"\?+|unknown", re.IGNORECASE)

_SYMBOLS = {"C": "♣♧", "S": "♠♤", "H": "♥♡❤", "D": "♦♢"}
_OTHER_RANK_NAMES = {"10": ("T", "X"), "N": ("C", "KN", "CAV")}
_FOOL_NAMES = ("FOOL", "F", "SKIZ", "SKIS", "ŠKIS", "SKÜS", "SKUS", "SKUES", "SKYS", "EXCUSE", "MATTO")
_GAP_MARK = re.compile(r"[-_.]{1,3}|[*·•□]|XX?|GAP|EMPTY|NULL|NONE")

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# NUL, Ctrl-Z, the soft hyphen, marks of zero width, emoji selectors and the byte-order mark.
_INVISIBLE = re.compile("[\0\x1a\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# Normalising takes quadratic time on a long run of accents.
_SHORT_RUN = re.compile(r"[A-Za-z]?[^\x00-\x7f]{1,50}")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_RANK_APART = re.compile(rf"(?<!\w)(10|[2-9AJNQKTX]) ([{''.join(_SYMBOLS.values())}])(?!\w)", re.IGNORECASE)
_SUIT = f"[CSHD{''.join(_SYMBOLS.values())}]"
_NUMBERED_CARD = re.compile(
    rf"(?<!\w)(?:([0-9]{{1,2}})({_SUIT})|({_SUIT})([0-9]{{1,2}}))(?!\w)", re.IGNORECASE
)

_ROUND = r"(?:round|deal|pass|try|trie|attempt|stage|phase)(?:e?s)?"
# A deal's own number is mostly longer.
_FEW = r"(?:0?[0-9](?:st|nd|rd|th)?|one|two|three|four|five|i+|iv|second|third|fourth|fifth|last|final)"
_FIRST_ROUND = re.compile(r"\b(?:(?:first|1st) (?:round|deal)|(?:round|deal) (?:1|one))\W*$", re.IGNORECASE)
_ABOUT_REDEALS = re.compile(
    rf"""re-?deal | shuffles?\b
    | \bround\W*(?:[0-9]|$)  # Of "Round #3", a comment takes the number.
    | \b(?:{_FEW}|no|remaining)\ (?:more\ )?{_ROUND}\b
    | \b{_ROUND}[\W_]*(?:(?:no|number)\W*)?(?:{_FEW}|left|remaining|used)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def _spellings() -> dict[str, str]:
    cards = dict.fromkeys(_FOOL_NAMES, "FOOL") | {f"T{number}": f"T{number}" for number in range(1, 22)}
    for suit, symbols in _SYMBOLS.items():
        for rank in _RANKS:
            for name in (rank, *_OTHER_RANK_NAMES.get(rank, ())):
                for symbol in suit + symbols:
                    cards[name + symbol] = cards[symbol + name] = rank + suit
    return cards


_CARDS = _spellings()


def plain(text: str) -> str:
    """`text` without what terminals, word processors and input methods add to it."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    text = _SHORT_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return _RANK_APART.sub(r"\1\2", _DASH.sub("-", text))


def with_letter_ranks(text: str, has_knights: bool) -> str:
    """`text` with letters for the ranks from 11 up. Only where there are such is 1 surely the Ace."""
    letters = dict(zip((11, 12, 13, 14), "JNQK" if has_knights else "JQKA", strict=True))
    if not any(int(card[1] or card[4]) in letters for card in _NUMBERED_CARD.finditer(text)):
        return text
    letters[1] = "A"

    def respelt(card: re.Match[str]) -> str:
        number = int(card[1] or card[4])
        return f"{letters.get(number, number)}{card[2] or card[3]}"

    return _NUMBERED_CARD.sub(respelt, text)


def card_named(word: str) -> str | None:
    """The exact text of the card, of any deck, that a plain word names."""
    return _CARDS.get(word.upper())


def cell_named(word: str) -> str | None:
    """The same, or `GAP` for one of a gap's marks."""
    return card_named(word) or (GAP if _GAP_MARK.fullmatch(word.upper()) else None)


def may_count_redeals(text: str) -> bool:
    """In the first round, the rules' number of redeals is right anyway."""
    return bool(_ABOUT_REDEALS.search(_FIRST_ROUND.sub("", text)))


def why_no_card(word: str) -> str:
    if re.fullmatch("1[CSHD]|[CSHD]1", word.upper()):
        suit = word.upper().strip("1")
        return f"{quoted(word)} is ambiguous: write A{suit} for the Ace or 10{suit} for the Ten"
    return f"{quoted(word)} is not a card such as AC, 7S, 10H or QD"
