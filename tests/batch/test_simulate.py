"""`simulate`: its seeds, its results and its arguments."""

import math

import numpy as np
import pytest

import pazienza as pz
from copies import survives_copying

ROMAN = pz.Roman()
LOW_EFFORT = 0.02
GAMES_OF = {"random": 70, "greedy": 6, "fair": 2}


def rows(result):
    return list(zip(*(column.tolist() for column in result.columns().values()), strict=True))


def assert_replays_agree(result):
    for index, (seed, won, score, moves) in enumerate(rows(result)):
        game = result.replay(index).game()
        assert game.is_over
        assert (str(game.seed), game.status == "won") == (str(seed), won)
        assert (game.score, len(game.history)) == (score, moves)


@pytest.mark.parametrize("player", GAMES_OF)
def test_replays_agree_with_the_arrays(variant, player):
    assert_replays_agree(pz.simulate(variant, range(GAMES_OF[player]), player, effort=LOW_EFFORT))


@pytest.mark.parametrize("player", GAMES_OF)
def test_a_game_is_played_on_from_its_resamples(default_rules, player):
    game = default_rules.deal(3)
    for _ in range(4):
        game.play(game.legal_moves()[0])
    seeds = range(GAMES_OF[player])
    result = pz.simulate(game, seeds, player, effort=LOW_EFFORT)
    assert result == pz.simulate(game.copy(), seeds, player, effort=LOW_EFFORT, threads=1)
    assert rows(result) == rows(pz.simulate(game.resample(9), seeds, player, effort=LOW_EFFORT))
    first_position = game.resample(1).position()
    game.undo()  # The result must not notice.
    assert result.replay(1).start == first_position
    assert_replays_agree(result)


def test_the_longest_games_are_played_to_their_end():
    assert_replays_agree(pz.simulate(pz.TrumpsRow(redeals=99, fixed_suits=True), range(5)))


@pytest.mark.parametrize(("player", "games"), [("random", 5000), ("greedy", 300), ("fair", 12)])
def test_threads_and_neighbours_change_nothing(default_rules, player, games):
    def play(seeds, threads):
        return rows(pz.simulate(default_rules, seeds, player, effort=LOW_EFFORT, threads=threads))

    whole = play(range(games), 1)
    assert play(range(games), 2) == whole
    assert play(range(5), 3) + play(range(5, games), 3) == whole
    assert play(range(games)[::-3], 2) == whole[::-3]


FORMS = {
    "list": list,
    "generator": lambda seeds: (seed for seed in seeds),
    "strings": lambda seeds: [str(seed) for seed in seeds],
    "numpy scalars": lambda seeds: list(np.array(seeds)),
    "strided": lambda seeds: np.repeat(np.array(seeds, np.uint64), 2)[::2],
    **{
        dtype: lambda seeds, dtype=dtype: np.array(seeds, dtype)
        for dtype in ("i1", "u2", ">i4", "u8", "O", "U3")
    },
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_seeds_gives_the_same(form, monkeypatch):
    monkeypatch.setattr("pazienza._batch.seeds._GATHERED_AT_ONCE", 7)
    monkeypatch.setattr("pazienza._batch.runners._MOST_SEEDS_IN_A_CHUNK", 11)
    seeds = range(120, 0, -1)
    expected = pz.simulate(ROMAN, seeds)
    result = pz.simulate(ROMAN, form(seeds))
    assert (result.seeds.dtype, rows(result)) == (np.uint64, rows(expected))
    totals = pz.simulate(ROMAN, form(seeds), keep=False)
    assert (totals.games, totals.wins) == (120, expected.won.sum())


@pytest.mark.parametrize(
    "seeds",
    [
        range(2**64 - 5, 2**64),
        range(2**64 - 1, -1, -(2**62)),
        range(0, 2**64, 2**63),
        range(0, 2**64, 2**64 - 1),
        range(2**64 - 1, -(2**63), 1 - 2**64),
        range(7, 10**40, 10**40),
        range(3, -1, -1),
    ],
    ids=str,
)
def test_ranges_at_the_edges(seeds):
    result = pz.simulate(ROMAN, seeds)
    assert result.seeds.tolist() == list(seeds)
    assert rows(result) == rows(pz.simulate(ROMAN, list(seeds)))
    assert pz.simulate(ROMAN, seeds, keep=False).games == len(seeds)


@pytest.mark.parametrize("count", [2**55, 2**63 - 1, 2**64])
def test_too_many_results_to_keep_name_the_way_out(count):
    with pytest.raises(MemoryError, match="keep=False"):
        pz.simulate(ROMAN, range(count))


def test_pysol_seeds_make_an_array_of_strings(monkeypatch):
    monkeypatch.setattr("pazienza._batch.seeds._GATHERED_AT_ONCE", 2)
    result = pz.simulate(pz.Montana(), iter([1, 2, 3, "PySol:#024", 4, f"pysol:{10**20}"]))
    assert result.seeds.dtype == object
    assert result.seeds.tolist() == ["1", "2", "3", "pysol:24", "4", f"pysol:{10**20}"]
    assert_replays_agree(result)


@pytest.mark.parametrize("rules", [ROMAN, pz.Montana().deal(1)], ids=["roman", "a game"])
def test_pysol_seeds_are_refused_where_pysolfc_has_no_such_game(rules):
    with pytest.raises(pz.ParseError, match="PySolFC"):
        pz.simulate(rules, [1, "pysol:24"])


def test_a_result_does_not_follow_the_callers_array():
    seeds = np.arange(5, dtype=np.uint64)
    result = pz.simulate(ROMAN, seeds)
    seeds += 100
    assert (result.seeds.tolist(), result.replay(-1).seed) == ([0, 1, 2, 3, 4], 4)


@pytest.mark.parametrize("seeds", [[], range(0), range(-5, -9), np.array([]), np.array([], int)], ids=repr)
def test_no_seeds(seeds):
    result = pz.simulate(ROMAN, seeds)
    assert (result.games, result.wins, result.interval, rows(result)) == (0, 0, (0, 1), [])
    assert math.isnan(result.win_rate)
    assert result.seeds.dtype == np.uint64
    assert "0 of 0" in repr(result)


def test_totals_and_columns():
    result = pz.simulate(ROMAN, range(3000))
    assert result.wins == result.won.sum() > 0
    assert result.interval[0] < result.win_rate == result.wins / 3000 < result.interval[1]
    dtypes = {name: column.dtype for name, column in result.columns().items()}
    assert dtypes == {"seed": np.uint64, "won": bool, "score": np.int64, "moves": np.int64}


def test_the_interval_is_wilsons():
    # The ends are the shares p from which the observed share lies 1.96 standard errors away.
    games = pz.simulate(ROMAN, range(3000))
    for p in games.interval:
        assert abs(games.win_rate - p) / math.sqrt(p * (1 - p) / 3000) == pytest.approx(1.959964)
    all_lost, all_won = (pz.simulate(ROMAN, games.seeds[games.won == won][:7]) for won in (False, True))
    assert (all_lost.interval[0], all_won.interval[1]) == (0, 1)


def test_without_keep_the_arrays_say_why_they_are_missing():
    result = pz.simulate(ROMAN, range(10), keep=False)
    for look in (lambda: result.seeds, lambda: result.won, result.columns, lambda: result.replay(0)):
        with pytest.raises(pz.PazienzaError, match="keep=False"):
            look()


def test_a_replay_beyond_the_arrays_is_an_index_error():
    with pytest.raises(IndexError, match="no game 3 among 3"):
        pz.simulate(ROMAN, range(3)).replay(3)


@pytest.mark.parametrize("keep", [True, False])
def test_results_survive_pickle_and_deepcopy(keep):
    result = pz.simulate(ROMAN.deal(1), range(50), keep=keep)
    assert survives_copying(result)
    assert result != pz.simulate(ROMAN.deal(1), range(51), keep=keep)


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize(
    ("error", "all_seeds"),
    [
        (TypeError, [5, "42", b"42", None, np.int64(5), np.array(5), np.zeros((2, 2), int)]),
        (TypeError, [[None], [True], [1, 1.0], [[1]], np.array([1.0]), np.array([True])]),
        (pz.ParseError, [[-1], [0, 2**64], ["x"], np.array([3, -1]), range(-1, 5), range(2**64 + 1)]),
    ],
    ids=["no iterable", "no seed", "bad seed"],
)
def test_bad_seeds_are_refused(error, all_seeds, keep):
    for seeds in all_seeds:
        with pytest.raises(error, match="seed"):
            pz.simulate(ROMAN, seeds, keep=keep)


@pytest.mark.parametrize(
    ("name", "wrong_types", "wrong_values"),
    [
        ("rules", ["roman", pz.Roman, None], []),
        ("player", [None, 1], ["best"]),
        ("effort", [True, "1", None], [0, -1, math.nan, math.inf, 10**400]),
        ("threads", [True, 1.0, "2"], [0, -(10**5000)]),
        ("executor", ["dask", 4], []),
        ("keep", ["no", None], []),
        ("progress", [print], []),
    ],
)
def test_bad_arguments_are_refused_by_name(name, wrong_types, wrong_values):
    for error, values in (TypeError, wrong_types), (pz.PazienzaError, wrong_values):
        for value in values:
            with pytest.raises(error, match=name):
                pz.simulate(**{"rules": ROMAN, "seeds": []} | {name: value})


def test_more_threads_than_any_machine_has():
    assert pz.simulate(ROMAN, range(9), threads=10**30) == pz.simulate(ROMAN, range(9))
