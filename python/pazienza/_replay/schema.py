"""Version 1 of the replay format: from JSON text to the arguments of `Replay`."""

import json
import re
import unicodedata
from typing import Any, NoReturn

from pazienza._errors import ParseError, PazienzaError
from pazienza._limits import DEEPEST_META, LONGEST_MOVE, MOST_DIGITS
from pazienza._messages import quoted
from pazienza._rules import AnyRules, rules

FORMAT = "pazienza-replay"
VERSION = 1
TOO_DEEP = f"the replay is nested too deeply: the limit is {DEEPEST_META} levels in meta"

# Each key with the JSON types that it may have, and how a message puts them.
_REQUIRED: dict[str, tuple[tuple[type, ...], str]] = {
    "format": ((str,), f'"{FORMAT}"'),
    "version": ((int,), "a whole number without quotes or a point"),
    "game": ((str,), "a game's name"),
    "seed": ((str, int), "a string, or a whole number without a point or an exponent"),
    "moves": ((list,), "a list of moves"),
}
_OPTIONAL: dict[str, tuple[tuple[type, ...], str]] = {
    "rules": ((dict,), "an object of options"),
    "start": ((list, str), "a list of lines"),
    "status": ((str,), "a string"),
}
_KEYS = (*_REQUIRED, *_OPTIONAL, "meta")


def replay_arguments(text: str) -> dict[str, Any]:
    """The keyword arguments of the replay in `text`, which is one well-formed object."""
    try:
        record = _DECODER.decode(text)
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    # A newer version may have other keys, so it is named before they are.
    if _word(_field(record, "format"), "-") != FORMAT:
        raise ParseError(f'"format" is "{FORMAT}", not {_described(record["format"])}')
    version = _field(record, "version")
    if version != VERSION:
        advice = "upgrade pazienza to read it" if version > VERSION else "there is no such version"
        raise ParseError(f"the replay has version {version}, and this release reads {VERSION}: {advice}")
    for key in record:
        if key not in _KEYS:
            raise ParseError(
                f"unknown key {quoted(key)}: the keys are {', '.join(_KEYS)}; your own data goes in meta"
            )
    start, status = _field(record, "start"), _field(record, "status")
    return {
        "rules": _rules(_field(record, "game"), _field(record, "rules") or {}),
        "seed": _field(record, "seed"),
        "moves": _strings(_field(record, "moves"), "move"),
        "start": "\n".join(_strings(start, "start line")) if isinstance(start, list) else start,
        "status": status and _word(status, "-"),
        "meta": record.get("meta"),
    }


def _field(record: dict[str, Any], key: str) -> Any:  # noqa: ANN401 - the tables give the type
    value = record.get(key)
    if value is None and key in _OPTIONAL:
        return None
    if key not in record:
        raise ParseError(f'the key "{key}" is missing: a replay needs {", ".join(_REQUIRED)}')
    types, wanted = _REQUIRED.get(key) or _OPTIONAL[key]
    if type(value) not in types:
        raise ParseError(f'"{key}" is {wanted}, not {_described(value)}')
    return value


def _rules(game: str, options: dict[str, Any]) -> AnyRules:
    options = {key: _word(value, "_") if isinstance(value, str) else value for key, value in options.items()}
    try:
        return rules(_word(game, "-"), **options)
    except (PazienzaError, TypeError) as error:
        raise ParseError(str(error)) from None


def _strings(values: list[Any], what: str) -> list[str]:
    for number, value in enumerate(values, 1):
        if not isinstance(value, str):
            raise ParseError(f"{what} {number} is {_described(value)}: write it as text, in quotes")
    return values


def _word(text: str, joiner: str) -> str:
    """A keyword typed by hand, such as `Trumps Row`, as the format spells it."""
    plain = unicodedata.normalize("NFKC", text[:LONGEST_MOVE]).strip().lower()
    return re.sub(r"[\s_-]+", joiner, plain) + text[LONGEST_MOVE:]


def _described(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return f"the string {quoted(value)}" if isinstance(value, str) else json.dumps(value)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise ParseError(f"the key {quoted(key)} stands twice")
        result[key] = value
    return result


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise ParseError(f"the number {quoted(digits)} has more than {MOST_DIGITS} digits")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise ParseError(f"not valid JSON: {name} is not a number that it can hold")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant)
