"""The best that a deal allows. The engine's tests hold its values against a search that prunes nothing."""

import pickle

import pytest

import pazienza as pz
from pazienza import reference
from positions import after, montana, pyramid
from real_games import with_unknown_stock


def value_at_the_end(replay, goal):
    """By the reference engine, or for a rank by counting the cards that the moves name."""
    game = reference.deal(replay.rules, replay.seed)
    for move in replay.moves:
        game.play(move)
    removed = [str(card)[:-1] for move in replay.moves for card in move.cards]
    return getattr(game, goal) if goal in ("score", "points") else removed.count(goal)


def test_the_line_reaches_its_value_and_no_player_does_better(variant):
    for seed in range(3):
        game = variant.deal(seed)
        best = pz.maximise(game, max_nodes=200_000)
        assert game.history == ()
        assert value_at_the_end(best.replay, "score") == best.value
        assert best.value >= pz.simulate(variant, [seed], "greedy").score[0]
        verdict = pz.solve(game, 20_000).verdict
        assert verdict == "unknown" or (verdict == "winnable") == (best.replay.status == "won")


@pytest.mark.parametrize("goal", ["points", "A", "10", "K"])
def test_a_line_ends_as_soon_as_it_has_its_value(goal):
    for seed in range(5):
        best = pz.maximise(pz.Pyramid().deal(seed), goal)
        shorter = pz.Replay.of(best.replay.at(len(best.moves) - 1))
        assert best.is_proved
        assert value_at_the_end(shorter, goal) < value_at_the_end(best.replay, goal) == best.value


def test_the_most_points_leave_the_peak_until_last():
    game = pz.Pyramid().setup(pyramid("KC", stock="KS 6C 7C"), 0)
    best = pz.maximise(game, "points", shorten=True)
    assert (game.points, best.value) == (1290 - 515, 1290)
    assert list(map(str, best.moves)) == ["KS", "draw", "6C+7C", "KC"]


def test_a_target_stops_the_search_and_one_that_is_met_needs_no_move():
    game = pz.Pyramid().deal(1)
    best = pz.maximise(game, "points", target=20, shorten=True)
    assert (best.value, best.is_proved) == (20, True)
    met = pz.maximise(best.replay.game(), "points", target=20)
    assert (met.value, met.moves, met.is_proved, met.replay) == (20, (), True, best.replay)


def test_a_target_out_of_reach_gives_the_best_that_there_is():
    game = pz.Roman().deal(7)
    assert pz.maximise(game, target=10**30) == pz.maximise(game)


@pytest.mark.parametrize("budget", [{"max_nodes": 5}, {"max_memory": 0}, {"timeout": 0}])
def test_a_spent_budget_leaves_the_answer_unproved(budget):
    game = pz.Pyramid(redeals=0).deal(0)
    best, cut_short = (
        pz.maximise(game, "points", shorten=True),
        pz.maximise(game, "points", shorten=True, **budget),
    )
    assert (best.is_proved, cut_short.is_proved) == (True, False)
    assert cut_short.replay.game().points == cut_short.value <= best.value


def test_a_gap_game_is_proved_only_by_a_win_or_a_whole_search():
    small = pz.Montana(redeals=0).setup(montana("2C..9C -- KC 10C JC QC"), 0)
    assert pz.solve(small).verdict == "unwinnable"
    large = pz.TrumpsRow(redeals=0, fixed_suits=True).deal(2)
    found = [pz.maximise(game, max_nodes=100_000) for game in (pz.Montana().deal(1), small)]
    found.append(pz.maximise(large, max_nodes=5))
    assert [(best.replay.status == "won", best.is_proved) for best in found] == [
        (True, True),
        (False, True),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("rules", "goal"),
    [(pz.Roman(), "score"), (pz.Montana(), "score"), *((pz.Pyramid(), goal) for goal in ("points", "K"))],
    ids=str,
)
def test_a_real_games_line_holds_whatever_the_unknown_cards_are(rules, goal):
    gains = 0
    for seed in range(10):
        game = rules.deal(seed)
        real = rules.setup(with_unknown_stock(game))
        best = pz.maximise(real, goal, max_nodes=10_000)
        assert not {"draw", "redeal"} & set(map(str, best.moves))
        assert best.is_proved == (best.replay.status == "won")
        assert value_at_the_end(pz.Replay.of(after(game, *best.moves)), goal) == best.value
        assert pz.maximise(real, goal, target=best.value, max_nodes=10_000).is_proved
        gains += bool(best.moves)
    assert gains > 0


def test_a_goal_may_be_spelled_loosely_and_any_other_is_refused_with_the_games_own():
    game = pz.Pyramid().deal(1)
    assert (
        pz.maximise(game, "t") == pz.maximise(game, "10") != pz.maximise(game, " Score ") == pz.maximise(game)
    )
    with pytest.raises(
        pz.PazienzaError, match=r"no goal 'jacks': it has score, points, A, 2, .*, 10, J, Q, K$"
    ):
        pz.maximise(game, "jacks")
    with pytest.raises(pz.PazienzaError, match=r"roman has no goal 'points': it has score$"):
        pz.maximise(pz.Roman().deal(1), "points")
    with pytest.raises(pz.PazienzaError, match="target must be at least 0"):
        pz.maximise(game, target=-1)


def test_an_optimum_survives_a_pickle():
    best = pz.maximise(pz.Roman().deal(7))
    assert pickle.loads(pickle.dumps(best)) == best
