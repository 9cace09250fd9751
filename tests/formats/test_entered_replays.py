"""Version 2 of the replay format, and what the other calls make of a game with entered cards."""

import json

import pytest

import pazienza as pz
from command_line import refusal, run, run_json
from copies import survives_copying
from paths import SAMPLES
from pazienza import _core
from real_games import followed

SAMPLE = SAMPLES / "replays-version-2.jsonl"
ROMAN, MONTANA = pz.Roman(), pz.Montana()


def test_the_stored_sample_opens_and_is_written_the_same():
    replays = list(pz.read_replays(SAMPLE))
    assert [replay.game().view() for replay in replays] == [
        followed(rules, 3)[0].view() for rules in (ROMAN, MONTANA, pz.Addiction(), pz.Pyramid())
    ]
    assert [replay.dumps() for replay in replays] == SAMPLE.read_text().splitlines()


def test_a_replay_holds_what_was_shown(default_rules):
    game = followed(default_rules, 3)[1]
    replay = pz.Replay.of(game)
    assert (
        list(replay.shown)
        == [at for at, move in enumerate(replay.moves) if replay.at(at).reveals(move)]
        != []
    )
    assert (json.loads(replay.dumps())["version"], survives_copying(replay)) == (2, True)
    assert replay.game().position() == game.position()
    assert replay != pz.Replay(
        rules=game.rules, seed=game.seed, start=replay.start, moves=replay.moves, status=game.status
    )
    while _core.entered_cards(game):
        game.undo()
    assert json.loads(pz.Replay.of(game).dumps())["version"] == 1


@pytest.mark.parametrize(
    ("version", "entry", "error", "cause"),
    [
        (1, {"move": "draw", "shown": "KS"}, pz.ParseError, '"version": 2'),
        (2, {"move": "draw"}, pz.ParseError, "`shown`"),
        (2, {"move": "draw", "shown": "KS", "\x1b": 1}, pz.ParseError, r"unknown field `\\x1b`"),
        (2, {"move": "draw", "shown": "7X"}, pz.ParseError, "move 1: shown: '7X'"),
        (2, {"move": "draw", "shown": "3H"}, pz.ReplayError, "move 1: .*3H is not in the stock"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause(version, entry, error, cause):
    record = json.loads(pz.Replay.of(pz.Roman(deck=40, draw="any_time").deal(1)).dumps())
    with pytest.raises(error, match=cause):
        pz.Replay.loads(json.dumps(record | {"version": version, "moves": [entry]})).game()


def test_chosen_cards_prove_nothing_of_a_deal(tmp_path):
    issued = pz.Roman(draw="any_time").deal(1)
    game = issued.copy()
    game.play("draw", shown=game.unseen[0])
    with pytest.raises(pz.ReplayError, match="entered by hand"):
        pz.Replay.of(game).game(issued=issued)
    pz.write_replays(tmp_path / "two.jsonl", [pz.Replay.of(game), pz.Replay.of(issued)])
    assert "1 of the valid had cards entered by hand" in run("verify", tmp_path / "two.jsonl").stdout
    lines = run("verify --json", tmp_path / "two.jsonl").stdout.splitlines()
    assert [json.loads(line)["entered"] for line in lines] == [True, False]


def test_the_page_and_the_review_are_those_of_the_real_game(default_rules):
    real, entered = map(pz.Replay.of, followed(default_rules, 3))
    assert entered.html() == real.html()
    assert pz.review(entered, 0.02).steps == pz.review(real, 0.02).steps


def test_a_finished_game_of_roman_is_analysed_with_the_stock_as_it_came():
    pairs = [list(map(pz.Replay.of, followed(ROMAN, seed, player="random"))) for seed in range(150)]
    assert [pz.analyse(entered) for _, entered in pairs] == [pz.analyse(real) for real, _ in pairs]
    assert any(pz.analyse(entered).losing_move is not None for _, entered in pairs)


@pytest.mark.parametrize(("rules", "count"), [(ROMAN, 22), (MONTANA, None)])
def test_no_verdict_rests_on_cards_that_nobody_saw(rules, count):
    found = set()
    for seed in range(12):
        replay = pz.Replay.of(followed(rules, seed, count)[1])
        start = rules.setup(replay.start).resample(99).position()
        other = pz.Replay(rules=rules, seed=99, start=start, moves=replay.moves, shown=replay.shown)
        if replay.shown:
            verdicts = pz.analyse(replay, 20_000).verdicts
            assert verdicts == pz.analyse(other, 20_000).verdicts
            found |= set(verdicts)
    assert "unknown" in found


def test_solve_refuses_a_real_game_while_cards_are_hidden(tmp_path):
    pz.Replay.of(followed(ROMAN, 3, 20)[1]).save(tmp_path / "game.json")
    assert "nobody knows the order of the stock" in refusal("solve --replay", tmp_path / "game.json")
    assert run_json("hint --replay", tmp_path / "game.json")["move"]


def test_the_sample_of_version_3_opens_whole():
    path = SAMPLES / "replays-version-3.jsonl"
    unknown, typed, hinted = replays = list(pz.read_replays(path))
    assert [replay.dumps() for replay in replays] == path.read_text().splitlines()
    assert [replay.is_real for replay in replays] == [True, True, False]
    assert [pz.solve(replay.game()).verdict for replay in (unknown, typed)] == ["unknown", "winnable"]
    assert (hinted.level, pz.advise(hinted.game(), 0.0001).line) == ("hard", hinted.win)


def test_the_real_games_that_release_0_3_saved_open_whole_and_are_real():
    path = SAMPLES / "replays-real-before-version-3.jsonl"
    for replay, line in zip(pz.read_replays(path), path.read_text().splitlines(), strict=True):
        game = replay.game()
        assert (replay.dumps(), game.history) == (line, replay.moves)
        assert pz.Replay.loads(pz.Replay.of(game).dumps()).game().view() == game.view()
        while game.history:
            game.undo()
        assert (replay.is_real, game.is_real, pz.solve(game, 50_000).verdict) == (True, True, "unknown")


def test_the_tables_of_a_replay_share_one_limit():
    rules = pz.Addiction()
    game = rules.deal(1)
    padded = {}
    for index in range(2):
        game.play("redeal")
        padded[index] = game.position() + " " * 40_000
    assert pz.Replay(rules=rules, seed=1, moves=["redeal"] * 2, shown=padded).game().redeals_left == 1
    with pytest.raises(pz.ParseError, match="100,000 characters in all"):
        pz.Replay(rules=rules, seed=1, moves=["redeal"] * 2, shown=padded, start=padded[0])
