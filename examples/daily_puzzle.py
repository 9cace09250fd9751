"""The back end of a daily puzzle. Each request answers with JSON's own types, whatever it is sent.

The server keeps each player's one attempt and takes a move at a time. If clients sent whole games, a player
could try the deal out, learn the stock, and then send a clean win. `player` comes from your own login.
"""

import json
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

import pazienza as pz

RULES = pz.Roman()
SECRET = "keep this from the players, or they can work out the stock"

# To outlast a restart, also store `pz.Replay.of(game).dumps()` after each move.
ATTEMPTS: dict[tuple[str, date], pz.Game] = {}

Answer = dict[str, Any]


@cache
def issue(day: date) -> int:
    """The day's seed. Store it: another version of pazienza may choose another."""
    return next(pz.winnable_deals(RULES, pz.seed_from_text(f"{SECRET}{day}"), level="medium")).seed


def attempt(player: str, day_text: object) -> pz.Game:
    day = date.fromisoformat(str(day_text))
    if day > date.today():
        raise ValueError(f"the puzzle of {day} is not out yet")
    if (player, day) not in ATTEMPTS:
        ATTEMPTS.setdefault((player, day), RULES.deal(issue(day)))  # Of two requests at once, one deals.
    return ATTEMPTS[player, day]


def show(game: pz.Game, request: Answer) -> Answer:
    return dict(game.view())


def play(game: pz.Game, request: Answer) -> Answer:
    move = request.get("move")
    if not isinstance(move, str):
        raise ValueError('"move" is a move as text, such as "draw"')
    game.play(move)
    return show(game, request)


def hint(game: pz.Game, request: Answer) -> Answer:
    move = pz.hint(game)
    return {} if move is None else {"move": str(move), "chance": pz.chances(game)[move]}


def review(game: pz.Game, request: Answer) -> Answer:
    if not game.is_over:
        raise ValueError("only a finished game is reviewed")
    found = pz.review(pz.Replay.of(game))
    better = {index: str(step.best) for index, step in enumerate(found.steps) if step.cost > 0.05}
    luck = sum(step.luck for step in found.steps)
    return {"status": game.status.value, "better": better, "luck": luck, "page": found.html()}


ACTIONS: dict[str, Callable[[pz.Game, Answer], Answer]] = {
    action.__name__: action for action in (show, play, hint, review)
}


def answer(player: str, request: object) -> Answer:
    """A request is a client's JSON, such as `{"action": "play", "day": "2026-01-01", "move": "draw"}`."""
    if not isinstance(request, dict) or str(request.get("action")) not in ACTIONS:
        return {"error": f'a request is an object whose "action" is one of {", ".join(ACTIONS)}'}
    try:
        return ACTIONS[request["action"]](attempt(player, request.get("day")), request)
    except ValueError as error:  # Pazienza's errors are among these, and a refused move changes nothing.
        return {"error": str(error)}


def main(day: str = "2026-01-01") -> Answer:
    """A player who always asks for a hint, and then tries to start again."""

    def ask(action: str, **more: str) -> Answer:
        return answer("ada", {"action": action, "day": day, **more})

    while advice := ask("hint"):
        ask("play", move=advice["move"])
    return ask("review") | {"second try": ask("play", move="draw")}


if __name__ == "__main__":
    print(json.dumps(main() | {"page": "..."}, indent=2))
