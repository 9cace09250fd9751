"""Reading text in the encodings that people save it in, and writing a file without risk to what it holds."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO, TypeAlias, cast

from pazienza._base.limits import LONGEST_POSITION, LONGEST_TEXT
from pazienza._core import ParseError, Transcoder, decode

StrPath: TypeAlias = str | os.PathLike[str]

# How a zip file (which a workbook is), an old Excel workbook, and a gzip, xz or Zstandard file start.
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
# A character takes up to four bytes, and a byte-order mark counts as one more character.
_MOST_POSITION_BYTES = 4 * (LONGEST_POSITION + 1)


def refuse_packed(start: bytes) -> None:
    """Any bytes decode to some text, so without this a workbook would be refused as a mistyped card."""
    if start.startswith(_PACKED):
        raise ParseError("the file is not text: unpack it if it is compressed, or save it as text or CSV")


def read_position_text(binary: IO[bytes]) -> str:
    data = binary.read(_MOST_POSITION_BYTES + 1)
    refuse_packed(data)
    if len(data) > _MOST_POSITION_BYTES:
        raise ParseError(f"the position is too long: the limit is {LONGEST_POSITION:,} characters")
    return decode(data)


def buffered(binary: IO[bytes]) -> io.BufferedReader:
    stream: Any = binary
    return cast(io.BufferedReader, stream if hasattr(stream, "peek") else io.BufferedReader(stream))


def read_lines(binary: IO[bytes]) -> Iterator[str | ParseError]:
    """Each line of a stream of any length as it comes, or why that line cannot be read."""
    buffer = buffered(binary)
    refuse_packed(buffer.peek())
    # Latin-1 only splits the lines, and keeps their bytes. Each is decoded by itself, and so spoils no other.
    lines = io.TextIOWrapper(io.BufferedReader(_Transcoded(buffer)), "latin-1")
    while line := lines.readline(LONGEST_TEXT + 1):
        if len(line.removesuffix("\n")) <= LONGEST_TEXT:
            yield line if line.isascii() else decode(line.encode("latin-1"))
            continue
        yield ParseError(f"the line is too long: the limit is {LONGEST_TEXT:,} characters")
        while line and not line.endswith("\n"):
            line = lines.readline(LONGEST_TEXT)


class _Transcoded(io.RawIOBase):
    """A `Transcoder` as a Python stream. It turns UTF-16 into UTF-8, where a line ends in a single byte."""

    def __init__(self, source: io.BufferedReader) -> None:
        self._transcoder = Transcoder(source)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:  # noqa: ANN401 - any writable buffer
        data = self._transcoder.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def redirected_to(path: Path) -> int | None:
    """The descriptor, if any, that a shell has opened on this ordinary file: 1 for `/dev/stdout >> log`."""
    named = [int(path.name)] if path.name.isdecimal() and path.parent.name == "fd" else []
    for descriptor in (*named, 1, 2):
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def atomic_writer(path: StrPath) -> Iterator[TextIO]:
    """A UTF-8 text file that takes the place of `path` when the block ends well, and only then."""
    path = Path(path)
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    descriptor = redirected_to(path)
    if descriptor is not None or (old and not stat.S_ISREG(old.st_mode)):
        # A stream is written to: a pipe or a device must not become a file, nor a log lose its lines.
        stream = path if descriptor is None else os.dup(descriptor)
        with open(stream, "w", encoding="utf-8", newline="\n") as file:  # noqa: PTH123
            yield file
        return
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target = path.resolve()
    draft = target.with_name(f".pazienza-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            if old:
                _copy_access(old, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename == str(draft):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise


def _copy_access(old: os.stat_result, draft: Path) -> None:
    # Only root may give a file away, and some file systems have neither owners nor modes.
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
