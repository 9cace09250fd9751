"""Another program that answers each line with a line, and is trusted in nothing."""

import os
import shlex
import signal
import sys
import time
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import IO, cast

from pazienza._core import PazienzaError

SECONDS_TO_ANSWER = 10.0
SECONDS_TO_EXIT = 1.0
_LONGEST_ANSWER = 65_536  # Bytes, as is the next.
_STDERR_TAIL = 1000


class EngineError(Exception):
    """The program broke the protocol. It is no `ValueError`, which would count as a refusal."""


class Program:
    """A running `command`. Threads serve its pipes, for a pipe has no portable timeout."""

    def __init__(self, command: str) -> None:
        try:
            if not command.strip():
                raise ValueError("the command is empty")
            # Windows splits a command itself. Elsewhere a new session lets `close` reach the children.
            words = command if sys.platform == "win32" else shlex.split(command)
            self._process = Popen(words, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise PazienzaError(f"cannot start the engine {command!r}: {cause}") from None
        self._requests: SimpleQueue[list[str] | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._unanswered = 0
        self._stderr_tail = b""
        self._stderr_reader = Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        Thread(target=self._exchange_lines, daemon=True).start()

    def send_ahead(self, requests: list[str]) -> None:
        """Send the next few requests of `ask` at once: waiting for each in turn takes most of the time."""
        self._unanswered += len(requests)
        self._requests.put(requests)

    def ask(self, request: str) -> bytes:
        """Send a line, and wait for the line that answers it."""
        if not self._unanswered:
            self.send_ahead([request])
        self._unanswered -= 1
        answer = self._next_answer()
        if answer is None:
            silence = f"gave no answer in {SECONDS_TO_ANSWER:g} seconds: does it flush after each line?"
            raise self.failure(self._how_it_ended(0) or silence, request)
        if not answer:
            raise self.failure(self._how_it_ended(SECONDS_TO_EXIT) or "closed its input or output", request)
        if len(answer) > _LONGEST_ANSWER:
            raise self.failure(f"gave an answer of more than {_LONGEST_ANSWER:,} bytes", request)
        return answer

    def failure(self, deed: str, request: str) -> EngineError:
        """Stop the program, and say what it did."""
        self._kill_and_wait()
        self._stderr_reader.join(SECONDS_TO_EXIT)
        tail = "\n".join(self._stderr_tail.decode(errors="replace").splitlines())
        stderr = f"its standard error ends:\n{tail}" if tail else "its standard error is empty"
        return EngineError(f"the program {deed}\nrequest: {request}\n{stderr}")

    def close(self) -> None:
        """End the program's input, give it a moment to exit, and kill whatever is left."""
        try:
            self._requests.put(None)
            self._how_it_ended(SECONDS_TO_EXIT)
        finally:
            self._kill_and_wait()

    def _next_answer(self) -> bytes | None:
        # A signal need not interrupt a wait, and its handler would run only at the end of a long one.
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        while time.monotonic() < deadline:
            with suppress(Empty):
                return self._answers.get(timeout=0.1)
        return None

    def _how_it_ended(self, seconds: float) -> str | None:
        try:
            status = self._process.wait(seconds)
        except TimeoutExpired:
            return None
        return f"exited with status {status}" if status >= 0 else f"died of signal {-status}"

    def kill(self) -> None:
        """Kill the program and its children. It waits for nothing, so a signal's handler may call it."""
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):  # The group is gone, or only zombies.
                os.killpg(self._process.pid, signal.SIGKILL)

    def _kill_and_wait(self) -> None:
        self.kill()
        self._process.wait()

    def _exchange_lines(self) -> None:
        stdin, stdout = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        # A closed pipe ends here, where nothing can take it for our own standard output.
        with suppress(OSError), stdout, stdin:
            while (requests := self._requests.get()) is not None:
                stdin.write("".join(f"{request}\n" for request in requests).encode())
                stdin.flush()
                for _ in requests:
                    self._answers.put(stdout.readline(_LONGEST_ANSWER + 1))
        self._answers.put(b"")

    def _read_stderr(self) -> None:
        with cast(BufferedReader, self._process.stderr) as stderr:
            while chunk := stderr.read1():
                self._stderr_tail = (self._stderr_tail + chunk)[-_STDERR_TAIL:]
