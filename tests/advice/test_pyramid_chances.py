"""Pyramid's chances near the end of the first pass are exact, and its certain wins stay certain."""

import pickle
from itertools import count, islice

import pytest

import pazienza as pz
from positions import after, pyramid
from variants import PYRAMID_VARIANTS, name_of


def endgames(rules, unseen):
    """From each deal that the solver wins, the first position of that win with so many cards unseen."""
    for deal in pz.winnable_deals(rules):
        game = rules.deal(deal.seed)
        for move in pz.solve(game).moves:
            if len(game.unseen) == unseen:
                yield game
                break
            game.play(move)


def outcomes(game, move):
    """The games that a move can lead to: one for each card that it may turn up."""
    for card in game.unseen if game.reveals(move) else [None]:
        outcome = game.copy()
        outcome.play(move, shown=card)
        yield outcome


def share_won(game):
    """The share of all orders of the unseen cards in which following the hints wins."""
    if game.is_over:
        return float(game.status == "won")
    shares = [share_won(outcome) for outcome in outcomes(game, pz.hint(game))]
    return sum(shares) / len(shares)


@pytest.mark.slow
@pytest.mark.parametrize("unseen", [2, 3, 4, 5])
@pytest.mark.parametrize("redeals", [0, 1, 2])
def test_a_chance_is_what_following_the_advice_wins_over_all_orders(redeals, unseen):
    games = endgames(pz.Pyramid(redeals=redeals), unseen)
    uncertain = (game for game in games if pz.advise(game).chance < 1)
    for game in [next(games), *islice(uncertain, 2)]:
        assert pz.advise(game).chance == pytest.approx(share_won(game), abs=1e-9)


@pytest.mark.parametrize("rules", PYRAMID_VARIANTS, ids=name_of)
def test_a_certain_win_stays_certain_when_the_game_is_loaded_before_each_hint(rules):
    # At this effort the budget decides which of these positions are known to be certain.
    effort = 0.01
    certain = (game for game in endgames(rules, 4) if pz.advise(game, effort).chance == 1)
    for seed, game in zip(count(), islice(certain, 10)):
        game = game.resample(seed)
        while not game.is_over:
            game = pickle.loads(pickle.dumps(game))
            advice = pz.advise(game, effort)
            assert advice.chance == 1
            game.play(advice.move)
        assert game.status == "won"


def test_a_win_that_was_found_at_a_high_effort_stays_certain_at_a_low_one():
    games = endgames(pz.Pyramid(), 5)
    game = next(game for game in games if pz.advise(game, 0.0001).chance < 1 == pz.advise(game).chance)
    while not game.is_over:
        advice = pz.advise(game, 0.0001)
        assert advice.chance == 1
        game.play(advice.move)
    assert game.status == "won"


def test_a_win_that_needs_no_unseen_card_is_certain_however_many_there_are():
    # The Seven is buried in the waste, and comes back only after the redeal.
    stock = "AC AS AH AD 2C 2S 2H 2D 3C 3S 3H 3D 4C 4S 4H 4D"
    game = pz.Pyramid(redeals=1).setup(pyramid("6C", stock=stock, waste="7C 5C", redeals=1), 0)
    assert len(game.unseen) == 15
    assert pz.advise(game, 0.0001).chance == 1
    assert pz.advise(after(game, "draw"), 0.0001).chance == 1
