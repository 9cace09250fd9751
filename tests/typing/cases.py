"""A user's program that is checked and never run. Only the lines marked as rejected may have errors."""

# pyright: strict

from collections.abc import Iterator
from typing import Literal, assert_never, assert_type

import gymnasium
import numpy as np
from numpy.typing import NDArray

import pazienza as pz
from pazienza.gym import Env, VectorEnv

AnyRules = pz.Roman | pz.TrumpsRow | pz.Montana | pz.Addiction | pz.Pyramid


def rules_in_annotations(rules: pz.Rules, roman: pz.Rules[pz.RomanGame]) -> None:
    assert_type(rules.deal(1), pz.Game)
    assert_type(roman.setup(""), pz.RomanGame)
    rules_in_annotations(pz.Montana(), pz.Roman())
    rules_in_annotations(rules, pz.Montana())  # rejected


def rules_by_name(name: str) -> None:
    assert_type(pz.rules("roman", deck=40), pz.Roman)
    assert_type(pz.rules("trumps-row"), pz.TrumpsRow)
    assert_type(pz.rules("montana"), pz.Montana)
    assert_type(pz.rules("addiction"), pz.Addiction)
    assert_type(pz.rules("pyramid").deal(), pz.PyramidGame)
    assert_type(pz.rules(name), AnyRules)


def bad_rules(rules: pz.Roman) -> None:
    pz.Roman(deck=32)  # rejected
    pz.Montana(draw="any_time")  # rejected
    rules.deck = 40  # rejected
    rules.deal(1.5)  # rejected


def what_only_the_package_can_make() -> None:
    pz.Game()  # rejected
    pz.RomanGame()  # rejected
    pz.Move("draw")  # rejected


def games(game: pz.Game, roman: pz.RomanGame) -> None:
    assert_type(roman.copy().resample(1).rules, pz.Roman)
    assert_type(game.legal_moves(), list[pz.Move])
    assert_type(game.observation(), NDArray[np.uint8])
    game.play(game.action_mask().argmax())
    game.play(None)  # rejected
    print(game.waste)  # rejected
    roman.score = 21  # rejected


def cards_and_moves(game: pz.RomanGame) -> None:
    assert_type(pz.Card("AH").suit, Literal["C", "S", "H", "D", "T"])
    assert_type(sorted(game.free), list[pz.Card])
    assert_type(max(game.legal_moves()), pz.Move)
    match game.legal_moves()[0]:
        case pz.Move(text, cards=[pz.Card(first)]):
            assert_type((text, first), tuple[str, str])
        case _:
            pass
    pz.Card(1)  # rejected
    print(pz.Card("AH") < "KH")  # rejected


def views(
    game: pz.Game, roman: pz.RomanGame, pyramid: pz.PyramidGame, gaps: pz.GapsGame
) -> list[pz.GameView]:
    assert_type(game.view()["legal_moves"], list[pz.MoveView])
    assert_type(game.view().get("redeals_left"), int | None)
    assert_type(roman.view(), pz.RomanGameView)
    assert_type(roman.view()["waste"], list[str])
    assert_type(roman.view()["free"], list[str])
    assert_type(roman.view()["stock_size"], int)
    assert_type(pyramid.view()["stock"], list[str])
    assert_type(pyramid.view()["redeals_left"], int)
    assert_type(gaps.view()["sequence_lengths"], list[int])
    assert_type(gaps.view()["redeals_left"], int)
    print(roman.view()["wast"])  # rejected
    return [roman.view(), pyramid.view(), gaps.view()]


def replays(replay: pz.Replay, issued: pz.GapsGame, maybe_issued: pz.Game | None) -> None:
    assert_type(replay.game(), pz.Game)
    assert_type(replay.game(pz.RomanGame), pz.RomanGame)
    assert_type(replay.game(issued=issued), pz.GapsGame)
    assert_type(replay.game(issued=maybe_issued), pz.Game)
    assert_type(replay.at(3), pz.Game)
    assert_type(replay.at(3, pz.PyramidGame), pz.PyramidGame)
    assert_type(pz.Replay.loads(b""), pz.Replay)
    assert_type(pz.read_replays("games.jsonl"), Iterator[pz.Replay])
    replay.game(pz.Roman)  # rejected
    pz.Replay.of(pz.Roman())  # rejected


def first_legal(observations: NDArray[np.uint8], masks: NDArray[np.int8]) -> list[int]:
    return [int(mask.argmax()) for mask in masks]


def batches(game: pz.Game, player: pz.Player, seed: pz.SeedLike) -> None:
    policy: pz.Policy = first_legal
    assert_type(pz.simulate(game, [seed], player).won, NDArray[np.bool_])
    assert_type(pz.simulate(pz.Roman(), np.arange(9), policy).replay(0), pz.Replay)
    assert_type(pz.survey(game.rules, range(9)).interval, tuple[float, float])
    assert_type(pz.trajectories(game, range(9), "solver").actions, NDArray[np.int64])
    assert_type(game.rollout(seed, player), int)
    batches(game, "fair", "pysol:1")
    batches(game, "clever", 1)  # rejected
    pz.simulate(pz.Roman(), 1000)  # rejected
    pz.survey(game, range(9))  # rejected


def advice(game: pz.Game, level: pz.Level) -> None:
    assert_type(pz.advise(game), pz.Advice | None)
    assert_type(pz.chances(game), dict[pz.Move, float])
    assert_type(pz.maximise(game).replay, pz.Replay)
    assert_type(pz.review(pz.Replay.of(game)).steps, tuple[pz.ReviewStep, ...])
    assert_type(next(pz.winnable_deals(game.rules, level=level)), pz.WinnableDeal)
    game.play(pz.hint(game))  # rejected
    pz.winnable_deals(game.rules, level="any")  # rejected
    pz.slove(game)  # rejected


def every_verdict(solution: pz.Solution) -> None:
    match solution.verdict:
        case pz.Verdict.WINNABLE:
            assert_type(solution.replay, pz.Replay | None)
        case pz.Verdict.UNWINNABLE | pz.Verdict.UNKNOWN:
            pass
        case _:
            assert_never(solution.verdict)


def the_reference_engine(rules: pz.Rules) -> list[pz.Playable]:
    assert_type(pz.reference.deal(rules).legal_moves(), list[str])
    assert_type(pz.crosscheck(rules, range(9), pz.reference.deal).mismatch, pz.Mismatch | None)
    return [rules.deal(), pz.reference.deal(rules)]


def environments(env: Env, envs: VectorEnv) -> None:
    assert_type(env.reset()[0], NDArray[np.uint8])
    assert_type(env.step(env.action_space.sample())[1], float)
    assert_type(envs.step(envs.action_space.sample())[1], NDArray[np.float32])
    assert_type(envs.rules, AnyRules)
    gymnasium.wrappers.TimeLimit(env, 100)
    env.step("draw")  # rejected
