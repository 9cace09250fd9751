"""The replay format: from JSON text to the arguments of `Replay`."""

import json
import re
import unicodedata
from functools import lru_cache
from typing import Any, NoReturn

import msgspec

from pazienza._base.errors import escaped, quoted
from pazienza._base.limits import LONGEST_KEYWORD, MOST_DIGITS
from pazienza._core import ParseError, PazienzaError
from pazienza._replay.fields import FORMAT, KEYS_OF_VERSION_3, TOO_DEEP
from pazienza._rules import AnyRules, rules

_NEWEST_VERSION = 3
_LONGEST_CAUSE = 100
_SEPARATORS = re.compile(r"[\s_-]+")


class _Header(msgspec.Struct):
    """What every version has."""

    format: str
    version: int


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    """A move with what it showed, which version 2 adds."""

    move: str
    shown: str | list[str]


class _Record(_Header):
    game: str
    seed: str | int
    moves: list[str | _Entry]
    rules: dict[str, Any] | None = None
    start: list[str] | str | None = None
    status: str | None = None
    real: bool | None = None
    win: list[str] | None = None
    level: str | None = None
    meta: Any = None


_KEYS = _Record.__struct_fields__


def replay_arguments(text: str) -> dict[str, Any]:
    """The keyword arguments of the replay in `text`, which must start with an object."""
    try:
        keys = _DECODER.decode(text)
        known = {key: keys.pop(key) for key in _KEYS if key in keys}
        # A newer version may have other keys, so it is named before they are.
        _check_header(msgspec.convert(known, _Header))
        for key in keys:
            advice = f"the keys are {', '.join(_KEYS)}; your own data goes in meta"
            raise ParseError(f"unknown key {quoted(key)}: {advice}")
        record = msgspec.convert(known, _Record)
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    except (msgspec.ValidationError, UnicodeError) as error:  # Either may quote a key of an entry.
        raise ParseError(f"wrong form of a replay: {escaped(str(error)[:_LONGEST_CAUSE])}") from None
    moves, shown = _moves_and_shown(known["moves"], record.moves)
    if shown and record.version < 2:
        raise ParseError(f'move {min(shown) + 1} has "shown", which needs "version": 2')
    for key in KEYS_OF_VERSION_3:
        if known.get(key) is not None and record.version < 3:
            raise ParseError(f'"{key}" needs "version": 3')
    return {
        "rules": _rules(record.game, record.rules or {}),
        "seed": record.seed,
        "moves": moves,
        "shown": shown,
        "start": None if record.start is None else _text(record.start),
        "status": record.status and _word(record.status, "-"),
        "is_real": bool(record.real),
        "win": record.win or (),
        "level": record.level and _word(record.level, "-"),
        "meta": record.meta,
    }


def _check_header(header: _Header) -> None:
    if _word(header.format, "-") != FORMAT:
        raise ParseError(f'"format" is "{FORMAT}", not {quoted(header.format)}')
    if not 1 <= header.version <= _NEWEST_VERSION:
        advice = "upgrade pazienza to read it" if header.version > 0 else "there is no such version"
        known = f"this release reads 1 to {_NEWEST_VERSION}"
        raise ParseError(f"the replay has version {header.version}, and {known}: {advice}")


def _moves_and_shown(as_written: list[Any], entries: list[str | _Entry]) -> tuple[list[str], dict[int, str]]:
    if entries == as_written:  # No move has become an `_Entry`. Comparing is far quicker than a loop.
        return as_written, {}
    moves = [entry.move if isinstance(entry, _Entry) else entry for entry in entries]
    shown = {at: _text(entry.shown) for at, entry in enumerate(entries) if isinstance(entry, _Entry)}
    return moves, shown


def _text(lines: str | list[str]) -> str:
    return lines if isinstance(lines, str) else "\n".join(lines)


def _rules(game: str, options: dict[str, Any]) -> AnyRules:
    """Making rules takes as long as decoding a short game, and most replays have the same few."""
    try:
        return _named_rules(game, **options)
    except TypeError:  # The cache cannot hash a list, and the rules have a better message for it.
        return _named_rules.__wrapped__(game, **options)


@lru_cache(typed=True)
def _named_rules(game: str, /, **options: object) -> AnyRules:
    options = {key: _word(value, "_") if isinstance(value, str) else value for key, value in options.items()}
    try:
        return rules(_word(game, "-"), **options)
    except (PazienzaError, TypeError) as error:
        raise ParseError(str(error)) from None


def _word(text: str, joiner: str) -> str:
    """A keyword typed by hand, such as `Trumps Row`, as the format spells it."""
    return _spelling(text[:LONGEST_KEYWORD], joiner) + text[LONGEST_KEYWORD:]


@lru_cache
def _spelling(keyword: str, joiner: str) -> str:
    return _SEPARATORS.sub(joiner, unicodedata.normalize("NFKC", keyword).strip().lower())


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise ParseError(f"the key {quoted(key)} stands twice")
            seen.add(key)
    return result


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise ParseError(f"the number {quoted(digits)} has more than {MOST_DIGITS} digits")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise ParseError(f"not valid JSON: {name} is not a number that it can hold")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant)
