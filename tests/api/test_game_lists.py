"""Each layer lists the games once, and none may forget one."""

import pazienza as pz
from pazienza import reference
from pazienza._rules import GAMES
from pazienza._views import VIEWS


def test_every_layer_knows_every_game():
    assert set(GAMES) == set(VIEWS) == set(reference._game._RULEBOOKS)
    assert {kind.__name__ for kind in GAMES.values()} <= set(pz.__all__)
