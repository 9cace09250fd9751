"""The games that PySolFC saves. docs/replays.md has the format."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from pazienza._base.limits import LONGEST_SAVE
from pazienza._core import Game, GapsGame, Move, ParseError
from pazienza._replay.pickles import read_pickles
from pazienza._rules import Addiction, GapsRules, Montana, TrumpsRow

FROM_THE_TABLE = (
    "The saved moves do not lead to the saved table, so this game starts from that table. "
    "Its redeals are not PySolFC's."
)

_RULES: dict[int, GapsRules | Addiction] = {
    53: Montana(redeal="any_time"),
    116: Addiction(redeals=2),
    13169: TrumpsRow(redeal="any_time"),
}
_MICROSOFT_BIT = 1 << 1000
# Smaller game numbers have that bit too, and are shown without "ms".
_FIRST_TWISTER_NUMBER = 32000
# What values of another form than PySolFC's raise.
_WRONG_FORM = (ValueError, LookupError, TypeError, AttributeError, OverflowError, StopIteration)


@dataclass
class _Save:
    rules: GapsRules | Addiction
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
    """The game from its deal; or, if that does not lead there, one that starts at the saved table."""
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
    at_table = save.rules.setup(save.table, 0)
    with suppress(*_WRONG_FORM):
        number = save.seed & ~_MICROSOFT_BIT
        is_microsoft = save.seed & _MICROSOFT_BIT and number >= _FIRST_TWISTER_NUMBER
        game = save.rules.deal(f"pysol:{'ms' if is_microsoft else ''}{number}")
        for turn in save.turns:
            game.play(_move_of(turn, game))
        if game.key == at_table.key:
            return game
    return at_table


def _read_parts(parts: Iterator[Any]) -> _Save:
    *_, game_id, seed, _state = (next(parts) for _ in range(8))
    if type(game_id) is not int or type(seed) is not int:
        raise TypeError
    if game_id not in _RULES:
        raise ParseError(
            "this is another of PySolFC's games: pazienza reads its Trumps Row, Montana and Spaces"
        )
    rules = _RULES[game_id]
    stacks = [[(next(parts), next(parts))[0] for _ in range(next(parts))] for _ in range(next(parts))]
    round_number, _finished, _info, _global_info, moves, *_, end = (next(parts) for _ in range(9))
    if end != "EOF" or not 1 <= round_number <= rules.redeals + 1:
        raise ValueError
    # A card's id is its place in the fresh deck.
    deck = dict(enumerate(map(str, rules._description.deck)))
    cells = (_only_card(ids, deck) for ids in stacks)
    rows = [" ".join(islice(cells, width)) for width in rules._description.widths]
    table = "\n".join([*rows, f"redeals: {rules.redeals + 1 - round_number}"])
    return _Save(rules, seed, table, moves.state["history"][: moves.state["index"]])


def _only_card(ids: list[Any], deck: dict[int, str]) -> str:
    if len(ids) > 1 or not all(type(one) is int for one in ids):
        raise ValueError
    return deck[ids[0]] if ids else "--"


def _move_of(turn: list[Any], game: Game) -> Move:
    if any(step.name == "ANextRoundMove" for step in turn):
        return game.rules.move("redeal")
    (step,) = turn
    cells = [(row, column) for row, cards in enumerate(game._rows) for column in range(len(cards))]
    source, gap = cells[step.state["from_stack_id"]], cells[step.state["to_stack_id"]]
    (move,) = (
        move
        for move in game.legal_moves()
        if game.destination(move) == gap and game.locate(move.cards[0]) == source
    )
    return move
