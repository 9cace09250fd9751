"""`review`: books that balance, and blame only where it is due."""

import numpy as np
import pytest

import pazienza as pz
from command_line import run, run_json
from copies import survives_copying
from positions import TRAP, after, hopeful_seeds, montana

LOW_EFFORT = 0.02


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_a_reviews_books_balance(variant, player):
    replay = pz.simulate(variant, hopeful_seeds(variant, 1), player).replay(0)
    steps = pz.review(replay, LOW_EFFORT).steps
    assert tuple(step.move for step in steps) == replay.moves
    game, chances = replay.at(0), [*(step.chance for step in steps), float(replay.status == "won")]
    for step, next_chance in zip(steps, chances[1:], strict=True):
        assert step.chance - step.cost + step.luck == pytest.approx(next_chance, abs=1e-9)
        assert 0 <= step.cost <= step.chance <= 1
        assert step.luck == 0 or game.reveals(step.move)
        assert step.best in game.legal_moves()
        assert (step.best == step.move) == (step.cost == 0) == (step.line == ())
        assert step.line[:1] in ((), (step.best,))
        if step.cost and step.chance == 1 and isinstance(game, pz.GapsGame):
            assert after(game, *step.line).status == "won"
        game.play(step.move)


@pytest.mark.parametrize(
    ("rules", "seed"),
    [(pz.Roman(draw="any_time"), 291), (pz.Montana(), 1), (pz.Montana(redeals=0), 5), (pz.TrumpsRow(), 1)],
    ids=repr,
)
def test_no_hint_is_blamed(rules, seed):
    game = rules.deal(seed)
    while not game.is_over:
        game.play(pz.hint(game, LOW_EFFORT))
    assert {step.cost for step in pz.review(pz.Replay.of(game), LOW_EFFORT).steps} == {0}


def test_a_line_is_remembered_so_a_stronger_players_win_has_no_mistake():
    games = pz.simulate(pz.Montana(redeals=0), range(12), "fair", effort=0.2)
    for index in np.flatnonzero(games.won):
        assert {(step.chance, step.cost) for step in pz.review(games.replay(index), 0.005).steps} == {(1, 0)}


def test_a_move_that_throws_a_won_round_away_is_found():
    found = 0
    for seed in range(20):
        win = pz.simulate(pz.Montana(redeals=0), [seed], "fair", effort=0.1).replay(0)
        if win.status != "won":
            continue
        game = win.at(len(win.moves) - 45)
        losing = [
            move for move in game.legal_moves() if pz.solve(after(game, move), 10_000).verdict == "unwinnable"
        ]
        if losing:
            step = pz.review(pz.Replay.of(after(game, losing[0])), 0.1).steps[-1]
            assert (step.chance, step.cost, step.leaves_no_win) == (1, 1, True)
            assert pz.solve(after(game, step.best)).verdict == "winnable"
            found += 1
    assert found > 2


def test_an_unfinished_game_ends_on_its_present_chance():
    game = pz.simulate(pz.Roman(), [6], "fair").replay(0).at(9)
    last = pz.review(pz.Replay.of(game)).steps[-1]
    assert last.chance - last.cost + last.luck == pytest.approx(max(pz.chances(game).values()))


def test_a_review_is_a_value_with_columns():
    found = pz.review(pz.Replay.of(after(pz.Roman().setup(TRAP, 0), "3H+7D")))
    assert survives_copying(found)
    assert repr(found) == "<Review of 1 moves: cost 1.00, luck +0.00>"
    columns = {name: column.tolist() for name, column in found.columns().items()}
    assert columns == {"move": ["3H+7D"], "best": ["3H+7C"], "chance": [1], "cost": [1], "luck": [0]}
    assert pz.review(pz.Replay.of(pz.Roman().deal(1))).columns()["cost"].shape == (0,)


def test_bad_arguments_are_refused():
    game = pz.Roman().deal(7)
    with pytest.raises(TypeError, match="such as pazienza"):
        pz.review(game)
    with pytest.raises(pz.PazienzaError, match="effort"):
        pz.review(pz.Replay.of(game), 0)
    with pytest.raises(pz.ReplayError):
        pz.review(pz.Replay(rules=game.rules, seed=7, moves=["draw"]))


def test_a_two_that_goes_back_and_forth_is_judged_alike_each_time():
    game = pz.Montana().setup(montana("-- 2C 4C..KC 3S", "-- 2S 4S..KS 3C", redeals=1))
    game.play("2C@1")
    once, often = (pz.Replay.of(after(game, *["2C@2", "2C@1"] * count)) for count in (1, 2000))
    assert set(pz.review(often).steps) == set(pz.review(once).steps)


def test_the_command_names_the_better_line():
    replay = pz.Replay.of(after(pz.Roman().setup(TRAP, 0), "3H+7D")).dumps()
    assert run("review -", stdin=replay).stdout.splitlines() == [
        "A sure win was there from the start. The game is lost.",
        "Luck played little part. There was one mistake.",
        "Move 1, 3H+7D, took the chance of a win from 100% to 0%: 3H+7C was better, followed by KS.",
    ]
    step = {"move": "3H+7D", "best": "3H+7C", "chance": 1, "cost": 1, "luck": 0}
    assert run_json("review -", stdin=replay)["steps"] == [
        step | {"line": ["3H+7C", "KS"], "leaves_no_win": True}
    ]


def test_a_sure_win_that_is_given_up_is_named_however_little_it_costs():
    replay = pz.simulate(pz.Montana(redeals=99), [1], "greedy").replay(0)
    first_round = pz.Replay.of(replay.at([move.kind for move in replay.moves].index("redeal")))
    assert "from 100% to about 99.9%" in run("review -", stdin=first_round.dumps()).stdout
