"""The standard streams, and the exit status that each way of losing one gives."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from pazienza._cli.output import BAD_INPUT, CLOSED_PIPE, CLOSED_TERMINAL, note
from pazienza._core import PazienzaError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


@contextmanager
def guarded_output() -> Iterator[None]:
    """Losing standard output ends the command, and losing standard error changes nothing."""
    sys.stdout = _guarded(sys.stdout, _stop)
    sys.stderr = _guarded(sys.stderr, lambda error, was_terminal: None)
    try:
        yield
    finally:
        sys.stdout.flush()


def standard_input() -> TextIO:
    if sys.stdin is None:
        raise PazienzaError("standard input is closed")
    return sys.stdin


def _stop(error: OSError, was_terminal: bool) -> NoReturn:
    # Click and Rich would catch an `OSError`, and exit with a status of their own.
    if was_terminal:
        sys.exit(CLOSED_TERMINAL)
    if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
        sys.exit(CLOSED_PIPE)
    note(f"Error: standard output: {error.strerror}")
    sys.exit(BAD_INPUT)


def _guarded(stream: Any, on_error: Callable[[OSError, bool], None]) -> TextIO:  # noqa: ANN401
    stream = stream or open(os.devnull, "w")  # noqa: PTH123, SIM115 - closed before Python started
    return io.TextIOWrapper(
        _Output(stream, on_error),
        stream.encoding,
        "backslashreplace",  # A terminal's encoding may lack a character.
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


class _Output(io.RawIOBase):
    """Writes past a stream's own buffer, so that Python has nothing to try again as it exits."""

    def __init__(self, stream: TextIO, on_error: Callable[[OSError, bool], None]) -> None:
        self.name, self._stream, self._on_error = stream.name, stream, on_error
        self._is_terminal = stream.isatty()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: "ReadableBuffer") -> int:
        rest, raw = memoryview(data), getattr(self._stream.buffer, "raw", self._stream.buffer)
        try:
            while rest:
                rest = rest[raw.write(rest) :]
        except OSError as error:
            self._on_error(error, self._is_terminal)
        return memoryview(data).nbytes
