"""The calls on a game: what they take, and how they refuse."""

import numpy as np
import pytest

import pazienza as pz
from pazienza import reference
from pazienza._rules import shape_of
from positions import montana, pile, played, roman, trumps_row, view


@pytest.mark.parametrize(
    "form", [lambda move: move, str, lambda move: move.id, lambda move: np.uint8(move.id)]
)
def test_play_takes_a_move_its_text_or_its_id(engine, default_rules, form):
    game = engine.deal(default_rules, 1)
    move = default_rules.move(str(game.legal_moves()[-1]))
    assert game.play(form(move)) is None
    assert str(game.undo()) == str(move)


def test_an_id_out_of_range_is_an_illegal_move(engine, default_rules):
    game = engine.deal(default_rules, 1)
    for move_id in -1, len(default_rules.moves), 256 + default_rules.deal(1).legal_moves()[0].id, 2**70:
        with pytest.raises(pz.IllegalMoveError):
            game.play(move_id)


def test_another_games_move_is_illegal_even_with_the_text_of_a_legal_one(engine):
    game = engine.setup(pz.Montana(), montana("2C..QC -- KC"), 0)
    for rules in pz.Roman(), pz.TrumpsRow():
        with pytest.raises(pz.IllegalMoveError):
            game.play(rules.move("KC"))
    game.play(pz.Montana(redeals=0).move("KC"))
    assert game.status is pz.Status.WON


@pytest.mark.parametrize(
    ("rules", "text", "move", "reason"),
    [
        (pz.Roman(), roman("9H", "4C --", waste="AC"), "AC+9H", "9H is covered by 4C"),
        (pz.Roman(), roman("9H", waste="AC 2C"), "AC+9H", "AC .*2C|AC .*top"),
        (pz.Roman(), roman("KC", stock="2C"), "draw", "remov"),
        (pz.Roman(), roman("KC"), "draw", "stock is empty"),
        (pz.Roman(), roman(stock="2C"), "draw", "over|won"),
        (pz.Montana(), montana("2C..QC -- KC"), "7H", "no gap follows 6H"),
        (pz.Montana(), montana("2C..QC -- KC"), "2H@1", "row 1"),
        (pz.Montana(fixed_suits=True), montana("-- 2C..KC"), "2H@1", "2C"),
        (pz.Montana(), montana("-- 2C..KC", redeals=1), "redeal", "can .*move"),
        (pz.Montana(redeal="any_time"), montana("-- 2C..KC"), "redeal", "no redeal"),
        (pz.TrumpsRow(), trumps_row("-- 2C..KC"), "FOOL", "no gap follows T21"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(rules, text, move, reason):
    game = rules.setup(text, 0)
    before = view(game)
    with pytest.raises(pz.IllegalMoveError, match=reason):
        game.play(move)
    assert (view(game), game.history) == (before, ())


def test_an_illegal_move_does_not_give_away_the_order_of_the_stock():
    reasons = set()
    for stock in "KC 2C 3C", "3C 2C KC":
        with pytest.raises(pz.IllegalMoveError) as refusal:
            pz.Roman().setup(roman("AC", stock=stock), 0).play("KC")
        reasons.add(str(refusal.value))
    assert len(reasons) == 1


@pytest.mark.parametrize("wrong", [None, 1.0, True, b"KC", ["KC"]], ids=repr)
@pytest.mark.parametrize("method", ["play", "perft"])
def test_a_wrong_type_is_a_type_error_on_both_engines(engine, method, wrong):
    with pytest.raises(TypeError):
        getattr(engine.deal(pz.Roman(), 0), method)(wrong)


@pytest.mark.parametrize("wrong", [1.0, True, b"KC", ["KC"]], ids=repr)
def test_a_wrong_type_is_a_type_error_in_every_other_call(engine, wrong):
    rules = pz.Roman()
    game = rules.deal(0)
    calls = [rules.move, rules.value, game.locate, game.destination, game.resample, pz.seed_from_text]
    for call in (*calls, lambda text: engine.setup(rules, text, 0)):
        with pytest.raises(TypeError):
            call(wrong)


def test_a_negative_depth_is_refused(engine):
    with pytest.raises(pz.PazienzaError, match="depth"):
        engine.deal(pz.Roman(), 0).perft(-1)


def test_resample_refuses_pysol_seeds():
    with pytest.raises(pz.ParseError, match="PySolFC"):
        pz.Montana().deal("pysol:1").resample("pysol:1")


def test_locate_refuses_text_that_is_no_card():
    with pytest.raises(pz.ParseError, match="ZZ"):
        pz.Montana().deal(0).locate("ZZ")


def test_a_game_is_of_its_games_class_and_knows_its_rules(default_rules):
    game = default_rules.deal(5)
    classes = {"roman": pz.RomanGame, "pyramid": pz.PyramidGame}
    assert type(game) is classes.get(default_rules.name, pz.GapsGame)
    assert isinstance(game, pz.Game)
    assert game.rules is default_rules
    with pytest.raises(TypeError):
        type(game)()


def test_a_games_repr_names_its_rules_and_seed(engine):
    shown = repr(engine.deal(pz.Montana(), 12345))
    assert "montana" in shown.lower()
    assert "12345" in shown


def test_str_and_repr_show_no_card_of_the_stock():
    game = played(pz.Roman().deal(0), 4)
    shown = {card for card in game.position().split() if card in str(game) + repr(game)}
    assert shown >= set(map(str, game.free))
    assert not shown & set(pile(game.position(), "stock:"))


def test_a_list_of_legal_moves_is_the_callers_own(engine):
    game = engine.deal(pz.Montana(), 0)
    game.legal_moves().clear()
    assert game.legal_moves()


def test_sequence_lengths_are_by_row():
    game = pz.TrumpsRow().setup(trumps_row("-- 2C..KC", "2S..5S -- 6S..KS", trumps="T2 -- T3..FOOL"), 0)
    assert game.sequence_lengths == (0, 4, 13, 13, 1)


def test_the_reference_engine_plays_without_the_native_one(default_rules):
    rules = pz.rules(default_rules.name)
    assert shape_of(rules)  # Only the measures of the table, for the reader of loose text, come from there.
    object.__delattr__(rules, "_engine")
    game = reference.setup(rules, reference.deal(rules, 1).position(), 1)
    native = default_rules.setup(game.position(), 1)
    assert view(played(game, None)) == view(played(native, None))
