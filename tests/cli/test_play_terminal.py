"""`pazienza play` at a terminal, where Enter plays and lines can be edited."""

import os
import select
import subprocess
from pathlib import Path

import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only, run_json
from positions import roman
from real_games import moves_of, shown_by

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
    if "libedit" in pytest.importorskip("readline").__doc__:
        pytest.skip("needs GNU readline")
    play("montana --seed 1", "1", UP, UP)
    assert len(saved_moves("pazienza-montana.json")) == 3


def lines_for(real, moves):
    """What someone types who plays these moves at the `real` table."""
    for move in moves:
        kept = getattr(real, "sequence_lengths", ())
        is_asked = real.reveals(move) and len(real.unseen) != 1
        real.play(move)
        yield str(move).lower()
        if is_asked and move.kind != "redeal":
            yield str(shown_by(real, move)).lower()
        elif is_asked:
            gap = real.rules.name != "addiction"
            rests = (row[length + gap :] for row, length in zip(real.rows, kept, strict=True))
            yield from (" ".join(str(card or "--") for card in rest) for rest in rests if rest)
            yield ""


@pytest.mark.slow
def test_a_whole_game_at_a_real_table_is_followed_resumed_and_reviewed(play, default_rules):
    real, moves = default_rules.deal(3), moves_of(default_rules, 3)
    peak, *rows = real.position().splitlines()[: len(real.view()["rows"])]
    card, half = peak.split()[0], len(moves) // 2
    shown = play(
        f"{real.rules.name} --real",
        peak.replace(card, "7x", 1),
        *rows,
        card,
        *map(str, getattr(real, "stock", ())),
        "",
        *lines_for(real, moves[:half]),
    )
    assert "'7x' is not a card" in shown[len(rows) + 1]
    play(f"--resume pazienza-{real.rules.name}.json", *lines_for(real, moves[half:]))
    saved = pz.Replay.load(f"pazienza-{real.rules.name}.json")
    assert (saved.game().view(), saved.game().is_over) == (real.view(), True)
    assert len(saved.shown) == sum(saved.at(n).reveals(move) for n, move in enumerate(moves)) > 0
    assert len(run_json(f"review pazienza-{real.rules.name}.json --effort 0.02")["steps"]) == len(moves)
