"""The games that PySolFC saves. docs/replays.md has the format."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from pazienza import _core
from pazienza._base.limits import LONGEST_SAVE
from pazienza._core import Game, GapsGame, Move, ParseError, PyramidGame
from pazienza._rules import Addiction, GapsRules, Montana, Pyramid, TrumpsRow, shape_of, stored_start

FROM_THE_TABLE = "The saved moves do not lead to the saved table, so this game starts from that table."

_PysolRules = GapsRules | Addiction | Pyramid

# Both tables go by PySolFC's ids of its games.
_RULES: dict[int, _PysolRules] = {
    38: Pyramid(clear="deck"),
    53: Montana(redeal="any_time"),
    116: Addiction(redeals=2),
    193: Pyramid(),
    13169: TrumpsRow(redeal="any_time"),
}
_OTHER_PYRAMIDS = {
    44: "Pyramid Thirteen deals the covered cards face down",
    592: "Giza has eight open piles in place of the stock",
    655: "Pharaohs has three pyramids",
    658: "Apophis draws onto three waste piles",
    659: "Cheops pairs cards of equal or neighbouring ranks",
    677: "Two Pyramids has two decks",
    681: "King Tut draws three cards at a time",
    699: "Double Pyramid has two decks",
    700: "Triangle stands on its peak",
    701: "Up and Down has two decks",
    846: "Pyramid Dozen pairs cards that add up to twelve",
}
# A pyramid's stacks are its cells from the peak, and then the stock, the waste and the removed cards.
_STOCK, _WASTE = 28, 29
_MICROSOFT_BIT = 1 << 1000
# Smaller game numbers have that bit too, and are shown without "ms".
_FIRST_TWISTER_NUMBER = 32000
# What values of another form than PySolFC's raise.
_WRONG_FORM = (ValueError, LookupError, TypeError, AttributeError, OverflowError, StopIteration)


@dataclass
class _Save:
    rules: _PysolRules
    seed: int
    table: str
    turns: list[Any]


def is_pickle(start: bytes) -> bool:
    """Whether a file that starts so is a pickle. No text starts with this byte."""
    return start.startswith(b"\x80")


def is_from_pysol(start: bytes) -> bool:
    return b"PySolFC" in start[:32]


def redeals_condition(game: Game) -> str | None:
    """When the coming redeals of a game are PySolFC's, if that program may deal others."""
    if not isinstance(game, GapsGame) or not game.redeals_left or game.is_over or game.is_real:
        return None
    number = str(game.seed).removeprefix("pysol:")
    if isinstance(game.seed, str) and number.isdecimal() and int(number) >= _FIRST_TWISTER_NUMBER:
        return (
            "In PySolFC this holds only if the game has stayed open since its deal: "
            "once it is reloaded, its redeals are different."
        )
    return None


def read_save(file: IO[bytes]) -> Game:
    """The game from its deal; or, if the saved moves do not lead to the saved table, from that table."""
    from pazienza._replay.pickles import read_pickles

    data = file.read(LONGEST_SAVE + 1)
    if len(data) > LONGEST_SAVE:
        raise ParseError(f"the saved game is too long: the limit is {LONGEST_SAVE:,} bytes")
    if not is_from_pysol(data):
        raise ParseError("this is not a game that PySolFC saved")
    try:
        save = _read_parts(read_pickles(data))
    except ParseError:
        raise
    except _WRONG_FORM:
        raise ParseError(
            "the saved game is damaged or cut off, or has another form than PySolFC 3's"
        ) from None
    # The coming shuffles of a gap game are unknown, as at a real table. Pyramid has none, and the save holds
    # its true stock. In a real game the hints would use that stock, which the player has not seen.
    at_table = stored_start(save.rules, 0, save.table, is_real=not isinstance(save.rules, Pyramid))
    with suppress(*_WRONG_FORM):
        number = save.seed & ~_MICROSOFT_BIT
        is_microsoft = save.seed & _MICROSOFT_BIT and number >= _FIRST_TWISTER_NUMBER
        game = save.rules.deal(f"pysol:{'ms' if is_microsoft else ''}{number}")
        if isinstance(save.rules, Pyramid):
            game.play("draw")  # PySolFC makes the first draw as part of its deal.
        for turn in save.turns:
            game.play(_move_of(turn, game))
        if game.key == at_table.key:
            return game
    return at_table


def _read_parts(parts: Iterator[Any]) -> _Save:
    *_, game_id, seed, _state = (next(parts) for _ in range(8))
    if type(game_id) is not int or type(seed) is not int:
        raise TypeError
    if game_id in _OTHER_PYRAMIDS:
        raise ParseError(f"this is not the Pyramid that pazienza plays: {_OTHER_PYRAMIDS[game_id]}")
    if game_id not in _RULES:
        known = "Trumps Row, Montana, Spaces, Pyramid and Relaxed Pyramid"
        raise ParseError(f"this is another of PySolFC's games: pazienza reads its {known}")
    rules = _RULES[game_id]
    stacks = [_read_stack(parts) for _ in range(next(parts))]
    round_number, _finished, _info, _global_info, moves, *_, end = (next(parts) for _ in range(9))
    if end != "EOF" or not 1 <= round_number <= rules.redeals + 1:
        raise ValueError
    table = _position(rules, stacks, redeals_left=rules.redeals + 1 - round_number)
    return _Save(rules, seed, table, moves.state["history"][: moves.state["index"]])


def _read_stack(parts: Iterator[Any]) -> list[int]:
    """The ids of a stack's cards, from the bottom up."""
    ids = []
    for _ in range(next(parts)):
        card_id, _is_face_up = next(parts), next(parts)
        if type(card_id) is not int or card_id < 0:
            raise ValueError
        ids.append(card_id)
    return ids


def _position(rules: _PysolRules, stacks: list[list[int]], redeals_left: int) -> str:
    deck, widths = shape_of(rules).deck, shape_of(rules).widths

    def cards(ids: list[int]) -> str:
        return " ".join(deck[card_id] for card_id in ids)  # A card's id is its place in the fresh deck.

    if any(len(ids) > 1 for ids in stacks[: sum(widths)]):
        raise ValueError
    cells = (cards(ids) or "--" for ids in stacks)
    lines = [" ".join(islice(cells, width)) for width in widths]
    if isinstance(rules, Pyramid):
        lines += [f"stock: {cards(stacks[_STOCK][::-1])}", f"waste: {cards(stacks[_WASTE])}"]
    return "\n".join([*map(str.rstrip, lines), f"redeals: {redeals_left}"])


def _move_of(turn: list[Any], game: Game) -> Move:
    """A turn is the steps that PySolFC made for one move, such as moving a card and flipping the next."""
    if any(step.name == "ANextRoundMove" for step in turn):
        return game.rules.move("redeal")
    steps = [step.state for step in turn if step.name == "AMoveMove"]
    return _move_in_pyramid(steps, game) if isinstance(game, PyramidGame) else _move_into_gap(steps, game)


def _move_into_gap(steps: list[Any], game: Game) -> Move:
    (step,) = steps
    cells = [
        (row, column) for row, cards in enumerate(_core.table_rows(game)) for column in range(len(cards))
    ]
    source, gap = cells[step["from_stack_id"]], cells[step["to_stack_id"]]
    (move,) = (
        move
        for move in game.legal_moves()
        if game.destination(move) == gap and game.locate(move.cards[0]) == source
    )
    return move


def _move_in_pyramid(steps: list[Any], game: PyramidGame) -> Move:
    if [step["to_stack_id"] for step in steps] == [_WASTE]:
        return game.rules.move("draw")
    tops = [card for row in game.pyramid for card in row]
    tops += [game.stock[0] if game.stock else None, game.waste[-1] if game.waste else None]
    return game.rules.move("+".join(str(tops[step["from_stack_id"]]) for step in steps))
