"""Every argument that is True or False is checked alike."""

import numpy as np
import pytest

import pazienza as pz

ROMAN = pz.Roman()
REPLAY = pz.Replay.of(ROMAN.deal(7))
FLAGS = [
    (pz.Montana, (), "fixed_suits"),
    (pz.TrumpsRow, (), "fixed_suits"),
    (pz.solve, (ROMAN.deal(6),), "shorten"),
    (pz.analyse, (REPLAY,), "progress"),
    (pz.review, (REPLAY,), "progress"),
    (pz.trajectories, (ROMAN, [1], "random"), "progress"),
    *((call, (ROMAN, [1]), name) for call in (pz.simulate, pz.survey) for name in ("progress", "keep")),
    *((pz.crosscheck, (ROMAN, [1]), name) for name in ("progress", "ordered", "undo")),
]
each_flag = pytest.mark.parametrize(("call", "arguments", "name"), FLAGS)


@each_flag
@pytest.mark.parametrize("value", [np.True_, np.False_])
def test_numpys_booleans_are_plain_ones(call, arguments, name, value):
    assert repr(call(*arguments, **{name: value})) == repr(call(*arguments, **{name: bool(value)}))


@each_flag
@pytest.mark.parametrize("value", ["no", 1, None])
def test_anything_else_is_refused(call, arguments, name, value):
    with pytest.raises(TypeError, match=f"^{name} is True or False, not {type(value).__name__}$"):
        call(*arguments, **{name: value})
