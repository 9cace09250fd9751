"""Users' text, made fit for a message: nothing in it can give orders to a terminal or start a new line."""

from collections.abc import Iterator
from contextlib import contextmanager

from pazienza._errors import ParseError

_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """The start of `text`, in quotes."""
    return repr(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


def escaped(name: object) -> str:
    """All of a file's name, or of any other text."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in str(name))


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of what is being read into a `ParseError`."""
    try:
        yield
    except ParseError as error:
        raise ParseError(f"{escaped(source)}: {error}", line=error.line) from None
