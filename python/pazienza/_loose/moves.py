"""A move or a single card, typed loosely."""

import re

from pazienza._errors import ParseError
from pazienza._limits import LONGEST_MOVE
from pazienza._loose.words import RANKS, card_named, plain, why_no_card
from pazienza._messages import quoted

_BETWEEN_CARDS = re.compile(r"[\s+,&-]+")
_CARD_AND_ROW = re.compile(r"(\S+?)(?:\s*@\s*|\s+|(?<=[^0-9Tt]))([0-9]+)")


def strict_card(text: str) -> str:
    """The text of a card as `str(card)` gives it."""
    return _card(_trimmed(text, "card"))


def strict_move(game_name: str, text: str) -> str:
    """The text of a move as `str(move)` gives it. It may still be no move of this game."""
    text = _trimmed(text, "move")
    keyword = text.lower().replace("re-deal", "redeal")
    if keyword in ("draw", "redeal"):
        return keyword
    try:
        return _removal(text) if game_name == "roman" else _placement(text)
    except ParseError as error:
        examples = "KS, 3H+7C or draw" if game_name == "roman" else "7H, 2H@3 or redeal"
        raise ParseError(
            f"cannot read the move {quoted(text)}: {error} (moves look like {examples})"
        ) from None


def _trimmed(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a {what}'s text is a string, not {type(text).__name__}")
    if len(text) > LONGEST_MOVE:
        raise ParseError(f"a {what} has at most {LONGEST_MOVE} characters, not {len(text):,}")
    if not text.strip():
        raise ParseError(f"the {what} is empty")
    return plain(text).strip().removesuffix(".")


def _card(word: str) -> str:
    card = card_named(word)
    if card is None:
        raise ParseError(why_no_card(word))
    return card


def _removal(text: str) -> str:
    words = _BETWEEN_CARDS.split(text)
    if len(words) == 1 and not card_named(text):
        halves = ([text[:cut], text[cut:]] for cut in (2, 3))
        words = next((pair for pair in halves if all(map(card_named, pair))), words)
    if len(words) > 2:
        raise ParseError("a move names one card or two")
    # In every pair the lower value is also the lower rank.
    return "+".join(sorted(map(_card, words), key=lambda card: (_rank_order(card), card)))


def _rank_order(card: str) -> int:
    return RANKS.index(card[:-1]) if card[:-1] in RANKS else len(RANKS)


def _placement(text: str) -> str:
    if match := _CARD_AND_ROW.fullmatch(text):
        card, row = _card(match[1]), match[2]
        if not card.startswith("2"):
            raise ParseError(f"only a suit's Two is written with a row, so write {card} alone")
        return f"{card}@{row}"
    words = _BETWEEN_CARDS.split(text)
    if len(words) > 1 and all(map(card_named, words)):
        raise ParseError("a move names only the card that moves")
    card = _card(text)
    if card.startswith("2"):
        raise ParseError(f"a Two needs the number of its row, as in {card}@1")
    return card
