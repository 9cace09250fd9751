"""What the commands make of a position file beside their flags."""

import re

import pytest

import pazienza as pz
from command_line import refusal, run, run_json

TABLE = pz.Montana().deal(1).position()
COMMANDS = ["deal", "solve", "solve --seed 1", "hint", "render", "play"]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("flag", "line"), [(0, 2), (2, 0)])
def test_a_flag_and_a_file_must_agree_on_the_redeals(command, flag, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = TABLE.replace("redeals: 2", f"redeals: {line}")
    said = refusal(f"{command} montana --redeals {flag} --position -", stdin=text)
    assert "--redeals" in said
    assert {str(flag), str(line)} <= set(re.findall(r"\d+", said))


@pytest.mark.parametrize(("flag", "line"), [("--redeals 5", ""), ("--redeals 5", "redeals: 5")])
def test_the_flag_gives_the_redeals(flag, line):
    text = TABLE.replace("redeals: 2", line)
    assert run_json(f"deal montana {flag} --position -", stdin=text)["position"].endswith("redeals: 5")


def test_a_positions_heading_names_no_deal():
    heading, table = run("deal montana --seed 5 --position -", stdin=TABLE).stdout.split("\n", 1)
    assert (heading, table) == ("# montana, from a position, with seed 5", TABLE + "\n")


def test_a_note_says_that_suits_were_assigned():
    text = pz.Roman().deal(1).position()
    assert run("deal roman --position -", stdin=text).stderr == ""
    said = run("deal roman --position -", stdin=re.sub(r"[CSHD]\b", "", text)).stderr
    assert said.startswith("Note: standard input: suits were assigned")
