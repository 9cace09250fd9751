"""Says which card each word of a position names. The engine knows the spellings of a single card.

Tolerated here, because only all the words together show which notation is meant:
- ranks as numbers, from 1 for the Ace to 13 or 14;
- the Italian ranks and suits of the 40-card deck, as letters or in words;
- ranks without suits, in a game where suits do not matter;
- many marks for an empty cell, and any Aces, even equal ones, if there are as many as the game has gaps.
"""

import re

from pazienza import _core
from pazienza._base.errors import quoted
from pazienza._core import card_named, rank_and_suit
from pazienza._text.shape import GAP, Shape

# A rank in any notation: a number; T or X for the Ten; N, KN, C or CAV for the tarot deck's Knight; the
# English A, J, Q and K; or the Italian F, C and R.
RANK = "(?:1[0-4]?|[2-9]|KN|CAV|[AJNQKTXCFR])"
_SUIT_SYMBOLS = "♣♧♠♤♥♡❤♦♢"
# A suit: its English letter, B for the Italian bastoni, or a symbol.
SUIT = f"[CSHDB{_SUIT_SYMBOLS}]"
CARD = re.compile(f"{RANK}{SUIT}|{SUIT}{RANK}", re.IGNORECASE)
# A number with nothing but punctuation round it. A suit symbol is not punctuation: "7♥" is a card.
LONE_NUMBER = re.compile(rf"[^\w{_SUIT_SYMBOLS}]*+(?P<number>\d++)[^\w{_SUIT_SYMBOLS}]*+")
# Question marks, or Unicode's picture of a card's back.
FACE_DOWN = re.compile(r"\?+|\U0001f0a0")
# An empty cell: punctuation, a multiplication sign (\xd7), a shaded block or a geometric shape (the range),
# an X, or a word.
GAP_MARK = re.compile(r"[-_.*+=~·•\xd7\u2591-\u25ff☐⬛⬜]+|XX?|GAP|EMPTY|BLANK|NULL|NONE", re.IGNORECASE)

# A number or Asso, Fante, Cavallo or Re, and then bastoni, coppe, denari or spade, as in "Re di bastoni".
# The two groups hold the short form, "Rb".
_ITALIAN_NAME = re.compile(
    r"\b(10|[1-9afcr])(?:sso|ante|avallo|e)? (?:di )?([bcds])(?:astoni|oppe|enari|pade)\b", re.IGNORECASE
)
_ITALIAN_RANKS = {"F": "J", "C": "Q", "R": "K"}  # Fante, Cavallo and Re.
_ITALIAN_SUITS = {"B": "C", "C": "H"}  # Bastoni and coppe. Spade and denari have our letters already.
_HIGH_NUMBERS = ("11", "12", "13", "14")


def shorten_italian_names(text: str) -> str:
    """Writes "Re di bastoni" as "Rb", so that each card is one word."""
    return _ITALIAN_NAME.sub(r"\1\2", text)


def may_be_card(shape: Shape, word: str) -> bool:
    """Whether `word` is a card in some notation of this game."""
    rank, suit = rank_and_suit(word)
    if suit:
        # The engine does not know "13H" or "Rb". Bastoni are a suit only in the Italian deck.
        is_numbered = rank.isdigit() and suit != "B"
        return bool(card_named(word)) or is_numbered or _has_italian_deck(shape)
    if not shape.has_suits:
        return bool(re.fullmatch(RANK, rank))
    # The only cards without a suit are trumps, and no pyramid has any.
    return bool(card_named(word)) and not shape.is_pyramid


def meanings(shape: Shape, words: list[str]) -> dict[str, str]:
    """For each word that has one, its meaning as the engines write it: a card, a bare rank or `GAP`."""
    parts = {word: rank_and_suit(word) for word in words if may_be_card(shape, word)}
    ranks_used = {rank for rank, _ in parts.values()}
    suits_used = {suit for _, suit in parts.values()}
    rank_names, suit_names = _notation(shape, ranks_used, suits_used)
    meaning_of = {}
    for word in words:
        rank, suit = parts.get(word, ("", ""))
        # A bare X gets no meaning among ranks, because it may be a Ten or an empty cell.
        if rank in rank_names and suit in suit_names and word.upper() != "X":
            meaning_of[word] = rank_names[rank] + suit_names[suit]
        elif GAP_MARK.fullmatch(word) and word not in parts:
            meaning_of[word] = GAP
        # What has no rank and suit, but is a card to the engine, is a trump or the Fool.
        elif not CARD.fullmatch(word) and (trump := card_named(word)):
            meaning_of[word] = trump
    # Where a deal takes out the Aces, they mark its gaps, and some programs print the same one for all.
    aces = [word for word in words if meaning_of.get(word, "").startswith("A")]
    if len(aces) == shape.gaps:
        meaning_of |= dict.fromkeys(aces, GAP)
    return meaning_of


def why_no_card(shape: Shape, word: str) -> str:
    if FACE_DOWN.fullmatch(word):
        return (
            f"only a whole stock can be unknown, as '{shape.unknown_stock}': "
            f"name the face-down card {quoted(word)}"
        )
    return _core.why_no_card(word)


def _notation(shape: Shape, ranks: set[str], suits: set[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The engines' name for each rank and for each suit, in a text that uses these `ranks` and `suits`."""
    # The engine reads only whole cards, so it is asked for the club of each rank.
    rank_names = {rank: club.removesuffix("C") for rank in ranks if (club := card_named(rank + "C"))}
    suit_names = {suit: suit for suit in ("", "C", "S", "H", "D")}
    # Without an 11 or more beside it, a 1 may be a 10 that was cut short.
    if ranks.intersection(_HIGH_NUMBERS):
        # With a Knight (N), 11 to 14 are the four court cards. Without one, 14 is the Ace.
        courts = "JNQK" if "N" in shape.ranks else "JQKA"
        return rank_names | {"1": "A"} | dict(zip(_HIGH_NUMBERS, courts, strict=True)), suit_names
    if not _has_italian_deck(shape):
        return rank_names, suit_names
    one_to_ten = {str(number): rank for number, rank in enumerate(shape.ranks, 1)}
    has_italian_letter = "B" in suits or "F" in ranks or "R" in ranks
    # The letter C is clubs in English but coppe, our hearts, in Italian, so the whole text must decide. Only
    # English has an H, and only Italian has B, F and R. Without suits, the Italian ranks can do no harm.
    if "H" not in suits and (has_italian_letter or not shape.has_suits):
        return rank_names | one_to_ten | _ITALIAN_RANKS, suit_names | _ITALIAN_SUITS
    # Beside a J, an 8 does not mean the Jack. It is a card of the wrong deck, which the engine will refuse.
    if ranks.intersection("AJQK"):
        return rank_names | {"1": "A"}, suit_names
    return rank_names | one_to_ten, suit_names


def _has_italian_deck(shape: Shape) -> bool:
    """The 40-card deck is the only one without Tens."""
    return "10" not in shape.ranks
