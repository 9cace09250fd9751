"""What Python's own tools do with each public class: copy, pickle, hash, repr, format, match and help."""

import copy
import inspect
import pickle
import pydoc
import re
from collections.abc import Callable
from operator import methodcaller
from typing import NamedTuple, is_typeddict

import pytest

import pazienza as pz
from copies import private_names
from pazienza import gym, reference
from positions import FRENCH, TAROCK, played

ROMAN = pz.Roman()
PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)
CLASSES = [
    value
    for module in (pz, gym, reference)
    for value in (getattr(module, name) for name in module.__all__)
    if inspect.isclass(value)
]
NATIVE = [kind for kind in CLASSES if kind in vars(pz._core).values()]
ANNOTATIONS = [kind for kind in CLASSES if is_typeddict(kind) or kind is pz.Playable]


class Row(NamedTuple):
    make: Callable[[], object]
    # What `case Class(a, b, …)` binds.
    positional: str = ""
    is_hashable: bool = True
    # What a copy has in common with a value that equals only itself.
    state: Callable[[object], object] | None = None


def replay():
    return pz.Replay.of(played(ROMAN.deal(6), 2))


def game_row(deal, rules):
    return Row(lambda: played(deal(rules, 6), 2), state=methodcaller("position"))


def error_row(kind, **fields):
    def make():
        error = kind("why")
        vars(error).update(fields)
        return error

    return Row(make, state=lambda error: (error.args, vars(error)))


def started(env):
    env.reset(seed=1)
    return env


TABLE = {
    **{kind: Row(kind) for kind in (pz.Roman, pz.TrumpsRow, pz.Montana, pz.Addiction, pz.Pyramid)},
    pz.Card: Row(lambda: pz.Card("AH"), "text"),
    pz.Move: Row(lambda: ROMAN.move("3H+7C"), "text"),
    pz.Status: Row(lambda: pz.Status.WON),
    pz.Verdict: Row(lambda: pz.Verdict.UNKNOWN),
    pz.RomanGame: game_row(pz.Rules.deal, ROMAN),
    pz.PyramidGame: game_row(pz.Rules.deal, pz.Pyramid()),
    pz.GapsGame: game_row(pz.Rules.deal, pz.Montana()),
    reference.Game: game_row(reference.deal, ROMAN),
    pz.Replay: Row(replay),
    pz.Advice: Row(lambda: pz.advise(ROMAN.deal(6), 0.01), "line chances losing estimated"),
    pz.Review: Row(lambda: pz.review(replay(), 0.01), "replay steps"),
    pz.ReviewStep: Row(
        lambda: pz.review(replay(), 0.01).steps[0], "move best chance cost luck line leaves_no_win"
    ),
    pz.Solution: Row(lambda: pz.solve(ROMAN.deal(6)), "verdict moves nodes"),
    pz.Optimum: Row(lambda: pz.maximise(ROMAN.deal(6)), "value moves is_proved nodes replay"),
    pz.Analysis: Row(lambda: pz.analyse(replay()), "verdicts"),
    pz.WinnableDeal: Row(lambda: next(pz.winnable_deals(ROMAN)), "seed solution difficulty"),
    pz.Simulation: Row(lambda: pz.simulate(ROMAN, range(3)), is_hashable=False),
    pz.Survey: Row(lambda: pz.survey(ROMAN, range(3)), is_hashable=False),
    pz.Trajectories: Row(
        lambda: pz.trajectories(ROMAN, [1], "greedy"),
        "observations masks actions episode won rewards terminated",
        is_hashable=False,
    ),
    pz.CrosscheckReport: Row(lambda: pz.crosscheck(ROMAN, [1]), "games moves mismatch wins"),
    pz.Mismatch: Row(lambda: pz.Mismatch("score", "0", "1", replay()), "what expected found replay"),
    pz.PazienzaError: error_row(pz.PazienzaError),
    pz.IllegalMoveError: error_row(pz.IllegalMoveError),
    pz.ParseError: error_row(pz.ParseError, line=3),
    pz.ReplayError: error_row(pz.ReplayError, index=3),
    gym.Env: Row(lambda: started(gym.Env("roman")), state=methodcaller("replay")),
    gym.VectorEnv: Row(lambda: started(gym.VectorEnv("roman", num_envs=2)), state=methodcaller("replay", 1)),
}


def name_of(kind):
    return "reference.Game" if kind is reference.Game else kind.__name__


def test_the_table_has_every_class_that_has_values():
    assert {*TABLE, *ANNOTATIONS, pz.Rules, pz.Game} == set(CLASSES)


@pytest.mark.parametrize("kind", TABLE, ids=name_of)
def test_a_value_follows_pythons_habits(kind):
    make, positional, is_hashable, state = TABLE[kind]
    value = make()
    pickles = [pickle.dumps(value, protocol) for protocol in PROTOCOLS]
    for twin in copy.copy(value), copy.deepcopy(value), *map(pickle.loads, pickles):
        assert (type(twin), repr(twin)) == (kind, repr(value))
        if state is None:
            assert twin == value
            assert not is_hashable or hash(twin) == hash(value)
        else:
            assert state(twin) == state(value)
            assert len({twin, value}) == 2
    assert not private_names(value)
    assert (kind.__hash__ is not None) == is_hashable
    assert value != object()
    assert " at 0x" not in repr(value)
    assert f"{value}" == str(value)
    assert getattr(kind, "__match_args__", ()) == tuple(positional.split())
    assert all(hasattr(value, name) for name in positional.split())


@pytest.mark.parametrize("kind", CLASSES, ids=name_of)
def test_a_class_follows_pythons_habits(kind):
    assert kind.__doc__.splitlines()[0] in pydoc.render_doc(kind)
    assert pickle.loads(pickle.dumps(kind)) is kind
    assert kind in ANNOTATIONS or not private_names(kind)
    assert kind in NATIVE or re.search(rf"^class {kind.__name__}\b", inspect.getsource(kind), re.MULTILINE)


class Subclass(reference.Game):
    pass


def test_a_users_subclass_is_pickled_by_its_own_name():
    assert type(pickle.loads(pickle.dumps(Subclass(ROMAN, 1)))) is Subclass


@pytest.mark.parametrize("kind", [pz.Rules, pz.Game, pz.RomanGame, pz.Move], ids=name_of)
def test_what_only_the_package_can_make_is_refused(kind):
    with pytest.raises(TypeError):
        kind()


@pytest.mark.parametrize("spec", ["", ">6", "*^7", ".1"])
def test_cards_and_moves_are_formatted_as_their_text(spec):
    assert format(pz.Card("10H"), spec) == format("10H", spec)
    assert format(ROMAN.move("draw"), spec) == format("draw", spec)


def test_a_card_is_made_from_its_text_however_it_is_typed():
    card = ROMAN.move("KH").cards[0]
    assert all(pz.Card(given) is card for given in ("KH", "kh", "K♥", card))
    with pytest.raises(pz.ParseError, match="ZZ"):
        pz.Card("ZZ")
    with pytest.raises(TypeError, match="a card"):
        pz.Card(1)


@pytest.mark.parametrize("deck", [FRENCH, TAROCK], ids=["French", "tarock"])
def test_cards_sort_as_a_fresh_deck(deck):
    assert list(map(str, sorted(map(pz.Card, reversed(deck))))) == list(deck)


def test_moves_sort_by_id_and_equal_no_move_of_another_game(default_rules):
    assert sorted(default_rules.moves, reverse=True) == list(reversed(default_rules.moves))
    assert (default_rules.moves[0] == ROMAN.moves[0]) == (default_rules == ROMAN)


@pytest.mark.parametrize("value", [pz.Card("KH"), ROMAN.move("KH")], ids=repr)
def test_a_card_or_a_move_does_not_compare_with_its_text(value):
    assert value != "KH"
    with pytest.raises(TypeError):
        sorted([value, "KH"])


def test_patterns_match_as_the_values_are_written():
    match pz.Card("AH"), ROMAN.move("draw"), ROMAN, reference.deal(ROMAN):
        case pz.Card("AH", suit="H"), pz.Move("draw"), pz.Roman(deck=52), pz.Playable(score=0):
            return
    pytest.fail("no pattern matched")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_a_replay_loads_from_bytes(kind, encoding):
    saved = pz.Replay.of(ROMAN.deal(6), meta="Zoë")
    assert pz.Replay.loads(kind(saved.dumps().replace("\\u00eb", "ë"), encoding)) == saved


@pytest.mark.parametrize("data", [b"", b"{}", b"\xff\x00\xfe", pickle.dumps(1)])
def test_bytes_that_hold_no_replay_are_a_parse_error(data):
    with pytest.raises(pz.ParseError):
        pz.Replay.loads(data)
