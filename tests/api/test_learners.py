"""Forward masks, episodes from a position, same-step autoreset, frames, and rewards in trajectories."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import pazienza as pz
from copies import copies
from pazienza.gym import Env, VectorEnv
from positions import montana

MONTANA = pz.Montana()
CIRCLE = montana("2C KC..3C --", "-- KS..2S")  # 2C may go to the second row, and back.


def lowest_id(_, masks):
    return masks.argmax(axis=1)


def mask_of(game, moves):
    return [int(move in moves) for move in game.rules.moves]


def test_a_forward_mask_holds_the_forward_moves():
    game = MONTANA.setup(CIRCLE)
    forward = game.action_mask(forward_only=True).tolist()
    assert forward == mask_of(game, game.forward_moves()) != game.action_mask().tolist()
    env = Env("montana", forward_only=True)
    assert env.reset(options={"game": game})[1]["action_mask"].tolist() == forward
    assert env.step(MONTANA.move("2C@2").id)[4]["illegal_action"]
    assert env.replay().moves == ()
    with pytest.raises(pz.IllegalMoveError, match="no forward move"):
        pz.simulate(game, [0], lambda *_: [MONTANA.move("2C@2").id], forward_only=True)


def test_with_forward_masks_any_policy_ends_its_games(variant):
    games = pz.simulate(variant, range(200), lowest_id, forward_only=True)
    assert (games.unfinished, games.replay(0).game().is_over) == (0, True)
    assert copies(games) == [games, games]


@pytest.mark.parametrize(
    "rules", [pz.Roman(), pz.Pyramid(), pz.Montana(fixed_suits=True), pz.Addiction(locked=True)], ids=repr
)
def test_forward_only_changes_no_random_game_where_no_position_can_repeat(rules):
    plain, forward = (pz.simulate(rules, range(100), forward_only=flag) for flag in (False, True))
    assert (forward.moves.tolist(), forward.replay(7)) == (plain.moves.tolist(), plain.replay(7))


def test_many_random_forward_games_are_those_played_one_by_one(variant):
    games = pz.simulate(variant, range(70), forward_only=True)
    for seed in range(70):
        game = variant.deal(seed)
        for move in games.replay(seed).moves:
            assert move in game.forward_moves()
            game.play(move)
        assert (game.is_over, game.score, len(game.history)) == (True, games.score[seed], games.moves[seed])


@pytest.mark.parametrize("player", ["random", "greedy", "fair", lowest_id])
@pytest.mark.parametrize("forward_only", [False, True])
def test_trajectories_have_what_the_environment_gives(default_rules, player, forward_only):
    options = {"effort": 0.01, "forward_only": forward_only}
    data = pz.trajectories(default_rules, range(2), player, **options)
    games = pz.simulate(default_rules, range(2), player, **options)
    assert data.actions.tolist() == [move.id for at in range(2) for move in games.replay(at).moves]
    for seed in range(2):
        game, env = default_rules.deal(seed), Env(default_rules.name)
        env.reset(options={"deal": seed})
        for row in np.flatnonzero(data.episode == seed)[:400]:
            move = default_rules.moves[data.actions[row]]
            offered = game.forward_moves() if forward_only else game.legal_moves()
            assert move in offered or player in ("greedy", "fair")
            assert data.masks[row].tolist() == mask_of(game, [*offered, move])
            assert (data.rewards[row], data.terminated[row]) == env.step(move.id)[1:3]
            game.play(move)


def test_an_episode_starts_at_a_game_with_its_hidden_cards_resampled(default_rules):
    game = pz.simulate(default_rules, [1]).replay(0).at(8)
    envs = VectorEnv(default_rules.name, num_envs=2)
    observations, info = envs.reset(seed=1, options={"games": [game, game.resample(5)]})
    assert observations.tolist() == [game.observation().tolist()] * 2
    first, second = envs.replay(0), envs.replay(1)
    assert (first.start, first.seed != second.seed) == (game.resample(first.seed).position(), True)
    twins = copies(envs)
    for _ in range(150):
        actions = info["action_mask"].argmax(axis=1)
        observations, *_, info = envs.step(actions)
        assert envs.replay(1).game().observation().tolist() == observations[1].tolist()
        assert all(twin.step(actions)[0].tolist() == observations.tolist() for twin in twins)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"games": [pz.Roman().deal(1)] * 2}, pz.PazienzaError, "has the rules Roman"),
        ({"games": [MONTANA.deal(1)]}, pz.PazienzaError, "as many games, not 1"),
        ({"games": [1, 2]}, TypeError, "expected a game"),
        ({"games": [MONTANA.deal(1)] * 2, "deals": [1, 2]}, pz.PazienzaError, "not both"),
    ],
)
def test_a_bad_choice_of_games_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        VectorEnv("montana", num_envs=2).reset(options=options)


def test_same_step_autoreset_is_that_of_gymnasiums_own_vector():
    name, mode = "pazienza/Roman-v0", AutoresetMode.SAME_STEP
    ours = gymnasium.make_vec(name, 5, autoreset_mode=mode, max_episode_steps=42)
    info, ends = ours.reset(seed=1)[1], 0

    class SameDeal(gymnasium.Wrapper):
        def reset(self, **_):
            return self.env.reset(options={"deal": ours.replay(theirs.envs.index(self)).seed})

    theirs = SyncVectorEnv(
        [lambda: SameDeal(gymnasium.make(name, max_episode_steps=42))] * 5, autoreset_mode=mode
    )
    theirs.reset()
    for _ in range(130):
        actions = info["action_mask"].argmax(axis=1)
        *found, info = ours.step(actions)
        *expected, their_info = theirs.step(actions)
        np.testing.assert_equal(found, expected)
        for final in (one["final_info"] for one in (info, their_info) if "final_info" in one):
            final |= {key: array[final["_score"]] for key, array in final.items()}
        for one in (one for one in (info, their_info) if "final_obs" in one):
            one["final_obs"] = list(one["final_obs"])
        np.testing.assert_equal(info, their_info)
        ends += info.get("_final_obs", np.zeros(1)).sum()
    assert (ends > 10, ours.metadata["autoreset_mode"], copies(ours)[0].metadata["autoreset_mode"]) == (
        True,
        mode,
        mode,
    )


def test_a_frame_is_the_picture_and_keeps_its_size(default_rules):
    env = Env(default_rules.name, render_mode="rgb_array")
    info, first = env.reset(seed=1)[1], env.render()
    env.step(info["action_mask"].argmax())
    assert (first.dtype, first.shape[2], env.render().shape) == (np.uint8, 3, first.shape)
    assert (env.render() != first).any()


def test_each_rank_looks_different_without_a_font():
    import resvg_py

    from pazienza._views import shapes

    moves = pz.TrumpsRow().moves + pz.Roman().moves
    cards = {str(card): card for move in moves for card in move.cards}  # All but T1, which is never shown.
    pictures = {
        resvg_py.svg_to_bytes(
            shapes.table((60, 60), 60, "") + shapes.face(card, (0, 0), "white") + "</svg>",
            skip_system_fonts=True,
        )
        for card in cards.values()
    }
    assert len(pictures) == 77


def test_a_vector_that_was_reset_to_games_goes_on_like_its_pickle(variant):
    """The vector takes the games' positions as they are, and its pickle holds them as text."""
    replay = pz.simulate(variant, [3]).replay(0)
    games = [replay.at(played) for played in range(len(replay.moves))]
    games.append(variant.setup(games[-1].position()))
    envs = VectorEnv(variant.name, num_envs=len(games), **variant.options)
    info = envs.reset(seed=1, options={"games": games})[1]
    twin = pickle.loads(pickle.dumps(envs))
    for _ in range(60):
        actions = info["action_mask"].argmax(axis=1)
        observations, *_, info = envs.step(actions)
        assert (twin.step(actions)[0] == observations).all()
