"""`crosscheck --engine`: the example in C, and programs that misbehave."""

import json
import os
import select
import shlex
import shutil
import subprocess
import sys

import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only, refusal, run, run_json
from paths import ROOT
from pazienza._crosscheck import program
from variants import GAPS_VARIANTS, name_of

pytestmark = posix_only

EXAMPLE = ROOT / "examples" / "montana.c"
DEAL = '{"deal": {"game": "roman", "rules": {"deck": 52, "draw": "when_stuck"}, "seed": "1"}}'
START = pz.Roman().deal(1)
ANSWER = {
    "position": START.position(),
    "legal_moves": [str(move) for move in START.legal_moves()],
    "score": 0,
    "status": "playing",
    "refused": False,
}


def build(directory, right="", wrong=""):
    """The command of the example, built with one text replaced."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    source = EXAMPLE.read_text("utf-8")
    assert right in source
    (directory / "montana.c").write_text(source.replace(right, wrong), "utf-8")
    subprocess.run(["cc", "-std=c99", "-O1", "-o", "montana", "montana.c"], cwd=directory, check=True)
    return shlex.quote(str(directory / "montana"))


@pytest.fixture(scope="module")
def montana(tmp_path_factory):
    return build(tmp_path_factory.mktemp("with space"))


def python(code):
    return shlex.join([sys.executable, "-S", "-c", f"import os, sys, time\n{code}"])


def says(answer):
    return f"input(); print({json.dumps(answer)!r}, flush=True)"


def failure(code):
    """What the command prints about this Python program."""
    result = run("crosscheck roman --seed 1 --engine", python(code))
    assert (result.exit_code, result.stderr) == (1, "")
    assert len(result.stdout) < 10_000
    assert result.stdout.replace("\n", "").isprintable()
    return result.stdout


@pytest.mark.parametrize("rules", [r for r in GAPS_VARIANTS if r.name == "montana"], ids=name_of)
@pytest.mark.slow
def test_the_example_plays_the_same_games_as_the_rust_engine(montana, rules):
    flags = f"--redeals {rules.redeals} --redeal {rules.redeal}" + " --fixed-suits" * rules.fixed_suits
    words = f"crosscheck montana {flags} --seeds {2**64 - 3}..{2**64}"
    assert run_json(words, "--engine", montana) == run_json(words)


def test_a_broken_rule_in_the_example_fails_with_a_replay(tmp_path):
    never_wins = build(tmp_path, '"won"', '"lost"')
    result = run("crosscheck montana --json --engine", never_wins)
    mismatch = json.loads(result.stdout)["mismatch"]
    assert (result.exit_code, mismatch["expected"], mismatch["found"]) == (1, "won", "lost")
    assert pz.Replay.loads(json.dumps(mismatch["replay"])).game().status == "won"


@pytest.mark.parametrize(
    ("flag", "right", "wrong"),
    [
        ("--any-order", '"", moves[i].text', '"", moves[count - 1 - i].text'),
        ("--no-undo", "return undo();", "abort();"),
    ],
)
def test_a_flag_excuses_what_an_engine_lacks(tmp_path, flag, right, wrong):
    words = ["--seed", 1, "--engine", build(tmp_path, right, wrong)]
    assert run("crosscheck montana", *words).exit_code == 1
    assert run("crosscheck montana", *words, flag).exit_code == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("./no-such-engine --fast", "No such file"),
        (shlex.quote(str(EXAMPLE)), "Permission denied"),
        ("'unclosed", "No closing quotation"),
        (" ", "the command is empty"),
    ],
    ids=["missing", "not executable", "quote", "empty"],
)
def test_a_program_that_cannot_start_is_bad_input(command, cause):
    message = refusal("crosscheck roman --engine", command)
    assert f"cannot start the engine {command!r}: {cause}" in message


MISDEEDS = {
    "exits": ("sys.exit(3)", "exited with status 3"),
    "crashes": ("os.kill(os.getpid(), 9)", "died of signal 9"),
    "chats": (
        "input(); print('\\x1b[2Jhello')",
        "JSON is malformed: invalid character (byte 0)\nanswer: \\x1b[2Jhello\n",
    ),
    "writes no text": ("input(); os.write(1, b'\\xff\\n')", "JSON is malformed"),
    "nests": ("input(); print('[' * 50_000)", "Expected `object`, got `array`"),
    "floods lines": ("while True: print(1)", "Expected `object`, got `int`"),
    "floods one line": ("while True: print(end='x' * 999)", "more than 65,536 bytes"),
    "omits a field": (says({"position": ""}), "missing required field `legal_moves`"),
    "lists ids": (says(ANSWER | {"legal_moves": [1]}), "got `int` - at `$.legal_moves[0]`"),
    "scores false": (says(ANSWER | {"score": False}), "got `bool` - at `$.score`"),
}


@pytest.mark.parametrize(("code", "message"), MISDEEDS.values(), ids=MISDEEDS)
def test_a_misdeed_is_shown_with_the_request_and_the_end_of_standard_error(code, message):
    flood = "os.write(2, b'noise ' * 50_000 + b'\\nlast words \\x07\\n')"
    output = failure(f"{flood}\n{code}")
    assert message in output
    assert f"\nrequest: {DEAL}\nits standard error ends:\n" in output
    assert "\nlast words \\x07\nreplay:\n" in output


def test_a_program_that_closes_its_input_is_no_closed_pipe_of_ours(monkeypatch):
    monkeypatch.setattr(program, "SECONDS_TO_EXIT", 0.05)
    output = failure(f"input(); os.close(0); print({json.dumps(ANSWER)!r}, flush=True); time.sleep(600)")
    assert 'closed its input or output\nrequest: {"undo": true}\nits standard error is empty' in output


def test_a_crash_among_requests_sent_ahead_names_its_own_request(tmp_path):
    crash = 'if (moves_played == 1 && !strcmp(text, "9H")) abort();'
    engine = build(tmp_path, "play(const char *text) {", "play(const char *text) {" + crash)
    output = run("crosscheck montana --seed 42 --engine", engine).stdout
    assert "move 1: illegal move 9H\n" in output
    assert 'died of signal 6\nrequest: {"play": "9H"}' in output


def test_a_refused_deal_is_a_mismatch():
    assert f"the program refused {DEAL}" in failure(says(ANSWER | {"refused": True}))


@pytest.mark.parametrize("code", ["time.sleep(600)", "while True: os.write(2, b'x' * 999)"])
def test_silence_is_not_waited_out(monkeypatch, code):
    monkeypatch.setattr(program, "SECONDS_TO_ANSWER", 0.2)
    assert f"no answer in 0.2 seconds: does it flush after each line?\nrequest: {DEAL}" in failure(code)


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("print('nonsense', flush=True)", 1),
        (says(ANSWER | {"score": 5}), 1),
        ("input(); os.kill(parent, 2)", 130),
        ("input(); os.kill(parent, 15)", 143),
        ("input(); os.kill(parent, 1)", 129),
        ("input(); os.kill(parent, 3)", 131),
        ("for _ in range(3): os.kill(parent, 15)", 143),
        (says(ANSWER | {"score": 5}) + "; sys.stdin.read(); os.kill(parent, 15)", 1),
    ],
    ids=["failure", "mismatch", "Ctrl-C", "SIGTERM", "SIGHUP", "SIGQUIT", "at the start", "at the end"],
)
def test_nothing_is_left_running(tmp_path, code, status):
    os.mkfifo(fifo := tmp_path / "held")
    # If the test fails, the program is an orphan: it must not signal whoever has adopted it.
    holds_on = (
        f"parent, held = os.getppid(), open({str(fifo)!r}, 'w')\nif os.fork():\n    {code}\ntime.sleep(120)"
    )
    command = [*PAZIENZA, "crosscheck", "roman", "--seed", "1", "--engine", python(holds_on)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as check, fifo.open() as held:
        assert check.wait() == status
        assert select.select([held], [], [], 60)[0]  # The pipe ends with the last process that holds it.
