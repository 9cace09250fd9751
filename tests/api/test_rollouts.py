"""What a search of one's own asks of a game: rollouts, forward moves, and the position as arrays."""

import random

import numpy as np
import pytest

import pazienza as pz
from pazienza import reference


def positions(rules, seeds=range(2), every=1):
    """The positions of some random games, the finished ones too. Each is a game of its own."""
    games = pz.simulate(rules, seeds)
    for replay in map(games.replay, range(games.games)):
        yield from map(replay.at, [*range(0, len(replay.moves), every), len(replay.moves)])


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_a_rollout_is_the_game_of_a_small_and_of_a_large_simulation(variant, player):
    seeds = [*range(70), 2**64 - 1]
    for game in positions(variant, every=29):
        before = game.position(), game.history
        scores = [game.rollout(seed, player) for seed in seeds]
        assert scores == pz.simulate(game, seeds, player).score.tolist()
        assert scores[:3] == pz.simulate(game, seeds[:3], player).score.tolist()
        assert (game.position(), game.history) == before


def test_a_rollout_takes_every_player_and_form_of_seed():
    game = pz.Roman(draw="any_time").deal(6)
    for player in "fair", lambda _, masks: masks.argmax(axis=1):
        scores = [game.rollout(seed, player=player) for seed in range(4)]
        assert scores == pz.simulate(game, range(4), player).score.tolist()
        assert {type(score) for score in scores} == {int}
    assert game.rollout(np.uint64(5)) == game.rollout("5") == game.rollout(seed=5, player="random")


def test_a_rollout_does_not_see_the_hidden_cards(default_rules):
    game = default_rules.deal(1)
    assert [*map(game.rollout, range(50))] == [*map(game.resample(9).rollout, range(50))]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((-1,), pz.ParseError, "out of range"),
        ((2**64,), pz.ParseError, "out of range"),
        (("pysol:1",), pz.ParseError, "needs an integer seed"),
        ((None,), TypeError, "a seed is an integer or a string, not None"),
        ((True,), TypeError, "not bool"),
        ((1.0,), TypeError, "not float"),
        ((1, "solver"), pz.PazienzaError, "'random', 'greedy' or 'fair'"),
        ((1, None), TypeError, "player is a string"),
    ],
)
def test_a_bad_rollout_names_the_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        pz.Montana().deal(1).rollout(*arguments)


def goes_between_first_cells(game, move):
    return move.kind == "move" and "@" in str(move) and game.locate(move.cards[0])[1] == 0


def test_forward_moves_lack_only_those_of_a_two_that_could_come_back(variant):
    can_circle = any(variant.options.get(option) is False for option in ("fixed_suits", "locked"))
    left_out = 0
    for game in positions(variant, range(6)):
        legal = game.legal_moves()
        expected = [move for move in legal if not (can_circle and goes_between_first_cells(game, move))]
        assert game.forward_moves() == expected
        assert bool(expected) == bool(legal)
        left_out += len(legal) - len(expected)
    assert (left_out > 0) == can_circle


def test_a_player_who_loves_twos_ends_the_game_with_forward_moves(variant):
    for seed in range(10):
        game, rng, seen = variant.deal(seed), random.Random(seed), set()
        while moves := game.forward_moves():
            game.play(rng.choice([move for move in moves if "@" in str(move)] or moves))
            assert game.key not in seen
            seen.add(game.key)
        assert game.is_over


def test_the_mask_is_the_reference_engines_legal_moves(variant):
    for game in positions(variant, every=7):
        mask = game.action_mask()
        assert (mask.dtype, mask.shape) == (np.int8, (len(variant.moves),))
        legal = reference.setup(variant, game.position(), 0).legal_moves()
        assert {str(variant.moves[move_id]) for move_id in np.flatnonzero(mask)} == set(legal)


def test_an_observation_is_the_callers_own_and_shows_nothing_hidden(default_rules):
    for game in positions(default_rules, every=7):
        game.observation()[:] = 0
        assert game.observation().any()
        np.testing.assert_array_equal(game.observation(), game.resample(1).observation(), strict=True)
