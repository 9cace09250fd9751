"""A user's policy as a player of `simulate`."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import pazienza as pz
from copies import copies, unpickled
from variants import step_limit

ROMAN, MONTANA = pz.Roman(draw="any_time"), pz.Montana()


def by_sight(observations, masks):
    """A choice that depends on the whole observation, so that a wrong one changes the game."""
    sums = observations @ np.arange(1, observations.shape[1] + 1)
    picks = sums % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > picks[:, None]).argmax(axis=1)


def played_by_hand(game, limit):
    while not game.is_over and len(game.history) < limit:
        game.play(by_sight(game.observation()[None], game.action_mask()[None])[0])
    return game


def assert_same(games, expected):
    assert games.score.tolist() == [game.score for game in expected]
    assert games.moves.tolist() == [len(game.history) for game in expected]
    assert games.won.tolist() == [game.status == "won" for game in expected]
    assert [games.replay(index) for index in range(games.games)] == [*map(pz.Replay.of, expected)]


@pytest.mark.slow
def test_its_games_are_those_of_a_plain_loop(variant):
    seeds = [5, 2**64 - 1, 5, *([] if variant.name == "roman" else ["pysol:1", "pysol:40000"])]
    expected = [played_by_hand(variant.deal(seed), step_limit(variant)) for seed in seeds]
    assert_same(pz.simulate(variant, seeds, by_sight), expected)


@pytest.mark.slow
def test_it_plays_on_from_a_position(default_rules):
    game = pz.simulate(default_rules, [1]).replay(0).at(10)
    expected = [played_by_hand(game.resample(seed), step_limit(default_rules)) for seed in range(5)]
    assert_same(pz.simulate(game, range(5), by_sight), expected)


def test_batches_are_bounded_and_hold_only_unfinished_games():
    sizes = []

    def policy(observations, masks):
        assert (observations.dtype, masks.dtype, masks.any(axis=1).all()) == (np.uint8, np.int8, True)
        sizes.append(len(masks))
        return by_sight(observations, masks).tolist()

    games = pz.simulate(pz.Roman(), range(10_000), policy)
    assert (max(sizes), sum(sizes)) == (4096, games.moves.sum())
    last = pz.simulate(pz.Roman(), range(9_000, 10_000), by_sight)
    assert games.moves[9_000:].tolist() == last.moves.tolist()
    assert games.replay(-1) == last.replay(-1)
    assert (
        games.wins == games.won.sum() == pz.simulate(pz.Roman(), range(10_000), by_sight, keep=False).wins > 0
    )


def test_it_is_not_asked_where_there_is_nothing_to_play():
    won = pz.solve(pz.Roman().deal(6)).replay.game()
    games = pz.simulate(won, range(5000), pytest.fail)
    assert (games.wins, games.moves.sum(), pz.simulate(ROMAN, [], pytest.fail).games) == (5000, 0, 0)


def test_a_game_that_circles_stops_at_the_step_limit():
    games = pz.simulate(MONTANA, range(20), lambda _, masks: masks.argmax(axis=1))
    longest = games.moves.argmax()
    assert (games.moves[longest], games.won[longest]) == (10_000, False)
    assert games.replay(longest).game().status == "playing"


@pytest.mark.parametrize("keep", [True, False])
def test_stopped_games_are_counted(keep):
    def first(_, masks):
        return masks.argmax(axis=1)

    rules = pz.Montana(redeals=0)
    kept = pz.simulate(rules, range(40), first)
    stopped = sum(kept.replay(index).status == "playing" for index in range(40))
    assert 0 < stopped < 40
    games = pz.simulate(rules, range(40), first, keep=keep)
    with ThreadPoolExecutor(2) as pool:
        pooled = pz.simulate(rules, range(40), first, keep=keep, executor=pool)
    for result in games, pooled, unpickled(games):
        assert (result.games, result.unfinished) == (40, stopped)
        assert f", {stopped} unfinished" in repr(result)


@pytest.mark.parametrize("player", ["random", by_sight])
def test_games_that_all_end_say_nothing_of_unfinished_ones(player):
    games = pz.simulate(ROMAN, range(40), player)
    assert (games.unfinished, "unfinished" in repr(games)) == (0, False)


def test_the_replays_of_a_random_policy_are_the_games_that_it_played():
    rng = np.random.default_rng(0)
    games = pz.simulate(MONTANA, range(30), lambda _, masks: (masks * rng.random(masks.shape)).argmax(axis=1))
    assert [games.replay(index).game().score for index in range(30)] == games.score.tolist()


def test_a_result_names_its_rules_and_player_and_pickles_without_the_policy():
    def policy(observations, masks):
        return by_sight(observations, masks)

    games = pz.simulate(ROMAN.deal(1), range(9), policy)
    assert (games.rules, games.player, ": policy won" in repr(games)) == (ROMAN, policy, True)
    for twin in copies(games):
        assert (twin, twin.player, twin.replay(3)) == (games, "policy", games.replay(3))
    assert list(games.columns()) == ["seed", "won", "score", "moves"]
    assert (pz.simulate(MONTANA, [1], "greedy").player, pz.survey(MONTANA, []).rules) == ("greedy", MONTANA)


def test_it_runs_in_other_processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        games = pz.simulate(ROMAN.deal(1), range(50), by_sight, executor=pool)
    assert games == pz.simulate(ROMAN.deal(1), range(50), by_sight)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (60, "redeal: a redeal waits"),
        (61, "move 61: the move ids"),
        (-1, "move -1: the"),
        (256 + 21, "move 277"),
    ],
)
def test_an_illegal_move_names_the_seed(action, cause):
    def policy(_, masks):
        return [masks[0].argmax(), action]

    with pytest.raises(pz.IllegalMoveError, match=f"seed pysol:1, move 1: the policy cannot play {cause}"):
        pz.simulate(MONTANA, [7, "pysol:1"], policy)


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (None, TypeError, "actions are integers, not object"),
        ([0.0, 1.0], TypeError, "not float64"),
        ([True, True], TypeError, "not bool"),
        ([1], pz.PazienzaError, r"shape \(2,\), not \(1,\)"),
        (np.ma.masked_array([1, 2], [0, 1]), pz.PazienzaError, "masked"),
    ],
)
def test_an_answer_that_is_no_id_for_each_game_is_refused(answer, error, cause):
    with pytest.raises(error, match=cause):
        pz.simulate(ROMAN, range(2), lambda *_: answer)


def test_its_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        pz.simulate(ROMAN, range(2), lambda *_: 1 // 0)
