"""The start screen of live play: the games with their options, and the saved games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args, get_type_hints

from pazienza._base.limits import LONGEST_SAVE
from pazienza._rules import GAMES, AnyRules, description_of
from pazienza._views import VIEWS
from pazienza._views.page import live_script, rendered
from pazienza._views.view import title


@dataclass(frozen=True)
class SavedGame:
    name: str
    changed: str
    summary: str = ""
    error: str = ""  # Why the file cannot be read.


@dataclass(frozen=True)
class SavedGames:
    listed: Sequence[SavedGame] = ()
    unlisted: int = 0
    error: str = ""  # Why the folder cannot be read.


@dataclass(frozen=True)
class _Option:
    name: str
    label: str
    value: bool | int | str
    choices: tuple[int | str, ...]  # Empty for a flag or a number.


@dataclass(frozen=True)
class _GameChoice:
    name: str
    title: str
    aim: str
    picture: str  # SVG
    options: list[_Option]


def start_page(open_rules: AnyRules | None, saved: SavedGames, levels: Sequence[str], level: str) -> str:
    """The rules of the game that is open, if one is, are chosen at first. So is `level`."""
    rules = {name: game() for name, game in GAMES.items()}
    if open_rules is not None:
        rules[open_rules.name] = open_rules
    return rendered(
        "start.html",
        script=live_script("start.js"),
        games=[_game_choice(one, seed) for seed, one in enumerate(rules.values())],
        chosen=next(iter(rules)) if open_rules is None else open_rules.name,
        has_open_game=open_rules is not None,
        levels=levels,
        level=level,
        saved=saved,
        largest_file=LONGEST_SAVE,
    )


def _game_choice(rules: AnyRules, seed: int) -> _GameChoice:
    """The picture shows the deal with this seed. Montana and Addiction would look alike with the same one."""
    view, types = VIEWS[rules.name], get_type_hints(type(rules))
    option_help = description_of(rules).option_help
    # The help lists the values after a colon, and here the form shows them.
    options = [
        _Option(name, option_help[name].partition(":")[0].rstrip("."), value, get_args(types[name]))
        for name, value in rules.options.items()
    ]
    return _GameChoice(rules.name, title(rules.name), view.aim, view.svg(rules.deal(seed)), options)
