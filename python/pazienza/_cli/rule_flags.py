"""The GAME argument and the rule flags, from which a command gets its parameter `rules`."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import TypeAlias

import click

from pazienza import _rules
from pazienza._cli.output import flag_of
from pazienza._core import PazienzaError
from pazienza._rules import GAMES, AnyRules, description_of

_Callback: TypeAlias = Callable[..., None]

# Games that share an option give it the same help and type.
_HELP = {name: text for game in GAMES.values() for name, text in description_of(game()).option_help.items()}
_DEFAULTS = {name: game().options for name, game in GAMES.items()}
_OPTIONS = list(dict.fromkeys(option for options in _DEFAULTS.values() for option in options))
# The rule flags that the user typed, for commands that must tell them from the defaults.
given_flags: ContextVar[dict[str, object]] = ContextVar("given_flags")


def with_rules(*, required: bool) -> Callable[[_Callback], _Callback]:
    """A command's last decorator. If GAME is not `required` and is left out, `rules` is `None`."""

    def decorate(command: _Callback) -> _Callback:
        @wraps(command)
        def with_chosen_rules(*, game: str | None, **arguments: object) -> None:
            flags = {option: value for option in _OPTIONS if (value := arguments.pop(option)) is not None}
            given_flags.set(flags)
            command(rules=_chosen_rules(game, flags), **arguments)

        # As with any decorators, the one that is applied last is listed first.
        decorated: _Callback = with_chosen_rules
        for option in reversed(_OPTIONS):
            decorated = _rule_flag(option)(decorated)
        return click.argument("game", required=required, help=f"One of {', '.join(GAMES)}.")(decorated)

    return decorate


def _rule_flag(option: str) -> Callable[[_Callback], _Callback]:
    defaults = {name: options[option] for name, options in _DEFAULTS.items() if option in options}
    value_type = type(next(iter(defaults.values())))
    games = ", ".join(
        name if value_type is bool else f"{name} (default {value})" for name, value in defaults.items()
    )
    meaning = f"{_HELP[option]} For {games}."
    if value_type is bool:
        return click.option(flag_of(option), is_flag=True, default=None, help=meaning)
    return click.option(
        flag_of(option), type=value_type, metavar="N" if value_type is int else "WORD", help=meaning
    )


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
