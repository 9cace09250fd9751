"""Each layer lists the games once, and none may forget one."""

import pytest

import pazienza as pz
from pazienza import reference
from variants import DEFAULTS


def test_every_layer_knows_every_game():
    with pytest.raises(pz.PazienzaError, match="the games are ") as refusal:
        pz.rules("klondike")
    names = str(refusal.value).partition("the games are ")[2].split(", ")
    assert set(names) == {rules.name for rules in DEFAULTS}
    for rules in map(pz.rules, names):
        game = rules.deal(1)
        assert type(rules).__name__ in pz.__all__
        assert game.view()["game"] == rules.name
        assert "</svg>" in game.svg()
        assert reference.deal(rules, 1).position() == game.position()
