"""The progress bar of long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TextIO, TypeAlias

from pazienza._core import read_flag

Progress: TypeAlias = Callable[[int], object]
"""Takes the count that is done so far."""

# Work without a total is often over at once, so its bar appears only after this time.
_SECONDS_WITHOUT_A_BAR = 0.1


@contextmanager
def progress_bar(total: int | None, enabled: bool, label: str) -> Iterator[Progress]:
    """Show the count on standard error, if that is a terminal or a notebook's."""
    is_seen = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__)
    if not (read_flag("progress", enabled) and is_seen):
        yield lambda done: None
        return
    began, bar = time.monotonic(), None

    def show(done: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif total is not None or time.monotonic() - began > _SECONDS_WITHOUT_A_BAR:
            from pazienza._base.bar import Bar

            bar = Bar(total=total, initial=done, desc=label, unit="", leave=False, miniters=0)

    try:
        show(0)
        yield show
    finally:
        if bar is not None:
            bar.close()


def bars_hidden(stream: TextIO) -> AbstractContextManager[object]:
    """Takes any bar off the terminal while the block writes to `stream`."""
    drawing = sys.modules.get("pazienza._base.bar")
    return drawing.Bar.external_write_mode(stream) if drawing and stream.isatty() else nullcontext()
