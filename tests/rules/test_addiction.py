"""Where Addiction differs from Montana, on both engines."""

from collections import Counter

import pytest

import pazienza as pz
from positions import cells, legal, montana

STUCK = montana("2C..9C KC -- QC..10C", redeals=1)


@pytest.mark.parametrize("seed", [1, "pysol:1"])
def test_the_deal_is_montanas_with_three_redeals(engine, seed):
    assert engine.deal(pz.Addiction(), seed).position() == pz.Montana(redeals=3).deal(seed).position()


def test_a_redeal_keeps_the_sequences_and_leaves_its_gaps_in_any_other_cells(engine):
    gaps = Counter()
    for seed in range(400):
        game = engine.setup(pz.Addiction(), STUCK, seed)
        game.play("redeal")
        rows = cells(game.position())
        assert [rows[0][:8], *(row[:12] for row in rows[1:])] == [
            row[:length] for row, length in zip(cells(STUCK), (8, 12, 12, 12), strict=True)
        ]
        gaps.update((r, c) for r, row in enumerate(rows) for c, card in enumerate(row) if card == "--")
    assert (len(gaps), gaps.total()) == (8, 4 * 400)
    assert all(160 < count < 240 for count in gaps.values())


@pytest.mark.parametrize(("locked", "moves"), [(False, ["2C@1", "2S@1", "2H@1", "2D@1"]), (True, ["2C@1"])])
def test_a_locked_two_stays_in_its_first_cell(engine, locked, moves):
    assert legal(engine.setup(pz.Addiction(locked=locked), montana("-- 3C..KC 2C"), 0)) == moves


def test_an_entered_redeal_may_have_its_gaps_anywhere_but_must_keep_the_sequences(engine):
    game = engine.setup(pz.Addiction(), STUCK, 0)
    with pytest.raises(pz.IllegalMoveError):
        game.play("redeal", shown=montana("2C..8C -- 9C..KC"))
    game.play("redeal", shown=(after := montana("2C..9C KC -- -- QC 10C", "2S..KS JC")))
    assert game.position() == after


@pytest.mark.parametrize(("name", "ours"), [("gaps", "montana"), ("Spaces", "addiction")])
def test_another_programs_name_is_answered_with_ours(name, ours):
    with pytest.raises(pz.PazienzaError, match=f"called {ours} here"):
        pz.rules(name)
