"""Fuzz the Python parsers with atheris. The test suite runs the same checks on Hypothesis's examples.

Only a `PazienzaError` with a short message may escape a parser, and what is read must read back as itself.
"""

import io
import json
import re
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

if __name__ == "__main__":
    import atheris

    atheris.enabled_hooks.add("str")
    with atheris.instrument_imports(include=["pazienza"]):
        import pazienza  # noqa: F401 - instrumented as it loads

from pysol_saves import parts_of, pickled

import pazienza as pz
from pazienza._base.files import read_lines
from pazienza._core import decode
from pazienza._replay.replay import replay_of_save, scan_replays
from pazienza._rules import stored_start

RULES = (pz.Roman(), pz.Roman(deck=40), pz.TrumpsRow(), pz.Montana(), pz.Addiction(), pz.Pyramid())
LONGEST_MESSAGE = 1000


def position(rules: pz.Rules[pz.Game], data: bytes) -> None:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # What the reader assumed.
        game = rules.setup(decode(data), 0)
    # `position()` leaves out a "removed:" line, without which `setup` may refuse a whole pyramid.
    assert valid(lambda: stored_start(rules, 1, game.position(), is_real=False).position() == game.position())
    replay = pz.Replay.of(game)
    assert valid(lambda: pz.Replay.loads(replay.dumps()).game(issued=game).key == game.key)


def move(rules: pz.Rules[pz.Game], data: bytes) -> None:
    found = rules.move(data.decode("utf-8", "surrogateescape"))
    assert valid(lambda: rules.move(str(found).lower()) is found)


def seed(rules: pz.Rules[pz.Game], data: bytes) -> None:
    game = rules.deal(data.decode("utf-8", "surrogateescape"))
    assert valid(lambda: rules.deal(str(game.seed)).position() == game.position())


def replay(_: object, data: bytes) -> None:
    _check_replay(pz.Replay.loads(data.decode("utf-8", "surrogateescape")))


def stream(rules: pz.Rules[pz.Game], data: bytes) -> None:
    for _, found in scan_replays(read_lines(io.BytesIO(data))):
        if isinstance(found, pz.Replay):
            _check_replay(found)
        else:
            _check_message(str(found))
    # Whatever comes before it, a good line of JSON Lines is read.
    text, good = data.decode(errors="replace") + "\n", pz.Replay.of(rules.deal(1))
    assert (text.count("\n") + 1, good) in scan_replays(io.StringIO(text + good.dumps()))


def save(_: object, data: bytes) -> None:
    found = replay_of_save(io.BytesIO(data))
    assert valid(lambda: pz.Replay.loads(found.dumps()).game().history == found.moves)


CHECKS = (position, move, seed, replay, stream, save)


def _check_replay(found: pz.Replay) -> None:
    assert valid(lambda: pz.Replay.loads(found.dumps()) == found)
    try:
        assert found.game().history == found.moves
    except pz.ReplayError as error:
        _check_message(str(error))


def _check_message(message: str) -> None:
    assert len(message) < LONGEST_MESSAGE
    assert message.isprintable()


def valid(check: Callable[[], bool]) -> bool:
    """The result of `check`, in which not even a `PazienzaError` is in order."""
    try:
        return check()
    except pz.PazienzaError as error:
        raise AssertionError(error) from error


def fuzz(data: bytes) -> None:
    """The first byte chooses the parser and the rules."""
    if data:
        check, rules = divmod(data[0] % (len(CHECKS) * len(RULES)), len(RULES))
        try:
            CHECKS[check](RULES[rules], data[1:])
        except pz.PazienzaError as error:
            _check_message(str(error))


def examples() -> list[bytes]:
    """Good input for each parser, for the fuzzer to start from."""
    found = []
    for index, rules in enumerate(RULES):
        game = rules.deal(index).resample(index)
        while len(game.history) < 9 and not game.is_over:
            game.play(game.legal_moves()[0])
        table, record = game.position(), pz.Replay.of(game, {"by": ["me", 1.5, None]}).dumps()
        sheet = "Title\n" + table.replace(" ", ";").replace("--", "")
        wrapped = "# note\r\n" + table.lower().replace(" 7", "\n7", 1).replace("h", "♥")
        boxed = "Game #3  Moves: 9\n" + re.sub(r"(?<!\S)(\w+[CSHD]|--)(?!\S)", r"[\1]", table)
        listed = re.sub(r"(?m)^[^:\n]+$", lambda row: json.dumps(row[0].split()), table) + '\n"seed": 1'
        dealt, pretty = pz.Replay.of(rules.deal(7)).dumps(), record.replace(", ", ",\n  ")
        texts = {
            position: [table, sheet, wrapped, boxed, listed],
            move: ["3h 7c", "2♥ @ 3", "Skiz", "draw"],
            seed: ["18446744073709551615", "pysol:#00024", "pysol:ms7"],
            replay: [record, dealt],
            stream: [f"{dealt}\n\n{pretty}\n", f"[{dealt},\n{dealt}]"],
        }
        inputs = {check: [text.encode() for text in some] for check, some in texts.items()}
        saved = (pz.TrumpsRow(), pz.Montana(), pz.Pyramid())[index % 3].deal(f"pysol:{24 * 10**index}")
        if isinstance(saved, pz.PyramidGame):
            saved.play("draw")
        while len(saved.history) < 9 and not saved.is_over:
            saved.play(saved.legal_moves()[0])
        inputs[save] = [pickled(parts_of(saved), protocol=5 - index)]
        for number, check in enumerate(CHECKS):
            found += [bytes([number * len(RULES) + index]) + data for data in inputs[check]]
    return found


if __name__ == "__main__":
    corpus = Path(__file__).parent / "corpus" / "python_parsers"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(examples()):
        (corpus / f"example-{number}").write_bytes(example)
    atheris.Setup([*sys.argv, str(corpus)], fuzz)
    atheris.Fuzz()
