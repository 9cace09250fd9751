"""The `verify` command."""

import json
from pathlib import Path

import pytest

import pazienza as pz
from command_line import run


def line(**changes):
    return pz.Replay(**{"rules": pz.Roman(), "seed": 7, "moves": ["KD"]} | changes).dumps() + "\n"


GOOD, ILLEGAL, FALSE_WIN, BROKEN = line(), line(moves=["draw"]), line(status="won"), line()[:50] + "\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_list_whose_last_replay_is_broken_has_no_other_fault():
    summary = run("verify -", stdin=f"```\n[\n{GOOD.strip()},\n{BROKEN}]\n```\n").stdout.splitlines()[-1]
    assert summary == "1 valid (1 playing), 0 invalid, 1 unreadable"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (GOOD, 0),
        (ILLEGAL + GOOD, 1),
        (FALSE_WIN, 1),
        (BROKEN + ILLEGAL + GOOD, 2),
        ("", 2),
        ("# none\n[]", 2),
    ],
    ids=["good", "illegal", "false win", "broken", "empty", "no replay"],
)
@pytest.mark.parametrize("words", ["verify -", "verify - --json"])
def test_the_exit_status_is_the_highest_met(words, text, status):
    assert run(words, stdin=text).exit_code == status


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_standard_input_may_be_pretty_printed_in_any_usual_encoding(encoding):
    result = run("verify -", stdin=(2 * json.dumps(json.loads(GOOD), indent=2)).encode(encoding))
    assert (result.exit_code, result.stdout) == (0, "2 valid (2 playing), 0 invalid, 0 unreadable\n")


def test_it_goes_on_past_bad_records_and_files_and_names_each():
    Path("[red]a").write_text(GOOD + BROKEN + "\n" + ILLEGAL + FALSE_WIN)
    Path("zipped").write_bytes(b"\x1f\x8b\x08\x00")
    Path("b").write_text(GOOD)
    result = run("verify [red]a missing . zipped - b", stdin="")
    starts = [
        "[red]a: line 2: not valid JSON",
        "[red]a: line 4: move 1: cannot play draw",
        "[red]a: line 5: the replay claims the status won",
        "missing: ",
        ".: ",
        "zipped: the file is not text",
        "standard input: no replay found",
        "2 valid (2 playing), 2 invalid, 5 unreadable",
    ]
    said = result.stdout.splitlines()
    assert [text[: len(start)] for text, start in zip(said, starts, strict=True)] == starts
    assert result.exit_code == 2


def test_json_has_a_line_for_each_record():
    output = run("verify - missing --json", stdin=GOOD + FALSE_WIN).stdout
    good, false_win, missing = map(json.loads, output.splitlines())
    assert good.pop("entered") is False
    assert good == {"file": "-", "line": 1, "result": "valid", "status": "playing", "score": 1, "error": None}
    assert (false_win["line"], false_win["result"], "won" in false_win["error"]) == (2, "invalid", True)
    assert (missing["file"], missing["line"], missing["result"]) == ("missing", None, "unreadable")
