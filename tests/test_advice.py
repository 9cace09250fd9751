"""`chances` and `review`: true numbers, and books that balance."""

import copy
import pickle
from itertools import combinations, islice

import numpy as np
import pytest

import pazienza as pz
from command_line import run, run_json
from positions import roman

LOW_EFFORT = 0.02
# Removing 3H with the waste's Seven leaves 7C without a partner.
TRAP = roman("KS", "3H 7C", waste="7D")


def after(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def hopeful_seeds(rules, count):
    if rules.name != "roman":
        return range(count)
    return [deal.seed for deal in islice(pz.winnable_deals(rules), count)]


def positions(rules, games, stride):
    played = pz.simulate(rules, hopeful_seeds(rules, games), "greedy")
    for replay in map(played.replay, range(games)):
        yield from map(replay.at, range(0, len(replay.moves), stride))


def test_every_legal_move_is_rated_best_first_from_what_can_be_seen(variant):
    for game in positions(variant, 1, 23):
        rated = pz.chances(game, LOW_EFFORT)
        assert set(rated) == set(game.legal_moves())
        assert list(rated.values()) == sorted(rated.values(), reverse=True)
        assert 0 <= min(rated.values()) <= max(rated.values()) <= 1
        assert list(rated.items()) == list(pz.chances(game.resample(5), LOW_EFFORT).items())


def test_what_is_certain_is_0_or_1_and_a_finished_game_has_no_moves():
    game = pz.Roman().setup(TRAP)
    assert [(str(move), chance) for move, chance in pz.chances(game).items()] == [("3H+7C", 1), ("3H+7D", 0)]
    assert pz.chances(after(game, "3H+7D")) == pz.chances(after(game, "3H+7C", "KS")) == {}


@pytest.mark.parametrize("draw", ["when_stuck", "any_time"])
def test_in_roman_the_best_move_is_the_hint(draw):
    for game in positions(pz.Roman(draw=draw), 5, 2):
        assert next(iter(pz.chances(game, 0.1))) == pz.hint(game, 0.1)


def test_moves_that_only_swap_their_order_share_a_chance():
    swaps = 0
    for game in positions(pz.Montana(), 12, 9):
        rated = pz.chances(game, LOW_EFFORT)
        best = next(iter(rated))
        line = pz.simulate(after(game, best), [0], "fair", effort=LOW_EFFORT).replay(0).moves
        if len(rated) == 2 and line and line[0] in rated and "@" not in str(best) + str(line[0]):
            other = after(game, line[0])
            if best in other.legal_moves() and after(other, best).key == after(game, best, line[0]).key:
                assert rated[best] == rated[line[0]]
                swaps += 1
    assert swaps > 5


def test_two_free_tens_share_a_chance():
    games = (game for game in map(pz.Roman().deal, hopeful_seeds(pz.Roman(), 20)))
    pairs = [[chance for move, chance in pz.chances(game).items() if len(move.cards) == 1] for game in games]
    assert any(len(pair) > 1 for pair in pairs)
    assert all(one == other for pair in pairs for one, other in combinations(pair, 2))


@pytest.mark.parametrize(
    "rules",
    [pz.Montana(), pz.Montana(redeals=1, fixed_suits=True), pz.TrumpsRow(redeals=2, fixed_suits=True)],
    ids=repr,
)
def test_the_chance_of_a_redeal_comes_true(rules):
    games = pz.simulate(rules, range(150), "greedy")
    ends = [
        replay.at([move.kind for move in replay.moves].index("redeal"))
        for replay in map(games.replay, np.flatnonzero(~games.won))
    ]
    ends = [end for end in ends if end.score > 8][:60]
    claimed = np.array([pz.chances(end)[rules.move("redeal")] for end in ends])
    won = sum(pz.simulate(end, [seed], "fair").wins for seed, end in enumerate(ends))
    assert abs(won - claimed.sum()) < 3 * np.sqrt((claimed * (1 - claimed)).sum())


def test_romans_chance_is_the_fair_players_and_not_the_solvers():
    rules, claimed, fair, seeing = pz.Roman(deck=40, draw="any_time"), 0, 0, 0
    for seed in hopeful_seeds(rules, 12):
        game = pz.simulate(rules, [seed], "fair", effort=0.1).replay(0).at(5)
        move, chance = next(iter(pz.chances(game).items()))
        claimed += 25 * chance
        fair += pz.simulate(after(game, move), range(25), "fair", effort=0.3).wins
        seeing += sum(pz.solve(after(game.resample(n), move)).verdict == "winnable" for n in range(25))
    assert abs(claimed - fair) < abs(claimed - seeing)


def test_more_redeals_never_lower_the_chance_of_one():
    games = [pz.Montana(redeals=count, redeal="any_time").deal(1) for count in (1, 2, 4, 5, 99)]
    chances = [pz.chances(game, LOW_EFFORT)[game.rules.move("redeal")] for game in games]
    assert chances == sorted(set(chances))


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_a_reviews_books_balance(variant, player):
    replay = pz.simulate(variant, hopeful_seeds(variant, 1), player).replay(0)
    steps = pz.review(replay, LOW_EFFORT).steps
    assert tuple(step.move for step in steps) == replay.moves
    game, chances = replay.at(0), [*(step.chance for step in steps), float(replay.status == "won")]
    for step, next_chance in zip(steps, chances[1:], strict=True):
        assert step.chance - step.cost + step.luck == pytest.approx(next_chance, abs=1e-9)
        assert 0 <= step.cost <= step.chance <= 1
        assert step.luck == 0 or step.move.kind in ("draw", "redeal")
        assert step.best in game.legal_moves()
        assert (step.best == step.move) == (step.cost == 0)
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
    games = pz.simulate(pz.Montana(redeals=0), range(12), "fair")
    for index in np.flatnonzero(games.won):
        assert {(step.chance, step.cost) for step in pz.review(games.replay(index), 0.005).steps} == {(1, 0)}


def test_a_move_that_throws_a_won_round_away_is_found():
    found = 0
    for seed in range(20):
        win = pz.simulate(pz.Montana(redeals=0), [seed], "fair").replay(0)
        if win.status != "won":
            continue
        game = win.at(len(win.moves) - 25)
        losing = [move for move in game.legal_moves() if pz.solve(after(game, move)).verdict == "unwinnable"]
        if losing:
            step = pz.review(pz.Replay.of(after(game, losing[0])), 0.1).steps[-1]
            assert (step.chance, step.cost) == (1, 1)
            assert pz.solve(after(game, step.best)).verdict == "winnable"
            found += 1
    assert found > 2


def test_an_unfinished_game_ends_on_its_present_chance():
    game = pz.simulate(pz.Roman(), [6], "fair").replay(0).at(9)
    last = pz.review(pz.Replay.of(game)).steps[-1]
    assert last.chance - last.cost + last.luck == pytest.approx(max(pz.chances(game).values()))


def test_a_review_is_a_value_with_columns():
    found = pz.review(pz.Replay.of(after(pz.Roman().setup(TRAP, 0), "3H+7D")))
    assert pickle.loads(pickle.dumps(found)) == copy.deepcopy(found) == found
    assert repr(found) == "<Review of 1 moves: cost 1.00, luck +0.00>"
    columns = {name: column.tolist() for name, column in found.columns().items()}
    assert columns == {"move": ["3H+7D"], "best": ["3H+7C"], "chance": [1], "cost": [1], "luck": [0]}
    assert pz.review(pz.Replay.of(pz.Roman().deal(1))).columns()["cost"].shape == (0,)


def test_bad_arguments_are_refused():
    game = pz.Roman().deal(7)
    for call, wrong in (pz.chances, game.rules), (pz.review, game):
        with pytest.raises(TypeError, match="such as pazienza"):
            call(wrong)
    for call, subject in (pz.chances, game), (pz.review, pz.Replay.of(game)):
        with pytest.raises(pz.PazienzaError, match="effort"):
            call(subject, 0)
    with pytest.raises(pz.ReplayError):
        pz.review(pz.Replay(rules=game.rules, seed=7, moves=["draw"]))


def test_the_review_command_names_the_better_move():
    replay = pz.Replay.of(after(pz.Roman().setup(TRAP, 0), "3H+7D")).dumps()
    text = run("review -", stdin=replay).stdout
    assert "The moves cost 100% in all, and luck brought +0%. The game is lost." in text
    assert "Move 1, 3H+7D, took the chance of a win from 100% to 0%: 3H+7C was better." in text
    step = {"move": "3H+7D", "best": "3H+7C", "chance": 1, "cost": 1, "luck": 0}
    assert run_json("review -", stdin=replay)["steps"] == [step]


def test_the_hint_command_keeps_its_output_for_the_move():
    result = run("hint roman --position -", stdin=TRAP)
    assert (result.stdout, result.stderr) == ("3H+7C\n", "Chance of a win: 100%.\n")
    assert run_json("hint roman --position -", stdin=TRAP)["chances"] == {"3H+7C": 1, "3H+7D": 0}
