"""`analyse` against a search of every position."""

import re

import pytest

import pazienza as pz
from positions import montana


def verdict_by_verdict(replay, **budget):
    game = replay.game()
    verdicts = [pz.solve(game, **budget).verdict]
    while game.history:
        game.undo()
        verdicts.append(pz.solve(game, **budget).verdict)
    return tuple(reversed(verdicts))


@pytest.mark.parametrize("rules", [pz.Roman(), pz.Roman(deck=40, draw="any_time")], ids=repr)
def test_the_verdicts_are_those_of_each_position(rules):
    games = pz.simulate(rules, range(120))
    thrown_away = 0
    for replay in map(games.replay, range(games.games)):
        analysis, expected = pz.analyse(replay), verdict_by_verdict(replay)
        assert analysis.verdicts == expected
        lost_a_win = expected[0] == "winnable" and expected[-1] == "unwinnable"
        assert analysis.losing_move == (expected.index("unwinnable") - 1 if lost_a_win else None)
        thrown_away += lost_a_win
    assert thrown_away > 0


@pytest.mark.parametrize(("max_nodes", "fewest_open_cases"), [(5, 1), (300, 0)])
def test_a_small_budget_loses_no_verdict_and_blames_no_move_unproved(max_nodes, fewest_open_cases):
    games = pz.simulate(pz.Montana(redeals=0), range(8))
    open_cases = 0
    for replay in map(games.replay, range(games.games)):
        analysis = pz.analyse(replay, max_nodes)
        one_by_one = verdict_by_verdict(replay, max_nodes=max_nodes)
        for found, alone in zip(analysis.verdicts, one_by_one, strict=True):
            assert alone in (found, "unknown")
        if "unknown" in analysis.verdicts:
            assert analysis.losing_move is None
            open_cases += 1
    assert open_cases >= fewest_open_cases


@pytest.mark.slow
@pytest.mark.parametrize("rules", [pz.Montana(redeals=0), pz.Addiction(redeals=1), pz.Pyramid()], ids=repr)
def test_no_verdict_contradicts_the_solver_and_threads_change_none(rules):
    games = pz.simulate(rules, range(4), "greedy")
    for replay in map(games.replay, range(games.games)):
        analysis = pz.analyse(replay, 400_000)
        assert pz.analyse(replay, 400_000, threads=3) == analysis
        for found, alone in zip(analysis.verdicts, verdict_by_verdict(replay, max_nodes=50_000), strict=True):
            assert alone in (found, "unknown")


def test_what_a_timeout_leaves_undecided_is_unknown():
    replay = pz.simulate(pz.TrumpsRow(redeals=0), [4], "greedy").replay(0)
    assert pz.analyse(replay, None, timeout=0).verdicts == ("unknown",) * len(replay.moves) + ("unwinnable",)
    analysis = pz.analyse(replay, None, timeout=0.2, threads=None)
    assert ("unknown" in analysis.verdicts, analysis.losing_move) == (True, None)


@pytest.mark.parametrize(
    ("name", "value"), [("timeout", -1), ("timeout", "1"), ("threads", 0), ("threads", True)]
)
def test_a_bad_timeout_or_number_of_threads_is_refused_as_by_solve(name, value):
    game = pz.Roman().deal(1)
    with pytest.raises((TypeError, pz.PazienzaError)) as by_solve:
        pz.solve(game, **{name: value})
    with pytest.raises(by_solve.type, match=re.escape(str(by_solve.value))):
        pz.analyse(pz.Replay.of(game), **{name: value})


def test_an_unfinished_game_from_a_position():
    game = pz.TrumpsRow().deal(1).resample(5)
    game.play(game.legal_moves()[0])
    analysis = pz.analyse(pz.Replay.of(game))
    assert (analysis.verdicts, analysis.losing_move) == (("winnable", "winnable"), None)


def test_a_replay_with_an_illegal_move_is_refused():
    text = '{"format": "pazienza-replay", "version": 1, "game": "montana", "seed": "1", "moves": ["redeal"]}'
    with pytest.raises(pz.ReplayError, match="redeal"):
        pz.analyse(pz.Replay.loads(text))


def test_a_game_that_circles_has_a_verdict_for_each_move():
    game = pz.Montana().setup(montana("-- KC..2C", "-- KS..2S", "KH..2H --", "KD..2D --"), 0)
    for move in ["2C@1", "2C@2"] * 2000:
        game.play(move)
    assert pz.analyse(pz.Replay.of(game), max_nodes=0).verdicts == ("unknown",) * 4001
