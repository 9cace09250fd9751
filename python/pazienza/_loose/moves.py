"""A move or a single card, typed loosely."""

import re
from functools import cache

from pazienza._errors import ParseError
from pazienza._limits import LONGEST_MOVE
from pazienza._loose.words import card_named, plain, why_no_card
from pazienza._messages import quoted

_KEYWORDS = {"draw": "draw", "redeal": "redeal", "shuffle": "redeal", "reshuffle": "redeal"}
_BETWEEN_CARDS = re.compile(r"[\s+,&-]+")
_CARD_AND_ROW = re.compile(r"(\S+?)(?:\s*@\s*|\s+|(?<=[^0-9Tt]))([0-9]+)")


def strict_card(text: str) -> str:
    """The text of a card as `str(card)` gives it."""
    return _card(_trimmed(text, "card"))


def strict_move(moves: tuple[str, ...], text: str) -> str:
    """Which of a game's `moves` this is. If none, and the notation is not to blame, some other text."""
    text = _trimmed(text, "move")
    try:
        return _KEYWORDS.get(text.lower().replace("re-", "re")) or _move_of_cards(moves, text)
    except ParseError as error:
        *examples, last = {("+" in move, "@" in move, move.islower()): move for move in moves}.values()
        raise ParseError(
            f"cannot read the move {quoted(text)}: {error} (moves look like {', '.join(examples)} or {last})"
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
    if (card := card_named(word)) is None:
        raise ParseError(why_no_card(word))
    return card


def _move_of_cards(moves: tuple[str, ...], text: str) -> str:
    cards, row = _cards_and_row(text)
    by_cards = _moves_by_cards(moves)
    if len(cards) > 1 and len(cards) > (most := max(map(len, by_cards))):
        raise ParseError("a move names " + ("only the card that moves" if most == 1 else "one card or two"))
    if not (its_moves := by_cards.get(tuple(sorted(cards)))):
        return text
    name, needs_a_row, _ = its_moves[0].partition("@")
    if needs_a_row and not row:
        raise ParseError(f"{name} needs the number of its row, as in {its_moves[0]}")
    if row and not needs_a_row:
        raise ParseError(f"{name} has only one place to go, so write {name} alone")
    return f"{name}@{row}" if row else name


def _cards_and_row(text: str) -> tuple[list[str], str | None]:
    words = _BETWEEN_CARDS.split(text)
    for reading in words, [text[:2], text[2:]], [text[:3], text[3:]]:
        if all(map(card_named, reading)):
            return list(map(_card, reading)), None
    if match := _CARD_AND_ROW.fullmatch(text):
        return [_card(match[1])], match[2]
    return list(map(_card, words)), None


@cache
def _moves_by_cards(moves: tuple[str, ...]) -> dict[tuple[str, ...], list[str]]:
    by_cards: dict[tuple[str, ...], list[str]] = {}
    for move in moves:
        by_cards.setdefault(tuple(sorted(move.partition("@")[0].split("+"))), []).append(move)
    return by_cards
