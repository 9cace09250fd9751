"""Writing a file without risk to what it holds."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO, TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]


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
