"""What makes a position's text valid, on both engines."""

import pytest

import pazienza as pz
from positions import FRENCH, ITALIAN, montana, roman, trumps_row

ROMAN, ITALIAN_ROMAN, MONTANA, TRUMPS_ROW = pz.Roman(), pz.Roman(deck=40), pz.Montana(), pz.TrumpsRow()

INVALID = {
    "a long row": (ROMAN, roman("AC", "2C 3C 4C"), "line 2: "),
    "a short row": (MONTANA, montana("2C..KC --", "2S..KS --", "2H..KH --", "2D..KD"), "line 4: "),
    "a missing row": (MONTANA, montana().split("\n", 1)[1], ""),
    "no text": (ROMAN, "", ""),
    "a word that is no card": (ROMAN, roman("AC", "2C ZZ"), "line 2: .*ZZ"),
    "an eight in the italian deck": (ITALIAN_ROMAN, roman("AC", "8C 2C"), "line 2: .*8C"),
    "a knight in the french deck": (ROMAN, roman("AC", waste="NC"), "line 8: .*NC"),
    "t1 in montana": (MONTANA, montana("2C..KC T1"), "line 1: .*T1"),
    "a card twice in the rows": (MONTANA, montana("2C..KC --", "2S..KS 5C"), "line 2: .*5C"),
    "an ace twice": (MONTANA, montana("2C..KC AC", "2S..KS AC"), "line 2: .*AC"),
    "a card in the pyramid and the stock": (ROMAN, roman("AC", stock="AC"), "line 7: .*AC"),
    "a card in the stock and the waste": (ROMAN, roman("AC", stock="2C", waste="2C"), "line 8: .*2C"),
    "a removed card on the table": (ROMAN, roman("AC") + "\nremoved: AC", "line 9: .*AC"),
    "a card gone from under its left cover": (ROMAN, roman("--", "2C --"), "2C"),
    "a card gone from under its right cover": (ROMAN, roman("AC", "2C --", "-- -- 4C"), "4C"),
    "32 cards in the piles": (ROMAN, roman("AC", stock=" ".join(FRENCH[1:32]), waste="KD"), "31"),
    "20 italian cards in the piles": (ITALIAN_ROMAN, roman("AC", waste=" ".join(ITALIAN[1:21])), "19"),
    "an unknown stock without the removed cards": (ROMAN, roman("AC", stock="?"), "31"),
    "a missing card": (TRUMPS_ROW, trumps_row(trumps="T2..T21 -- --"), "FOOL"),
    "100 redeals": (MONTANA, montana(redeals=100), "line 5: .*99"),
    "negative redeals": (MONTANA, montana(redeals=-1), "line 5: "),
}


@pytest.mark.parametrize(("rules", "text", "cause"), INVALID.values(), ids=INVALID)
def test_an_invalid_position_is_refused_with_its_line_and_cause(engine, rules, text, cause):
    with pytest.raises(pz.ParseError, match=f"^{cause}" if cause.startswith("line") else cause or None):
        engine.setup(rules, text, 0)


@pytest.mark.parametrize(("rules", "deck"), [(ROMAN, FRENCH), (ITALIAN_ROMAN, ITALIAN)], ids=["52", "40"])
def test_the_piles_may_hold_as_many_cards_as_a_deal_leaves(engine, rules, deck):
    text = roman("AC", stock=" ".join(deck[21:-3]), waste=" ".join(deck[-3:]))
    assert engine.setup(rules, text, 0).position() == text


def test_cards_missing_from_roman_count_as_removed_and_an_empty_pile_is_its_label(engine):
    assert engine.setup(ROMAN, roman("AC") + "\nremoved: 2C", 0).position().endswith("--\nstock:\nwaste:")


def test_an_ace_or_t1_is_read_as_a_gap(engine):
    text = trumps_row("2C..KC T1", "2S..KS AH", trumps="T2..FOOL AC")
    assert engine.setup(TRUMPS_ROW, text, 0).position() == trumps_row()


@pytest.mark.parametrize("left", [0, 98])
def test_the_redeals_line_gives_the_number_left(engine, left):
    assert engine.setup(pz.Montana(redeals=99), montana(redeals=left), 0).position() == montana(redeals=left)


def test_without_a_redeals_line_the_rules_number_is_left(engine):
    rows = montana().removesuffix("\nredeals: 0")
    assert engine.setup(pz.Montana(redeals=7), rows, 0).position() == montana(redeals=7)
