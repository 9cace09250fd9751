"""The back end of a daily puzzle. Each function is one request, and answers with JSON's own types."""

import json
from functools import cache
from typing import Any

import pazienza as pz

RULES = pz.Roman()
SECRET = "keep this from the players, or they can work out the stock"


@cache
def issue(day: str) -> int:
    """The day's seed. Store it: another version of pazienza may choose another."""
    return next(pz.winnable_deals(RULES, pz.seed_from_text(SECRET + day), level="medium")).seed


def _replay(day: str, moves: list[str]) -> pz.Replay:
    return pz.Replay(rules=RULES, seed=issue(day), moves=moves)


def show(day: str, moves: list[str]) -> pz.GameView:
    return _replay(day, moves).game().view()


def hint(day: str, moves: list[str]) -> dict[str, Any]:
    game = _replay(day, moves).game()
    move = pz.hint(game)
    return {} if move is None else {"move": str(move), "chance": pz.chances(game)[move]}


def verify(day: str, moves: list[str]) -> dict[str, Any]:
    try:
        return {"status": _replay(day, moves).game().status}
    except pz.ReplayError as error:
        return {"error": str(error), "index": error.index}
    except pz.ParseError as error:
        return {"error": str(error)}


def review(day: str, moves: list[str]) -> dict[str, Any]:
    found = pz.review(_replay(day, moves))
    better = {index: str(step.best) for index, step in enumerate(found.steps) if step.cost > 0.05}
    return {"better": better, "luck": sum(step.luck for step in found.steps), "page": found.html()}


def main(day: str = "2027-01-01") -> dict[str, Any]:
    """A player who always asks for a hint."""
    moves: list[str] = []
    while show(day, moves)["status"] == "playing":
        moves.append(hint(day, moves)["move"])
    return verify(day, moves) | review(day, moves) | {"cheat": verify(day, [*moves[:3], "KS", "KS"])}


if __name__ == "__main__":
    print(json.dumps(main() | {"page": "..."}, indent=2))
