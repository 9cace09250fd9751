"""However `pazienza play` ends, the game is kept, and no other file is harmed."""

import errno
import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only, run
from positions import played, random_walk

OWN = Path("pazienza-montana.json")
SECOND = Path("pazienza-montana-2.json")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    for name in ("work", "home"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "work")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


def moves_in(path):
    return len(pz.Replay.load(path).game().history)


def started(*words):
    """A process in which one move has been played."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*PAZIENZA, "play", *words], text=True, **pipes)
    print("1", file=process.stdin, flush=True)
    assert any(line.startswith("Moved") for line in process.stdout)
    return process


@pytest.mark.parametrize("ending", ["quit\n", ""])
def test_the_last_line_is_the_command_that_goes_on(ending):
    last_line = run("play montana --seed 1", stdin="1\n1\n" + ending).stdout.splitlines()[-1]
    command = shlex.split(last_line.rpartition("pazienza ")[2])
    assert "moves played: 2" in run("", *command, stdin="1\n").stdout
    assert list(Path().iterdir()) == [OWN]
    assert moves_in(OWN) == 3


def test_a_second_game_gets_a_file_of_its_own():
    run("play montana --seed 1", stdin="1\n")
    run("play montana --seed 1", stdin="1\n1\n")
    assert (moves_in(OWN), moves_in(SECOND)) == (1, 2)


def test_save_names_the_file_for_the_rest_of_the_game():
    result = run("play montana --seed 1", stdin="save My game.json\n1\nsave My game.json\n1\n")
    assert result.stdout.count("Saved in My game.json.") == 2
    assert result.stdout.rstrip().replace('"', "'").endswith("--resume 'My game.json'")
    assert moves_in("My game.json") == 2
    assert not OWN.exists()


def test_a_refused_save_harms_nothing_and_the_game_goes_on():
    Path("notes.txt").write_text("mine")
    result = run("play montana --seed 1", stdin="save notes.txt\nsave no/such.json\nsave .\n1\n")
    assert "notes.txt already exists" in result.stdout
    assert Path("notes.txt").read_text() == "mine"
    assert sorted(Path().iterdir()) == [Path("notes.txt"), OWN]
    assert moves_in(OWN) == 1


def test_resuming_keeps_the_meta():
    pz.Replay.of(pz.Montana().deal(1), meta={"player": 7}).save(OWN)
    run("play --resume", OWN, stdin="1\n")
    assert (moves_in(OWN), pz.Replay.load(OWN).meta) == (1, {"player": 7})


def test_a_file_is_left_as_typed_if_no_move_was_made():
    typed = json.dumps(json.loads(pz.Replay.of(played(pz.Montana().deal(1), 2)).dumps()), indent=2)
    OWN.write_text(typed)
    run("play --resume", OWN, stdin="rules\n")
    assert (OWN.read_text(), list(Path().iterdir())) == (typed, [OWN])


def test_the_record_of_a_finished_game_is_not_overwritten():
    *_, game = random_walk(pz.Montana(redeals=0).deal(1))
    pz.Replay.of(game).save(OWN)
    run("play --resume", OWN, stdin="undo\nsave\nundo\n")
    assert (moves_in(OWN), moves_in(SECOND)) == (len(game.history), len(game.history) - 2)


@pytest.mark.parametrize(
    ("typed", "left"), [("restart\nquit", 0), ("undo 5\nsave\nundo", 24), ("undo 9\n1", None)]
)
def test_moves_that_are_taken_back_stay_in_their_file(typed, left):
    game = pz.Montana().deal(1)
    for _ in range(30):
        game.play(game.legal_moves()[0])
    pz.Replay.of(game).save(OWN)
    said = run("play --resume", OWN, stdin=typed).stdout
    assert (moves_in(OWN), moves_in(SECOND)) == (30, 22 if left is None else left)
    assert [line.split()[-1] for line in said.splitlines()[-2:]] == [str(OWN), str(SECOND)]


def test_a_new_deal_keeps_the_moves_that_were_taken_back():
    run("play montana --seed 1", stdin="1\n1\nrestart\nnew\n")
    assert moves_in(OWN) == 2


def test_another_move_replaces_those_that_were_taken_back():
    run("play montana --seed 1", stdin="1\n1\nrestart\n2\n")
    assert (moves_in(OWN), list(Path().iterdir())) == (1, [OWN])


def test_the_notes_in_a_resumed_file_stay():
    notes = ["# Zoë's game", "// from Sunday", "# to be finished"]
    OWN.write_text(
        f"{notes[0]}\n{pz.Replay.of(pz.Montana().deal(1)).dumps()} {notes[1]}\n{notes[2]}", "utf-8"
    )
    run("play --resume", OWN, stdin="1\n")
    assert (OWN.read_text("utf-8").splitlines()[:3], moves_in(OWN)) == (notes, 1)


def test_a_file_that_changed_meanwhile_is_not_overwritten():
    pz.Replay.of(pz.Montana().deal(1)).save(OWN)
    with started("--resume", OWN) as process:
        run("play --resume", OWN, stdin="1\n1\n")
        assert str(SECOND) in process.communicate("quit\n")[0]
    assert (moves_in(OWN), moves_in(SECOND)) == (2, 1)


def fill_the_disk(monkeypatch, *folders):
    fsync = os.fsync

    def failing(descriptor):
        written = os.fstat(descriptor)
        if any(os.path.samestat(path.stat(), written) for folder in folders for path in folder.iterdir()):
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", failing)


def test_the_home_folder_takes_the_game_if_this_one_cannot(monkeypatch):
    fill_the_disk(monkeypatch, Path())
    assert str(Path.home() / OWN) in run("play montana --seed 1", stdin="1\n").stdout
    assert moves_in(Path.home() / OWN) == 1
    assert list(Path().iterdir()) == []


def test_the_game_is_printed_if_no_folder_takes_it(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(Path.home()))
    fill_the_disk(monkeypatch, Path(), Path.home())
    result = run("play montana --seed 1", stdin="1\n")
    assert result.exit_code == 2
    assert "No space left" in result.stderr
    assert len(pz.Replay.loads(result.stderr.splitlines()[-1]).moves) == 1


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game(name):
    number = getattr(signal, name)
    # A test run in the background, or under nohup, would hand down an ignored signal.
    inherited = signal.signal(number, signal.SIG_DFL)
    try:
        process = started("montana", "--seed", "1")
    finally:
        signal.signal(number, inherited)
    with process:
        time.sleep(0.5)  # Python holds a signal that comes just as a read begins until that read ends.
        process.send_signal(number)
        assert process.wait(60) == 128 + number
        assert f"--resume {OWN}" in process.stdout.read()
        assert process.stderr.read() == ""
    assert moves_in(OWN) == 1


@posix_only
def test_a_closed_pipe_saves_the_game():
    with started("montana", "--seed", "1") as process:
        process.stdout.close()
        print("rules", file=process.stdin, flush=True)
        assert process.wait(60) == 141
        (line,) = process.stderr.read().strip().splitlines()
        assert line.endswith(f"pazienza play --resume {OWN}")
    assert moves_in(OWN) == 1
