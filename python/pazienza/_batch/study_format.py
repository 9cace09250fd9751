"""The text of a study file: CSV with a row for each seed.

The name of the last column, whose cells are empty, records the settings. So the file needs no comment
line, which most readers would take for the header, and no second file, which could get lost.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pazienza._base.errors import quoted
from pazienza._batch.jobs import Job
from pazienza._core import ParseError, PazienzaError, __version__

_MARK = "pazienza-study"
_FORMAT_VERSION = "1"
_SETTINGS = re.compile(rf"{_MARK}=[\w=.+ -]*", re.ASCII)
_DELIMITERS = ",;\t|"
LONGEST_LINE = 4096
_EDITED = "Was it edited? Go back to the original, or choose another file"


class StudyFormat:
    """Writes and checks the lines of one study."""

    def __init__(self, job: Job, first_seed: int) -> None:
        self._job, self._first_seed = job, first_seed
        settings: dict[str, object] = {_MARK: _FORMAT_VERSION, "command": job.name, "game": job.rules.name}
        settings |= job.rules.options | job.settings | {"first_seed": first_seed}
        self._settings = _as_text(settings)
        self._defaults = _as_text(type(job.rules)().options | job.default_settings)
        settings_cell = " ".join(f"{key}={value}" for key, value in self._settings.items())
        # The first column after the seed tells the outcome: a flag as 0 or 1, and a verdict by its name.
        is_flag = next(iter(job.column_types.values())) is np.bool_
        self._outcome_cells = ("0", "1") if is_flag else job.outcomes
        self.header = ",".join(["seed", *job.column_types, "version", settings_cell]) + "\n"
        counts = ",[0-9]{1,19}" * (len(job.column_types) - 1)
        self._row = re.compile(
            f"(?P<seed>[0-9]+),(?P<outcome>{'|'.join(self._outcome_cells)}){counts},"
            "(?P<version>[0-9][0-9A-Za-z.+-]{0,63}),\n"
        )

    def outcome_of(self, row: re.Match[str]) -> str:
        return self._job.outcomes[self._outcome_cells.index(row["outcome"])]

    def rows(self, seeds: Sequence[object], columns: Sequence[NDArray[Any]]) -> str:
        outcomes, *counts = columns
        # One format operation for all rows is several times faster than the csv module.
        width = 1 + len(columns)
        cells: list[object] = [None] * (width * len(seeds))
        cells[0::width] = seeds
        cells[1::width] = map(self._outcome_cells.__getitem__, outcomes.tolist())
        for column, values in enumerate(counts, 2):
            cells[column::width] = values.tolist()
        return ("%s," * width + f"{__version__},\n") * len(seeds) % tuple(cells)

    def read(self, lines: Iterable[str | ParseError]) -> Iterator[re.Match[str] | None]:
        """Each row as `rows` writes it, however a spreadsheet has saved it. A torn last one is `None`."""
        delimiter, seed = None, self._first_seed
        for number, line in enumerate(lines, 1):
            if isinstance(line, ParseError) or len(line) > LONGEST_LINE:
                raise ParseError(f"line {number} is too long for a study. Choose another file")
            if delimiter is None:
                if not re.fullmatch("sep=.\n", line):  # Excel's way to name the delimiter.
                    delimiter = self._delimiter(line, number)
                continue
            row = self._row.fullmatch(line)
            if row is None:
                if not (cells := _cells(line, delimiter)):
                    continue
                row = self._row.fullmatch(cells + ",\n")
            if row is not None and row["seed"] == str(seed) and line.endswith("\n"):
                yield row
                seed += 1
            elif _is_torn(line, delimiter, seed):
                yield None
            else:
                found = quoted(line.rstrip("\n"))
                raise ParseError(f"line {number} should be the row of seed {seed}, but is {found}. {_EDITED}")

    def _delimiter(self, line: str, number: int) -> str | None:
        """Check the header, and give its delimiter; `None` for an empty line or a torn header."""
        delimiter = max(_DELIMITERS, key=line.count)
        cells = _cells(line, delimiter)
        if cells + "\n" == self.header:
            return delimiter
        if not cells or self.header.startswith(line):
            return None
        match = _SETTINGS.search(cells)
        if match is None:
            raise ParseError(
                f"line {number} is not the header of a pazienza study: it starts {quoted(line.strip())}. "
                "Take out any lines added above the header, or choose another file"
            )
        found = self._defaults | dict(item.partition("=")[::2] for item in match[0].split())
        self._compare_settings(found)
        columns = self.header.rpartition(",")[0]
        if cells == f"{columns},{match[0]}" and found.keys() == self._settings.keys():
            return delimiter
        raise ParseError(
            f"line {number} should be {columns!r} and the settings, but starts {quoted(line)}. {_EDITED}"
        )

    def _compare_settings(self, found: dict[str, str]) -> None:
        if found[_MARK] != _FORMAT_VERSION:
            raise ParseError(
                f"it is a study file of version {found[_MARK]}, and this pazienza reads version "
                f"{_FORMAT_VERSION}: upgrade pazienza"
            )
        for key, wanted in self._settings.items():
            if found.get(key, wanted) != wanted:
                raise PazienzaError(
                    f"it was made with {key}={found[key]}, not {wanted}. "
                    "Give the same settings to go on, or choose another file"
                )
        if unknown := sorted(found.keys() - self._settings.keys()):
            raise ParseError(
                f"it was made with the setting {quoted(unknown[0])}, which this pazienza lacks: "
                "upgrade pazienza, or choose another file"
            )


def _as_text(settings: dict[str, object]) -> dict[str, str]:
    return {key: str(value).lower() for key, value in settings.items()}


def _cells(line: str, delimiter: str) -> str:
    """A line's cells with plain commas between them, and without the empty ones round the table."""
    (cells,) = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return ",".join(cell.strip().replace(",", ";") for cell in cells).strip(",")


def _is_torn(line: str, delimiter: str, seed: int) -> bool:
    """Only the start of the next row may be cut off the file: anything else is somebody's text."""
    cells = _cells(line, delimiter)
    is_start = str(seed).startswith(cells) or re.fullmatch(rf"{seed},[\w,.+-]*", cells)
    return bool(is_start) and not line.endswith("\n")
