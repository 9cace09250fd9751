"""`pazienza play` at a terminal, where Enter plays and lines can be edited."""

import os
import select
import subprocess
from pathlib import Path

import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only
from pazienza._cli.play.screen import load_line_editor
from positions import roman

pytestmark = posix_only

UP = "\x1b[A"


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Types each line at its prompt, then quits. Gives the screens."""
    monkeypatch.chdir(tmp_path)

    def typing(words, *lines):
        (keyboard, terminal), screens = os.openpty(), []
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "INPUTRC": os.devnull}
        command = [*PAZIENZA, "play", *words.split()]
        with subprocess.Popen(
            command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment
        ) as process:
            os.close(terminal)
            for line in [*lines, "quit"]:
                shown = b""
                while not (b"\x1b[2J" in shown and shown.endswith(b"> ")):
                    if not select.select([keyboard], [], [], 60)[0]:
                        process.kill()
                        pytest.fail(f"no prompt after {shown}")
                    shown += os.read(keyboard, 4096)
                screens.append(shown.decode())
                os.write(keyboard, line.encode() + b"\n")
            assert process.wait(60) == 0
        os.close(keyboard)
        return screens

    return typing


def saved_moves(name="pazienza-roman.json"):
    return [str(move) for move in pz.Replay.load(name).moves]


def test_enter_plays_the_hint_or_the_only_move_and_a_win_invites_another_game(play):
    Path("table.txt").write_text(roman("KS", "3H 7C", waste="7D"))
    shown = play("roman --position table.txt", "", "hint", "", "rules", "", "", "new")
    assert "moves played: 0" in shown[1]
    assert "Enter plays 3H+7C" in shown[2]
    assert "moves played: 1" in shown[5]
    assert "You won" in shown[6]
    assert "Type new" in shown[6]
    assert (saved_moves(), saved_moves("pazienza-roman-2.json")) == (["3H+7C", "KS"], [])


def test_the_up_arrow_brings_back_the_last_line(play):
    if not load_line_editor():
        pytest.skip("needs GNU readline")
    play("montana --seed 1", "1", UP, UP)
    assert len(saved_moves("pazienza-montana.json")) == 3
