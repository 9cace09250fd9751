"""The progress bar of long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

from pazienza._arguments import flag

_SECONDS_BETWEEN_REDRAWS = 0.1


@contextmanager
def progress_bar(total: int | None, enabled: bool, label: str) -> Iterator[Callable[[int], None]]:
    """Yield a function that takes the count done so far, and show that count on standard error.

    Nothing is shown unless standard error is a terminal or a notebook.
    """
    if not flag("progress", enabled):
        yield lambda done: None
        return

    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        # Rich would send what is printed meanwhile to the bar's stream, and a pipe would lose it.
        redirect_stdout=sys.stdout is not None and sys.stdout.isatty(),
    )
    task = bar.add_task(label, total=total)
    if bar.console.is_jupyter:
        # Rich's own live display needs ipywidgets there.
        output = import_module("IPython.display").display(bar, display_id=True)
        drawn_at = time.monotonic()

        def redraw(done: int) -> None:
            nonlocal drawn_at
            if time.monotonic() - drawn_at >= _SECONDS_BETWEEN_REDRAWS:
                bar.update(task, completed=done)
                output.update(bar)
                drawn_at = time.monotonic()

        try:
            yield redraw
        finally:
            output.update({"text/plain": ""}, raw=True)
    elif sys.stderr is not None and sys.stderr.isatty():
        with bar:
            yield lambda done: bar.update(task, completed=done)
    else:
        yield lambda done: None
