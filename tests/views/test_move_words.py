"""Moves as the board names them."""

import pytest

import pazienza as pz
from pazienza._views import view_of
from pazienza._views.signs import with_signs


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (pz.Roman().deal(3), {"AH+QC": "Remove A♥ and Q♣", "10D": "Remove 10♦"}),
        (pz.Pyramid().deal(7), {"KS": "Remove K♠", "draw": "Draw 10♥"}),
        (pz.Addiction().deal(7), {"9S": "9♠ to row 1", "redeal": "Redeal"}),
    ],
)
def test_a_move_is_named_by_its_cards_and_where_they_go(game, expected):
    assert {text: view_of(game).move_words(game, game.rules.move(text)) for text in expected} == expected


def test_no_two_legal_moves_have_the_same_words_and_none_has_notation(default_rules):
    game = default_rules.deal(6)
    for move in pz.simulate(default_rules, [6], "greedy").replay(0).moves:
        words = {view_of(game).move_words(game, legal) for legal in game.legal_moves()}
        assert len(words) == len(game.legal_moves())
        assert not set("@+CSHT") & set("".join(words))
        game.play(move)


def test_only_cards_get_signs():
    assert with_signs("Stock: NC 10H T21 FOOL over 2 Cards") == "Stock: N♣ 10♥ 21★ Fool over 2 Cards"
