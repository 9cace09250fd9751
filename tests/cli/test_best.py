"""`solve --best`, and the best score wherever a command meets a lost game."""

from pathlib import Path

import pytest

import pazienza as pz
from command_line import refusal, run, run_json
from real_games import with_unknown_stock

pytestmark = pytest.mark.usefixtures("own_folder")


def test_the_value_its_proof_and_its_steps_are_printed_and_saved():
    best = pz.maximise(pz.Pyramid().deal(1), "J", shorten=True)
    summary, proof, *steps = run(
        "solve pyramid --seed 1 --best j --shorten --save best.json"
    ).stdout.splitlines()
    assert summary.startswith(f"pyramid --seed 1: {best.value} cards of rank J in {len(best.moves)} moves")
    assert proof == "It is proved that no line does better."
    assert sum("Remove" in step for step in steps) == sum(move.kind == "remove" for move in best.moves)
    assert pz.Replay.load("best.json") == best.replay


@pytest.mark.parametrize(
    ("flags", "proof"),
    [
        ("--target 5", "That meets the target."),
        ("--target 21", "It is proved that no line does better, so the target is out of reach."),
        ("--max-nodes 1", "Not proved: to look further for a better line, raise --max-nodes"),
    ],
)
def test_it_says_what_is_proved(flags, proof):
    assert run(f"solve roman --seed 7 --best score {flags}").stdout.splitlines()[1].startswith(proof)


def test_a_real_game_blames_the_unknown_cards():
    Path("table.txt").write_text(with_unknown_stock(pz.Roman().deal(1)))
    assert "with cards that nobody knows yet" in run("solve roman --position table.txt --best score").stdout


def test_the_json_has_the_question_and_the_answer():
    best = pz.maximise(pz.Pyramid().deal(1), "points", target=100)
    record = run_json("solve pyramid --seed 1 --best points --target 100")
    assert [record[key] for key in ("goal", "target", "value", "is_proved")] == [
        "points",
        100,
        best.value,
        True,
    ]
    assert record["moves"] == list(map(str, best.moves))


def test_a_wrong_goal_or_a_lone_target_is_refused():
    assert "roman has no goal 'points': it has score" in refusal("solve roman --seed 1 --best points")
    assert "--target needs a goal" in refusal("solve roman --seed 1 --target 3")


def test_an_unwinnable_deal_gets_its_best_score():
    best = pz.maximise(pz.Roman().deal(7)).value
    assert f"The best score is {best} of 21." in run("solve roman --seed 7").stdout
    assert [run_json(f"solve roman --seed {seed}")["best_score"] for seed in (7, 6)] == [best, None]


def play_first_moves(game, flags):
    typed = ""
    while not game.is_over:
        game.play(move := game.legal_moves()[0])
        typed += f"{move}\n"
    return " ".join(run(f"play {flags}", stdin=typed).stdout.split())


def test_a_lost_game_ends_with_what_the_deal_allowed():
    game = pz.Roman(draw="any_time").deal(7)
    allowed = pz.maximise(game).value
    screens = play_first_moves(game, "roman --draw any_time --seed 7")
    assert f"You reached {game.score} of 21; this deal allowed {allowed}." in screens
    assert game.score < allowed


def test_a_lost_real_game_is_not_compared():
    game = pz.Roman().setup(pz.Roman().deal(7).position())
    Path("table.txt").write_text(game.position())
    screens = play_first_moves(game, "roman --position table.txt --real")
    assert "the game is lost" in screens
    assert "You reached" not in screens
