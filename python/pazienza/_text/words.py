"""What the words of a position mean. The engine knows the spellings of a single card."""

import re

from pazienza import _core
from pazienza._base.errors import quoted
from pazienza._core import card_named, rank_and_suit
from pazienza._text.shape import GAP, Shape

FACE_DOWN = re.compile(r"\?+|\U0001f0a0")
GAP_MARK = re.compile(r"[-_.*+=~·•\xd7\u2591-\u25ff☐⬛⬜]+|XX?|GAP|EMPTY|BLANK|NULL|NONE", re.I)
# Fante, Cavallo and Re; bastoni and coppe. Spade and denari have the letters of spades and diamonds.
_ITALIAN_RANKS, _ITALIAN_SUITS = {"F": "J", "C": "Q", "R": "K"}, {"B": "C", "C": "H"}
_IN_ITALIAN = re.compile(
    r"\b(10|[1-9afcr])(?:sso|ante|avallo|e)? (?:di )?([bcds])(?:astoni|oppe|enari|pade)\b", re.I
)
# For finding cards in running text.
RANK, SUIT = "(?:1[0-4]?|[2-9]|KN|CAV|[AJNQKTXCFR])", "[CSHDB♣♧♠♤♥♡❤♦♢]"
CARD = re.compile(rf"{RANK}{SUIT}|{SUIT}{RANK}", re.I)


def plain(text: str) -> str:
    """`text` without what terminals, word processors and input methods add, and each card as one word."""
    return _IN_ITALIAN.sub(r"\1\2", _core.plain(text))


def may_be_card(shape: Shape, word: str) -> bool:
    """Whether `word` is a card in some notation of this game."""
    rank, suit = rank_and_suit(word)
    if not suit:
        return bool(
            card_named(word) and not shape.is_pyramid if shape.has_suits else re.fullmatch(RANK, rank)
        )
    return bool(card_named(word)) or "10" not in shape.ranks or (rank.isdigit() and suit != "B")


def meanings(shape: Shape, words: list[str]) -> dict[str, str]:
    """The card, gap or bare rank for each word that is one. Only together do words show their notation."""
    parts = {word: rank_and_suit(word) for word in words if may_be_card(shape, word)}
    ranks, suits = {rank for rank, _ in parts.values()}, {suit for _, suit in parts.values()}
    rank_names = {rank: club[:-1] for rank in ranks if (club := card_named(rank + "C"))}
    suit_names = {suit: suit for suit in ("", *"CSHD")}
    to_ten = dict(zip(map(str, range(1, 11)), shape.ranks, strict=False))
    courts = dict(zip(("11", "12", "13", "14"), "JNQK" if "N" in shape.ranks else "JQKA", strict=True))
    if "10" in shape.ranks or ranks & courts.keys():  # Only beside an 11 or more is a 1 surely the Ace.
        rank_names |= courts | {"1": "A"} if ranks & courts.keys() else {}
    elif "H" not in suits and ("B" in suits or ranks & {"F", "R"} or not shape.has_suits):
        rank_names, suit_names = rank_names | to_ten | _ITALIAN_RANKS, suit_names | _ITALIAN_SUITS
    else:  # Beside a Jack, an 8 is no Fante but a card of the wrong deck.
        rank_names |= {"1": "A"} if ranks & set("AJQK") else to_ten
    names = {word: trump for word in words if not CARD.fullmatch(word) and (trump := card_named(word))}
    names |= {word: GAP for word in words if GAP_MARK.fullmatch(word) and word not in parts}
    for word, (rank, suit) in parts.items():
        if rank in rank_names and suit in suit_names and word.upper() != "X":  # A Ten, or a gap?
            names[word] = rank_names[rank] + suit_names[suit]
    aces = [word for word in words if names.get(word, "").startswith("A")]
    # Some programs print the same Ace for every gap.
    return names | dict.fromkeys(aces if len(aces) == shape.gaps else [], GAP)


def why_no_card(word: str) -> str:
    if FACE_DOWN.fullmatch(word):
        return f"only a whole stock can be unknown, as 'stock: ?': name the face-down card {quoted(word)}"
    return _core.why_no_card(word)
