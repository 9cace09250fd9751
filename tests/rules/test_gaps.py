"""Each sentence of the rules of Trumps Row and Montana, on both engines."""

import pytest

import pazienza as pz
from positions import FRENCH, TAROCK, cells, legal, montana, played, trumps_row

STUCK = "2C..9C KC -- QC..10C"


@pytest.fixture
def at(engine):
    def game(text, seed=0, **options):
        rules = pz.TrumpsRow if "FOOL" in text else pz.Montana
        return engine.setup(rules(**options), text, seed)

    return game


@pytest.mark.parametrize(
    ("rules", "deck", "lengths", "redeals"),
    [(pz.Montana(), FRENCH, [13] * 4, 2), (pz.TrumpsRow(), TAROCK, [14] * 4 + [22], 4)],
    ids=["montana", "trumps-row"],
)
def test_the_deal_fills_the_rows_and_takes_out_the_aces_and_t1(engine, rules, deck, lengths, redeals):
    text = engine.deal(rules, 3).position()
    assert [len(row) for row in cells(text)] == lengths
    dealt = [card for row in cells(text) for card in row]
    assert sorted(dealt) == sorted("--" if card[0] == "A" or card == "T1" else card for card in deck)
    assert text.endswith(f"\nredeals: {redeals}")


def test_a_gap_takes_the_next_higher_card_of_the_suit_on_its_left_and_the_card_leaves_a_gap(at):
    game = at(montana("2C..6C -- KC..7C"))
    assert legal(game) == ["7C"]
    game.play("7C")
    assert game.position() == montana("2C..7C KC..8C --")


def test_a_card_moves_from_any_row_and_need_not_join_a_sequence(at):
    game = at(montana("2C..JC 5S -- QC", "2S..4S KC 6S..KS --"))
    assert legal(game) == ["6S"]
    game.play("6S")
    assert game.position() == montana("2C..JC 5S 6S QC", "2S..4S KC -- 7S..KS --")


def test_the_knight_stands_between_the_jack_and_the_queen_in_trumps_row_only(at):
    assert legal(at(trumps_row("2C..JC -- KC..NC"))) == ["NC"]
    assert legal(at(trumps_row("2C..NC -- KC QC"))) == ["QC"]
    assert legal(at(montana("2C..JC -- KC QC"))) == ["QC"]


def test_the_trumps_are_a_suit_with_the_fool_highest(at):
    assert legal(at(trumps_row(trumps="T2..T11 -- FOOL..T12"))) == ["T12"]
    assert legal(at(trumps_row(trumps="T2..T21 -- FOOL"))) == ["FOOL"]


def test_trumps_move_in_the_suit_rows_and_suit_cards_in_the_trump_row(at):
    assert legal(at(trumps_row("2C..NC T5 -- KC", trumps="T2..T4 QC -- T6..FOOL"))) == ["KC", "T6"]


def test_nothing_follows_a_king_the_fool_or_a_gap(at):
    assert legal(at(trumps_row("2C..QC T21 --", trumps="T2..T20 FOOL -- KC"))) == ["FOOL"]
    assert legal(at(montana("2C..10C KC -- -- JC", "2S..KS QC"))) == []


def test_an_empty_first_cell_takes_any_two_also_one_from_another_first_cell(at):
    game = at(montana("-- 3C..KC 2C"))
    assert legal(game) == ["2C@1", "2S@1", "2H@1", "2D@1"]
    game.play("2H@1")
    assert game.position() == montana("2H 3C..KC 2C", "2S..KS --", "-- 3H..KH --")


def test_a_two_can_go_round_in_circles(at):
    game = at(montana("-- 3C..KC 2C"))
    start = game.position()
    game.play("2S@1")
    game.play("2S@2")
    assert game.position() == start


@pytest.mark.parametrize(("row", "suit"), list(enumerate("CSHD")))
def test_with_fixed_suits_a_first_cell_takes_only_its_rows_own_two(at, row, suit):
    rows = [f"-- 3{s}..K{s} 2{s}" if s == suit else f"2{s}..K{s} --" for s in "CSHD"]
    assert legal(at(montana(*rows), fixed_suits=True)) == [f"2{suit}@{row + 1}"]


def test_with_fixed_suits_a_two_in_the_wrong_first_cell_may_go_to_its_own(at):
    assert legal(at(montana("-- 3C..KC 2S", "2C 3S..KS --"), fixed_suits=True)) == ["2C@1"]


@pytest.mark.parametrize("fixed_suits", [False, True])
def test_the_first_cell_of_the_trump_row_takes_only_t2(at, fixed_suits):
    assert legal(at(trumps_row(trumps="-- T3..FOOL T2"), fixed_suits=fixed_suits)) == ["T2"]


def test_the_first_cell_of_a_suit_row_does_not_take_t2(at):
    assert "T2" not in legal(at(trumps_row("-- 3C..KC 2C")))


def test_a_sequence_runs_from_a_two_in_the_first_cell_up_by_one_in_its_suit(at):
    assert at(montana("2C..5C -- 6C..KC")).score == 36 + 4
    assert at(montana("2C..5C 7C 6C 8C..KC --")).score == 36 + 4
    assert at(montana("2C..5C 6S..KS --", "2S..5S 6C..KC --")).score == 24 + 8


@pytest.mark.parametrize("row", ["-- 2C..KC", "3C..KC 2C --"])
def test_a_sequence_may_be_empty(at, row):
    assert at(montana(row)).score == 36


def test_t2_starts_a_sequence_only_in_the_trump_row_and_a_suits_two_only_in_the_others(at):
    assert at(trumps_row("T2..T14 --", trumps="2C..KC T15..FOOL --")).score == 39


def test_any_suit_makes_a_sequence_and_wins_whatever_fixed_suits_says(at):
    game = at(montana("2S..KS --", "2C..KC --"), fixed_suits=True)
    assert (game.score, game.status) == (48, "won")


@pytest.mark.parametrize(("position", "score"), [(montana, 48), (trumps_row, 73)])
def test_the_game_is_won_when_every_card_is_in_a_sequence_and_then_no_redeal_is_legal(at, position, score):
    game = at(position("2C..QC -- KC", redeals=1), redeal="any_time")
    assert (game.score, game.status) == (score - 1, "playing")
    game.play("KC")
    assert (game.score, game.status, game.is_over, legal(game)) == (score, "won", True, [])


@pytest.mark.parametrize("redeal", ["when_stuck", "any_time"])
def test_a_stuck_game_is_lost_unless_a_redeal_is_left(at, redeal):
    game = at(montana(STUCK, redeals=0), redeal=redeal)
    assert (game.status, game.is_over, legal(game)) == ("lost", True, [])
    game = at(montana(STUCK, redeals=1), redeal=redeal)
    assert (game.status, game.is_over, legal(game)) == ("playing", False, ["redeal"])


def test_a_redeal_waits_until_no_card_can_move_unless_it_is_allowed_at_any_time(at):
    text = montana("2C..QC -- KC", redeals=1)
    assert legal(at(text)) == ["KC"]
    assert legal(at(text, redeal="any_time")) == ["KC", "redeal"]


def test_a_redeal_keeps_the_sequences_leaves_a_gap_after_each_and_is_counted(at):
    game = at(montana(STUCK, "2S..JS KS -- QS", redeals=2))
    game.play("redeal")
    first, second, *others = cells(game.position())
    done = cells(montana())
    assert (first[:9], second[:11], others) == ([*done[0][:8], "--"], [*done[1][:10], "--"], done[2:])
    assert sorted(first[9:] + second[11:]) == sorted(["10C", "JC", "QC", "KC", "QS", "KS"])
    assert game.position().endswith("redeals: 1")


def test_a_redeal_empties_the_first_cell_of_a_row_without_a_sequence(at):
    game = at(trumps_row("KC -- QC..2C", trumps="-- FOOL..T2", redeals=1), redeal="any_time")
    game.play("redeal")
    assert [row[0] for row in cells(game.position())] == ["--", "2S", "2H", "2D", "--"]


def test_moves_are_listed_by_id_but_a_two_from_a_first_cell_comes_last_before_the_redeal(at):
    text = montana("2C 3S..KS --", "-- 3C..KC 2S", "2H..QH -- KH", "KD -- QD..2D", redeals=1)
    assert legal(at(text, redeal="any_time")) == ["2S@2", "KH", "2D@2", "2C@2", "2H@2", "redeal"]


def test_a_two_in_the_first_cell_of_the_trump_row_is_listed_by_its_id(at):
    text = trumps_row("-- 3C..KC T2", "2S..QS -- KS", trumps="2C T3..FOOL --")
    assert legal(at(text)) == ["2C@1", "KS", "2S@1", "2H@1", "2D@1"]


def test_a_game_may_have_99_redeals(engine):
    assert played(engine.deal(pz.Montana(redeals=99), 1), 1).position().endswith("redeals: 99")
