"""Handling signals for the length of a block."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

ENDING_SIGNALS = "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"


@contextmanager
def handling(names: Iterable[str], handler: Callable[[int], None]) -> Iterator[None]:
    """`handler` gets each signal's number. One that the system lacks or that `nohup` ignores is left out."""
    with ExitStack() as restoring:
        for name in names:
            number = getattr(signal, name, None)
            if number is not None and signal.getsignal(number) != signal.SIG_IGN:
                before = signal.signal(number, lambda received, _frame: handler(received))
                restoring.callback(signal.signal, number, before)
        yield
