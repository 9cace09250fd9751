"""Which deals `pazienza play` deals."""

import datetime
from pathlib import Path

import pytest

import pazienza as pz
from command_line import run

pytestmark = pytest.mark.usefixtures("own_folder")


def last_saved(words, typed=""):
    return pz.Replay.load(run(f"play {words}", stdin=typed).stdout.split()[-1])


def is_puzzle(replay, level):
    return next(pz.winnable_deals(replay.rules, replay.seed, level=level)).seed == replay.seed


@pytest.mark.parametrize("words", ["roman", "roman --daily", "montana"])
def test_a_medium_puzzle_is_the_default(words):
    saved = last_saved(words)
    assert (saved.level, is_puzzle(saved, "medium")) == ("medium", True)


def test_a_seed_or_the_level_any_gives_a_plain_deal():
    today = pz.seed_from_text(datetime.date.today().isoformat())
    assert last_saved("roman --daily --level any").seed == today
    assert last_saved("roman --seed 7").seed == last_saved("roman --seed 7 --level any").seed == 7


@pytest.mark.parametrize("level", ["easy", "any"])
def test_a_resumed_game_remembers_its_level(level):
    last_saved(f"roman --level {level} --seed 0")
    (path,) = Path().iterdir()
    following = last_saved(f"--resume {path}", "new\n")
    assert following.seed != pz.Replay.load(path).seed
    assert following.level == level
    assert level == "any" or is_puzzle(following, level)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "start"),
    [(pz.Roman(), 426), (pz.Pyramid(redeals=0), 0), (pz.Pyramid(), 0), (pz.Montana(redeals=0), 0)],
    ids=str,
)
def test_the_hints_win_a_puzzle_without_shuffles(rules, start):
    game = rules.deal(next(pz.winnable_deals(rules, start, level="medium")).seed)
    while not game.is_over:
        game.play(pz.hint(game))
    assert game.status == "won"
