"""The progress bar of long work."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from tqdm import tqdm

from pazienza._core import read_flag

Progress: TypeAlias = Callable[[int], object]
"""Takes the count that is done so far."""


class Bar(tqdm):  # type: ignore[type-arg]
    """Without tqdm's thread, and its lock between processes, which would settle how a program starts them."""

    monitor_interval = 0
    _lock = threading.RLock()


@contextmanager
def progress_bar(total: int | None, enabled: bool, label: str) -> Iterator[Progress]:
    """Show the count on standard error, if that is a terminal or a notebook's."""
    is_seen = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__)
    if not (read_flag("progress", enabled) and is_seen):
        yield lambda done: None
        return
    with Bar(total=total, desc=label, unit="", leave=False, miniters=0) as bar:
        yield lambda done: bar.update(done - bar.n)
