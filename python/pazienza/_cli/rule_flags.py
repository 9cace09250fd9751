"""The GAME argument and the rule flags, which a command gets in place of its parameter `rules: AnyRules`.

With `rules: AnyRules | None = None`, GAME may be left out.
"""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Annotated, Any

import typer

from pazienza import _rules
from pazienza._cli.output import flag_of
from pazienza._core import PazienzaError
from pazienza._rules import GAMES, AnyRules, description_of

_GameArgument = Annotated[
    str | None, typer.Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.", show_default=False)
]
# Games that share an option give it the same help and type.
_HELP = {name: text for game in GAMES.values() for name, text in description_of(game()).option_help.items()}
_DEFAULTS = {name: game().options for name, game in GAMES.items()}
# The rule flags that the user typed, for commands that must tell them from the defaults.
given_flags: ContextVar[dict[str, object]] = ContextVar("given_flags")


def _rule_flag(option: str) -> Any:  # noqa: ANN401 - an annotation for Typer
    defaults = {name: options[option] for name, options in _DEFAULTS.items() if option in options}
    value_type: Any = type(next(iter(defaults.values())))
    games = ", ".join(
        name if value_type is bool else f"{name} (default {value})" for name, value in defaults.items()
    )
    meaning = f"{_HELP[option]} For {games}."
    metavar = {int: "N", str: "WORD", bool: None}[value_type]
    return Annotated[value_type | None, typer.Option(flag_of(option), metavar=metavar, help=meaning)]


_RULE_FLAGS = {option: _rule_flag(option) for options in _DEFAULTS.values() for option in options}


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as Typer should see it: with GAME and the rule flags in place of its `rules`."""
    own = dict(inspect.signature(command, eval_str=True).parameters)
    if "rules" not in own:
        return command

    @wraps(command)
    def expanded(*, game_name: str | None, **arguments: object) -> None:
        flags = {option: value for option in _RULE_FLAGS if (value := arguments.pop(option)) is not None}
        given_flags.set(flags)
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
