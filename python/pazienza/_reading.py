"""Files and pipes as text, in the encodings that people save them in."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any, cast

from pazienza._errors import ParseError
from pazienza._limits import LONGEST_TEXT

_NOT_TEXT = "the file is not text: unpack it if it is compressed, or save it as text or CSV"
_CONTROL_CHARACTER = re.compile("[\x01-\x08]")
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


def decode(data: bytes) -> str:
    """Unicode if the bytes allow it, or else Windows-1252."""
    from charset_normalizer import from_bytes

    unicode = json.detect_encoding(data).removesuffix("-sig")
    readings = from_bytes(data, cp_isolation=[unicode, "cp1252"], threshold=10)
    # The library's `best()` takes a gap's "□" in UTF-8 for three Windows characters.
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None:
        raise ParseError(_NOT_TEXT)
    return _unless_binary(str(text))


def buffered(binary: IO[bytes]) -> io.BufferedReader:
    stream: Any = binary
    return cast(io.BufferedReader, stream if hasattr(stream, "peek") else io.BufferedReader(stream))


def read_lines(binary: IO[bytes]) -> Iterator[str | ParseError]:
    """Each line of a stream of any length as it comes, or why that line cannot be read."""
    buffer = buffered(binary)
    encoding = json.detect_encoding(buffer.peek())
    _unless_binary(buffer.peek().decode(encoding, "replace"))
    text = io.TextIOWrapper(buffer, encoding, "surrogateescape" if "utf-8" in encoding else "replace")
    try:
        while line := text.readline(LONGEST_TEXT + 1):
            if len(line.removesuffix("\n")) > LONGEST_TEXT:
                yield ParseError(f"the line is too long: the limit is {LONGEST_TEXT:,} characters")
                while line and not line.endswith("\n"):
                    line = text.readline(LONGEST_TEXT)
            elif line.isascii() or not _NOT_UTF_8.search(line):
                yield line
            else:
                yield line.encode(errors="surrogateescape").decode("cp1252", "replace")
    finally:
        if not buffer.closed:
            text.detach()  # Or it would close the caller's stream.


def _unless_binary(text: str) -> str:
    if _CONTROL_CHARACTER.search(text, endpos=64):
        raise ParseError(_NOT_TEXT)
    return text
