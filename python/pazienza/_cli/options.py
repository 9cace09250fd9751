"""The arguments that commands share.

A command that has a parameter `rules: AnyRules` gets the GAME argument and the rule flags in its place.
With `rules: AnyRules | None = None`, GAME may be left out. A docstring's paragraph that starts with
"Example" is shown as written.
"""

import inspect
import re
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Annotated, Any

import typer

from pazienza import _rules
from pazienza._cli.files import name_of, read_position, read_replay
from pazienza._cli.output import flag_of, note
from pazienza._core import MOST_REDEALS, Game, GapsGame
from pazienza._errors import ParseError, PazienzaError
from pazienza._messages import naming, quoted
from pazienza._replay import Replay
from pazienza._rules import GAMES, AnyRules
from pazienza._seeds import SEED_COUNT, Seed, canonical_seed, integer_seed


def _note_a_game_number(seed: str | None) -> str | None:
    """PySolFC shows its game numbers padded to twenty digits, and nobody types an integer so."""
    if seed is not None and re.fullmatch(r"0[0-9]{19}", seed.strip()) and (number := int(seed)):
        note(f"Note: this is the integer seed {number}. For PySolFC's game, write pysol:{number}.")
    return seed


JsonFlag = Annotated[bool, typer.Option("--json", help="Write the result as JSON.")]
SeedOption = Annotated[
    str | None,
    typer.Option(
        "--seed",
        metavar="S",
        callback=_note_a_game_number,
        help="An integer, or pysol:N for a PySolFC game number.",
    ),
]
SeedsOption = Annotated[
    str | None, typer.Option("--seeds", metavar="A..B", help="The seeds from A up to, but without, B.")
]
PositionOption = Annotated[
    str | None,
    typer.Option("--position", metavar="FILE", help="Start from this position; - is standard input."),
]
ReplayOption = Annotated[
    str | None,
    typer.Option(
        "--replay", metavar="FILE", help="A replay or a .pso file, not a GAME; - is standard input."
    ),
]
LevelOption = Annotated[
    str | None,
    typer.Option("--level", metavar="WORD", help="easy, medium or hard, and won by the fair player."),
]

_GameArgument = Annotated[
    str | None, typer.Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.", show_default=False)
]
_RULE_HELP = {
    "deck": "52 or 40 cards.",
    "draw": "when_stuck or any_time.",
    "redeals": f"0 to {MOST_REDEALS}.",
    "redeal": "when_stuck or any_time.",
    "fixed_suits": "Each row has its own suit.",
}
_DEFAULTS = {name: kind().options for name, kind in GAMES.items()}
# A rules object does not tell a flag that was given from a default.
_given_flags: ContextVar[dict[str, object]] = ContextVar("given_flags")
_SEED_RANGE = re.compile(r"\s*([0-9][0-9_]{0,40})\s*\.\.\s*([0-9][0-9_]{0,40})\s*")


def _rule_flag(option: str) -> Any:  # noqa: ANN401 - an annotation for Typer
    defaults = {name: options[option] for name, options in _DEFAULTS.items() if option in options}
    kind: Any = type(next(iter(defaults.values())))
    games = ", ".join(
        name if kind is bool else f"{name} (default {value})" for name, value in defaults.items()
    )
    meaning = f"{_RULE_HELP.get(option, '')} For {games}."
    metavar = {int: "N", str: "WORD", bool: None}[kind]
    return Annotated[kind | None, typer.Option(flag_of(option), metavar=metavar, help=meaning)]


_RULE_FLAGS = {option: _rule_flag(option) for options in _DEFAULTS.values() for option in options}


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as Typer should see it: with GAME and the rule flags in place of its `rules`."""
    own = dict(inspect.signature(command, eval_str=True).parameters)
    if "rules" not in own:
        return command

    @wraps(command)
    def expanded(*, game_name: str | None, **arguments: object) -> None:
        flags = {option: value for option in _RULE_FLAGS if (value := arguments.pop(option)) is not None}
        _given_flags.set(flags)
        command(rules=_chosen_rules(game_name, flags), **arguments)

    by_name = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter("game_name", by_name, default=own.pop("rules").default, annotation=_GameArgument),
        *(parameter.replace(kind=by_name) for parameter in own.values()),
        *(inspect.Parameter(name, by_name, default=None, annotation=t) for name, t in _RULE_FLAGS.items()),
    ]
    expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded


def _chosen_rules(name: str | None, flags: dict[str, object]) -> AnyRules | None:
    if name is None:
        if flags:
            raise PazienzaError(f"{flag_of(next(iter(flags)))} needs a GAME: {', '.join(GAMES)}")
        return None
    name = name.lower().replace("_", "-")
    known = _rules.rules(name).options
    for option in flags:
        if option not in known:
            its_own = ", ".join(map(flag_of, known))
            raise PazienzaError(f"{name} has no {flag_of(option)}: its rule flags are {its_own}")
    options = {option: v.replace("-", "_") if isinstance(v, str) else v for option, v in flags.items()}
    return _rules.rules(name, **options)


def chosen_seeds(seed: str | None, seeds: str | None, default: range) -> range | list[Seed]:
    """What --seed or --seeds asks for. Only a PySolFC game number gives a list."""
    if seed is not None and seeds is not None:
        raise PazienzaError("give --seed or --seeds, not both")
    if seed is not None:
        one = canonical_seed(seed)
        return [one] if isinstance(one, str) else range(one, one + 1)
    if seeds is None:
        return default
    match = _SEED_RANGE.fullmatch(seeds)
    if match is None:
        raise ParseError(f"cannot read --seeds {quoted(seeds)}: write two integers, as in 0..1000")
    first, end = (int(digits.replace("_", "")) for digits in match.groups())
    if end <= first:
        raise ParseError(f"--seeds {first}..{end} is empty: the end is left out, and must be above the start")
    if end > SEED_COUNT:
        raise ParseError(f"--seeds {first}..{end} is out of range: the last seed is 2**64 - 1")
    return range(first, end)


def chosen_game(rules: AnyRules, seed: str | None, position: str | None) -> Game:
    """The game that --seed and --position ask for."""
    if position is None:
        return rules.deal(seed)
    start = integer_seed(seed)
    return game_at(rules, position, read_position(position), start)


def game_at(rules: AnyRules, file: str, text: str, seed: int) -> Game:
    """The game at the position `text` of `file`, which must agree with the rule flags."""
    with naming(name_of(file)), warnings.catch_warnings(record=True, action="always") as notes:
        game = rules.setup(text, seed)
        flag = _given_flags.get({}).get("redeals")
        if isinstance(game, GapsGame) and flag not in (None, game.redeals_left):
            raise ParseError(
                f"the position has 'redeals: {game.redeals_left}', but --redeals is {flag}: "
                "leave out the flag, or change the line"
            )
    for warning in notes:
        note(f"Note: {name_of(file)}: {warning.message}.")
    return game


def chosen_replay(file: str, rules: AnyRules | None, seed: str | None, position: str | None) -> Replay:
    if rules is not None or seed is not None or position is not None:
        raise PazienzaError("a replay has its own game: give --replay without GAME, --seed or --position")
    return read_replay(file)


def required(rules: AnyRules | None) -> AnyRules:
    """The rules of a command that got no --replay."""
    if rules is None:
        raise PazienzaError(f"give a GAME ({', '.join(GAMES)}) or --replay FILE")
    return rules
