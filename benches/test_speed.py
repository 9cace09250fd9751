"""`make bench`. Each benchmark asserts its result, so that a fast wrong answer does not count."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import pazienza as pz
from pazienza import reference
from pazienza._cli.bench import PICKS, play_from_python
from pazienza.gym import VectorEnv

GAMES = (pz.Roman(), pz.TrumpsRow(), pz.Montana(), pz.Addiction(), pz.Pyramid())
# The solver needs millions of nodes for this deal.
HARD_SEED = 1044
ENGINES = {"rust": lambda rules, seed: rules.deal(seed), "reference": reference.deal}
each_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
each_engine = pytest.mark.parametrize("engine", ENGINES)


@each_game
@each_engine
@pytest.mark.benchmark(group="10,000 moves from Python")
def test_moves(benchmark, rules, engine):
    numbers = PICKS[:10_000]
    finished = benchmark(play_from_python, partial(ENGINES[engine], rules), numbers)
    assert finished == play_from_python(rules.deal, numbers) > 0


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.benchmark(group="two million moves from Python, shared among threads with a game each")
def test_moves_on_threads(benchmark, threads):
    """Only a free-threaded Python gains from the second thread."""
    rules = pz.TrumpsRow()

    def play(first_seed):
        # Threads that read the same integers would wait on their reference counts.
        picks = [pick % 251 for pick in PICKS] * 100
        return play_from_python(rules.deal, picks, first_seed)

    with ThreadPoolExecutor(threads) as pool:
        finished = benchmark.pedantic(lambda: list(pool.map(play, [0, 10**6])), rounds=10)
    assert finished == [play(0), play(10**6)]


@each_engine
@pytest.mark.benchmark(group="perft 6 of Trumps Row")
def test_perft(benchmark, engine):
    assert benchmark(ENGINES[engine](pz.TrumpsRow(), 757).perft, 6) == 9036


def seeds_for_ten_million_moves(start):
    return range(round(10**7 / pz.simulate(start, range(20_000)).moves.mean()))


@each_game
@pytest.mark.benchmark(group="ten million moves of random games on one thread")
def test_random_games(benchmark, rules):
    games = benchmark(pz.simulate, rules, seeds_for_ten_million_moves(rules), threads=1)
    assert games.replay(games.won.argmax()).game().status == "won"


@each_game
@pytest.mark.benchmark(group="ten million moves of random games on one thread")
def test_random_games_from_a_position(benchmark, rules):
    game = rules.deal(next(pz.winnable_deals(rules, 6)).seed)
    games = benchmark(pz.simulate, game, seeds_for_ten_million_moves(game), threads=1)
    assert games.replay(games.won.argmax()).game().status == "won"


@each_game
@pytest.mark.parametrize("player", ["random", "greedy"])
@pytest.mark.benchmark(group="one game from a position")
def test_rollout(benchmark, rules, player):
    game = rules.deal(0)
    assert benchmark(game.rollout, 1, player) == pz.simulate(game, [1], player).replay(0).game().score


@each_game
@pytest.mark.benchmark(group="one game from a position")
def test_simulate_with_one_seed(benchmark, rules):
    game = rules.deal(0)
    assert benchmark(pz.simulate, game, [1]).score[0] == game.rollout(1)


@each_game
@pytest.mark.benchmark(group="5,000 greedy games on one thread")
def test_greedy_games(benchmark, rules):
    games = benchmark(pz.simulate, rules, range(5000), "greedy", threads=1)
    assert games.replay(games.won.argmax()).game().status == "won"


@each_game
@pytest.mark.benchmark(group="5,000 greedy games on one thread")
def test_trajectories(benchmark, rules):
    data = benchmark(pz.trajectories, rules, range(5000), "greedy", threads=1)
    assert len(data.actions) == pz.simulate(rules, range(5000), "greedy").moves.sum()


@each_game
@pytest.mark.benchmark(group="200 games of a policy")
def test_policy(benchmark, rules):
    games = benchmark(pz.simulate, rules, range(200), lambda _, masks: masks.argmax(axis=1))
    assert games.replay(1).game().score == games.score[1] > 0


@each_game
@pytest.mark.benchmark(group="a step of 4,096 games")
def test_vector_step(benchmark, rules):
    envs = VectorEnv(rules.name, num_envs=4096)
    infos = [envs.reset(seed=0)[1]]

    def step(actions):
        infos[0] = envs.step(actions)[4]
        return infos[0]["illegal_action"].any()

    assert not benchmark.pedantic(
        step, setup=lambda: ((infos[0]["action_mask"].argmax(axis=1),), {}), rounds=300
    )


@pytest.mark.parametrize("rules", [*GAMES, pz.Roman(draw="any_time")], ids=repr)
@pytest.mark.benchmark(group="1,000 deals solved on one thread")
def test_survey(benchmark, rules):
    deals = benchmark(pz.survey, rules, range(1000), threads=1)
    assert deals.unknown == 0 < deals.winnable


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.benchmark(group="one hard deal of Trumps Row without a redeal")
def test_hard_deal(benchmark, threads):
    solve = partial(pz.solve, pz.TrumpsRow(redeals=0).deal(HARD_SEED), threads=threads)
    assert benchmark.pedantic(solve, rounds=5).verdict == "winnable"


@pytest.mark.benchmark(group="the shortest wins of 100 deals of Pyramid")
def test_shortest_wins(benchmark):
    games = [pz.Pyramid().deal(seed) for seed in range(100)]
    wins = benchmark(lambda: [pz.solve(game, shorten=True).moves for game in games])
    assert 0 < sum(map(len, wins)) < sum(len(pz.solve(game).moves) for game in games)


@pytest.mark.parametrize(
    ("rules", "goal"),
    [(pz.Roman(draw="any_time"), "score"), (pz.Pyramid(), "points"), (pz.Pyramid(), "J")],
    ids=repr,
)
@pytest.mark.benchmark(group="the shortest lines to the best of 100 deals")
def test_best_lines(benchmark, rules, goal):
    games = [rules.deal(seed) for seed in range(100)]
    lines = benchmark(lambda: [pz.maximise(game, goal, shorten=True) for game in games])
    assert all(best.is_proved for best in lines)


@pytest.mark.parametrize("rules", [*GAMES, pz.Roman(draw="any_time")], ids=repr)
@pytest.mark.benchmark(group="advice at the first choice of a deal, where it costs the most")
def test_advise(benchmark, rules):
    games = (game for game in map(rules.deal, range(10_000)) if is_a_choice(game))

    def all_are_rated(game):
        return set(pz.advise(game).chances) == set(game.legal_moves())

    assert benchmark.pedantic(all_are_rated, setup=lambda: ((next(games),), {}), rounds=30)


@each_game
@pytest.mark.benchmark(group="the review of a greedy game")
def test_review(benchmark, rules):
    replays = map(pz.simulate(rules, range(10), "greedy").replay, range(10))
    assert benchmark.pedantic(pz.review, setup=lambda: ((next(replays),), {}), rounds=10).steps


@each_game
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.benchmark(group="the next deal of a level")
def test_level(benchmark, rules, level):
    deals = pz.winnable_deals(rules, level=level)
    assert benchmark.pedantic(next, (deals,), rounds=20).solution.status == "won"


def is_a_choice(game):
    moves = game.legal_moves()
    return len(moves) > 1 and not (moves[0].kind == "remove" and len(moves[0].cards) == 1)
