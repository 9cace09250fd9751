"""A win that the advice has found is not lost again, and a guess is marked as one."""

import json
import pickle

import pytest

import pazienza as pz
from command_line import run, run_json
from positions import after, played

ONE_DEAL = pz.Montana(redeals=0)
# At this effort, a new search finds hardly any win.
FEEBLE = 0.0001
WAYS = {
    "copy": lambda game: game.copy(),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "replay": lambda game: pz.Replay.loads(pz.Replay.of(game).dumps()).game(),
}


def is_certain(game):
    return pz.advise(game.copy(), FEEBLE).chance == 1


@pytest.fixture
def game():
    """A game whose win was found after ten moves, none of which was advised."""
    game = after(ONE_DEAL.deal(1), *pz.solve(ONE_DEAL.deal(1)).moves[:10])
    assert not is_certain(game)
    pz.hint(game)
    return game


@pytest.mark.parametrize("keep", WAYS.values(), ids=WAYS)
def test_a_win_outlasts_storing_undo_and_redo(game, keep):
    kept = keep(game)
    taken_back = [kept.undo() for _ in range(10)]
    assert is_certain(keep(kept))
    for move in reversed(taken_back):
        assert pz.chances(kept, FEEBLE)[move] == 1
        kept.play(move)
    while not kept.is_over:
        kept = keep(kept)
        kept.play(pz.hint(kept, FEEBLE))
    assert kept.status == "won"


def test_a_win_replaces_the_poorer_advice_of_an_earlier_position():
    game = ONE_DEAL.deal(1)
    assert pz.advise(game, FEEBLE).chance == 0
    game.play(pz.solve(game).moves[0])
    pz.hint(game)
    game.undo()
    assert is_certain(game)


def test_a_win_is_stored_in_version_3_and_changes_no_comparison(game):
    replay, plain = (
        pz.Replay.of(game),
        pz.Replay(rules=ONE_DEAL, seed=1, moves=game.history, status="playing"),
    )
    assert after(game, *replay.win).status == "won"
    assert [json.loads(one.dumps())["version"] for one in (replay, plain)] == [3, 1]
    assert (replay == plain, hash(replay) == hash(plain)) == (True, True)


@pytest.mark.parametrize("spoil", [lambda win: win[:-1], lambda win: win[::-1], lambda win: [*win, "7X"]])
def test_a_win_that_does_not_replay_is_dropped(game, spoil):
    record = json.loads(pz.Replay.of(game).dumps())
    replay = pz.Replay.loads(json.dumps(record | {"win": spoil(record["win"])}))
    assert (replay.win, replay.moves, is_certain(replay.game())) == ((), game.history, False)


@pytest.mark.parametrize("deal", [pz.Roman().deal(6), pz.Montana().deal(27)], ids=["draws", "redeals"])
def test_a_win_that_needs_hidden_cards_is_dropped(deal):
    replay = pz.Replay(rules=deal.rules, seed=deal.seed, moves=[], win=pz.solve(deal).moves)
    assert (replay.win, pz.advise(replay.game()).chance < 1) == ((), True)


@pytest.mark.usefixtures("own_folder")
def test_play_saves_the_win_of_its_hint():
    run("play montana --redeals 0 --seed 1", stdin="hint\n")
    assert run_json(f"hint --replay pazienza-montana.json --effort {FEEBLE}")["chance"] == 1


@pytest.mark.parametrize("rules", [ONE_DEAL, pz.Addiction(redeals=0)], ids=str)
def test_a_move_that_a_short_solve_decides_is_no_estimate(rules):
    verdicts = []
    for seed in range(12):
        game = played(rules.deal(seed), seed, seed)
        advice = pz.advise(game, 0.1)
        for move in game.legal_moves():
            verdicts.append(pz.solve(after(game, move), 10_000).verdict)
            if verdicts[-1] != "unknown":
                assert advice.describe(move) == ("100%" if verdicts[-1] == "winnable" else "0%")
                assert move not in advice.estimated
    assert set(verdicts) >= {"winnable", "unwinnable"}


def test_a_guess_is_marked_and_an_exact_chance_is_not():
    for game in (
        pz.Roman().deal(6),
        pz.Montana().deal(27),
        pz.Pyramid(redeals=0).deal(next(pz.winnable_deals(pz.Pyramid(redeals=0))).seed),
    ):
        advice = pz.advise(game)
        assert advice.move in advice.estimated
        assert advice.describe().startswith("about ")
    game = pz.Roman().deal(189)
    late = after(game, *pz.solve(game).moves[:-12])
    advice = pz.advise(late)
    assert (0 < advice.chance < 1, advice.estimated) == (True, set())
    assert advice.describe() == f"{advice.chance:.0%}"
    assert "Chance of a win: about " in run("hint roman --seed 6").stderr
    assert run_json("hint roman --seed 6")["estimated"]
