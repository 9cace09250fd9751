"""`advise` and its views: one judgement, which keeps its wins and whose chances come true."""

import random
from itertools import combinations, permutations

import numpy as np
import pytest

import pazienza as pz
from command_line import run, run_json
from copies import copies
from positions import TRAP, after, hopeful_seeds, montana, roman

LOW_EFFORT = 0.02
# Only a Three that goes to a lower row and comes back wins this.
CORNER = montana("2C 3S 4C..KC --", "2S 3C 4S..KS 3H", "-- -- 4H..KH 2H")


def positions(rules, games, stride):
    played = pz.simulate(rules, hopeful_seeds(rules, games), "greedy")
    for replay in map(played.replay, range(games)):
        yield from map(replay.at, range(0, len(replay.moves), stride))


def checked_advice(game, effort):
    """The advice, held against its own views and its line."""
    advice = pz.advise(game, effort)
    chances = list(advice.chances.items())
    assert chances[0] == (advice.move, advice.chance) == (pz.hint(game, effort), max(advice.chances.values()))
    assert chances == list(pz.chances(game, effort).items()) == sorted(chances, key=lambda one: -one[1])
    assert set(advice.chances) == set(game.legal_moves()) >= advice.losing
    assert all(0 <= chance <= (move not in advice.losing) for move, chance in chances)
    assert advice == pz.advise(game, effort) == pz.advise(game.resample(5), effort)
    end, reveals = game.copy(), []
    for move in advice.line:
        reveals.append(end.reveals(move))
        end.play(move)
    assert not any(reveals[:-1])
    assert end.is_over or reveals[-1]
    is_shuffled = reveals[-1] and advice.line[-1].kind == "redeal"
    if is_shuffled or not reveals[-1]:
        assert (advice.chance == 1) == (end.status == "won" and not is_shuffled)
    return advice


def follow(game, effort=1.0):
    """Plays the advised moves to the end. A win that is found must be kept."""
    is_sure, seen = False, set()
    while not game.is_over:
        advice = checked_advice(game, effort)
        assert advice.chance == 1 or not is_sure
        assert game.key not in seen
        seen.add(game.key)
        is_sure = advice.chance == 1
        game.play(advice.move)
    assert game.status == "won" or not is_sure
    return game.status


@pytest.mark.slow
def test_advice_agrees_with_itself_whatever_is_played(variant):
    rng = random.Random(repr(variant))
    for seed in hopeful_seeds(variant, 3):
        game, must_be_sure = variant.deal(seed), False
        while not game.is_over and len(game.history) < 400:
            advice = checked_advice(game, rng.choice([0.005, LOW_EFFORT]))
            assert advice.chance == 1 or not must_be_sure
            sure = [move for move, chance in advice.chances.items() if chance == 1]
            move = rng.choice(game.legal_moves() if rng.random() < 0.04 else sure or [advice.move])
            game.play(move)
            must_be_sure = move in sure
            if move in advice.losing:
                assert pz.solve(game, 20_000).verdict != "winnable"
            if rng.random() < 0.1:
                game = game.resample(rng.getrandbits(32))
        assert game.status != "lost" or not must_be_sure


def test_fresh_advice_depends_on_nothing_hidden(variant):
    for game in positions(variant, 1, 23):
        assert pz.advise(game.resample(5), LOW_EFFORT) == pz.advise(game, LOW_EFFORT)


@pytest.mark.parametrize(("redeals", "seed"), [(2, 424), (0, 102), (2, 30), (0, 38)])
@pytest.mark.slow
def test_following_the_advice_wins_these_deals(redeals, seed):
    assert follow(pz.Montana(redeals=redeals).deal(seed)) == "won"


@pytest.mark.parametrize("game", [pz.Montana, pz.TrumpsRow])
@pytest.mark.slow
def test_a_certain_table_stays_so_with_more_redeals(game):
    sure = 0
    for seed, effort in [(98, 1), *((seed, 0.1) for seed in range(6))]:
        if pz.advise(game(redeals=0).deal(seed), effort).chance == 1:
            sure += 1
            for more in game(redeals=1), game(redeals=2), game(redeals=99, redeal="any_time"):
                assert pz.advise(more.deal(seed), effort).chance == 1
    assert sure > 0


@pytest.mark.parametrize("redeals", [0, 2])
def test_a_win_that_needs_a_three_to_come_back_is_found(redeals):
    game = pz.Montana().setup(CORNER.replace("redeals: 0", f"redeals: {redeals}"))
    advice = pz.advise(game)
    assert (advice.chance, len(advice.line)) == (1, 7)
    assert follow(game) == "won"


def test_a_win_outlasts_moves_that_were_not_asked_about_and_a_lower_effort():
    game = pz.TrumpsRow(redeals=0).deal(next(filter(is_hard_to_find, range(50))))
    line = pz.advise(game).line
    later = after(game, *line[:3])
    assert pz.advise(later.resample(1), 0.001).line == pz.advise(later, 0.001).line == line[3:]
    later.undo()
    assert pz.advise(later, 0.001).line == line[2:]


def is_hard_to_find(seed):
    game = pz.TrumpsRow(redeals=0).deal(seed)
    return pz.advise(game, 0.05).chance < 1 == pz.advise(game).chance


def test_a_copy_does_not_learn_what_is_found_after_it_was_made():
    game = pz.TrumpsRow(redeals=0).deal(next(filter(is_hard_to_find, range(50))))
    weak, twin = pz.advise(game, 0.05), game.copy()
    assert pz.advise(game).chance == pz.advise(game, 0.05).chance == 1
    assert pz.advise(twin, 0.05) == weak


def test_a_move_that_only_comes_earlier_keeps_the_win():
    swaps = 0
    for game in positions(pz.Montana(), 12, 9):
        advice = pz.advise(game, LOW_EFFORT)
        if advice.chance == 1 and len(advice.line) > 1 and advice.line[1] in advice.chances:
            first, second = advice.line[:2]
            other = after(game, second)
            if first in other.legal_moves() and after(other, first).key == after(game, first, second).key:
                assert advice.chances[second] == 1
                swaps += 1
    assert swaps > 5


def test_only_what_is_proved_is_told_as_0_or_100_percent():
    game = pz.Roman().setup(TRAP)
    advice = pz.advise(game)
    assert {str(move): advice.describe(move) for move in advice.chances} == {"3H+7C": "100%", "3H+7D": "0%"}
    assert (advice.describe(), advice.describe("3H+7D")) == ("100%", "0%")
    with pytest.raises(pz.IllegalMoveError, match="'KS' is none of the legal moves"):
        advice.describe("KS")
    assert repr(pz.advise(pz.TrumpsRow(redeals=0).deal(0), 0.001)).endswith(", no win found>")
    assert pz.advise(pz.TrumpsRow(redeals=99).deal(0), 0.001).describe() == "about 99.9%"
    assert pz.advise(after(game, "3H+7D")) is None
    assert pz.chances(after(game, "3H+7D")) == pz.chances(after(game, "3H+7C", "KS")) == {}


def test_a_small_round_is_settled():
    lost = 0
    for index in range(20):
        replay = pz.simulate(pz.Montana(redeals=0), [index], "greedy").replay(0)
        game = replay.at(max(0, len(replay.moves) - 6))
        if advice := pz.solve(game, 200).verdict == "unwinnable" and pz.advise(game):
            assert (advice.losing, advice.describe()) == (set(game.legal_moves()), "0%")
            lost += 1
    assert lost > 10


@pytest.mark.parametrize("draw", ["when_stuck", "any_time"])
def test_a_small_pyramid_has_its_exact_chance(draw):
    # The Ace has no partner, and buries the waste for good. Some orders bury 7C before the peak is free.
    game = pz.Roman(draw=draw).setup(roman("3S", "4H 2H", stock="7C 6D 8D AS"))
    orders = permutations(["7C", "6D", "8D", "AS"])
    games = [game.rules.setup(roman("3S", "4H 2H", stock=" ".join(order))) for order in orders]
    exact = np.mean([follow(one) == "won" for one in games])
    assert 0 < exact < 1
    assert pz.advise(game).chance == pytest.approx(exact, abs=1e-12)


@pytest.mark.slow
def test_a_draw_that_is_only_as_good_as_a_free_ten_is_not_preferred():
    tens = 0
    for game in positions(pz.Roman(draw="any_time"), 25, 1):
        if game.stock_size < 12 and len(game.legal_moves()[0].cards) == 1:
            assert pz.hint(game).kind != "draw"
            tens += 1
    assert tens > 10


def test_two_free_tens_share_a_chance():
    games = (game for game in map(pz.Roman().deal, hopeful_seeds(pz.Roman(), 20)))
    pairs = [
        [chance for move, chance in pz.chances(game, 0.1).items() if len(move.cards) == 1] for game in games
    ]
    assert any(len(pair) > 1 for pair in pairs)
    assert all(one == other for pair in pairs for one, other in combinations(pair, 2))


@pytest.mark.parametrize(
    "rules",
    [pz.Montana(), pz.Montana(redeals=1, fixed_suits=True), pz.TrumpsRow(redeals=1)],
    ids=repr,
)
@pytest.mark.slow
def test_the_chance_of_a_redeal_comes_true(rules):
    games = pz.simulate(rules, range(300), "greedy")
    ends = [
        replay.at([move.kind for move in replay.moves].index("redeal"))
        for replay in map(games.replay, np.flatnonzero(~games.won))
    ]
    ends = sorted(ends, key=lambda end: -end.score)[:30]
    claimed = np.array([pz.advise(end).chance for end in ends])
    for end in ends:
        while advice := pz.advise(end):
            for move in advice.line:
                end.play(move)
    won = sum(end.status == "won" for end in ends)
    assert abs(won - claimed.sum()) < 3 * np.sqrt((claimed * (1 - claimed)).sum())


@pytest.mark.slow
def test_romans_chance_is_the_fair_players_and_not_the_solvers():
    rules, claimed, fair, seeing = pz.Roman(deck=40, draw="any_time"), 0, 0, 0
    for seed in hopeful_seeds(rules, 8):
        game = pz.simulate(rules, [seed], "fair", effort=0.1).replay(0).at(5)
        move, chance = next(iter(pz.chances(game).items()))
        claimed += 25 * chance
        fair += pz.simulate(after(game, move), range(25), "fair", effort=0.3).wins
        seeing += sum(pz.solve(after(game.resample(n), move)).verdict == "winnable" for n in range(25))
    assert abs(claimed - fair) < abs(claimed - seeing)


def test_more_redeals_never_lower_the_chance_of_one():
    games = [pz.Montana(redeals=count, redeal="any_time").deal(1) for count in (1, 2, 4, 99)]
    chances = [pz.chances(game, LOW_EFFORT)[game.rules.move("redeal")] for game in games]
    assert chances == sorted(set(chances))


def test_advice_is_a_value():
    advice = pz.advise(pz.Roman().setup(TRAP))
    assert {*copies(advice)} == {advice}
    assert repr(advice) == "<Advice: 3H+7C, 100%>"


@pytest.mark.parametrize("call", [pz.advise, pz.chances, pz.hint])
def test_bad_arguments_are_refused(call):
    with pytest.raises(TypeError, match="such as pazienza"):
        call(pz.Roman())
    with pytest.raises(pz.PazienzaError, match="effort"):
        call(pz.Roman().deal(7), 0)


def test_the_hint_command_shows_the_line_and_keeps_its_output_for_the_move():
    result = run("hint roman --position -", stdin=TRAP)
    assert result.stdout == "3H+7C\n"
    assert result.stderr.splitlines()[-2:] == ["Chance of a win: 100%.", "Line: 3H+7C KS"]
    found = run_json("hint roman --position -", stdin=TRAP)
    assert (found["move"], found["chance"], found["line"]) == ("3H+7C", 1, ["3H+7C", "KS"])
    assert (found["chances"], found["losing"]) == ({"3H+7C": 1, "3H+7D": 0}, ["3H+7D"])
