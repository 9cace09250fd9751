"""Opening the board in the user's browser."""

import html
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Other users can see a program's arguments, so the browser gets a private file that redirects.

    The address and its token are only in that file, which is deleted when the block ends.
    """
    try:
        folder = tempfile.TemporaryDirectory(prefix="pazienza-", ignore_cleanup_errors=True)
    except OSError:  # The user can still open the printed address.
        yield
        return
    with folder:
        redirect, link = Path(folder.name, "board.html"), html.escape(address)
        redirect.write_text(
            f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={link}">'
            f'<a href="{link}">Go to the board</a>'
        )
        # Some browsers return only when their window is closed.
        threading.Thread(target=_run_browser, args=[redirect.as_uri()], daemon=True).start()
        yield


def _run_browser(address: str) -> None:
    # With TERM set, `webbrowser` falls back on a text browser, which cannot show the board.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    subprocess.run(
        [sys.executable, "-I", "-m", "webbrowser", address],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C in the terminal must not close the user's browser.
    )
