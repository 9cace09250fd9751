"""However the playing ends, the game is saved, and the last lines say where."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pazienza._base.outcomes import Status
from pazienza._cli.output import note
from pazienza._cli.shell import own_command, shell_word
from pazienza._cli.signals import ENDING_SIGNALS, handling
from pazienza._play.playthrough import Playthrough
from pazienza._play.session import Session


@contextmanager
def saved_afterwards(last_session: Callable[[], Session | None]) -> Iterator[None]:
    """Save when the block ends, also through an error or a signal. A second signal cannot stop the save."""
    leaving = False

    def leave(number: int) -> None:
        nonlocal leaving
        if not leaving:
            leaving = True
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    with handling(["SIGINT", *ENDING_SIGNALS], leave):
        try:
            yield
        finally:
            leaving = True
            if session := last_session():
                _close(session)


def _close(session: Session) -> None:
    session.close()
    if session.has_game:
        _save_and_say_where(session.playthrough)
    else:
        note("The table is not complete, so nothing is saved.")


def _save_and_say_where(playthrough: Playthrough) -> None:
    last, is_finished = playthrough.save_to_leave()
    others = [record for record in playthrough.save_file.records if record.path != last]
    text = "".join(
        _how_to_resume(record.path, "The moves that you took back are saved. To go on after them")
        if record.game.status == Status.PLAYING
        else _how_to_review(record.path)
        for record in others
    )
    text += _how_to_review(last) if is_finished else _how_to_resume(last, "Saved. To go on")
    try:
        print(text, flush=True)
    except SystemExit:  # Standard output is gone.
        note(text)
        raise


def _how_to_resume(path: Path, purpose: str) -> str:
    return f"\n{purpose}: {own_command()} play --resume {shell_word(str(path))}"


def _how_to_review(path: Path) -> str:
    return f"\nThe finished game is saved. To review it: {own_command()} review {shell_word(str(path))}"
