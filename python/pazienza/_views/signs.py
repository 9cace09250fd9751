"""Cards as the board writes them, with the sign of their suit in place of its letter."""

import re

_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
_SUITED_CARD = re.compile(r"\b(10|[2-9AJNQK])([CSHD])\b")
_TRUMP = re.compile(r"\bT(\d\d?)\b")


def with_signs(text: str) -> str:
    """Rewrites every card in the text. A trump gets the star that its picture has."""
    text = _SUITED_CARD.sub(lambda card: card[1] + _SIGNS[card[2]], text)
    return _TRUMP.sub(r"\1★", text).replace("FOOL", "Fool")
