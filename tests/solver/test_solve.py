"""`solve`, `survey` and `winnable_deals`, as Python callers see them."""

import math
from itertools import count, islice

import pytest

import pazienza as pz
from copies import survives_copying, unpickled

ONE_DEAL = pz.Montana(redeals=0)


def assert_wins(game, moves):
    for move in moves:
        game.play(move)
    assert game.status == "won"


def test_survey_is_solve_deal_by_deal_and_solutions_win(variant):
    seeds = range(150 if variant.name == "roman" else 5)
    survey = pz.survey(variant, seeds, max_nodes=50_000)
    for seed, verdict, nodes in zip(seeds, survey.verdicts, survey.nodes, strict=True):
        game = variant.deal(seed)
        solution = pz.solve(game, max_nodes=50_000)
        assert (solution.verdict, solution.nodes, game.history) == (verdict, nodes, ())
        if verdict == "winnable":
            assert_wins(game, solution.moves)
        else:
            assert solution.moves == ()


@pytest.mark.parametrize("max_memory", [0, 2**16, 2**21])
def test_threads_share_a_small_memory_without_changing_a_result(max_memory):
    survey = pz.survey(ONE_DEAL, range(12), max_nodes=100_000, max_memory=max_memory, threads=2)
    solutions = [
        pz.solve(ONE_DEAL.deal(seed), max_nodes=100_000, max_memory=max_memory) for seed in range(12)
    ]
    assert survey.verdicts.tolist() == [solution.verdict for solution in solutions]
    assert survey.nodes.tolist() == [solution.nodes for solution in solutions]


@pytest.mark.parametrize(
    ("rules", "seed", "verdict"),
    [(ONE_DEAL, 1012, "winnable"), (ONE_DEAL, 21, "unwinnable"), (pz.TrumpsRow(redeals=0), 3, "winnable")],
)
def test_one_deal_has_the_same_solution_on_any_threads(rules, seed, verdict):
    alone, shared = (pz.solve(rules.deal(seed), threads=threads) for threads in (1, 3))
    assert alone == shared
    assert alone.verdict == verdict


def test_a_hard_deal_in_little_memory_has_the_same_result_on_any_threads():
    alone, shared = (pz.solve(ONE_DEAL.deal(1039), threads=threads, max_memory=2**23) for threads in (1, 3))
    assert alone == shared


def test_advice_is_the_same_on_any_threads():
    alone, shared = (pz.advise(ONE_DEAL.deal(1012), threads=threads) for threads in (1, 3))
    assert alone == shared
    assert alone.chance == 1


@pytest.mark.parametrize("call", [pz.solve, pz.advise])
def test_a_search_needs_a_thread(call):
    with pytest.raises(pz.PazienzaError, match="threads"):
        call(ONE_DEAL.deal(1), threads=0)


def test_a_survey_is_the_same_on_any_threads_and_in_any_order(default_rules):
    seeds = range(3000 if default_rules.name == "roman" else 10)
    forwards = pz.survey(default_rules, seeds, max_nodes=50_000, threads=1)
    backwards = pz.survey(default_rules, list(seeds)[::-1], max_nodes=50_000, threads=2)
    for name, column in forwards.columns().items():
        assert column.tolist() == backwards.columns()[name].tolist()[::-1]


@pytest.mark.parametrize(("max_nodes", "fewest_unknown"), [(5, 1), (20_000, 0)])
def test_a_surveys_totals_count_its_verdicts_and_its_interval_covers_the_unknowns(max_nodes, fewest_unknown):
    rules = pz.Montana(redeals=0, fixed_suits=True)
    survey = pz.survey(rules, range(60), max_nodes)
    counts = (survey.winnable, survey.unwinnable, survey.unknown)
    assert counts == tuple((survey.verdicts == verdict).sum() for verdict in pz.Verdict)
    assert survey.unknown >= fewest_unknown
    low, high = survey.interval
    assert low <= survey.winnable / 60 <= (survey.winnable + survey.unknown) / 60 <= high
    totals = pz.survey(rules, iter(range(60)), max_nodes, keep=False)
    assert (totals.winnable, totals.unwinnable, totals.unknown) == counts


def test_a_survey_of_no_seeds():
    survey = pz.survey(pz.Roman(), [])
    assert (survey.games, survey.interval, survey.verdicts.tolist()) == (0, (0, 1), [])


@pytest.mark.parametrize(
    "budget",
    [{"max_nodes": 0}, {"max_nodes": 5}, {"max_nodes": None, "timeout": 0}, {"max_memory": 0}],
    ids=str,
)
def test_a_spent_budget_gives_unknown(budget):
    solution = pz.solve(ONE_DEAL.deal(1), **budget)
    assert (solution.verdict, solution.moves) == ("unknown", ())


def test_huge_budgets_do_not_overflow():
    game = pz.TrumpsRow().deal(1)
    for timeout in (math.inf, 1e300, 10**400):
        assert pz.solve(game, max_nodes=10**30, timeout=timeout, max_memory=10**30).verdict == "winnable"
    assert pz.survey(game.rules, [1], max_nodes=10**30, max_memory=10**30).winnable == 1


def test_finished_games_need_no_moves(default_rules):
    won = next(pz.winnable_deals(default_rules)).solution.game()
    games = pz.simulate(default_rules, range(20))
    lost = games.replay(games.won.argmin()).game()
    assert [(s.verdict, s.moves) for s in map(pz.solve, (won, lost))] == [
        ("winnable", ()),
        ("unwinnable", ()),
    ]


CALLS = {
    "solve": lambda **budget: pz.solve(pz.Roman().deal(1), **budget),
    "survey": lambda **budget: pz.survey(pz.Roman(), [], **budget),
    "winnable_deals": lambda **budget: pz.winnable_deals(pz.Roman(), **budget),
    "analyse": lambda **budget: pz.analyse(pz.Replay.of(pz.Roman().deal(1)), **budget),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("name", ["max_nodes", "max_memory"])
def test_bad_budgets_are_refused_at_the_call(call, name):
    for value, error in (True, TypeError), (1e6, TypeError), ("1", TypeError), (-1, pz.PazienzaError):
        with pytest.raises(error, match=name):
            call(**{name: value})


def test_bad_timeouts_are_refused():
    for value, error in (True, TypeError), (-1, pz.PazienzaError), (math.nan, pz.PazienzaError):
        with pytest.raises(error, match="timeout"):
            pz.solve(pz.Roman().deal(1), timeout=value)


def test_rules_games_and_replays_are_not_taken_for_each_other():
    rules, game = pz.Roman(), pz.Roman().deal(1)
    for call, wrong in (pz.solve, rules), (pz.hint, rules), (pz.winnable_deals, game), (pz.analyse, game):
        with pytest.raises(TypeError, match="such as pazienza"):
            call(wrong)
    with pytest.raises(TypeError, match="such as pazienza"):
        pz.survey(game, [1])


def test_winnable_deals_are_the_surveys_winnable_seeds():
    survey = pz.survey(pz.Roman(), range(100, 600))
    expected = survey.seeds[survey.verdicts == "winnable"].tolist()
    deals = list(islice(pz.winnable_deals(pz.Roman(), start=100), len(expected)))
    assert [deal.seed for deal in deals] == expected


def test_a_winnable_deal_comes_with_its_win(default_rules):
    deal = next(pz.winnable_deals(default_rules, start="7"))
    assert deal.solution.game(issued=default_rules.deal(deal.seed)).status == "won"
    assert deal == next(pz.winnable_deals(default_rules, start=deal.seed))


def test_winnable_deals_stop_at_the_last_seed():
    assert [deal.seed for deal in pz.winnable_deals(pz.TrumpsRow(), 2**64 - 2)] == [2**64 - 2, 2**64 - 1]


def test_winnable_deals_check_their_start_at_the_call():
    for start, error in (None, TypeError), (-1, pz.ParseError), ("pysol:1", pz.ParseError):
        with pytest.raises(error, match="seed"):
            pz.winnable_deals(pz.Montana(), start)


def test_results_survive_pickle_and_deepcopy():
    deals = pz.winnable_deals(pz.Roman())
    deal = next(deals)
    game = pz.Roman().deal(deal.seed)
    for value in deals, deal, pz.solve(game), pz.survey(game.rules, range(9)), pz.analyse(deal.solution):
        assert survives_copying(value)
        assert " at 0x" not in repr(value)


def test_a_solutions_replay_is_the_whole_game_as_it_was_solved(default_rules):
    game = next(pz.winnable_deals(default_rules)).solution.at(4)
    played, solution = game.history, pz.solve(game)
    game.undo()
    for twin in solution, unpickled(solution):
        assert (twin.replay.moves, twin.replay.game().status) == (played + solution.moves, "won")
    assert pz.solve(ONE_DEAL.deal(1), 0).replay is None


def fewest_moves(game):
    layer = [game]
    for moves in count():
        if any(position.status == "won" for position in layer):
            return moves
        children = {}
        for position, move in ((one, move) for one in layer for move in one.legal_moves()):
            child = position.copy()
            child.play(move)
            children[child.key] = child
        layer = children.values()
    raise AssertionError


@pytest.mark.parametrize("deck", [52, 40])
@pytest.mark.parametrize(("draw", "moves_left"), [("when_stuck", 99), ("any_time", 20)])
def test_a_shortened_win_of_roman_is_a_shortest_one(deck, draw, moves_left):
    for deal in islice(pz.winnable_deals(pz.Roman(deck=deck, draw=draw)), 25):
        game = deal.solution.at(max(0, len(deal.solution.moves) - moves_left))
        short = pz.solve(game, shorten=True)
        assert (len(short.moves), short.replay.status) == (fewest_moves(game), "won")


@pytest.mark.parametrize(
    ("rules", "most_moves"),
    [(pz.TrumpsRow(), 1100), (pz.Montana(), 550), (pz.Montana(fixed_suits=True), 610)],
    ids=repr,
)
def test_shortening_stays_within_the_budget_and_finds_short_wins(rules, most_moves):
    short = [pz.solve(rules.deal(seed), 400_000, shorten=True) for seed in range(6)]
    assert {(solution.replay.status, solution.nodes <= 400_000) for solution in short} == {("won", True)}
    assert sum(len(solution.moves) for solution in short) < most_moves


def test_shortening_keeps_the_win_when_the_budget_ends_and_ends_without_a_budget():
    game = pz.Montana().deal(1)
    plain = pz.solve(game)
    just_enough = next(2**n for n in count() if pz.solve(game, 2**n).verdict == "winnable")
    short = pz.solve(game, just_enough, shorten=True)
    assert short.replay.status == "won"
    assert len(short.moves) <= len(pz.solve(game, just_enough).moves)
    near_the_end = plain.replay.at(len(plain.moves) - 12)
    assert len(pz.solve(near_the_end, None, shorten=True).moves) <= 12
    with pytest.raises(TypeError, match="shorten"):
        pz.solve(game, shorten="yes")
