"""Files and pipes as text, in the encodings that people save them in."""

import io
from collections.abc import Iterator
from typing import IO, Any, cast

from pazienza._errors import ParseError
from pazienza._limits import LONGEST_TEXT

_WIDE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", *_WIDE_ENCODINGS)
# chardet takes Ctrl-Z and colour codes for binary, and the suit symbols' high byte in UTF-16 for an "&".
_AS_SPACING = bytes.maketrans(b"\x1a\x1b&", b"\v\v\v")


def decode(data: bytes) -> str:
    return data.decode(_encoding_of(data), "replace")


def buffered(binary: IO[bytes]) -> io.BufferedReader:
    stream: Any = binary
    return cast(io.BufferedReader, stream if hasattr(stream, "peek") else io.BufferedReader(stream))


def read_lines(binary: IO[bytes]) -> Iterator[str | ParseError]:
    """Each line of a stream of any length as it comes, or why that line cannot be read."""
    buffer = buffered(binary)
    encoding = _encoding_of(buffer.peek())
    # The first accent may come long after the start, so Latin-1 hands each line's bytes on as they are.
    is_wide = encoding in _WIDE_ENCODINGS
    text = io.TextIOWrapper(buffer, encoding if is_wide else "latin-1", "replace")
    try:
        while line := text.readline(LONGEST_TEXT + 1):
            try:
                if len(line.removesuffix("\n")) > LONGEST_TEXT:
                    raise ParseError(f"the line is too long: the limit is {LONGEST_TEXT:,} characters")
                yield line if is_wide or line.isascii() else decode(line.encode("latin-1"))
            except ParseError as error:
                yield error
                while line and not line.endswith("\n"):
                    line = text.readline(LONGEST_TEXT)
    finally:
        if not buffer.closed:
            text.detach()  # Or it would close the caller's stream.


def _encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data.translate(_AS_SPACING), max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise ParseError("the file is not text: unpack it if it is compressed, or save it as text or CSV")
    return found["encoding"].lower()
