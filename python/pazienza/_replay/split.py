"""Finding the JSON objects of a stream one at a time, so that a broken one does not spoil the next."""

import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain

from pazienza._base.errors import quoted
from pazienza._base.limits import LONGEST_META, LONGEST_POSITION, LONGEST_TEXT, MOST_MOVES
from pazienza._core import ParseError
from pazienza._replay.schema import FORMAT, TOO_DEEP

TOO_LONG = f"the replay is too long: the limit is {LONGEST_TEXT:,} characters"
_MOST_BRACKETS = LONGEST_META + LONGEST_POSITION
_MOST_VALUES = MOST_MOVES + LONGEST_META + 1000  # The rest is for the keys outside `moves` and `meta`.
# An error this near the end of the text tried may only be a token cut in two, such as `-Infinity`.
_LONGEST_TOKEN = 12
# It finds where an object ends, and builds as little as it can.
_SYNTAX = json.JSONDecoder(object_pairs_hook=len, parse_int=len)
# A byte-order mark turns up between replays when files are joined.
_PADDING = re.compile(r"[\s\ufeff]*+")
_NOTE_SIGNS = ("#", "//")
_TRAILING_COMMA = re.compile(r",\s*[\]}]")
_SEPARATOR = re.compile(r"[\s\ufeff]*+,?\s*+")


def split(
    lines: Iterable[str | ParseError], on_note: Callable[[str], object] = lambda _note: None
) -> Iterator[tuple[int, str | ParseError]]:
    """The line and the text of each object in JSON Lines, in pretty-printed JSON or in one JSON list.

    `on_note` gets each comment that stands between them.
    """
    cursor = _Cursor(lines)
    list_line, may_open_list = None, True
    # What is left of a broken replay is passed over, up to one that is indented no more than the others.
    is_broken, usual_indent = False, 0
    while (line := cursor.next_line()) is not None:
        if isinstance(line, ParseError):
            yield cursor.number, line
            is_broken = True
            continue
        indent = cursor.skip(_PADDING)
        is_continuation = indent > 0 or line.startswith(('"', "}", "]"))
        if is_broken and is_continuation and not _start(usual_indent).match("\n" + line):
            continue
        is_broken = False
        while cursor.character and not cursor.line.startswith((*_NOTE_SIGNS, "```"), cursor.column):
            if cursor.character == ("[" if may_open_list else list_line and "]"):
                list_line, may_open_list = cursor.number if may_open_list else None, False
                cursor.advance(1)
                cursor.skip(_PADDING)
                continue
            may_open_list &= cursor.character != "{"
            try:
                text = cursor.object_text(indent)
            except ParseError as error:
                yield cursor.number, error
                is_broken, usual_indent = True, max(usual_indent, indent)
                break
            yield cursor.number, text
            usual_indent = indent
            cursor.advance(len(text))
            cursor.skip(_SEPARATOR)
        if cursor.line.startswith(_NOTE_SIGNS, cursor.column):
            on_note(cursor.line[cursor.column :].rstrip())
    if list_line and not is_broken:
        yield list_line, ParseError("the list that starts here is never closed")


@lru_cache
def _start(indent: int) -> re.Pattern[str]:
    """A line that starts the replay after one with this indent, and not an object within it."""
    return re.compile(rf'\n\ufeff?(?:[^\S\n]{{0,{indent}}}\{{|[^\S\n]*+\{{.*"{FORMAT}")')


class _Cursor:
    """A place in a stream of lines, from which one can look ahead."""

    def __init__(self, lines: Iterable[str | ParseError]) -> None:
        self.line, self.number, self.column = "", 0, 0
        self._unread = iter(lines)
        self._ahead: deque[str | ParseError] = deque()
        # The last line that a broken object ran into. Those before it end where another starts, or nested
        # ones would each be parsed to that line again.
        self._overrun = 0

    @property
    def character(self) -> str:
        return self.line[self.column : self.column + 1]

    def next_line(self) -> str | ParseError | None:
        line = self._ahead.popleft() if self._ahead else next(self._unread, None)
        self.line, self.number, self.column = line if isinstance(line, str) else "", self.number + 1, 0
        return line

    def skip(self, pattern: re.Pattern[str]) -> int:
        if match := pattern.match(self.line, self.column):
            self.column = match.end()
        return self.column

    def advance(self, length: int) -> None:
        while length > (rest := len(self.line) - self.column):
            length -= rest
            self.next_line()
        self.column += length

    def object_text(self, indent: int) -> str:
        """The object that starts here. `json` is given ever more text, until it finds the end or a fault."""
        if self.character != "{":
            found = quoted(self.line[self.column :].rstrip())
            raise ParseError(f"expected a replay, which starts with '{{', not {found}")
        size = min(len(self.line) - self.column, 2**16)
        while True:
            text = self._peek(size)
            if self.number < self._overrun:
                text = _start(indent).split(text, maxsplit=1)[0]
            try:
                end, fault = _SYNTAX.raw_decode(text + "\n")[1], None
            except json.JSONDecodeError as error:
                end, fault = error.pos, self._syntax_fault(error, indent)
            except RecursionError:
                end, fault = len(text), TOO_DEEP
            if over_a_limit := _over_a_limit(text[:end]):
                fault = over_a_limit
            elif fault is None:
                return text[:end]
            elif fault != TOO_DEEP and len(text) == size < end + _LONGEST_TOKEN:
                size += min(3 * size, 2**21)
                continue
            self._overrun = max(self._overrun, self.number + text.count("\n", 0, end))
            raise ParseError(fault)

    def _peek(self, size: int) -> str:
        """The next `size` characters, or those up to the end or to an unreadable line."""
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

    def _syntax_fault(self, error: json.JSONDecodeError, indent: int) -> str:
        text, at = error.doc, error.pos
        rest, comma = text[at:].partition("\n")[0], _TRAILING_COMMA.match(text, text.rfind(",", 0, at + 1))
        if not rest.strip() or _start(indent).search(text, endpos=at + 1):
            return "not valid JSON: the replay is cut off before its end"
        if comma and comma.end() > at:
            cause = "remove the comma before the closing bracket"
        elif rest[0] in "'\u2018\u2019\u201c\u201d\u201e":
            cause = 'use plain double quotes (")'
        elif rest.startswith(("#", "//", "/*")):
            cause = "a comment cannot stand inside a replay"
        else:
            cause = error.msg.lower()
        return f"not valid JSON: {cause}: {quoted(rest)} in line {self.number + error.lineno - 1}"


def _over_a_limit(text: str) -> str | None:
    if len(text) > LONGEST_TEXT:
        return TOO_LONG
    # Parsed, too many values would take many times the memory of their text.
    if max(map(text.count, ",\n")) > _MOST_VALUES or sum(map(text.count, "[{")) > _MOST_BRACKETS:
        limits = f"{MOST_MOVES:,} moves and {LONGEST_META:,} characters of meta"
        return f"the replay is too large: the limits are {limits}"
    return None
