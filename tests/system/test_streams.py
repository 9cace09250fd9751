"""Commands in a real shell: with streams closed, full or redirected, and with files of any name."""

import errno
import io
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only, refusal, run
from pazienza._cli import streams

pytestmark = [posix_only, pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")]
needs_a_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

POSITION = pz.Roman().deal(6).position()
FORGERY = "\x1b[2J\n9 valid, 0 invalid"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.txt").write_text(POSITION)
    pz.Replay.of(pz.Montana().deal(1)).save("good.json")


def shell(script, **environment):
    script = f'pz() {{ {shlex.join(PAZIENZA)} "$@"; }}\n{script}'
    return subprocess.run(
        ["bash", "-c", script],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )


def into_a_closed_pipe(words, **environment):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as stdout:
        done = subprocess.run(
            [*PAZIENZA, *words.split()], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
        )
    return done.stderr, done.returncode


@pytest.mark.parametrize(
    "command",
    [
        "pz solve roman --position t.txt --save t.txt",
        "ln -s t.txt link; pz solve roman --position t.txt --save link",
        "pz solve roman --position - --save t.txt < t.txt",
        "pz render roman --position - --out t.txt < t.txt",
        "pz render --replay - --out good.json < good.json",
    ],
)
def test_a_command_does_not_overwrite_its_input(command):
    done = shell(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert "would overwrite" in done.stderr
    assert (Path("t.txt").read_text(), pz.Replay.load("good.json").seed) == (POSITION, 1)


@pytest.mark.parametrize(
    ("command", "added"),
    [
        ("pz solve roman --seed 6 --save /dev/stdout >> t.txt", ['"won"', "winnable in"]),
        ("pz solve roman --seed 6 --save t.txt >> t.txt", ['"won"', "winnable in"]),
        ("pz render roman --out /dev/stderr 2>> t.txt", ["</svg>"]),
    ],
)
def test_saving_to_a_redirected_stream_keeps_the_earlier_lines(command, added):
    assert shell(command).returncode == 0
    log = Path("t.txt").read_text()
    assert log.startswith(POSITION)
    assert [text for text in added if text not in log] == []


@pytest.mark.parametrize("out", ["/dev/stdout", "o.csv"])
def test_a_study_does_not_share_its_file_with_the_totals(out):
    done = shell(f"pz survey roman --out {out} > o.csv")
    assert (done.returncode, Path("o.csv").read_text()) == (2, "")
    assert "no other output" in done.stderr


def test_a_win_is_saved_though_nobody_reads_and_printed_though_it_cannot_be_saved():
    assert into_a_closed_pipe("solve roman --seed 6 --save w.json", PYTHONUNBUFFERED="1") == (b"", 141)
    assert pz.Replay.load("w.json").game().status == "won"
    result = run("solve roman --seed 6 --save missing/w.json")
    assert (result.exit_code, "winnable in" in result.stdout, "missing/w" in result.stderr) == (2, True, True)


@pytest.mark.parametrize(
    "words", ["deal roman", "survey roman --winnable 100000000", "--help", "solve --help", "--version"]
)
def test_a_closed_pipe_ends_quietly(words):
    assert into_a_closed_pipe(words) == (b"", 141)


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    class ClosedPipe(io.BytesIO):
        name = "<stdout>"

        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(ClosedPipe()))
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="141"), streams.guarded_output():
        print("result")
    sys.stderr.buffer._stream.close()


def test_play_names_its_save_when_the_reader_leaves():
    done = shell('yes 1 2>&- | pz play trumps-row --seed 1 | head -1; exit "${PIPESTATUS[1]}"')
    assert done.returncode == 141
    assert done.stderr.endswith("pazienza-trumps-row.json\n")
    assert pz.Replay.load("pazienza-trumps-row.json").seed == 1


@pytest.mark.parametrize("sends_a_signal", [True, False])
def test_a_closed_terminal_saves_the_game(sends_a_signal):
    screen, terminal = os.openpty()

    def log_in():
        signal.signal(signal.SIGHUP, signal.SIG_DFL if sends_a_signal else signal.SIG_IGN)
        os.login_tty(terminal)

    with subprocess.Popen([*PAZIENZA, "play", "roman"], preexec_fn=log_in, pass_fds=[terminal]) as process:
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"> "):
            shown += os.read(screen, 4096)
        os.close(screen)
        assert process.wait(60) == 129
    assert Path("pazienza-roman.json").exists()


@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=needs_a_full_disk)])
@pytest.mark.parametrize(
    ("words", "status", "output"),
    [
        ("verify good.json", 0, "1 valid (1 playing), 0 invalid, 0 unreadable\n"),
        ("survey roman --winnable 9 --seeds 0..7", 0, "6\n"),
        ("deal klondike", 2, ""),
        ("deal --no-such-flag", 2, ""),
    ],
)
def test_losing_standard_error_changes_no_result(words, status, output, redirection):
    done = shell(f"pz {words} {redirection}")
    assert (done.returncode, done.stdout) == (status, output)


@needs_a_full_disk
@pytest.mark.parametrize("words", ["deal roman", "--help"])
def test_a_full_standard_output_is_an_error(words):
    done = shell(f"pz {words} > /dev/full")
    assert (done.returncode, done.stderr) == (2, "Error: standard output: No space left on device\n")


@pytest.mark.parametrize("words", ["verify -", "analyse -", "deal roman --position -", "play roman"])
def test_a_closed_standard_input_gets_a_message(words):
    done = shell(f"pz {words} <&-")
    assert done.returncode == 2
    assert "standard input is closed" in done.stdout + done.stderr


def test_a_redirected_standard_error_stays_empty():
    assert shell("pz simulate roman").stderr == ""


@pytest.mark.parametrize(
    "words",
    [
        "verify",
        "analyse",
        "analyse good.json",
        "deal roman --position",
        "render --replay",
        "play --resume",
        "survey roman --out",
        "solve roman --seed 7 --save",
    ],
)
@pytest.mark.parametrize("exists", [True, False])
def test_a_files_name_is_escaped(words, exists):
    name = FORGERY if exists else f"{FORGERY}/missing"
    if exists:
        Path(name).write_text("nothing of use\n")
    result = run(words, name)
    said = result.stdout + result.stderr
    assert "[2J" in said
    assert "\x1b" not in said
    assert "\n9 valid" not in said


def test_the_librarys_errors_escape_a_name_too():
    Path(FORGERY).write_text("{")
    with pytest.raises(pz.ParseError) as caught:
        pz.Replay.load(FORGERY)
    assert str(caught.value).isprintable()
    assert refusal("solve roman --position", FORGERY, "--save", FORGERY).rstrip().isprintable()


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("name", ["it's $HOME.json", "-x", FORGERY, "\N{BLACK SPADE SUIT}1"])
def test_the_resume_command_works_when_pasted(name, encoding):
    Path("good.json").rename(name)
    environment = {"PATH": os.defpath, "PYTHONIOENCODING": encoding, "PYTHONUTF8": "1"}
    last_line = shell(f"pz play --resume {shlex.quote(name)}", **environment).stdout.split("\n")[-2]
    assert last_line.isprintable()
    assert shell("echo 1 | " + last_line.partition("To go on: ")[2], **environment).returncode == 0
    assert len(pz.Replay.load(name).moves) == 1


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_terminal_encoding_is_survived(encoding):
    Path("\N{BLACK SPADE SUIT}.json").write_text("not JSON")
    done = shell("pz verify \N{BLACK SPADE SUIT}.json", PYTHONIOENCODING=encoding, PYTHONUTF8="1")
    assert done.returncode == 2
    assert "\\u2660.json" in done.stdout


def test_the_progress_bar_goes_to_a_terminal_and_leaves_the_results_in_their_pipe():
    screen, terminal = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 80))
    command = [*PAZIENZA, "survey", "trumps-row", "--winnable", "2"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        shown = b""
        while (process.poll() is None) | (ready := bool(select.select([screen], [], [], 0.05)[0])):
            shown += os.read(screen, 4096) if ready else b""
        assert process.stdout.read().split() == [b"0", b"1"]
    os.close(screen)
    os.close(terminal)
    assert b"0/2" in shown
