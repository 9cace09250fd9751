"""The words that a person enters for the cells of a real table."""

from pazienza._core import card_named, why_no_card
from pazienza._rules import AnyRules
from pazienza._text.shape import GAP
from pazienza._text.words import GAP_MARK


class Cells:
    def __init__(self, rules: AnyRules) -> None:
        moved = {card for move in rules.moves for card in move.cards}
        # The cards that can lie on the table, in the order of a fresh deck.
        self.cards = {str(card): card for card in rules._description.deck if card in moved}
        self._taken_out = set(map(str, rules._description.deck)) - set(self.cards)

    def read(self, word: str) -> str:
        """A card or a gap as the engine writes it, or else the word itself."""
        card = card_named(word)
        return GAP if card in self._taken_out or (card is None and GAP_MARK.fullmatch(word)) else card or word

    def fault(self, word: str) -> str:
        """Why a word that was read cannot be in a cell; or nothing."""
        if word == GAP or word in self.cards:
            return ""
        return f"{word} is not in this deck." if card_named(word) else f"{why_no_card(word)}."
