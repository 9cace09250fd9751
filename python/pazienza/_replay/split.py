"""Finding the replays of a stream one at a time, so that a broken one does not spoil the next.

The stream may be JSON Lines, pretty-printed objects one after another, or one JSON list. Blank lines,
byte-order marks, commas, Markdown code fences and comments may stand between the objects. After a broken
object, the rest of its line is skipped, and so are the following lines that look like its inside.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from pazienza._base.errors import quoted
from pazienza._base.limits import LONGEST_META, LONGEST_POSITION, LONGEST_TEXT, MOST_MOVES
from pazienza._core import ParseError
from pazienza._replay.cursor import Cursor
from pazienza._replay.fields import FORMAT, TOO_DEEP

TOO_LONG = f"the replay is too long: the limit is {LONGEST_TEXT:,} characters"
# Brackets within strings are counted too, and only the meta and the position can have many of those.
_MOST_BRACKETS = LONGEST_META + LONGEST_POSITION
_MOST_VALUES = MOST_MOVES + LONGEST_META + 1000  # The rest is for the keys outside `moves` and `meta`.
# The characters that the decoder is given at first, and the most that are added for each further try.
_FIRST_SIZE, _MOST_GROWTH = 2**16, 2**21
# An error this near the end of the text tried may only be a token cut in two, such as `-Infinity`.
_LONGEST_TOKEN = 12
# A decoder that finds where an object ends, and builds as little as it can.
_SYNTAX = json.JSONDecoder(object_pairs_hook=len, parse_int=len)

_NOTE_SIGNS = ("#", "//")
_CODE_FENCE = "```"
# A byte-order mark turns up between replays when files are joined.
_PADDING = re.compile(r"[\s\ufeff]*+")
_PADDING_OR_COMMA = re.compile(r"[\s\ufeff]*+,?\s*+")
_TRAILING_COMMA = re.compile(r",\s*[\]}]")
_WRONG_QUOTES = "'\u2018\u2019\u201c\u201d\u201e"


def split(
    lines: Iterable[str | ParseError], on_note: Callable[[str], object] = lambda _note: None
) -> Iterator[tuple[int, str | ParseError]]:
    """The number of each object's first line, with its text or its fault. `on_note` gets each comment."""
    return _Splitter(lines, on_note).objects()


class _Splitter:
    def __init__(self, lines: Iterable[str | ParseError], on_note: Callable[[str], object]) -> None:
        self._cursor, self._on_note = Cursor(lines), on_note
        # A list may enclose all the objects, so it can open only before the first.
        self._may_open_list = True
        self._line_of_open_list: int | None = None
        self._is_in_broken_object = False
        self._indent_of_objects = 0
        # What is skipped after a broken object may hold the bracket that closes the list.
        self._is_last_object_broken = False
        # The furthest line that a failed parse has read.
        self._furthest_failed_line = 0

    def objects(self) -> Iterator[tuple[int, str | ParseError]]:
        while (line := self._cursor.next_line()) is not None:
            if isinstance(line, ParseError):
                self._is_in_broken_object = self._is_last_object_broken = True
                yield self._cursor.line_number, line
                continue
            self._cursor.skip(_PADDING)
            indent = self._cursor.column
            if not (self._is_in_broken_object and self._continues_an_object(line, indent)):
                self._is_in_broken_object = False
                yield from self._objects_from_this_line(indent)
        if self._line_of_open_list and not self._is_last_object_broken:
            yield self._line_of_open_list, ParseError("the list that starts here is never closed")

    def _continues_an_object(self, line: str, indent: int) -> bool:
        looks_inside = indent > 0 or line.startswith(('"', "}", "]"))
        return looks_inside and not _replay_start(self._indent_of_objects).match("\n" + line)

    def _objects_from_this_line(self, indent: int) -> Iterator[tuple[int, str | ParseError]]:
        cursor = self._cursor
        while cursor.character and not cursor.is_at(_CODE_FENCE):
            if cursor.is_at(*_NOTE_SIGNS):
                self._on_note(cursor.rest_of_line)
                return
            if self._skip_list_bracket():
                continue
            try:
                text = self._object_text(indent)
            except ParseError as error:
                self._is_in_broken_object = self._is_last_object_broken = True
                self._indent_of_objects = max(self._indent_of_objects, indent)
                yield cursor.line_number, error
                return
            yield cursor.line_number, text
            self._is_last_object_broken = False
            self._indent_of_objects = indent
            cursor.advance(len(text))
            cursor.skip(_PADDING_OR_COMMA)

    def _skip_list_bracket(self) -> bool:
        """Move past a bracket of the enclosing list, and say whether there was one."""
        if self._may_open_list and self._cursor.is_at("["):
            self._may_open_list, self._line_of_open_list = False, self._cursor.line_number
        elif self._line_of_open_list and self._cursor.is_at("]"):
            self._line_of_open_list = None
        else:
            return False
        self._cursor.advance(1)
        self._cursor.skip(_PADDING)
        return True

    def _object_text(self, indent: int) -> str:
        """The object at the cursor. The decoder gets ever more text, until it finds the end or a fault."""
        cursor = self._cursor
        if "\0" in cursor.line[cursor.column : cursor.column + 2]:
            raise ParseError("the line has NUL bytes: it is damaged, or must be saved as UTF-8")
        if not cursor.is_at("{"):
            raise ParseError(f"expected a replay, which starts with '{{', not {quoted(cursor.rest_of_line)}")
        self._may_open_list = False
        size = min(len(cursor.line) - cursor.column, _FIRST_SIZE)
        while True:
            text = self._text_to_try(size, indent)
            end, fault = _find_end(text, cursor.line_number, indent)
            limit = _exceeded_limit(text[:end])
            if not (fault or limit):
                return text[:end]
            may_be_cut_short = len(text) == size and size - end < _LONGEST_TOKEN
            if limit or fault == TOO_DEEP or not may_be_cut_short:
                last_line = cursor.line_number + text.count("\n", 0, end)
                self._furthest_failed_line = max(self._furthest_failed_line, last_line)
                raise ParseError(limit or fault)
            size += min(3 * size, _MOST_GROWTH)

    def _text_to_try(self, size: int, indent: int) -> str:
        text = self._cursor.peek(size)
        # A failed parse has read past here. Stop at the next replay, or n broken ones would cost n squared.
        if self._cursor.line_number < self._furthest_failed_line:
            return _replay_start(indent).split(text, maxsplit=1)[0]
        return text


@lru_cache
def _replay_start(indent: int) -> re.Pattern[str]:
    """A line break, and then a line that starts a replay and not an object within one.

    Such a line has a `{` that is indented no more than the replay before it, or it names the format.
    """
    shallow_brace = rf"[^\S\n]{{0,{indent}}}\{{"
    brace_and_format = rf'[^\S\n]*+\{{.*"{FORMAT}"'
    return re.compile(rf"\n\ufeff?(?:{shallow_brace}|{brace_and_format})")


def _find_end(text: str, first_line: int, indent: int) -> tuple[int, str | None]:
    """Where the object that starts `text` ends; or where it goes wrong, and how."""
    try:
        return _SYNTAX.raw_decode(text + "\n")[1], None
    except json.JSONDecodeError as error:
        return error.pos, f"not valid JSON: {_explain(error, first_line, indent)}"
    except RecursionError:
        return len(text), TOO_DEEP


def _explain(error: json.JSONDecodeError, first_line: int, indent: int) -> str:
    text, at = error.doc, error.pos
    rest = text[at:].partition("\n")[0]
    if not rest.strip() or _replay_start(indent).search(text, endpos=at + 1):
        return "the replay is cut off before its end"
    # Some versions of Python point at the comma, and others at the bracket.
    comma = _TRAILING_COMMA.match(text, text.rfind(",", 0, at + 1))
    if comma and comma.end() > at:
        cause = "remove the comma before the closing bracket"
    elif rest[0] in _WRONG_QUOTES:
        cause = 'use plain double quotes (")'
    elif rest.startswith((*_NOTE_SIGNS, "/*")):
        cause = "a comment cannot stand inside a replay"
    else:
        cause = error.msg.lower()
    return f"{cause}: {quoted(rest)} in line {first_line + error.lineno - 1}"


def _exceeded_limit(text: str) -> str | None:
    if len(text) > LONGEST_TEXT:
        return TOO_LONG
    # Parsed, too many values would take many times the memory of their text. So would too many lines.
    values = max(text.count(","), text.count("\n"))
    if values > _MOST_VALUES or text.count("[") + text.count("{") > _MOST_BRACKETS:
        limits = f"{MOST_MOVES:,} moves and {LONGEST_META:,} characters of meta"
        return f"the replay is too large: the limits are {limits}"
    return None
