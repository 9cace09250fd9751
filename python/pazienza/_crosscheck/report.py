"""What `crosscheck` returns."""

from dataclasses import dataclass

from pazienza._base.errors import escaped
from pazienza._base.public import PublicType
from pazienza._replay.replay import Replay

_LONGEST_SHOWN = 2000  # Characters.


@dataclass(frozen=True)
class Mismatch(metaclass=PublicType):
    """`what` differed: the reference `expected` one thing, and the other was `found`.

    `replay` leads to the position where it showed, or from which moves were taken back.
    """

    what: str
    expected: str
    found: str
    replay: Replay

    def __str__(self) -> str:
        return (
            f"{self.replay.rules!r}, seed {self.replay.seed}, move {len(self.replay.moves)}: {self.what}\n"
            f"expected:\n{self.expected}\nfound:\n{self.found}"
        )


@dataclass(frozen=True)
class CrosscheckReport(metaclass=PublicType):
    """How many `games` and `moves` were played, up to and with the first `mismatch`, if there was one.

    `wins` counts the games in which both engines reached a win. With none, winning went unchecked.
    """

    games: int
    moves: int
    mismatch: Mismatch | None
    wins: int = 0  # A stored pickle may lack this field, and then shows the default.

    @property
    def ok(self) -> bool:
        """Whether the engines agreed throughout."""
        return self.mismatch is None

    def __bool__(self) -> bool:
        """The same as `ok`, so that `assert crosscheck(…)` can fail."""
        return self.ok


def contrasted(expected: object, found: object) -> tuple[str, str]:
    """Two values that differ, as texts that can be told apart and are safe to print."""
    texts = _text(expected), _text(found)
    if texts[0].split() == texts[1].split():  # Only a type or white space differs.
        texts = repr(expected), repr(found)
    return _shown(texts[0]), _shown(texts[1])


def _text(value: object) -> str:
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _shown(text: str) -> str:
    shown = "\n".join(map(escaped, text[:_LONGEST_SHOWN].split("\n")))
    return shown + "..." * (len(text) > _LONGEST_SHOWN)
