"""The wording of errors. Users' text in a message can neither give orders to a terminal nor start a line."""

from collections.abc import Iterator
from contextlib import contextmanager

from pazienza._core import ParseError, PazienzaError

_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """The start of `text`, in quotes."""
    return repr(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


def escaped(name: object) -> str:
    """All of a file's name, or of any other text."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in str(name))


def at_line(line: int, cause: object) -> ParseError:
    return with_line(line, f"line {line}: {cause}")


def with_line(line: int | None, message: str) -> ParseError:
    error = ParseError(message)
    error.line = line
    return error


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of what is being read into a `ParseError`."""
    try:
        yield
    except ParseError as error:
        raise with_line(error.line, f"{escaped(source)}: {error}") from None


def describe_error(error: Exception) -> str:
    """One line for a person."""
    if isinstance(error, PazienzaError):
        return str(error)
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return cause if error.filename is None else f"{escaped(error.filename)}: {cause}"
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"{type(error).__name__}: {escaped(' '.join(str(error).split()))}"
