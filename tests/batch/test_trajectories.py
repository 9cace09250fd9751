"""`trajectories`, held against games that are played move by move."""

from dataclasses import replace

import numpy as np
import pytest

import pazienza as pz
from copies import unpickled


def assert_rows(data, starts_and_moves):
    rows = []
    for index, (game, moves) in enumerate(starts_and_moves):
        seen = []
        for move in moves:
            seen.append((game.observation().tolist(), game.action_mask().tolist(), move.id, index))
            game.play(move)
        rows += [(*row, game.status == "won") for row in seen]
    columns = data.observations, data.masks, data.actions, data.episode, data.won
    assert [column.dtype for column in columns] == [np.uint8, np.int8, np.int64, np.int64, np.bool_]
    assert list(zip(*(column.tolist() for column in columns), strict=True)) == rows


@pytest.mark.parametrize("player", ["random", "greedy", "fair"])
def test_the_rows_are_the_moves_of_simulates_games(variant, player):
    seeds = [6, 2**64 - 1, 6, *([] if variant.name == "roman" else ["pysol:40000"])]
    games = pz.simulate(variant, seeds, player, effort=0.01)
    expected = [(variant.deal(seed), games.replay(index).moves) for index, seed in enumerate(seeds)]
    assert_rows(pz.trajectories(variant, seeds, player, effort=0.01), expected)


def test_games_from_a_position(default_rules):
    game = pz.simulate(default_rules, [1]).replay(0).at(10)
    games = pz.simulate(game, range(20))
    expected = [(game.resample(seed), games.replay(seed).moves) for seed in range(20)]
    assert_rows(pz.trajectories(game, range(20), "random"), expected)


@pytest.mark.parametrize(("rules", "deals"), [(pz.Roman(), 150), (pz.Montana(redeals=0), 12)], ids=repr)
def test_the_solver_gives_rows_only_for_its_wins_within_the_effort(rules, deals):
    games = [rules.deal(seed) for seed in range(deals)]
    expected = [(game, pz.solve(game, 20_000).moves) for game in games]
    assert 0 < sum(bool(moves) for _, moves in expected) < deals
    assert_rows(pz.trajectories(rules, range(deals), "solver", effort=0.001), expected)


def test_threads_change_nothing_and_the_result_is_a_value():
    data = pz.trajectories(pz.Montana(), range(300), "greedy", threads=1)
    assert data == pz.trajectories(pz.Montana(), np.arange(300), "greedy", threads=3, progress=True)
    assert data == unpickled(data) != replace(data, won=~data.won)
    assert repr(data) == f"<Trajectories of {len(data.won)} moves>"
    np.testing.assert_equal(np.bincount(data.episode), pz.simulate(pz.Montana(), range(300), "greedy").moves)


def test_a_search_that_must_start_again_for_memory_leaves_no_trace(monkeypatch):
    monkeypatch.setattr("pazienza._base.budget.DEFAULT_MAX_MEMORY", 2**21)
    alone, shared = (
        pz.trajectories(pz.Montana(redeals=0), range(40), "solver", effort=0.005, threads=threads)
        for threads in (1, 8)
    )
    assert alone == shared
    assert alone.terminated.sum() > 10


@pytest.mark.parametrize("player", ["fair", "solver"])
def test_no_moves_give_empty_arrays_of_the_right_width(player):
    won = pz.solve(pz.Roman().deal(6)).replay.game()
    for data in pz.trajectories(pz.Roman(), [], player), pz.trajectories(won, range(3), player):
        assert (data.observations.shape, data.masks.shape, data.won.shape) == ((0, 105), (0, 111), (0,))


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"player": "best"}, pz.PazienzaError, "'greedy', 'fair' or 'solver'"),
        ({"player": 5}, TypeError, "player is a string"),
        ({"rules": pz.Roman}, TypeError, "the class Roman"),
        ({"seeds": 5}, TypeError, r"write range\(1000\)"),
        ({"seeds": ["pysol:1"]}, pz.ParseError, "takes no pysol: seed"),
        ({"seeds": range(2**64)}, MemoryError, "take fewer at a time"),
        ({"seeds": range(2**55)}, MemoryError, "take fewer at a time"),
        ({"effort": 0}, pz.PazienzaError, "effort"),
        ({"threads": 0}, pz.PazienzaError, "threads"),
        ({"progress": 1}, TypeError, "progress"),
    ],
)
def test_a_bad_argument_names_the_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        pz.trajectories(**{"rules": pz.Roman(), "seeds": [1]} | arguments)
