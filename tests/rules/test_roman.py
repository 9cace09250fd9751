"""Each sentence of Roman's rules, on both engines."""

import pytest

import pazienza as pz
from positions import FRENCH, ITALIAN, cells, legal, pile, roman


@pytest.fixture
def at(engine):
    return lambda *rows, stock="", waste="", **options: engine.setup(
        pz.Roman(**options), roman(*rows, stock=stock, waste=waste), 0
    )


@pytest.mark.parametrize(("size", "deck"), [(52, FRENCH), (40, ITALIAN)], ids=["52", "40"])
def test_the_deal_is_six_rows_a_stock_of_the_other_cards_and_an_empty_waste(engine, size, deck):
    text = engine.deal(pz.Roman(deck=size), 3).position()
    assert [len(row) for row in cells(text)] == [1, 2, 3, 4, 5, 6]
    assert sorted([card for row in cells(text) for card in row] + pile(text, "stock:")) == sorted(deck)
    assert text.endswith("\nwaste:")


@pytest.mark.parametrize(
    "pair", ["AC+9H", "AC+QH", "2C+8H", "2C+JH", "3H+7C", "4D+6D", "5C+5S", "5D+5H", "5H+5S"]
)
def test_two_free_cards_that_sum_to_ten_go_together_lower_value_or_alphabet_first(at, pair):
    low, high = pair.split("+")
    for row in (f"{low} {high}", f"{high} {low}"):
        game = at("KC", row)
        assert legal(game) == [pair]
        game.play(pair)
        assert game.position() == roman("KC")


@pytest.mark.parametrize("row", ["AC JH", "2C QH", "3C 8H", "JC QC", "5C 6C", "4C 4H"])
def test_no_other_sum_makes_a_pair(at, row):
    assert legal(at("KC", row)) == []


@pytest.mark.parametrize("card", ["KS", "10D"])
def test_a_king_or_a_ten_goes_alone(at, card):
    game = at("2C", f"{card} 3C")
    assert legal(game) == [card]
    game.play(card)
    assert game.position() == roman("2C", "-- 3C")


@pytest.mark.parametrize("card", ["KS", "10D"])
def test_a_king_or_a_ten_on_top_of_the_waste_goes_alone_as_a_move(at, card):
    game = at("2C", stock=card)
    game.play("draw")
    assert legal(game) == [card]
    game.play(card)
    assert game.position() == roman("2C")


@pytest.mark.parametrize(
    ("below", "free"),
    [("2C 3C --", []), ("-- 3C --", []), ("2C -- --", ["KH"]), ("-- -- 4C", ["KS"]), ("2C -- 4C", [])],
)
def test_a_card_is_free_once_both_cards_below_it_are_gone(at, below, free):
    assert legal(at("AC", "KS KH", below)) == free


def test_the_bottom_row_is_free_and_no_other_in_a_full_pyramid(at):
    rows = ["AC", "AS AH", "AD 2C 2S", "2H 2D 3C 3S", "3H 3D 4C 10H 10D", "KC KS KH KD 10C 10S"]
    assert legal(at(*rows, stock="?")) == ["10C", "KC", "10S", "KS", "KH", "KD"]


def test_a_card_never_pairs_with_one_that_it_covers(at):
    assert legal(at("3H", "7C --")) == []


def test_only_the_top_of_the_waste_is_free(at):
    assert legal(at("3H", waste="7S KD 7C")) == ["3H+7C"]


def test_when_the_top_of_the_waste_goes_the_card_under_it_is_the_top(at):
    game = at("4H", "3H --", waste="6S 7C")
    game.play("3H+7C")
    assert legal(game) == ["4H+6S"]


def test_two_waste_cards_never_pair(at):
    assert legal(at("AC", waste="3H 7C")) == []


def test_a_draw_turns_the_next_stock_card_onto_the_waste(at):
    game = at("AC", stock="2C 3C", waste="4C")
    game.play("draw")
    assert game.position() == roman("AC", stock="3C", waste="4C 2C")


@pytest.mark.parametrize(
    ("row", "waste", "removal"),
    [("3H 7C", "", "3H+7C"), ("3H KC", "", "KC"), ("3H 4C", "7C", "3H+7C"), ("3H 4C", "10C", "10C")],
)
def test_a_draw_waits_for_every_removal_unless_it_is_allowed_at_any_time(at, row, waste, removal):
    assert legal(at("AC", row, stock="2C", waste=waste)) == [removal]
    assert legal(at("AC", row, stock="2C", waste=waste, draw="any_time")) == [removal, "draw"]


@pytest.mark.parametrize("draw", ["when_stuck", "any_time"])
def test_there_is_one_pass_through_the_stock_and_then_a_stuck_game_is_lost(at, draw):
    game = at("AC", stock="2C", waste="9C 3C", draw=draw)
    assert (game.status, game.is_over) == ("playing", False)
    game.play("draw")
    assert (game.status, game.is_over, legal(game)) == ("lost", True, [])


def test_an_empty_stock_does_not_end_a_game_with_a_removal_left(at):
    assert at("AC", waste="9C").status == "playing"


def test_an_empty_pyramid_wins_whatever_is_left_and_nothing_more_is_legal(at):
    game = at("KC", stock="2C", waste="KH", draw="any_time")
    game.play("KC")
    assert (game.status, game.is_over, game.score, legal(game)) == ("won", True, 21, [])


def test_the_score_counts_the_cards_removed_from_the_pyramid_only(engine, at):
    assert engine.deal(pz.Roman(), 0).score == 0
    game = at("AC", "2C 4C", "3C 7C 5C", waste="5H KH")
    scores = [game.score]
    for move in ("KH", "5C+5H", "3C+7C"):
        game.play(move)
        scores.append(game.score)
    assert scores == [15, 15, 16, 18]


def test_moves_are_listed_singles_first_then_pairs_by_their_cards_then_the_draw(at):
    game = at("AC", "2C 2S", "2H 2D 4C", "3H 7D 7C KD", stock="6C", waste="3S", draw="any_time")
    assert legal(game) == ["KD", "3S+7C", "3S+7D", "3H+7C", "3H+7D", "draw"]


def test_the_italian_deck_keeps_the_moves_of_the_cards_it_lacks_but_never_allows_them(at):
    with pytest.raises(pz.IllegalMoveError):
        at("KC", deck=40).play("10C")
