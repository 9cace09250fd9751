"""Where an integer or a move's id is wanted, anything with `__index__` will do, except a truth value."""

import numpy as np
import pytest

import pazienza as pz


def readers_of_an_index():
    rules = pz.Roman()
    game = rules.deal(1)
    return [
        game.play,
        game.destination,
        game.perft,
        lambda move: pz.Replay(rules=rules, seed=1, moves=[move]),
    ]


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


def test_a_move_is_read_from_itself_its_id_or_its_text(default_rules):
    def read(move):
        return pz.Replay(rules=default_rules, seed=1, moves=[move]).moves[0]

    for move in default_rules.moves:
        assert read(move) == read(move.id) == read(np.uint8(move.id)) == read(str(move).lower()) == move
    with pytest.raises(pz.IllegalMoveError, match=r"are 0 to \d+, not 999"):
        default_rules.deal(1).play(999)
    with pytest.raises(pz.ParseError):
        default_rules.deal(1).play("nonsense")
