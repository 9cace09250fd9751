"""Counts the cards of a pyramid's position, to catch one that was skipped in typing.

A card that the text does not name counts as removed. Play removes cards in pairs, but for a few that go
alone. A removed card whose partner has not been removed is *odd*, and was probably forgotten.

- A whole pyramid with an odd card is refused, unless a "removed:" line lists that card.
- Part of a pyramid may be a composed puzzle, so it is read, and an assumption names the odd cards.
"""

from pazienza._text.findings import Assumption, Fault, Kind, listed
from pazienza._text.sections import Sections
from pazienza._text.shape import GAP, Shape
from pazienza._text.strict import UNKNOWN, StrictLine


def count_cards(found: Sections, lines: list[StrictLine]) -> None:
    """`lines` must be a position that the engine accepts."""
    shape = found.shape
    table, stock, waste, removed = (_words(lines, label) for label in ("", "stock", "waste", "removed"))
    named = table | stock | waste | removed
    # An unknown stock holds every card that is named nowhere else.
    unnamed = [] if UNKNOWN in stock else [card for card in shape.deck if card not in named]
    is_whole = GAP not in table
    odd = _odd_among(shape, {*removed, *unnamed})
    # An odd card that the user has listed as removed was not forgotten.
    forgotten = _odd_among(shape, set(unnamed)) if odd else []
    if is_whole and forgotten:
        raise _forgotten(shape, forgotten, len(unnamed))
    if odd:
        clause = f"{_names(shape, odd)} cannot {'all ' if len(odd) > 1 else ''}have been removed in play"
        found.assumptions.append(Assumption(f"{clause}, so a card may be missing", is_doubtful=True))
    elif is_whole and unnamed:
        found.assumptions.append(Assumption(f"the missing {_names(shape, unnamed)} counted as removed"))


def _odd_among(shape: Shape, gone: set[str]) -> list[str]:
    return shape.odd_cards([card for card in shape.deck if card not in gone])


def _words(lines: list[StrictLine], label: str) -> set[str]:
    return {word.strict for line in lines if line.label == label for word in line.words}


def _forgotten(shape: Shape, odd: list[str], missing_count: int) -> Fault:
    lacks_most_of_the_stock = 2 * missing_count > shape.stock_size
    if lacks_most_of_the_stock:
        cause = f"{missing_count} cards are missing, among them {_names(shape, odd)}"
        advice = f"list the whole stock, or write '{shape.unknown_stock}' if you cannot see it"
    else:
        cause = f"a card is missing, and play cannot have removed it: {_names(shape, odd)}"
        advice = "put it in its place, or on a 'removed:' line"
    return Fault(Kind.MISSING_CARD, f"{cause}; {advice}")


def _names(shape: Shape, cards: list[str]) -> str:
    """Where the text has no suits, those of the cards are made up, and would mean nothing to the user."""
    return listed(cards if shape.has_suits else [card[:-1] for card in cards])
