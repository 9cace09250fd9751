"""Once every move is proved to lose, the advice plays for the score."""

from itertools import islice

import pytest

import pazienza as pz
from real_games import with_unknown_stock
from variants import name_of


def lost_deals(rules):
    """Those in which the advice knows of the loss from the start, without the order of the stock."""
    for game in map(rules.deal, range(10_000)):
        if pz.solve(rules.setup(with_unknown_stock(game)), 10_000).verdict == "unwinnable":
            yield game


def score_by_hints(game, **options):
    game = game.copy()
    while not game.is_over:
        game.play(pz.hint(game, **options))
    return game.score


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [pz.Roman(), pz.Roman(draw="any_time"), pz.Pyramid(), pz.Montana(redeals=0, fixed_suits=True)],
    ids=name_of,
)
def test_the_hints_make_up_most_of_what_the_greedy_player_falls_short(rules):
    games = list(islice(lost_deals(rules), 40))
    greedy = pz.simulate(rules, [game.seed for game in games], "greedy").score.sum()
    best = sum(pz.maximise(game, max_nodes=200_000).value for game in games)
    assert sum(map(score_by_hints, games)) > (greedy + best) / 2


def test_with_a_known_stock_the_hints_reach_the_best_score():
    for game in islice(lost_deals(pz.Roman(draw="any_time")), 20):
        assert score_by_hints(game, known_stock=True) == pz.maximise(game).value


def test_the_order_of_the_stock_changes_no_hint():
    for game in islice(lost_deals(pz.Roman(draw="any_time")), 20):
        first, *others = (pz.advise(game.resample(seed)) for seed in range(3))
        assert first.losing == set(game.legal_moves())
        assert others == [first, first]
