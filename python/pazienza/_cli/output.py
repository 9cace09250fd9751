"""How commands write: JSON, rules in words, errors, and the exit statuses."""

import json
import sys
from typing import Any

from pazienza._base.progress import bars_hidden
from pazienza._core import Game
from pazienza._rules import AnyRules

CHECK_FAILED = 1
BAD_INPUT = 2
# What a shell reports for SIGHUP, SIGINT and SIGPIPE.
CLOSED_TERMINAL = 129
INTERRUPTED = 130
CLOSED_PIPE = 141


def print_above_bar(line: str) -> None:
    """A line of the result at once, which a progress bar on the same terminal makes room for."""
    with bars_hidden(sys.stdout):
        print(line, flush=True)


def print_json(record: dict[str, Any]) -> None:
    """One line of ASCII. Pass seeds as strings: JavaScript rounds large numbers."""
    print_above_bar(json.dumps(record, allow_nan=False))


def note(message: str) -> None:
    """Tell the person something that is no part of the result."""
    with bars_hidden(sys.stderr):
        print(message, file=sys.stderr)


def rules_record(rules: AnyRules) -> dict[str, Any]:
    """The keys that name the rules, as in a replay."""
    return {"game": rules.name, "rules": rules.options}


def rules_words(rules: AnyRules) -> str:
    """The GAME and the flags that give these rules."""
    words = [rules.name]
    for option, default in type(rules)().options.items():
        if (value := rules.options[option]) != default:
            words.append(flag_of(option) if value is True else f"{flag_of(option)} {value}")
    return " ".join(words)


def game_record(game: Game) -> dict[str, Any]:
    return rules_record(game.rules) | {"seed": str(game.seed)}


def game_words(game: Game) -> str:
    """The rules, the seed if it decides the cards, and how far the game has come."""
    words = rules_words(game.rules) + ("" if game.is_real else f" --seed {game.seed}")
    return f"{words}, after move {len(game.history)}" if game.history else words


def flag_of(option: str) -> str:
    return "--" + option.replace("_", "-")
