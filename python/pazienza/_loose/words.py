"""The spellings of a card, of a gap, and of a pile with no cards to show."""

import re
import unicodedata

from pazienza._messages import quoted

GAP = "--"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")
EMPTY_PILE = re.compile(r"-{1,3}|\(?(?:empty|none)\)?", re.IGNORECASE)
UNKNOWN_PILE = re.compile(r"\?+|unknown", re.IGNORECASE)

_SYMBOLS = {"C": "♣♧", "S": "♠♤", "H": "♥♡❤", "D": "♦♢"}
_OTHER_RANK_NAMES = {"10": ("T",), "N": ("C", "KN", "CAV")}
_FOOL_NAMES = ("FOOL", "F", "SKIZ", "SKIS", "ŠKIS", "SKÜS", "SKUS", "SKUES", "SKYS", "EXCUSE", "MATTO")
_GAP_MARK = re.compile(r"[-_.]{1,3}|[*·•□]|XX?|GAP|EMPTY")

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# NUL, Ctrl-Z, the soft hyphen, marks of zero width, emoji selectors and the byte-order mark.
_INVISIBLE = re.compile("[\0\x1a\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# Normalising takes quadratic time on a long run of accents.
_SHORT_RUN = re.compile(r"[A-Za-z]?[^\x00-\x7f]{1,50}")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_RANK_APART = re.compile(rf"(?<!\w)(10|[2-9AJNQKT]) ([{''.join(_SYMBOLS.values())}])(?!\w)", re.IGNORECASE)


def _spellings() -> dict[str, str]:
    cards = dict.fromkeys(_FOOL_NAMES, "FOOL") | {f"T{number}": f"T{number}" for number in range(1, 22)}
    for suit, symbols in _SYMBOLS.items():
        for rank in RANKS:
            for name in (rank, *_OTHER_RANK_NAMES.get(rank, ())):
                cards[name + suit] = rank + suit
                for symbol in symbols:
                    cards[name + symbol] = cards[symbol + name] = rank + suit
    return cards


_CARDS = _spellings()


def plain(text: str) -> str:
    """`text` without what terminals, word processors and input methods add to it."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    text = _SHORT_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return _RANK_APART.sub(r"\1\2", _DASH.sub("-", text))


def card_named(word: str) -> str | None:
    """The exact text of the card, of any deck, that a plain word names."""
    return _CARDS.get(word.upper())


def cell_named(word: str) -> str | None:
    """The same, or `GAP` for one of a gap's marks."""
    return card_named(word) or (GAP if _GAP_MARK.fullmatch(word.upper()) else None)


def why_no_card(word: str) -> str:
    if re.fullmatch("1[CSHD]", word.upper()):
        suit = word[1].upper()
        return f"{quoted(word)} is ambiguous: write A{suit} for the Ace or 10{suit} for the Ten"
    return f"{quoted(word)} is not a card such as AC, 7S, 10H or QD"
