"""Reading text in the encodings that people save it in, and writing a file without risk to what it holds."""

import errno
import io
import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO, TypeAlias, cast

from pazienza._base.limits import LONGEST_TEXT
from pazienza._core import ParseError

StrPath: TypeAlias = str | os.PathLike[str]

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
    draft = target.with_name(f".pazienza-{secrets.token_hex(8)}.tmp")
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
