"""The spellings of a card and of a gap."""

import re
import unicodedata

from pazienza._loose.shape import GAP, RANKS, Shape
from pazienza._messages import quoted

FACE_DOWN = re.compile(r"\?+|\U0001f0a0")
GAP_MARK = re.compile(r"[-_.*+=~·•\xd7\u2591-\u25ff☐⬛⬜]+|XX?|GAP|EMPTY|BLANK|NULL|NONE", re.I)
_SYMBOLS = "♣♧♠♤♥♡❤♦♢"
_AS_LETTERS = str.maketrans(_SYMBOLS, "CCSSHHHDD")
_FOOL_NAMES = ("FOOL", "F", "SKIZ", "SKIS", "ŠKIS", "SKÜS", "SKUS", "SKUES", "SKYS", "EXCUSE", "MATTO")
_TRUMPS = dict.fromkeys(_FOOL_NAMES, "FOOL") | {f"T{number}": f"T{number}" for number in range(1, 22)}
_RANK_NAMES = {rank: rank for rank in RANKS} | {"T": "10", "X": "10", "C": "N", "KN": "N", "CAV": "N"}
# Fante, Cavallo and Re; bastoni and coppe. Spade and denari have the letters of spades and diamonds.
_ITALIAN_RANKS, _ITALIAN_SUITS = {"F": "J", "C": "Q", "R": "K"}, {"B": "C", "C": "H"}
RANK, SUIT = "(?:1[0-4]?|[2-9]|KN|CAV|[AJNQKTXCFR])", f"[CSHDB{_SYMBOLS}]"
CARD = re.compile(rf"({RANK})({SUIT})|({SUIT})({RANK})", re.I)

# Colour codes, NUL, Ctrl-Z, the soft hyphen, marks of zero width, emoji selectors and the byte-order mark.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# Normalising takes quadratic time on a long run of accents.
_SHORT_RUN = re.compile(r"[A-Za-z]?[^\x00-\x7f]{1,50}")
_APART = rf"(1[0-4]?|[2-9AJNQKTX]) ++([CSHD{_SYMBOLS}])|([{_SYMBOLS}]) ++({RANK})"
_IN_ITALIAN = r"(10|[1-9afcr])(?:sso|ante|avallo|e)? (?:di )?([bcds])(?:astoni|oppe|enari|pade)"
_CARD_IN_PARTS = re.compile(rf"(?<![\w{_SYMBOLS}])(?:{_APART}|{_IN_ITALIAN})(?![\w{_SYMBOLS}])", re.I)


def plain(text: str) -> str:
    """`text` without what terminals, word processors and input methods add, and each card as one word."""
    text = _SHORT_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text))
    return _CARD_IN_PARTS.sub(
        lambda card: "".join(card.groups("")), re.sub("[\u2010-\u2015\u2212]", "-", text)
    )


def card_named(word: str) -> str | None:
    """The exact text of the card, of any deck, that a plain word names by itself."""
    rank, suit = _rank_and_suit(word)
    is_suit_card = rank in _RANK_NAMES and suit not in ("", "B")
    return _RANK_NAMES[rank] + suit if is_suit_card else _TRUMPS.get(word.upper())


def may_be_card(shape: Shape, word: str) -> bool:
    """Whether `word` is a card in some notation of this game."""
    rank, suit = _rank_and_suit(word)
    if not suit:
        return rank in _TRUMPS and not shape.is_pyramid if shape.has_suits else bool(re.fullmatch(RANK, rank))
    return bool(card_named(word)) or "10" not in shape.ranks or (rank.isdigit() and suit != "B")


def meanings(shape: Shape, words: list[str]) -> dict[str, str]:
    """The card, gap or bare rank for each word that is one. Only together do words show their notation."""
    parts = {word: _rank_and_suit(word) for word in words if may_be_card(shape, word)}
    ranks, suits = {rank for rank, _ in parts.values()}, {suit for _, suit in parts.values()}
    rank_names, suit_names = dict(_RANK_NAMES), {suit: suit for suit in ("", *"CSHD")}
    to_ten = dict(zip(map(str, range(1, 11)), shape.ranks, strict=False))
    courts = dict(zip(("11", "12", "13", "14"), "JNQK" if "N" in shape.ranks else "JQKA", strict=True))
    if "10" in shape.ranks or ranks & courts.keys():  # Only beside an 11 or more is a 1 surely the Ace.
        rank_names |= courts | {"1": "A"} if ranks & courts.keys() else {}
    elif "H" not in suits and ("B" in suits or ranks & {"F", "R"} or not shape.has_suits):
        rank_names, suit_names = rank_names | to_ten | _ITALIAN_RANKS, suit_names | _ITALIAN_SUITS
    else:  # Beside a Jack, an 8 is no Fante but a card of the wrong deck.
        rank_names |= {"1": "A"} if ranks & set("AJQK") else to_ten
    names = {word: _TRUMPS[word.upper()] for word in words if word.upper() in _TRUMPS}
    names |= {word: GAP for word in words if GAP_MARK.fullmatch(word) and word not in parts}
    for word, (rank, suit) in parts.items():
        if rank in rank_names and suit in suit_names and word.upper() != "X":  # A Ten, or a gap?
            names[word] = rank_names[rank] + suit_names[suit]
    aces = [word for word in words if names.get(word, "").startswith("A")]
    # Some programs print the same Ace for every gap.
    return names | dict.fromkeys(aces if len(aces) == shape.gaps else [], GAP)


def why_no_card(word: str) -> str:
    rank, suit = _rank_and_suit(word)
    if rank == "1" and suit != "B":
        return f"{quoted(word)} is ambiguous: write A{suit} for the Ace or 10{suit} for the Ten"
    if FACE_DOWN.fullmatch(word):
        return f"only a whole stock can be unknown, as 'stock: ?': name the face-down card {quoted(word)}"
    return f"{quoted(word)} is not a card such as AC, 7S, 10H or QD"


def _rank_and_suit(word: str) -> tuple[str, str]:
    card = CARD.fullmatch(word.upper().translate(_AS_LETTERS))
    return (card[1] or card[4], card[2] or card[3]) if card else (word.upper(), "")
