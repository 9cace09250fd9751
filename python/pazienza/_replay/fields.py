"""A replay's start, status, moves and meta, checked and put into their one exact form."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import SupportsIndex, cast

from pazienza._base.arguments import integer_between, require
from pazienza._base.limits import DEEPEST_META, LONGEST_META, LONGEST_POSITION, MOST_DIGITS, MOST_MOVES
from pazienza._base.seeds import SeedLike
from pazienza._core import (
    Card,
    Game,
    Move,
    ParseError,
    PazienzaError,
    find_card,
    given_seed,
    integer_seed,
    read_word,
)
from pazienza._rules import Rules, engine_of, stored_start, strict_text

FORMAT = "pazienza-replay"
KEYS_OF_VERSION_3 = ("real", "win", "level")
TOO_DEEP = f"the replay is nested too deeply: the limit is {DEEPEST_META} levels in meta"
_TOO_LARGE = f"meta is too large: the limit is {LONGEST_META:,} characters of JSON"
_INTEGER_BOUND = 10**MOST_DIGITS


def check_size_of_tables(start: object, shown: Mapping[int, object]) -> None:
    """Loosely typed text is slow to read, so all the tables of a replay share the limit of one position."""
    require(shown, Mapping, "a mapping from a move's index to what it showed")
    texts = [text for text in (start, *shown.values()) if isinstance(text, str)]
    if sum(map(len, texts)) > LONGEST_POSITION:
        raise ParseError(
            f"start and shown are too long: their limit is {LONGEST_POSITION:,} characters in all"
        )


def first_game(rules: Rules, seed: SeedLike, start: str | None, *, is_real: bool) -> Game:
    """The engine knows which seeds a game takes, and the exact text of a position."""
    exact_seed = given_seed(seed) if start is None else integer_seed(given_seed(seed))
    try:
        return stored_start(rules, exact_seed, start, is_real=is_real)
    except ParseError as error:
        raise ParseError(str(error) if start is None else f"start: {error}") from None


def exact_word(name: str, word: object, words: Sequence[str]) -> str | None:
    try:
        return None if word is None else read_word(name, word, words)
    except PazienzaError as error:
        raise ParseError(str(error)) from None


def exact_moves(rules: Rules, moves: Iterable[Move | SupportsIndex | str]) -> tuple[Move, ...]:
    if isinstance(moves, str):
        raise TypeError("moves is a list of moves, not one string")
    given = list(islice(moves, MOST_MOVES + 1))
    if len(given) > MOST_MOVES:
        raise ParseError(f"the replay has too many moves: the limit is {MOST_MOVES:,}")
    return engine_of(rules).read_moves(given)


def exact_shown(
    rules: Rules, moves: tuple[Move, ...], shown: Mapping[int, Card | str]
) -> dict[int, Card | str]:
    """A `Card` for each card, and strict text for each table."""
    exact: dict[int, Card | str] = {}
    for key, value in shown.items():
        index = integer_between("an index in shown", key, 0, len(moves) - 1)
        try:
            is_table = moves[index].kind == "redeal"
            exact[index] = strict_text(rules, cast(str, value)) if is_table else find_card(value)
        except ParseError as error:
            raise ParseError(f"move {index + 1}: shown: {error}") from None
    return dict(sorted(exact.items()))


def exact_meta(meta: object) -> str:
    """`meta` as JSON, which nobody can change later. Refuses what would not load again as the same."""
    if meta is None:
        return "null"
    _check_meta(meta, 0, LONGEST_META)
    text = json.dumps(meta)
    if len(text) > LONGEST_META:
        raise ParseError(_TOO_LARGE)
    return text


def _check_meta(value: object, depth: int, room: int) -> int:
    """The room left after `value`. Counting stops early on a list that holds one value very often."""
    room -= 1 + (len(value) if isinstance(value, str) else 0)
    if room < 0:
        raise ParseError(_TOO_LARGE)
    if isinstance(value, dict | list | tuple):
        if depth == DEEPEST_META:
            raise ParseError(f"meta is nested too deeply: the limit is {DEEPEST_META} levels")
        for item in value:
            room = _check_meta(item, depth + 1, room)
            if isinstance(value, dict):
                if not isinstance(item, str):
                    raise TypeError(f"a key in meta is a string, not {type(item).__name__}")
                room = _check_meta(value[item], depth + 1, room)
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ParseError(f"meta holds the number {value}, which JSON cannot")
    elif isinstance(value, int):
        if abs(value) >= _INTEGER_BOUND:
            raise ParseError(f"meta holds an integer of more than {MOST_DIGITS} digits")
    elif not (value is None or isinstance(value, str)):
        raise TypeError(
            f"meta holds only dict, list, str, int, float, bool and None, not {type(value).__name__}"
        )
    return room
