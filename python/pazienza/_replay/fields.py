"""A replay's start, status and moves, checked and put into their one exact form."""

import operator
from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex

from pazienza._core import Game, Move
from pazienza._errors import IllegalMoveError, ParseError
from pazienza._limits import MOST_MOVES
from pazienza._messages import quoted
from pazienza._outcomes import Status
from pazienza._rules import Rules


def exact_start(rules: Rules[Game], start: str, seed: int) -> str:
    try:
        return rules.setup(start, seed).position()
    except ParseError as error:
        raise ParseError(f"start: {error}") from None


def exact_status(status: object) -> Status | None:
    if status is None:
        return None
    if not isinstance(status, str):
        raise TypeError(f"a status is a string, not {type(status).__name__}")
    if status not in tuple(Status):
        raise ParseError(f"unknown status {quoted(status)}: it is one of {', '.join(Status)}")
    return Status(status)


def exact_moves(rules: Rules[Game], moves: Iterable[Move | SupportsIndex | str]) -> tuple[Move, ...]:
    if isinstance(moves, str):
        raise TypeError("moves is a list of moves, not one string")
    given = list(islice(moves, MOST_MOVES + 1))
    if len(given) > MOST_MOVES:
        raise ParseError(f"the replay has too many moves: the limit is {MOST_MOVES:,}")
    every_move = rules.moves
    # A long game has few different texts, and reading a loose one is slow.
    by_text: dict[str, Move] = {}
    exact = []
    for number, move in enumerate(given, 1):
        if isinstance(move, str):
            if move not in by_text:
                try:
                    by_text[move] = rules.move(move)
                except ParseError as error:
                    raise ParseError(f"move {number}: {error}") from None
            exact.append(by_text[move])
        elif isinstance(move, Move):
            if move.id >= len(every_move) or every_move[move.id] != move:
                raise IllegalMoveError(f"move {number}: {move} is a move of another game than {rules.name}")
            exact.append(move)
        elif isinstance(move, bool) or not isinstance(move, SupportsIndex):
            raise TypeError(f"a move is a Move, its id or its text, not {type(move).__name__}")
        elif 0 <= operator.index(move) < len(every_move):
            exact.append(every_move[move])
        else:
            raise ParseError(f"move {number}: the ids of {rules.name} are 0 to {len(every_move) - 1}")
    return tuple(exact)
