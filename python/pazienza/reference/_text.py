"""What the position texts of all games share: rows of cards, then lines with a label."""

import re
from collections.abc import Sequence

from pazienza._core import PositionFault
from pazienza.reference._cards import EMPTY, Cards, Rows


def write(*lines: Sequence[str]) -> str:
    return "\n".join(" ".join(words) for words in lines)


class Reader:
    """Takes a strict position text line by line, and sees that each card is of the deck and stands once."""

    def __init__(self, text: str, deck: Cards) -> None:
        self._lines = [line.split() for line in text.splitlines()]
        self._deck = deck
        self._named: set[str] = set()
        self._taken = 0

    def rows(self, lengths: Sequence[int]) -> Rows:
        return tuple(self._row(length) for length in lengths)

    def is_next(self, label: str) -> bool:
        return self._taken < len(self._lines) and self._lines[self._taken][:1] == [label]

    def labelled(self, label: str) -> list[str]:
        """The words after the label of the next line."""
        words = self._take(f"the {label!r} line")
        if words[:1] != [label]:
            raise self.fault(f"expected {label!r}")
        return words[1:]

    def redeals(self, default: int) -> int:
        """The redeals left, whose line may be left out."""
        if not self.is_next("redeals:"):
            return default
        number = re.fullmatch("0*([0-9]{1,2})", " ".join(self.labelled("redeals:")))
        if number is None:
            raise self.fault("the redeals left are a number from 0 to 99")
        return int(number[1])

    def cards(self, words: Sequence[str]) -> Cards:
        """Check words of the line last taken as cards."""
        for word in words:
            if word not in self._deck:
                raise self.fault(f"{word[:20]!r} is no card of this deck", word)
            if word in self._named:
                raise self.fault(f"{word} stands twice", word)
            self._named.add(word)
        return tuple(words)

    def unnamed(self) -> Cards:
        """The cards that no line so far has named, in the order of the fresh deck."""
        return tuple(card for card in self._deck if card not in self._named)

    def end(self) -> None:
        if self._taken < len(self._lines):
            raise PositionFault("the position has ended before this line", self._taken + 1, None)

    def fault(self, cause: str, card: str | None = None) -> PositionFault:
        """An error in the line last taken."""
        return PositionFault(cause, self._taken, card)

    def _row(self, length: int) -> Cards:
        words = self._take(f"row {self._taken + 1}")
        self.cards([word for word in words if word != EMPTY])
        if len(words) != length:
            raise self.fault(f"the row has {len(words)} cells, not {length}")
        return tuple(words)

    def _take(self, what: str) -> list[str]:
        if self._taken == len(self._lines):
            raise PositionFault(f"the position ends before {what}", None, None)
        self._taken += 1
        return self._lines[self._taken - 1]
