"""The package's errors."""


class PazienzaError(ValueError):
    """The base of every error that pazienza raises for a bad value."""

    __module__ = "pazienza"


class IllegalMoveError(PazienzaError):
    """A move that the rules do not allow here, or an undo with nothing to take back."""

    __module__ = "pazienza"


class ParseError(PazienzaError):
    """A card, move, seed, position or replay that cannot be read or is invalid."""

    __module__ = "pazienza"

    line: int | None = None
    """The line at fault, from 1, if the cause lies in one."""

    def __init__(self, *args: object, line: int | None = None) -> None:
        super().__init__(*args)
        self.line = line


class ReplayError(PazienzaError):
    """A readable replay that does not hold: an illegal move, a false status, or another deal."""

    __module__ = "pazienza"

    index: int | None = None
    """The illegal move's place in the replay's moves, from 0."""


class PositionFault(Exception):
    """What an engine finds wrong with strict text, for the reader to put in terms of what was typed."""

    def __init__(self, cause: str, line: int | None = None, card: str | None = None) -> None:
        super().__init__(cause, line, card)
        self.cause, self.line, self.card = cause, line, card


def at_line(line: int, cause: object) -> ParseError:
    return ParseError(f"line {line}: {cause}", line=line)
