"""The private interface of the native module, and what it does with odd arguments."""

import subprocess
import sys

import numpy as np
import pytest

import pazienza as pz
from copies import unpickled
from pazienza import _core
from pazienza._core import PositionFault
from pazienza._rules import description_of, engine_of


def readers_of_an_index():
    rules = pz.Roman()
    game = rules.deal(1)
    return [game.play, game.destination, game.perft, engine_of(rules).read_move]


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError, TypeError, OverflowError])
def test_an_error_from_index_is_passed_on(error):
    class Failing:
        def __index__(self):
            raise error("from __index__")

    class FailingOnce:
        def __index__(self):
            FailingOnce.__index__ = lambda _: 0
            raise KeyboardInterrupt

    for read in readers_of_an_index():
        with pytest.raises(error, match=r"^from __index__$"):
            read(Failing())
    with pytest.raises(KeyboardInterrupt):
        pz.Roman().deal(1).play(FailingOnce())


@pytest.mark.parametrize("truth", [True, np.True_, np.False_])
def test_a_truth_value_is_no_index(truth):
    for read in readers_of_an_index():
        with pytest.raises(TypeError, match=", not bool"):
            read(truth)


def test_the_native_module_itself_refuses_to_load_without_the_gil():
    program = f"""
import importlib.util, sys
sys._is_gil_enabled = lambda: False
spec = importlib.util.spec_from_file_location("_core", {_core.__file__!r})
spec.loader.exec_module(importlib.util.module_from_spec(spec))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "ImportError: pazienza needs the GIL" in done.stderr


def test_the_engine_tells_the_measures_of_its_game():
    games = [description_of(rules) for rules in (pz.Roman(deck=40), pz.TrumpsRow(), pz.Montana())]
    assert [(game.full_score, len(game.deck), game.step_limit) for game in games] == [
        (21, 40, 200),
        (73, 78, 10_000),
        (48, 52, 10_000),
    ]


def test_a_move_is_read_from_itself_its_id_or_its_text(default_rules):
    read = engine_of(default_rules).read_move
    for move in default_rules.moves:
        assert read(move) is read(move.id) is read(np.uint8(move.id)) is read(str(move).lower()) is move
    with pytest.raises(pz.IllegalMoveError, match=r"are 0 to \d+, not 999"):
        read(999)
    with pytest.raises(pz.ParseError):
        read("nonsense")


PYRAMID = """AC
2C 3C
4C 5C 6C
7C JC QC KC
AS 2S 3S 4S 5S
6S 7S JS QS KS AH
stock: 2H
waste:"""


@pytest.mark.parametrize(
    ("old", "new", "fields"),
    [
        ("2H", "5C", ("5C stands twice", 7, "5C")),
        ("6C", "8C", ("8C is not in the Italian deck", 3, "8C")),
        ("3C", "--", ("card 2 of row 2 is removed, but 5C still covers it", 2, "5C")),
        (" KC", "", ("row 4 has 3 cells, but needs 4", 4, None)),
        ("waste:", "waste:\nmore", ("unexpected text 'more'", 9, None)),
        ("\nwaste:", "", ("the line 'waste:' is missing", None, None)),
    ],
)
def test_a_fault_in_a_position_has_its_line_and_its_card_as_fields(old, new, fields):
    rules = pz.Roman(deck=40)
    with pytest.raises(PositionFault) as caught:
        engine_of(rules).setup(rules, PYRAMID.replace(old, new), 0)
    assert caught.value.args == fields


def test_restored_tables_go_on_as_the_saved_ones(default_rules):
    engine, count, max_steps, rng = engine_of(default_rules), 50, 45, np.random.default_rng(0)
    tables, copy, ends = (
        _core.NativeVectorEnv(
            engine, [(seed, b"", False, None, None) for seed in range(count)], max_steps, False
        ),
        None,
        0,
    )
    for step in range(200):
        if step % 5 == 0:
            saved = unpickled([tables.state(index) for index in range(count)])
            copy = _core.NativeVectorEnv(engine, saved, max_steps, False)
            ends += sum(ended for _, _, ended, *_ in saved)
        masks = tables.observe()[1]
        actions = (rng.random(masks.shape) * (masks + 0.3)).argmax(axis=1)  # Some are illegal.
        np.testing.assert_equal(copy.step(actions, True), tables.step(actions, True))
        assert all(copy.state(index) == tables.state(index) for index in range(count))
    assert ends > 0


def test_a_saved_action_that_is_no_move_is_refused():
    with pytest.raises(pz.PazienzaError, match="action 200 of game 1 is no move"):
        _core.NativeVectorEnv(
            engine_of(pz.Roman()),
            [(0, b"", False, None, None), (1, bytes([200]), False, None, None)],
            None,
            False,
        )
