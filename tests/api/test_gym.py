"""The Gymnasium environments, held against the plain engine."""

import copy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import pazienza as pz
import pazienza.gym
from copies import unpickled
from positions import FRENCH, TAROCK, cells, pile, seen_stock
from variants import step_limit

pytestmark = pytest.mark.filterwarnings("error")


def make(rules, **arguments):
    return gymnasium.make(f"pazienza/{type(rules).__name__}-v0", **rules.options, **arguments)


def make_vec(rules, games, **arguments):
    return gymnasium.make_vec(f"pazienza/{type(rules).__name__}-v0", games, **rules.options, **arguments)


def documented_observation(game):
    deck = TAROCK if game.rules.name == "trumps-row" else FRENCH
    code = {"--": 0} | {card: number + 1 for number, card in enumerate(deck)}
    position = game.position()
    table = [code[card] for row in cells(position) for card in row]
    if isinstance(game, pz.GapsGame):
        return [*table, game.redeals_left]

    def padded(cards, size):
        return [*map(code.get, cards), *[0] * (size - len(cards))]

    waste, stock, seen = pile(position, "waste")[::-1], pile(position, "stock"), seen_stock(game)
    hidden = [*(card in stock[len(seen) :] for card in FRENCH), len(stock)]
    if isinstance(game, pz.RomanGame):
        return [*table, *padded(waste, 31), *hidden]
    return [*table, *padded(waste, 24), *padded(seen, 24), *hidden, game.redeals_left]


def assert_shows(game, observation, mask):
    assert observation.tolist() == documented_observation(game) == game.observation().tolist()
    assert np.flatnonzero(mask).tolist() == sorted(move.id for move in game.legal_moves())


def any_legal(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def test_check_env_has_no_warning(default_rules):
    check_env(make(default_rules).unwrapped)


def test_an_episode_follows_the_engine(variant):
    env, rng = make(variant, render_mode="ansi"), np.random.default_rng(0)
    observation, info = env.reset(seed=1)
    game = variant.deal(env.unwrapped.replay().seed)
    while not game.is_over:
        assert_shows(game, observation, info["action_mask"])
        assert observation in env.observation_space
        assert (env.get_wrapper_attr("action_masks")() == info["action_mask"]).all()
        action, score = any_legal(info["action_mask"], rng), game.score
        observation, reward, terminated, truncated, info = env.step(action)
        game.play(action)
        assert (reward, terminated, truncated) == (game.score - score, game.is_over, False)
        assert info["illegal_action"] is False
    assert_shows(game, observation, info["action_mask"])
    assert env.unwrapped.replay() == pz.Replay.of(game)
    assert env.render() == str(game)


def test_a_vector_follows_the_engine_and_deals_again_in_the_step_after_an_end(default_rules):
    envs, rng = make_vec(default_rules, 3, render_mode="ansi"), np.random.default_rng(0)
    observations, info = envs.reset(seed=1)
    games = [default_rules.deal(envs.replay(table).seed) for table in range(3)]
    seeds = [game.seed for game in games]
    while len(seeds) < 8:
        actions = any_legal(info["action_mask"], rng)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        for table, game in enumerate(games):
            if game.is_over:
                game = games[table] = default_rules.deal(envs.replay(table).seed)
                seeds.append(game.seed)
                assert (rewards[table], terminated[table]) == (0, False)
            else:
                score = game.score
                game.play(actions[table])
                assert (rewards[table], terminated[table]) == (game.score - score, game.is_over)
                assert not game.is_over or envs.replay(table) == pz.Replay.of(game)
            assert_shows(game, observations[table], info["action_mask"][table])
        assert not truncated.any()
        assert not info["illegal_action"].any()
    assert len(set(seeds)) == len(seeds)
    assert observations in envs.observation_space
    assert envs.render() == tuple(map(str, games))


def test_the_sizes_of_an_observation_can_be_added_up(default_rules):
    space = make(default_rules).observation_space
    assert space.dtype == np.uint8
    assert sum(space.nvec) == sum(space.nvec.tolist())


def test_an_illegal_action_changes_nothing_but_counts_as_a_step(default_rules):
    env = make(default_rules, max_episode_steps=2)
    start, info = env.reset(seed=1)
    for is_last in (False, True):
        observation, *outcome, after = env.step(info["action_mask"].argmin())
        assert (outcome, after["illegal_action"]) == ([0, False, is_last], True)
        assert (observation == start).all()
    assert env.unwrapped.replay().moves == ()


@pytest.mark.parametrize(("given", "limit"), [(None, 200), (3, 3), (250, 250), (-1, None)])
def test_the_step_limit_is_the_users(given, limit):
    arguments = {} if given is None else {"max_episode_steps": given}
    for mode in ("vector_entry_point", "sync"):
        envs = make_vec(pz.Roman(), 1, vectorization_mode=mode, **arguments)
        illegal = envs.reset(seed=0)[1]["action_mask"].argmin(axis=1)
        assert next((step for step in range(1, 300) if envs.step(illegal)[3][0]), None) == limit


@pytest.mark.parametrize("kind", [pz.TrumpsRow, pz.Montana])
def test_the_default_limit_allows_99_redeals(kind):
    rules = kind(redeals=99)
    assert pz.simulate(rules, range(2000)).moves.max() < make(rules).spec.max_episode_steps / 2


def test_the_same_seed_gives_the_same_episodes_and_no_array_is_reused():
    def history(seed):
        envs, rng = make_vec(pz.Roman(), 4), np.random.default_rng(0)
        info, arrays, copies = envs.reset(seed=seed)[1], [], []
        for _ in range(100):
            *results, info = envs.step(any_legal(info["action_mask"], rng))
            arrays += [*results, *info.values()]
            copies += [array.tolist() for array in (*results, *info.values())]
        assert [array.tolist() for array in arrays] == copies
        assert len(set(map(id, arrays))) == len(arrays)
        return copies

    assert history(5) == history(5) != history(6)


def test_gymnasiums_vector_wrappers_work():
    wrappers = gymnasium.wrappers.vector
    # One at a time: in Gymnasium 1.1 the two do not go together, on any environment.
    listed, envs = (
        wrappers.DictInfoToList(make_vec(pz.Roman(), 1)),
        wrappers.RecordEpisodeStatistics(make_vec(pz.Roman(), 1)),
    )
    (info,), statistics = listed.reset(seed=2)[1], envs.reset(seed=2)[1]
    while "episode" not in statistics:
        action = [info["action_mask"].argmax()]
        (info,), statistics = listed.step(action)[4], envs.step(action)[4]
    game = envs.unwrapped.replay(0).game()
    assert (*statistics["episode"]["r"], *statistics["episode"]["l"]) == (game.score, len(game.history))


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.int64, np.uint64])
def test_actions_may_be_any_integer_array(dtype):
    envs = make_vec(pz.Montana(), 2)
    legal = envs.reset(seed=0)[1]["action_mask"].argmax(axis=1)
    envs.step(np.repeat(legal, 2).astype(dtype)[::2])
    assert [envs.replay(table).moves[0].id for table in range(2)] == legal.tolist()


@pytest.mark.parametrize("clone", [copy.deepcopy, unpickled])
def test_a_copy_goes_on_alike(clone):
    env = make(pz.Montana())
    info = env.step(env.reset(seed=3)[1]["action_mask"].argmax())[4]
    twin = clone(env)
    action = info["action_mask"].argmax()
    assert (twin.step(action)[0] == env.step(action)[0]).all()
    assert twin.unwrapped.replay() == env.unwrapped.replay()
    assert (twin.reset()[0] == env.reset()[0]).all()


@pytest.mark.parametrize(
    "mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP], ids=lambda mode: mode.name
)
@pytest.mark.parametrize("clone", [copy.deepcopy, unpickled])
def test_a_copy_of_a_vector_goes_on_alike(default_rules, clone, mode):
    envs = make_vec(default_rules, 20, max_episode_steps=30, autoreset_mode=mode)
    info, rng = envs.reset(seed=3)[1], np.random.default_rng(0)
    for _ in range(70):
        twin, actions = clone(envs), any_legal(info["action_mask"], rng)
        actions[0] = 0  # Mostly illegal.
        *results, info = envs.step(actions)
        assert all(map(np.array_equal, twin.step(actions)[:4], results))
        assert all(twin.replay(index) == envs.replay(index) for index in range(20))
    assert (twin.reset()[0] == envs.reset()[0]).all()


def test_the_step_limit_is_the_documented_one(default_rules):
    assert make(default_rules).spec.max_episode_steps == step_limit(default_rules)


@pytest.mark.parametrize(("clear", "cards"), [("pyramid", 28), ("deck", 52)])
def test_a_win_of_pyramid_earns_a_reward_for_each_card_to_clear(clear, cards):
    win = next(pz.winnable_deals(pz.Pyramid(clear=clear))).solution
    env = make(win.rules)
    env.reset(options={"deal": win.seed})
    assert sum(env.step(move.id)[1] for move in win.moves) == cards


def test_bad_arguments_are_refused_by_name():
    env, envs = pazienza.gym.Env("roman"), pazienza.gym.VectorEnv("roman", num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    env.reset(seed=0)
    first = envs.reset(seed=0)[1]["action_mask"].argmax(axis=1)[0]
    for call, error, cause in [
        (lambda: env.step(111), ValueError, "0 to 110"),
        (lambda: env.step(1.0), TypeError, "integer"),
        (lambda: envs.step([first, 111]), ValueError, "111"),
        (lambda: envs.step([first, -1]), ValueError, "-1"),
        (lambda: envs.step([0]), ValueError, "shape"),
        (lambda: envs.step([0.0, 1.0]), TypeError, "integers"),
        (lambda: envs.step(np.ma.array([first, 0], mask=[0, 1])), ValueError, "masked"),
        (lambda: env.step(np.True_), TypeError, "bool"),
        (lambda: envs.replay(2), ValueError, "0 to 1"),
        (lambda: envs.reset(options={"reset_mask": [True, False]}), ValueError, "reset_mask"),
        (lambda: make(pz.Roman(), redeals=1), ValueError, "no option 'redeals'"),
        (lambda: make_vec(pz.Roman(), 0), ValueError, "num_envs"),
        (lambda: make_vec(pz.Roman(), 1, max_episode_steps=0), ValueError, "max_episode_steps"),
        (lambda: make_vec(pz.Roman(), 1, render_mode="human"), ValueError, "render_mode"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert envs.replay(0).moves == ()


def test_an_unknown_mode_is_refused():
    with pytest.raises(pz.PazienzaError, match="'ansi' or 'rgb_array', not 'human'"):
        pazienza.gym.Env("roman", render_mode="human")
    with pytest.raises(pz.PazienzaError, match="'NextStep' or 'SameStep', not 'Disabled'"):
        pazienza.gym.VectorEnv("roman", autoreset_mode=gymnasium.vector.AutoresetMode.DISABLED)


def test_without_gymnasium_the_error_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import pazienza.gym"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert said.splitlines()[-1].startswith("ModuleNotFoundError: pazienza.gym needs Gymnasium")
    assert "[gym]" in said


def test_a_chosen_deal_is_played_to_its_win_with_the_score_in_the_info(default_rules):
    seed = {"roman": 6, "pyramid": "pysol:40001"}.get(default_rules.name, "pysol:40000")
    game, env, envs = default_rules.deal(seed), make(default_rules), make_vec(default_rules, 2)
    (observation, info), (observations, infos) = (
        env.reset(options={"deal": seed}),
        envs.reset(options={"deals": [0, seed]}),
    )
    for move in [*pz.solve(game).moves, None]:
        assert_shows(game, observation, info["action_mask"])
        assert_shows(game, observations[1], infos["action_mask"][1])
        expected = game.score, game.status == "won"
        assert (info["score"], info["won"]) == (infos["score"][1], infos["won"][1]) == expected
        if move is None:
            break
        if len(game.history) == 5:
            env, envs = unpickled((env, envs))
        game.play(move)
        (observation, *_, info), (observations, *_, infos) = env.step(move.id), envs.step([0, move.id])
    assert (info["won"], infos["_won"].all(), infos["_score"].all()) == (True, True, True)
    assert env.unwrapped.replay() == envs.replay(1) == pz.Replay.of(game)


def test_the_deal_0_is_a_choice_too():
    env = make(pz.Montana())
    env.reset(options={"deal": 0})
    assert env.unwrapped.replay().seed == 0


def test_after_the_chosen_deals_each_table_goes_on_with_deals_of_its_own():
    def first_seeds(options):
        envs = make_vec(pz.Montana(), 3, max_episode_steps=1)
        envs.reset(seed=1, options=options)
        first = [envs.replay(index).seed for index in range(3)]
        envs.step([0, 0, 0])
        envs.step([0, 0, 0])
        return first, [envs.replay(index).seed for index in range(3)]

    first, second = first_seeds({"deals": np.array([5, 5, 5])})
    assert (first, len(set(second)), second) == ([5, 5, 5], 3, first_seeds(None)[1])


@pytest.mark.parametrize(
    ("games", "options", "error", "cause"),
    [
        (None, {"deals": [1]}, pz.PazienzaError, "options 'deal' and 'game', not 'deals'"),
        (None, {"deal": -1}, pz.ParseError, "out of range"),
        (None, {"deal": "pysol:1"}, pz.ParseError, "takes no pysol: seed"),
        (2, {"deal": 1}, pz.PazienzaError, "options 'deals' and 'games', not 'deal'"),
        (2, {"deals": [1]}, pz.PazienzaError, "2 environments need as many deals, not 1"),
        (2, {"deals": range(2**64)}, pz.PazienzaError, "2 environments need as many deals, not more"),
        (2, {"deals": 1}, TypeError, "another iterable of seeds"),
        (2, {"deals": [1, None]}, TypeError, "not None"),
    ],
)
def test_a_bad_choice_of_deals_is_refused_and_the_episode_goes_on(games, options, error, cause):
    env = (make_vec(pz.Roman(), games) if games else make(pz.Roman())).unwrapped
    env.reset(seed=1)
    tables = [0] if games else []
    before = env.replay(*tables)
    with pytest.raises(error, match=cause):
        env.reset(options=options)
    assert env.replay(*tables) == before


def test_the_sync_vector_has_what_the_native_one_lacks():
    envs = make_vec(pz.Roman(), 2, vectorization_mode="sync")
    envs.reset(seed=[1, 2], options={"deal": 7})
    assert [replay.seed for replay in envs.call("replay")] == [7, 7]
