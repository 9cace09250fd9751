"""Pickles of every public value open whole. Version 1 is the first release's (commit cf2618c)."""

import pickle

import gymnasium
import pytest

import pazienza as pz
import pazienza.gym
from copies import private_names
from paths import SAMPLES
from pazienza import reference
from positions import TRAP, after, played, view
from real_games import followed

# The samples hold arrays of NumPy 1, which both major versions read.
pytestmark = pytest.mark.filterwarnings("ignore:numpy.core:DeprecationWarning")

ROMAN, MONTANA, TRUMPS_ROW = pz.Roman(), pz.Montana(redeal="any_time"), pz.TrumpsRow()


def stored(name, version=1):
    return pickle.loads((SAMPLES / f"pickles-{version}" / f"{name}.pickle").read_bytes())


def after_three_moves(game):
    for _ in range(3):
        game.play(game.legal_moves()[0])
    return game


def assert_same_past_and_future(game, expected):
    for _ in range(3):
        assert game.undo() == expected.undo()
    while not expected.is_over:
        assert view(game) == view(expected)
        for twin in game, expected:
            twin.play(twin.legal_moves()[0])
    assert view(game) == view(expected)


def test_rules_and_small_values():
    assert stored("rules") == [pz.Roman(deck=40, draw="any_time"), pz.TrumpsRow(fixed_suits=True), MONTANA]
    move, card, status, verdict, *errors = stored("small-values")
    assert (move, card) == (ROMAN.move("3H+7C"), TRUMPS_ROW.move("FOOL").cards[0])
    assert (status is pz.Status.WON, verdict is pz.Verdict.UNKNOWN) == (True, True)
    kinds = [pz.PazienzaError, pz.IllegalMoveError, pz.ParseError, pz.ReplayError]
    assert [(type(error), str(error)) for error in errors] == [(kind, "why") for kind in kinds]


def test_games_of_both_engines():
    native = [ROMAN.deal(6), TRUMPS_ROW.deal("pysol:40000"), MONTANA.deal(1).resample(2)]
    deals = [(ROMAN, 6), (MONTANA, 1), (MONTANA, "pysol:1"), (TRUMPS_ROW, "pysol:40000")]
    fresh = [*native, *(reference.deal(*deal) for deal in deals)]
    for game, expected in zip(stored("games") + stored("reference-games"), fresh, strict=True):
        assert_same_past_and_future(game, after_three_moves(expected))


def test_a_replay():
    assert stored("replay") == pz.Replay.of(after_three_moves(MONTANA.deal(1).resample(2)), {"by": "Zoë"})


def test_the_solvers_results():
    solution, deal, later_deals, analysis = stored("solving")
    assert (solution.verdict, solution.nodes, solution.moves) == ("winnable", 13, deal.solution.moves)
    assert solution.replay is None
    assert (deal.seed, deal.difficulty, deal.solution.game().status) == (6, 1.0, "won")
    assert next(later_deals).seed == next(pz.winnable_deals(ROMAN, 7)).seed
    assert analysis == pz.Analysis((pz.Verdict.WINNABLE,) * 41)


def test_advice_and_a_solution_with_its_game():
    review, solution, hard_deals = stored("advice", version=2)
    assert [step.move for step in review.steps] == list(review.replay.moves)
    assert review.steps[0].chance + sum(step.luck - step.cost for step in review.steps) == pytest.approx(1)
    assert solution.replay.game(issued=ROMAN.deal(6)).status == "won"
    assert next(hard_deals) == next(pz.winnable_deals(ROMAN, 7, level="hard"))


def test_simulations_and_a_survey():
    dealt, pysol, from_a_position, totals = stored("simulations")
    assert (dealt.wins, dealt.seeds.tolist(), dealt.score[:4].tolist()) == (2, [*range(20)], [9, 13, 15, 16])
    assert (pysol.seeds.tolist(), totals.games, totals.wins) == (["pysol:1", "2"], 20, 2)
    for games in dealt, pysol, from_a_position:
        assert games.replay(1).game().score == games.score[1]
    survey = stored("survey")
    assert survey.verdicts.tolist() == pz.survey(ROMAN, range(20)).verdicts.tolist()
    assert (survey.winnable, survey.nodes[6]) == (2, 13)


def test_a_stored_result_that_the_player_no_longer_gets_has_no_replay():
    games = stored("simulations")[0]
    games.moves[3] += 1
    with pytest.raises(
        pz.PazienzaError, match="another version of pazienza, whose player played seed 3 diff"
    ):
        games.replay(3)


def test_crosscheck_reports():
    passed, failed = stored("crosscheck-reports")
    assert (passed.ok, passed.games, passed.moves, "games=2" in repr(passed)) == (True, 2, 93, True)
    replay = pz.Replay(rules=ROMAN, seed=6, moves=[])
    assert failed == pz.CrosscheckReport(1, 0, pz.Mismatch("score after the deal", "0", "99", replay))


def test_environments():
    env, envs = stored("environments")
    fresh = pazienza.gym.Env("montana")
    fresh.step(fresh.reset(seed=3)[1]["action_mask"].argmax())
    assert env.replay() == fresh.replay()
    assert env.reset()[0].tolist() == fresh.reset()[0].tolist()
    expected = gymnasium.make_vec("pazienza/Roman-v0", 2).reset(seed=1)[0]
    assert envs.reset(seed=1)[0].tolist() == expected.tolist()


def test_vectors_in_the_middle_of_an_episode():
    saved = [
        (stored("vector", version=2), None),
        (stored("learners", version=3)[0], {"deals": [4, "pysol:1"]}),
    ]
    for envs, options in saved:
        fresh = pazienza.gym.VectorEnv("montana", num_envs=2)
        fresh.step(fresh.reset(seed=3, options=options)[1]["action_mask"].argmax(axis=1))
        assert (envs.replay(0), envs.replay(1)) == (fresh.replay(0), fresh.replay(1))


def test_a_policys_games_and_trajectories():
    _, games, data = stored("learners", version=3)
    assert games == pz.simulate(ROMAN, range(3), lambda _, masks: masks.argmax(axis=1))
    assert (games.player, games.replay(2).game().score) == ("policy", games.score[2])
    game = ROMAN.deal(6)
    for observation, action in zip(data.observations, data.actions, strict=True):
        assert observation.tolist() == game.observation().tolist()
        game.play(action)
    assert game.status == "won"


def test_a_policys_unfinished_games_are_found_in_a_pickle_that_did_not_count_them():
    games, totals = stored("policies", version=4)
    assert games == pz.simulate(games.rules, games.seeds, lambda _, masks: masks.argmax(axis=1))
    assert (games.games, games.wins, games.unfinished) == (2, 0, 1)
    assert (totals.games, totals.wins, totals.unfinished) == (2, 0, 0)


def test_advice_and_a_review_with_their_lines():
    advice, review = stored("advice", version=5)
    game = ROMAN.setup(TRAP, 0)
    assert (advice, review) == (pz.advise(game), pz.review(pz.Replay.of(after(game, "3H+7D"))))
    assert {(step.line, step.leaves_no_win) for step in stored("advice", version=2)[0].steps} == {((), False)}


def test_the_pickles_that_name_no_private_class():
    greedy, policy, survey, hard_deals, games = stored("without-private-classes", version=6)
    assert greedy == pz.simulate(ROMAN.deal(6), range(5), "greedy")
    assert policy == pz.simulate(ROMAN, range(3), lambda _, masks: masks.argmax(axis=1))
    assert survey == pz.survey(ROMAN, range(20), 1000)
    assert next(hard_deals) == next(pz.winnable_deals(ROMAN, 7, level="hard"))
    fresh = reference.deal(MONTANA, "pysol:1"), reference.setup(ROMAN, ROMAN.deal(6).position(), 2)
    for game, expected in zip(games, fresh, strict=True):
        assert_same_past_and_future(game, after_three_moves(expected))


def test_an_entered_game_an_episode_from_a_position_and_rewards():
    game, env, data = stored("entered-and-learners", version=6)
    assert pz.Replay.of(game) == pz.Replay.of(followed(ROMAN, 3)[1])
    assert (env.forward_only, env.replay().at(0).view(), len(env.replay().moves)) == (
        True,
        ROMAN.deal(6).view(),
        1,
    )
    assert data == pz.trajectories(ROMAN, [6], "greedy")
    assert stored("learners", version=3)[2].rewards is None


def test_addiction_and_pyramid_on_both_engines():
    deals = [(pz.Addiction(locked=True), 1), (pz.Pyramid(clear="deck"), "pysol:1")]
    fresh = [*(rules.deal(seed) for rules, seed in deals), *(reference.deal(*deal) for deal in deals)]
    for game, expected in zip(stored("addiction-and-pyramid", version=6), fresh, strict=True):
        assert_same_past_and_future(game, after_three_moves(expected))


def test_real_games_a_found_win_and_estimates():
    unknown, typed, hinted, advice = stored("real-games-and-a-win", version=7)
    assert [pz.solve(game).verdict for game in (unknown, typed)] == ["unknown", "winnable"]
    assert (unknown.is_real, typed.is_real, str(unknown.waste[-1])) == (True, True, "QH")
    assert pz.advise(hinted, 0.0001).chance == 1
    assert advice.move in advice.estimated


def test_a_value_of_each_class_as_0_4_pickles_it():
    values = stored("one-of-each-class", version=8)
    assert len(values) == 32
    assert [name.rpartition(".")[2] for name in values] == [type(value).__name__ for value in values.values()]
    game = played(ROMAN.deal(6), 2)
    assert values["Replay"] == values["Review"].replay == values["Mismatch"].replay == pz.Replay.of(game)
    assert values["RomanGame"].position() == values["reference.Game"].position() == game.position()
    for name in "Solution", "Optimum":
        assert values[name].replay.game().status == "won"
    assert (values["Optimum"].value, values["Optimum"].is_proved) == (21, True)
    assert values["Advice"].chances[ROMAN.move("4D+6H")] == pytest.approx(0.179333, abs=1e-6)
    games = values["Simulation"]
    assert (games.score.tolist(), games.games, games.wins, games.unfinished) == ([9, 13, 15], 3, 0, 0)
    assert (values["Survey"].games, values["Survey"].unwinnable) == (3, 3)
    assert (values["ParseError"].line, values["ReplayError"].index) == (3, 3)


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("pickles-*/*")), ids=lambda path: path.parent.name + path.stem
)
def test_a_new_pickle_names_only_public_values_and_four_functions(path):
    assert private_names(pickle.loads(path.read_bytes())) == set()
