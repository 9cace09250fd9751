"""How a game stands, and what a solver says of it. The native module indexes both in this order."""

from enum import StrEnum

from pazienza._base.public import PublicEnumType


class Status(StrEnum, metaclass=PublicEnumType):
    """Whether a game goes on, and how it ended."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Verdict(StrEnum, metaclass=PublicEnumType):
    """What a search proved, if anything."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


VERDICTS = tuple(Verdict)
