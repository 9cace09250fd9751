"""Rules objects, seeds, cards, moves and errors."""

import copy
import dataclasses
import pickle

import numpy as np
import pytest

import pazienza as pz
from positions import FRENCH, TAROCK
from variants import DEFAULTS, VARIANTS

ERRORS = [pz.PazienzaError, pz.IllegalMoveError, pz.ParseError, pz.ReplayError]


def copies(value):
    pickles = (pickle.dumps(value, protocol) for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1))
    return [copy.copy(value), copy.deepcopy(value), *map(pickle.loads, pickles)]


def cards_of(rules):
    return {str(card): card for move in rules.moves for card in move.cards}


def test_the_games_names_and_default_options():
    assert {rules.name: rules.options for rules in DEFAULTS} == {
        "roman": {"deck": 52, "draw": "when_stuck"},
        "trumps-row": {"redeals": 4, "redeal": "when_stuck", "fixed_suits": False},
        "montana": {"redeals": 2, "redeal": "when_stuck", "fixed_suits": False},
        "addiction": {"redeals": 3, "redeal": "any_time", "locked": False},
        "pyramid": {"redeals": 2, "clear": "pyramid"},
    }


def test_rules_come_back_from_their_name_and_options_their_repr_and_a_copy(variant):
    for twin in pz.rules(variant.name, **variant.options), eval(repr(variant), vars(pz)), *copies(variant):
        assert (twin, hash(twin)) == (variant, hash(variant))
        assert twin.deal(1).position() == variant.deal(1).position()


def test_rules_differ_by_game_and_by_option():
    assert len(set(VARIANTS)) == len(VARIANTS)


def test_rules_are_frozen_and_keyword_only():
    rules = pz.Roman()
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.deck = 40
    rules.options["deck"] = 40
    assert rules.options["deck"] == 52
    with pytest.raises(TypeError):
        pz.Roman(40)


@pytest.mark.parametrize(
    ("name", "options", "error", "named"),
    [
        ("klondike", {}, pz.PazienzaError, "klondike"),
        (None, {}, TypeError, "name"),
        ("roman", {"redeals": 1}, pz.PazienzaError, "redeals"),
        ("roman", {"deck": 32}, pz.PazienzaError, "deck"),
        ("roman", {"deck": 52.0}, TypeError, "deck"),
        ("roman", {"draw": "never"}, pz.PazienzaError, "draw"),
        ("montana", {"redeals": -1}, pz.PazienzaError, "redeals"),
        ("montana", {"redeals": 100}, pz.PazienzaError, "redeals"),
        ("montana", {"redeals": True}, TypeError, "redeals"),
        ("trumps-row", {"redeal": True}, TypeError, "redeal"),
        ("trumps-row", {"fixed_suits": 1}, TypeError, "fixed_suits"),
    ],
)
def test_a_bad_game_or_option_is_refused_by_name(name, options, error, named):
    with pytest.raises(error, match=named):
        pz.rules(name, **options)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("42", 42),
        (np.int8(42), 42),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (str(2**64 - 1), 2**64 - 1),
        ("pysol:#00024", "pysol:24"),
        ("pysol:ms0024", "pysol:ms24"),
    ],
)
def test_a_seed_is_kept_in_one_form(engine, given, kept):
    rules = pz.Montana()
    seed = rules.deal(given).seed
    assert (seed, type(seed)) == (kept, type(kept))
    assert engine.deal(rules, given).position() == engine.deal(rules, kept).position()


def test_a_fresh_seed_is_new_each_time_and_gives_its_game_again(default_rules):
    game = default_rules.deal()
    assert game.position() == default_rules.deal(game.seed).position()
    others = default_rules.deal(), game.resample(), default_rules.setup(game.position())
    assert len({game.seed, *(other.seed for other in others)}) == 4


@pytest.mark.parametrize(
    "seed",
    [-1, 2**64, 10**99, "", "-1", "1.0", "x", "pysol:", "pysol:0", f"pysol:{10**20 + 1}", f"pysol:ms{2**33}"],
)
def test_an_unreadable_or_out_of_range_seed_is_a_parse_error(engine, seed):
    with pytest.raises(pz.ParseError, match="seed"):
        engine.deal(pz.Montana(), seed)


@pytest.mark.parametrize("seed", [True, np.True_, 1.0, b"1", [1]], ids=repr)
def test_a_seed_of_another_type_is_a_type_error(engine, seed):
    with pytest.raises(TypeError, match="seed"):
        engine.deal(pz.Montana(), seed)


def test_a_moves_id_is_its_place_and_its_text_finds_it(variant):
    assert variant.moves == type(variant)().moves
    for place, move in enumerate(variant.moves):
        assert move.id == place
        assert variant.move(str(move)) is move
        assert str(move) in repr(move)


@pytest.mark.parametrize(
    ("rules", "text", "kind", "cards"),
    [
        (pz.Roman(), "3H+7C", "remove", ["3H", "7C"]),
        (pz.Roman(), "10D", "remove", ["10D"]),
        (pz.Roman(), "draw", "draw", []),
        (pz.Montana(), "2H@3", "move", ["2H"]),
        (pz.TrumpsRow(), "FOOL", "move", ["FOOL"]),
        (pz.TrumpsRow(), "redeal", "redeal", []),
    ],
)
def test_a_move_has_a_kind_and_cards(rules, text, kind, cards):
    move = rules.move(text)
    assert (move.kind, [str(card) for card in move.cards]) == (kind, cards)


@pytest.mark.parametrize(
    ("rules", "text"),
    [(pz.Roman(), "3H+8C"), (pz.Roman(), "redeal"), (pz.Montana(), "NC"), (pz.TrumpsRow(), "2H@5")],
)
def test_text_that_is_no_move_of_the_game_is_a_parse_error(engine, rules, text):
    for read in rules.move, engine.deal(rules, 0).play:
        with pytest.raises(pz.ParseError):
            read(text)


def test_a_card_has_a_rank_and_a_suit():
    cards = cards_of(pz.TrumpsRow()) | cards_of(pz.Roman())
    assert sorted(cards) == sorted(set(TAROCK) - {"T1"})
    named = ["AC", "10D", "NH", "T21", "FOOL"]
    assert [cards[text].rank for text in named] == ["A", "10", "N", "21", "FOOL"]
    assert [cards[text].suit for text in named] == ["C", "D", "H", "T", "T"]
    assert "NH" in repr(cards["NH"])


def test_cards_with_the_same_text_are_one_object_in_every_game():
    cards = cards_of(pz.TrumpsRow()) | cards_of(pz.Roman())
    assert all(cards[text] is card for rules in DEFAULTS for text, card in cards_of(rules).items())
    assert len(set(cards.values())) == len(cards)


def test_cards_and_moves_are_immutable_and_their_copies_are_themselves(default_rules):
    for value in (*default_rules.moves, *cards_of(default_rules).values()):
        assert all(twin is value for twin in copies(value))
    move = default_rules.moves[0]
    with pytest.raises(AttributeError):
        move.id = 1
    with pytest.raises(AttributeError):
        move.cards[0].rank = "A"


def test_romans_values():
    rules = pz.Roman()
    assert [rules.value(card) for card in FRENCH] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 8, 9, 10] * 4
    assert rules.value(cards_of(rules)["QH"]) == 9
    for stranger in "NC", cards_of(pz.TrumpsRow())["FOOL"]:
        with pytest.raises(pz.PazienzaError, match=str(stranger)):
            rules.value(stranger)


def test_statuses_and_verdicts_are_their_words():
    assert [str(status) for status in pz.Status] == ["playing", "won", "lost"]
    assert [str(verdict) for verdict in pz.Verdict] == ["winnable", "unwinnable", "unknown"]
    assert all(twin is word for word in (*pz.Status, *pz.Verdict) for twin in copies(word))


@pytest.mark.parametrize("error", ERRORS)
def test_errors_are_value_errors_that_survive_copying(error):
    assert issubclass(error, pz.PazienzaError)
    assert issubclass(error, ValueError)
    assert {(type(twin), str(twin)) for twin in copies(error("why"))} == {(error, "why")}


def test_masked_seeds_are_refused_and_not_played_unmasked():
    seeds = np.ma.array([1, 2, 3], mask=[False, True, False])
    for call in pz.simulate, pz.survey, pz.crosscheck:
        with pytest.raises((pz.PazienzaError, TypeError), match=r"seed.*[mM]asked"):
            call(pz.Roman(), seeds)
    assert pz.simulate(pz.Roman(), seeds[::2]) == pz.simulate(pz.Roman(), [1, 3])
