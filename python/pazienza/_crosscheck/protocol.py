"""The line protocol of docs/crosscheck.md: a program's answers as a `Playable`."""

import json
from functools import lru_cache
from typing import Any

from pazienza._crosscheck.program import Program
from pazienza._errors import IllegalMoveError
from pazienza._rules import Rules
from pazienza._seeds import Seed

_FIELDS = {
    "position": (str, "a string"),
    "legal_moves": (list, "a list of strings"),
    "score": (int, "an integer"),
    "status": (str, "a string"),
    "refused": (bool, "true or false"),
}
_QUOTED_BYTES = 200


class ProgramGame:
    """The game that `program` holds, as its last answer gave it."""

    score: int
    status: str

    def __init__(self, program: Program, rules: Rules[Any], seed: Seed) -> None:
        self._program = program
        self._ask({"deal": {"game": rules.name, "rules": rules.options, "seed": str(seed)}})

    def position(self) -> str:
        return self._position

    def legal_moves(self) -> list[str]:
        return self._legal_moves

    def play(self, move: str, /) -> None:
        self._ask({"play": move})

    def undo(self) -> None:
        self._ask({"undo": True})

    def send_ahead(self, moves: list[str]) -> None:
        """`play` will be called with these moves next."""
        self._program.send_ahead([json.dumps({"play": move}) for move in moves])

    def _ask(self, request: dict[str, object]) -> None:
        text = json.dumps(request)
        line = self._program.ask(text)
        try:
            answer = _checked_answer(line)
        except ValueError as fault:
            quote = line[:_QUOTED_BYTES].decode(errors="replace").rstrip() + "..." * (
                len(line) > _QUOTED_BYTES
            )
            raise self._program.failure(f"gave an answer {fault}\nanswer: {quote}", text) from None
        self._position: str = answer["position"]
        self._legal_moves: list[str] = answer["legal_moves"]
        self.score, self.status = answer["score"], answer["status"]
        if answer["refused"]:
            raise IllegalMoveError(f"the program refused {text}")


@lru_cache(maxsize=1)  # The refusals in one position are all the same line.
def _checked_answer(line: bytes) -> dict[str, Any]:
    try:
        answer = json.loads(line.decode())
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise ValueError("that is not a JSON object on one line")
    for field, (kind, description) in _FIELDS.items():
        value = answer.get(field)
        if type(value) is not kind or (type(value) is list and not all(type(move) is str for move in value)):
            raise ValueError(f'that needs "{field}" as {description}')
    return answer
