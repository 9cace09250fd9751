"""A deal's difficulty, and deals by level."""

import datetime
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

import pazienza as pz
from command_line import refusal, run, run_json
from copies import unpickled
from positions import played

LEVELS = "easy", "medium", "hard"


def deals(rules, count, level=None, start=0):
    return list(islice(pz.winnable_deals(rules, start, level=level), count))


@pytest.mark.slow
def test_a_level_has_its_difficulties_and_the_fair_players_wins(default_rules):
    easy, medium, hard = (deals(default_rules, 3, level) for level in LEVELS)
    for lower, higher in (easy, medium), (medium, hard):
        assert max(deal.difficulty for deal in lower) < min(deal.difficulty for deal in higher)
    for deal in easy + medium + hard:
        assert deal.solution == pz.simulate(default_rules, [deal.seed], "fair").replay(0)
        assert deal.solution.status == "won"


@pytest.mark.parametrize("draw", ["when_stuck", "any_time"])
@pytest.mark.slow
def test_an_easy_deal_can_be_lost(draw):
    def is_lost_at_random(seed, rng):
        return played(pz.Roman(draw=draw).deal(seed), 60, rng).status == "lost"

    for deal in deals(pz.Roman(draw=draw), 6, "easy"):
        assert any(is_lost_at_random(deal.seed, rng) for rng in range(100))


def test_difficulties_spread_over_their_range(default_rules):
    counts = np.histogram([deal.difficulty for deal in deals(default_rules, 100)], 4, (0, 1))[0]
    assert counts.sum() == 100
    assert counts.min() >= 8


@pytest.mark.parametrize("rules", [pz.TrumpsRow(), pz.Montana()], ids=repr)
def test_another_weak_player_wins_more_of_the_easier_deals_over_many_redeals(rules):
    ranked = sorted(deals(rules, 50), key=lambda deal: deal.difficulty)
    easy, hard = (
        sum(pz.simulate(rules.deal(deal.seed), range(300), "greedy").wins for deal in some)
        for some in (ranked[:12], ranked[-12:])
    )
    assert easy > 1.15 * hard


@pytest.mark.parametrize(
    "rules",
    [pz.Montana(redeals=0), pz.Montana(redeals=99, redeal="any_time"), pz.Roman(draw="any_time")],
    ids=repr,
)
@pytest.mark.slow
def test_every_level_exists_under_other_rules(rules):
    assert all(next(pz.winnable_deals(rules, level=level)).seed < 3000 for level in LEVELS)


def test_a_pickled_iterator_keeps_its_level():
    hard = pz.winnable_deals(pz.Roman(), level="hard")
    assert next(unpickled(hard)) == next(hard) != next(pz.winnable_deals(pz.Roman(), level="easy"))


def test_a_wrong_level_is_refused_at_the_call():
    for level, error in ("tough", pz.PazienzaError), (1, TypeError):
        with pytest.raises(error, match="level is"):
            pz.winnable_deals(pz.Roman(), level=level)
    assert "'easy', 'medium', 'hard' or 'any'" in refusal("play roman --level tough")
    assert "needs --winnable" in refusal("survey roman --level easy")


def test_the_commands_take_a_level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    listed = run_json("survey roman --winnable 2 --level Hard")["deals"]
    assert [int(deal["seed"]) for deal in listed] == [deal.seed for deal in deals(pz.Roman(), 2, "hard")]
    days = {datetime.date.today()}
    shown = run("play roman --daily --level medium", stdin="").stdout
    days.add(datetime.date.today())
    assert any(shown.startswith(f"Roman, daily deal of {day}, medium, moves played: 0") for day in days)
    starts = [pz.seed_from_text(str(day)) for day in days]
    assert pz.Replay.load("pazienza-roman.json").seed in [
        deals(pz.Roman(), 1, "medium", n)[0].seed for n in starts
    ]


def test_deals_of_a_level_keep_to_max_memory():
    def seeds(*flags):
        found = run_json("survey montana --seeds 0..12 --winnable 12 --level medium", *flags)
        return [deal["seed"] for deal in found["deals"]]

    assert seeds() != []
    assert seeds("--max-memory=1k") == []


def test_threads_that_share_the_deals_get_different_ones():
    deals = pz.winnable_deals(pz.Montana(redeals=0), max_nodes=20_000)
    with ThreadPoolExecutor(4) as pool:
        seeds = sorted(deal.seed for deal in pool.map(next, [deals] * 16))
    assert seeds == [
        deal.seed for deal in islice(pz.winnable_deals(pz.Montana(redeals=0), max_nodes=20_000), 16)
    ]
