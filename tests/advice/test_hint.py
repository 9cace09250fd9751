"""`hint`: fair, finite and about as strong as the fair player."""

import math

import pytest

import pazienza as pz

LOW_EFFORT = 0.01


def follow_hints(game, effort):
    seen = set()
    while (move := pz.hint(game, effort)) is not None:
        assert game.key not in seen
        seen.add(game.key)
        game.play(move)
    assert game.is_over
    return game


@pytest.mark.parametrize(
    "rules", [pz.Montana(), pz.Montana(redeals=0), pz.TrumpsRow(redeals=1, redeal="any_time")], ids=repr
)
@pytest.mark.slow
def test_hints_that_remember_nothing_do_not_circle_either(rules):
    for seed in range(3):
        game, seen = rules.deal(seed), set()
        while not game.is_over:
            assert game.key not in seen
            seen.add(game.key)
            game.play(pz.hint(rules.setup(game.position()), LOW_EFFORT))


def test_a_hint_depends_on_nothing_hidden(variant):
    game = pz.simulate(variant, [4]).replay(0).game()
    stride = 1 + len(game.history) // 12
    while game.history:
        game.undo()
        if len(game.history) % stride == 0:
            move = pz.hint(game, LOW_EFFORT)
            assert move in game.legal_moves()
            assert pz.hint(game.resample(1), LOW_EFFORT) == pz.hint(game.resample(2), LOW_EFFORT) == move


@pytest.mark.parametrize("effort", [1e-300, LOW_EFFORT])
def test_following_hints_ends_the_game_without_circling(variant, effort):
    follow_hints(variant.deal(2), effort)


@pytest.mark.parametrize(("rules", "games"), [(pz.Roman(deck=40), 150), (pz.Montana(), 40)], ids=repr)
def test_hints_win_about_as_often_as_the_fair_player(rules, games):
    hinted = sum(follow_hints(rules.deal(seed), LOW_EFFORT).status == "won" for seed in range(games))
    fair = pz.simulate(rules, range(games), "fair", effort=LOW_EFFORT)
    assert hinted > pz.simulate(rules, range(games)).wins
    # Three standard errors of the difference of two such counts.
    assert hinted >= fair.wins - 3 * math.sqrt(2 * fair.wins * (1 - fair.win_rate))


@pytest.mark.parametrize("effort", [0, -1, math.nan, math.inf])
def test_effort_is_finite_and_positive(effort):
    with pytest.raises(pz.PazienzaError, match="effort"):
        pz.hint(pz.Roman().deal(1), effort)
