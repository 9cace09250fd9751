"""A place in a stream of lines, from which one can look ahead."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from pazienza._core import ParseError


class Cursor:
    """Call `next_line` first. A line keeps its ending, and one that cannot be read is a `ParseError`."""

    def __init__(self, lines: Iterable[str | ParseError]) -> None:
        self.line = ""
        self.line_number = 0
        self.column = 0
        self._unread = iter(lines)
        # The lines that `peek` has taken from the stream.
        self._ahead: deque[str | ParseError] = deque()

    @property
    def character(self) -> str:
        """The one at the cursor, or nothing past the end of the line."""
        return self.line[self.column : self.column + 1]

    @property
    def rest_of_line(self) -> str:
        return self.line[self.column :].rstrip()

    def is_at(self, *starts: str) -> bool:
        return self.line.startswith(starts, self.column)

    def next_line(self) -> str | ParseError | None:
        """Move to the start of the next line and give it, or `None` at the end of the stream."""
        line = self._ahead.popleft() if self._ahead else next(self._unread, None)
        self.line = line if isinstance(line, str) else ""
        self.line_number += 1
        self.column = 0
        return line

    def skip(self, pattern: re.Pattern[str]) -> None:
        if match := pattern.match(self.line, self.column):
            self.column = match.end()

    def advance(self, length: int) -> None:
        """Move past characters that `peek` has given."""
        while length > (left_in_line := len(self.line) - self.column):
            length -= left_in_line
            self.next_line()
        self.column += length

    def peek(self, size: int) -> str:
        """The next `size` characters, or those up to the end of the stream or to an unreadable line."""
        text = io.StringIO()
        text.write(self.line[self.column : self.column + size])
        lines = chain(self._ahead, self._read_ahead())
        while text.tell() < size and isinstance(line := next(lines, None), str):
            text.write(line[: size - text.tell()])
        return text.getvalue()

    def _read_ahead(self) -> Iterator[str | ParseError]:
        for line in self._unread:
            self._ahead.append(line)
            yield line
