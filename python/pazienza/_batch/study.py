"""A long run that writes its rows to a file as it goes, and goes on where that file ends."""

import codecs
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pazienza._base.errors import escaped
from pazienza._base.files import atomic_writer, read_lines, redirected_to
from pazienza._base.progress import progress_bar
from pazienza._batch.calls import count_outcomes
from pazienza._batch.jobs import Columns, Job
from pazienza._batch.runners import Runner
from pazienza._batch.seeds import SeedChunk, SeedFeed
from pazienza._batch.study_format import LONGEST_LINE, StudyFormat
from pazienza._core import PazienzaError, __version__

_ROWS_AT_ONCE = 2**14


def run_study(
    job: Job, seeds: range, runner: Runner, path: Path, note: Callable[[str], None]
) -> Counter[str]:
    """Make `path` hold a row for each of the consecutive `seeds`, and count the outcomes of all its rows.

    A file that is not the start of this very study is refused, and left as it is.
    """
    with _resumed(path, job, seeds) as study:
        if others := ", ".join(sorted(study.versions - {__version__})):
            note(
                f"{escaped(path)} has rows from pazienza {others}, and this is {__version__}. Players and "
                "searches may differ between versions: the version column tells the rows apart."
            )
        rest = SeedFeed(seeds[study.counts.total() :])
        with progress_bar(rest.total, True, job.name) as show:
            added = count_outcomes(job, rest, runner, show, study.append)
    return study.counts + added


@contextmanager
def _resumed(path: Path, job: Job, seeds: range) -> Iterator["_Study"]:
    """The study, locked and ready for its next row. One that a spreadsheet saved is written anew first."""
    if (path.exists() and not path.is_file()) or redirected_to(path) is not None:
        raise PazienzaError(f"{escaped(path)}: a study needs an ordinary file that takes no other output")
    while True:
        # The file is replaced only once it is closed, as Windows demands.
        with ExitStack() as after_closing, path.open("a+b") as file:
            try:
                _lock(file)
                study = _Study(file, StudyFormat(job, seeds.start), seeds)
            except PazienzaError as error:
                raise type(error)(f"{escaped(path)}: {error}") from None
            if study.prepare_to_append():
                yield study
                return
            after_closing.enter_context(atomic_writer(path)).writelines(study.tidy_lines())


def _lock(file: BinaryIO) -> None:
    """Keep a second run from writing between this one's rows, until the file is closed."""
    from filelock import lock_descriptor

    with suppress(OSError):  # Some network file systems have no locks.
        if not lock_descriptor(file.fileno(), blocking=False):
            raise PazienzaError("another run is writing this file")


class _Study:
    """A study's file, with the `counts` of the outcomes and the `versions` in the rows that it came with.

    The file is *tidy* if it is just as `append` writes it, and not as a spreadsheet has saved it.
    """

    def __init__(self, file: BinaryIO, form: StudyFormat, seeds: range) -> None:
        self._file, self._format = file, form
        if file.tell() == 0:
            file.write(form.header.encode())
        file.seek(0)
        first_line = file.readline(LONGEST_LINE)
        # CRLF and a byte-order mark are kept, because the Windows program that added them may need them.
        self._newline = "\r\n" if first_line.endswith(b"\r\n") else "\n"
        mark = "\ufeff" if first_line.startswith(codecs.BOM_UTF8) else ""
        self._header = mark + form.header.replace("\n", self._newline)
        self._is_tidy = first_line == self._header.encode()
        self._tidy_size = len(first_line)
        self.counts: Counter[str] = Counter()
        self.versions: set[str] = set()
        self._count_rows(seeds)

    def _count_rows(self, seeds: range) -> None:
        end = seeds.start
        self._file.seek(0)
        with progress_bar(seeds.stop - seeds.start, True, "reading") as show:
            for end, row in enumerate(self._format.read(read_lines(self._file)), seeds.start + 1):
                # A row is a match of its pattern, or `None` if it is half written and must be done again.
                if row is not None:
                    self.counts[self._format.outcome_of(row)] += 1
                    self.versions.add(row["version"])
                    self._tidy_size += row.end() - 1 + len(self._newline)
                if end % _ROWS_AT_ONCE == 0:
                    show(end - seeds.start)
        if end > seeds.stop:
            raise PazienzaError(
                f"it already holds the seeds {seeds.start}..{end}, more than were asked for. "
                "Give at least those, or choose another file"
            )

    def prepare_to_append(self) -> bool:
        """Drop a half-written last line. Gives `False` if the file is not tidy, and must be written anew."""
        self._file.seek(self._tidy_size - 1)
        tail = self._file.read(LONGEST_LINE + 2)
        if not (self._is_tidy and tail.rfind(b"\n") == 0 and b"\r" not in tail):
            return False
        if len(tail) > 1:
            self._file.truncate(self._tidy_size)
        return True

    def tidy_lines(self) -> Iterator[str]:
        yield self._header
        self._file.seek(0)
        for row in filter(None, self._format.read(read_lines(self._file))):
            yield row[0].replace("\n", self._newline)

    def append(self, seeds: SeedChunk, columns: Columns) -> None:
        for start in range(0, len(seeds), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            rows = self._format.rows(list(seeds[part]), [column[part] for column in columns.values()])
            self._file.write(rows.replace("\n", self._newline).encode())
        self._file.flush()
