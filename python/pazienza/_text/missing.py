"""Counts the cards of a position of Roman or Pyramid, to catch one that was skipped in typing.

A card that the text does not name counts as removed. Play removes cards in pairs, such as a Three with a Ten,
except for a few that go alone. A removed card is *odd* if no removed card is left to pair it with. An odd
card is *forgotten* unless the user has listed it, or enough others, on a "removed:" line.

| The pyramid has | A forgotten card | Another odd card | Other cards that are not named |
|-----------------|------------------|------------------|--------------------------------|
| No empty cell   | Is refused       | Gives a warning  | Are named in an assumption     |
| An empty cell   | Gives a warning  | Gives a warning  | Are expected                   |

A pyramid with empty cells is never refused, because it may be a composed puzzle.
"""

from pazienza._text.findings import Assumption, Fault, Kind, listed
from pazienza._text.sections import Sections
from pazienza._text.shape import GAP, Shape
from pazienza._text.strict import NO_LABEL, UNKNOWN, StrictLine


def check_missing_cards(sections: Sections, lines: list[StrictLine]) -> None:
    """`lines` must be a position that the engine accepts."""
    shape = sections.shape
    table, stock, waste, removed = (_words(lines, label) for label in (NO_LABEL, "stock", "waste", "removed"))
    named = table | stock | waste | removed
    # An unknown stock holds every card that is named nowhere else.
    unnamed = [] if UNKNOWN in stock else [card for card in shape.deck if card not in named]
    odd = _odd_among(shape, {*removed, *unnamed})
    # A forgotten card lacks a partner among the unnamed cards, and the listed ones do not supply it either.
    forgotten = [card for card in _odd_among(shape, set(unnamed)) if card in odd]
    has_empty_cell = GAP in table
    if forgotten and not has_empty_cell:
        raise _forgotten_fault(shape, forgotten, len(unnamed))
    if odd:
        clause = f"{_for_user(shape, odd)} cannot {'all ' if len(odd) > 1 else ''}have been removed in play"
        sections.assumptions.append(Assumption(f"{clause}, so a card may be missing", is_doubtful=True))
    elif unnamed and not has_empty_cell:
        sections.assumptions.append(Assumption(f"the missing {_for_user(shape, unnamed)} counted as removed"))


def _odd_among(shape: Shape, gone: set[str]) -> list[str]:
    still_in_play = [card for card in shape.deck if card not in gone]
    return shape.odd_cards(still_in_play)


def _words(lines: list[StrictLine], label: str) -> set[str]:
    return {word.strict for line in lines if line.label == label for word in line.words}


def _forgotten_fault(shape: Shape, forgotten: list[str], missing_count: int) -> Fault:
    lacks_most_of_the_stock = 2 * missing_count > shape.stock_size
    if lacks_most_of_the_stock:
        cause = f"{missing_count} cards are missing, among them {_for_user(shape, forgotten)}"
        advice = f"list the whole stock, or write '{shape.unknown_stock}' if you cannot see it"
    else:
        cause = f"a card is missing, and play cannot have removed it: {_for_user(shape, forgotten)}"
        advice = "put it in its place, or on a 'removed:' line"
    return Fault(Kind.MISSING_CARD, f"{cause}; {advice}")


def _for_user(shape: Shape, cards: list[str]) -> str:
    """Lists the cards for a message. If the user typed no suits, the made-up ones are left out."""
    ranks = [card[:-1] for card in cards]
    return listed(cards if shape.has_suits else ranks)
