"""The `verify` command."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

import click

from pazienza._base.files import buffered, read_lines
from pazienza._base.outcomes import Status
from pazienza._base.progress import progress_bar
from pazienza._cli.files import name_of, note_about, opened
from pazienza._cli.options import json_flag
from pazienza._cli.output import BAD_INPUT, CHECK_FAILED, print_above_bar, print_json
from pazienza._core import ParseError, PazienzaError, ReplayError
from pazienza._replay.reading import saved_by_pysol
from pazienza._replay.replay import Replay, scan_replays

_EXIT_STATUS = {"valid": 0, "invalid": CHECK_FAILED, "unreadable": BAD_INPUT}


class _Finding(NamedTuple):
    """What became of one record or, without a line, of a whole file. The fields are keys of --json."""

    line: int | None
    result: Literal["valid", "invalid", "unreadable"]
    status: Status | None = None
    score: int | None = None
    error: str | None = None
    entered: bool = False


@click.command
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, help="Replays, or a .pso file; - is standard input."
)
@json_flag
def verify(files: tuple[str, ...], as_json: bool) -> None:
    """Play replays through, and name each that does not hold.

    Exit status 1 means an illegal move or a false status, and 2 a record or file that cannot be read. With
    --json there is one line of JSON for each record.

    Examples:
      pazienza verify game.json
      pazienza verify monday.jsonl tuesday.jsonl --json
    """
    results: Counter[str] = Counter()
    statuses: Counter[Status | None] = Counter()
    entered = 0
    findings = ((file, found) for file in files for found in _findings(file))
    with progress_bar(None, True, "replays") as show:
        for count, (file, found) in enumerate(findings, 1):
            results[found.result] += 1
            entered += found.entered
            statuses[found.status] += 1
            if as_json:
                print_json({"file": file} | found._asdict())
            elif found.error:
                print_above_bar(
                    f"{name_of(file)}: {f'line {found.line}: ' if found.line else ''}{found.error}"
                )
            show(count)
    if not as_json:
        print(_summary(results, statuses))
        if entered:
            print(f"{entered:,} of the valid had cards entered by hand, which proves nothing of a deal.")
    click.get_current_context().exit(max(_EXIT_STATUS[result] for result in results))


def _findings(file: str) -> Iterator[_Finding]:
    """At least one finding, whatever the file holds."""
    line = None
    try:
        with opened(file) as binary:
            buffer = buffered(binary)
            saved = saved_by_pysol(file, buffer, partial(note_about, file))
            for line, record in [(1, saved)] if saved else scan_replays(read_lines(buffer)):
                yield _check(line, record)
        if line is None:
            raise ParseError("no replay found")
    except OSError as error:
        yield _Finding(None, "unreadable", error=error.strerror or str(error))
    except PazienzaError as error:
        yield _Finding(None, "unreadable", error=str(error))


def _check(line: int, record: Replay | ParseError) -> _Finding:
    if isinstance(record, ParseError):
        return _Finding(line, "unreadable", error=str(record))
    try:
        game = record.game()
    except ReplayError as error:
        return _Finding(line, "invalid", error=str(error))
    return _Finding(line, "valid", game.status, game.score, entered=bool(record.shown))


def _summary(results: Counter[str], statuses: Counter[Status | None]) -> str:
    endings = ", ".join(f"{statuses[status]:,} {status}" for status in Status if statuses[status])
    valid = f"{results['valid']:,} valid" + (f" ({endings})" if endings else "")
    return f"{valid}, {results['invalid']:,} invalid, {results['unreadable']:,} unreadable"
