"""The scripts in examples/ run, and show what they claim to."""

import json
import runpy

import pytest

import pazienza as pz
from paths import ROOT

EXAMPLES = ROOT / "examples"


def main_of(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["main"]


def test_the_heuristic_stands_between_random_and_fair_play():
    scores = main_of("own_heuristic")(deals=60)
    assert scores["random"] + 2 < scores["mine"] < scores["fair"]


@pytest.mark.slow
def test_the_monte_carlo_player_beats_random_play_but_not_the_solver():
    wins = main_of("monte_carlo")(deals=150)
    assert wins["random"] + 3 < wins["monte carlo"] <= wins["knowing the stock"]


def test_the_learner_beats_random_play():
    rates = main_of("numpy_learner")()
    assert rates["learner"] > 5 * rates["random"]


@pytest.mark.parametrize("rules", [pz.TrumpsRow(), pz.Montana(fixed_suits=True)], ids=repr)
def test_the_heuristic_ends_the_games_of_other_rules(rules):
    play = runpy.run_path(str(EXAMPLES / "own_heuristic.py"))["play"]
    assert all(play(rules.deal(seed)).is_over for seed in range(60))


@pytest.mark.slow
def test_the_daily_puzzle_is_won_by_its_hints_and_gives_no_second_try():
    answers = main_of("daily_puzzle")()
    assert (answers["status"], answers["better"]) == ("won", {})
    assert "the game is over" in answers["second try"]["error"]


def test_the_daily_puzzle_keeps_each_attempt_through_any_request():
    answer = runpy.run_path(str(EXAMPLES / "daily_puzzle.py"))["answer"]
    show = {"action": "show", "day": "2026-01-01"}
    start = answer("ada", show)
    play = show | {"action": "play", "move": start["legal_moves"][0]["move"]}
    after = answer("ada", play)
    assert after != start
    wrong = [None, 7, 1e999, True, [], ["draw"], {}, "", "undo", "KS+KS", "\ud800", "x" * 10**6]
    requests = [*wrong, *(play | {key: value} for key in play for value in wrong)]
    requests += [show | {"action": "review"}, show | {"day": "9999-01-01"}]
    for request in requests:
        assert list(json.loads(json.dumps(answer("ada", request)))) == ["error"]
    assert answer("ada", show) == answer("ada", show | {"day": "20260101"}) == after
    assert answer("bob", show) == start


@pytest.mark.slow
def test_the_tree_search_beats_greedy_play():
    scores = main_of("tree_search")(deals=3)
    assert scores["tree search"] > scores["greedy"] + 10


def test_the_imitation_beats_random_play_on_the_same_deals():
    lead, margin = main_of("imitation")(games=300)["random"]
    assert lead > 5 * margin > 0


def test_the_expectimax_agrees_with_the_advice():
    chances = [main_of("expectimax")(seed) for seed in (124, 189)]
    assert all(ours == pytest.approx(advised) for ours, advised in chances)
    assert any(0 < ours < 1 for ours, _ in chances)
