"""The line protocol of docs/crosscheck.md: a program's answers as a `Playable`."""

import json
from functools import lru_cache
from typing import Any

import msgspec

from pazienza._base.seeds import Seed
from pazienza._core import IllegalMoveError
from pazienza._crosscheck.program import Program
from pazienza._rules import Rules

_QUOTED_BYTES = 200


class _Answer(msgspec.Struct):
    position: str
    legal_moves: list[str]
    score: int
    status: str
    refused: bool


# The refusals in one position are all the same line.
_read_answer = lru_cache(maxsize=1)(msgspec.json.Decoder(_Answer).decode)


class ProgramGame:
    """The game that `program` holds, as its last answer gave it."""

    score: int
    status: str

    def __init__(self, program: Program, rules: Rules[Any], seed: Seed) -> None:
        self._program = program
        self._ask({"deal": {"game": rules.name, "rules": rules.options, "seed": str(seed)}})

    def position(self) -> str:
        return self._answer.position

    def legal_moves(self) -> list[str]:
        return self._answer.legal_moves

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
            self._answer = _read_answer(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
            more = "..." if len(line) > _QUOTED_BYTES else ""
            quote = line[:_QUOTED_BYTES].decode(errors="replace").rstrip() + more
            raise self._program.failure(f"gave a wrong answer: {fault}\nanswer: {quote}", text) from None
        self.score, self.status = self._answer.score, self._answer.status
        if self._answer.refused:
            raise IllegalMoveError(f"the program refused {text}")
