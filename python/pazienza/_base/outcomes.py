"""How a game stands, and what a solver says of it. The native module indexes both in this order."""

from enum import StrEnum

from pazienza._base.public import public


@public
class Status(StrEnum):
    """Whether a game goes on, and how it ended."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@public
class Verdict(StrEnum):
    """What a search proved, if anything."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


VERDICTS = tuple(Verdict)
